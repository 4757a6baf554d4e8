//! The planes after the first: the ages of a Generations rule, or marks.
//!
//! The live cells are stepped by the rule's logic as ever, and the layers follow from the result. Plane 0 holds every
//! cell that is not in state 0, and the others hold the bits of the state minus one:
//!
//! ```text
//! History      1 alive   2 envelope   3 marked   4 marked dead   5 first cell   6 wall
//! plane 1         .          x           .             x              .           x
//! plane 2         .          .           x             x              .           .
//! plane 3         .          .           .             .              x           x
//! ```

use fearless_simd::{Simd, SimdBase};

use super::{Logic, Rows, Word};
use crate::pattern::{Pattern, planes_of, set_bits};
use crate::rule::{Marking, Rule, StateSet, next_state};

/// Eight words of one plane, in an engine's own order.
pub(in crate::engine) type Patch<S> = [Word<S>; 8];

/// How an engine lines up the cells of a patch, to get `N` words of the next generation.
pub(in crate::engine) trait Layout<const N: usize> {
    /// For two of those words.
    fn rows<S: Simd>(patch: &Patch<S>, pair: usize) -> Rows<S>;

    /// The cells of those words as they are now.
    fn centres<S: Simd>(patch: &Patch<S>) -> [Word<S>; N];
}

/// `neighbours` is a neighbourhood of the rule's table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::engine) enum Layers {
    Ages { states: u16 },
    History { neighbours: usize },
    Super { neighbours: usize },
}

const ENVELOPE_PLANES: usize = 2;
const HISTORY_PLANES: usize = 4;
const SUPER_PLANES: usize = 6;

impl Layers {
    /// With the number of planes. Only the envelope arises by itself, so a pattern pays for no other mark that it lacks.
    pub(super) fn of(rule: &Rule, pattern: &Pattern) -> (Self, usize) {
        let neighbours = rule.neighbours();
        let is_history = || pattern.with_states_below(Marking::History.states()) == *pattern;
        match rule.marking() {
            None => (Self::Ages { states: rule.states() }, rule.planes()),
            Some(_) if pattern.planes().len() <= ENVELOPE_PLANES => (Self::History { neighbours }, ENVELOPE_PLANES),
            Some(Marking::Super) if !is_history() => (Self::Super { neighbours }, SUPER_PLANES),
            Some(_) => (Self::History { neighbours }, HISTORY_PLANES),
        }
    }
}

/// One generation of all planes.
#[inline(always)]
pub(in crate::engine) fn step<S: Simd, R: Logic, L: Layout<N>, const N: usize>(
    logic: &mut R,
    odd: bool,
    planes: &[Patch<S>],
    next: &mut [[Word<S>; N]],
) {
    let layers = logic.layers();
    let dead = if let Layers::Ages { .. } = layers { &planes[1..] } else { &planes[1..2] };
    let mut alive = planes[0];
    for plane in dead {
        for word in 0..8 {
            alive[word] &= !plane[word];
        }
    }
    let mut lives = [alive[0]; N];
    for pair in 0..N / 2 {
        [lives[2 * pair], lives[2 * pair + 1]] = logic.next(odd, L::rows(&alive, pair));
    }
    if const { R::PLANES == ENVELOPE_PLANES } {
        next[0] = L::centres(&planes[0]);
        spread_envelope(next, &lives);
    } else {
        follow::<S, L, N>(layers, planes, &lives, next);
    }
}

/// Compiled once for all logics, since a copy in each would take minutes to build.
#[inline(never)]
fn follow<S: Simd, L: Layout<N>, const N: usize>(
    layers: Layers,
    planes: &[Patch<S>],
    lives: &[Word<S>; N],
    next: &mut [[Word<S>; N]],
) {
    lives[0].simd.vectorize(
        #[inline(always)]
        || follow_inline::<S, L, N>(layers, planes, lives, next),
    );
}

#[inline(always)]
fn follow_inline<S: Simd, L: Layout<N>, const N: usize>(
    layers: Layers,
    planes: &[Patch<S>],
    lives: &[Word<S>; N],
    next: &mut [[Word<S>; N]],
) {
    for (next, plane) in next.iter_mut().zip(planes) {
        *next = L::centres(plane);
    }
    match layers {
        Layers::Ages { states } => {
            for (word, &lives) in lives.iter().enumerate() {
                age(next, word, lives, states);
            }
        }
        Layers::History { .. } if planes.len() == ENVELOPE_PLANES => spread_envelope(next, lives),
        Layers::History { neighbours } => {
            let mut walls = planes[1];
            for word in 0..8 {
                walls[word] &= planes[3][word];
            }
            for pair in 0..N / 2 {
                let rows = L::rows(&walls, pair);
                for row in 1..=2 {
                    let around = around(&rows, row);
                    let mut touches_wall = Word::splat(walls[0].simd, 0);
                    for bit in set_bits(neighbours as u64) {
                        touches_wall |= around[bit];
                    }
                    let word = 2 * pair + row - 1;
                    mark(next, word, lives[word], touches_wall);
                }
            }
        }
        Layers::Super { neighbours } => step_super::<S, L, N>(planes, lives, neighbours, next),
    }
}

