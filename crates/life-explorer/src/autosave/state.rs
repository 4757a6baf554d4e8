//! What the window hands to the autosave, and what it gets back at the next start.

use std::sync::Arc;

use life_core::{Document, Generation};
use life_host::link::View;

use crate::player::{Snapshot, Speed};
use crate::preferences::Preferences;
use crate::workspace::Workspace;

/// Tells the tabs of one window apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct TabId(pub u64);

/// The view, speed and step of a tab, which are saved with its workspace.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Setup {
    pub view: Option<View>,
    pub speed: Option<Speed>,
    pub step: Option<Generation>,
}

/// A tab as it was saved, or as it starts.
pub struct Work {
    pub workspace: Workspace,
    pub setup: Setup,
}

impl Work {
    pub fn of(document: Document) -> Self {
        Self { workspace: Workspace::new(document), setup: Setup::default() }
    }
}

/// What the autosave found on disk when the program started.
#[derive(Default)]
pub struct Restored {
    pub preferences: Preferences,
    /// The tab at index `n` has `TabId(n)`.
    pub tabs: Vec<Work>,
    pub active: usize,
    pub errors: Vec<String>,
}

/// Everything that is saved.
#[derive(Clone, PartialEq)]
pub struct State {
    pub preferences: Preferences,
    pub tabs: Vec<TabState>,
    pub active: usize,
}

#[derive(Clone)]
pub struct TabState {
    pub id: TabId,
    pub snapshot: Arc<Snapshot>,
    pub setup: Setup,
}

impl PartialEq for TabState {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && Arc::ptr_eq(&self.snapshot, &other.snapshot) && self.setup == other.setup
    }
}
