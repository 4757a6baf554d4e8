//! The explorer without its window: history, playback, editing and the autosave.
//!
//! A worker thread owns the universe. [`Command`]s go in and [`Snapshot`]s come out, so the window never waits.
//! Files, random universes and words are shared with the command line.
//!
//! This crate is a part of the program and no promised API: `life-core` is the library.

#![allow(missing_docs, reason = "what is public here serves only the program's other crates")]

mod as_text;
pub mod autosave;
mod chapter;
mod checkpoints;
pub mod editing;
pub mod files;
mod graph;
mod history;
pub mod machine;
mod memory;
pub mod preferences;
pub mod recipe;
mod route;
pub mod saving;
mod speed;
mod stored;
#[cfg(test)]
mod tests;
pub mod verdict;
mod watcher;
pub mod words;
mod worker;

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use life_core::{Analysis, BigUint, Cancel, Document, Engine, EngineSettings, Generation, Pattern, Rule, STACK_BYTES};

pub use self::chapter::{ChapterId, Position};
pub use self::editing::Edit;
pub use self::graph::Sample;
pub use self::history::{Entry, History};
pub use self::speed::Speed;
use self::watcher::Finding;
use crate::recipe::Recipe;

/// Starts a thread that may work on patterns.
pub fn spawn<T: Send + 'static>(name: &str, work: impl FnOnce() -> T + Send + 'static) -> thread::JoinHandle<T> {
    thread::Builder::new().name(name.into()).stack_size(STACK_BYTES).spawn(work).expect("a thread can be started")
}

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
}

pub enum Command {
    Open(Document),
    Random(Recipe),
    /// An empty universe under the same rule.
    New,
    /// Changes the cells of a snapshot, in a new chapter.
    Edit(Arc<Snapshot>, Edit),
    SetRule(Rule),
    Reload,
    PlayOrPause,
    /// Also cancels a jump.
    Pause,
    /// Keeps a playing universe still, or lets it go on.
    Hold(bool),
    Step,
    Back,
    Forward,
    Undo,
    Redo,
    GoTo(Position),
    Identify,
    CancelIdentify,
    /// Forgets everything but the cells on show.
    ClearHistory,
    Configure(Settings),
}

enum Message {
    Command(Command),
    Found(Finding),
    Quit,
}

/// Everything there is to show at one moment.
#[derive(Clone)]
pub struct Snapshot {
    pub pattern: Pattern,
    pub population: BigUint,
    pub position: Position,
    pub chapters: Vec<Entry>,
    /// Changes whenever the cells do.
    pub serial: u64,
    /// Changes whenever another universe is shown, which the camera should frame.
    pub framing: u64,
    pub is_playing: bool,
    /// The generation that is being worked towards, and the share of the way that is done.
    pub jump: Option<(Generation, f32)>,
    /// Whether other cells are on their way, however soon.
    pub is_travelling: bool,
    pub is_identifying: bool,
    pub engine: Option<Engine>,
    /// Generations for each second, while playing.
    pub rate: f64,
    commands_done: u64,
}

impl Snapshot {
    pub fn entry(&self) -> &Entry {
        &self.chapters[self.position.chapter.index()]
    }

    pub fn rule(&self) -> &Rule {
        &self.entry().chapter.about.rule
    }

    pub fn generation(&self) -> &Generation {
        &self.position.generation
    }

    pub fn analysis(&self) -> Option<&Arc<Analysis>> {
        self.entry().analysis.as_ref()
    }

    /// The cells on show, with their name and comments.
    pub fn document(&self) -> Document {
        let mut document = self.entry().chapter.about.clone();
        (document.pattern, document.generation) = (self.pattern.clone(), self.generation().clone());
        document
    }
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
}

impl Explorer {
    /// Shows a history at a position, as soon as that has been computed.
    pub fn start(history: History, position: Position, settings: Settings, wake: Wake) -> Self {
        let ((inbox, messages), (complain, complaints)) = (mpsc::channel(), mpsc::channel());
        let worker = worker::Worker::new(history, position, settings, inbox.clone());
        let shared = Arc::new(Mutex::new(Shared { latest: Arc::new(worker.snapshot()), interrupt: Cancel::new() }));
        let outbox = Outbox { shared: shared.clone(), complaints: complain, wake };
        spawn("explorer", move || worker.run(&messages, &outbox));
        Self { inbox, shared, complaints, commands_sent: 0 }
    }

    pub fn send(&mut self, command: Command) {
        self.commands_sent += 1;
        self.inbox.send(Message::Command(command)).expect("the worker runs until the explorer is dropped");
        lock(&self.shared).interrupt.cancel();
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        lock(&self.shared).latest.clone()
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
