//! Leaves of 16x16 cells in up to four bit planes. Four leaves make 32x32 cells, which a circuit steps in one pass.
//!
//! A plane is eight words of the leaf. Word n has row 2n in its low half, and row 2n + 1 in its high half.

use fearless_simd::{Simd, prelude::*, u32x8};

use crate::engine::kernel::layers::{self, Layout};
use crate::engine::kernel::{Logic, Rows, Triple, Word};
use crate::engine::kernels::LeafKernel;
use crate::pattern::Tile;

pub(super) const SIDE: usize = 16;
const WORDS: usize = SIDE / 2;
const LOW_HALF: u32 = 0xffff;

/// The even and the odd rows of 32x32 cells, a row in each lane.
struct EvenAndOdd;

impl Layout<2> for EvenAndOdd {
    #[inline(always)]
    fn rows<S: Simd>(&[even, odd]: &[Word<S>; 2]) -> Rows<S> {
        [triple(odd.slide::<15>(odd)), triple(even), triple(odd), triple(even.slide::<1>(even))]
    }
}

#[inline(always)]
fn triple<S: Simd>(rows: Word<S>) -> Triple<S> {
    Triple::new(rows << 1, rows, rows >> 1)
}

#[inline(always)]
pub(super) fn step<S: Simd, R: Logic>(
    simd: S,
    logic: &mut R,
    leaves: &[Tile; 4],
    generations: u32,
    from_odd: bool,
    result: &mut Tile,
) {
    *result = Tile::EMPTY;
    if const { R::PLANES <= 1 } && logic.planes() == 1 {
        let mut square = spread(simd, leaves, 0);
        for generation in 0..generations {
            square = logic.next(from_odd ^ (generation % 2 == 1), EvenAndOdd::rows(&square));
        }
        return gather(square, 0, result);
    }

    let count = logic.planes();
    let mut buffers = [[[Word::splat(simd, 0); 2]; LeafKernel::MAX_PLANES]; 2];
    let [mut squares, mut later] = buffers.each_mut();
    for (plane, square) in squares[..count].iter_mut().enumerate() {
        *square = spread(simd, leaves, plane);
    }
    for generation in 0..generations {
        let odd = from_odd ^ (generation % 2 == 1);
        layers::step::<S, R, EvenAndOdd, 2>(logic, odd, &squares[..count], &mut later[..count]);
        std::mem::swap(&mut squares, &mut later);
    }
    for (plane, &square) in squares[..count].iter().enumerate() {
        gather(square, plane, result);
    }
}

#[inline(always)]
fn spread<S: Simd>(simd: S, [nw, ne, sw, se]: &[Tile; 4], plane: usize) -> [Word<S>; 2] {
    let words = WORDS * plane..WORDS * (plane + 1);
    let west = u32x8::from_slice(simd, &nw.0[words.clone()]).combine(u32x8::from_slice(simd, &sw.0[words.clone()]));
    let east = u32x8::from_slice(simd, &ne.0[words.clone()]).combine(u32x8::from_slice(simd, &se.0[words]));
    [west & LOW_HALF | east << 16, west >> 16 | east & !LOW_HALF]
}

/// The inverse of [`spread`] for the middle 16 rows and columns.
#[inline(always)]
fn gather<S: Simd>([even, odd]: [Word<S>; 2], plane: usize, leaf: &mut Tile) {
    let words = even >> 8 & LOW_HALF | odd << 8 & !LOW_HALF;
    words.slide::<4>(words).split().0.store_slice(&mut leaf.0[WORDS * plane..][..WORDS]);
}

/// Cuts out of a tile the leaf whose top-left cell is at (x, y).
pub(super) fn leaf_at(planes: &[&Tile], (x, y): (usize, usize)) -> Tile {
    let mut leaf = Tile::EMPTY;
    for (words, tile) in leaf.0.chunks_exact_mut(WORDS).zip(planes) {
        let row = |row: usize| tile.row(y + row) >> x & LOW_HALF;
        words.iter_mut().enumerate().for_each(|(at, word)| *word = row(2 * at) | row(2 * at + 1) << 16);
    }
    leaf
}

/// The inverse of [`leaf_at`].
pub(super) fn draw(leaf: &Tile, (x, y): (usize, usize), planes: &mut [Tile]) {
    for (words, tile) in leaf.0.chunks_exact(WORDS).zip(planes) {
        for (at, word) in words.iter().enumerate() {
            *tile.row_mut(y + 2 * at) |= (word & LOW_HALF) << x;
            *tile.row_mut(y + 2 * at + 1) |= word >> 16 << x;
        }
    }
}
