//! Every entry does what it claims.

use super::*;
use crate::analysis::{Investigation, Kind};
use crate::cancel::Cancel;
use crate::engine::EngineSettings;
use crate::pattern::Pattern;

fn after(entry: &CatalogEntry, generations: u64) -> Pattern {
    let mut universe = entry.document().universe();
    universe.advance(generations).unwrap();
    universe.pattern()
}

#[test]
fn every_entry_does_what_it_claims() {
    for entry in CatalogEntry::all() {
        let (claim, figures) = entry.claim.split_once(' ').unwrap_or((entry.claim, ""));
        let figures: Vec<u64> = figures.split_whitespace().map(|figure| figure.parse().unwrap()).collect();
        let growth = |from: u64| {
            after(entry, 4 * from).tree().population() as f64 / after(entry, from).tree().population() as f64
        };
        let analysis = || {
            Investigation::new(&entry.document(), EngineSettings::default()).conclude(&100_000.into(), &Cancel::new())
        };
        let repeats = |kind: Option<Kind>, period: u64, steps: [u64; 2]| {
            let (analysis, mut steps) = (analysis(), steps);
            let motion = analysis.motion.unwrap();
            let mut moved = [motion.shift().0, motion.shift().1].map(i64::unsigned_abs);
            [&mut moved, &mut steps].into_iter().for_each(|pair| pair.sort_unstable());
            (analysis.kind, analysis.settles_at, motion.period(), moved)
                == (kind.unwrap_or(motion.kind()), Some(0.into()), &period.into(), steps)
        };
        let holds = match (claim, &figures[..]) {
            ("period", &[period]) => repeats(None, period, [0, 0]) && after(entry, period) == after(entry, 0),
            ("ship", &[period, dx, dy]) => repeats(None, period, [dx, dy]),
            ("gun", &[period]) => repeats(Some(Kind::Gun), period, [0, 0]),
            ("settles", &[lifespan, ref population @ ..]) => {
                let analysis = analysis();
                analysis.settles_at == Some(lifespan.into())
                    && population.iter().all(|&cells| analysis.population == cells.into())
            }
            ("copies", &[generations, copies]) => {
                after(entry, generations).population() == after(entry, 0).population() * copies
            }
            ("linear", []) => (2.5..6.0).contains(&growth(8000)),
            ("quadratic", []) => {
                (8.0..32.0).contains(&growth(if entry.category == Category::OtherRule { 300 } else { 4000 }))
            }
            _ => false,
        };
        assert!(holds, "{} is not: {}", entry.id, entry.claim);
    }
}

#[test]
fn every_kind_is_well_stocked_and_every_name_finds_its_entry() {
    assert!(CatalogEntry::all().len() >= 80);
    for &category in Category::ALL {
        assert!(CatalogEntry::all().iter().filter(|entry| entry.category == category).count() >= 6, "{category}");
    }
    for entry in CatalogEntry::all() {
        assert_eq!([CatalogEntry::find(entry.id), CatalogEntry::find(entry.name)], [Some(entry); 2]);
        assert_eq!(entry.document().rule.to_string(), entry.rule);
    }
}
