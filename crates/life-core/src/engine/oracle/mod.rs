//! The specification of the engines: a map of cells, stepped in the plainest way.
//!
//! The oracle parses the rule string itself, so a fault in the library's tables and shapes shows as a difference. It
//! shares with the library only the code for grid edges, marks and lookups in rule files, which is compared with Golly
//! instead.

mod neighbourhood;

use std::collections::{BTreeMap, BTreeSet};

use self::neighbourhood::{Lives, Place};
use crate::rule::{self, Family, Rule};

/// The state of each cell that is not dead, by column and row.
pub(crate) type Cells = BTreeMap<Place, u8>;

/// The generation after `cells`, which are generation number `generation`.
pub(crate) fn step(cells: &Cells, rule: &Rule, generation: u64) -> Cells {
    let text = rule.without_grid().without_marking().to_string();
    let (reach, lives): (i64, Lives) = match rule.family() {
        Family::Binary { .. } => (1, neighbourhood::of_range_1(&text)),
        Family::Range(_) => neighbourhood::of_any_range(&text),
        Family::Margolus(_) => unreachable!("`tests/relatives.rs` has the specification of Margolus rules"),
        Family::Cellwise(_) => (1, Box::new(|_, _| false)),
    };
    // Under B0 the empty plane comes alive, for ever or at every other generation. In those generations the map holds
    // the dead cells instead of the live ones.
    let (has_b0, stays_full) = (lives(&|_| 0, false), lives(&|_| 1, false));
    let is_inverted = |generation: u64| has_b0 && (stays_full || generation % 2 == 1);
    let (left, top) = rule.grid().map_or((0, 0), |grid| grid.corner());
    let seen_at = |(x, y): Place| match rule.grid() {
        Some(grid) => grid.seen_at((x - left, y - top)).map(|(x, y)| (x + left, y + top)),
        None => Some((x, y)),
    };
    let around = || (-reach..=reach).flat_map(move |dy| (-reach..=reach).map(move |dx| (dx, dy)));
    let next_state = |(x, y): Place| {
        let state_at =
            |(dx, dy): Place| seen_at((x + dx, y + dy)).and_then(|place| cells.get(&place).copied()).unwrap_or(0);
        if let Family::Cellwise(rule) = rule.family() {
            return rule.next_state([0, 1, 2, 3, 4, 5, 6, 7, 8].map(|at| state_at((at % 3 - 1, at / 3 - 1))));
        }
        let without_marks = |place| if rule.marking().is_some() { state_at(place) % 2 } else { state_at(place) };
        let real_state = |place| without_marks(place) ^ u8::from(is_inverted(generation));
        let is_alive_next = lives(&real_state, (x - left + y - top) % 2 != 0) != is_inverted(generation + 1);
        match state_at((0, 0)) {
            state if rule.marking().is_some() => {
                let neighbours = around().zip((0..9).rev()).filter(|(_, bit)| rule.neighbours() >> bit & 1 == 1);
                rule::next_state(
                    state,
                    neighbours.fold(0, |seen, (place, _)| seen | 1 << state_at(place)),
                    is_alive_next,
                )
            }
            0 | 1 if is_alive_next => 1,
            0 => 0,
            state => ((u16::from(state) + 1) % rule.states()) as u8,
        }
    };
    let near = |&(x, y): &Place| around().filter_map(move |(dx, dy)| seen_at((x + dx, y + dy)));
    let candidates: BTreeSet<Place> = cells.keys().flat_map(near).collect();
    candidates.into_iter().map(|cell| (cell, next_state(cell))).filter(|&(_, state)| state != 0).collect()
}
