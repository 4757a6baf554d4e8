//! Which part of the plane is seen, and how large.

use std::fmt;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::pattern::{Level, MAX_LEVEL, Point, Rect};
use crate::rule::{Rule, Tiling};

/// A row of triangles is so many quarters of a cell high, which makes the triangles nearly equilateral.
pub(super) const TRIANGLE_QUARTERS: u8 = 7;

/// How large cells appear: either a cell is a whole number of pixels wide, or a pixel is a power of two of cells wide.
/// So cells are always crisp.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Scale {
    /// A cell is `pixels` pixels wide, or a pixel is 2^`shrink` cells wide. Either `pixels` is 1 or `shrink` is 0.
    pixels: u32,
    pub(super) shrink: Level,
}

impl Scale {
    /// The sides of a cell, in pixels, that zooming steps through.
    const STEPS: [u32; 12] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];

    /// The scale at which a cell is `pixels` pixels wide, from 1 to 1,024.
    pub fn pixels(pixels: u32) -> Self {
        Self { pixels: pixels.clamp(1, 1024), shrink: 0 }
    }

    /// The scale at which a pixel is 2^`exponent` cells wide.
    pub fn shrunk(exponent: u32) -> Self {
        Self { pixels: 1, shrink: exponent.min(MAX_LEVEL) }
    }

    /// The largest zoom step at which a rectangle of cells fits in `width` by `height` pixels.
    pub fn fitting(rect: &Rect, width: u32, height: u32) -> Self {
        let sides = [(rect.width(), width.max(1)), (rect.height(), height.max(1))];
        let fits = |pixels: &u32| sides.iter().all(|(cells, room)| cells * pixels <= (*room).into());
        let shrink = |(cells, room): &(BigInt, u32)| ((cells - 1u8) / room).bits() as Level;
        Self::STEPS
            .into_iter()
            .rfind(fits)
            .map_or_else(|| Self::shrunk(sides.iter().map(shrink).max().unwrap_or(0)), Self::pixels)
    }

    /// The next larger step, up to 64 pixels.
    pub fn larger(self) -> Self {
        match self.shrink {
            0 => Self::STEPS.into_iter().find(|&pixels| pixels > self.pixels).map_or(self, Self::pixels),
            shrink => Self::shrunk(shrink - 1),
        }
    }

    /// The next smaller step.
    pub fn smaller(self) -> Self {
        Self::STEPS
            .into_iter()
            .rfind(|&pixels| pixels < self.pixels)
            .map_or(Self::shrunk(self.shrink + 1), Self::pixels)
    }

    /// The width of a cell in pixels; 1 when cells are smaller than a pixel.
    pub fn cell_pixels(self) -> u32 {
        self.pixels
    }

    /// A pixel is 2 to this power cells wide; 0 when cells are at least as large as a pixel.
    pub fn shrink_exponent(self) -> u32 {
        self.shrink
    }

    /// The pixel at which a column or row starts, counted from the origin of the plane.
    fn pixel_of(self, cell: &BigInt) -> BigInt {
        (cell * self.pixels) >> self.shrink
    }

    fn cell_of(self, pixel: &BigInt) -> BigInt {
        pixel.div_floor(&self.pixels.into()) << self.shrink
    }
}

impl Ord for Scale {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (self.pixels, other.shrink).cmp(&(other.pixels, self.shrink))
    }
}

impl PartialOrd for Scale {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// `8 px`, `1:16` or `1:2^40`.
impl fmt::Display for Scale {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.shrink {
            0 => write!(formatter, "{} px", self.pixels),
            1..=13 => write!(formatter, "1:{}", 1 << self.shrink),
            shrink => write!(formatter, "1:2^{shrink}"),
        }
    }
}

/// A window on the plane. Its pixels count from its top-left corner.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Viewport {
    scale: Scale,
    /// The pixel in the middle of the view, counted from the origin of the plane.
    middle: Point,
    size: [u32; 2],
    tiling: Tiling,
    /// On triangles, whether the cell (0, 0) points up.
    origin_points_up: bool,
}

