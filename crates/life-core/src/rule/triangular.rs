//! Rules on triangles, such as `B45/S34L`. They run as Larger than Life with a neighbourhood of their own.

use super::{Rule, parse, range};

/// Each suffix with its neighbours, around a triangle that points down. The cell itself is the `o`.
const NEIGHBOURHOODS: [(&str, [&str; 3]); 7] = [
    ("le", ["..#..", ".#o#.", "....."]),
    ("lv", ["##.##", "#.o.#", ".###."]),
    ("li", ["#.#.#", ".#o#.", "..#.."]),
    ("lo", [".#.#.", "#.o.#", ".#.#."]),
    ("lb", [".###.", "##o##", ".#.#."]),
    ("lr", ["#...#", "..o..", "..#.."]),
    ("l", ["#####", "##o##", ".###."]),
];

/// The digits for the neighbour counts from 0 to 12.
const DIGITS: &str = "0123456789xyz";

/// `None` unless the text, which is in lower case, has the suffix of a triangular neighbourhood.
pub(super) fn rule(text: &str) -> Option<Result<Rule, String>> {
    let (lists, suffix, rows) =
        NEIGHBOURHOODS.iter().find_map(|(suffix, rows)| Some((text.strip_suffix(suffix)?, suffix, rows)))?;
    let (births, survivals, states) = parse::split_lists(lists).ok()?;
    let counts = |list: &str| {
        let is_listed = |&(_, digit): &(usize, char)| list.contains(digit);
        list.chars()
            .all(|digit| DIGITS.contains(digit))
            .then(|| DIGITS.char_indices().filter(is_listed).collect::<Vec<_>>())
    };
    let lists = [counts(births)?, counts(survivals)?];

    let [births, survivals] =
        lists.each_ref().map(|list| list.iter().map(|(count, _)| format!("{count},")).collect::<String>());
    // The range rule needs 5x5 cells, so the three rows of the picture get an empty row above and below.
    let bits = rows.concat().replace('o', "").chars().fold(0, |bits, place| 2 * bits + u32::from(place == '#')) << 5;
    let rule = range::rule(&format!("R2,C{states},S{survivals},B{births},N@{bits:06X}L"));

    let [births, survivals] = lists.map(|list| list.into_iter().map(|(_, digit)| digit).collect::<String>());
    let spelling = parse::spelling_of_lists(&births, &survivals, states, suffix).to_ascii_uppercase();
    Some(rule.map(|rule| Rule { spelling: spelling.into(), ..rule }))
}
