//! The planes after the first: the ages of a Generations rule, or the marks of History.
//!
//! The rule's logic steps the live cells as usual, and the other planes are computed from the result. Plane 0 holds
//! every cell that is not in state 0, and the others hold the bits of the state minus one:
//!
//! ```text
//! History      1 alive   2 envelope   3 marked   4 marked dead   5 first cell   6 wall
//! plane 1         .          x           .             x              .           x
//! plane 2         .          .           x             x              .           .
//! plane 3         .          .           .             .              x           x
//! ```

use fearless_simd::{Simd, SimdBase};

use super::{Logic, Rows, Word};
use crate::pattern::set_bits;
use crate::rule::Rule;

/// How an engine lines up `N` words of one plane, to get two words of the next generation.
pub(in crate::engine) trait Layout<const N: usize> {
    fn rows<S: Simd>(words: &[Word<S>; N]) -> Rows<S>;
}

/// Two words of one plane.
type Pair<S> = [Word<S>; 2];

/// What the planes after the first hold. `neighbours` has a bit for each cell of the rule's neighbourhood, in the bit
/// order of the rule's table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::engine) enum Layers {
    Ages { states: u16 },
    History { neighbours: usize },
}

/// The number of planes of a pattern whose only mark is the envelope, and of a pattern with any of History's marks.
pub(in crate::engine) const ENVELOPE_PLANES: usize = 2;
pub(in crate::engine) const HISTORY_PLANES: usize = 4;

impl Layers {
    pub(super) fn of(rule: &Rule) -> Self {
        match rule.marking() {
            None => Self::Ages { states: rule.states() },
            Some(_) => Self::History { neighbours: rule.neighbours() },
        }
    }
}

/// One generation of all planes.
#[inline(always)]
pub(in crate::engine) fn step<S: Simd, R: Logic, L: Layout<N>, const N: usize>(
    logic: &mut R,
    odd: bool,
    planes: &[[Word<S>; N]],
    next: &mut [Pair<S>],
) {
    let layers = logic.layers();
    let dead = if let Layers::Ages { .. } = layers { &planes[1..] } else { &planes[1..2] };
    let mut alive = planes[0];
    for plane in dead {
        for word in 0..N {
            alive[word] &= !plane[word];
        }
    }
    let lives = logic.next(odd, L::rows(&alive));
    if const { R::PLANES == ENVELOPE_PLANES } {
        next[0] = centres(L::rows(&planes[0]));
        spread_envelope(next, &lives);
    } else {
        follow::<S, L, N>(layers, planes, &lives, next);
    }
}

/// The present cells of the middle two rows, which are the rows being stepped.
#[inline(always)]
fn centres<S: Simd>([_, upper, lower, _]: Rows<S>) -> Pair<S> {
    [upper.centre, lower.centre]
}

/// Computes the next state of all planes from `lives`, the cells that the rule's logic makes alive. It is compiled once
/// for all logics, since a copy in each would take minutes to build.
#[inline(never)]
fn follow<S: Simd, L: Layout<N>, const N: usize>(
    layers: Layers,
    planes: &[[Word<S>; N]],
    lives: &Pair<S>,
    next: &mut [Pair<S>],
) {
    lives[0].simd.vectorize(
        #[inline(always)]
        || follow_inline::<S, L, N>(layers, planes, lives, next),
    );
}

#[inline(always)]
fn follow_inline<S: Simd, L: Layout<N>, const N: usize>(
    layers: Layers,
    planes: &[[Word<S>; N]],
    lives: &Pair<S>,
    next: &mut [Pair<S>],
) {
    for (next, plane) in next.iter_mut().zip(planes) {
        *next = centres(L::rows(plane));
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
            for word in 0..N {
                walls[word] &= planes[3][word];
            }
            let rows = L::rows(&walls);
            for word in [0, 1] {
                let around = around(&rows, 1 + word);
                let mut touches_wall = Word::splat(walls[0].simd, 0);
                for bit in set_bits(neighbours as u64) {
                    touches_wall |= around[bit];
                }
                mark(next, word, lives[word], touches_wall);
            }
        }
    }
}

/// Steps one word of all planes under a Generations rule: a cell that does not survive counts up to the last state, and
/// then goes to state 0.
#[inline(always)]
fn age<S: Simd>(planes: &mut [Pair<S>], word: usize, lives: Word<S>, states: u16) {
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

/// Steps both planes of a History pattern whose only mark is the envelope.
#[inline(always)]
fn spread_envelope<S: Simd>(planes: &mut [Pair<S>], lives: &Pair<S>) {
    for (word, &lives) in lives.iter().enumerate() {
        planes[0][word] |= lives;
        planes[1][word] = planes[0][word] & !lives;
    }
}

/// Steps one word of all four planes under History.
#[inline(always)]
fn mark<S: Simd>(planes: &mut [Pair<S>], word: usize, lives: Word<S>, touches_wall: Word<S>) {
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

/// The 3x3 neighbourhoods of the cells in `row`, which is 1 or 2, as nine words in the bit order of the rule's table.
#[inline(always)]
fn around<S: Simd>(rows: &Rows<S>, row: usize) -> [Word<S>; 9] {
    let (above, own, below) = (&rows[row - 1], &rows[row], &rows[row + 1]);
    [below.east, below.centre, below.west, own.east, own.centre, own.west, above.east, above.centre, above.west]
}
