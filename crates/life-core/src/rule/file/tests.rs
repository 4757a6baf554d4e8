//! Rule files against their text, read in the plainest way.

use proptest::prelude::*;

use crate::rule::{Rule, RuleSource};
use crate::testing::{TableSketch, any_table, seeded};

/// Every order of some things.
fn orders(things: &[u8]) -> Vec<Vec<u8>> {
    let with_first = |at: usize| {
        let mut rest = things.to_vec();
        let first = rest.remove(at);
        orders(&rest).into_iter().map(move |order| [vec![first], order].concat())
    };
    if things.is_empty() {
        vec![Vec::new()]
    } else {
        (0..things.len()).filter(|&at| !things[..at].contains(&things[at])).flat_map(with_first).collect()
    }
}

/// The ways in which a table may see a ring of neighbours.
fn views(ring: &[u8], symmetry: &str) -> Vec<Vec<u8>> {
    let turned = |by: usize| [&ring[by..], &ring[..by]].concat();
    let mirrored = |ring: &Vec<u8>| ring.iter().take(1).chain(ring[1..].iter().rev()).copied().collect::<Vec<_>>();
    let turns: usize = symmetry.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap_or(1);
    let mut views: Vec<_> = (0..turns).map(|turn| turned(turn * ring.len() / turns)).collect();
    match symmetry {
        "permute" => views = orders(ring),
        "reflect" => views.push(turned(1)),
        _ if symmetry.contains("reflect") => views.extend(views.clone().iter().map(mirrored)),
        _ => {}
    }
    views
}

fn next_state(table: &TableSketch, centre: u8, ring: &[u8]) -> u8 {
    for line in &table.lines {
        let (output, inputs) = line.split_last().unwrap();
        let is_bound = |word: &String| line.iter().filter(|&other| other == word).count() > 1;
        // The variable b changes more slowly than a.
        for (b, a) in TableSketch::B.into_iter().flat_map(|b| TableSketch::A.map(|a| (b, a))) {
            let states = |word: &String| match word.as_str() {
                "a" if is_bound(word) => vec![a],
                "b" if is_bound(word) => vec![b],
                "a" => TableSketch::A.to_vec(),
                "b" => TableSketch::B.to_vec(),
                _ => word.parse().map_or(vec![0, 1, 2, 3], |state| vec![state]),
            };
            let fits = |view: &Vec<u8>| {
                inputs.iter().zip([centre].iter().chain(view)).all(|(word, state)| states(word).contains(state))
            };
            if states(&inputs[0]).contains(&centre) && views(ring, table.symmetry).iter().any(fits) {
                return states(output)[0];
            }
        }
    }
    centre
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_table_gives_what_it_says(table in any_table(), samples in prop::collection::vec(prop::array::uniform9(0..4u8), 40)) {
        let rule = Rule::of_file("Sketch", &table.text(), false).unwrap().as_cellwise().unwrap().clone();
        for cells in samples {
            let state_at = |(dx, dy): (i8, i8)| cells[(3 * (dy + 1) + dx + 1) as usize];
            let ring: Vec<u8> = table.ring.iter().map(|&place| state_at(place)).collect();
            prop_assert_eq!(rule.next_state(cells), next_state(&table, state_at((0, 0)), &ring));
        }
    }
}

const HEAD: &str = "@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";

