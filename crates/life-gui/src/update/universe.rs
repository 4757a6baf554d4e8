//! Between the workbench and each tab's explorer: commands go out, and snapshots come in.

use std::sync::Arc;

use life_core::{Document, Generation, Rect};
use life_explorer::words::clipped;
use life_explorer::{Command, Entry, Snapshot, Speed};

use super::{selection, tabs};
use crate::state::done::Done;
use crate::state::notices::Notices;
use crate::state::tasks::Slot;
use crate::state::{Highlight, Intent, Tab, Topic, Workbench};

/// Sends a command to the tab on show.
pub fn send(bench: &mut Workbench, command: Command) {
    selection::drop_lifted(bench);
    configure(bench);
    bench.notices.forget(Topic::Command);
    if matches!(command, Command::SetRule(_)) {
        bench.notices.forget(Topic::AssumedRule(bench.tab().id));
    }
    bench.tab_mut().explorer.send(command);
}

/// A playing universe stops at the very cells on show.
pub fn pause(bench: &mut Workbench) {
    if bench.tab().snapshot.is_playing { hold_still(bench) } else { send(bench, Command::Pause) }
}

/// The same, but a jump too gives up the way that it has made.
pub fn hold_still(bench: &mut Workbench) {
    let tab = bench.tab_mut();
    if tab.snapshot.is_playing || tab.snapshot.jump.is_some() {
        tab.snapshot = tab.explorer.pause_at(&tab.snapshot);
        tab.is_ahead = true;
    } else {
        send(bench, Command::Pause);
    }
}

/// Sends a command that shows another universe, in place of any file that is still loading.
pub fn replace(bench: &mut Workbench, command: Command) {
    bench.tasks.cancel(Slot::Load(bench.tab().id));
    bench.notices.leave_universe();
    bench.notices.forget(Topic::Transfer);
    bench.notices.forget_tab(bench.tab().id);
    if !matches!(command, Command::Reload) {
        let tab = bench.tab_mut();
        tab.speed = tab.speed.for_next_pattern();
        set_step(bench, 1.into());
    }
    send(bench, command);
}

pub fn configure(bench: &mut Workbench) {
    for index in 0..bench.tabs.len() {
        let settings = bench.settings_of(index);
        bench.tabs[index].explorer.configure(settings);
    }
}

/// New tabs start at the speed that was set last, unless it skips generations.
pub fn set_speed(bench: &mut Workbench, speed: Speed) {
    bench.tab_mut().speed = speed;
    bench.preferences.speed = speed;
}

/// The speed comes down to where every step is shown.
pub fn set_step(bench: &mut Workbench, step: Generation) {
    let tab = bench.tab_mut();
    tab.speed = tab.speed.step_by_step();
    tab.step = step.clone();
    send(bench, Command::SetStep(step));
}

pub fn receive(bench: &mut Workbench, index: usize) {
    let tab = &mut bench.tabs[index];
    for complaint in tab.explorer.complaints() {
        bench.notices.error(Topic::Command, complaint);
    }
    let latest = tab.explorer.snapshot();
    // An edit's preview stays until its result has come, or the cells would flicker.
    tab.is_ahead &= !tab.explorer.is_reflected_in(&latest);
    if tab.editor.is_editing() || tab.is_ahead {
        return;
    }
    if tab.editor.lifted.is_none() {
        tab.editor.preview = None;
    }
    if latest.framing != tab.snapshot.framing {
        tab.camera.frame_new_universe();
        tab.editor.selection = None;
        bench.tasks.cancel(Slot::Fit(tab.id));
    }
    if let Some(crossing) =
        crossing(&tab.snapshot, &latest).filter(|_| index == bench.active && tab.editor.lifted.is_none())
    {
        bench.notices.forget(Topic::Loss(tab.id));
        bench.notices.forget(Topic::AssumedRule(tab.id));
        bench.notices.info(crossing.sign);
        if let Some(selection) = crossing.selection {
            tab.editor.selection = selection;
        }
    }
    report_losses(&mut bench.notices, tab, &latest);
    // Whoever has got past a first generation needs no hint.
    bench.preferences.hint_was_seen |= latest.generation() > latest.chapter().start();
    let has_arrived = tab.fits_at.take_if(|position| *position == latest.position).is_some();
    tab.snapshot = latest;
    if has_arrived && index == bench.active {
        fit_the_action(bench);
    }
    if index == bench.active {
        visit_sought(bench);
    }
}

