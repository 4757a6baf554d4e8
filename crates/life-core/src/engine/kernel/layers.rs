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

use super::{Logic, Rows, RuleLogic, Word};
use crate::pattern::{Pattern, planes_of, set_bits};
use crate::rule::{Marking, Rule, StateSet, next_state};

/// Eight words of one plane, in an engine's own order.
pub(in crate::engine) type Patch<S> = [Word<S>; 8];

/// How an engine lines up the cells of a patch, to get `N` words of the next generation.
pub(in crate::engine) trait Layout<const N: usize> {
    fn apply<S: Simd>(logic: &mut impl Logic, odd: bool, patch: &Patch<S>) -> [Word<S>; N];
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
pub(in crate::engine) fn step<S: Simd, R: RuleLogic, L: Layout<N>, const N: usize>(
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
    let lives = L::apply(logic, odd, &alive);
if const { R::PLANES == ENVELOPE_PLANES } {
next[0] = L::apply(&mut Centre, false, &planes[0]);
spread_envelope(next, &lives);
} else {
follow::<S, L, N>(layers, planes, &lives, next);
}
}

/// Compiled once for all logics, since a copy in each would take minutes to build.
#[inline(never)]
fn follow<S: Simd, L: Layout<N>, const N: usize>(layers: Layers, planes: &[Patch<S>], lives: &[Word<S>; N], next: &mut [[Word<S>; N]]) {
lives[0].simd.vectorize(#[inline(always)] || follow_inline::<S, L, N>(layers, planes, lives, next));
}

#[inline(always)]
fn follow_inline<S: Simd, L: Layout<N>, const N: usize>(layers: Layers, planes: &[Patch<S>], lives: &[Word<S>; N], next: &mut [[Word<S>; N]]) {
    for (next, plane) in next.iter_mut().zip(planes) {
        *next = L::apply(&mut Centre, false, plane);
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
            let touches_wall = L::apply(&mut AnyOf(neighbours), false, &walls);
            for word in 0..N {
                mark(next, word, lives[word], touches_wall[word]);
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

/// Each cell as it is.
struct Centre;

impl Logic for Centre {
    #[inline(always)]
    fn next<S: Simd>(&mut self, _odd: bool, rows: Rows<S>) -> [Word<S>; 2] {
        [rows[1].centre, rows[2].centre]
    }
}

/// The nine cells around those of row 1 or 2, by their bit in a neighbourhood.
#[inline(always)]
fn around<S: Simd>(rows: &Rows<S>, row: usize) -> [Word<S>; 9] {
    let (above, own, below) = (rows[row - 1], rows[row], rows[row + 1]);
    [below.east, below.centre, below.west, own.east, own.centre, own.west, above.east, above.centre, above.west]
}

/// Whether any cell of a neighbourhood is set.
struct AnyOf(usize);

impl Logic for AnyOf {
    #[inline(always)]
    fn next<S: Simd>(&mut self, _odd: bool, rows: Rows<S>) -> [Word<S>; 2] {
        let (upper, lower) = (around(&rows, 1), around(&rows, 2));
        let mut any = [Word::splat(upper[0].simd, 0); 2];
        for bit in 0..9 {
            if self.0 >> bit & 1 == 1 {
                any = [any[0] | upper[bit], any[1] | lower[bit]];
            }
        }
        any
    }
}

/// A word outside the vector registers.
type Lanes = [u32; 16];

/// The nine cells around those of one word, in each plane.
type Surroundings = [[Lanes; 9]; SUPER_PLANES];

/// Notes the surroundings of one word after the other, in one plane.
struct Recorder<'a> {
    words: std::slice::IterMut<'a, Surroundings>,
    plane: usize,
}

impl Logic for Recorder<'_> {
    #[inline(always)]
    fn next<S: Simd>(&mut self, _odd: bool, rows: Rows<S>) -> [Word<S>; 2] {
        for (row, word) in (1..=2).zip(&mut self.words) {
            for (lanes, cells) in word[self.plane].iter_mut().zip(around(&rows, row)) {
                *lanes = cells.to_array();
            }
        }
        [rows[1].centre, rows[2].centre]
    }
}

/// Super has too many cases for a circuit, so the cells that can change are stepped one by one.
#[inline(always)]
fn step_super<S: Simd, L: Layout<N>, const N: usize>(
    planes: &[Patch<S>],
    lives: &[Word<S>; N],
    neighbours: usize,
    next: &mut [[Word<S>; N]],
) {
    let mut surroundings = [Surroundings::default(); N];
    for (plane, patch) in planes.iter().enumerate() {
        L::apply(&mut Recorder { words: surroundings.iter_mut(), plane }, false, patch);
    }
    for (word, lives) in lives.iter().enumerate() {
        let stepped = step_cells(&surroundings[word], &lives.to_array(), neighbours);
        for (plane, lanes) in next.iter_mut().zip(stepped) {
            plane[word] = Word::load_array(lives.simd, lanes);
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
