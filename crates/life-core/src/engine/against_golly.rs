//! Random rules, grids and soups against Golly's `bgolly`, cell for cell. Run with `cargo test -- --ignored`.
//!
//! Debian's Golly 3.3 has marks only as LifeHistory. With `BGOLLY` naming a Golly 5, every marked rule is compared.

use std::process::Command;

use proptest::prelude::*;

use crate::document::Document;
use crate::engine::{Engine, EngineSettings};
use crate::format::Format;
use crate::pattern::{Pattern, Point, Soup};
use crate::rule::{Family, Rule, RuleSource};
use crate::testing::{any_grid, any_marked_rule, any_range_rule, any_rule, marked_soup, seeded};

const RULES: &str = "/usr/share/golly/Rules/";

/// What Golly makes of our RLE in so many generations, with its corner at (0, 0), and the generation it says that is.
fn golly(document: &Document, format: Format, generations: u64) -> (Pattern, String) {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("in").with_extension(format.id()), folder.path().join("out.rle"));
    document.write(std::fs::File::create(&input).unwrap(), format).unwrap();
    let newer = std::env::var_os("BGOLLY");
    let algorithm = match (document.rule.marking(), document.rule.states()) {
        _ if matches!(document.rule.family(), Family::Range(_)) => "Larger than Life",
        _ if document.rule.file_text().is_some() => "RuleLoader",
        _ if document.rule.to_string().contains("Investigator") => "Super",
        _ if document.rule.as_cellwise().is_some() => "JvN",
        (Some(_), _) if newer.is_some() => "Super",
        (Some(_), _) => "RuleLoader",
        (None, 2) => "QuickLife",
        (None, _) => "Generations",
    };
    let goal = (&document.generation + generations).to_string();
    let run = Command::new(newer.unwrap_or("bgolly".into()))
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
    fn marks_agree_with_golly(
        (rule, states) in any_marked_rule(),
        grid in prop::option::weighted(0.3, any_grid()),
        format in prop::sample::select(vec![Format::Rle, Format::Macrocell]),
        seed: u64,
        generations in 1..50u64,
    ) {
        let is_known = std::env::var_os("BGOLLY").is_some() && is_in_golly(&rule) && !rule.starts_with('W') && !rule.parse::<Rule>().unwrap().alternates();
        let rule = if is_known { rule } else { "LifeHistory".into() };
        let rule: Rule = grid.map_or(rule.clone(), |grid| format!("{rule}:{grid}")).parse().unwrap();
        assert_agrees(&Document::new(marked_soup(50, states, seed).fitted_to(&rule), rule), format, generations);
    }

    #[test]
    #[ignore = "needs bgolly"]
    fn larger_than_life_agrees_with_golly(
        rule in any_range_rule(),
        grid in prop::sample::select(vec!["", ":T60,44", ":P50,48"]),
        seed: u64,
        generations in 1..8u64,
    ) {
        let is_classic = rule.contains("..") && ["NM", "NN", "NC"].iter().any(|end| rule.ends_with(end));
        let rule = if is_classic || std::env::var_os("BGOLLY").is_some() { rule } else { "R5,C0,M1,S34..58,B34..45,NM".into() };
        let rule: Rule = format!("{rule}{grid}").parse().unwrap();
        assert_agrees(&Document::new(Soup::new(40, 40, 40.0, seed).unwrap().pattern(&rule), rule), Format::Rle, generations);
    }
}

#[test]
#[ignore = "needs bgolly"]
fn the_built_in_rules_agree_with_gollys() {
    let in_any = ["WireWorld", "Langtons-Ant", "Langtons-Loops", "WireWorld:K40*,30", "JvN29", "Nobili32", "Hutton32"];
    let in_newer = ["LifeInvestigator", "B2/S34HInvestigator", "B2-a/S12Investigator", "B12/S13VInvestigator"];
    for name in in_any.iter().chain(in_newer.iter().filter(|_| std::env::var_os("BGOLLY").is_some())) {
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

/// It has no letters for hexagonal rules.
fn is_in_golly(rule: &str) -> bool {
    rule.starts_with("MAP") || !rule.replace("History", "").replace("Super", "").contains(['o', 'm', 'p'])
}

fn assert_agrees(document: &Document, format: Format, generations: u64) {
    let (expected, generation) = golly(document, format, generations);
    for engine in [Engine::Tiles, Engine::HashLife] {
        let mut universe = document.universe().with_settings(EngineSettings::default().with_engine(Some(engine)));
        universe.advance(generations).unwrap();
        assert_eq!(universe.pattern().placed_at(&Point::default()), expected, "{} on {engine}", document.rule);
        assert_eq!(universe.generation().to_string(), generation);
    }
}
