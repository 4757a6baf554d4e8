//! Settling, identification and census.

use super::cells::{Cell, Stepper, sorted};
use super::settle_check::{Effort, Fate, SettleCheck};
use super::*;
use crate::cancel::Cancel;
use crate::catalog::CatalogEntry;
use crate::document::Document;
use crate::engine::{Engine, EngineSettings, Universe};
use crate::pattern::{Pattern, Point, Rect, Soup, Transform};
use crate::rule::Rule;
use crate::testing::document;

mod growth;
mod pairs;

fn analyse(document: &Document, limit: u64) -> Analysis {
    Investigation::new(document, EngineSettings::default().with_threads(1)).conclude(&limit.into(), &Cancel::new())
}

fn life(cells: Pattern) -> Document {
    Document::new(cells, Rule::life())
}

fn at(text: &str, x: i64, y: i64) -> Pattern {
    document(text).pattern.translated(&Point::new(x, y))
}

fn summary(analysis: &Analysis) -> (Kind, Option<u64>, String) {
    let motion = analysis.motion.as_ref().map(ToString::to_string).unwrap_or_default();
    (analysis.kind, analysis.settles_at.as_ref().and_then(Generation::to_u64), motion)
}

fn counts(analysis: &Analysis) -> Vec<(&str, usize)> {
    analysis.census.iter().map(|tally| (tally.apgcode().unwrap_or("?"), tally.count())).collect()
}

fn after(document: &Document, generations: u64) -> Pattern {
    let mut universe = document.universe().with_settings(EngineSettings::default().with_threads(1));
    universe.advance(generations).unwrap();
    universe.pattern()
}

/// It flies right and down.
const GLIDER: &str = "bo$2bo$3o!";
const BLOCK: &str = "2o$2o!";

#[test]
fn small_patterns_settle_exactly_on_either_engine() {
    let known = [
        ("b2o$2o$bo!", 1103, Some(116), 2),
        ("ob2o$3o$bo!", 148, Some(28), 1),
        ("3o$obo$obo!", 173, Some(55), 2),
        ("7o!", 14, Some(24), 1),
        ("3o$bo!", 9, Some(12), 2),
        ("10o!", 2, None, 15),
        ("obobo$o3bo$o3bo$o3bo$obobo!", 26, None, 3),
    ];
    for (text, generation, population, period) in known {
        for engine in [Engine::Tiles, Engine::HashLife] {
            let settings = EngineSettings::default().with_engine(Some(engine));
            let analysis = Investigation::new(&document(text), settings).conclude(&10_000.into(), &Cancel::new());
            assert_eq!(
                (analysis.settles_at, analysis.motion.unwrap().period()),
                (Some(generation.into()), &period.into()),
                "{text}"
            );
            assert_eq!(analysis.population, after(&document(text), generation).population());
            assert!(population.is_none_or(|cells: u32| analysis.population == cells.into()), "{text}");
        }
    }
}

#[test]
fn the_r_pentomino_has_its_known_census() {
    let analysis = analyse(&document("b2o$2o$bo!"), 2000);
    let mut names: Vec<_> = analysis.census.iter().map(|tally| (tally.count(), tally.name().unwrap())).collect();
    names.sort_unstable();
    assert_eq!(
        names,
        [(1, "Boat"), (1, "Loaf"), (1, "Ship"), (4, "Beehive"), (4, "Blinker"), (6, "Glider"), (8, "Block")]
    );

    let later = after(&document("b2o$2o$bo!"), 50_001);
    let places = analysis.census.iter().flat_map(|tally| tally.places_at(&50_001.into()));
    assert!(places.fold(later, |rest, place| rest.difference(&Pattern::filled(&place))).is_empty());
}

#[test]
fn objects_are_counted_as_the_community_counts_them() {
    assert_eq!(counts(&analyse(&document("2ob2o$2ob2o!"), 10)), [("xs4_33", 2)]);
    assert_eq!(counts(&analyse(&document("3o$bo!"), 100)), [("xp2_7", 4)]);
    assert_eq!(counts(&analyse(&document("2o$o2bo$2b2o!"), 10)), [("xs6_39c", 1)]);
    let pulsar = CatalogEntry::find("pulsar").unwrap().document();
    assert_eq!(counts(&analyse(&pulsar, 10)), [("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", 1)]);
}

