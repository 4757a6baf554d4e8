//! John von Neumann's rule of 29 states, and the two rules of 32 states that extend it.
//!
//! *Arrows* (transmission states) pass a pulse on to the cell that they point at. They are ordinary or special, and a
//! pulse of one kind destroys an arrow of the other. A *confluent* cell is an AND gate for ordinary pulses with a delay of
//! two generations. A pulse into the ground state makes a *sensitized* cell, and the next pulses and gaps choose what that
//! cell becomes.
//!
//! ```text
//! 0 ground    1-8 sensitized    9-12 ordinary    13-16 ordinary with a pulse    25-28 confluent
//!                              17-20 special     21-24 special with a pulse     29-31 crossing
//! ```

use super::{CENTRE, Neighbourhood};
use crate::rule::looks::IconSheet;

/// East, north, west and south are 0 to 3, which is the order of the four states of each kind of arrow.
type Direction = u8;

/// The neighbour in each direction, as a place of the neighbourhood.
pub(super) const SIDES: [usize; 4] = [5, 1, 3, 7];

const GROUND: u8 = 0;
/// A sensitized state is a 1 followed by the pulses and gaps that have come since, as a binary number up to 0b1000.
const SENSITIZED: u8 = 1;
const FIRST_ARROW: u8 = 9;
/// Plus 1 if the cell will give a pulse in the next generation, and plus 2 if it gives one now.
const CONFLUENT: u8 = 25;
/// The crossing states follow: plus 1 for a pulse that crosses horizontally, and plus 2 for one that crosses vertically.
const LAST_CONFLUENT: u8 = 28;

#[derive(Clone, Copy)]
pub(in crate::rule) enum Variant {
    JvN29,
    /// Renato Nobili's: a confluent cell between two wires lets them cross, and one without an output keeps its pulse.
    Nobili32,
    /// Tim Hutton's: a single ordinary wire can build a cell and retract, and builds relative to its own direction.
    Hutton32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Ordinary,
    Special,
}

#[derive(Clone, Copy)]
struct Arrow {
    kind: Kind,
    has_pulse: bool,
    direction: Direction,
}

impl Arrow {
    fn of(state: u8) -> Option<Self> {
        let number = state.checked_sub(FIRST_ARROW).filter(|_| state < CONFLUENT)?;
        let kind = if number < 8 { Kind::Ordinary } else { Kind::Special };
        Some(Self { kind, has_pulse: number & 4 != 0, direction: number % 4 })
    }
}

/// The state of an arrow. A direction above 3 goes round again.
fn arrow(kind: Kind, has_pulse: bool, direction: Direction) -> u8 {
    FIRST_ARROW + 8 * u8::from(kind == Kind::Special) + 4 * u8::from(has_pulse) + direction % 4
}

/// The states of the four neighbours, by direction.
struct Sides([u8; 4]);

impl Sides {
    fn state(&self, side: Direction) -> u8 {
        self.0[usize::from(side)]
    }

    /// The arrow on one side, if it points at the cell.
    fn input(&self, side: Direction) -> Option<Arrow> {
        Arrow::of(self.state(side)).filter(|arrow| arrow.direction == side ^ 2)
    }

    fn is_output(&self, side: Direction) -> bool {
        Arrow::of(self.state(side)).is_some() && self.input(side).is_none()
    }

    fn is_ordinary_input(&self, side: Direction) -> bool {
        self.input(side).is_some_and(|arrow| arrow.kind == Kind::Ordinary)
    }

    fn pulse_from(&self, side: Direction, kind: Kind) -> bool {
        self.input(side).is_some_and(|arrow| arrow.kind == kind && arrow.has_pulse)
    }

    fn any_pulse(&self, kind: Kind) -> bool {
        (0..4).any(|side| self.pulse_from(side, kind))
    }

    /// Whether a confluent or crossing cell on one side gives a pulse in this direction.
    fn confluent_pulse_from(&self, side: Direction) -> bool {
        match self.state(side) {
            ..CONFLUENT => false,
            state @ CONFLUENT..=LAST_CONFLUENT => (state - CONFLUENT) & 2 != 0,
            state => (state - LAST_CONFLUENT) >> (side % 2) & 1 == 1,
        }
    }

    /// A confluent cell after it has passed its pulse on, and has taken a new one if all its inputs have one.
    fn next_confluent(&self, state: u8) -> u8 {
        let all_have_pulses = (0..4).all(|side| !self.is_ordinary_input(side) || self.pulse_from(side, Kind::Ordinary));
        let gives_pulse = state <= LAST_CONFLUENT && (state - CONFLUENT) & 1 == 1;
        CONFLUENT + u8::from(all_have_pulses && self.any_pulse(Kind::Ordinary)) + 2 * u8::from(gives_pulse)
    }

    fn next_crossing(&self) -> u8 {
        let along =
            |side: Direction| self.pulse_from(side, Kind::Ordinary) || self.pulse_from(side + 2, Kind::Ordinary);
        match u8::from(along(0)) + 2 * u8::from(along(1)) {
            0 => CONFLUENT,
            pulses => LAST_CONFLUENT + pulses,
        }
    }
}