impl Viewport {
    /// A view of `size` pixels, width and height, with a rectangle in its middle.
    pub fn centred_on(rect: &Rect, scale: Scale, size: [u32; 2]) -> Self {
        let twice_the_middle = &(rect.top_left() + rect.bottom_right()) + &Point::new(1, 1);
        Self {
            scale,
            middle: Point::new(scale.pixel_of(&twice_the_middle.x) >> 1, scale.pixel_of(&twice_the_middle.y) >> 1),
            size,
            tiling: Tiling::Square,
            origin_points_up: false,
        }
    }

    /// The same view around the same cell, with squares or hexagons. For triangles too, use [`under`](Self::under).
    pub fn with_tiling(self, tiling: Tiling) -> Self {
        self.shaped(if tiling == Tiling::Hexagonal { tiling } else { Tiling::Square })
    }

    /// The same view around the same cell, with the cells in the shape that a rule gives them. Unless those are squares,
    /// a [`Raster`](super::Raster) must be taken [in shapes](super::Raster::in_shapes).
    pub fn under(self, rule: &Rule) -> Self {
        let origin_points_up = rule.grid().is_some_and(|grid| (grid.corner().0 + grid.corner().1) % 2 != 0);
        Self { origin_points_up, ..self.shaped(rule.tiling()) }
    }

    fn shaped(mut self, tiling: Tiling) -> Self {
        if tiling != self.tiling {
            let y = self.unstretched(&self.middle.y);
            self.middle.x -= (&y >> 1u8) * (i8::from(tiling == Tiling::Hexagonal) - i8::from(self.is_hexagonal()));
            self.tiling = tiling;
            self.middle.y = self.stretched(y);
        }
        self
    }

    /// The shape of its cells.
    pub fn tiling(&self) -> Tiling {
        self.tiling
    }

    /// Whether its cells are hexagons.
    pub fn is_hexagonal(&self) -> bool {
        self.tiling == Tiling::Hexagonal
    }

    /// The area that the cells of `rect` take up when drawn on a tiling, measured in square cells. Use it to
    /// [fit](Scale::fitting) them into a view.
    pub fn extent(rect: &Rect, tiling: Tiling) -> Rect {
        let margin = match tiling {
            Tiling::Hexagonal => Point::new((rect.height() + 3u8) / 4u8, 0),
            Tiling::Triangular => Point::new(1, (rect.height() * (TRIANGLE_QUARTERS - 4) + 7u8) / 8u8),
            Tiling::Square => Point::default(),
        };
        Rect::spanning(&(rect.top_left() - &margin), &(rect.bottom_right() + &margin))
    }

    /// A view of squares that holds all the cells of this one.
    pub(super) fn in_squares(&self) -> Self {
        let ([width, height], margin) = (self.size, 4 * self.scale.pixels + 4);
        let size = match self.tiling {
            Tiling::Square => self.size,
            Tiling::Hexagonal => [width + height / 2 + margin, height + margin],
            Tiling::Triangular => [width + margin, height / u32::from(TRIANGLE_QUARTERS) * 4 + margin + 4],
        };
        Self { size, ..self.clone().shaped(Tiling::Square) }
    }

    /// How many pixels a row of hexagons is shifted to the left; 0 on other tilings.
    fn slant_of(&self, row: &BigInt) -> BigInt {
        if self.is_hexagonal() { self.scale.pixel_of(row) >> 1u8 } else { BigInt::ZERO }
    }

    /// Converts a pixel's y on the square tiling to its y on this tiling. Only rows of triangles differ, being taller.
    fn stretched(&self, y: BigInt) -> BigInt {
        if self.tiling == Tiling::Triangular { (y * TRIANGLE_QUARTERS) >> 2u8 } else { y }
    }

