//! `life identify`

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use life_core::{Analysis, Cancel, Generation, Investigation, Motion, Tally};
use life_host::verdict::{figures, headline, object_name};
use life_host::words::grouped;
use serde_json::{Value, json};

use super::computing::Computing;
use super::info;
use super::input::{Inputs, Report};

#[derive(Args)]
pub struct Identify {
    #[command(flatten)]
    inputs: Inputs,
    /// How many generations to look ahead
    #[arg(long, value_name = "N", default_value = "100000")]
    limit: Generation,
    /// Give up on a pattern after this time
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    computing: Computing,
    /// Print a line of JSON for each
    #[arg(long)]
    json: bool,
}

impl Identify {
    pub fn execute(self) -> Result<()> {
        self.inputs.report(self.json, |(document, _)| {
            let cancel = Cancel::new().or_after(self.time_limit.unwrap_or(Duration::MAX));
            let analysis = Investigation::new(&document, self.computing.settings()).conclude(&self.limit, &cancel);
            if self.json { Report::Json(json(&analysis)) } else { Report::Text(text(&analysis, &document.generation)) }
        })
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected seconds, such as 5 or 0.5")
}

fn text(analysis: &Analysis, start: &Generation) -> String {
    let mut lines = vec![headline(analysis, start)];
    if let Some(settles_at) = analysis.settles_at.as_ref().filter(|&settles_at| settles_at > start) {
        lines.push(info::line("Lifespan", grouped(settles_at - start)));
    }
    lines.push(info::line("Population", grouped(&analysis.population)));
    lines.extend(figures(analysis).into_iter().map(|(name, figure)| info::line(name, figure)));
    let row = |tally: &Tally| {
        let (count, motion) = (grouped(tally.count()), tally.motion().to_string());
        format!("{count:>9}  {:<26}{motion:<18}{}", object_name(tally), tally.apgcode().unwrap_or_default())
            .trim_end()
            .into()
    };
    for (title, tallies) in [("", &analysis.census), ("\nIn each period it makes:", &analysis.emits)] {
        if !tallies.is_empty() {
            lines.push(title.into());
            lines.extend(tallies.iter().map(row));
        }
    }
    lines.join("\n")
}

/// The period as a JSON number, or as a string if it is too large for every JSON reader to keep exactly.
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
        "emits": analysis.emits.iter().map(object).collect::<Value>(),
        "growth": analysis.growth,
        "heat": analysis.heat,
        "volatility": analysis.volatility,
        "reason": analysis.reason,
        "obstacle": analysis.obstacle.map(|obstacle| obstacle.to_string()),
    })
}
