//! A search's census as JSON. `docs/search.md` describes the format, which is promised.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use life_core::{Census, Sightings, SoupSeries};
use serde::{Deserialize, Serialize};

use crate::store::store;
use crate::words::shown;

const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Head {
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    seed: String,
    symmetry: String,
    rule: String,
    soups: u64,
    ranges: Vec<[u64; 2]>,
    objects: Vec<Object>,
    longest_lived: Vec<Lifespan>,
    unsettled: Seen,
}

#[derive(Serialize, Deserialize)]
struct Object {
    apgcode: String,
    name: Option<String>,
    #[serde(flatten)]
    seen: Seen,
}

#[derive(Serialize, Deserialize)]
struct Seen {
    count: u64,
    samples: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
struct Lifespan {
    soup: u64,
    lifespan: u64,
}

/// Writes the census as one line of JSON, with the commonest objects first.
pub fn write(census: &Census, sink: &mut dyn Write) -> Result<()> {
    let seen = |Sightings { count, samples }: &Sightings| Seen { count: *count, samples: samples.clone() };
    let object = |(code, sightings): (&str, &Sightings)| Object {
        apgcode: code.into(),
        name: Census::name_of(code).map(str::to_lowercase),
        seen: seen(sightings),
    };
    let record = Record {
        version: VERSION,
        seed: census.series.seed.clone(),
        symmetry: census.series.symmetry.to_string(),
        rule: census.series.rule.to_string(),
        soups: census.soups(),
        ranges: census.ranges.iter().map(|range| [range.start, range.end]).collect(),
        objects: census.rarest_first().into_iter().rev().map(object).collect(),
        longest_lived: census.longest_lived.iter().map(|&(soup, lifespan)| Lifespan { soup, lifespan }).collect(),
        unsettled: seen(&census.unsettled),
    };
    Ok(writeln!(sink, "{}", serde_json::to_string(&record)?)?)
}

pub fn read(path: &Path) -> Result<Census> {
    let read = || parse(&life_core::read_text_file(store().open(path)?)?);
    read().with_context(|| shown(path))
}

pub fn parse(text: &str) -> Result<Census> {
    const DAMAGED: &str = "it is not the result of a search, or it is damaged";

    ensure!(
        serde_json::from_str::<Head>(text).context(DAMAGED)?.version <= VERSION,
        "it is from a newer version of life"
    );
    let record: Record = serde_json::from_str(text).context(DAMAGED)?;
    ensure!(record.ranges.iter().all(|&[start, end]| start < end && end <= 1 << 53), DAMAGED);
    let series = SoupSeries { seed: record.seed, symmetry: record.symmetry.parse()?, rule: record.rule.parse()? };
    let sightings = |Seen { count, samples }: Seen| Sightings { count, samples };
    let mut listed = Census::new(series.clone());
    listed.ranges = record.ranges.iter().map(|&[start, end]| start..end).collect();
    listed.objects = record.objects.into_iter().map(|object| (object.apgcode, sightings(object.seen))).collect();
    listed.longest_lived = record.longest_lived.iter().map(|entry| (entry.soup, entry.lifespan)).collect();
    listed.unsettled = sightings(record.unsettled);
    // Merging puts everything in order, and finds ranges that overlap.
    let mut census = Census::new(series);
    census.merge(listed)?;
    Ok(census)
}