#[test]
fn a_glider_on_its_way_to_a_distant_block_has_not_settled() {
    let aimed = life(at(GLIDER, 0, 0).union(&at(BLOCK, 1_000_000, 1_000_000)));
    let hit = analyse(&aimed, 5_000_000).settles_at.unwrap().to_u64().unwrap();
    assert!((3_999_980..4_001_000).contains(&hit), "{hit}");
    assert_eq!(analyse(&aimed, 3_000_000).kind, Kind::Unknown);

    let missing = life(at(GLIDER, 0, 0).union(&at(BLOCK, 1_000_000, 1_000_020)));
    assert_eq!(summary(&analyse(&missing, 5_000_000)), (Kind::Mixed, Some(0), "still life".into()));
}

#[test]
fn distance_neither_joins_objects_nor_slows_the_search() {
    let blinkers = analyse(&document("3o281474976710656b3o!"), 100);
    assert_eq!(counts(&blinkers), [("xp2_7", 2)]);
    let farther = at(BLOCK, 0, 0).translated(&Point::new(0, num_bigint::BigInt::from(1) << 200));
    let scattered = life(at(BLOCK, 0, 0).union(&at("3o!", 1 << 60, 9)).union(&farther));
    let analysis = analyse(&scattered, 100);
    assert_eq!(counts(&analysis), [("xs4_33", 2), ("xp2_7", 1)]);
    assert!(analysis.census[0].places_at(&0.into()).any(|place| Some(&place) == farther.bounds()));

    let aimed = life(at(GLIDER, 0, 0).union(&at(BLOCK, 1 << 40, 1 << 40)));
    let hit = analyse(&aimed, 1 << 46).settles_at.unwrap().to_u64().unwrap();
    assert!(hit.abs_diff(1 << 42) < 1000, "{hit}");
}

#[test]
fn ships_have_settled_only_if_they_will_never_meet() {
    let crossing = |delay: i64| {
        life(at(GLIDER, 0, 0).union(&at(GLIDER, -2000 - delay, -delay).transformed(Transform::FlipLeftRight)))
    };
    assert!(analyse(&crossing(0), 20_000).settles_at.unwrap() > 3900.into());
    assert_eq!(summary(&analyse(&crossing(40), 20_000)), (Kind::Mixed, Some(0), String::new()));

    // Both fly left, the loafer at c/7 and the lightweight spaceship at c/2.
    let [slow, fast] = ["loafer", "lwss"].map(|name| CatalogEntry::find(name).unwrap().document().pattern);
    let chase = |x: i64| life(slow.union(&fast.translated(&Point::new(x, 0))));
    assert!(analyse(&chase(1000), 50_000).settles_at.unwrap() > 2700.into());
    assert_eq!(summary(&analyse(&chase(-1000), 50_000)), (Kind::Mixed, Some(0), String::new()));
}

#[test]
fn other_rules_and_grids_are_identified() {
    let under = |rule: &str, runs: &str| {
        analyse(&document(&format!("#CXRLE Pos=-3,-3\nx = 0, y = 0, rule = {rule}\n{runs}")), 20_000)
    };
    assert_eq!(
        summary(&under("HighLife", "b3o$o$o$o8bo$9bo$9bo!")),
        (Kind::Spaceship, Some(12), "c/6 diagonal".into())
    );
    assert_eq!(summary(&under("Life:T20,20", GLIDER)), (Kind::Spaceship, Some(0), "c/4 diagonal".into()));
    assert_eq!(summary(&under("Life:K20,20*", GLIDER)), (Kind::Oscillator, Some(0), "period 160".into()));
    let on_a_plane = under("Life:P20,20", GLIDER);
    assert_eq!((on_a_plane.kind, counts(&on_a_plane)), (Kind::Still, vec![("xs4_33", 1)]));
    let across_the_seam = under("Life:T6,6", "o4bo$o4bo!");
    assert_eq!((across_the_seam.kind, counts(&across_the_seam)), (Kind::Still, vec![("xs4_33", 1)]));
    let brain = under("/2/3", "BA$BA!");
    assert_eq!((summary(&brain).2.as_str(), counts(&brain)), ("c orthogonal", vec![("?", 1)]));
    assert_eq!(under("B0123478/S01234678", GLIDER).kind, Kind::Spaceship);
}

