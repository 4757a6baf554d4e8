//! The end of the recursion: 64x64 cells, stepped directly.
//!
//! A row is a 64-bit lane, and row r is lane r / 8 of vector r % 8. The square fills eight 512-bit registers, and the
//! rows above and below a vector are whole vectors, except between the last and the first. What wraps around or falls
//! off at the edges spoils one more ring of cells each generation, and never reaches the central tile.

use std::hint::black_box;
use std::sync::OnceLock;
use std::time::Duration;

use fearless_simd::{Simd, prelude::*, u64x8};
use web_time::Instant;

use super::bytes;
use crate::engine::kernel::layers::{self, Layout, Patch};
use crate::engine::kernel::{Kernel, Logic, Rows, Triple, Word, load, specialised, store};
use crate::pattern::{MAX_PLANES, Tile};

type Square<S> = Patch<S>;

/// From a [`Square`] to the same square.
struct InPlace;

impl Layout<8> for InPlace {
    #[inline(always)]
    fn rows<S: Simd>(square: &Square<S>, pair: usize) -> Rows<S> {
        let above = if pair == 0 { lane_above(square[7]) } else { square[2 * pair - 1] };
        let below = if pair == 3 { lane_below(square[0]) } else { square[2 * pair + 2] };
        [triple(above), triple(square[2 * pair]), triple(square[2 * pair + 1]), triple(below)]
    }

    #[inline(always)]
    fn centres<S: Simd>(square: &Square<S>) -> Square<S> {
        *square
    }
}

/// For each plane, from four tiles to the tile in their middle, up to 16 generations later.
#[inline(never)]
pub(super) fn step(kernel: &Kernel, planes: &[[Tile; 4]], generations: u32, from_odd: bool, results: &mut [Tile]) {
    if let Some(file) = &kernel.file {
        let generations = generations as usize >> bytes::SCALE;
        return fearless_simd::dispatch!(kernel.instructions, _ => bytes::step(&file.tree, &planes[0], generations, &mut results[0]));
    }
    specialised!(kernel, |simd, logic| run(simd, logic, planes, generations, from_odd, results));
}

/// How long a full step takes on this processor, under the kernel's rule.
pub(in crate::engine) fn base_step_time(kernel: &Kernel) -> Duration {
    if kernel.file.is_some() {
        // The choice of engine reckons with 28 tiles in this time, and a tile of bytes takes about two base steps.
        return 56 * *kernel.base_step_time.get_or_init(|| time_step(kernel));
    }
    // A search makes thousands of universes, each with a kernel of its own.
    static OF_LIFE: OnceLock<Duration> = OnceLock::new();
    *(if kernel.is_life && kernel.planes == 1 { &OF_LIFE } else { &kernel.base_step_time })
        .get_or_init(|| time_step(kernel))
}

fn time_step(kernel: &Kernel) -> Duration {
    /// Intel's vector units run at a quarter of their speed for up to this long after a rest.
    const WARM_UP: Duration = Duration::from_micros(320);
    let squares = [[Tile::EMPTY; 4]; MAX_PLANES];
    let mut results = [Tile::EMPTY; MAX_PLANES];
    let start = Instant::now();
    let mut began = start;
    // A lap ends when the clock has moved. A browser's does so only every millisecond, and its first lap starts late.
    let lap = |_| {
        let mut steps = 0;
        loop {
            step(kernel, black_box(&squares[..kernel.planes]), 16, false, black_box(&mut results[..kernel.planes]));
            steps += 1;
            let now = Instant::now();
            if now > began {
                return (now - std::mem::replace(&mut began, now)) / steps;
            }
        }
    };
    (0u32..).take_while(|&done| done < 3 || start.elapsed() < WARM_UP).map(lap).skip(1).min().unwrap_or_default()
}

