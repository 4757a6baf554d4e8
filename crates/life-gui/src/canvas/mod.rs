//! The canvas: the cells, and the strips that float over them.

mod overlay;
mod paint;
mod pointer;

use eframe::egui::{Pos2, Rect, Role, Sense, Ui, Vec2, WidgetInfo, emath::GuiRounding as _};
use life_core::{Point, Viewport};

use super::app::App;

#[derive(Default)]
pub struct Canvas {
    layers: paint::Layers,
    wheel: pointer::Wheel,
}

/// Where the canvas is on the screen. The camera counts in physical pixels, so that cells are crisp at any scaling.
#[derive(Clone, Copy)]
struct Screen {
    rect: Rect,
    pixels_per_point: f32,
}

impl Screen {
    fn pixel_at(self, position: Pos2) -> [i64; 2] {
        let offset = (position - self.rect.min) * self.pixels_per_point;
        [offset.x.floor() as i64, offset.y.floor() as i64]
    }

    fn position_of(self, [x, y]: [i64; 2]) -> Pos2 {
        self.rect.min + Vec2::new(x as f32, y as f32) / self.pixels_per_point
    }

    /// Where some cells are, cut off not far outside the canvas.
    fn rect_of(self, cells: &life_core::Rect, viewport: &Viewport) -> Rect {
        let (first, past_last) =
            (viewport.pixel_at(cells.top_left()), viewport.pixel_at(&(cells.bottom_right() + &Point::new(1, 1))));
        let near = self.rect.expand(50.0);
        Rect::from_min_max(
            near.clamp(self.position_of(first)),
            near.clamp(self.position_of([0, 1].map(|axis| past_last[axis].max(first[axis] + 1)))),
        )
    }
}

pub fn show(app: &mut App, ui: &mut Ui) {
    let pixels_per_point = ui.pixels_per_point();
    let rect = ui.available_rect_before_wrap().round_to_pixels(pixels_per_point);
    let size = (rect.size() * pixels_per_point).round();
    if size.min_elem() < 1.0 {
        return app.end_gesture();
    }
    let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Universe"));

    let (screen, cells, snapshot) = (Screen { rect, pixels_per_point }, app.cells().clone(), app.snapshot.clone());
    let largest = ui.input(|input| input.max_texture_side) as u32 - 2;
    let size = [size.x, size.y].map(|side| (side as u32).min(largest));
    if app.editor.gesture.is_none() && app.camera.update(size, pixels_per_point, &cells, snapshot.rule().grid()) {
        ui.ctx().request_repaint();
    }
    pointer::handle(app, ui, &response, screen);
    paint::paint(app, &ui.painter_at(rect), screen);
    overlay::show(app, ui, rect);
}
