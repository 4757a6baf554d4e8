//! The pointer on the canvas.

use eframe::egui::{CursorIcon, Event, MouseWheelSource, MouseWheelUnit, PointerButton, Popup, Pos2, Response, Ui};

use super::screen::Screen;
use crate::state::editor::{Gesture, Tool};
use crate::state::handles::Sides;
use crate::state::{CanvasInput, Workbench};

#[derive(Default)]
pub struct Pointer {
    /// Wheels and pinches come in amounts of any size. This is what has not yet made a whole zoom step.
    zoom: f32,
    last_wheel_click: f64,
    /// As of the last frame, since a quick click closes a menu before the canvas sees the press.
    was_menu_open: bool,
}

impl Pointer {
    /// Goes through the raw events, so that a stroke has every point and a click shorter than a frame still counts.
    pub fn inputs(&mut self, ui: &Ui, response: &Response, screen: Screen, bench: &Workbench) -> Vec<CanvasInput> {
        let (events, time) = ui.input(|input| (input.events.clone(), input.time));
        let is_menu_open = Popup::is_any_open(ui.ctx());
        let closes_menu = std::mem::replace(&mut self.was_menu_open, is_menu_open) || is_menu_open;
        let is_ours = !closes_menu
            && (response.is_pointer_button_down_on()
                || response.clicked()
                || response.drag_stopped()
                || response.hovered());
        let is_on_canvas = |position: Pos2| {
            screen.rect.contains(position) && ui.ctx().layer_id_at(position).is_none_or(|layer| layer == ui.layer_id())
        };
        let position = ui.ctx().pointer_latest_pos().filter(|_| response.contains_pointer());
        let hovered = position.map(|position| screen.pixel_at(position));
        let mut is_pressed = bench.tab().editor.gesture.is_some();
        let mut inputs = Vec::new();
        let fingers = ui.input(|input| input.multi_touch()).filter(|touch| screen.rect.contains(touch.start_pos));
        if let Some(touch) = fingers {
            if std::mem::take(&mut is_pressed) {
                inputs.push(CanvasInput::Abandon);
            }
            let pixels = (-touch.translation_delta * screen.pixels_per_point).round();
            inputs.push(CanvasInput::Scroll([pixels.x as i64, pixels.y as i64]));
            self.zoom += 2.0 * touch.zoom_delta.max(0.01).log2();
        }
        for event in events.into_iter().filter(|_| fingers.is_none()) {
            match event {
                Event::PointerButton { pos, button, pressed: true, modifiers } if is_ours && is_on_canvas(pos) => {
                    ui.memory_mut(|memory| memory.stop_text_input());
                    is_pressed = true;
                    let pixel = screen.pixel_at(pos);
                    match button {
                        PointerButton::Primary => {
                            inputs.push(CanvasInput::Press { pixel, with_shift: modifiers.shift })
                        }
                        PointerButton::Middle | PointerButton::Secondary => inputs.push(CanvasInput::Grab(pixel)),
                        _ => {}
                    }
                }
                Event::PointerMoved(pos) if is_pressed => inputs.push(CanvasInput::Drag(screen.pixel_at(pos))),
                Event::PointerButton { pos, pressed: false, .. } if is_pressed => {
                    is_pressed = false;
                    inputs.extend([CanvasInput::Drag(screen.pixel_at(pos)), CanvasInput::Release]);
                }
                Event::MouseWheel { unit, delta, source, modifiers, .. } if hovered.is_some() => {
                    if matches!(source, MouseWheelSource::Trackpad | MouseWheelSource::Momentum) && !modifiers.command {
                        let points = if unit == MouseWheelUnit::Point { -delta } else { -delta * 40.0 };
                        let pixels = (points * screen.pixels_per_point).round();
                        inputs.push(CanvasInput::Scroll([pixels.x as i64, pixels.y as i64]));
                    } else {
                        self.turn_wheel(unit, delta.y, time);
                    }
                }
                Event::Zoom(factor) if hovered.is_some() => self.zoom += 2.0 * factor.max(0.01).log2(),
                _ => {}
            }
        }
        if self.zoom.abs() >= 1.0 {
            inputs.push(CanvasInput::Zoom {
                steps: self.zoom as i32,
                about: fingers.map(|touch| screen.pixel_at(touch.center_pos)).or(hovered),
            });
            self.zoom = self.zoom.fract();
        }
        inputs.push(CanvasInput::Hover(hovered));
        if (is_pressed || bench.dragged.is_some()) && !ui.input(|input| input.pointer.any_down()) {
            inputs.push(CanvasInput::Release);
        }
        if response.hovered() || is_pressed {
            ui.ctx().set_cursor_icon(cursor(bench, ui.input(|input| input.modifiers.shift)));
        }
        inputs
    }

    fn turn_wheel(&mut self, unit: MouseWheelUnit, amount: f32, time: f64) {
        // Some systems report one click of the wheel twice.
        let is_echo = amount.abs() >= 1.0 && time - self.last_wheel_click <= 0.02;
        if unit == MouseWheelUnit::Point {
            self.zoom += amount / 50.0;
        } else if !is_echo {
            self.zoom += amount.clamp(-3.0, 3.0);
            self.last_wheel_click = time;
        }
    }
}

fn cursor(bench: &Workbench, with_shift: bool) -> CursorIcon {
    let editor = &bench.tab().editor;
    let is_on_selection = matches!((&bench.tab().snapshot.selection, &editor.pointer), (Some(selection), Some(cell)) if selection.contains(cell));
    match (&editor.gesture, bench.tool) {
        (Some(Gesture::Pan), _) => CursorIcon::Grabbing,
        (Some(Gesture::Move { .. }), _) => CursorIcon::Move,
        (None, _) if bench.script_listens() => CursorIcon::Crosshair,
        (None, _) if with_shift || bench.tab().snapshot.floating.is_some() => CursorIcon::Crosshair,
        (&Some(Gesture::Resize { sides, .. }), _) => resizing(sides),
        (None, _) if let Some(sides) = editor.handle => resizing(sides),
        (None, Tool::Pan) => CursorIcon::Grab,
        (None, Tool::Select) if is_on_selection => CursorIcon::Move,
        _ => CursorIcon::Crosshair,
    }
}

fn resizing(sides: Sides) -> CursorIcon {
    match sides {
        [0, _] => CursorIcon::ResizeVertical,
        [_, 0] => CursorIcon::ResizeHorizontal,
        [x, y] if x == y => CursorIcon::ResizeNwSe,
        _ => CursorIcon::ResizeNeSw,
    }
}
