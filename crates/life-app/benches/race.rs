//! Times `life run` as a whole process, beside `bgolly` with its faster algorithm where that is installed.
//!
//! `cargo bench --bench race -- [WORD]` runs the rows whose name holds the word.

use std::error::Error;
use std::fs::File;
use std::process::{Command, Stdio};
use std::time::Instant;

use life_core::{CatalogEntry, Document, Format, Pattern, Point, Rule, Soup};
use wait4::Wait4;

const LAPS: usize = 3;

struct Row {
    name: &'static str,
    document: Box<dyn Fn() -> Document>,
    generations: u64,
    golly: &'static str,
}

fn soup(name: &'static str, side: u32, rule: &'static str, generations: u64, golly: &'static str) -> Row {
    let document = move || {
        let rule: Rule = rule.parse().expect("the rule is valid");
        Document::new(Soup::new(side, side, 50.0, 1).expect("the size is allowed").pattern(&rule), rule)
    };
    Row { name, document: Box::new(document), generations, golly }
}

fn built_in(name: &'static str, generations: u64, golly: &'static str) -> Row {
    Row {
        name,
        document: Box::new(move || CatalogEntry::find(name).expect("it is in the catalog").document()),
        generations,
        golly,
    }
}

/// 2,500 gliders that fly the same way, unevenly spaced.
fn fleet(name: &'static str, gap: i64) -> Row {
    let document = move || {
        let glider = CatalogEntry::find("glider").expect("it is in the catalog").document().pattern;
        let jitter = |number: i64| (number.pow(3) * 7919 + number * 104_729) % (gap / 2);
        let place =
            |number: i64| Point::new(number % 50 * gap + jitter(number), number / 50 * gap + jitter(number + 2500));
        Document::new(
            (0..2500).fold(Pattern::empty(), |fleet, number| fleet.union(&glider.translated(&place(number)))),
            Rule::life(),
        )
    };
    Row { name, document: Box::new(document), generations: 4096, golly: "HashLife" }
}

/// The median seconds and the peak MiB; `None` if the program is missing or fails.
fn measure(command: &mut Command) -> Option<(f64, u64)> {
    let mut lap = |_| {
        let began = Instant::now();
        let usage = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()?.wait4().ok()?;
        usage.status.success().then(|| (began.elapsed().as_secs_f64(), usage.rusage.maxrss >> 20))
    };
    let mut laps = (0..LAPS).map(&mut lap).collect::<Option<Vec<_>>>()?;
    laps.sort_by(|a, b| a.0.total_cmp(&b.0));
    Some(laps[LAPS / 2])
}

fn main() -> Result<(), Box<dyn Error>> {
    // The small rows come first: a child's peak memory counts this process's as it was when the child started.
    let rows = [
        built_in("lidka", 1 << 15, "QuickLife"),
        built_in("breeder", 1 << 30, "HashLife"),
        built_in("puffer-train", 1 << 30, "HashLife"),
        fleet("2,500 gliders 2,000 apart", 2_000),
        fleet("2,500 gliders 2,000,000 apart", 2_000_000),
        soup("2048x2048 soup", 2048, "B3/S23", 1 << 15, "QuickLife"),
        soup("2048x2048 HighLife", 2048, "B36/S23", 1000, "QuickLife"),
        soup("2048x2048 B2-a/S12", 2048, "B2-a/S12", 1000, "QuickLife"),
        soup("2048x2048 torus", 2048, "B3/S23:T2048,2048", 1000, "QuickLife"),
        soup("2048x2048 Star Wars", 2048, "345/2/4", 1000, "Generations"),
        soup("4096x4096 soup", 4096, "B3/S23", 1 << 10, "QuickLife"),
        soup("loading 108 MB of RLE", 12_000, "B3/S23", 0, "QuickLife"),
    ];
    let word = std::env::args().skip(1).find(|argument| !argument.starts_with("--")).unwrap_or_default();
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("pattern.rle");
    println!("| Pattern | Generations | life, s | MiB | Golly, s | MiB | Lead |\n|---|---|---|---|---|---|---|");
    for row in rows.iter().filter(|row| row.name.contains(&word)) {
        (row.document)().write(File::create(&file)?, Format::Rle)?;
        let count = row.generations.to_string();
        let ours = measure(Command::new(env!("CARGO_BIN_EXE_life")).arg("run").arg(&file).args(["-g", &count]))
            .ok_or("life failed")?;
        let step = row.generations.max(1).to_string();
        let golly =
            measure(Command::new("bgolly").args(["-a", row.golly, "-M", "4000", "-m", &count, "-i", &step]).arg(&file));
        let theirs = golly.map_or("- | - | -".into(), |(seconds, memory)| {
            format!("{seconds:.3} | {memory} | {:.1}x", seconds / ours.0)
        });
        println!("| {} | {count} | {:.3} | {} | {theirs} |", row.name, ours.0, ours.1);
    }
    Ok(())
}
