//! The specification of the engines: a map of cells, stepped in the plainest way.

use std::collections::{BTreeMap, BTreeSet};

use crate::rule::Rule;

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
        let is_alive = |place: Option<_>| place.is_some_and(|place| cells.get(&place) == Some(&1));
        let neighbourhood = around(cell).fold(0, |bits, place| 2 * bits + usize::from(is_alive(place)));
        match cells.get(&cell).copied().unwrap_or(0) {
            0 | 1 if table.get(neighbourhood) => 1,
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
