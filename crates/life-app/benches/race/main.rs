//! The races of `docs/performance.md`: `life run` beside whichever other programs are installed.
//!
//! `cargo bench --bench race -- --collection FOLDER` races Golly on every file in a folder.
//!
//! `cargo bench --bench race -- [--large FOLDER] [WORD]` races on the [rows] whose name holds the word. It leaves out those
//! whose file is missing.

mod collection;
mod figures;
mod programs;
mod rows;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use life_core::Format;

use self::figures::{geometric_mean, median, two_digits};
use self::programs::Golly;
use self::rows::{Row, Source};

const LAPS: usize = 3;

#[derive(Parser)]
struct Options {
    /// Race on every pattern file in this folder
    #[arg(long)]
    collection: Option<PathBuf>,
    /// Golly's folder, with Patterns and Rules
    #[arg(long, default_value = "/usr/share/golly")]
    golly: PathBuf,
    /// Golly's command line
    #[arg(long, default_value = "bgolly")]
    bgolly: PathBuf,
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
        Source::Golly(path) => Some(options.golly.join("Patterns").join(path)),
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

fn table(rows: &[Row], options: &Options, golly: &Golly, folder: &Path) -> Result<()> {
    println!("| Pattern | Generations | life | One thread | Golly | lifelib | gol_engines | Lead on Golly |");
    println!("{}|", "|---".repeat(8));
    let mut leads = Vec::new();
    for row in rows.iter().filter(|row| row.source.name().contains(&options.word)) {
        let Some(file) = &prepare(row, options, folder)? else { continue };
        // The programs take turns, so that a busy moment does not hit just one.
        let laps = [(); LAPS].map(|()| {
            [
                programs::life(file, row.power, &golly.rules, &[]),
                programs::life(file, row.power, &golly.rules, &["--threads", "1"]),
                golly.time(file, row.algorithm, row.power),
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
    let [all, one] = [0, 1].map(|column| two_digits(Some(geometric_mean(leads.iter().map(|lead| lead[column])))));
    println!("\nThe geometric mean of the leads is {all}, and on one thread {one}.\n");
    Ok(())
}

fn main() -> Result<()> {
    let options = Options::parse();
    let golly = Golly { program: options.bgolly.clone(), rules: options.golly.join("Rules/") };
    if let Some(folder) = &options.collection {
        return collection::table(folder, &golly);
    }
    let folder = tempfile::tempdir()?;
    [rows::LIFE, rows::OTHER_RULES].into_iter().try_for_each(|rows| table(rows, &options, &golly, folder.path()))
}