/// Says what the edits since the tab's last snapshot have dropped. Undo returns to just before the edit, also after a run.
fn report_losses(notices: &mut Notices, tab: &Tab, latest: &Snapshot) {
    if latest.chapters.len() > tab.snapshot.chapters.len() {
        // The Undo of an earlier loss would take the new edit back too.
        notices.forget(Topic::Loss(tab.id));
    }
    for Entry { chapter, .. } in latest.chapters.iter().skip(tab.snapshot.chapters.len()) {
        if let (Some(loss), Some(before)) = (chapter.notes.loss.in_words(), &chapter.parent) {
            notices.warning(Topic::Loss(tab.id), format!("Dropped {loss}"));
            notices.offer("Undo", Intent::GoTo(before.clone()));
        }
    }
}

pub fn open_soup(bench: &mut Workbench, soup: Document, code: Option<String>) {
    if tabs::open(bench, soup) {
        bench.tab_mut().sought = code;
        send(bench, Command::Identify);
    }
}

fn visit_sought(bench: &mut Workbench) {
    let Some(analysis) = bench.tab().snapshot.analysis().cloned() else { return };
    let Some(code) = bench.tab_mut().sought.take() else { return };
    if let Some(row) = analysis.census.iter().position(|tally| tally.apgcode() == Some(&code)) {
        visit_object(bench, row);
    }
}

/// A move through the history that has passed an edit or a load.
struct Crossing {
    sign: String,
    /// As it was there, if that is known.
    selection: Option<Option<Rect>>,
}

fn crossing(before: &Snapshot, now: &Snapshot) -> Option<Crossing> {
    let (from, to) = (before.position.chapter, now.position.chapter);
    let is_known =
        before.chapters.get(to.index()).is_some_and(|known| Arc::ptr_eq(&known.chapter, &now.entry().chapter));
    if from == to || !is_known {
        return None;
    }
    let child = now.entry().last_child.map(|child| &*now.chapters[child.index()].chapter);
    Some(match child.filter(|child| to < from && child.parent.as_ref() == Some(&now.position)) {
        Some(undone) => Crossing {
            sign: format!("Now before “{}”", clipped(&undone.title, 60)),
            selection: undone.notes.selections.clone().map(|selections| selections.before),
        },
        None => Crossing {
            sign: format!("Now after “{}”", clipped(&now.chapter().title, 60)),
            selection: now.chapter().notes.selections.clone().map(|selections| selections.after),
        },
    })
}

/// Frames all but the spaceships that have escaped.
pub fn fit_the_action(bench: &mut Workbench) {
    let id = bench.tab().id;
    let document = bench.tab().document();
    bench.tasks.start(Slot::Fit(id), "Looking for the action", move |_| {
        Ok(Done::ActionFound(id, document.bounds_without_spaceships()))
    });
}

pub fn visit_object(bench: &mut Workbench, row: usize) {
    let snapshot = bench.tab().snapshot.clone();
    let Some(analysis) = snapshot.analysis() else { return };
    let (Some(tally), Some(settles_at)) = (analysis.census.get(row), &analysis.settles_at) else { return };
    let generation = snapshot.generation().max(settles_at);
    if generation != snapshot.generation() {
        send(bench, Command::GoTo(snapshot.chapter().at(generation.clone())));
    }
    let tab = bench.tab_mut();
    let visited = tab.highlight.as_ref().filter(|shown| shown.is_of(analysis, row));
    let object = visited.map_or(0, |shown| (shown.object + 1) % tally.count());
    if let Some(place) = tally.places_at(generation).nth(object) {
        tab.camera.look_at(&place);
    }
    tab.highlight = Some(Highlight { analysis: analysis.clone(), row, object });
}

/// Says whether there were any.
pub fn cancel_tasks(bench: &mut Workbench) -> bool {
    if bench.tasks.is_running(Slot::Write) {
        bench.notices.warning(Topic::Transfer, "Cancelled, so the file was not saved");
    }
    bench.tasks.cancel_all()
}

pub fn cancel_progress(bench: &mut Workbench) {
    if !cancel_tasks(bench) {
        let is_jumping = bench.tab().snapshot.jump.is_some();
        send(bench, if is_jumping { Command::Pause } else { Command::CancelIdentify });
    }
}
