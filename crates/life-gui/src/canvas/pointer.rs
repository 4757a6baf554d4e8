//! The pointer on the canvas.

use eframe::egui::{CursorIcon, Event, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, Response, Ui};

use super::Screen;
use crate::app::App;
use crate::editor::{Gesture, Tool};

/// Turns wheels and pinches, which come in amounts of any size, into whole zoom steps.
#[derive(Default)]
pub struct Wheel {
    steps: f32,
    last_click: f64,
    /// Where the pointer was when the view last followed it.
    dragged_from: Option<[i64; 2]>,
}

/// Goes through the raw events, so that a stroke has every point and a click shorter than a frame still counts.
pub fn handle(app: &mut App, ui: &Ui, response: &Response, screen: Screen) {
    let (events, time) = ui.input(|input| (input.events.clone(), input.time));
    let is_ours =
        response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped() || response.hovered();
    let is_on_canvas = |position: Pos2| {
        screen.rect.contains(position) && ui.ctx().layer_id_at(position).is_none_or(|layer| layer == ui.layer_id())
    };
    let pointer = ui.ctx().pointer_latest_pos().filter(|_| response.contains_pointer());
    for event in events {
        match event {
            Event::PointerButton { pos, button, pressed: true, modifiers }
                if is_ours && is_on_canvas(pos) && app.editor.gesture.is_none() =>
            {
                ui.memory_mut(|memory| memory.stop_text_input());
                let pixel = screen.pixel_at(pos);
                app.canvas.wheel.dragged_from = Some(pixel);
                match button {
                    PointerButton::Primary => app.begin_gesture(&app.camera.viewport.cell_at(pixel), modifiers.shift),
                    PointerButton::Middle | PointerButton::Secondary => app.editor.gesture = Some(Gesture::Pan),
                    _ => {}
                }
            }
            Event::PointerMoved(position) => drag_to(app, screen.pixel_at(position)),
            Event::PointerButton { pos, pressed: false, .. } if app.editor.gesture.is_some() => {
                drag_to(app, screen.pixel_at(pos));
                app.end_gesture();
            }
            Event::MouseWheel { unit, delta, source, modifiers, .. } if pointer.is_some() => {
                let wheel = &mut app.canvas.wheel;
                if matches!(source, MouseWheelSource::Trackpad | MouseWheelSource::Momentum) && !modifiers.command {
                    let pixels =
                        -delta * screen.pixels_per_point * if unit == MouseWheelUnit::Point { 1.0 } else { 40.0 };
                    app.camera.pan(pixels.x.round() as i64, pixels.y.round() as i64);
                } else if unit == MouseWheelUnit::Point {
                    wheel.steps += delta.y / 50.0;
                } else if delta.y.abs() < 1.0 || time - wheel.last_click > 0.02 {
                    // Some systems report one click of the wheel twice.
                    (wheel.steps, wheel.last_click) = (wheel.steps + delta.y.clamp(-3.0, 3.0), time);
                }
            }
            Event::Zoom(factor) if pointer.is_some() => app.canvas.wheel.steps += 2.0 * factor.max(0.01).log2(),
            _ => {}
        }
    }
    if !ui.input(|input| input.pointer.any_down()) {
        app.end_gesture();
    }
    let steps = app.canvas.wheel.steps.trunc();
    app.canvas.wheel.steps -= steps;
    app.camera.zoom(steps as i32, pointer.map(|position| screen.pixel_at(position)));

    app.editor.pointer = pointer.map(|position| app.camera.viewport.cell_at(screen.pixel_at(position)));
    if let Some(entry) = app.library.dragged.take_if(|_| !ui.input(|input| input.pointer.primary_down())) {
        match app.editor.pointer.clone() {
            Some(cell) if app.shares_rule_with(&entry.document()) => {
                // Selected, it can be turned and moved at once.
                app.editor.selection =
                    app.editor.floating.as_ref().and_then(|floating| floating.cells_at(&cell).bounds().cloned());
                app.stamp(&cell, false);
            }
            Some(_) if app.editor.floating.take().is_some() => app.offer_to_float(entry.document()),
            _ => app.editor.floating = None,
        }
    }
    if response.hovered() || app.editor.gesture.is_some() {
        ui.ctx().set_cursor_icon(cursor(app, ui.input(|input| input.modifiers.shift)));
    }
}

fn drag_to(app: &mut App, pixel: [i64; 2]) {
    let Some(from) = app.canvas.wheel.dragged_from.replace(pixel).filter(|&from| from != pixel) else { return };
    match app.editor.gesture {
        Some(Gesture::Pan) => app.camera.pan(from[0] - pixel[0], from[1] - pixel[1]),
        _ => app.continue_gesture(&app.camera.viewport.cell_at(pixel)),
    }
}

fn cursor(app: &App, with_shift: bool) -> CursorIcon {
    let editor = &app.editor;
    let is_on_selection = editor
        .selection
        .as_ref()
        .zip(editor.pointer.as_ref())
        .is_some_and(|(selection, cell)| selection.contains(cell));
    match (&editor.gesture, editor.tool) {
        (Some(Gesture::Pan), _) => CursorIcon::Grabbing,
        (Some(Gesture::Move { .. }), _) => CursorIcon::Move,
        (None, _) if with_shift || editor.floating.is_some() => CursorIcon::Crosshair,
        (None, Tool::Pan) => CursorIcon::Grab,
        (None, Tool::Select) if is_on_selection => CursorIcon::Move,
        _ => CursorIcon::Crosshair,
    }
}
