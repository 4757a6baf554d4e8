//! Drawing the lines over the cells: the grid, outlines, handles and rings.

use eframe::egui::{Color32, Mesh, Painter, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use life_core::{Generation, Grid, Point, Tally, Tiling, Viewport};

use super::screen::Screen;

/// One view to draw on, and its colours.
pub struct Pen<'a> {
    pub painter: &'a Painter,
    pub screen: Screen,
    pub viewport: &'a Viewport,
    pub background: Color32,
    pub is_light: bool,
}

impl Pen<'_> {
    /// Outlines must stand out from the cells of every theme.
    pub fn ink(&self) -> Color32 {
        if self.is_light { Color32::from_rgb(30, 100, 220) } else { Color32::from_rgb(110, 170, 255) }
    }

    /// The colours of a grid line, and of every tenth.
    pub fn grid_colours(&self) -> [Color32; 2] {
        let ink = if self.is_light { Color32::BLACK } else { Color32::from_rgb(190, 205, 230) };
        [0.055, 0.115].map(|share| self.background.lerp_to_gamma(ink, share))
    }

    pub fn outline(&self, cells: &life_core::Rect, colour: Color32, opacity: f32) {
        let (fill, stroke) = (colour.gamma_multiply(opacity), Stroke::new(1.0, colour));
        if self.viewport.is_hexagonal() {
            self.painter.add(Shape::convex_polygon(self.screen.corners_of(cells, self.viewport), fill, stroke));
        } else {
            self.painter.rect(self.screen.rect_of(cells, self.viewport), 0, fill, stroke, StrokeKind::Outside);
        }
    }

    /// Around one cell, in its shape.
    pub fn cursor(&self, cell: &Point) {
        if self.viewport.tiling() == Tiling::Square {
            return self.outline(&life_core::Rect::spanning(cell, cell), self.ink(), 0.0);
        }
        let position = |corner: [f32; 2]| self.screen.rect.min + Vec2::from(corner) / self.screen.pixels_per_point;
        let corners = self.viewport.corners_of(cell).into_iter().map(position).collect();
        self.painter.add(Shape::closed_line(corners, Stroke::new(1.5, self.ink())));
    }

    pub fn handle(&self, pixel: [i64; 2]) {
        let square = Rect::from_center_size(self.screen.position_of(pixel), Vec2::splat(7.0));
        self.painter.rect(square, 1, self.background, Stroke::new(1.5, self.ink()), StrokeKind::Inside);
    }

    /// For square cells. The lines fade in as cells grow, and part live cells from each other.
    pub fn grid_lines(&self) {
        let Self { screen, viewport, .. } = *self;
        let cell = i64::from(viewport.scale().cell_pixels());
        let opacity = ((cell as f32 / screen.pixels_per_point - 3.0) / 5.0).min(1.0);
        if opacity <= 0.0 {
            return;
        }
        let [minor, major] = self.grid_colours().map(|colour| colour.gamma_multiply(opacity));
        let first = viewport.cell_at([0, 0]);
        let (start, thickness) = (viewport.pixel_at(&first), 1.0 / screen.pixels_per_point);
        let mut mesh = Mesh::default();
        for (axis, coordinate) in [&first.x, &first.y].into_iter().enumerate() {
            let units = i64::try_from(coordinate % 10u8).unwrap_or(0);
            for (number, pixel) in (units..).zip((start[axis]..viewport.size()[axis].into()).step_by(cell as usize)) {
                let (corner, size) = match axis {
                    0 => ([pixel, 0], vec2(thickness, screen.rect.height())),
                    _ => ([0, pixel], vec2(screen.rect.width(), thickness)),
                };
                mesh.add_colored_rect(
                    Rect::from_min_size(screen.position_of(corner), size),
                    if number % 10 == 0 { major } else { minor },
                );
            }
        }
        self.painter.add(mesh);
    }

    /// Covers what lies outside a bounded grid, and draws its edge.
    pub fn bounded_grid(&self, grid: &Grid, edge: Color32) {
        let Self { painter, screen, viewport, .. } = *self;
        let canvas = screen.rect;
        let (seen, margin) = (viewport.cells(), Point::new(8, 8));
        let around = life_core::Rect::spanning(&(seen.top_left() - &margin), &(seen.bottom_right() + &margin));
        if let Some(cells) = grid.clip(&around)
            && viewport.is_hexagonal()
        {
            return self.outline(&cells, edge, 0.0);
        }
        let inside =
            grid.clip(&around).map_or(Rect::from_min_size(canvas.min - Vec2::splat(9.0), Vec2::ZERO), |cells| {
                screen.rect_of(&cells, viewport)
            });
        let outside = self.background.lerp_to_gamma(Color32::from_rgb(110, 125, 150), 0.16);
        for band in [
            canvas.with_max_y(inside.top()),
            canvas.with_min_y(inside.bottom()),
            canvas.with_max_x(inside.left()),
            canvas.with_min_x(inside.right()),
        ] {
            painter.rect_filled(band, 0, outside);
        }
        painter.rect_stroke(inside, 0, Stroke::new(1.0, edge), StrokeKind::Outside);
    }

    /// Rings the objects of a row of the census.
    pub fn rings(&self, tally: &Tally, generation: &Generation) {
        const MOST_RINGS: usize = 5000;
        let (seen, ink) = (self.viewport.cells(), self.ink());
        for place in tally.places_at(generation).filter(|place| place.intersection(&seen).is_some()).take(MOST_RINGS) {
            let ring = self.screen.rect_of(&place, self.viewport).expand(3.0);
            self.painter.rect(ring, 4, ink.gamma_multiply(0.15), Stroke::new(1.5, ink), StrokeKind::Outside);
        }
    }
}
