//! Aims two gliders at each other in many ways, says what comes of each, and animates the longest-lived as a GIF.

use std::error::Error;
use std::fs::File;

use life_core::{Cancel, Document, EngineSettings, Investigation, Picture, Point, Rule, Theme, Transform};

fn main() -> Result<(), Box<dyn Error>> {
    let glider = "bo$2bo$3o!".parse::<Document>()?.pattern;
    let mut outcomes = Vec::new();
    for (x, y) in (14..16).flat_map(|x| (-4..=4).map(move |y| (x, y))) {
        let other = glider.transformed(Transform::FlipLeftRight).translated(&Point::new(x, y));
        let pair = Document::new(glider.union(&other), Rule::life());
        let analysis = Investigation::new(&pair, EngineSettings::default()).conclude(&10_000.into(), &Cancel::new());
        let ash: Vec<_> =
            analysis.census.iter().map(|tally| format!("{} {}", tally.count(), tally.name().unwrap_or("?"))).collect();
        println!("({x}, {y:>2}): {} {}", analysis.kind, ash.join(", "));
        outcomes.push((analysis.settles_at, pair));
    }
    let (_, longest) =
        outcomes.into_iter().max_by_key(|outcome| outcome.0.clone()).ok_or("no collisions were tried")?;
    let (mut picture, path) = (Picture::new(longest), std::env::temp_dir().join("collision.gif"));
    picture.theme = Theme::Age;
    picture.write_gif(File::create(&path)?, Some(150), &Cancel::new())?;
    println!("wrote {}", path.display());
    Ok(())
}
