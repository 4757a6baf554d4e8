//! Between the screen's points and the camera's pixels.

use eframe::egui::{Pos2, Rect, Vec2};
use life_core::{Point, Viewport};

/// Where the canvas is on the screen. The camera counts in physical pixels, so that cells are crisp at any scaling.
#[derive(Clone, Copy)]
pub struct Screen {
    pub rect: Rect,
    pub pixels_per_point: f32,
}

impl Screen {
    pub fn pixel_at(self, position: Pos2) -> [i64; 2] {
        let offset = (position - self.rect.min) * self.pixels_per_point;
        [offset.x.floor() as i64, offset.y.floor() as i64]
    }

    pub fn position_of(self, [x, y]: [i64; 2]) -> Pos2 {
        self.rect.min + Vec2::new(x as f32, y as f32) / self.pixels_per_point
    }

    /// Where some cells are, cut off not far outside the canvas.
    pub fn rect_of(self, cells: &life_core::Rect, viewport: &Viewport) -> Rect {
        let (first, past_last) =
            (viewport.pixel_at(cells.top_left()), viewport.pixel_at(&(cells.bottom_right() + &Point::new(1, 1))));
        let near = self.rect.expand(50.0);
        Rect::from_min_max(
            near.clamp(self.position_of(first)),
            near.clamp(self.position_of([0, 1].map(|axis| past_last[axis].max(first[axis] + 1)))),
        )
    }
}
