//! The tools: what a press, a drag and a release do to the cells.

use life_core::{Point, Rect};
use life_explorer::editing::{Move, Stroke};
use life_explorer::{Call, Command};

use super::commands::{call, put_down, send};
use crate::state::Workbench;
use crate::state::editor::{Gesture, Tool};
use crate::state::handles::resized;

/// Toggles the cell at the cursor, or places the floating stamp there. It is the keyboard's version of a click.
pub fn toggle_or_stamp(bench: &mut Workbench) {
    let cursor = bench.tab().cursor();
    begin_gesture(bench, &cursor, bench.tab().snapshot.floating.is_none());
    end_gesture(bench);
}

pub fn begin_gesture(bench: &mut Workbench, at: &Point, with_shift: bool) {
    if bench.tab().snapshot.floating.is_some() {
        let (pointer, mode) = (at.clone(), bench.stamp_mode);
        return call(bench, Call::Stamp { pointer, mode, keeps_floating: with_shift, selects: false });
    }
    let is_on_selection = bench.tab().snapshot.selection.as_ref().is_some_and(|selection| selection.contains(at));
    bench.tab_mut().editor.gesture = match bench.tool {
        _ if with_shift => begin_stroke(bench, at, false),
        _ if let Some((sides, before)) = bench.tab().editor.handle.zip(bench.resizable_selection()) => {
            Some(Gesture::Resize { before: before.clone(), sides, from: at.clone() })
        }
        Tool::Pan => Some(Gesture::Pan),
        Tool::Draw => begin_stroke(bench, at, false),
        Tool::Line => begin_stroke(bench, at, true),
        Tool::Select if is_on_selection => Some(Gesture::Move { from: at.clone(), at: at.clone() }),
        Tool::Select => {
            call(bench, Call::Select(None));
            Some(Gesture::Select { from: at.clone(), at: at.clone() })
        }
    };
    continue_gesture(bench, at);
}

fn begin_stroke(bench: &mut Workbench, at: &Point, is_straight: bool) -> Option<Gesture> {
    put_down(bench);
    let tab = bench.tab();
    let obstacle = if tab.camera.viewport.scale().shrink_exponent() > 0 {
        "Zoom in to edit single cells"
    } else if tab.snapshot.rule().grid().is_some_and(|grid| grid.clip(&Rect::spanning(at, at)).is_none()) {
        "That cell is outside the grid"
    } else if let Some(stroke) = Stroke::begin(tab.cells(), at, bench.drawing_state(), is_straight) {
        send(bench, Command::Hold(true));
        return Some(Gesture::Stroke(stroke));
    } else {
        "Single cells can be edited within 2^62 of the centre"
    };
    bench.notices.info(obstacle);
    None
}

pub fn continue_gesture(bench: &mut Workbench, to: &Point) {
    let tab = bench.tab_mut();
    match &mut tab.editor.gesture {
        Some(Gesture::Select { from, at }) if at != to => {
            *at = to.clone();
            let selection = Rect::spanning(from, to);
            call(bench, Call::Select(Some(selection)));
        }
        Some(Gesture::Resize { before, sides, from }) => {
            let selection = resized(before, *sides, &(to - from));
            call(bench, Call::Select(Some(selection)));
        }
        Some(Gesture::Stroke(stroke)) => {
            stroke.extend(to, tab.snapshot.rule().tiling());
            tab.editor.preview = Some(stroke.edit().applied_to(&stroke.before).fitted_to(tab.snapshot.rule()));
        }
        Some(Gesture::Move { at, .. }) if at != to => {
            let by = to - &std::mem::replace(at, to.clone());
            call(bench, Call::Move(Move::Shift(by)));
        }
        _ => {}
    }
}

pub fn end_gesture(bench: &mut Workbench) {
    if let Some(Gesture::Stroke(stroke)) = bench.tab_mut().editor.gesture.take() {
        call(bench, Call::Edit(stroke.edit()));
        bench.tab_mut().is_ahead = true;
        send(bench, Command::Hold(false));
    }
}

/// Cancels the gesture. A stroke is discarded, and a dragged selection goes back to where this drag began.
pub fn abandon_gesture(bench: &mut Workbench) {
    match bench.tab_mut().editor.gesture.take() {
        Some(Gesture::Stroke(_)) => {
            bench.tab_mut().editor.preview = None;
            send(bench, Command::Hold(false));
        }
        Some(Gesture::Move { from, at }) if from != at => call(bench, Call::Move(Move::Shift(&from - &at))),
        _ => {}
    }
}
