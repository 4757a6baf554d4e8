//! `life identify`

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use life_core::{Analysis, Cancel, Generation, Investigation, Motion, Profile, Tally};
use life_host::verdict::{figures, headline, object_name, profile_figures, rule_range};
use life_host::words::grouped;
use serde_json::{Value, json};

use super::computing::{Computing, seconds};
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
            let profile = analysis.profile(&cancel);
            if self.json {
                Report::Json(json(&analysis, profile))
            } else {
                Report::Text(text(&analysis, profile, &document.generation))
            }
        })
    }
}

fn text(analysis: &Analysis, profile: Option<Profile>, start: &Generation) -> String {
    let lifespan =
        analysis.settles_at.as_ref().filter(|&settles_at| settles_at > start).map(|end| grouped(end - start));
    let mut labelled = Vec::from_iter(lifespan.map(|lifespan| ("Lifespan", lifespan)));
    labelled.push(("Population", grouped(&analysis.population)));
    labelled.extend(figures(analysis));
    labelled.extend(profile.iter().flat_map(profile_figures));
    labelled.extend(profile.iter().flat_map(rule_range).map(|(name, rule)| (name, rule.to_string())));
    let width = labelled.iter().map(|(name, _)| name.len() + 2).max().unwrap_or_default();
    let mut lines = vec![headline(analysis, start)];
    lines.extend(labelled.iter().map(|(name, figure)| format!("{name:<width$}{figure}")));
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

fn profile_json(profile: Profile) -> Value {
    let (least_rule, greatest_rule) =
        profile.rule_range.map(|(least, greatest)| (least.to_string(), greatest.to_string())).unzip();
    json!({
        "min_population": profile.population.0.to_string(),
        "max_population": profile.population.1.to_string(),
        "width": profile.size.0.to_string(),
        "height": profile.size.1.to_string(),
        "mod": profile.modulus,
        "active_cells": profile.active_cells,
        "rotor_cells": profile.rotor_cells,
        "temperature": profile.temperature,
        "strict_volatility": profile.strict_volatility,
        "min_rule": least_rule,
        "max_rule": greatest_rule,
    })
}

fn json(analysis: &Analysis, profile: Option<Profile>) -> Value {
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
        "profile": profile.map(profile_json),
        "reason": analysis.reason,
        "obstacle": analysis.obstacle.map(|obstacle| obstacle.to_string()),
    })
}