impl Variant {
    pub const ALL: [(&str, Self); 3] =
        [("JvN29", Self::JvN29), ("Nobili32", Self::Nobili32), ("Hutton32", Self::Hutton32)];

    /// The icons of the states. An arrow with a pulse is drawn in negative, cut out of a square. A confluent cell is a
    /// diamond, and a sensitized cell a dot.
    pub(super) fn icons(self) -> IconSheet {
        IconSheet::drawn(self.states() as u8 - 1, |state, x, y| match (state, Arrow::of(state)) {
            (_, Some(Arrow { has_pulse, direction, .. })) => {
                let (ahead, aside) = [(x, y), (-y, x), (-x, y), (y, x)][usize::from(direction)];
                let is_head = ahead > 0.0 && ahead + aside.abs() < 0.85;
                let is_shaft = (-0.85..=0.0).contains(&ahead) && aside.abs() < 0.24;
                (is_head || is_shaft) != has_pulse
            }
            (..FIRST_ARROW, _) => x.hypot(y) < 0.4 + 0.06 * f32::from(state),
            // The diamond's left half is filled if the cell gives a pulse now, and its right half if it gives one in
            // the next generation.
            (..=LAST_CONFLUENT, _) => {
                let is_filled = (state - CONFLUENT) >> u8::from(x < 0.0) & 1 == 1;
                (if is_filled { 0.0 } else { 0.55 }..1.0).contains(&(x.abs() + y.abs()))
            }
            _ => {
                let half_width = |way: u8| if (state - LAST_CONFLUENT) & way == 0 { 0.1 } else { 0.4 };
                y.abs() < half_width(1) || x.abs() < half_width(2)
            }
        })
    }

    pub(super) fn states(self) -> u16 {
        if let Self::JvN29 = self { 29 } else { 32 }
    }

    pub(super) fn next_state(self, cells: Neighbourhood) -> u8 {
        let (state, sides) = (cells[CENTRE], Sides(SIDES.map(|place| cells[place])));
        match (self, Arrow::of(state)) {
            (Self::Hutton32, Some(own)) => hutton_arrow(own, &sides),
            (Self::Hutton32, None) if state < FIRST_ARROW => hutton_construction(state, &sides),
            (_, Some(own)) => next_arrow(own, &sides),
            (_, None) if state < FIRST_ARROW => construction(state, &sides),
            _ if sides.any_pulse(Kind::Special) => GROUND,
            (Self::JvN29, None) => sides.next_confluent(state),
            (Self::Nobili32, None) => nobili_confluent(state, &sides),
            (Self::Hutton32, None) => hutton_confluent(state, &sides),
        }
    }

    /// The name and colour of each state, starting at state 1.
    pub(super) fn names_and_colours(self) -> Vec<(String, [u8; 3])> {
        let describe = |state: u8| match (state, Arrow::of(state)) {
            (_, Some(Arrow { kind, has_pulse, direction })) => {
                let (name, [red, green, blue]) = match (kind, has_pulse) {
                    (Kind::Ordinary, false) => ("ordinary arrow", [70, 100, 215]),
                    (Kind::Ordinary, true) => ("ordinary pulse", [70, 215, 110]),
                    (Kind::Special, false) => ("special arrow", [205, 60, 70]),
                    (Kind::Special, true) => ("special pulse", [195, 100, 215]),
                };
                let heading = ["east", "north", "west", "south"][usize::from(direction)];
                (format!("{name}, {heading}"), [red, green, blue].map(|channel| channel + 12 * direction))
            }
            (..FIRST_ARROW, _) => (format!("sensitized {state:b}"), [250, 110 + 15 * state, 50]),
            (..=LAST_CONFLUENT, _) => {
                let pulses = state - CONFLUENT;
                (format!("confluent {pulses:02b}"), [200 + 18 * pulses, 190 + 20 * pulses, 150])
            }
            _ => {
                let pulses = state - LAST_CONFLUENT;
                let way = ["horizontal", "vertical", "both ways"][usize::from(pulses - 1)];
                (format!("crossing, {way}"), [60, 160 + 25 * pulses, 220])
            }
        };
        (1..self.states() as u8).map(describe).collect()
    }
}

fn next_arrow(own: Arrow, sides: &Sides) -> u8 {
    let other_kind = if own.kind == Kind::Ordinary { Kind::Special } else { Kind::Ordinary };
    if sides.any_pulse(other_kind) { GROUND } else { arrow(own.kind, is_fed(own, sides), own.direction) }
}

/// Whether an arrow gets a pulse of its own kind, or from a confluent cell. No pulse comes from the cell it points at.
fn is_fed(own: Arrow, sides: &Sides) -> bool {
    (0..4).any(|side| side != own.direction && (sides.pulse_from(side, own.kind) || sides.confluent_pulse_from(side)))
}