#[test]
fn a_fault_names_its_line() {
    let faults = [
        ("0,1,0,0,0,7", "line 6 of the rule: there is no state 7"),
        ("\n# a comment\n0,1,0,0", "line 8 of the rule: expected 6 entries"),
        ("0,x,0,0,0,1", "\"x\" is neither"),
        ("var a={1,2}\n0,1,0,0,0,a", "line 7 of the rule: the result must be"),
        ("symmetries:rotate8", "no such symmetry"),
        ("000001", "fills empty space"),
    ];
    for (lines, cause) in faults {
        let message = Rule::from_file("", &format!("{HEAD}{lines}")).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let forward = "num_states=2\nnum_neighbors=4\nnum_nodes=2\n1 0 1\n2 0 1";
    assert!(Rule::from_file("T", forward).unwrap_err().to_string().contains("line 5"));
}

#[test]
fn a_table_that_would_explode_is_refused() {
    let states = (0..256).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    let variables = format!("var a={{{states}}}\nvar b={{a}}\nvar c={{a}}\nvar d={{a}}");
    let table = format!("n_states:256\nneighborhood:Moore\nsymmetries:none\n{variables}\n1,a,a,b,b,c,c,d,d,2");
    assert!(Rule::from_file("T", &table).unwrap_err().to_string().contains("which is the limit"));
}

#[test]
fn a_tree_is_read_with_its_colours_and_names() {
    // A cell takes the state of its northern neighbour.
    let nodes = "1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7";
    let text = format!(
        "@RULE Fall\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n{nodes}\n@COLORS\n1 9 8 7 grey\n@NAMES\n1 a drop"
    );
    let rule = Rule::from_file("other", &text).unwrap();
    assert_eq!(
        (rule.to_string(), rule.state_colour(1), rule.state_name(1)),
        ("Fall".into(), Some([9, 8, 7]), Some("a drop"))
    );
    let (below_a_cell, above_a_cell) = ([0, 1, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 1, 0]);
    assert_eq!([below_a_cell, above_a_cell].map(|cells| rule.as_cellwise().unwrap().next_state(cells)), [1, 0]);
}

#[test]
fn a_table_is_read_as_leniently_as_golly_reads_it() {
    let tables = [
        (format!("{HEAD}0,1,0,0,0,2 // spreads: south"), None),
        (format!("{HEAD}010002 as in the first of the four lines above"), None),
        (format!("{HEAD}VAR on={{1}}\n0,on,0,0,0,2"), None),
        (
            "@RULE A'^=&\n@TABLE\nN_STATES:3 (two colours)\nNeighborhood:vonneumann\nSymmetries:none\n010002".into(),
            None,
        ),
        (format!("{HEAD}var on={{1]\n0,on,0,0,0,2"), Some("\"1]\" in its table was read as state 1")),
        (format!("{HEAD}0,1,0,0,0,2;"), Some("\"2;\" in its table was read as state 2")),
    ];
    for (text, guess) in tables {
        let rule = Rule::from_file("", &text).unwrap();
        assert_eq!(rule.as_cellwise().unwrap().next_state([0, 1, 0, 0, 0, 0, 0, 0, 0]), 2, "{text}");
        assert_eq!(rule.warnings(), Vec::from_iter(guess.map(|guess| format!("rule \"T\": {guess}"))));
    }
}

/// Each text under the name in its `@RULE` line.
struct Files<'a>(&'a [&'a str]);

impl RuleSource for Files<'_> {
    fn find(&self, name: &str) -> Result<Option<String>, String> {
        self.find_where(name, &|_| true)
    }

    fn find_where(&self, name: &str, is_wanted: &dyn Fn(&str) -> bool) -> Result<Option<String>, String> {
        Ok(self
            .0
            .iter()
            .find(|text| super::declared_name(text) == Some(name) && is_wanted(text))
            .map(|&text| text.into()))
    }

    fn places(&self) -> Vec<String> {
        Vec::new()
    }
}

#[test]
fn a_file_of_colours_colours_its_rule_and_does_not_hide_it() {
    let table = HEAD.replace("@RULE T", "@RULE Worm-1");
    let files = Files(&[
        "@RULE WireWorld\n@COLORS\n1 1 2 3",
        "@RULE JvN29\n@COLORS\n1 1 2 3",
        "@RULE T\n@COLORS\n1 1 2 3",
        "@RULE Worm-shared\n@COLORS\n1 1 2 3",
        "@RULE Lost\n@COLORS\n1 1 2 3",
        HEAD,
        &table,
    ]);
    for (name, states) in [("WireWorld", 4), ("JvN29", 29), ("T", 3), ("Worm-1", 3)] {
        let rule = Rule::parse_with(name, &files).unwrap();
        assert_eq!((rule.states(), rule.state_colour(1)), (states, Some([1, 2, 3])), "{name}");
        // What is kept of a rule file has the colours too.
        assert!(
            rule.file_text().is_none_or(|text| Rule::from_file(name, text).unwrap().state_colour(1) == Some([1, 2, 3]))
        );
    }
    assert!(Rule::parse_with("Lost", &files).unwrap_err().to_string().contains("neither @TABLE nor @TREE"));
}

#[test]
fn a_rule_that_fills_empty_space_runs_on_a_bounded_grid_only() {
    let text = format!("{HEAD}000001\n111112");
    let rule = Rule::parse_with("T:T300,70", &Files(&[&text])).unwrap();
    let mut universe = crate::Universe::new(crate::Pattern::empty(), rule.clone());
    universe.advance(2).unwrap();
    assert_eq!(universe.pattern().only_state(2).population(), 21_000u32.into());
    assert!(rule.on_grid_of(":T0,70").unwrap_err().to_string().contains("needs a bounded grid"));
    let mut endless = crate::Universe::new(crate::Pattern::empty(), rule.without_grid());
    assert_eq!(endless.advance(1), Err(crate::EngineError::NeedsBoundedGrid));
}
