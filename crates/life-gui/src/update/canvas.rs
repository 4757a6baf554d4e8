//! What the pointer does on the canvas.

use super::{gestures, stamps, viewer};
use crate::state::editor::Gesture;
use crate::state::handles::handle_at;
use crate::state::{CanvasInput, Workbench};

pub fn handle(bench: &mut Workbench, input: CanvasInput) {
    let tab = bench.tab_mut();
    match input {
        CanvasInput::Layout { size, pixels_per_point, time } if tab.editor.gesture.is_none() => {
            lay_out(bench, size, pixels_per_point, time)
        }
        CanvasInput::SwapViews => {
            if let Some(second) = &mut tab.second_view {
                std::mem::swap(&mut tab.camera, &mut second.camera);
                second.is_left ^= true;
            }
        }
        CanvasInput::Hover(pixel) => hover(bench, pixel),
        CanvasInput::Press { pixel, with_shift } if tab.editor.gesture.is_none() => {
            tab.editor.dragged_to = pixel;
            let cell = tab.camera.viewport.cell_at(pixel);
            hover(bench, Some(pixel));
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

fn lay_out(bench: &mut Workbench, size: [u32; 2], pixels_per_point: f32, time: f64) {
    let tab = bench.tab_mut();
    let (cells, is_new_universe) = (tab.cells().clone(), tab.camera.view().is_none());
    viewer::note_user_camera(tab);
    let mut is_gliding = tab.camera.update(size, pixels_per_point, &cells, tab.snapshot.rule());
    if let Some(second) = &mut tab.second_view {
        if is_new_universe {
            second.camera.frame_new_universe();
        }
        is_gliding |= second.camera.update(size, pixels_per_point, &cells, tab.snapshot.rule());
    }
    if is_gliding {
        (bench.wake)();
    }
    if is_new_universe && bench.script.is_none() {
        viewer::start(bench);
    }
    viewer::follow(bench, time);
}

fn hover(bench: &mut Workbench, pixel: Option<[i64; 2]>) {
    let handle = pixel
        .zip(bench.resizable_selection())
        .and_then(|(pixel, selection)| handle_at(pixel, selection, &bench.tab().camera));
    let tab = bench.tab_mut();
    (tab.editor.pointer, tab.editor.handle) = (pixel.map(|pixel| tab.camera.viewport.cell_at(pixel)), handle);
}
