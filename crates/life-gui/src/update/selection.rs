//! What can be done with the selection.

use anyhow::Result;
use life_core::{Cancel, Document, EngineError, Investigation, Pattern, Point, Rect};
use life_explorer::editing::Lifted;
use life_explorer::verdict::headline;
use life_explorer::{Edit, LOOK_AHEAD, Selections};

use super::{editing, universe};
use crate::state::done::Done;
use crate::state::tasks::Slot;
use crate::state::{Intent, Topic, Workbench};
use life_explorer::job::LONGEST_TASK;

pub fn edit(bench: &mut Workbench, edit: impl FnOnce(&Document, &Rect) -> Result<Edit>) {
    let tab = bench.tab();
    let Some(selection) = &tab.editor.selection else { return };
    match edit(&tab.document(), selection) {
        Ok(edit) => editing::apply(bench, edit),
        Err(error) => bench.notices.error(Topic::Command, format!("{error:#}")),
    }
}

/// Lifts the selected cells, unless they are lifted already, and changes them.
pub fn change_lifted(bench: &mut Workbench, change: impl FnOnce(&mut Lifted) -> Result<(), EngineError>) {
    let Some(selection) = bench.tab().editor.selection.clone() else { return };
    if bench.tab().editor.lifted.is_none() {
        universe::hold_still(bench);
    }
    let tab = bench.tab_mut();
    let mut lifted = tab.editor.lifted.take().unwrap_or_else(|| Lifted::new(&tab.document(), &selection));
    let outcome = change(&mut lifted);
    tab.editor.preview = Some(lifted.result().fitted_to(tab.snapshot.rule()));
    tab.editor.selection = Some(lifted.frame().clone());
    let loss = lifted.loss(tab.snapshot.rule()).in_words();
    tab.editor.lifted = Some(lifted);
    bench.notices.forget(Topic::Command);
    if let Some(loss) = loss {
        bench.notices.warning(Topic::Command, format!("Putting the selection down here would drop {loss}"));
    }
    if let Err(error) = outcome {
        bench.notices.error(Topic::Command, error.to_string());
    }
}

pub fn shift(bench: &mut Workbench, by: &Point) {
    change_lifted(bench, |lifted| {
        lifted.shift(by);
        Ok(())
    });
}

/// Everything that is not a further move does this first.
pub fn drop_lifted(bench: &mut Workbench) {
    let Some(lifted) = bench.tab_mut().editor.lifted.take() else { return };
    if let Some(edit) = lifted.edit() {
        let selections = Selections { before: Some(lifted.from().clone()), after: Some(lifted.frame().clone()) };
        editing::send_edit(bench, edit, selections);
    }
}

pub fn deselect(bench: &mut Workbench) {
    drop_lifted(bench);
    bench.tab_mut().editor.selection = None;
}

fn selected_cells(bench: &Workbench) -> Option<Pattern> {
    let tab = bench.tab();
    Some(tab.cells().cropped(tab.editor.selection.as_ref()?))
}

pub fn shrink(bench: &mut Workbench) {
    match selected_cells(bench).as_ref().map(Pattern::bounds) {
        Some(Some(bounds)) => bench.tab_mut().editor.selection = Some(bounds.clone()),
        Some(None) => bench.notices.info("The selection holds no cells"),
        None => {}
    }
}

/// Says what the selected cells would become by themselves.
pub fn identify(bench: &mut Workbench) {
    let Some(cells) = selected_cells(bench) else { return };
    let mut document = bench.tab().document();
    document.pattern = cells;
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