    fn unstretched(&self, y: &BigInt) -> BigInt {
        if self.tiling == Tiling::Triangular { (y * 4u8 + 3u8).div_floor(&TRIANGLE_QUARTERS.into()) } else { y.clone() }
    }

    /// The height of a row of cells, in pixels.
    pub(super) fn height_of(&self, row: &BigInt) -> i64 {
        let top = self.scale.pixel_of(row);
        (self.stretched(&top + self.scale.pixels) - self.stretched(top)).to_i64().unwrap_or(1)
    }

    pub(super) fn points_up(&self, cell: &Point) -> bool {
        (&cell.x + &cell.y).bit(0) != self.origin_points_up
    }

    /// How large cells appear.
    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Changes the size around the same middle.
    pub fn resize(&mut self, size: [u32; 2]) {
        self.size = size;
    }

    /// Moves the view by some pixels; the cells appear to go the other way.
    pub fn pan(&mut self, dx: i64, dy: i64) {
        self.middle = &self.middle + &Point::new(dx, dy);
    }

    /// Changes the scale, so that the cell under the pixel (`x`, `y`) stays under that pixel.
    pub fn zoom(&mut self, scale: Scale, [x, y]: [i64; 2]) {
        let (old, fixed) = (self.scale, self.on_plane([x, y]));
        // Rescale the middle of the pixel, so that zooming in and out again comes back to the same place.
        let rescaled = |pixel: &BigInt| {
            (((pixel * 2u8 + 1u8) * scale.pixels) << old.shrink).div_floor(&(2 * old.pixels).into()) >> scale.shrink
        };
        self.middle = &(&self.middle - &fixed) + &Point::new(rescaled(&fixed.x), rescaled(&fixed.y));
        self.scale = scale;
    }

    /// The cell under a pixel. If the pixel covers many cells, the top-left one.
    pub fn cell_at(&self, pixel: [i64; 2]) -> Point {
        let brick = self.brick_at(pixel);
        if self.tiling == Tiling::Square {
            return brick;
        }
        let [left, top] = self.pixel_at(&brick);
        let (dx, dy) = self.owner([pixel[0] - left, pixel[1] - top], self.height_of(&brick.y), self.points_up(&brick));
        &brick + &Point::new(dx, dy)
    }

    /// The cell that would be under a pixel if cells were rectangles.
    pub(super) fn brick_at(&self, pixel: [i64; 2]) -> Point {
        let on_plane = self.on_plane(pixel);
        let row = self.scale.cell_of(&self.unstretched(&on_plane.y));
        Point::new(self.scale.cell_of(&(on_plane.x + self.slant_of(&row))), row)
    }

    /// The pixel of the view in which a cell starts. Each coordinate is clamped to a billion pixels either way.
    pub fn pixel_at(&self, cell: &Point) -> [i64; 2] {
        const FAR: f64 = 1e9;
        let (x, y) =
            (self.scale.pixel_of(&cell.x) - self.slant_of(&cell.y), self.stretched(self.scale.pixel_of(&cell.y)));
        let pixel = &Point::new(x, y) - &self.on_plane([0, 0]);
        [pixel.x, pixel.y].map(|along| along.to_f64().unwrap_or(FAR).clamp(-FAR, FAR) as i64)
    }

    /// All the cells that are seen.
    pub fn cells(&self) -> Rect {
        if self.tiling != Tiling::Square {
            return self.in_squares().cells();
        }
        let last_of_pixel = (BigInt::from(1) << self.scale.shrink) - 1u8;
        let last = self.cell_at(self.size.map(|side| i64::from(side.max(1)) - 1));
        Rect::spanning(&self.cell_at([0, 0]), &(&last + &Point::new(last_of_pixel.clone(), last_of_pixel)))
    }

    fn on_plane(&self, [x, y]: [i64; 2]) -> Point {
        &self.middle + &Point::new(x - i64::from(self.size[0] / 2), y - i64::from(self.size[1] / 2))
    }
}
