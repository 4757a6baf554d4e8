//! `life identify`

use anyhow::Result;
use clap::Args;
use life_core::{Analysis, Cancel, Generation, Investigation, Motion, Tally};
use life_explorer::verdict::{headline, object_name};
use life_explorer::words::grouped;
use serde_json::{Value, json};

use super::input::{Computing, Input};
use super::{info, print};

#[derive(Args)]
pub struct Identify {
    #[command(flatten)]
    input: Input,
    /// How many generations to look ahead
    #[arg(long, value_name = "N", default_value = "100000")]
    limit: Generation,
    #[command(flatten)]
    computing: Computing,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

impl Identify {
    pub fn execute(self) -> Result<()> {
        let (document, _) = self.input.load()?;
        let analysis = Investigation::new(&document, self.computing.settings()).conclude(&self.limit, &Cancel::new());
        if self.json {
            return print(json(&analysis));
        }
        print(headline(&analysis, &document.generation))?;
        if let Some(settles_at) = analysis.settles_at.as_ref().filter(|&settles_at| *settles_at > document.generation) {
            print(info::line("Lifespan", grouped(settles_at - &document.generation)))?;
        }
        print(info::line("Population", grouped(&analysis.population)))?;
        for (row, tally) in analysis.census.iter().enumerate() {
            let (count, motion) = (grouped(tally.count()), tally.motion().to_string());
            let line =
                format!("{count:>9}  {:<26}{motion:<18}{}", object_name(tally), tally.apgcode().unwrap_or_default());
            print(format_args!("{}{}", if row == 0 { "\n" } else { "" }, line.trim_end()))?;
        }
        Ok(())
    }
}

/// A number, unless it is too large for every JSON reader to keep exactly.
fn period(motion: &Motion) -> Value {
    motion
        .period()
        .to_u64()
        .filter(|&period| period <= 1 << 53)
        .map_or_else(|| motion.period().to_string().into(), Value::from)
}

fn json(analysis: &Analysis) -> Value {
    let object = |tally: &Tally| {
        json!({
            "name": tally.name().map(str::to_lowercase),
            "apgcode": tally.apgcode(),
            "count": tally.count(),
            "kind": tally.motion().kind().to_string(),
            "period": period(tally.motion()),
        })
    };
    let (dx, dy) = analysis.motion.as_ref().map_or((0, 0), Motion::shift);
    json!({
        "kind": analysis.kind.to_string(),
        "settles_at": analysis.settles_at.as_ref().map(ToString::to_string),
        "population": analysis.population.to_string(),
        "period": analysis.motion.as_ref().map(period),
        "dx": dx,
        "dy": dy,
        "speed": analysis.motion.as_ref().filter(|_| (dx, dy) != (0, 0)).map(ToString::to_string),
        "objects": analysis.census.iter().map(object).collect::<Value>(),
        "reason": analysis.reason,
        "obstacle": analysis.obstacle.map(|obstacle| obstacle.to_string()),
    })
}
