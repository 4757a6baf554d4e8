//! Opening, showing, moving and closing tabs.

use life_core::Document;
use life_explorer::autosave::Work;
use life_explorer::{Settings, TabId};

use super::{commands, gestures, stamps};
use crate::state::dialog::Dialog;
use crate::state::tasks::Slot;
use crate::state::{Tab, Topic, Workbench};

pub fn add_hidden(bench: &mut Workbench, work: Work) -> TabId {
    let id = bench.next_tab_id;
    bench.next_tab_id.0 += 1;
    let settings = Settings { is_hidden: true, tabs: bench.tabs.len() + 1, ..bench.preferences.settings() };
    bench.tabs.push(Tab::new(id, work, settings, bench.wake.clone()));
    id
}

/// Shows a document in a new tab. Returns false if the window already has the most tabs allowed.
pub fn open(bench: &mut Workbench, document: Document) -> bool {
    if bench.tabs.len() >= Workbench::MAX_TABS {
        bench.notices.error(Topic::Command, format!("A window holds {} tabs. Close one first", Workbench::MAX_TABS));
        return false;
    }
    let mut work = Work::of(document);
    work.setup.speed = Some(bench.preferences.speed.for_next_pattern());
    let id = add_hidden(bench, work);
    show(bench, id);
    true
}

pub fn show(bench: &mut Workbench, id: TabId) {
    if let Some(index) = bench.index_of(id).filter(|&index| index != bench.active) {
        gestures::end_gesture(bench);
        commands::put_down(bench);
        let floating = stamps::put_away(bench);
        bench.notices.leave_universe();
        bench.active = index;
        if floating.is_some() {
            stamps::offer(bench, floating);
        }
    }
}

/// Shows the next tab to the right (`step` 1) or to the left (-1), wrapping around at the ends.
pub fn show_neighbour(bench: &mut Workbench, step: isize) {
    let index = (bench.active.cast_signed() + step).rem_euclid(bench.tabs.len().cast_signed());
    show(bench, bench.tabs[index.cast_unsigned()].id);
}

pub fn move_to(bench: &mut Workbench, id: TabId, place: usize) {
    let Some(index) = bench.index_of(id) else { return };
    let shown = bench.tab().id;
    let tab = bench.tabs.remove(index);
    bench.tabs.insert(place.min(bench.tabs.len()), tab);
    bench.active = bench.index_of(shown).unwrap_or(0);
}

pub fn close(bench: &mut Workbench, id: TabId) {
    let Some(index) = bench.index_of(id).filter(|_| bench.tabs.len() > 1) else { return };
    let tab = &bench.tabs[index];
    if tab.snapshot.has_unsaved_edits() || tab.editor.preview.is_some() {
        show(bench, id);
        bench.open_dialog(Dialog::CloseTab(id));
    } else {
        discard(bench, id);
    }
}

/// Closes a tab without asking, unless it is the only tab.
pub fn discard(bench: &mut Workbench, id: TabId) {
    let Some(index) = bench.index_of(id).filter(|_| bench.tabs.len() > 1) else { return };
    bench.tasks.cancel(Slot::Load(id));
    bench.tasks.cancel(Slot::Fit(id));
    if index == bench.active {
        show_neighbour(bench, if index + 1 < bench.tabs.len() { 1 } else { -1 });
    }
    bench.notices.forget(Topic::Command);
    bench.notices.forget_tab(id);
    bench.tabs.remove(index);
    bench.active -= usize::from(bench.active > index);
}
