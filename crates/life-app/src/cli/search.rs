//! `life search`

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::RangedU64ValueParser;
use life_core::{
    Cancel, Census, EngineSettings, Generation, Rule, SearchError, Sightings, SoupSeries, SoupSymmetry, printable,
};
use life_host::census_file;
use life_host::verdict::name_for_code;
use life_host::words::{grouped, shown};

use super::computing::progress_bar;
use super::{Usage, info, output, print, tell};
use crate::signals;

#[derive(Args)]
pub struct Search {
    /// Any text. The same seed gives the same soups, here and on Catagolue
    #[arg(long, value_name = "TEXT", required_unless_present = "merge")]
    seed: Option<String>,
    /// How many soups to run, such as 5000 or 1e6
    #[arg(long, value_name = "N", required_unless_present = "merge")]
    soups: Option<Generation>,
    /// The number of the first soup
    #[arg(long, value_name = "K", default_value = "0")]
    from: Generation,
    #[arg(help = super::help::soup_symmetry(), long, default_value = "C1")]
    symmetry: SoupSymmetry,
    /// An isotropic two-state rule
    #[arg(long, default_value = "B3/S23")]
    rule: String,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=256))]
    threads: Option<usize>,
    /// Add up the results in these files, and search nothing
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["seed", "soups", "from", "symmetry", "rule"])]
    merge: Vec<PathBuf>,
    /// Keep the result in this file as it grows, and go on from there if it exists
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

impl Search {
    pub fn execute(self) -> Result<()> {
        let stop = Cancel::new();
        signals::stop_first(&stop);
        self.output.as_deref().map(output::check).transpose()?;
        let census = if self.merge.is_empty() { self.search(&stop)? } else { self.merged()? };
        self.save(&census)?;
        match (self.output.as_deref().is_some_and(output::leads_to_standard_output), self.json) {
            (true, _) => {}
            (false, true) => census_file::write(&census, &mut io::stdout())?,
            (false, false) => print(text(&census))?,
        }
        signals::end_if_stopped();
        Ok(())
    }

    fn save(&self, census: &Census) -> Result<()> {
        self.output.as_deref().map_or(Ok(()), |path| output::write_to(path, |sink| census_file::write(census, sink)))
    }

    fn merged(&self) -> Result<Census> {
        let mut census = census_file::read(&self.merge[0])?;
        for path in &self.merge[1..] {
            census.merge(census_file::read(path)?).with_context(|| shown(path))?;
        }
        if let Some(path) = self.output.as_deref().filter(|path| is_filled_file(path)) {
            let earlier = census_file::read(path)?;
            let is_within =
                |part: &Range<u64>| census.ranges.iter().any(|all| all.start <= part.start && part.end <= all.end);
            let is_kept = earlier.series == census.series && earlier.ranges.iter().all(is_within);
            ensure!(is_kept, "{} holds soups that are not among these, and would be overwritten", shown(path));
        }
        if let Some([before, after]) = census.ranges.first_chunk() {
            let more = census.ranges.len() - 2;
            let others = if more == 0 { String::new() } else { format!(", and in {} more gaps", grouped(more)) };
            tell("warning", format_args!("no file has the soups from {} to {}{others}", before.end, after.start - 1));
        }
        Ok(census)
    }

    fn search(&self, stop: &Cancel) -> Result<Census> {
        const SLICE: Duration = Duration::from_millis(500);
        const SAVE_INTERVAL: Duration = Duration::from_secs(3);
        let series = SoupSeries {
            seed: self.seed.clone().unwrap_or_default(),
            symmetry: self.symmetry,
            rule: self.rule.parse::<Rule>().map_err(|error| Usage(error.to_string()))?,
        };
        let end = &self.from + &self.soups.clone().unwrap_or(Generation::ZERO);
        let [start, end] = [&self.from, &end].map(|number| number.to_u64().unwrap_or(u64::MAX));
        let earlier = match self.output.as_deref().filter(|path| is_filled_file(path)) {
            Some(path) => resumed(path, &series, start..end)?,
            None => Census::new(series.clone()),
        };
        let settings = self
            .threads
            .map_or_else(EngineSettings::default, |threads| EngineSettings::default().with_threads(threads));
        let mut search =
            life_core::Search::new(series, start + earlier.soups()..end, settings).map_err(|error| match error {
                SearchError::Explosive(_) => anyhow::Error::new(error),
                _ => Usage(error.to_string()).into(),
            })?;
        let whole = |search: &mut life_core::Search| {
            let mut census = earlier.clone();
            census.merge(search.census().clone()).map(|()| census)
        };
        let (bar, mut saved) = (progress_bar(end - start), Instant::now());
        while !search.work(SLICE, stop) && !stop.is_cancelled() {
            let done = search.done();
            bar.set_position(done.end - start);
            bar.set_message(format!(
                "{} soups a second",
                grouped(((done.end - done.start) as f64 / bar.elapsed().as_secs_f64()) as u64)
            ));
            if self.output.as_deref().is_some_and(|path| !output::is_stream(path)) && saved.elapsed() >= SAVE_INTERVAL {
                self.save(&whole(&mut search)?)?;
                saved = Instant::now();
            }
        }
        Ok(whole(&mut search)?)
    }
}

fn is_filled_file(path: &Path) -> bool {
    !output::is_stream(path) && path.metadata().is_ok_and(|file| file.len() > 0)
}

/// Reads the census to resume from. Fails unless the file holds the start of this same search, so that no other result
/// is overwritten.
fn resumed(path: &Path, series: &SoupSeries, soups: Range<u64>) -> Result<Census> {
    let mut census = Census::new(series.clone());
    let refusal = || format!("{} holds another search", shown(path));
    census.merge(census_file::read(path)?).with_context(refusal)?;
    let is_start = census.ranges.iter().all(|range| range.start == soups.start && range.end <= soups.end);
    ensure!(is_start, "{}: its soups are not the first of these", refusal());
    Ok(census)
}

fn text(census: &Census) -> String {
    let SoupSeries { seed, symmetry, rule } = &census.series;
    let samples = |seen: &Sightings| seen.samples.iter().take(3).map(u64::to_string).collect::<Vec<_>>().join(" ");
    let mut lines =
        vec![format!("{} soups of the seed {}, {symmetry}, {rule}\n", grouped(census.soups()), printable(seed))];
    lines.push(format!("{:>13}  {:<26}{:<24}Apgcode", "Count", "Object", "First soups"));
    for (code, seen) in census.rarest_first() {
        lines.push(format!(
            "{:>13}  {:<26}{:<22}  {}",
            grouped(seen.count),
            printable(&name_for_code(code)),
            samples(seen),
            printable(code)
        ));
    }
    lines.push(String::new());
    for (soup, lifespan) in &census.longest_lived {
        lines.push(info::line("Long-lived", format_args!("soup {soup}, {} generations", grouped(lifespan))));
    }
    if census.unsettled.count > 0 {
        lines.push(info::line(
            "Unsettled",
            format_args!("{}, first soups {}", grouped(census.unsettled.count), samples(&census.unsettled)),
        ));
    }
    lines.join("\n").trim_end().into()
}
