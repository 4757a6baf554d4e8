//! `life run`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;
use life_core::{EngineError, Format, Generation, Pattern, Universe};
use life_host::words::{shortened, shown};

use super::computing::{Computing, advance};
use super::input::Input;
use super::output::{Output, is_standard_output};
use super::{Usage, info, print};

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    input: Input,
    /// How many generations to advance, such as 5000, 1e9 or 2^40
    #[arg(short, long, value_name = "N")]
    generations: Generation,
    /// Print the population as CSV, at the start and then every K generations
    #[arg(long, value_name = "K")]
    every: Option<Generation>,
    /// Write the result to this file, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[arg(help = super::help::output_format(), long, value_name = "FORMAT", requires = "output")]
    to: Option<Format>,
    #[command(flatten)]
    computing: Computing,
    /// Print one JSON value, or with --every a line of JSON for each generation
    #[arg(long)]
    json: bool,
}

impl Run {
    /// Prints the population every `every` generations. The last line is for `goal`, even if the last step is shorter.
    fn print_series(
        &self,
        universe: &mut Universe,
        goal: &Generation,
        every: &Generation,
    ) -> io::Result<Result<(), EngineError>> {
        const FLUSH_INTERVAL: Duration = Duration::from_millis(100);
        let mut out = BufWriter::new(io::stdout().lock());
        let mut flushed = Instant::now();
        if !self.json {
            writeln!(out, "generation,population")?;
        }
        loop {
            let (population, generation) = (universe.population(), universe.generation());
            if self.json {
                writeln!(out, r#"{{"generation":"{generation}","population":"{population}"}}"#)?;
            } else {
                writeln!(out, "{generation},{population}")?;
            }
            if flushed.elapsed() > FLUSH_INTERVAL {
                out.flush()?;
                flushed = Instant::now();
            }
            let step = (goal - generation).min(every.clone());
            let outcome = if step.is_zero() { Some(Ok(())) } else { universe.advance(step).err().map(Err) };
            if let Some(outcome) = outcome {
                return out.flush().map(|()| outcome);
            }
        }
    }

    pub fn execute(self) -> Result<()> {
        let prints_pattern = self.output.as_deref().is_some_and(is_standard_output);
        if prints_pattern && self.json {
            return Err(Usage("--json and -o - both need standard output; use one of them".into()).into());
        }
        if prints_pattern && self.every.is_some() {
            return Err(Usage("--every and -o - both need standard output; use one of them".into()).into());
        }
        if self.every.as_ref().is_some_and(Generation::is_zero) {
            return Err(Usage("--every must be at least 1".into()).into());
        }
        let output = self.output.as_deref().map(|path| Output::new(path, self.to)).transpose()?;
        let (mut document, format) = self.input.load()?;
        let mut universe = document.universe().with_settings(self.computing.settings());
        // Drop this reference to the first generation, so that its memory can be reused for the result.
        document.pattern = Pattern::empty();
        let outcome = match &self.every {
            Some(every) => {
                let goal = universe.generation() + &self.generations;
                match self.print_series(&mut universe, &goal, every) {
                    // The pipe that the populations went to is closed, but the output file must still be written.
                    Err(error) if error.kind() == io::ErrorKind::BrokenPipe && output.is_some() => {
                        let remaining = &goal - universe.generation();
                        advance(&mut universe, &remaining)
                    }
                    printed => printed?,
                }
            }
            None => advance(&mut universe, &self.generations),
        };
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
        if self.json && self.every.is_none() {
            let mut report = info::json(&document, format);
            report["engine"] = universe.engine().map(|engine| engine.to_string()).into();
            print(report)?;
        } else if !prints_pattern && self.every.is_none() {
            print(info::state_lines(&document))?;
        }
        // The system frees a large tree faster than its destructors would.
        std::mem::forget((universe, document));
        Ok(())
    }
}
