//! How long a 1920x1080 frame takes on one core, from the tree to coloured texels. Further files may be named.

use std::hint::black_box;
use std::time::Instant;

use life_core::{CatalogEntry, Document, Raster, Rule, Scale, Soup, Theme, Viewport};

const SIZE: [u32; 2] = [1920, 1080];

fn milliseconds(document: &Document, scale: Scale) -> f64 {
    let viewport = Viewport::centred_on(document.pattern.bounds().expect("there are cells"), scale, SIZE);
    let frame = |_| {
        let began = Instant::now();
        let raster = Raster::under(&document.rule, &document.pattern, &viewport);
        let palette = raster.palette(Theme::Dark, &document.rule).map(|[red, green, blue]| [red, green, blue, 255]);
        black_box(raster.samples().iter().map(|&sample| palette[usize::from(sample)]).collect::<Vec<_>>());
        began.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<_> = (0..15).map(frame).collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut documents = vec![
        ("glider".to_owned(), CatalogEntry::find("glider").ok_or("no glider")?.document()),
        (
            "4096x4096 soup".to_owned(),
            Document::new(Soup::new(4096, 4096, 50.0, 1)?.pattern(&Rule::life()), Rule::life()),
        ),
    ];
    let mut four_states = Document::new(documents[1].1.pattern.clone(), "Star Wars".parse()?);
    let mut universe = four_states.universe();
    universe.advance(8)?;
    four_states.pattern = universe.pattern();
    documents.push(("The soup under Star Wars".to_owned(), four_states));
    for path in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        let document = Document::read(std::fs::File::open(&path)?, &path, None)?.document;
        documents.push((path.rsplit('/').next().unwrap_or_default().into(), document));
    }
    let scales: Vec<_> =
        [16, 2, 1].map(Scale::pixels).into_iter().chain([1, 2, 3, 4, 5, 9].map(Scale::shrunk)).collect();
    println!(
        "| ms | {} |\n|{}",
        scales.iter().map(ToString::to_string).collect::<Vec<_>>().join(" | "),
        "---|".repeat(scales.len() + 1)
    );
    for (name, document) in documents {
        let times: Vec<_> = scales.iter().map(|&scale| format!("{:.1}", milliseconds(&document, scale))).collect();
        println!("| {name} | {} |", times.join(" | "));
    }
    Ok(())
}
