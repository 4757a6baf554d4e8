//! Random rules, grids and soups against Golly's `bgolly`, cell for cell. Run with `cargo test -- --ignored`.

use std::process::Command;

use proptest::prelude::*;

use crate::document::Document;
use crate::engine::{Engine, EngineSettings};
use crate::format::Format;
use crate::pattern::{Pattern, Point, Soup};
use crate::rule::Rule;
use crate::testing::{any_grid, any_rule, seeded};

/// What Golly makes of our RLE in so many generations, with its corner at (0, 0), and the generation it says that is.
fn golly(document: &Document, generations: u64) -> (Pattern, String) {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("in.rle"), folder.path().join("out.rle"));
    document.write(std::fs::File::create(&input).unwrap(), Format::Rle).unwrap();
    let algorithm = if document.rule.states() > 2 { "Generations" } else { "QuickLife" };
    let goal = (&document.generation + generations).to_string();
    let run = Command::new("bgolly")
        .args(["-a", algorithm, "-m", &goal, "-o"])
        .args([&output, &input])
        .output()
        .expect("bgolly is installed");
    let printed = String::from_utf8(run.stdout).unwrap();
    let text = std::fs::read_to_string(output)
        .unwrap_or_else(|_| panic!("{}: {printed}{}", document.rule, String::from_utf8_lossy(&run.stderr)));
    // Golly writes no position, so the cells are read without the grid that would clip them.
    let runs = text.lines().skip(1).collect::<String>();
    let cells: Document = format!("x = 0, y = 0, rule = {}\n{runs}", document.rule.without_grid()).parse().unwrap();
    (cells.pattern, printed.lines().last().unwrap().split(':').next().unwrap().replace(',', ""))
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    #[ignore = "needs bgolly"]
    fn random_rules_on_every_grid_agree_with_golly(
        rule in prop_oneof![1 => Just("B3/S23".to_string()), 5 => any_rule()],
        grid in prop::option::weighted(0.6, any_grid()),
        seed: u64,
        start in 0..4u64,
        generations in 1..50u64,
    ) {
        let rule: Rule = grid.map_or(rule.clone(), |grid| format!("{rule}:{grid}")).parse().unwrap();
        let mut document = Document::new(Soup::new(70, 70, 40.0, seed).unwrap().pattern(&rule), rule);
        document.generation = start.into();
        let (expected, generation) = golly(&document, generations);
        for engine in [Engine::Tiles, Engine::HashLife] {
            let mut universe = document.universe().with_settings(EngineSettings::default().with_engine(Some(engine)));
            universe.advance(generations).unwrap();
            prop_assert!(universe.pattern().placed_at(&Point::default()) == expected, "{} on {engine}", document.rule);
            prop_assert_eq!(&universe.generation().to_string(), &generation);
        }
    }
}
