//! Keeping the user's work without being asked. `docs/window.md` describes the files.
//!
//! Each window holds a lock on one workspace folder, so windows never write each other's files. Chapters are written
//! once, before the state that counts them, and every file is replaced whole. So a crash leaves the last full save.

mod records;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

pub use self::records::View;
use self::records::{Work, Written, read_preferences, read_workspace, write_preferences};
use super::preferences::Preferences;
use super::{Snapshot, Wake, spawn};
use crate::words::shown;

/// How long changes gather before they are written.
const DELAY: Duration = Duration::from_secs(1);

/// What was found at the start.
#[derive(Default)]
pub struct Restored {
    pub preferences: Preferences,
    pub work: Option<Work>,
    pub complaints: Vec<String>,
}

/// Everything that is saved.
pub struct State {
    pub preferences: Preferences,
    pub snapshot: Arc<Snapshot>,
    pub view: View,
}

pub struct Autosave {
    states: Option<Sender<State>>,
    complaints: Receiver<String>,
    thread: Option<JoinHandle<()>>,
}

impl Autosave {
    /// Takes over the workspace that was used last and is free. `None` if nothing can be written under `root`.
    pub fn open(root: &Path, wake: Wake) -> (Option<Self>, Restored) {
        let mut restored = Restored::default();
        let settings = root.join("settings.json");
        let mut may_write_settings = true;
        match read_preferences(&settings) {
            Ok(preferences) => restored.preferences = preferences.unwrap_or_default(),
            Err(error) => may_write_settings = set_aside(&settings, "settings", &error, &mut restored.complaints),
        }
        let (folder, lock, written) = match claim_workspace(root, &mut restored) {
            Ok(claimed) => claimed,
            Err(error) => {
                restored.complaints.push(format!("Your work will not be saved automatically: {error:#}"));
                return (None, restored);
            }
        };

        let ((states, inbox), (complain, complaints)) = (mpsc::channel(), mpsc::channel());
        let mut writer = Writer {
            settings: may_write_settings.then_some(settings),
            preferences: restored.preferences.clone(),
            folder,
            written,
            _lock: lock,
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
    let (mut state, deadline) = (states.recv().ok()?, Instant::now() + DELAY);
    while let Some(Ok(newer)) = deadline.checked_duration_since(Instant::now()).map(|rest| states.recv_timeout(rest)) {
        state = newer;
    }
    Some(states.try_iter().last().unwrap_or(state))
}

fn claim_workspace(root: &Path, restored: &mut Restored) -> Result<(PathBuf, File, Written)> {
    const MAX_WINDOWS: usize = 100;
    fs::create_dir_all(root).with_context(|| shown(root))?;
    let mut folders: Vec<_> = (1..=MAX_WINDOWS).map(|number| root.join(format!("workspace-{number}"))).collect();
    folders.sort_by_cached_key(|folder| {
        std::cmp::Reverse(fs::metadata(folder.join(records::STATE)).and_then(|file| file.modified()).ok())
    });
    for folder in folders {
        // The lock lies beside the folder, so that the folder can be set aside while it is held.
        let lock = File::create(folder.with_extension("lock")).with_context(|| shown(root))?;
        if lock.try_lock().is_err() {
            continue;
        }
        let written = match read_workspace(&folder) {
            Ok(None) => Written::default(),
            Ok(Some((work, written))) => {
                restored.work = Some(work);
                written
            }
            Err(error) if set_aside(&folder, "history", &error, &mut restored.complaints) => Written::default(),
            Err(_) => continue,
        };
        fs::create_dir_all(&folder).with_context(|| shown(&folder))?;
        return Ok((folder, lock, written));
    }
    anyhow::bail!("{} is in use by too many windows", shown(root))
}

/// Renames what cannot be read, so that it is not overwritten, and says whether that worked.
fn set_aside(path: &Path, what: &str, cause: &anyhow::Error, complaints: &mut Vec<String>) -> bool {
    let aside =
        (1..).map(|number| path.with_added_extension(format!("set-aside-{number}"))).find(|aside| !aside.exists());
    let aside = aside.filter(|aside| fs::rename(path, aside).is_ok());
    complaints.push(format!(
        "The saved {what} could not be read: {cause:#}. You will find it at {}.",
        shown(aside.as_deref().unwrap_or(path))
    ));
    aside.is_some()
}

struct Writer {
    settings: Option<PathBuf>,
    preferences: Preferences,
    folder: PathBuf,
    written: Written,
    _lock: File,
}

impl Writer {
    fn write(&mut self, state: &State) -> Result<()> {
        self.written.update(&self.folder, &state.snapshot, &state.view)?;
        if let Some(path) = self.settings.as_ref().filter(|_| state.preferences != self.preferences) {
            write_preferences(path, &state.preferences)?;
            self.preferences = state.preferences.clone();
        }
        Ok(())
    }
}