#[inline(always)]
fn run<S: Simd, R: Logic>(
    simd: S,
    logic: &mut R,
    planes: &[[Tile; 4]],
    generations: u32,
    from_odd: bool,
    results: &mut [Tile],
) {
    if const { R::PLANES == 1 } || (const { R::PLANES == 0 } && logic.planes() == 1) {
        let mut square = spread(simd, &planes[0]);
        for generation in 0..generations {
            square = next(logic, from_odd ^ (generation % 2 == 1), &square);
        }
        return gather(&square, &mut results[0]);
    }

    let count = logic.planes();
    let mut squares = [[Word::splat(simd, 0); 8]; MAX_PLANES];
    let mut later = squares;
    for plane in 0..count {
        squares[plane] = spread(simd, &planes[plane]);
    }
    for generation in 0..generations {
        let odd = from_odd ^ (generation % 2 == 1);
        layers::step::<S, R, InPlace, 8>(logic, odd, &squares[..count], &mut later[..count]);
        squares[..count].copy_from_slice(&later[..count]);
    }
    for plane in 0..count {
        gather(&squares[plane], &mut results[plane]);
    }
}

#[inline(always)]
fn rows<S: Simd>(word: Word<S>) -> u64x8<S> {
    word.bitcast()
}

#[inline(always)]
fn triple<S: Simd>(word: Word<S>) -> Triple<S> {
    Triple::new((rows(word) << 1).bitcast(), word, (rows(word) >> 1).bitcast())
}

#[inline(always)]
fn lane_above<S: Simd>(word: Word<S>) -> Word<S> {
    word.slide::<14>(word)
}

#[inline(always)]
fn lane_below<S: Simd>(word: Word<S>) -> Word<S> {
    word.slide::<2>(word)
}

#[inline(always)]
fn next<S: Simd>(logic: &mut impl Logic, odd: bool, square: &Square<S>) -> Square<S> {
    let r0 = triple(square[0]);
    let r1 = triple(square[1]);
    let r2 = triple(square[2]);
    let r7 = triple(square[7]);
    let [n0, n1] = logic.next(odd, [r7.shuffled(lane_above), r0, r1, r2]);
    let r3 = triple(square[3]);
    let r4 = triple(square[4]);
    let [n2, n3] = logic.next(odd, [r1, r2, r3, r4]);
    let r5 = triple(square[5]);
    let r6 = triple(square[6]);
    let [n4, n5] = logic.next(odd, [r3, r4, r5, r6]);
    let [n6, n7] = logic.next(odd, [r5, r6, r7, r0.shuffled(lane_below)]);
    [n0, n1, n2, n3, n4, n5, n6, n7]
}

/// Joins left and right tiles into 64-bit rows, and deals a tile's every-fourth rows into every-eighth ones.
#[inline(always)]
fn spread<S: Simd>(simd: S, [nw, ne, sw, se]: &[Tile; 4]) -> Square<S> {
    let (nw, ne, sw, se) = (load(simd, nw), load(simd, ne), load(simd, sw), load(simd, se));
    let mut square = [nw[0]; 8];
    for half in 0..2 {
        let (north, south) = (nw[half].interleave(ne[half]), sw[half].interleave(se[half]));
        for (at, north, south) in [(half, north.0, south.0), (half + 2, north.1, south.1)] {
            let (even, odd) = rows(north).deinterleave(rows(south));
            square[at] = even.bitcast();
            square[at + 4] = odd.bitcast();
        }
    }
    square
}

/// The inverse of [`spread`] for the middle 32 rows and columns.
#[inline(always)]
fn gather<S: Simd>(square: &Square<S>, tile: &mut Tile) {
    let mut middle = [square[0]; 4];
    for at in 0..4 {
        let (north, south) = rows(square[at]).interleave(rows(square[at + 4]));
        middle[at] = (north.slide::<4>(south) >> 16).bitcast();
    }
    store([middle[0].unzip_low(middle[2]), middle[1].unzip_low(middle[3])], tile);
}
