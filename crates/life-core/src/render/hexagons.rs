//! Hexagonal cells. Each row lies half a cell left of the one above, like bricks, and the corners of a brick belong to
//! the four cells above and below it.

use super::{Raster, Viewport};
use crate::pattern::Point;

/// Smaller cells stay bricks.
const SMALLEST_HEXAGON: i64 = 4;
/// From this size on, a line of background parts the cells.
const SMALLEST_SPACED: i64 = 6;

/// From a brick of `side` pixels to the cell that a pixel of it belongs to.
pub(super) fn owner([x, y]: [i64; 2], side: i64) -> (i64, i64) {
    let right = i64::from(2 * x + 1 > side);
    // In twelfths of a pixel: at its corners a hexagon is a sixth of the side lower than its brick.
    let cut = 4 * (2 * x + 1 - side).abs() - 2 * side;
    match side {
        ..SMALLEST_HEXAGON => (0, 0),
        _ if 12 * y + 6 < cut => (right - 1, -1),
        _ if 12 * (side - y) - 6 < cut => (right, 1),
        _ => (0, 0),
    }
}

impl Raster {
    /// For a [hexagonal](Viewport::with_tiling) view, the same samples as hexagons, with one for each pixel.
    pub fn as_hexagons(&self, viewport: &Viewport) -> Self {
        let side = i64::from(viewport.scale().cell_pixels());
        let owners: Vec<(i64, i64)> = (0..side * side).map(|at| owner([at % side, at / side], side)).collect();
        let [width, height] = viewport.size().map(|side| side as usize);
        let top = viewport.pixel_at(&self.corner)[1];
        let mut samples = Vec::with_capacity(width * height);
        // The cell of each pixel in the last row.
        let mut above = vec![(0, 0); width];
        for y in 0..height as i64 {
            let row = (y - top).div_euclid(side);
            let down = num_bigint::BigInt::from(row) << viewport.scale().shrink_exponent();
            let left = viewport.pixel_at(&(&self.corner + &Point::new(0, down)))[0];
            let owners = &owners[((y - top).rem_euclid(side) * side) as usize..][..side as usize];
            let bricks = (0..).flat_map(|column| owners.iter().map(move |(dx, dy)| (column + dx, row + dy)));
            let mut before = (0, 0);
            for (cell, above) in bricks.skip(left.unsigned_abs() as usize).zip(&mut above) {
                let is_edge = side >= SMALLEST_SPACED && (cell != before || cell != *above);
                let is_inside = (0..self.columns as i64).contains(&cell.0) && (0..self.rows as i64).contains(&cell.1);
                samples.push(if is_inside && !is_edge {
                    self.samples[cell.1 as usize * self.columns + cell.0 as usize]
                } else {
                    0
                });
                before = cell;
                *above = cell;
            }
        }
        Self {
            samples,
            columns: width,
            rows: height,
            offset: [0, 0],
            corner: self.corner.clone(),
            meaning: self.meaning,
        }
    }
}
