//! The engines against Golly's `bgolly`, cell for cell.
//!
//! The ignored tests run the `bgolly` that is installed, on rules that Debian's Golly 3.3 has. For rules that only a
//! newer Golly has, `golly-5.1.tsv` keeps what Golly 5.1 made of soups of ours. To check that file against the program,
//! or to get the line for a new rule, set `BGOLLY_5` to the path of that `bgolly` and run `cargo test golly_5`.

use std::ffi::OsStr;
use std::process::Command;

use proptest::prelude::*;
use sha2::{Digest, Sha256};

use crate::document::Document;
use crate::engine::{Engine, EngineSettings};
use crate::format::Format;
use crate::pattern::{Pattern, Point, Soup};
use crate::rule::{Family, Rule, RuleSource};
use crate::testing::{any_grid, any_range_rule_with, any_rule, cells_of, marked_soup, seeded};

const INSTALLED: &str = "bgolly";
const RULES: &str = "/usr/share/golly/Rules/";

/// What Golly makes of our RLE in so many generations, with its corner at (0, 0), and the generation it says that is.
fn golly(program: &OsStr, document: &Document, format: Format, generations: u64) -> (Pattern, String) {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("in").with_extension(format.id()), folder.path().join("out.rle"));
    document.write(std::fs::File::create(&input).unwrap(), format).unwrap();
    let algorithm = match (document.rule.marking(), document.rule.states()) {
        _ if matches!(document.rule.family(), Family::Range(_)) => "Larger than Life",
        _ if document.rule.file_text().is_some() => "RuleLoader",
        _ if document.rule.to_string().contains("Investigator") => "Super",
        _ if document.rule.as_cellwise().is_some() => "JvN",
        (Some(_), _) if program == INSTALLED => "RuleLoader",
        (Some(_), _) => "Super",
        (None, 2) => "QuickLife",
        (None, _) => "Generations",
    };
    let goal = (&document.generation + generations).to_string();
    let run = Command::new(program)
        .args(["-s", RULES, "-a", algorithm, "-m", &goal, "-o"])
        .args([&output, &input])
        .output()
        .expect("bgolly is installed");
    let printed = String::from_utf8(run.stdout).unwrap();
    let text = std::fs::read_to_string(output)
        .unwrap_or_else(|_| panic!("{}: {printed}{}", document.rule, String::from_utf8_lossy(&run.stderr)));
    // Golly writes no position, so the cells are read without the grid that would clip them.
    let runs = text.lines().skip(1).collect::<String>();
    let states = document.rule.states();
    let rule = if states == 2 { "B3/S23".into() } else { format!("//{states}") };
    let cells: Document = format!("x = 0, y = 0, rule = {rule}\n{runs}").parse().unwrap();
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
        prop_assume!(is_in_golly(&rule));
        let rule: Rule = grid.map_or(rule.clone(), |grid| format!("{rule}:{grid}")).parse().unwrap();
        let mut document = Document::new(Soup::new(70, 70, 40.0, seed).unwrap().pattern(&rule), rule);
        document.generation = start.into();
        assert_agrees(&document, Format::Rle, generations);
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    #[ignore = "needs bgolly"]
    fn life_history_agrees_with_golly(
        states in prop::sample::select(vec![3, 5, 7]),
        grid in prop::option::weighted(0.3, any_grid()),
        format in prop::sample::select(vec![Format::Rle, Format::Macrocell]),
        seed: u64,
        generations in 1..50u64,
    ) {
        let rule: Rule = grid.map_or("LifeHistory".into(), |grid| format!("LifeHistory:{grid}")).parse().unwrap();
        assert_agrees(&Document::new(marked_soup(50, states, seed).fitted_to(&rule), rule), format, generations);
    }

    #[test]
    #[ignore = "needs bgolly"]
    fn larger_than_life_agrees_with_golly(
        rule in any_range_rule_with("[MNC]").prop_filter("Golly 3.3 has no lists", |rule| rule.contains("..")),
        grid in prop::sample::select(vec!["", ":T60,44", ":P50,48"]),
        seed: u64,
        generations in 1..8u64,
    ) {
        let rule: Rule = format!("{rule}{grid}").parse().unwrap();
        assert_agrees(&Document::new(Soup::new(40, 40, 40.0, seed).unwrap().pattern(&rule), rule), Format::Rle, generations);
    }
}

