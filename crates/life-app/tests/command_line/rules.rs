//! Rule files, Larger than Life and MCell.

use std::path::Path;

use super::{Shell, life};

#[test]
fn every_rule_case_is_read_as_its_table_says() {
    ["tests/rule-cases", "tests/report-cases"].into_iter().for_each(assert_cases_in);
}

fn assert_cases_in(folder: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let [name, outcome, _, _, _, population_at_100, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let output = life(&folder).args(["run", name, "-g", "100", "--json"]).output().unwrap();
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
        let found =
            (if output.status.success() { "ok" } else { "error" }, report["population"].as_str().unwrap_or("-"));
        assert_eq!(found, (outcome.trim_end_matches("|warn"), population_at_100), "{name}");
    }
}

#[test]
fn rules_are_looked_for_beside_the_pattern_and_then_in_each_folder() {
    let shell = Shell::new();
    shell.write("a.rle", "x = 1, y = 1, rule = Grow\no!");
    for (folder, line) in [("east", "0,1,0,1"), ("west", "0,0,1,1")] {
        std::fs::create_dir(shell.0.path().join(folder)).unwrap();
        shell.write(
            format!("{folder}/Grow.table"),
            &format!("n_states:2\nneighborhood:oneDimensional\nsymmetries:none\n{line}"),
        );
    }
    shell.fails("info a.rle --rules nowhere", 1, "no Grow.rule, .table or .tree in ., nowhere");
    assert_eq!(shell.json("run a.rle -g 5 --rules nowhere --rules west --rules east")["bounds"]["x"], "-5");
    shell.write("east/a.rle", &shell.read("a.rle"));
    assert_eq!(shell.json("run east/a.rle -g 5 --rules west")["bounds"]["x"], "0");
    assert_eq!(shell.json("info block --rule Grow:T8,8 --rules east")["rule"], "Grow:T8,8");
    shell.fails("info block --rule Grow", 2, "Grow.rule");
}

#[test]
fn rules_are_looked_for_above_the_pattern_and_beside_its_collection() {
    let shell = Shell::new();
    for folder in ["Patterns/Lines/Short", "Rules"] {
        std::fs::create_dir_all(shell.0.path().join(folder)).unwrap();
    }
    for (name, folder) in [("Near", "Patterns/Lines"), ("Far", "Rules")] {
        shell.write("Patterns/Lines/Short/a.rle", &format!("x = 1, y = 1, rule = {name}\no!"));
        shell.write(format!("Patterns/Lines/Short/{name}.rule"), &format!("@RULE {name}\n@COLORS\n1 9 9 9"));
        shell.write(format!("{folder}/{name}.table"), "n_states:2\nneighborhood:oneDimensional\nsymmetries:none\n0101");
        assert_eq!(shell.json("run Patterns/Lines/Short/a.rle -g 5")["population"], "6");
    }
}

#[test]
fn an_apgcode_that_does_not_repeat_under_the_rule_gets_a_warning() {
    let warns = |line: &str| String::from_utf8(Shell::new().run(line).stderr).unwrap().contains("not seen to repeat");
    assert!(warns("info xq5_27"));
    assert!(!warns("info xq5_27 --rule tlife") && !warns("info xq4_153"));
    assert_eq!(Shell::new().json("info https://catagolue.hatsya.com/object/xq5_27/b3s2-i34q")["rule"], "B3/S2-i34q");
}

#[test]
fn every_family_is_identified_and_drawn() {
    let shell = Shell::new();
    assert_eq!(shell.json("identify bosco-bug")["kind"], "spaceship");
    assert_eq!(shell.json("identify wireworld-clock")["kind"], "oscillator");
    for name in ["bosco-bug", "wireworld-clock", "hexagonal-oscillator"] {
        shell.text(&format!("render {name} -o a.gif"));
        assert!(std::fs::read(shell.0.path().join("a.gif")).unwrap().starts_with(b"GIF89a"));
    }
}
