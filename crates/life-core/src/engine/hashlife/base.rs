//! The end of the recursion: 64x64 cells, stepped directly. The rings that this spoils never reach the central tile.

use std::hint::black_box;
use std::sync::OnceLock;
use std::time::Duration;

use fearless_simd::{Simd, prelude::*};
use web_time::Instant;

use super::bytes;
use crate::engine::kernel::layers;
use crate::engine::kernel::square::{InPlace, Square, next, rows};
use crate::engine::kernel::{Kernel, Logic, Word, load, specialised, store};
use crate::pattern::{MAX_PLANES, Tile};

/// For each plane, from four tiles to the tile in their middle, up to 16 generations later.
#[inline(never)]
pub(super) fn step(kernel: &Kernel, planes: &[[Tile; 4]], generations: u32, from_odd: bool, results: &mut [Tile]) {
    if let Some(file) = &kernel.file {
        let generations = generations as usize >> bytes::SCALE;
        return fearless_simd::dispatch!(kernel.instructions, _ => bytes::step(file, &planes[0], generations, &mut results[0]));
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
