//! What the unit tests share.

use std::hash::BuildHasher;

use base64::Engine as _;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rustc_hash::FxBuildHasher;

use crate::engine::oracle::Cells;
use crate::pattern::{Pattern, Soup};
use crate::rule::Rule;

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Config::default()
    }
}

pub fn cells_of(pattern: &Pattern) -> Cells {
    pattern.cells(usize::MAX).unwrap().into_iter().map(|(x, y, state)| ((x, y), state)).collect()
}

pub fn pattern_of(cells: &Cells) -> Pattern {
    Pattern::from_states(cells.iter().map(|(&(x, y), &state)| (x, y, state)))
}

/// A rule string of any family, without a grid.
pub fn any_rule() -> impl Strategy<Value = String> {
    let map = |bytes: usize| {
        prop::collection::vec(any::<u8>(), bytes)
            .prop_map(|bytes| format!("MAP{}", base64::engine::general_purpose::STANDARD_NO_PAD.encode(bytes)))
    };
    prop_oneof![
        "B0?1?2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?",
        "B0?1?2?3?4?/S0?1?2?3?4?V",
        "B0?1?2?3?4?5?6?/S0?1?2?3?4?5?6?H",
        "B(2-?[aceikn]{1,3})?3-?[aceijknqry]{1,4}(6[aceikn])?/S(1[ce])?2(4-?[aceijknqrtwyz]{1,5})?(5[jqy])?",
        "0?1?2?3?4?5?/1?23?4?7?/(3|4|5|6|9|18|256)",
        "2?3-?[aijn]4?/2[ace]3/[3-7]",
        "1?2?3?/23?/[3-5][VH]",
        map(64),
        map(16),
        map(4),
    ]
}

/// A rule string with marks, and how many of its states a pattern is to use.
pub fn any_marked_rule() -> impl Strategy<Value = (String, u8)> {
    let two_states = any_rule().prop_filter("it has dying states", |rule| rule.parse::<Rule>().unwrap().states() == 2);
    let markings = prop::sample::select(vec![
        ("History", 3),
        ("History", 5),
        ("History", 7),
        ("Super", 7),
        ("Super", 9),
        ("Super", 26),
    ]);
    (prop_oneof![Just("B3/S23".to_string()), two_states], markings)
        .prop_map(|(rule, (marking, states))| (format!("{rule}{marking}"), states))
}

/// A square soup in which patches have one state each, and a few cells have any.
pub fn marked_soup(side: u32, states: u8, seed: u64) -> Pattern {
    let soup = Soup::new(side, side, 50.0, seed).unwrap().pattern(&Rule::life());
    let state = |x: i64, y: i64| {
        let place = if FxBuildHasher.hash_one((x, y, seed)).is_multiple_of(7) { (x, y) } else { (x / 4, y / 4) };
        1 + (FxBuildHasher.hash_one((seed, place)) % u64::from(states - 1)) as u8
    };
    Pattern::from_states(cells_of(&soup).into_keys().map(|(x, y)| (x, y, state(x, y))))
}

/// A grid of any type, with sides that are odd, even, tiny, and around a tile's.
pub fn any_grid() -> impl Strategy<Value = String> {
    let side = || prop::sample::select(vec![1, 2, 3, 7, 30, 31, 32, 33, 45, 64]);
    (side(), side(), -9..9i32, 0..12).prop_map(|(w, h, shift, kind)| match kind {
        0 => format!("P{w},{h}"),
        1 => format!("T{w},{h}"),
        2 => format!("T{w}{shift:+},{h}"),
        3 => format!("T{w},{h}{shift:+}"),
        4 => format!("K{w}*,{h}"),
        5 => format!("K{w},{h}*"),
        6 => format!("K{w}*+1,{h}"),
        7 => format!("K{w},{h}*+1"),
        8 => format!("C{w},{h}"),
        9 => format!("T0,{h}"),
        10 => format!("P{w},0"),
        _ => format!("S{w}"),
    })
}

/// Runs of cells in states up to `max_state`, near (0, 0), on a tree with any alignment.
pub fn any_pattern(max_state: u8) -> impl Strategy<Value = Pattern> {
    let runs = prop::collection::vec((-70..70i64, -70..70i64, 1..40i64, 1..=max_state), 0..30);
    (runs, -50..50i64, -50..50i64).prop_map(|(runs, dx, dy)| {
        let cells = runs.into_iter().flat_map(|(x, y, length, state)| (x..x + length).map(move |x| ((x, y), state)));
        pattern_of(&cells.collect()).translated(&crate::pattern::Point::new(dx, dy))
    })
}

/// A document from a text of any format.
pub fn document(text: &str) -> crate::document::Document {
    text.parse().unwrap()
}
