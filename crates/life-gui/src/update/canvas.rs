//! What the pointer does on the canvas.

use super::{gestures, stamps};
use crate::state::editor::Gesture;
use crate::state::{CanvasInput, Workbench};

pub fn handle(bench: &mut Workbench, input: CanvasInput) {
    let tab = bench.tab_mut();
    match input {
        CanvasInput::Layout { size, pixels_per_point } if tab.editor.gesture.is_none() => {
            let cells = tab.cells().clone();
            let is_gliding = tab.camera.update(size, pixels_per_point, &cells, tab.snapshot.rule());
            if is_gliding {
                (bench.wake)();
            }
        }
        CanvasInput::Hover(pixel) => tab.editor.pointer = pixel.map(|pixel| tab.camera.viewport.cell_at(pixel)),
        CanvasInput::Press { pixel, with_shift } if tab.editor.gesture.is_none() => {
            tab.editor.dragged_to = pixel;
            let cell = tab.camera.viewport.cell_at(pixel);
            gestures::begin_gesture(bench, &cell, with_shift);
        }
        CanvasInput::Grab(pixel) if tab.editor.gesture.is_none() => {
            tab.editor.dragged_to = pixel;
            tab.editor.gesture = Some(Gesture::Pan);
        }
        CanvasInput::Drag(pixel) if pixel != tab.editor.dragged_to => {
            let from = std::mem::replace(&mut tab.editor.dragged_to, pixel);
            if matches!(tab.editor.gesture, Some(Gesture::Pan)) {
                tab.camera.pan(from[0] - pixel[0], from[1] - pixel[1]);
            } else {
                let cell = tab.camera.viewport.cell_at(pixel);
                gestures::continue_gesture(bench, &cell);
            }
        }
        CanvasInput::Release => {
            gestures::end_gesture(bench);
            stamps::drop_from_library(bench);
        }
        CanvasInput::Abandon => gestures::abandon_gesture(bench),
        CanvasInput::Scroll([dx, dy]) => tab.camera.pan(dx, dy),
        CanvasInput::Zoom { steps, about } => tab.camera.zoom(steps, about),
        CanvasInput::Layout { .. } | CanvasInput::Press { .. } | CanvasInput::Grab(_) | CanvasInput::Drag(_) => {}
    }
}
