//! Rule files and Larger than Life.

use super::*;
use crate::rule::OneFile;
use crate::testing::{any_range_rule, any_table};

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn rule_files_agree_with_the_oracle(
        table in any_table(),
        grid in prop::option::weighted(0.4, any_grid()),
        seed: u64,
        instructions in prop::sample::select(instruction_sets()),
        actions in prop::collection::vec(any_action(), 1..4),
    ) {
        let name = grid.map_or("Sketch".into(), |grid| format!("Sketch:{grid}"));
        let rule = Rule::parse_with(&name, &OneFile(&table.text())).unwrap();
        check(&marked_soup(36, 4, seed).fitted_to(&rule), &rule, (0, 0), &actions, instructions);
    }

    #[test]
    fn larger_than_life_agrees_with_the_oracle(
        rule in any_range_rule(),
        grid in prop::sample::select(vec!["", "", ":T20,17", ":T130,9", ":P24,24", ":T0,16"]),
        seed: u64,
        corner in prop::sample::select(vec![0, 1, -70]),
        instructions in prop::sample::select(instruction_sets()),
    ) {
        let rule: Rule = format!("{rule}{grid}").parse().unwrap();
        let start = soup(16, 16, seed, &rule).translated(&Point::new(corner, 0)).fitted_to(&rule);
        check(&start, &rule, (0, 0), &[Action::Advance(1), Action::Toggle(1, 2), Action::Advance(3)], instructions);
    }
}

#[test]
fn a_range_of_500_reaches_across_blocks() {
    for (shape, cells) in [("M", 1001 * 1001 - 1), ("N", 2 * 500 * 501), ("*", 4000u32)] {
        let mut universe =
            Universe::new(Pattern::from_cells([(7, -3)]), format!("R500,C2,S,B1,N{shape}").parse().unwrap());
        universe.advance(1).unwrap();
        assert_eq!(universe.pattern().population(), cells.into());
    }
}

#[test]
fn langtons_ant_builds_its_road_for_ever() {
    let mut ant = Universe::new(Pattern::from_states([(0, 0, 2)]), "Langton's ant".parse().unwrap());
    ant.advance(20_000).unwrap();
    let before = ant.pattern().population();
    // Each 104 steps add 12 cells.
    ant.advance(104 << 40).unwrap();
    assert_eq!(ant.pattern().population() - before, (12u64 << 40).into());
}

#[test]
fn a_field_that_outgrows_memory_keeps_its_last_generation() {
    let rule: Rule = "R8,C2,S,B1-40".parse().unwrap();
    let mut universe =
        Universe::new(soup(20, 20, 1, &rule), rule).with_settings(settings(None, 2).with_max_memory(1 << 20));
    assert_eq!(universe.advance(1000), Err(EngineError::OutOfMemory(1 << 20)));
    assert!(*universe.generation() > 10.into() && !universe.pattern().is_empty());
}

#[test]
fn what_repeats_without_hashlife_still_reaches_any_generation() {
    let far = (1u64 << 40) + 7;
    for (name, rule, period) in [
        ("pulsar", "B3/S23:T100", 3),
        ("glider", "B3/S23:K20*,14", 1120),
        ("bosco-bug", "R5,C0,M1,S34..58,B34..45,NM:T30,30", 36),
    ] {
        let rule: Rule = rule.parse().unwrap();
        let after = |generations: u64| {
            let mut universe = Universe::new(CatalogEntry::find(name).unwrap().document().pattern, rule.clone());
            universe.advance(generations).unwrap();
            universe.pattern()
        };
        assert_eq!(after(period), after(0), "{name}");
        assert_eq!(after(far), after(far % period), "{name}");
    }
}

#[test]
fn a_spaceship_without_hashlife_still_reaches_any_generation() {
    for (start, rule, period) in [
        (CatalogEntry::find("bosco-bug").unwrap().document().pattern, "R5,C0,M1,S34..58,B34..45,NM", 6),
        // A lone cell moves diagonally under the rule of the billiard ball machine.
        (Pattern::from_cells([(0, 0)]), "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", 2),
    ] {
        let after = |generations: u64| {
            let mut universe = Universe::new(start.clone(), rule.parse().unwrap());
            universe.advance(generations).unwrap();
            universe.pattern()
        };
        let shift = after(period).bounds().unwrap().top_left() - start.bounds().unwrap().top_left();
        assert!(shift != Point::default() && after(period) == start.translated(&shift), "{rule}");
        let far = Point::new(shift.x << 50, shift.y << 50);
        assert_eq!(after((period << 50) + 1), after(1).translated(&far), "{rule}");
    }
}

#[test]
fn cells_are_copied_across_the_edges_of_blocks_and_grids() {
    for grid in ["", ":P128,65", ":T128,64", ":T65+7,129", ":K64*,70", ":C66,128", ":S65", ":T0,64"] {
        let rule: Rule = format!("LifeSuper{grid}").parse().unwrap();
        let start = marked_soup(140, 12, 1).fitted_to(&rule);
        let mut universe = Universe::new(start.clone(), rule.clone()).with_settings(settings(Some(Engine::Tiles), 2));
        universe.advance(6).unwrap();
        assert!(cells_of(&universe.pattern()) == evolved(cells_of(&start), &rule, 0..6), "{rule}");
    }
}
