//! The canvas: the cells, and the strips that float over them.

mod notices;
mod overlay;
mod paint;
mod pointer;
mod screen;

use eframe::egui::emath::GuiRounding as _;
use eframe::egui::{Event, Role, Sense, Ui, WidgetInfo};

use self::screen::Screen;
use crate::state::{CanvasInput, Intent, Intents, Workbench};
use crate::views::script_events;

#[derive(Default)]
pub struct Canvas {
    layers: paint::Layers,
    pointer: pointer::Pointer,
}

impl Canvas {
    /// Takes up the room that is left, and reports what the pointer does there. `None` if there is no room.
    pub fn interact(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents) -> Option<Screen> {
        let pixels_per_point = ui.pixels_per_point();
        let rect = ui.available_rect_before_wrap().round_to_pixels(pixels_per_point);
        let size = (rect.size() * pixels_per_point).round();
        if size.min_elem() < 1.0 {
            if bench.tab().editor.gesture.is_some() {
                intents.push(Intent::Canvas(CanvasInput::Release));
            }
            return None;
        }
        let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Universe"));

        let screen = Screen { rect, pixels_per_point };
        let largest = ui.input(|input| input.max_texture_side) as u32 - 2;
        let size = [size.x, size.y].map(|side| (side as u32).min(largest));
        intents.push(Intent::Canvas(CanvasInput::Layout { size, pixels_per_point }));
        intents.extend(self.pointer.inputs(ui, &response, screen, bench).into_iter().map(Intent::Canvas));
        if bench.script_listens() && bench.dialog.is_none() {
            let click = |event: Event| {
                let Event::PointerButton { pos, button, pressed, modifiers } = event else { return None };
                let cell = pressed.then(|| bench.tab().camera.viewport.cell_at(screen.pixel_at(pos)));
                (!pressed || response.hovered())
                    .then(|| Intent::ScriptEvent(script_events::of_click(button, cell, modifiers)))
            };
            intents.extend(ui.input(|input| input.events.clone()).into_iter().filter_map(click));
        }
        Some(screen)
    }

    pub fn show(&mut self, ui: &mut Ui, screen: Screen, bench: &Workbench, intents: &mut Intents) {
        self.layers.paint(&ui.painter_at(screen.rect), screen, bench);
        overlay::show(ui, bench, intents, screen.rect);
    }
}
