//! Restores the workbench from the autosave, and passes its changes to the autosave.

use std::path::Path;

use life_core::CatalogEntry;
use life_explorer::Wake;
use life_explorer::autosave::{Autosave, Restored, State, TabState, Work};
use life_explorer::searcher::Searches;

use super::tabs;
use super::tour::FIRST_PATTERN;
use crate::state::notices::Notices;
use crate::state::{Topic, Workbench};

pub struct Keeper {
    autosave: Option<Autosave>,
    /// The state that was last passed to the autosave.
    saved: Option<State>,
}

impl Keeper {
    pub fn restore(folder: Option<&Path>, wake: Wake) -> (Self, Workbench) {
        let (autosave, restored) = folder.map_or_else(Default::default, |folder| Autosave::open(folder, wake.clone()));
        let Restored { preferences, tabs: mut works, active, mut errors } = restored;
        let is_first_start = works.is_empty();
        if is_first_start {
            works.push(Work::of(CatalogEntry::find(FIRST_PATTERN).map(CatalogEntry::document).unwrap_or_default()));
        }
        let mut bench = Workbench::new(preferences, wake);
        bench.data_folder = folder.map(Path::to_owned);
        bench.searches = folder.map(|folder| Searches::restore(folder, &mut errors)).unwrap_or_default();
        for work in works {
            tabs::add_hidden(&mut bench, work);
        }
        bench.active = active;
        bench.greeting = is_first_start.then(|| bench.tab().id);
        for error in errors {
            bench.notices.error(Topic::Start, error);
        }
        (Self { autosave, saved: None }, bench)
    }

    pub fn report(&self, notices: &mut Notices) {
        for failure in self.autosave.iter().flat_map(Autosave::failures) {
            notices.set_autosave_failure(failure);
        }
    }

    pub fn save_changes(&mut self, bench: &Workbench) {
        let Some(autosave) = &self.autosave else { return };
        let tabs =
            bench.tabs.iter().map(|tab| TabState { id: tab.id, snapshot: tab.own_snapshot(), setup: tab.setup() });
        let state = State { preferences: bench.preferences.clone(), tabs: tabs.collect(), active: bench.active };
        if self.saved.as_ref() != Some(&state) {
            autosave.save_soon(state.clone());
            self.saved = Some(state);
        }
    }
}
