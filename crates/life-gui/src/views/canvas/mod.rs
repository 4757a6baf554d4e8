//! The canvas: one view of the cells or two, and the strips that float over them.

mod labels;
mod layer;
mod notices;
mod overlay;
mod paint;
mod pen;
mod pointer;
mod screen;
mod story;

use eframe::egui::emath::GuiRounding as _;
use eframe::egui::{Event, Rect, Role, Sense, Stroke, Ui, WidgetInfo};

use self::screen::Screen;
use crate::state::{CanvasInput, Intent, Intents, Workbench};
use crate::views::script_events;
use crate::widgets::style;

#[derive(Default)]
pub struct Canvas {
    /// For the only view or the left one, and for the right one.
    layers: [paint::Layers; 2],
    labels: labels::Labels,
    pointer: pointer::Pointer,
}

impl Canvas {
    /// Takes up the room that is left, and reports what the pointer does there. `None` if there is no room.
    pub fn interact(&mut self, ui: &mut Ui, bench: &Workbench, intents: &mut Intents) -> Option<Screen> {
        let (tab, pixels_per_point) = (bench.tab(), ui.pixels_per_point());
        let whole =
            Screen { rect: ui.available_rect_before_wrap().round_to_pixels(pixels_per_point), pixels_per_point };
        if whole.rect.size().min_elem() * pixels_per_point < 4.0 {
            if tab.editor.gesture.is_some() {
                intents.push(Intent::Canvas(CanvasInput::Release));
            }
            return None;
        }
        let response = ui.allocate_rect(whole.rect, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Universe"));

        let mut screen = whole;
        if let Some(second) = &tab.second_view {
            let [first, other] = whole.halves(second.is_left);
            let is_in_other = ui.ctx().pointer_latest_pos().is_some_and(|position| other.rect.contains(position));
            let swaps = is_in_other && response.contains_pointer() && tab.editor.gesture.is_none();
            intents.extend(swaps.then_some(Intent::Canvas(CanvasInput::SwapViews)));
            screen = if swaps { other } else { first };
        }
        let (largest, time) = ui.input(|input| (input.max_texture_side as u32 - 2, input.time));
        let size = (screen.rect.size() * pixels_per_point).round();
        let size = [size.x, size.y].map(|side| (side as u32).min(largest));
        intents.push(Intent::Canvas(CanvasInput::Layout { size, pixels_per_point, time }));
        intents.extend(self.pointer.inputs(ui, &response, screen, bench).into_iter().map(Intent::Canvas));
        if bench.script_listens() && bench.dialog.is_none() {
            let click = |event: Event| {
                let Event::PointerButton { pos, button, pressed, modifiers } = event else { return None };
                let cell = pressed.then(|| tab.camera.viewport.cell_at(screen.pixel_at(pos)));
                (!pressed || response.hovered())
                    .then(|| Intent::ScriptEvent(script_events::of_click(button, cell, modifiers)))
            };
            intents.extend(ui.input(|input| input.events.clone()).into_iter().filter_map(click));
        }
        Some(whole)
    }

    pub fn show(&mut self, ui: &mut Ui, whole: Screen, bench: &Workbench, intents: &mut Intents) {
        let tab = bench.tab();
        let mut views = vec![(whole, &tab.camera)];
        if let Some(second) = &tab.second_view {
            let [first, other] = whole.halves(second.is_left);
            views = vec![(first, &tab.camera), (other, &second.camera)];
        }
        for &(screen, camera) in &views {
            let layers = &mut self.layers[usize::from(screen.rect.left() > whole.rect.left())];
            layers.paint(&ui.painter_at(screen.rect), screen, camera, bench);
            self.labels.show(ui, screen, &camera.viewport, bench, intents);
        }
        if let [(first, _), _] = views[..] {
            mark_two_views(ui, whole.rect, first.rect);
        }
        overlay::show(ui, bench, intents, whole.rect);
    }
}

/// A line between the views, and a bar over the view that keys and buttons act on.
fn mark_two_views(ui: &Ui, whole: Rect, first: Rect) {
    ui.painter().vline(whole.center().x, whole.y_range(), Stroke::new(3.0, ui.visuals().widgets.inactive.bg_fill));
    ui.painter().hline(first.x_range(), first.top() + 1.0, Stroke::new(2.0, style::accent(ui)));
}
