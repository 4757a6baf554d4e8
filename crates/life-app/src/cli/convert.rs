//! `life convert`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use life_core::Format;

use super::input::Input;
use super::output::Output;

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    input: Input,
    /// The file to write, whose extension gives the format, or - for standard output
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[arg(help = super::help::output_format(), long, value_name = "FORMAT")]
    to: Option<Format>,
}

impl Convert {
    pub fn execute(self) -> Result<()> {
        Output::new(&self.output, self.to)?.write(&self.input.load()?.0)
    }
}
