//! Both engines against the oracle.

mod families;
mod relatives;
mod streams;

use std::time::Duration;

use proptest::prelude::*;

use super::kernel::InstructionSet;
use super::oracle::{self, Cells};
use super::{Engine, EngineError, EngineSettings, Universe};
use crate::cancel::Cancel;
use crate::catalog::CatalogEntry;
use crate::generation::Generation;
use crate::pattern::{Pattern, Point, Soup};
use crate::rule::Rule;
use crate::testing::{
    any_grid, any_marked_rule, any_rule, cells_of, instruction_sets, marked_soup, pattern_of, seeded,
};

fn settings(engine: Option<Engine>, threads: usize) -> EngineSettings {
    EngineSettings::default().with_engine(engine).with_threads(threads)
}

#[derive(Clone, Debug)]
enum Action {
    Advance(u64),
    /// Starts a long step and drops it at once.
    Interrupt,
    Collect,
    Toggle(i64, i64),
    Switch(Option<Engine>, usize),
}

fn any_action() -> impl Strategy<Value = Action> {
    let engine = prop::sample::select(vec![None, Some(Engine::Tiles), Some(Engine::HashLife)]);
    prop_oneof![
        5 => (1..40u64).prop_map(Action::Advance),
        1 => Just(Action::Interrupt),
        1 => Just(Action::Collect),
        1 => (-20..20i64, -20..20i64).prop_map(|(x, y)| Action::Toggle(x, y)),
        2 => (engine, prop::sample::select(vec![1, 2, 5])).prop_map(|(engine, threads)| Action::Switch(engine, threads)),
    ]
}

fn soup(width: u32, height: u32, seed: u64, rule: &Rule) -> Pattern {
    Soup::new(width, height, 40.0, seed).unwrap().pattern(rule)
}

fn evolved(mut cells: Cells, rule: &Rule, generations: std::ops::Range<u64>) -> Cells {
    generations.for_each(|generation| cells = oracle::step(&cells, rule, generation));
    cells
}

