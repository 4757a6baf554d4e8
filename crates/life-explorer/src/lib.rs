//! The explorer without its window: history, playback, editing and the autosave.
//!
//! A worker owns the universe. [`Command`]s go in and [`Snapshot`]s come out, so the window never waits.
//! Files, random universes and words are shared with the command line.
//!
//! This crate is a part of the program and no promised API: `life-core` is the library.

#![allow(missing_docs, reason = "what is public here serves only the program's other crates")]

mod as_text;
pub mod autosave;
pub mod census_file;
mod chapter;
mod checkpoints;
pub mod editing;
mod file_lock;
pub mod files;
mod graph;
mod history;
pub mod job;
pub mod link;
mod lookahead;
pub mod looping;
pub mod machine;
mod memory;
pub mod preferences;
pub mod recipe;
mod route;
pub mod rules;
pub mod saving;
pub mod searcher;
mod snapshot;
mod speed;
pub mod store;
mod stored;
#[cfg(test)]
mod tests;
mod thumbnail;
pub mod unstated_rule;
pub mod verdict;
pub mod words;
mod worker;

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use life_core::{Cancel, Document, EngineSettings, Generation, Rule};

pub use self::chapter::{Chapter, ChapterId, Position, Selections};
pub use self::editing::Edit;
pub use self::graph::Sample;
pub use self::history::{Entry, FileLink, History};
use web_time::Instant;

use self::lookahead::Finding;
pub use self::lookahead::LOOK_AHEAD;
pub use self::snapshot::Snapshot;
pub use self::speed::Speed;
pub use self::thumbnail::Thumbnail;
use crate::recipe::Recipe;

/// Called from any thread when there is something new to show.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// Its memory limit is for everything.
    pub engine: EngineSettings,
    pub speed: Speed,
    pub stop_when_stable: bool,
    /// The most of that limit that the history may take.
    pub history_bytes: usize,
    /// How many explorers share the limit. All but one are hidden.
    pub tabs: usize,
    /// A hidden explorer pauses, and keeps no engine.
    pub is_hidden: bool,
}

/// Tells the explorers of one window apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TabId(pub u64);

pub enum Command {
    Open(Document),
    Random(Recipe),
    /// An empty universe under the same rule.
    New,
    /// Changes the cells of a snapshot, in a new chapter.
    Edit(Arc<Snapshot>, Edit, Selections),
    SetRule(Rule),
    ClearEnvelope,
    /// Takes the name, author and comments of a document.
    Describe(Document),
    /// Starts over with the universe as it was opened or generated.
    Reload,
    /// Returns to the construction.
    Reset,
    PlayOrPause,
    /// Also cancels a jump.
    Pause,
    /// Pauses at the cells of a snapshot, however far playing has got since.
    PauseAt(Arc<Snapshot>),
    /// Keeps a playing universe still, or lets it go on.
    Hold(bool),
    /// Advances by so many generations.
    Advance(Generation),
    /// Playing shows only multiples of this many generations.
    SetStep(Generation),
    Back,
    Forward,
    Undo,
    Redo,
    GoTo(Position),
    Identify,
    CancelIdentify,
    /// Forgets everything but the cells on show.
    ClearHistory,
    /// Notes the file that holds a chapter, or with `None` the one on show.
    LinkFile(Option<ChapterId>, String),
    Configure(Settings),
}

enum Message {
    Command(Command),
    Found(Finding),
    Quit,
}

/// What an [`Explorer`] and its worker both hold.
struct Shared {
    latest: Arc<Snapshot>,
    /// Raised with each command, so that the worker breaks off and looks at it.
    interrupt: Cancel,
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The worker's side of an [`Explorer`].
struct Outbox {
    shared: Arc<Mutex<Shared>>,
    complaints: Sender<String>,
    wake: Wake,
}

pub struct Explorer {
    inbox: Sender<Message>,
    shared: Arc<Mutex<Shared>>,
    complaints: Receiver<String>,
    commands_sent: u64,
    settings: Settings,
}

impl Explorer {
    /// Shows a history at a position, as soon as that has been computed.
    pub fn start(history: History, position: Position, settings: Settings, wake: Wake) -> Self {
        let (inbox, messages) = mpsc::channel();
        let (complain, complaints) = mpsc::channel();
        let worker = worker::Worker::new(history, position, settings, inbox.clone());
        let shared = Arc::new(Mutex::new(Shared { latest: Arc::new(worker.snapshot()), interrupt: Cancel::new() }));
        let outbox = Outbox { shared: shared.clone(), complaints: complain, wake };
        job::start("explorer", worker::Running { worker, outbox }, messages);
        Self { inbox, shared, complaints, commands_sent: 0, settings }
    }

    pub fn send(&mut self, command: Command) {
        self.commands_sent += 1;
        self.inbox.send(Message::Command(command)).expect("the worker runs until the explorer is dropped");
        lock(&self.shared).interrupt.cancel();
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        lock(&self.shared).latest.clone()
    }

    /// Pauses at what the user has seen, and returns that as paused. So there is no wait for the engines to break off.
    pub fn pause_at(&mut self, seen: &Arc<Snapshot>) -> Arc<Snapshot> {
        self.send(if self.is_reflected_in(seen) { Command::PauseAt(seen.clone()) } else { Command::Pause });
        Arc::new(Snapshot { is_playing: false, jump: None, ..Snapshot::clone(seen) })
    }

    /// Does nothing if these are the settings already.
    pub fn configure(&mut self, settings: Settings) {
        if std::mem::replace(&mut self.settings, settings) != settings {
            self.send(Command::Configure(settings));
        }
    }

    /// Waits a moment for the last commands to take effect, so that they are saved too.
    pub fn final_snapshot(&self) -> Arc<Snapshot> {
        let deadline = Instant::now() + Duration::from_secs(2);
        while !self.is_reflected_in(&self.snapshot()) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        self.snapshot()
    }

    /// Whether a snapshot takes account of every command so far.
    pub fn is_reflected_in(&self, snapshot: &Snapshot) -> bool {
        snapshot.commands_done == self.commands_sent
    }

    /// What has gone wrong since the last call.
    pub fn complaints(&self) -> impl Iterator<Item = String> + '_ {
        self.complaints.try_iter()
    }
}

impl Drop for Explorer {
    fn drop(&mut self) {
        self.inbox.send(Message::Quit).ok();
    }
}
