//! The specification of the engines: a map of cells, stepped in the plainest way.

use std::collections::{BTreeMap, BTreeSet};

use crate::rule::{self, Family, Rule, Tiling};

type Place = (i64, i64);

/// The state of each cell that is not dead, by column and row.
pub(crate) type Cells = BTreeMap<Place, u8>;

/// The generation after `cells`, which are generation number `generation`.
pub(crate) fn step(cells: &Cells, rule: &Rule, generation: u64) -> Cells {
    let phase = (generation % 2) as usize;
    let table = rule.tables()[phase];
    let reach = rule.reach() as i64;
    let around = || (-reach..=reach).flat_map(move |dy| (-reach..=reach).map(move |dx| (dx, dy)));
    let next_state = |(x, y): Place| {
        let state_at =
            |(dx, dy): Place| seen_at(rule, (x + dx, y + dy)).and_then(|place| cells.get(&place).copied()).unwrap_or(0);
        let state = state_at((0, 0));
        let lives = match rule.family() {
            Family::Cellwise(rule) => {
                return rule.next_state([0, 1, 2, 3, 4, 5, 6, 7, 8].map(|at| state_at((at % 3 - 1, at / 3 - 1))));
            }
            Family::Binary { .. } => {
                let is_alive = |state: u8| state == 1 || (rule.marking().is_some() && state % 2 == 1);
                table.get(around().fold(0, |bits, place| 2 * bits + usize::from(is_alive(state_at(place)))))
            }
            Family::Range(range) => {
                let (left, top) = rule.grid().map_or((0, 0), |grid| grid.corner());
                let down =
                    if range.shape.tiling == Tiling::Triangular && (x - left + y - top) % 2 != 0 { -1 } else { 1 };
                let counted = |(dx, dy): Place| {
                    i64::from(range.shape.weight(dx, down * dy)) * i64::from(range.weight_of(state_at((dx, dy))))
                };
                let outcomes = &range.outcomes[phase];
                if state == 0 { &outcomes.births } else { &outcomes.survivals }.contains(around().map(counted).sum())
            }
        };
        match state {
            _ if rule.marking().is_some() => {
                let neighbours = around().zip((0..9).rev()).filter(|(_, bit)| rule.neighbours() >> bit & 1 == 1);
                rule::next_state(state, neighbours.fold(0, |seen, (place, _)| seen | 1 << state_at(place)), lives)
            }
            0 | 1 if lives => 1,
            0 => 0,
            _ => ((u16::from(state) + 1) % rule.states()) as u8,
        }
    };
    let near = |&(x, y): &Place| around().filter_map(move |(dx, dy)| seen_at(rule, (x + dx, y + dy)));
    let candidates: BTreeSet<Place> = cells.keys().flat_map(near).collect();
    candidates.into_iter().map(|cell| (cell, next_state(cell))).filter(|&(_, state)| state != 0).collect()
}

fn seen_at(rule: &Rule, (x, y): Place) -> Option<Place> {
    let Some(grid) = rule.grid() else { return Some((x, y)) };
    let (left, top) = grid.corner();
    grid.seen_at((x - left, y - top)).map(|(x, y)| (x + left, y + top))
}
