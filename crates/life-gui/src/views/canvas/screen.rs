//! Between the screen's points and the camera's pixels.

use eframe::egui::{Pos2, Rect, Vec2};
use life_core::{BigInt, Point, Viewport};

/// Where the canvas is on the screen. The camera counts in physical pixels, so that cells are crisp at any scaling.
#[derive(Clone, Copy)]
pub struct Screen {
    pub rect: Rect,
    pub pixels_per_point: f32,
}

impl Screen {
    /// Two halves of one size, side by side.
    pub fn halves(self, is_right_first: bool) -> [Self; 2] {
        let width = (self.rect.width() * self.pixels_per_point / 2.0).floor() / self.pixels_per_point;
        let (left, right) =
            (self.rect.with_max_x(self.rect.left() + width), self.rect.with_min_x(self.rect.right() - width));
        if is_right_first { [right, left] } else { [left, right] }.map(|rect| Self { rect, ..self })
    }

    pub fn pixel_at(self, position: Pos2) -> [i64; 2] {
        let offset = (position - self.rect.min) * self.pixels_per_point;
        [offset.x.floor() as i64, offset.y.floor() as i64]
    }

    pub fn position_of(self, [x, y]: [i64; 2]) -> Pos2 {
        self.rect.min + Vec2::new(x as f32, y as f32) / self.pixels_per_point
    }

    /// The parallelogram around some hexagons, without what lies far outside the canvas.
    pub fn corners_of(self, cells: &life_core::Rect, viewport: &Viewport) -> Vec<Pos2> {
        let Some(cells) = cells.intersection(&viewport.cells()) else { return Vec::new() };
        let (first, past_last) = (cells.top_left(), cells.bottom_right() + &Point::new(1, 1));
        let quarter = Vec2::X * viewport.scale().cell_pixels() as f32 / 4.0 / self.pixels_per_point;
        let corners =
            [(&first.x, &first.y), (&past_last.x, &first.y), (&past_last.x, &past_last.y), (&first.x, &past_last.y)];
        corners.map(|(x, y)| self.position_of(viewport.pixel_at(&Point::new(x.clone(), y.clone()))) + quarter).into()
    }

    /// Where some cells are, cut off not far outside the canvas.
    pub fn rect_of(self, cells: &life_core::Rect, viewport: &Viewport) -> Rect {
        let (first, past_last) =
            (viewport.pixel_at(cells.top_left()), viewport.pixel_at(&(cells.bottom_right() + &Point::new(1, 1))));
        // Hexagons slant, so there the other two corners are the outer ones.
        let outer = |x: &BigInt, y: &BigInt| viewport.pixel_at(&Point::new(x.clone(), y.clone()))[0];
        let first = [outer(&cells.top_left().x, &cells.bottom_right().y), first[1]];
        let past_last = [outer(&(&cells.bottom_right().x + 1u8), &cells.top_left().y), past_last[1]];
        let near = self.rect.expand(50.0);
        Rect::from_min_max(
            near.clamp(self.position_of(first)),
            near.clamp(self.position_of([0, 1].map(|axis| past_last[axis].max(first[axis] + 1)))),
        )
    }
}
