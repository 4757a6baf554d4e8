//! Keeping the user's work without being asked. `docs/window.md` describes the files.
//!
//! Chapters are written once, before the state that counts them, and every file is replaced whole. So a crash leaves
//! the last full save.

mod kept_rules;
mod records;
mod shelf;
mod versioned;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::Result;

pub use self::records::{Setup, View, Work};
use self::shelf::Shelf;
use self::versioned::{Record, set_aside};
use crate::preferences::Preferences;
use crate::{Snapshot, TabId, Wake, spawn};

/// How long changes gather before they are written.
const DELAY: Duration = Duration::from_secs(1);

/// What was found at the start.
#[derive(Default)]
pub struct Restored {
    pub preferences: Preferences,
    /// The first has `TabId(0)`, and so on.
    pub tabs: Vec<Work>,
    pub active: usize,
    pub complaints: Vec<String>,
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

impl Record for Preferences {
    const VERSION: u32 = 1;
}

pub struct Autosave {
    states: Option<Sender<State>>,
    complaints: Receiver<String>,
    thread: Option<JoinHandle<()>>,
}

impl Autosave {
    /// Takes over the tabs of the window that was used last. `None` if nothing can be written under `root`.
    pub fn open(root: &Path, wake: Wake) -> (Option<Self>, Restored) {
        let mut restored = Restored::default();
        let settings = root.join("settings.json");
        let mut may_write_settings = true;
        match versioned::read(&settings) {
            Ok(preferences) => restored.preferences = preferences.unwrap_or_default(),
            Err(error) => may_write_settings = set_aside(&settings, "settings", &error, &mut restored.complaints),
        }
        let shelf = match Shelf::claim(root, &mut restored) {
            Ok(shelf) => shelf,
            Err(error) => {
                restored.complaints.push(format!("Your work will not be saved automatically: {error:#}"));
                return (None, restored);
            }
        };

        let (states, inbox) = mpsc::channel();
        let (complain, complaints) = mpsc::channel();
        let mut writer = Writer {
            settings: may_write_settings.then_some(settings),
            preferences: restored.preferences.clone(),
            shelf,
        };
        let thread = spawn("autosave", move || {
            let mut is_failing = false;
            while let Some(state) = latest(&inbox) {
                let outcome = writer.write(&state);
                if let (Err(error), false) = (&outcome, is_failing) {
                    complain.send(format!("Your work is not being saved automatically: {error:#}")).ok();
                    wake();
                }
                is_failing = outcome.is_err();
            }
        });
        (Some(Self { states: Some(states), complaints, thread: Some(thread) }), restored)
    }

    pub fn save_soon(&self, state: State) {
        if let Some(states) = &self.states {
            states.send(state).ok();
        }
    }

    pub fn complaints(&self) -> impl Iterator<Item = String> + '_ {
        self.complaints.try_iter()
    }
}

/// Writes what is still waiting.
impl Drop for Autosave {
    fn drop(&mut self) {
        self.states = None;
        self.thread.take().map(JoinHandle::join);
    }
}

/// Waits for a state, and then for a moment longer in case a newer one follows.
fn latest(states: &Receiver<State>) -> Option<State> {
    let mut state = states.recv().ok()?;
    let deadline = Instant::now() + DELAY;
    while let Some(Ok(newer)) = deadline.checked_duration_since(Instant::now()).map(|rest| states.recv_timeout(rest)) {
        state = newer;
    }
    Some(states.try_iter().last().unwrap_or(state))
}

struct Writer {
    /// `None` if settings that could not be read are in the way.
    settings: Option<PathBuf>,
    preferences: Preferences,
    shelf: Shelf,
}

impl Writer {
    fn write(&mut self, state: &State) -> Result<()> {
        self.shelf.write(&state.tabs, state.active)?;
        if let Some(path) = &self.settings
            && state.preferences != self.preferences
        {
            versioned::write(path, &state.preferences)?;
            self.preferences = state.preferences.clone();
        }
        Ok(())
    }
}