/// The next state of a cell in the ground state or a sensitized state.
fn construction(state: u8, sides: &Sides) -> u8 {
    match 2 * state + u8::from(sides.any_pulse(Kind::Ordinary) || sides.any_pulse(Kind::Special)) {
        code @ ..=0b1000 => code,
        code @ (0b1001 | 0b1010) => arrow(Kind::Ordinary, false, 2 + code - 0b1001),
        code @ 0b1011..=0b1110 => arrow(Kind::Special, false, code - 0b1011),
        0b1111 => CONFLUENT,
        code => arrow(Kind::Ordinary, false, code - 0b10000),
    }
}

fn nobili_confluent(state: u8, sides: &Sides) -> u8 {
    let has_wire = |side: Direction| {
        let ends = [side, side + 2];
        ends.iter().any(|&end| sides.is_ordinary_input(end)) && ends.iter().any(|&end| sides.is_output(end))
    };
    if has_wire(0) && has_wire(1) {
        return sides.next_crossing();
    }
    let next = sides.next_confluent(state);
    let takes_pulse = (next - CONFLUENT) & 1 == 1;
    let keeps_state = state <= LAST_CONFLUENT && !takes_pulse && !(0..4).any(|side| sides.is_output(side));
    if keeps_state { state } else { next }
}

fn hutton_confluent(state: u8, sides: &Sides) -> u8 {
    let inputs = (0..4).filter(|&side| sides.input(side).is_some()).count();
    let outputs = (0..4).filter(|&side| sides.is_output(side)).count();
    let is_crossing = state > LAST_CONFLUENT || (state == CONFLUENT && (inputs, outputs) == (2, 2));
    if is_crossing { sides.next_crossing() } else { sides.next_confluent(state) }
}

/// The next state of an arrow under Hutton32. While the end of an ordinary wire builds a cell, it sends a special pulse
/// in place of each gap, so that the new cell always sees from which direction it is built.
fn hutton_arrow(own: Arrow, sides: &Sides) -> u8 {
    let becomes = |kind: Kind, has_pulse: bool| arrow(kind, has_pulse, own.direction);
    let ahead = sides.state(own.direction);
    if own.kind == Kind::Ordinary {
        let completes_arrow = ahead == 0b1000 || ahead == if own.has_pulse { 0b100 } else { 0b101 };
        let completes_confluent = ahead == 0b111 && own.has_pulse;
        let faces_special = Arrow::of(ahead).is_some_and(|arrow| arrow.kind == Kind::Special && !arrow.has_pulse);
        return match is_fed(own, sides) {
            _ if sides.any_pulse(Kind::Special) => GROUND,
            true if completes_arrow || faces_special => GROUND,
            true if completes_confluent => SENSITIZED,
            true => becomes(Kind::Ordinary, true),
            false if completes_confluent => GROUND,
            false if own.has_pulse && ahead <= 0b11 => becomes(Kind::Special, true),
            false => becomes(Kind::Ordinary, false),
        };
    }
    let is_building = (SENSITIZED..FIRST_ARROW).contains(&ahead) && (0..4).any(|side| sides.is_ordinary_input(side));
    match sides.any_pulse(Kind::Ordinary) {
        true if own.has_pulse && is_building && ahead <= 0b100 => becomes(Kind::Ordinary, true),
        false if own.has_pulse && is_building && ahead <= 0b100 => becomes(Kind::Special, true),
        false if own.has_pulse && is_building => becomes(Kind::Ordinary, false),
        _ if own.has_pulse && ahead == GROUND => {
            becomes(Kind::Special, (0..4).any(|side| sides.pulse_from(side, Kind::Special)))
        }
        true => GROUND,
        false => becomes(Kind::Special, is_fed(own, sides)),
    }
}

fn hutton_construction(state: u8, sides: &Sides) -> u8 {
    // Of several pulses, the one from the west counts first, then south, east and north.
    let builder = [2, 3, 0, 1].into_iter().find_map(|side| sides.input(side).filter(|arrow| arrow.has_pulse));
    let code = 2 * state + u8::from(sides.any_pulse(Kind::Ordinary));
    // The new arrow points in the builder's direction, turned left by `turns` quarter turns.
    let turned = |kind: Kind, turns: u8| builder.map(|builder| arrow(kind, false, builder.direction + turns));
    // In a normal construction `builder` is always there. If it is missing, the cell gets the state that Golly gives
    // it.
    match code {
        0 => turned(Kind::Ordinary, 0).unwrap_or(GROUND),
        1..=0b1000 => code,
        0b1001 => turned(Kind::Ordinary, 2).unwrap_or(GROUND),
        0b1010 => turned(Kind::Ordinary, 3).unwrap_or(0b111),
        0b1011 => builder.map_or(GROUND, |builder| arrow(builder.kind, false, builder.direction) + 8),
        0b1100 => turned(Kind::Special, 1).unwrap_or(arrow(Kind::Special, false, 0)),
        0b1101 => turned(Kind::Special, 2).unwrap_or(GROUND),
        0b1110 => turned(Kind::Special, 3).unwrap_or(arrow(Kind::Ordinary, true, 2)),
        0b1111 => CONFLUENT,
        _ => turned(Kind::Ordinary, code - 0b10000).unwrap_or(state),
    }
}
