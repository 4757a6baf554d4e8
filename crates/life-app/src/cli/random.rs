//! `life random`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use life_core::{Document, Format, Rule, SoupSeries, printable};
use life_host::recipe::{Recipe, fresh_seed, parse_size};

use super::input::Rules;
use super::output::{Output, is_standard_output};
use super::{Usage, info, print};

#[derive(Args)]
pub struct Random {
    /// Width and height in cells [default: 64x64, or all of a bounded grid]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(u32, u32)>,
    /// The share of live cells
    #[arg(long, value_name = "PERCENT", default_value_t = Recipe::default().density)]
    density: f64,
    /// The same seed gives the same cells [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<String>,
    /// Write this one of the soups that `life search` runs; the seed is then any text
    #[arg(long, value_name = "K", requires = "seed", conflicts_with_all = ["size", "density"])]
    soup: Option<u64>,
    /// The rule, such as B36/S23 or HighLife:T100,100
    #[arg(long, default_value = "B3/S23")]
    rule: String,
    #[command(flatten)]
    rules: Rules,
    #[arg(help = super::help::symmetry(), long, default_value = "C1")]
    symmetry: String,
    /// The file to write, whose extension gives the format, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[arg(help = super::help::output_format(), long, value_name = "FORMAT")]
    to: Option<Format>,
}

impl Random {
    fn generate(&self, rule: Rule) -> Result<(String, Document)> {
        let seed = self.seed.clone().unwrap_or_else(|| fresh_seed().to_string());
        if let Some(number) = self.soup {
            let series = SoupSeries { seed, symmetry: self.symmetry.parse()?, rule };
            return Ok((printable(&series.seed), series.soup(number)));
        }
        let usual = Recipe::default().sized_for(&rule);
        let (width, height) = self.size.unwrap_or((usual.width, usual.height));
        let seed = seed.parse().ok().context("--seed must be a whole number, unless --soup is given")?;
        let recipe = Recipe { width, height, density: self.density, seed, symmetry: self.symmetry.parse()? };
        Ok((seed.to_string(), recipe.document(&rule)?))
    }

    pub fn execute(self) -> Result<()> {
        let rule = self.rules.parse(&self.rule)?;
        let output = Output::new(&self.output, self.to)?;
        let (seed, document) = self.generate(rule).map_err(|error| Usage(format!("{error:#}")))?;
        output.write(&document)?;
        if is_standard_output(&self.output) {
            return Ok(());
        }
        print(format_args!("{}\n{}", info::line("Seed", seed), info::state_lines(&document)))
    }
}