#[test]
fn what_never_settles_is_unknown_with_a_reason() {
    let breeder = analyse(&CatalogEntry::find("breeder").unwrap().document(), 3000);
    assert_eq!(
        (breeder.kind, breeder.reason.unwrap().as_str()),
        (Kind::Unknown, "it was not seen to settle within 3000 generations")
    );

    let gun = CatalogEntry::find("gosper-glider-gun").unwrap().document().pattern;
    let with_a_target =
        life(gun.union(&at(BLOCK, 5000, 4999)).union(&at(BLOCK, 5000, 4995)).union(&at(BLOCK, 5000, 4991)));
    assert_eq!(analyse(&with_a_target, 2000).kind, Kind::Unknown);

    let cancel = Cancel::new();
    cancel.cancel();
    let cancelled =
        Investigation::new(&document("b2o$2o$bo!"), EngineSettings::default()).conclude(&5000.into(), &cancel);
    assert_eq!(cancelled.reason.as_deref(), Some("the search was cancelled"));
    assert_eq!([breeder.obstacle, cancelled.obstacle], [Obstacle::NotSettled, Obstacle::Cancelled].map(Some));
}

#[test]
fn a_search_that_outgrows_its_memory_says_so() {
    let settings = EngineSettings::default().with_max_memory(8 << 20);
    for rule in ["B35/S234", "B35/S234:T30000"] {
        let explosive = document(&format!("#r {rule}\nb2o$2o$bo!"));
        let analysis = Investigation::new(&explosive, settings).conclude(&100_000.into(), &Cancel::new());
        assert_eq!((analysis.kind, analysis.obstacle), (Kind::Unknown, Some(Obstacle::OutOfMemory)), "{rule}");
        assert_eq!(analysis.reason.unwrap(), "the search does not fit in the memory limit of 8 MiB");
    }
}

#[test]
fn memory_is_blamed_only_where_more_would_help() {
    // Following this soup lists more cells than the limit allows, but the soup does not repeat either.
    let chaos = life(Soup::new(100, 100, 50.0, 1).unwrap().pattern(&Rule::life()));
    let settings = EngineSettings::default().with_max_memory(16 << 20);
    let analysis = Investigation::new(&chaos, settings).conclude(&0.into(), &Cancel::new());
    assert_eq!(analysis.obstacle, Some(Obstacle::NotSettled));
}

#[test]
fn under_a_flashing_rule_a_code_is_that_of_the_even_generations() {
    let mut square = document("#r B01234568/S013457\n3o$3o$3o!");
    assert_eq!(counts(&analyse(&square, 100)), [("xp2_777", 1)]);
    square.pattern = after(&square, 1);
    square.generation = 1.into();
    assert_eq!(counts(&analyse(&square, 100)), [("xp2_777", 1)]);
}

