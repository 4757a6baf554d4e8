//! Finding things among the cells: the action, the objects of a census, and what a selection is.

use life_core::{Cancel, Document, Investigation};
use life_explorer::job::LONGEST_TASK;
use life_explorer::{Call, Command, LOOK_AHEAD};
use life_host::verdict::headline;

use super::commands::{call, send};
use super::tabs;
use crate::state::done::Done;
use crate::state::tasks::Slot;
use crate::state::{Highlight, Intent, Sought, Workbench};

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

/// Frames all but the spaceships that have escaped.
pub fn fit_the_action(bench: &mut Workbench) {
    let id = bench.tab().id;
    let document = bench.tab().document();
    bench.tasks.start(Slot::Fit(id), "Looking for the action", move |_| {
        Ok(Done::ActionFound(id, document.bounds_without_spaceships()))
    });
}

/// Goes to the next object of a row of the census. With `selects` it stays at the last one, and selects that.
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

/// Says what the selected cells would become by themselves.
pub fn identify(bench: &mut Workbench) {
    let Some(selection) = &bench.tab().snapshot.selection else { return };
    let mut document = bench.tab().document();
    document.pattern = document.pattern.cropped(selection);
    let settings = bench.settings_of(bench.active).for_lookahead();
    bench.tasks.start(Slot::Identify, "Identifying the selection", move |cancel: &Cancel| {
        let analysis =
            Investigation::new(&document, settings).conclude(&LOOK_AHEAD.into(), &cancel.or_after(LONGEST_TASK));
        let verdict = headline(&analysis, &document.generation);
        Ok(match &analysis.census[..] {
            [only] if only.count() == 1 => {
                let named = only.name().map_or(verdict.clone(), |name| format!("{name}. {verdict}"));
                Done::Identified(named, only.apgcode().map(Into::into))
            }
            _ => Done::Identified(verdict, None),
        })
    });
}

pub fn identified(bench: &mut Workbench, verdict: &str, apgcode: Option<String>) {
    bench.notices.answer(format!("The selection: {verdict}"));
    if let Some(apgcode) = apgcode {
        bench.notices.offer("Copy its apgcode", Intent::CopyText(apgcode));
    }
}
