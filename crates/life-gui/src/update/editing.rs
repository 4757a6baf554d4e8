//! The tools: what a press, a drag and a release do to the cells.

use anyhow::Result;
use life_core::{Document, Pattern, Point, Rect, Transform};
use life_explorer::editing::{Floating, Stroke};
use life_explorer::{Command, Edit};

use super::universe::send;
use crate::state::dialog::Dialog;
use crate::state::editor::{Gesture, Tool};
use crate::state::{Tab, Workbench};

fn apply(bench: &mut Workbench, edit: Edit) {
    let tab = bench.tab_mut();
    show_preview(tab, &edit, &tab.cells().clone());
    send(bench, Command::Edit(bench.tab().snapshot.clone(), edit));
}

fn show_preview(tab: &mut Tab, edit: &Edit, before: &Pattern) {
    tab.editor.preview = Some(edit.applied_to(before).fitted_to(tab.snapshot.rule()));
}

/// `edit` also says where the selection is afterwards.
pub fn edit_selection(bench: &mut Workbench, edit: impl FnOnce(&Pattern, &Rect) -> Result<(Edit, Rect)>) {
    let tab = bench.tab_mut();
    let Some(selection) = &tab.editor.selection else { return };
    match edit(tab.cells(), selection) {
        Ok((edit, selection)) => {
            tab.editor.selection = Some(selection);
            apply(bench, edit);
        }
        Err(error) => bench.notices.error(format!("{error:#}")),
    }
}

pub fn nudge(bench: &mut Workbench, offset: &Point) {
    edit_selection(bench, |cells, selection| Ok(Edit::shift(cells, selection, offset)));
}

/// Turns or flips what floats, or else the selection.
pub fn transform(bench: &mut Workbench, transform: Transform) {
    match &mut bench.floating {
        Some(floating) => floating.transform(transform),
        None => edit_selection(bench, |cells, selection| Ok(Edit::transform(cells, selection, transform))),
    }
}

fn shares_rule(tab: &Tab, document: &Document) -> bool {
    document.rule.without_grid() == tab.snapshot.rule().without_grid()
}

/// Lets a document follow the pointer, after asking what to do if it has another rule.
pub fn offer_to_float(bench: &mut Workbench, document: Document) {
    if shares_rule(bench.tab(), &document) {
        float(bench, document);
    } else {
        bench.open_dialog(Dialog::SwitchRule(Box::new(document)));
    }
}

pub fn float(bench: &mut Workbench, document: Document) {
    bench.floating = Floating::new(document);
    if bench.floating.is_none() {
        bench.notices.info("There are no cells to paste");
    }
}

pub fn advance_floating(bench: &mut Workbench) {
    if let Some(Err(error)) = bench.floating.as_mut().map(Floating::advance) {
        bench.notices.error(error.to_string());
    }
}

fn stamp(bench: &mut Workbench, at: &Point, keep_floating: bool) {
    let Some(floating) = &bench.floating else { return };
    apply(bench, floating.stamp(bench.tab().cells(), at, bench.stamp_mode));
    if !keep_floating {
        bench.floating = None;
    }
}

pub fn drop_from_library(bench: &mut Workbench) {
    let Some(entry) = bench.dragged.take() else { return };
    match (bench.tab().editor.pointer.clone(), &bench.floating) {
        (Some(cell), Some(floating)) if shares_rule(bench.tab(), &entry.document()) => {
            // Selected, it can be turned and moved at once.
            bench.tab_mut().editor.selection = floating.cells_at(&cell).bounds().cloned();
            stamp(bench, &cell, false);
        }
        (Some(_), Some(_)) => {
            bench.floating = None;
            offer_to_float(bench, entry.document());
        }
        _ => bench.floating = None,
    }
}

/// A Shift+click, by keyboard.
pub fn toggle_or_stamp(bench: &mut Workbench) {
    let cursor = bench.tab().cursor();
    if bench.floating.is_some() {
        stamp(bench, &cursor, false);
    } else {
        begin_gesture(bench, &cursor, true);
        end_gesture(bench);
    }
}

pub fn begin_gesture(bench: &mut Workbench, at: &Point, with_shift: bool) {
    if bench.floating.is_some() {
        return stamp(bench, at, with_shift);
    }
    let selection = bench.tab().editor.selection.clone().filter(|selection| selection.contains(at));
    let gesture = match (bench.tool, selection) {
        _ if with_shift => begin_stroke(bench, at, false),
        (Tool::Pan, _) => Some(Gesture::Pan),
        (Tool::Draw, _) => begin_stroke(bench, at, false),
        (Tool::Line, _) => begin_stroke(bench, at, true),
        (Tool::Select, Some(selection)) => {
            Some(Gesture::Move { from: at.clone(), selection, cells: bench.tab().cells().clone() })
        }
        (Tool::Select, None) => {
            bench.tab_mut().editor.selection = None;
            Some(Gesture::Select { from: at.clone() })
        }
    };
    bench.tab_mut().editor.gesture = gesture;
    if bench.tab().editor.is_editing() {
        send(bench, Command::Hold(true));
        continue_gesture(bench.tab_mut(), at);
    }
}

fn begin_stroke(bench: &mut Workbench, at: &Point, is_straight: bool) -> Option<Gesture> {
    let tab = bench.tab();
    let obstacle = if tab.camera.viewport.scale().shrink_exponent() > 0 {
        "Zoom in to edit single cells"
    } else if tab.snapshot.rule().grid().is_some_and(|grid| grid.clip(&Rect::spanning(at, at)).is_none()) {
        "That cell is outside the grid"
    } else if let Some(stroke) = Stroke::begin(tab.cells(), at, is_straight) {
        return Some(Gesture::Stroke(stroke));
    } else {
        "Single cells can be edited within 2^62 of the centre"
    };
    bench.notices.info(obstacle);
    None
}

pub fn continue_gesture(tab: &mut Tab, at: &Point) {
    let (edit, before) = match &mut tab.editor.gesture {
        None | Some(Gesture::Pan) => return,
        Some(Gesture::Select { from }) => {
            if from != at || tab.editor.selection.is_some() {
                tab.editor.selection = Some(Rect::spanning(from, at));
            }
            return;
        }
        Some(Gesture::Stroke(stroke)) => {
            stroke.extend(at);
            (stroke.edit(), stroke.before.clone())
        }
        Some(Gesture::Move { from, selection, cells }) => {
            let (edit, moved) = Edit::shift(cells, selection, &(at - from));
            tab.editor.selection = Some(moved);
            (edit, cells.clone())
        }
    };
    show_preview(tab, &edit, &before);
}

pub fn end_gesture(bench: &mut Workbench) {
    let editor = &mut bench.tab_mut().editor;
    let edit = match editor.gesture.take() {
        Some(Gesture::Stroke(stroke)) => Some(stroke.edit()),
        Some(Gesture::Move { selection, cells, .. }) => {
            let moved = editor.selection.as_ref().filter(|moved| **moved != selection);
            moved.map(|moved| Edit::shift(&cells, &selection, &(moved.top_left() - selection.top_left())).0)
        }
        _ => return,
    };
    if let Some(edit) = edit {
        send(bench, Command::Edit(bench.tab().snapshot.clone(), edit));
    }
    send(bench, Command::Hold(false));
}

pub fn abandon_gesture(bench: &mut Workbench) {
    let editor = &mut bench.tab_mut().editor;
    if let Some(Gesture::Move { selection, .. }) = editor.gesture.take() {
        editor.selection = Some(selection);
    }
    editor.preview = None;
    send(bench, Command::Hold(false));
}
