//! The arguments that say what to read and how to compute it.

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};
use life_core::{Cancel, Document, EngineError, EngineSettings, Format, Generation, Marking, Rule, Universe};
use life_explorer::files;
use life_explorer::machine::{self, EngineChoice};
use life_explorer::rules::{self, RuleFolders};
use life_explorer::words::{shortened, shown};

use super::{Usage, tell};

#[derive(Args)]
pub struct Input {
    /// A file, - for standard input, or a name from `life list`
    pattern: PathBuf,
    #[arg(help = super::help::input_format(), long)]
    format: Option<Format>,
    /// Use this rule in place of the pattern's own, such as B36/S23 or HighLife:T100,100
    #[arg(long)]
    rule: Option<String>,
    #[command(flatten)]
    rules: Rules,
    /// Change the marks of History and Super
    #[arg(long, value_enum)]
    marks: Option<MarksChange>,
}

#[derive(Args)]
pub struct Rules {
    /// Also look for rule files in this folder; it may be repeated
    #[arg(long = "rules", value_name = "DIR")]
    folders: Vec<PathBuf>,
}

impl Rules {
    fn folders(&self) -> RuleFolders {
        RuleFolders::of_user(rules::data_folder().as_deref()).after(&self.folders)
    }

    /// A rule that was given as an argument.
    pub fn parse(&self, text: &str) -> Result<Rule> {
        Ok(Rule::parse_with(text, &self.folders()).map_err(|error| Usage(error.to_string()))?)
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum MarksChange {
    /// Record the envelope from here on
    On,
    /// Clear the envelope, and keep the other marks
    Clear,
    /// Keep only the live cells
    Drop,
}

impl Input {
    /// The pattern, and its format unless it is from the catalog. Its marks are states. Warnings go to standard error.
    pub fn load(&self) -> Result<(Document, Option<Format>)> {
        let rule = self.rule.as_deref().map(|text| self.rules.parse(text)).transpose()?;
        let (document, format) = self.read()?;
        let mut document = document.with_marks_as_states();
        if let Some(rule) = rule {
            // Another two-state rule keeps the marks.
            let kept = rule.marking().or(document.rule.marking()).and_then(|marking| rule.with_marking(marking));
            change_rule(&mut document, kept.unwrap_or(rule));
        }
        match self.marks {
            Some(MarksChange::On) => {
                let marked = document.rule.with_marking(document.rule.marking().unwrap_or(Marking::History));
                document.rule = marked.context("only a two-state rule of range 1 can have marks")?;
            }
            Some(MarksChange::Clear) if document.rule.marking().is_some() => {
                document.pattern = document.pattern.difference(&document.pattern.only_state(Marking::ENVELOPE));
            }
            Some(MarksChange::Drop) => {
                document = document.with_marks_apart();
                document.marks = None;
            }
            Some(MarksChange::Clear) | None => {}
        }
        Ok((document, format))
    }

    fn read(&self) -> Result<(Document, Option<Format>)> {
        let path = &self.pattern;
        let (name, loaded) = if path.as_os_str() == "-" {
            (
                "standard input".into(),
                Document::read_with(io::stdin().lock(), "", self.format, &self.rules.folders())
                    .context("standard input")?,
            )
        } else if let Some(entry) = files::catalog_entry(path) {
            return Ok((entry.document(), None));
        } else if !path.exists() && path.extension().is_none() {
            anyhow::bail!("{}: there is no such file, and no such name in `life list`", shown(path));
        } else {
            (shown(path), files::read(path, self.format, &self.rules.folders(), &Cancel::new())?)
        };
        for warning in &loaded.warnings {
            let remedy =
                warning.alternative().map(|format| format!("; --format {} reads it the other way", format.id()));
            tell("warning", format_args!("{name}: {warning}{}", remedy.unwrap_or_default()));
        }
        Ok((loaded.document, Some(loaded.format)))
    }
}

fn change_rule(document: &mut Document, rule: Rule) {
    let converted = document.pattern.converted(&document.rule, &rule);
    let dropped = document.pattern.population() - converted.population();
    if dropped != 0u8.into() {
        tell("warning", format_args!("cells outside the grid or the states of {rule} were dropped: {dropped}"));
    }
    document.pattern = converted;
    document.rule = rule;
}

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
        let bar = bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed} {wide_msg}");
            let bar = ProgressBar::new(TICKS).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            bar.with_elapsed(began.elapsed()).with_finish(indicatif::ProgressFinish::AndClear)
        });
        let engine = universe.engine().map_or(String::new(), |engine| format!(" on {engine}"));
        bar.set_position(((universe.generation() - &start).to_f64() / generations.to_f64() * TICKS as f64) as u64);
        bar.set_message(format!("generation {}{engine}", shortened(universe.generation())));
    }
    Ok(())
}
