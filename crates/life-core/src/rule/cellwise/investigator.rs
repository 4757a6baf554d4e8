//! Investigator: 19 kinds of fixed cells that act on the cells of a two-state rule around them.
//!
//! Unlike the marks of History and Super, these cells change how life evolves. So they are ordinary states of a rule.

use super::{CENTRE, Neighbourhood, places};
use crate::rule::Table;

pub(super) const STATES: u16 = KINDS.len() as u16;

/// Counts as a live neighbour of a dead cell.
const HELPS_BIRTH: u8 = 1;
/// Counts as a live neighbour of a live cell.
const HELPS_SURVIVAL: u8 = 2;
const ON: u8 = HELPS_BIRTH | HELPS_SURVIVAL;
/// Every live neighbour dies.
const KILLS: u8 = 4;
/// Every dead neighbour is born.
const SPAWNS: u8 = 8;
/// A neighbour is born only if it also touches a cell in state 1.
const CATALYSES: u8 = 16;

/// For each state: its name, its colour, its effects, and the state that it becomes if it is a fixed cell.
const KINDS: [(&str, [u8; 3], u8, u8); 21] = [
    ("dead", [0, 0, 0], 0, 0),
    ("alive", [80, 220, 150], ON, 1),
    ("killer, on", [70, 215, 235], KILLS | ON, 2),
    ("killer, off", [230, 70, 70], KILLS, 3),
    ("eternal, on", [240, 240, 245], ON, 4),
    ("eternal, off", [95, 95, 105], 0, 5),
    ("blinking killer, on", [235, 90, 220], KILLS | ON, 7),
    ("blinking killer, off", [120, 55, 150], KILLS, 6),
    ("egg, on", [245, 230, 80], SPAWNS | ON, 8),
    ("egg, off", [190, 155, 40], SPAWNS, 9),
    ("blinking, on", [70, 170, 70], ON, 11),
    ("blinking, off", [40, 105, 50], 0, 10),
    ("blinking egg, on", [250, 155, 60], SPAWNS | ON, 13),
    ("blinking egg, off", [170, 95, 35], SPAWNS, 12),
    ("inverter", [80, 110, 245], KILLS | SPAWNS, 14),
    ("catalyst", [190, 195, 205], CATALYSES | ON, 15),
    ("catalyst killer", [140, 140, 150], CATALYSES | KILLS | ON, 16),
    ("on for births only", [250, 170, 200], HELPS_BIRTH, 17),
    ("on for survival only", [155, 55, 115], HELPS_SURVIVAL, 18),
    ("blinking, on for births", [110, 180, 185], HELPS_BIRTH, 20),
    ("blinking, on for survival", [45, 115, 125], HELPS_SURVIVAL, 19),
];

/// The name and colour of each state, starting at state 1.
pub(super) fn names_and_colours() -> Vec<(String, [u8; 3])> {
    KINDS[1..].iter().map(|&(name, colour, ..)| (name.into(), colour)).collect()
}

pub(super) fn next_state(table: &Table, neighbours: usize, cells: Neighbourhood) -> u8 {
    let state = cells[CENTRE];
    if state > 1 {
        return KINDS[usize::from(state)].3;
    }
    let effects_of = |state: u8| KINDS[usize::from(state)].2;
    let around = || places(neighbours).map(|place| cells[place]);
    let touches = |effect: u8| around().any(|state| effects_of(state) & effect != 0);
    let lives_counting = |effect: u8| {
        table.get(cells.iter().fold(0, |bits, &state| 2 * bits + usize::from(effects_of(state) & effect != 0)))
    };
    let lives = if state == 1 {
        !touches(KILLS) && lives_counting(HELPS_SURVIVAL)
    } else {
        let lacks_parent = touches(CATALYSES) && around().all(|state| state != 1);
        touches(SPAWNS) || (!lacks_parent && lives_counting(HELPS_BIRTH))
    };
    lives.into()
}
