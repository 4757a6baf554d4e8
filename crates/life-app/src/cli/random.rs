//! `life random`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use life_core::{Format, Symmetry};
use life_explorer::recipe::{Recipe, fresh_seed, parse_size};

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
    seed: Option<u64>,
    /// The rule, such as B36/S23 or HighLife:T100,100
    #[arg(long, default_value = "B3/S23")]
    rule: String,
    #[command(flatten)]
    rules: Rules,
    #[arg(help = super::help::symmetry(), long, default_value = "C1")]
    symmetry: Symmetry,
    /// The file to write, whose extension gives the format, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[arg(help = super::help::output_format(), long, value_name = "FORMAT")]
    to: Option<Format>,
}

impl Random {
    pub fn execute(self) -> Result<()> {
        let rule = self.rules.parse(&self.rule)?;
        let output = Output::new(&self.output, self.to)?;
        let usual = Recipe::default().sized_for(&rule);
        let (width, height) = self.size.unwrap_or((usual.width, usual.height));
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let recipe = Recipe { width, height, density: self.density, seed, symmetry: self.symmetry };
        let document = recipe.document(&rule).map_err(|error| Usage(error.to_string()))?;
        output.write(&document)?;
        if is_standard_output(&self.output) {
            return Ok(());
        }
        print(format_args!("{}\n{}", info::line("Seed", seed), info::state_lines(&document)))
    }
}
