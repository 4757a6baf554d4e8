//! Turning the pages of the tour, which has a tab of its own.

use life_core::CatalogEntry;
use life_explorer::Call;

use super::{commands, tabs};
use crate::state::editor::Tool;
use crate::state::{Workbench, tour};

/// The catalog pattern that is shown when there is no saved work.
pub const FIRST_PATTERN: &str = "gosper-glider-gun";

/// Shows a page of the tour. The index after the last page ends the tour.
pub fn show(bench: &mut Workbench, page: usize) {
    // The first page asks the reader to change cells.
    bench.tool = if page == 0 { Tool::Draw } else { Tool::Pan };
    bench.preferences.hint_was_seen = true;
    match tour::PAGES.get(page).cloned() {
        Some(document) if tour::page_of(&bench.tab().snapshot.present).is_some() => {
            commands::replace(bench, Call::Open(document))
        }
        Some(document) => {
            bench.preferences.inspector_is_open = false;
            tabs::open(bench, document);
        }
        None => end(bench),
    }
}

/// Ends the tour and closes its tab. If that is the only tab, or the user has put something else into it, it shows
/// `FIRST_PATTERN` instead.
fn end(bench: &mut Workbench) {
    let is_only_tour =
        bench.tab().snapshot.history.entries.iter().all(|entry| tour::page_of(&entry.chapter.about).is_some());
    if is_only_tour && bench.tabs.len() > 1 {
        tabs::discard(bench, bench.tab().id);
    } else {
        commands::replace(
            bench,
            Call::Open(CatalogEntry::find(FIRST_PATTERN).map(CatalogEntry::document).unwrap_or_default()),
        );
    }
    bench.notices.answer(
        "Drag to pan, and scroll or pinch to zoom. The pencil draws. Help (F1) has every key, and the tour".into(),
    );
}