#[test]
#[ignore = "needs bgolly"]
fn the_built_in_rules_agree_with_gollys() {
    for name in ["WireWorld", "Langtons-Ant", "Langtons-Loops", "WireWorld:K40*,30", "JvN29", "Nobili32", "Hutton32"] {
        let rule: Rule = name.parse().unwrap();
        for (seed, format) in (0..20).zip([Format::Rle, Format::Macrocell].into_iter().cycle()) {
            let cells = marked_soup(60, rule.states() as u8, seed).fitted_to(&rule);
            assert_agrees(&Document::new(cells, rule.clone()), format, 1 + seed);
        }
    }
}

struct GollysRules;

impl RuleSource for GollysRules {
    fn find(&self, name: &str) -> Result<Option<String>, String> {
        Ok(std::fs::File::open(format!("{RULES}{name}.rule"))
            .ok()
            .map(|file| crate::format::read_text_file(file).unwrap()))
    }

    fn places(&self) -> Vec<String> {
        Vec::new()
    }
}

#[test]
#[ignore = "needs bgolly"]
fn the_smallest_patterns_in_each_of_gollys_folders_of_other_rules_agree_with_it() {
    for folder in [
        "Generations",
        "Larger-than-Life",
        "Loops",
        "Margolus",
        "Non-Totalistic",
        "Other-Rules",
        "Turmites",
        "WireWorld",
    ] {
        let entries = std::fs::read_dir(format!("/usr/share/golly/Patterns/{folder}")).unwrap().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "rle" || extension == "mcl"));
        paths.sort_by_key(|path| (path.metadata().unwrap().len(), path.clone()));
        for path in &paths[..3] {
            let loaded = Document::read_with(std::fs::File::open(path).unwrap(), "", None, &GollysRules).unwrap();
            assert_agrees(&loaded.document.with_marks_as_states(), Format::Rle, 40);
        }
    }
}

/// Golly has no letters for hexagonal rules.
fn is_in_golly(rule: &str) -> bool {
    rule.starts_with("MAP") || !rule.contains(['o', 'm', 'p'])
}

/// The population, and the start of the SHA-256 of the cells as lines of `x y state`.
fn summary(pattern: &Pattern) -> String {
    let cells = cells_of(&pattern.placed_at(&Point::default()));
    let lines: String = cells.iter().map(|((x, y), state)| format!("{x} {y} {state}\n")).collect();
    format!("{}\t{}", cells.len(), &format!("{:x}", Sha256::digest(lines))[..16])
}

#[test]
fn newer_rules_give_the_results_of_golly_5() {
    let mut wrong = Vec::new();
    for line in include_str!("golly-5.1.tsv").lines().filter(|line| !line.starts_with('#')) {
        let [rule, states, generations, expected] = line.splitn(4, '\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let parsed: Rule = rule.parse().unwrap();
        let document = Document::new(marked_soup(40, states.parse().unwrap(), 1).fitted_to(&parsed), parsed);
        let count = generations.parse().unwrap();
        let of_golly = std::env::var_os("BGOLLY_5")
            .map(|program| ("Golly".into(), golly(&program, &document, Format::Rle, count).0));
        let of_engines = [Engine::Tiles, Engine::HashLife].map(|engine| {
            let mut universe = document.universe().with_settings(EngineSettings::default().with_engine(Some(engine)));
            universe.advance(count).unwrap();
            (engine.to_string(), universe.pattern())
        });
        for (source, cells) in of_golly.into_iter().chain(of_engines).filter(|(_, cells)| summary(cells) != expected) {
            wrong.push(format!("{source}: {rule}\t{states}\t{generations}\t{}", summary(&cells)));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

fn assert_agrees(document: &Document, format: Format, generations: u64) {
    let (expected, generation) = golly(INSTALLED.as_ref(), document, format, generations);
    for engine in [Engine::Tiles, Engine::HashLife] {
        let mut universe = document.universe().with_settings(EngineSettings::default().with_engine(Some(engine)));
        universe.advance(generations).unwrap();
        assert_eq!(universe.pattern().placed_at(&Point::default()), expected, "{} on {engine}", document.rule);
        assert_eq!(universe.generation().to_string(), generation);
    }
}
