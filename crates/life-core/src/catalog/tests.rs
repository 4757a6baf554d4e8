//! Every entry does what it claims.

use super::*;
use crate::analysis::Investigation;
use crate::cancel::Cancel;
use crate::engine::EngineSettings;
use crate::motion::Kind;
use crate::pattern::{Pattern, Transform};
use crate::rule::Rule;

fn after(entry: &CatalogEntry, generations: u64) -> Pattern {
    let mut universe = entry.document().universe();
    universe.advance(generations).unwrap();
    universe.pattern()
}

fn evolved(cells: &Pattern, generations: u64) -> Pattern {
    let mut universe = Document::new(cells.clone(), Rule::life()).universe();
    universe.advance(generations).unwrap();
    universe.pattern()
}

fn motion_of(cells: &Pattern) -> Motion {
    let document = Document::new(cells.clone(), Rule::life());
    Investigation::new(&document, EngineSettings::default()).conclude(&100.into(), &Cancel::new()).motion.unwrap()
}

/// The cells without the one glider or Herschel that touches no others, and that signal.
fn split_off(cells: &Pattern, signal: &str) -> (Pattern, Pattern) {
    let first = CatalogEntry::find(signal).unwrap().document().pattern;
    let mut shapes = if signal == "glider" { vec![evolved(&first, 1), first] } else { vec![first] };
    for transform in [Transform::FlipLeftRight, Transform::FlipTopBottom, Transform::Transpose] {
        shapes.extend(shapes.clone().iter().map(|shape| shape.transformed(transform)));
    }
    let listed = cells.cells(usize::MAX).unwrap();
    for shape in shapes {
        let (left, top, _) = shape.cells(9).unwrap()[0];
        for &(x, y, _) in &listed {
            let placed = shape.translated(&Point::new(x - left, y - top));
            let around = |&(x, y, _): &(i64, i64, u8)| (0..9).map(move |at| (x + at % 3 - 1, y + at / 3 - 1));
            let reach = Pattern::from_cells(placed.cells(9).unwrap().iter().flat_map(around));
            if cells.intersection(&reach) == placed {
                return (cells.difference(&placed), placed);
            }
        }
    }
    panic!("no {signal} in {cells:?}");
}

#[test]
fn every_entry_does_what_it_claims() {
    for entry in CatalogEntry::all() {
        let (claim, figures) = entry.claim();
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
            ("eats", []) => after(entry, 240) == split_off(&after(entry, 0), "glider").0,
            ("reflects", &[degrees]) => {
                let (part, glider) = split_off(&after(entry, 0), "glider");
                let (restored, reflected) = split_off(&after(entry, 960), "glider");
                let [(ax, ay), (bx, by)] = [glider, reflected].map(|glider| motion_of(&glider).shift());
                restored == part && ax * bx + ay * by == if degrees == 90 { 0 } else { -2 }
            }
            ("conduit", &[generations]) => {
                let (part, _) = split_off(&after(entry, 0), if entry.id == "syringe" { "glider" } else { "herschel" });
                let (rest, _) = split_off(&after(entry, generations), "herschel");
                let later = evolved(&rest, 240);
                let escaping = Document::new(later.difference(&part), Rule::life());
                let census =
                    Investigation::new(&escaping, EngineSettings::default()).conclude(&1.into(), &Cancel::new());
                let only_gliders =
                    census.settles_at.is_some() && census.census.iter().all(|tally| tally.name() == Some("Glider"));
                later.intersection(&part) == part && only_gliders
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
        let least = if category == Category::Eater { 4 } else { 6 };
        assert!(CatalogEntry::all().iter().filter(|entry| entry.category == category).count() >= least, "{category}");
    }
    for entry in CatalogEntry::all() {
        assert_eq!([CatalogEntry::find(entry.id), CatalogEntry::find(entry.name)], [Some(entry); 2]);
        assert_eq!(entry.document().rule.to_string(), entry.rule);
    }
    let behaviours = ["lwss", "pulsar", "snark"].map(|name| CatalogEntry::find(name).unwrap().behaviour());
    assert_eq!(behaviours, ["c/2 orthogonal, period 4", "Period 3", "Turns a glider by 90°"]);
}
