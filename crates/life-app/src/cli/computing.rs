//! The arguments that say how to compute, and a progress bar for when that takes long.

use std::time::{Duration, Instant};

use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};
use life_core::{Cancel, EngineError, EngineSettings, Generation, Universe};
use life_host::machine::{self, EngineChoice};
use life_host::words::shortened;

#[derive(Args)]
pub struct Computing {
    /// How generations are computed; the cells are the same
    #[arg(long, value_enum, default_value = "auto")]
    engine: EngineName,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=256))]
    threads: Option<usize>,
    /// The memory limit [default: half of what the machine, or this process's cgroup, has]
    #[arg(long, value_name = "MiB", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1 << 24))]
    max_memory: Option<usize>,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineName {
    Auto,
    Tiles,
    Hashlife,
}

impl Computing {
    pub fn settings(&self) -> EngineSettings {
        let engine = match self.engine {
            EngineName::Auto => EngineChoice::Auto,
            EngineName::Tiles => EngineChoice::Tiles,
            EngineName::Hashlife => EngineChoice::Hashlife,
        };
        machine::engine_settings(engine, self.threads, self.max_memory)
    }
}

/// Advances a universe, with a progress bar if that takes long and standard error is a terminal.
pub fn advance(universe: &mut Universe, generations: &Generation) -> Result<(), EngineError> {
    const SLICE: Duration = Duration::from_secs(1);
    const TICKS: u64 = 1000;
    let (start, began) = (universe.generation().clone(), Instant::now());
    let goal = &start + generations;
    let mut bar = None;
    while !universe.advance_towards(&goal, SLICE, &Cancel::new())? {
        let bar = bar.get_or_insert_with(|| progress_bar(TICKS).with_elapsed(began.elapsed()));
        let engine = universe.engine().map_or(String::new(), |engine| format!(" on {engine}"));
        bar.set_position(((universe.generation() - &start).to_f64() / generations.to_f64() * TICKS as f64) as u64);
        bar.set_message(format!("generation {}{engine}", shortened(universe.generation())));
    }
    Ok(())
}

/// A progress bar that is drawn only on a terminal, and is erased when it is dropped.
pub fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed} {wide_msg}");
    let bar = ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.with_finish(indicatif::ProgressFinish::AndClear)
}

/// Reads a time limit.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected seconds, such as 5 or 0.5")
}
