//! Hexagonal and triangular cells.
//!
//! Each cell has a *brick*: the rectangle that it would have if it were square. Hexagons lie in rows that are each half a
//! cell left of the row above, and the corners of a brick belong to the four cells above and below it. A triangle is
//! twice as wide as its brick, so it reaches into the bricks left and right of it.

use super::{Raster, Viewport};
use crate::pattern::Point;
use crate::rule::Tiling;

/// Cells of fewer pixels a side than this are drawn as their bricks.
const SMALLEST_SHAPE: i64 = 4;
/// Cells of at least this many pixels a side are separated by a line.
const SMALLEST_SPACED: i64 = 6;

impl Viewport {
    /// Which cell the pixel (`x`, `y`) of a brick belongs to, as an offset in columns and rows from the brick's own
    /// cell.
    pub(super) fn owner(&self, [x, y]: [i64; 2], brick_height: i64, points_up: bool) -> (i64, i64) {
        let side = i64::from(self.scale().cell_pixels());
        let (is_right, from_middle) = (2 * x + 1 > side, (2 * x + 1 - side).abs());
        match self.tiling() {
            _ if side < SMALLEST_SHAPE => (0, 0),
            Tiling::Hexagonal => {
                // How much of the brick's top and bottom belongs to other hexagons at this x, in twelfths of a pixel.
                // At the brick's corners it is a sixth of the side.
                let cut = 4 * from_middle - 2 * side;
                match () {
                    () if 12 * y + 6 < cut => (i64::from(is_right) - 1, -1),
                    () if 12 * (side - y) - 6 < cut => (is_right.into(), 1),
                    () => (0, 0),
                }
            }
            Tiling::Triangular => {
                let from_tip = if points_up { 2 * y + 1 } else { 2 * (brick_height - y) - 1 };
                let is_own = from_middle * brick_height <= from_tip * side;
                (if is_own { 0 } else { 2 * i64::from(is_right) - 1 }, 0)
            }
            Tiling::Square => (0, 0),
        }
    }

    /// The corners of one cell, in pixels.
    pub fn corners_of(&self, cell: &Point) -> Vec<[f32; 2]> {
        let ([left, top], side) = (self.pixel_at(cell), self.scale().cell_pixels() as f32);
        let corners: &[[f32; 2]] = match self.tiling() {
            Tiling::Hexagonal => &[[3.0, -1.0], [6.0, 1.0], [6.0, 5.0], [3.0, 7.0], [0.0, 5.0], [0.0, 1.0]],
            Tiling::Triangular if self.points_up(cell) => &[[3.0, 0.0], [9.0, 6.0], [-3.0, 6.0]],
            Tiling::Triangular => &[[-3.0, 0.0], [9.0, 0.0], [3.0, 6.0]],
            Tiling::Square => &[[0.0, 0.0], [6.0, 0.0], [6.0, 6.0], [0.0, 6.0]],
        };
        // The corners are in sixths of the brick.
        let height = self.height_of(&cell.y) as f32;
        corners.iter().map(|[x, y]| [left as f32 + x * side / 6.0, top as f32 + y * height / 6.0]).collect()
    }
}

impl Raster {
    /// For a [hexagonal](Viewport::with_tiling) view, the same samples as hexagons, with one for each pixel.
    pub fn as_hexagons(&self, viewport: &Viewport) -> Self {
        self.in_shapes(viewport, 0)
    }

    /// For a view of [hexagons or triangles](Viewport::under), the same samples in those shapes, with one for each pixel.
    /// The lines between the cells get the sample `line`.
    pub fn in_shapes(&self, viewport: &Viewport, line: u8) -> Self {
        let side = i64::from(viewport.scale().cell_pixels());
        let [width, height] = viewport.size().map(|side| side as usize);
        let mut samples = Vec::with_capacity(width * height);
        // The cell of each pixel in the previous row of pixels.
        let mut above = vec![(0, 0); width];
        for y in 0..height as i64 {
            let first = Point::new(self.corner.x.clone(), viewport.brick_at([0, y]).y);
            let row = i64::try_from((&first.y - &self.corner.y) >> viewport.scale().shrink_exponent()).unwrap_or(-1);
            let ([left, top], brick_height) = (viewport.pixel_at(&first), viewport.height_of(&first.y));
            // The shapes repeat every two bricks, so compute the pixels of two bricks and reuse them along the row.
            let first_points_up = viewport.points_up(&first);
            let owner = |x: i64| {
                let (dx, dy) = viewport.owner([x % side, y - top], brick_height, first_points_up != (x >= side));
                (x / side + dx, row + dy)
            };
            let owners: Vec<_> = (0..2 * side).map(owner).collect();
            let cells = (0..).step_by(2).flat_map(|column| owners.iter().map(move |&(dx, row)| (column + dx, row)));
            let mut before = (0, 0);
            for (x, (cell, above)) in cells.skip(left.unsigned_abs() as usize).zip(&mut above).enumerate() {
                let is_line = side >= SMALLEST_SPACED && ((x > 0 && cell != before) || (y > 0 && cell != *above));
                let is_inside = (0..self.columns as i64).contains(&cell.0) && (0..self.rows as i64).contains(&cell.1);
                samples.push(match () {
                    () if is_line => line,
                    () if is_inside => self.samples[cell.1 as usize * self.columns + cell.0 as usize],
                    () => 0,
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
