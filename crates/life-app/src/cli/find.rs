//! `life find` and `life parent`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::RangedU64ValueParser;
use indicatif::{ProgressBar, ProgressFinish};
use life_core::{Cancel, Format, ParentQuery, PeriodicQuery, Query, Rule, Symmetry, Wanted};
use life_host::finds::{self, conclusion, progress};
use life_host::machine::{self, EngineChoice};
use life_host::recipe::parse_size;
use serde_json::{Value, json};

use super::computing::seconds;
use super::input::{Input, load_plain};
use super::output::{self, Output};
use super::{Usage, print};
use crate::signals;

#[derive(Args)]
pub struct Find {
    /// The exact period; 1 finds still lifes
    #[arg(long, value_name = "P")]
    period: u32,
    /// How far it moves to the right and down in one period
    #[arg(long = "move", value_name = "DX,DY", default_value = "0,0", value_parser = parse_move, allow_hyphen_values = true)]
    shift: (i64, i64),
    /// The box that holds every phase [default: the template's bounds]
    #[arg(long = "box", value_name = "WxH", value_parser = parse_size, required_unless_present = "template")]
    size: Option<(u32, u32)>,
    /// C1, C2, C4, D2 (left mirrors right), D2x (a diagonal mirror), D4 or D8, about the middle of the box
    #[arg(long, value_name = "S", default_value = "C1")]
    symmetry: Symmetry,
    /// Ask for a glide reflection: after half a period it is its own mirror image
    #[arg(long)]
    glide: bool,
    /// A two-state or Generations rule of range 1 without B0 [default: the template's rule, or B3/S23]
    #[arg(long)]
    rule: Option<Rule>,
    /// Known cells under a History rule: the envelope is unknown, and marked cells never change
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

#[derive(Args)]
pub struct Parent {
    #[command(flatten)]
    input: Input,
    /// How many generations to go back
    #[arg(short, long, value_name = "N", default_value_t = 1)]
    generations: u32,
    /// How far outside the pattern's bounds the parent may have cells
    #[arg(long, value_name = "M", default_value_t = 2)]
    margin: u32,
    /// Go on until no parent has fewer cells
    #[arg(long, conflicts_with_all = ["count", "all"])]
    smallest: bool,
    #[command(flatten)]
    options: Options,
}

#[derive(Args)]
struct Options {
    /// Stop after this many finds
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    count: usize,
    /// List every find
    #[arg(long, conflicts_with = "count")]
    all: bool,
    /// The most live cells, in the smallest phase
    #[arg(long, value_name = "N")]
    max_population: Option<u32>,
    /// Stop after this time, with the finds so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=256))]
    threads: Option<usize>,
    /// The memory limit [default: half of what the machine, or this process's cgroup, has]
    #[arg(long, value_name = "MiB", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1 << 24))]
    max_memory: Option<usize>,
    /// Write the finds to this file, side by side. Its extension gives the format, and - is standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

fn parse_move(text: &str) -> Result<(i64, i64), &'static str> {
    let numbers = text.split_once(',').and_then(|(dx, dy)| dx.trim().parse().ok().zip(dy.trim().parse().ok()));
    numbers.ok_or("expected two whole numbers, such as 0,1 or -1,-1")
}

impl Find {
    pub fn execute(self) -> Result<()> {
        let template = self.template.as_deref().map(load_plain).transpose()?;
        let rule = self.rule.or_else(|| Some(template.as_ref()?.rule.without_marking())).unwrap_or_default();
        let template = template.map(finds::template);
        let size_of_template = || {
            let bounds = template.as_ref()?.bounds()?;
            bounds.width().try_into().ok().zip(bounds.height().try_into().ok())
        };
        let (width, height) =
            self.size.or_else(size_of_template).context("the template is empty or too large to be the box")?;
        let mut wanted = PeriodicQuery::new(self.period, width, height);
        (wanted.shift, wanted.symmetry) = (self.shift, self.symmetry);
        (wanted.is_glide_symmetric, wanted.template) = (self.glide, template);
        self.options.search(Wanted::Periodic(wanted), rule)
    }
}

impl Parent {
    pub fn execute(self) -> Result<()> {
        let child = self.input.load()?.0.with_marks_apart();
        let mut wanted = ParentQuery::new(child.pattern);
        (wanted.generations, wanted.margin, wanted.is_smallest) = (self.generations, self.margin, self.smallest);
        self.options.search(Wanted::Parent(wanted), child.rule)
    }
}

impl Options {
    fn search(&self, wanted: Wanted, rule: Rule) -> Result<()> {
        let stop = Cancel::new();
        signals::stop_first(&stop);
        let output = self.output.as_deref().map(|path| Output::new(path, None)).transpose()?;
        let mut query = Query::new(wanted, rule.without_marking());
        (query.count, query.max_population) = ((!self.all).then_some(self.count), self.max_population);
        let settings = machine::engine_settings(EngineChoice::Auto, self.threads, self.max_memory);
        let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        let cancel = stop.or_after(self.time_limit.unwrap_or(Duration::MAX));
        let findings = query.run(settings, &cancel, &mut |findings| spinner.set_message(progress(findings)));
        let findings = findings.map_err(|error| Usage(error.to_string()))?;
        drop(spinner);

        if let Some(output) = output.filter(|_| !findings.found.is_empty()) {
            output.write(&finds::side_by_side(&query, &findings))?;
        }
        let rle = |find: &life_core::Find| -> Result<String> {
            let mut text = Vec::new();
            finds::document(&query, find).write(&mut text, Format::Rle)?;
            Ok(String::from_utf8(text)?)
        };
        if self.output.as_deref().is_some_and(output::leads_to_standard_output) {
            super::tell("note", conclusion(&query, &findings));
        } else if self.json {
            let entry = |find: &life_core::Find| {
                Ok(
                    json!({"rle": rle(find)?, "population": find.pattern.population().to_string(), "apgcode": find.apgcode}),
                )
            };
            let found = findings.found.iter().map(entry).collect::<Result<Value>>()?;
            print(
                json!({"found": found, "exhausted": findings.is_exhausted, "garden_of_eden": findings.is_garden_of_eden}),
            )?;
        } else {
            findings.found.iter().filter(|_| self.output.is_none()).try_for_each(|find| print(rle(find)?))?;
            print(conclusion(&query, &findings))?;
        }
        signals::end_if_stopped();
        Ok(())
    }
}
