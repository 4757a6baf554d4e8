//! Keeping the user's work without being asked. `docs/window.md` describes the files.
//!
//! Chapters are written once, before the state that counts them, and every file is replaced whole. So a crash leaves
//! the last full save.

mod kept_rules;
mod records;
mod shelf;
mod state;
mod versioned;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use anyhow::Result;
use web_time::Instant;

use self::shelf::Shelf;
pub use self::state::{Restored, Setup, State, TabId, TabState, Work};
use self::versioned::{Record, set_aside};
use crate::job::{self, Handle, Job, Next, Wake};
use crate::preferences::Preferences;
use crate::remote;

/// How long changes are collected before they are written. It is shorter in a browser, because a page gets no time to
/// finish saving when it is closed.
const DELAY: Duration = Duration::from_millis(if cfg!(target_family = "wasm") { 250 } else { 1000 });
const RETRY_DELAY: Duration = Duration::from_secs(10);

impl Record for Preferences {
    const VERSION: u32 = 1;
}

pub struct Autosave {
    /// `None` on a browser's page, whose worker does the saving.
    states: Option<Sender<State>>,
    failures: Receiver<Option<String>>,
    job: Option<Handle>,
}

impl Autosave {
    /// Takes over the tabs of the window that was used last. `None` if nothing can be written under `root`.
    pub fn open(root: &Path, wake: Wake) -> (Option<Self>, Restored) {
        if let Some((restored, failures)) = remote::take_restored() {
            return (Some(Self { states: None, failures, job: None }), restored);
        }
        let mut restored = Restored::default();
        let settings = root.join("settings.json");
        let mut may_write_settings = true;
        match versioned::read(&settings) {
            Ok(preferences) => restored.preferences = preferences.unwrap_or_default(),
            Err(error) => may_write_settings = set_aside(&settings, "settings", &error, &mut restored.errors),
        }
        let shelf = match Shelf::claim(root, &mut restored) {
            Ok(shelf) => shelf,
            Err(error) => {
                restored.errors.push(format!("Your work will not be saved automatically: {error:#}"));
                return (None, restored);
            }
        };

        let (states, inbox) = mpsc::channel();
        let (report_failure, failures) = mpsc::channel();
        let writer = Writer {
            settings: may_write_settings.then_some(settings),
            preferences: restored.preferences.clone(),
            shelf,
            waiting: None,
            is_failing: false,
            report_failure,
            wake,
        };
        (Some(Self { states: Some(states), failures, job: Some(job::start("autosave", writer, inbox)) }), restored)
    }

    pub fn save_soon(&self, state: State) {
        match &self.states {
            Some(states) => _ = states.send(state),
            None => remote::save_soon(state),
        }
    }

    /// The changes since the last call: `Some(reason)` when saving began to fail, and `None` when it worked again.
    pub fn failures(&self) -> impl Iterator<Item = Option<String>> + '_ {
        self.failures.try_iter()
    }
}

/// Waits for the last write.
impl Drop for Autosave {
    fn drop(&mut self) {
        self.states = None;
        if let Some(job) = self.job.take() {
            job.join();
        }
    }
}

struct Writer {
    /// The path of the settings file. `None` if that file could be neither read nor renamed, and so must not be
    /// overwritten.
    settings: Option<PathBuf>,
    preferences: Preferences,
    shelf: Shelf,
    /// The latest state that is not yet written, and when to write it.
    waiting: Option<(State, Instant)>,
    is_failing: bool,
    report_failure: Sender<Option<String>>,
    wake: Wake,
}

impl Job for Writer {
    type Message = State;

    fn turn(&mut self, states: &mut dyn Iterator<Item = State>, _longest: Duration) -> Next {
        if let Some(state) = states.last() {
            let due = self.waiting.take().map_or_else(|| Instant::now() + DELAY, |(_, due)| due);
            self.waiting = Some((state, due));
        }
        match self.waiting.as_ref().and_then(|(_, due)| due.checked_duration_since(Instant::now())) {
            Some(rest) if !rest.is_zero() => Next::After(rest),
            _ => {
                self.write_waiting();
                if self.waiting.is_some() { Next::After(RETRY_DELAY) } else { Next::OnMessage }
            }
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.write_waiting();
    }
}

impl Writer {
    fn write_waiting(&mut self) {
        let Some((state, _)) = self.waiting.take() else { return };
        let failure = self.write(&state).err();
        if failure.is_some() != self.is_failing {
            self.is_failing = failure.is_some();
            let text = failure.map(|error| format!("Your work is not being saved automatically: {error:#}"));
            self.report_failure.send(text).ok();
            (self.wake)();
        }
        self.waiting = self.is_failing.then(|| (state, Instant::now() + RETRY_DELAY));
    }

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
