//! `life run`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use life_core::{EngineError, Format, Generation, Pattern};
use life_explorer::words::{shortened, shown};

use super::input::{Computing, Input, advance};
use super::output::{Output, is_standard_output};
use super::{Usage, info, print};

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    input: Input,
    /// How many generations to advance, such as 5000, 1e9 or 2^40
    #[arg(short, long, value_name = "N")]
    generations: Generation,
    /// Write the result to this file, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[arg(help = super::help::output_format(), long, value_name = "FORMAT", requires = "output")]
    to: Option<Format>,
    #[command(flatten)]
    computing: Computing,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

impl Run {
    pub fn execute(self) -> Result<()> {
        let prints_pattern = self.output.as_deref().is_some_and(is_standard_output);
        if prints_pattern && self.json {
            return Err(Usage("--json and -o - both need standard output; use one of them".into()).into());
        }
        let output = self.output.as_deref().map(|path| Output::new(path, self.to)).transpose()?;
        let (mut document, format) = self.input.load()?;
        let mut universe = document.universe().with_settings(self.computing.settings());
        // Its memory then serves the result.
        document.pattern = Pattern::empty();
        let outcome = advance(&mut universe, &self.generations);
        if outcome == Err(EngineError::TooManyGenerations) {
            return Ok(outcome?);
        }

        document.pattern = universe.pattern();
        document.generation = universe.generation().clone();
        if let Some(output) = output {
            output.write(&document)?;
        }
        outcome.with_context(|| {
            let kept =
                self.output.as_deref().map_or(String::new(), |path| format!(", which was written to {}", shown(path)));
            format!("stopped at generation {}{kept}", shortened(&document.generation))
        })?;
        if self.json {
            let mut report = info::json(&document, format);
            report["engine"] = universe.engine().map(|engine| engine.to_string()).into();
            print(report)?;
        } else if !prints_pattern {
            print(info::state_lines(&document))?;
        }
        // The system frees a large tree faster than its destructors would.
        std::mem::forget((universe, document));
        Ok(())
    }
}
