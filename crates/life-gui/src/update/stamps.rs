//! Cells that float under the pointer, from picking them up to stamping them.

use life_core::{Document, Point, Rule};
use life_explorer::editing::Floating;
use life_explorer::{Command, Selections};

use super::universe::send;
use super::{editing, selection};
use crate::state::dialog::Dialog;
use crate::state::{Topic, Workbench};

fn shares_rule(bench: &Workbench, document: &Document) -> bool {
    let bare = |rule: &Rule| rule.without_grid().without_marking();
    bare(&document.rule) == bare(bench.tab().snapshot.rule())
}

/// Lets a document follow the pointer. If it has another rule, the user is asked, unless there are no cells to harm.
pub fn offer(bench: &mut Workbench, document: Document) {
    if shares_rule(bench, &document) {
        make_room_for_marks(bench, &document);
        float(bench, document);
    } else if bench.tab().cells().is_empty() {
        switch_rule_and_float(bench, document);
    } else {
        bench.open_dialog(Dialog::SwitchRule(Box::new(document)));
    }
}

fn make_room_for_marks(bench: &mut Workbench, document: &Document) {
    let rule = bench.tab().snapshot.rule();
    if let Some(marks) = document.marks.as_ref().filter(|marks| !marks.cells.is_empty())
        && marks.marking.states() > rule.states()
        && let Some(marked) = rule.with_marking(marks.marking)
    {
        bench.notices.info(format!("The rule is now {marked}, so that the marks are kept"));
        send(bench, Command::SetRule(marked));
    }
}

pub fn switch_rule_and_float(bench: &mut Workbench, document: Document) {
    let document = document.with_marks_as_states();
    bench.notices.info(format!("The rule is now {}", document.rule));
    send(bench, Command::SetRule(document.rule.clone()));
    float(bench, document);
}

pub fn float(bench: &mut Workbench, document: Document) {
    pick_up(bench, Floating::new(document));
}

pub fn float_under_this_rule(bench: &mut Workbench, document: Document) {
    pick_up(bench, Floating::under_rule(document, bench.tab().snapshot.rule()));
}

fn pick_up(bench: &mut Workbench, floating: Option<Floating>) {
    selection::drop_lifted(bench);
    bench.floating = floating;
    if bench.floating.is_none() {
        bench.notices.info("There are no cells to paste");
    }
}

pub fn nudge(bench: &mut Workbench, by: &Point) {
    let pointer = bench.tab().cursor();
    if let Some(floating) = &mut bench.floating {
        floating.nudge(&pointer, by);
    }
}

pub fn advance(bench: &mut Workbench) {
    if let Some(Err(error)) = bench.floating.as_mut().map(Floating::advance) {
        bench.notices.error(Topic::Command, error.to_string());
    }
}

pub fn stamp(bench: &mut Workbench, pointer: &Point, keep_floating: bool) {
    let Some(mut floating) = bench.floating.take() else { return };
    let is_from_library = bench.dragged.is_some();
    let tab = &mut bench.tabs[bench.active];
    let edit = floating.stamp(tab.cells(), tab.snapshot.rule(), pointer, bench.stamp_mode);
    let before = tab.editor.selection.clone();
    if is_from_library {
        // Selected, it can be turned and moved at once.
        tab.editor.selection = floating.cells_at(pointer).bounds().cloned();
    }
    let after = tab.editor.selection.clone();
    editing::show_preview(tab, &edit, &tab.cells().clone());
    editing::send_edit(bench, edit, Selections { before, after });
    if keep_floating {
        floating.follow_the_pointer();
        bench.floating = Some(floating);
    }
}

pub fn drop_from_library(bench: &mut Workbench) {
    let Some(entry) = bench.dragged else { return };
    match bench.tab().editor.pointer.clone() {
        Some(cell) if shares_rule(bench, &entry.document()) => stamp(bench, &cell, false),
        Some(_) if bench.floating.take().is_some() => offer(bench, entry.document()),
        _ => bench.floating = None,
    }
    bench.dragged = None;
}