/// Checks the answers with the engines alone, given only each object's cells.
#[test]
#[ignore = "is slow"]
fn a_thousand_soups_settle_and_each_answer_holds() {
    let (rule, settings) = (Rule::life(), EngineSettings::default().with_threads(1));
    let mut check = SettleCheck::new(&rule, Pattern::empty(), settings);
    let mut scratch = Universe::new(Pattern::empty(), rule.clone()).with_settings(settings);
    let mut evolved = |cells: &Pattern, generations: u64| {
        scratch.reset(cells.clone(), Generation::ZERO);
        scratch.advance(generations).unwrap();
        scratch.pattern()
    };
    // For each shape: one generation before it, and 10,000 after.
    let mut futures: std::collections::HashMap<Vec<Cell>, [Pattern; 2]> = Default::default();
    for seed in 0..1000 {
        let soup = life(Soup::new(16, 16, 50.0, seed).unwrap().pattern(&rule));
        let analysis = analyse(&soup, 100_000);
        let first = analysis.settles_at.as_ref().and_then(Generation::to_u64);
        let first = first.unwrap_or_else(|| panic!("seed {seed}: {:?}", analysis.reason));
        let before = evolved(&soup.pattern, first.saturating_sub(1));
        let ash = evolved(&before, first.min(1));
        let late = evolved(&ash, 10_000);

        // Every object's phase is taken from late on, when they are far apart, and wound back to the first generation.
        let effort = Effort { cell_steps: 1_000_000, max_period: 100 };
        let Ok(Some(Fate::Bodies(bodies))) = check.fate(&late, &Generation::ZERO, effort, &Cancel::new()) else {
            panic!("seed {seed}")
        };
        let mut objects = Vec::new();
        for body in &bodies {
            for part in split::objects(&body.orbit, false, &mut Stepper::new(&rule)) {
                let part = check
                    .orbits
                    .body(&cells::moved(&part, body.place).collect::<Vec<_>>(), false, u64::MAX / 2)
                    .unwrap();
                objects.push((sorted(part.cells_at(-10_000).collect()), part.orbit.period() as u64, part.orbit.shift));
            }
        }
        assert_eq!(objects.len(), analysis.census.iter().map(Tally::count).sum::<usize>(), "seed {seed}");
        assert!(Pattern::from_states(objects.iter().flat_map(|object| object.0.clone())) == ash, "seed {seed}");

        let mut sums = [Vec::new(), Vec::new()];
        for (cells, period, (dx, dy)) in objects {
            let (x, y, _) = cells[0];
            let future = futures.entry(cells::moved(&cells, (-x, -y)).collect()).or_insert_with_key(|shape| {
                let object = Pattern::from_states(shape.iter().copied());
                assert!(evolved(&object, period) == object.translated(&Point::new(dx, dy)), "seed {seed}");
                assert!(!splits(shape, period, &mut evolved), "seed {seed}");
                [evolved(&object, period - 1).translated(&Point::new(-dx, -dy)), evolved(&object, 10_000)]
            });
            for (sum, cells) in sums.iter_mut().zip(future) {
                sum.extend(cells::moved(&cells.cells(usize::MAX).unwrap(), (x, y)));
            }
        }
        let [wound_back, wound_on] = sums.map(Pattern::from_states);
        assert!(wound_on == late, "seed {seed}: the objects do not add up");
        assert!(first == 0 || wound_back != before, "seed {seed}: it had settled before");
    }
}

/// Whether the touching groups of an object's cells can be parted into two sets that each repeat and add up to it.
fn splits(cells: &[Cell], period: u64, evolved: &mut impl FnMut(&Pattern, u64) -> Pattern) -> bool {
    let mut groups = cells::UnionFind::new(cells.len());
    cells::for_each_close_pair(cells, 1, |a, b| groups.join(a, b));
    let (islands, whole) = (groups.collect(cells.iter().copied()), Pattern::from_states(cells.iter().copied()));
    (1..1u32 << (islands.len() - 1).min(11)).any(|chosen| {
        let part = Pattern::from_states(
            islands.iter().enumerate().filter(|(at, _)| chosen >> at & 1 == 1).flat_map(|(_, cells)| cells.clone()),
        );
        let rest = whole.difference(&part);
        (1..=period).all(|time| {
            let (a, b) = (evolved(&part, time), evolved(&rest, time));
            !a.is_empty() && !b.is_empty() && a.union(&b) == evolved(&whole, time)
        })
    })
}

#[test]
fn analysis_goes_by_the_live_cells_and_heeds_walls() {
    let labelled = document("x = 0, y = 0, rule = LifeHistory\n.E3.3D$2BC$3A!");
    for form in [labelled.clone(), labelled.with_marks_as_states()] {
        let analysis = analyse(&form, 100);
        assert_eq!((analysis.kind, counts(&analysis)), (Kind::Spaceship, vec![("xq4_153", 1)]));
    }
    let walled = analyse(&document("x = 0, y = 0, rule = LifeHistory\n.A$2.A$3A200$180.50F!"), 10_000);
    assert!(walled.kind != Kind::Spaceship && walled.settles_at > Some(780.into()), "{walled:?}");
}

#[test]
fn the_action_of_a_gun_is_the_gun_however_long_it_has_fired() {
    let gun = CatalogEntry::find("gosper-glider-gun").unwrap().document();
    let home = Rect::spanning(&Point::new(-25, -15), &Point::new(25, 15));
    for generations in ["3000", "2^60", "2^100"] {
        let mut universe = gun.universe();
        universe.advance(generations.parse::<Generation>().unwrap()).unwrap();
        let action = life(universe.pattern()).bounds_without_spaceships().unwrap();
        assert!(action.union(&home) == home && action.width() == 36.into(), "{generations}: {action:?}");
    }
}