/// Runs the actions with each engine first, and compares with the oracle after each.
fn check(start: &Pattern, rule: &Rule, centre: (i64, i64), actions: &[Action], instructions: InstructionSet) {
    let with_instructions = |settings| EngineSettings { instructions, ..settings };
    let mut universes = [Engine::Tiles, Engine::HashLife].map(|engine| {
        Universe::new(start.clone(), rule.clone()).with_settings(with_instructions(settings(Some(engine), 2)))
    });
    let (mut cells, mut generation) = (cells_of(start), 0);
    for action in actions {
        let goal = generation
            + if let Action::Advance(count) = action {
                *count
            } else {
                17 * u64::from(matches!(action, Action::Interrupt))
            };
        (cells, generation) = (evolved(cells, rule, generation..goal), goal);
        if let Action::Toggle(x, y) = action {
            let cell = (centre.0 + x, centre.1 + y);
            if cells.remove(&cell).is_none() {
                cells.insert(cell, 1);
            }
            cells = cells_of(&pattern_of(&cells).fitted_to(rule));
        }
        for universe in &mut universes {
            match action {
                Action::Advance(count) => universe.advance(*count).unwrap(),
                Action::Interrupt => {
                    while !universe.advance_towards(&goal.into(), Duration::ZERO, &Cancel::new()).unwrap() {
                        universe.collect_garbage();
                    }
                }
                Action::Collect => universe.collect_garbage(),
                Action::Toggle(x, y) => {
                    let cell = Pattern::from_cells([(centre.0 + x, centre.1 + y)]);
                    let edited = universe.pattern().symmetric_difference(&cell);
                    universe.reset(edited, generation.into());
                }
                Action::Switch(engine, threads) => {
                    universe.set_settings(with_instructions(settings(*engine, *threads)))
                }
            }
            assert_eq!(*universe.generation(), generation.into());
            assert!(
                cells_of(&universe.pattern()) == cells,
                "{rule} differs after {action:?} on {:?}",
                universe.engine()
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn life_agrees_with_the_oracle_on_every_instruction_set(
        seed: u64,
        centre in prop::sample::select(vec![(0, 0), (-256, -1000), (31, 255), ((1 << 62) - 99, 99 - (1 << 62))]),
        far_twin: bool,
        actions in prop::collection::vec(any_action(), 1..8),
    ) {
        let mut start = soup(40, 24, seed, &Rule::life()).translated(&Point::new(centre.0, centre.1));
        if far_twin {
            start = start.union(&soup(9, 9, seed, &Rule::life()).translated(&Point::new(-centre.0 - 300, -centre.1)));
        }
        for instructions in instruction_sets() {
            check(&start, &Rule::life(), centre, &actions, instructions);
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_rule_family_agrees_with_the_oracle(
        rule in any_rule(),
        seed: u64,
        instructions in prop::sample::select(instruction_sets()),
        actions in prop::collection::vec(any_action(), 1..4),
    ) {
        let rule: Rule = rule.parse().unwrap();
        check(&soup(12, 12, seed, &rule), &rule, (0, 0), &actions, instructions);
    }

    #[test]
    fn marks_agree_with_the_oracle(
        (rule, states) in any_marked_rule(),
        grid in prop::option::weighted(0.3, any_grid()),
        seed: u64,
        instructions in prop::sample::select(instruction_sets()),
        actions in prop::collection::vec(any_action(), 1..4),
    ) {
        let rule: Rule = grid.map_or(rule.clone(), |grid| format!("{rule}:{grid}")).parse().unwrap();
        check(&marked_soup(20, states, seed).fitted_to(&rule), &rule, (0, 0), &actions, instructions);
    }

    #[test]
    fn every_grid_agrees_with_the_oracle(
        rule in prop_oneof![Just("B3/S23".to_string()), any_rule()],
        grid in any_grid(),
        seed: u64,
        actions in prop::collection::vec(any_action(), 1..4),
    ) {
        let rule: Rule = format!("{rule}:{grid}").parse().unwrap();
        check(&soup(70, 70, seed, &rule), &rule, (0, 0), &actions, InstructionSet::new());
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// The oracle is too slow for runs this long, so the tile engine stands in for it.
    #[test]
    fn lone_objects_far_apart_evolve_as_they_do_on_tiles(
        rule in prop::sample::select(vec!["B3/S23", "B3/S23", "B36/S23", "B3/S23/3", "B0123478/S01234678"]),
        objects in prop::collection::vec((0..6usize, any::<u64>(), prop::array::uniform2((-3..4i64, -400..400i64))), 1..6),
        spacing in prop::sample::select(vec![1 << 11, 1 << 14, 1 << 40, 1 << 60]),
        runs in prop::collection::vec(prop_oneof![1..40u64, 1..5000u64, (5..13u32).prop_map(|power| 1 << power)], 1..4),
        threads in prop::sample::select(vec![1, 2, 5]),
    ) {
        let rule: Rule = rule.parse().unwrap();
        let start = objects.into_iter().fold(Pattern::empty(), |start, (kind, seed, place)| {
            let name = ["glider", "lwss", "pentadecathlon", "gosper-glider-gun", "diehard"].get(kind);
            let object = name.map_or(soup(5, 5, seed, &rule), |name| CatalogEntry::find(name).unwrap().document().pattern);
            let [x, y] = place.map(|(far, near)| far * spacing + near);
            start.union(&object.translated(&Point::new(x, y)))
        });
        let [mut tiles, mut hashlife] = [Engine::Tiles, Engine::HashLife]
            .map(|engine| Universe::new(start.clone(), rule.clone()).with_settings(settings(Some(engine), threads)));
        for generations in runs {
            tiles.advance(generations).and(hashlife.advance(generations)).unwrap();
            prop_assert!(tiles.pattern() == hashlife.pattern());
        }
    }
}

#[test]
fn a_fleet_flies_as_one_whatever_the_step() {
    let glider = CatalogEntry::find("glider").unwrap().document().pattern;
    let place = |number: i64| Point::new(number.pow(7) * 1_000_003, -number.pow(5) * 77);
    let fleet = (0..40).fold(Pattern::empty(), |fleet, number| fleet.union(&glider.translated(&place(number))));
    for distance in [1u64 << 11, 1_000_000_007, 1 << 40, (1 << 61) - 1] {
        let mut universe = Universe::new(fleet.clone(), Rule::life());
        universe.advance(4 * distance).unwrap();
        assert!(universe.pattern() == fleet.translated(&Point::new(distance, distance)), "{distance}");
    }
}

#[test]
fn engines_and_thread_counts_agree_on_a_soup_of_many_blocks() {
    let start = soup(600, 300, 1, &Rule::life());
    let after = |settings: EngineSettings| {
        let mut universe = Universe::new(start.clone(), Rule::life()).with_settings(settings);
        universe.advance(1500).unwrap();
        universe.pattern()
    };
    let expected = after(settings(Some(Engine::Tiles), 1));
    for threads in [1, 2, 5] {
        for engine in [None, Some(Engine::Tiles), Some(Engine::HashLife)] {
            assert!(after(settings(engine, threads)) == expected, "{engine:?} on {threads} threads");
        }
        let collecting_mid_step = settings(Some(Engine::HashLife), threads).with_max_memory(1 << 20);
        assert!(after(collecting_mid_step) == expected, "with little memory on {threads} threads");
    }
}

#[test]
fn a_pattern_that_outgrows_memory_keeps_its_last_generation() {
    let (seeds, limit): (Rule, usize) = ("B2/S".parse().unwrap(), 1 << 20);
    for engine in [None, Some(Engine::Tiles), Some(Engine::HashLife)] {
        let start = soup(64, 64, 1, &seeds);
        let mut universe =
            Universe::new(start.clone(), seeds.clone()).with_settings(settings(engine, 2).with_max_memory(limit));
        assert_eq!(universe.advance(1_000_000), Err(EngineError::OutOfMemory(limit)));
        // Tiles fit for about 1,100 generations. HashLife's leaves hold a quarter of the cells under this rule, so they fit
        // for half as many, though a long step towards those does not.
        let least = if engine == Some(Engine::HashLife) { 250 } else { 500 };
        assert!(*universe.generation() > least.into(), "{engine:?} at {}", universe.generation());

        let mut roomy = Universe::new(start, seeds.clone());
        roomy.advance(universe.generation().clone()).unwrap();
        assert!(universe.pattern() == roomy.pattern());
    }
}

#[test]
fn a_glider_flies_beyond_machine_words() {
    let glider = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    let mut universe = Universe::new(glider.clone(), Rule::life());
    universe.advance("2^1000".parse::<Generation>().unwrap()).unwrap();
    let distance = num_bigint::BigInt::from(1) << 998u32;
    assert!(universe.pattern() == glider.translated(&Point::new(distance.clone(), distance)));
    assert_eq!(universe.advance(1), Err(EngineError::TooManyGenerations));
}

#[test]
fn the_gosper_gun_has_its_known_population_at_two_to_the_hundred() {
    let mut gun = CatalogEntry::find("gosper-glider-gun").unwrap().document().universe();
    gun.advance("2^100".parse::<Generation>().unwrap()).unwrap();
    assert_eq!(gun.pattern().population().to_string(), "211275100038038233582783867604");
}

#[test]
fn a_glider_goes_round_the_corner_of_the_largest_torus() {
    const HALF: i64 = 1_000_000_000;
    let glider = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    let mut universe =
        Universe::new(glider.translated(&Point::new(HALF - 5, HALF - 5)), "Life:T2000000000".parse().unwrap());
    universe.advance(400).unwrap();
    assert!(universe.pattern() == glider.translated(&Point::new(95 - HALF, 95 - HALF)));
}

#[test]
fn a_cancelled_run_stays_at_a_whole_generation() {
    let maze: Rule = "Maze".parse().unwrap();
    let start = soup(30, 30, 2, &maze);
    for engine in [Engine::Tiles, Engine::HashLife] {
        let mut universe = Universe::new(start.clone(), maze.clone()).with_settings(settings(Some(engine), 2));
        // A maze grows for ever, so only the flag ends this. It is raised later each time, until work was under way.
        let (goal, mut delay) = (Generation::from(u64::MAX), Duration::from_millis(5));
        while universe.generation().is_zero() {
            let cancel = Cancel::new();
            std::thread::scope(|scope| {
                scope.spawn(|| {
                    std::thread::sleep(delay);
                    cancel.cancel();
                });
                assert_eq!(universe.advance_towards(&goal, Duration::MAX, &cancel), Ok(false));
            });
            delay *= 2;
        }
        let mut undisturbed = Universe::new(start.clone(), maze.clone());
        undisturbed.advance(universe.generation().clone()).unwrap();
        assert_eq!(universe.pattern(), undisturbed.pattern());
    }
}

#[test]
fn a_run_ends_when_collecting_stops_paying() {
    let limit = 1 << 20;
    let gun = CatalogEntry::find("gosper-glider-gun").unwrap().document();
    let mut gun = gun.universe().with_settings(settings(None, 1).with_max_memory(limit / 4));
    assert_eq!(gun.advance("2^1000".parse::<Generation>().unwrap()), Err(EngineError::OutOfMemory(limit / 4)));

    for rule in ["B3/S12345", "B3/S012345678"] {
        let rule: Rule = rule.parse().unwrap();
        let reached = [None, Some(Engine::Tiles)].map(|engine| {
            let mut universe = Universe::new(soup(20, 20, 1, &rule), rule.clone())
                .with_settings(settings(engine, 1).with_max_memory(limit));
            assert_eq!(universe.advance(1_000_000), Err(EngineError::OutOfMemory(limit)));
            universe.generation().to_f64()
        });
        assert!((0.8..2.0).contains(&(reached[0] / reached[1])), "{rule}: {reached:?}");
    }
}

#[test]
fn a_universe_takes_on_marks_that_it_did_not_start_with() {
    let rule: Rule = "LifeSuper".parse().unwrap();
    for engine in [Engine::Tiles, Engine::HashLife] {
        let mut universe = Universe::new(Pattern::empty(), rule.clone()).with_settings(settings(Some(engine), 1));
        for states in [2, 7, 26, 3] {
            let start = marked_soup(20, states, 1);
            universe.reset(start.clone(), Generation::ZERO);
            universe.advance(20).unwrap();
            assert_eq!(universe.pattern(), pattern_of(&evolved(cells_of(&start), &rule, 0..20)));
        }
    }
}

#[test]
fn walls_that_are_apart_act_on_the_live_cells() {
    let marked = crate::document::Document::new(marked_soup(30, 7, 1), "LifeHistory".parse().unwrap());
    let [mut whole, mut apart] = [marked.universe(), marked.clone().with_marks_apart().universe()];
    whole.advance(50).and(apart.advance(50)).unwrap();
    assert_eq!((apart.pattern(), apart.rule()), (whole.pattern().without_marks(&marked.rule), &Rule::life()));
}
