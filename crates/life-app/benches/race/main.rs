//! Makes the tables of `docs/performance.md`: `life run` beside whichever other programs are installed.
//!
//! `cargo bench --bench race -- [--large FOLDER] [WORD]` runs the rows whose name holds the word. It leaves out those
//! whose file is missing.

mod programs;
mod rows;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use life_core::Format;

use self::rows::{Row, Source};

/// Where Debian's package has its patterns and rules.
const GOLLY: &str = "/usr/share/golly";
const LAPS: usize = 3;

#[derive(Parser)]
struct Options {
    /// A folder with pi.mc.gz, gemini.mc.gz, caterpillar.mc.gz and demonoid.mc.gz
    #[arg(long)]
    large: Option<PathBuf>,
    #[arg(default_value = "")]
    word: String,
    /// Cargo passes it
    #[arg(long, hide = true)]
    bench: bool,
}

/// Writes a row's pattern in a form that every program reads. `None` if its file is missing.
fn prepare(row: &Row, options: &Options, folder: &Path) -> Result<Option<PathBuf>> {
    let source = match row.source {
        Source::Golly(path) => Some(Path::new(GOLLY).join("Patterns").join(path)),
        Source::Large(name) => options.large.as_ref().map(|large| large.join(name)),
        Source::Random(..) | Source::Fleet(_) => {
            let file = folder.join("pattern.rle");
            row.source.generated().context("the row is wrong")?.write(File::create(&file)?, Format::Rle)?;
            return Ok(Some(file));
        }
    };
    let Some(source) = source.filter(|source| source.exists()) else { return Ok(None) };
    if row.algorithm != "HashLife" {
        let file = folder.join(source.file_name().unwrap_or_default());
        fs::copy(source, &file)?;
        return Ok(Some(file));
    }
    let file = folder.join("pattern.mc");
    ensure!(Command::new(programs::LIFE).arg("convert").arg(source).arg(&file).status()?.success());
    Ok(Some(file))
}

fn median(laps: impl Iterator<Item = Option<f64>>) -> Option<f64> {
    let mut laps: Vec<f64> = laps.flatten().collect();
    laps.sort_by(f64::total_cmp);
    laps.get(laps.len() / 2).copied()
}

fn two_digits(figure: Option<f64>) -> String {
    let Some(figure) = figure.filter(|&figure| figure > 0.0) else { return "-".into() };
    let rounded: f64 = format!("{figure:.1e}").parse().unwrap_or(figure);
    format!("{rounded:.*}", (1.0 - rounded.log10().floor()).max(0.0) as usize)
}

fn table(rows: &[Row], options: &Options, folder: &Path) -> Result<()> {
    println!("| Pattern | Generations | life | One thread | Golly | lifelib | gol_engines | Lead on Golly |");
    println!("{}|", "|---".repeat(8));
    let mut leads = Vec::new();
    for row in rows.iter().filter(|row| row.source.name().contains(&options.word)) {
        let Some(file) = &prepare(row, options, folder)? else { continue };
        // The programs take turns, so that a busy moment does not hit just one.
        let laps = [(); LAPS].map(|()| {
            [
                programs::life(row, file, &[]),
                programs::life(row, file, &["--threads", "1"]),
                programs::golly(row, file),
                programs::lifelib(row, file),
                programs::gol_engines(row, file),
            ]
        });
        let times: [_; 5] = std::array::from_fn(|program| median(laps.iter().map(|lap| lap[program])));
        let [Some(life), Some(alone), golly, ..] = times else { anyhow::bail!("life failed on {}", row.source.name()) };
        leads.extend(golly.map(|golly| [golly / life, golly / alone]));
        let (times, lead) = (times.map(two_digits).join(" | "), two_digits(golly.map(|golly| golly / life)));
        println!("| {} | 2^{} | {times} | {lead} |", row.source.name(), row.power);
    }
    let mean = |column: usize| (leads.iter().map(|lead| lead[column].ln()).sum::<f64>() / leads.len() as f64).exp();
    let [all, one] = [0, 1].map(|column| two_digits(Some(mean(column))));
    println!("\nThe geometric mean of the leads is {all}, and on one thread {one}.\n");
    Ok(())
}

fn main() -> Result<()> {
    let (options, folder) = (Options::parse(), tempfile::tempdir()?);
    [rows::LIFE, rows::OTHER_RULES].into_iter().try_for_each(|rows| table(rows, &options, folder.path()))
}
