//! The specification of the engines: a map of cells, stepped in the plainest way.

use std::collections::{BTreeMap, BTreeSet};

use crate::rule::{self, Rule};

/// The state of each cell that is not dead, by column and row.
pub(crate) type Cells = BTreeMap<(i64, i64), u8>;

/// The generation after `cells`, which are generation number `generation`.
pub(crate) fn step(cells: &Cells, rule: &Rule, generation: u64) -> Cells {
    let table = rule.tables()[(generation % 2) as usize];
    let around = |(x, y): (i64, i64)| {
        let places = (-1..=1).flat_map(move |dy| (-1..=1).map(move |dx| (x + dx, y + dy)));
        places.map(|place| seen_at(rule, place))
    };
    let candidates: BTreeSet<_> = cells.keys().flat_map(|&cell| around(cell)).flatten().collect();
    let next_state = |cell| {
        let states = || around(cell).map(|place| place.and_then(|place| cells.get(&place).copied()).unwrap_or(0));
        let is_alive = |state: u8| state == 1 || (rule.marking().is_some() && state % 2 == 1);
        let lives = table.get(states().fold(0, |bits, state| 2 * bits + usize::from(is_alive(state))));
        match cells.get(&cell).copied().unwrap_or(0) {
            state if rule.marking().is_some() => {
                let neighbours = states().zip((0..9).rev()).filter(|(_, bit)| rule.neighbours() >> bit & 1 == 1);
                rule::next_state(state, neighbours.fold(0, |seen, (state, _)| seen | 1 << state), lives)
            }
            0 | 1 if lives => 1,
            0 => 0,
            state => ((u16::from(state) + 1) % rule.states()) as u8,
        }
    };
    candidates.into_iter().map(|cell| (cell, next_state(cell))).filter(|&(_, state)| state != 0).collect()
}

fn seen_at(rule: &Rule, (x, y): (i64, i64)) -> Option<(i64, i64)> {
    let Some(grid) = rule.grid() else { return Some((x, y)) };
    let (left, top) = grid.corner();
    grid.seen_at((x - left, y - top)).map(|(x, y)| (x + left, y + top))
}
