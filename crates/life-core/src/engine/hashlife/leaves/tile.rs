//! Leaves for plain Life: four tiles are stepped as 64x64 cells. Each generation makes one more ring of cells at the
//! edge invalid, but those rings never reach the central tile.

use fearless_simd::{Simd, prelude::*};

use crate::engine::kernel::square::{Square, next, rows};
use crate::engine::kernel::{Life, load, store};
use crate::pattern::Tile;

#[inline(always)]
pub(super) fn step<S: Simd>(simd: S, leaves: &[Tile; 4], generations: u32, result: &mut Tile) {
    let mut square = spread(simd, leaves);
    for _ in 0..generations {
        square = next(&mut Life::<1>, false, &square);
    }
    gather(&square, result);
}

/// Converts four tiles to a `Square`. Joins the left and right tiles into 64-bit rows, and regroups the rows: a tile
/// stores every fourth row together, and a `Square` every eighth.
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
