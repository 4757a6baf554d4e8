//! Marks: further states on top of a two-state rule, which label cells and record where life has been.
//!
//! Odd states are alive and even ones dead, so the live cells evolve as they would without marks. Only a wall changes
//! that: it is never born, and kills its live neighbours.

use std::fmt;

/// A set of marks. Its name is the suffix of a rule, as in `LifeHistory` or `B36/S23Super`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Marking {
    /// Seven states: the envelope, marked cells, first cells and walls.
    History,
    /// The seven states of History, and 19 more: colours that newborn cells inherit, and labels.
    Super,
}

/// A bit for each state.
type StateSet = u32;

const ALIVE: StateSet = 0xaaaa_aaaa;
const MARKED_ALIVE: u8 = 3;
const MARKED_DEAD: u8 = 4;
const FIRST_CELL: u8 = 5;
/// A second pair of marked states, like `MARKED_ALIVE` and `MARKED_DEAD`.
const MARKED_ALIVE_2: u8 = 7;
const MARKED_DEAD_2: u8 = 8;
/// Live states from this one up are colours, which newborn cells inherit from their parents.
const FIRST_INHERITED: u8 = 9;
/// A live cell in this state or a higher one leaves no mark when it dies.
const FIRST_TRACELESS: u8 = 13;
/// A `LABEL` turns into this state when a live cell or another fading label touches it, and then disappears.
const FADING_LABEL: u8 = 14;
const LABEL: u8 = 16;
/// The states that a `CYCLING_LABEL` cycles through for ever, once a live cell has touched it.
const CYCLE: [u8; 3] = [18, 22, 20];
const CYCLING_LABEL: u8 = 24;

impl Marking {
    /// The state of a dead cell that has been alive.
    pub const ENVELOPE: u8 = 2;
    /// The state of a cell that is never born, and kills its live neighbours.
    pub const WALL: u8 = 6;
    pub(super) const ALL: [Self; 2] = [Self::History, Self::Super];

    /// How many states a cell has.
    pub fn states(self) -> u16 {
        match self {
            Self::History => 7,
            Self::Super => 26,
        }
    }

    /// What a state is for, in a word or two.
    pub fn state_name(state: u8) -> &'static str {
        match state {
            0 => "dead",
            1 => "alive",
            Self::ENVELOPE => "envelope",
            MARKED_ALIVE | MARKED_ALIVE_2 => "marked, alive",
            MARKED_DEAD | MARKED_DEAD_2 => "marked, dead",
            FIRST_CELL => "first cell, alive",
            Self::WALL => "wall",
            9 | 11 => "colour, alive",
            10 | 12 => "trail of a colour",
            _ if state % 2 == 1 => "alive, leaves no trail",
            _ => "label",
        }
    }
}

impl fmt::Display for Marking {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::History => "History",
            Self::Super => "Super",
        })
    }
}

/// What a cell becomes, given the states of its neighbours and whether the two-state rule lets it live.
/// History is the first seven states of Super.
pub(crate) fn next_state(state: u8, neighbours: StateSet, lives: bool) -> u8 {
    let is_alive = state % 2 == 1;
    let touches = |state: u8| neighbours >> state & 1 == 1;
    let touches_wall = touches(Marking::WALL);
    if touches_wall && matches!(state, MARKED_ALIVE_2 | MARKED_DEAD_2 | FIRST_TRACELESS..) {
        return 0;
    }
    let is_stirred = neighbours & ALIVE != 0 || touches(FADING_LABEL);
    match state {
        _ if is_alive && lives && !touches_wall => state,
        FIRST_CELL => MARKED_DEAD,
        _ if is_alive && state < FIRST_TRACELESS => state + 1,
        _ if is_alive => 0,
        Marking::WALL => state,
        MARKED_DEAD | MARKED_DEAD_2 if lives => state - 1,
        _ if lives => newborn(neighbours & ALIVE),
        FADING_LABEL => 0,
        LABEL if is_stirred => FADING_LABEL,
        CYCLING_LABEL if is_stirred || touches(CYCLE[0]) => CYCLE[0],
        _ => {
            let successor = CYCLE.iter().position(|&phase| phase == state).map(|at| CYCLE[(at + 1) % CYCLE.len()]);
            successor.filter(|&next| touches(next)).unwrap_or(state)
        }
    }
}

/// The state of a newborn cell, given the states of its live neighbours. It inherits a colour that all these parents
/// share. Parents in state 3 are ignored for the colours from 13 up, and parents in state 7 for the colours 9 and 11.
fn newborn(parents: StateSet) -> u8 {
    let sole_beside = |overlooked: u8| {
        let others = parents & !(1 << overlooked);
        others.is_power_of_two().then(|| others.ilog2() as u8)
    };
    let traceless = StateSet::MAX << FIRST_TRACELESS | 1 << MARKED_ALIVE_2;
    match (sole_beside(MARKED_ALIVE), sole_beside(MARKED_ALIVE_2)) {
        (Some(colour @ FIRST_TRACELESS..), _) | (_, Some(colour @ FIRST_INHERITED..FIRST_TRACELESS)) => colour,
        _ if parents != 0 && parents & !traceless == 0 => FIRST_TRACELESS,
        _ => 1,
    }
}
