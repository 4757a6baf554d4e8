//! The tools: what a press, a drag and a release do to the cells.

use life_core::{Pattern, Point, Rect};
use life_explorer::editing::Stroke;
use life_explorer::{Command, Edit, Selections};

use super::universe::send;
use super::{selection, stamps};
use crate::state::editor::{Gesture, Tool};
use crate::state::{Tab, Workbench};

/// Makes an edit that leaves the selection where it is.
pub fn apply(bench: &mut Workbench, edit: Edit) {
    let tab = bench.tab_mut();
    show_preview(tab, &edit, &tab.cells().clone());
    send_edit(bench, edit, unchanged_selection(bench.tab()));
}

fn unchanged_selection(tab: &Tab) -> Selections {
    Selections { before: tab.editor.selection.clone(), after: tab.editor.selection.clone() }
}

/// For an edit whose preview is on show.
pub fn send_edit(bench: &mut Workbench, edit: Edit, selections: Selections) {
    send(bench, Command::Edit(bench.tab().snapshot.clone(), edit, selections));
    bench.tab_mut().is_ahead = true;
}

pub fn show_preview(tab: &mut Tab, edit: &Edit, before: &Pattern) {
    tab.editor.preview = Some(edit.applied_to(before).fitted_to(tab.snapshot.rule()));
}

/// A Shift+click, by keyboard.
pub fn toggle_or_stamp(bench: &mut Workbench) {
    let cursor = bench.tab().cursor();
    if bench.floating.is_some() {
        stamps::stamp(bench, &cursor, false);
    } else {
        begin_gesture(bench, &cursor, true);
        end_gesture(bench);
    }
}

pub fn begin_gesture(bench: &mut Workbench, at: &Point, with_shift: bool) {
    if bench.floating.is_some() {
        return stamps::stamp(bench, at, with_shift);
    }
    let is_on_selection = bench.tab().editor.selection.as_ref().is_some_and(|selection| selection.contains(at));
    bench.tab_mut().editor.gesture = match bench.tool {
        _ if with_shift => begin_stroke(bench, at, false),
        Tool::Pan => Some(Gesture::Pan),
        Tool::Draw => begin_stroke(bench, at, false),
        Tool::Line => begin_stroke(bench, at, true),
        Tool::Select if is_on_selection => Some(Gesture::Move { from: at.clone(), at: at.clone() }),
        Tool::Select => {
            selection::deselect(bench);
            Some(Gesture::Select { from: at.clone() })
        }
    };
    continue_gesture(bench, at);
}

fn begin_stroke(bench: &mut Workbench, at: &Point, is_straight: bool) -> Option<Gesture> {
    selection::drop_lifted(bench);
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
        Some(Gesture::Select { from }) if from != to || tab.editor.selection.is_some() => {
            tab.editor.selection = Some(Rect::spanning(from, to));
        }
        Some(Gesture::Stroke(stroke)) => {
            stroke.extend(to);
            let (edit, before) = (stroke.edit(), stroke.before.clone());
            show_preview(tab, &edit, &before);
        }
        Some(Gesture::Move { at, .. }) if at != to => {
            let by = to - &std::mem::replace(at, to.clone());
            selection::shift(bench, &by);
        }
        _ => {}
    }
}

pub fn end_gesture(bench: &mut Workbench) {
    if let Some(Gesture::Stroke(stroke)) = bench.tab_mut().editor.gesture.take() {
        send_edit(bench, stroke.edit(), unchanged_selection(bench.tab()));
        send(bench, Command::Hold(false));
    }
}

/// A stroke is not drawn, and a selection that is being dragged goes back to where this drag began.
pub fn abandon_gesture(bench: &mut Workbench) {
    match bench.tab_mut().editor.gesture.take() {
        Some(Gesture::Stroke(_)) => {
            bench.tab_mut().editor.preview = None;
            send(bench, Command::Hold(false));
        }
        Some(Gesture::Move { from, at }) if from != at => selection::shift(bench, &(&from - &at)),
        _ => {}
    }
}
