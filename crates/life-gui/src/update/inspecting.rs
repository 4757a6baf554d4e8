//! Finding things among the cells: the area to fit the view to, the objects of a census, and what a selection is.

use std::sync::Arc;

use life_core::Document;
use life_explorer::{Call, Command};

use super::commands::{call, send};
use super::tabs;
use crate::state::done::Done;
use crate::state::tasks::Slot;
use crate::state::{Highlight, Intent, Sought, Workbench};
use crate::work::{FindAction, IdentifyCells, TakeProfile};

pub fn examine(bench: &mut Workbench, document: Document, sought: Option<Sought>) {
    if tabs::open(bench, document) {
        bench.tab_mut().sought = sought;
        send(bench, Command::Identify);
    }
}

/// Goes to the object that a soup was opened for, once the census is known.
pub fn visit_sought(bench: &mut Workbench) {
    let Some(analysis) = bench.tab().snapshot.analysis().cloned() else { return };
    let Some(Sought { apgcode, selects }) = bench.tab_mut().sought.take() else { return };
    if let Some(row) = analysis.census.iter().position(|tally| tally.apgcode() == Some(&apgcode)) {
        visit_object(bench, row, selects);
    }
}

/// Fits the view to all cells except the spaceships that have escaped.
pub fn fit_the_action(bench: &mut Workbench) {
    let id = bench.tab().id;
    bench.tasks.start(Slot::Fit(id), "Looking for the action", FindAction(bench.tab().document()), move |bounds| {
        Done::ActionFound(id, bounds)
    });
}

/// Moves the view to the next object in a row of the census. With `selects`, it selects the last visited object instead
/// of going on.
pub fn visit_object(bench: &mut Workbench, row: usize, selects: bool) {
    let snapshot = bench.tab().snapshot.clone();
    let Some(analysis) = snapshot.analysis() else { return };
    let (Some(tally), Some(settles_at)) = (analysis.census.get(row), &analysis.settles_at) else { return };
    let generation = snapshot.generation().max(settles_at);
    if generation != snapshot.generation() {
        call(bench, Call::GoTo(snapshot.chapter().at(generation.clone())));
    }
    let tab = bench.tab_mut();
    let visited = tab.highlight.as_ref().filter(|shown| shown.is_of(analysis, row));
    let object = visited.map_or(0, |shown| (shown.object + usize::from(!selects)) % tally.count());
    tab.highlight = Some(Highlight { analysis: analysis.clone(), row, object });
    let Some(place) = tally.places_at(generation).nth(object) else { return };
    tab.camera.look_at(&place);
    if selects {
        call(bench, Call::Select(Some(place)));
    }
}

/// Starts to take the profile of the analysis on show, unless that has been done.
pub fn keep_profile(bench: &mut Workbench) {
    let Some(analysis) = bench.analysis_on_show().filter(|analysis| analysis.motion.is_some()).cloned() else { return };
    if bench.profiled.as_ref().is_none_or(|(profiled, _)| !Arc::ptr_eq(profiled, &analysis)) {
        bench.profiled = Some((analysis.clone(), None));
        bench.tasks.start(Slot::Profile, "Measuring the pattern", TakeProfile(analysis), |profile| {
            Done::Profiled(profile.map(Box::new))
        });
    }
}

/// Says what the selected cells would become by themselves.
pub fn identify(bench: &mut Workbench) {
    let Some(selection) = &bench.tab().snapshot.selection else { return };
    let task =
        IdentifyCells(bench.tab().document(), selection.clone(), bench.settings_of(bench.active).for_lookahead());
    bench.tasks.start(Slot::Identify, "Identifying the selection", task, |(verdict, apgcode)| {
        Done::Identified(verdict, apgcode)
    });
}

pub fn identified(bench: &mut Workbench, verdict: &str, apgcode: Option<String>) {
    bench.notices.answer(format!("The selection: {verdict}"));
    if let Some(apgcode) = apgcode {
        bench.notices.offer("Copy its apgcode", Intent::CopyText(apgcode));
    }
}