/// One word under a Generations rule: a cell that does not live on counts up to the last state, and then is gone.
#[inline(always)]
fn age<S: Simd, const N: usize>(planes: &mut [[Word<S>; N]], word: usize, lives: Word<S>, states: u16) {
    let [occupied, ages @ ..] = planes else { return };
    let oldest = states - 2;
    let mut dying = Word::splat(lives.simd, 0);
    let mut expires = occupied[word];
    for (bit, plane) in ages.iter().enumerate() {
        dying |= plane[word];
        expires &= if oldest >> bit & 1 == 1 { plane[word] } else { !plane[word] };
    }
    let alive = lives & !dying;
    let mut carry = occupied[word] & !alive;
    occupied[word] = alive | carry & !expires;
    for plane in ages {
        let bit = plane[word];
        plane[word] = (bit ^ carry) & !expires;
        carry &= bit;
    }
}

/// History without other marks than the envelope.
#[inline(always)]
fn spread_envelope<S: Simd, const N: usize>(planes: &mut [[Word<S>; N]], lives: &[Word<S>; N]) {
    for (word, &lives) in lives.iter().enumerate() {
        planes[0][word] |= lives;
        planes[1][word] = planes[0][word] & !lives;
    }
}

/// One word under History.
#[inline(always)]
fn mark<S: Simd, const N: usize>(planes: &mut [[Word<S>; N]], word: usize, lives: Word<S>, touches_wall: Word<S>) {
    let [occupied, dead, marked, first_or_wall] = planes else { return };
    let was_alive = occupied[word] & !dead[word];
    let is_wall = dead[word] & first_or_wall[word];
    let alive = lives & !is_wall & !(was_alive & touches_wall);
    let first_cell_dies = first_or_wall[word] & was_alive & !alive;
    occupied[word] |= alive;
    dead[word] = occupied[word] & !alive;
    marked[word] |= first_cell_dies;
    first_or_wall[word] &= !first_cell_dies;
}

/// The nine cells around those of row 1 or 2, by their bit in a neighbourhood.
#[inline(always)]
fn around<S: Simd>(rows: &Rows<S>, row: usize) -> [Word<S>; 9] {
    let (above, own, below) = (&rows[row - 1], &rows[row], &rows[row + 1]);
    [below.east, below.centre, below.west, own.east, own.centre, own.west, above.east, above.centre, above.west]
}

/// A word outside the vector registers.
type Lanes = [u32; 16];

/// The nine cells around those of one word, in each plane.
type Surroundings = [[Lanes; 9]; SUPER_PLANES];

/// Super has too many cases for a circuit, so the cells that can change are stepped one by one.
#[inline(always)]
fn step_super<S: Simd, L: Layout<N>, const N: usize>(
    planes: &[Patch<S>],
    lives: &[Word<S>; N],
    neighbours: usize,
    next: &mut [[Word<S>; N]],
) {
    for (word, lives) in lives.iter().enumerate() {
        let mut surroundings = Surroundings::default();
        for (plane, patch) in surroundings.iter_mut().zip(planes) {
            for (lanes, cells) in plane.iter_mut().zip(&around(&L::rows(patch, word / 2), 1 + word % 2)) {
                cells.store_slice(lanes);
            }
        }
        let stepped = step_cells(&surroundings, &lives.to_array(), neighbours);
        for (plane, lanes) in next.iter_mut().zip(&stepped) {
            plane[word] = Word::from_slice(lives.simd, lanes);
        }
    }
}

#[inline(never)]
fn step_cells(surroundings: &Surroundings, lives: &Lanes, neighbours: usize) -> [Lanes; SUPER_PLANES] {
    const CENTRE: usize = 4;
    let mut next = surroundings.map(|plane| plane[CENTRE]);
    for (lane, &lives) in lives.iter().enumerate() {
        let [occupied, dead, higher @ ..] = next.map(|plane| plane[lane]);
        let envelope = higher.iter().fold(dead, |envelope, plane| envelope & !plane);
        for cell in set_bits((lives | occupied & !envelope).into()) {
            let state_at = |place: usize| {
                let bits = surroundings.iter().rfold(0, |bits, plane| 2 * bits + (plane[place][lane] >> cell & 1));
                (bits / 2 + bits % 2) as u8
            };
            let seen: StateSet = set_bits(neighbours as u64).fold(0, |seen, place| seen | 1 << state_at(place));
            let state = next_state(state_at(CENTRE), seen, lives >> cell & 1 == 1);
            for (plane, lanes) in next.iter_mut().enumerate() {
                lanes[lane] = lanes[lane] & !(1 << cell) | (planes_of(state) as u32 >> plane & 1) << cell;
            }
        }
    }
    next
}
