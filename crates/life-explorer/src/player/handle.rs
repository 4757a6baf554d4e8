//! The two ends of a player: the handle that the window holds, and the job that runs the worker.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Result, anyhow};
use life_core::Cancel;
use web_time::Instant;

use super::commands::{Command, Seen};
use super::lookahead::{Finding, Report};
use super::settings::Settings;
use super::snapshot::Snapshot;
use super::worker::Worker;
use crate::autosave::TabId;
use crate::job::{self, Job, Next, Wake};
use crate::remote::{self, RemoteTab};
use crate::workspace::{Call, Reply, Workspace};

enum Message {
    Command(Command),
    Found(Finding),
    Quit,
}

/// What a [`Player`] and its job both hold.
struct Shared {
    latest: Arc<Snapshot>,
    /// Cancelled whenever a command is sent, so that the worker interrupts its computation and handles the command.
    interrupt: Cancel,
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The connection to a player's job, which is on another thread or in a browser's worker.
pub(crate) trait Connection: Send {
    fn send(&self, command: Command);
    fn snapshot(&self) -> Arc<Snapshot>;
    fn replies(&self) -> Vec<Result<Reply>>;
}

struct Local {
    inbox: Sender<Message>,
    shared: Arc<Mutex<Shared>>,
    replies: Receiver<Result<Reply>>,
}

impl Connection for Local {
    fn send(&self, command: Command) {
        self.inbox.send(Message::Command(command)).ok();
        lock(&self.shared).interrupt.cancel();
    }

    fn snapshot(&self) -> Arc<Snapshot> {
        lock(&self.shared).latest.clone()
    }

    fn replies(&self) -> Vec<Result<Reply>> {
        self.replies.try_iter().collect()
    }
}

impl Drop for Local {
    fn drop(&mut self) {
        self.inbox.send(Message::Quit).ok();
    }
}

pub struct Player {
    connection: Box<dyn Connection>,
    commands_sent: u64,
    pub(crate) settings: Settings,
}

impl Player {
    /// Starts the player of a tab. On a browser's page, the workspace is sent to the web worker and runs there.
    pub fn for_tab(tab: TabId, workspace: Workspace, settings: Settings, wake: Wake) -> Self {
        if !remote::is_page() {
            return Self::start(workspace, settings, wake);
        }
        Self { connection: Box::new(RemoteTab::start(tab, &workspace, settings)), commands_sent: 0, settings }
    }

    pub fn start(workspace: Workspace, settings: Settings, wake: Wake) -> Self {
        let ((inbox, messages), (reply, replies)) = (mpsc::channel(), mpsc::channel());
        let findings = inbox.clone();
        let report: Report = Arc::new(move |finding| _ = findings.send(Message::Found(finding)));
        let worker = Worker::new(workspace, settings, report.clone());
        let shared = Arc::new(Mutex::new(Shared { latest: Arc::new(worker.snapshot()), interrupt: Cancel::new() }));
        let job = Running {
            worker,
            waiting: VecDeque::new(),
            commands_received: 0,
            shared: shared.clone(),
            reply,
            report,
            wake,
        };
        job::start("player", job, messages);
        Self { connection: Box::new(Local { inbox, shared, replies }), commands_sent: 0, settings }
    }

    pub fn send(&mut self, command: Command) {
        self.commands_sent += 1;
        self.connection.send(command);
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.connection.snapshot()
    }

    /// The replies and errors since the last call. They are sent before the snapshot that shows their effect.
    pub fn replies(&self) -> Vec<Result<Reply>> {
        self.connection.replies()
    }

    /// Pauses at the cells of `seen`, or at the present cells if a command has been sent that `seen` does not reflect.
    /// Returns a paused copy of `seen`, so that the window need not wait for the engines.
    pub fn pause_at(&mut self, seen: &Arc<Snapshot>) -> Arc<Snapshot> {
        self.send(if self.is_reflected_in(seen) { Command::PauseAt(Seen::of(seen, true)) } else { Command::Pause });
        Arc::new(Snapshot { is_playing: false, jump: None, ..Snapshot::clone(seen) })
    }

    /// Sends the settings to the player, unless they are unchanged.
    pub fn configure(&mut self, settings: Settings) {
        if std::mem::replace(&mut self.settings, settings) != settings {
            self.send(Command::Configure(settings));
        }
    }

    /// The snapshot to save at exit. Waits up to two seconds for the last commands to take effect.
    pub fn final_snapshot(&self) -> Arc<Snapshot> {
        let deadline = Instant::now() + Duration::from_secs(2);
        while !self.is_reflected_in(&self.snapshot()) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.snapshot()
    }

    /// Whether a snapshot takes account of every command so far.
    pub fn is_reflected_in(&self, snapshot: &Snapshot) -> bool {
        snapshot.commands_done == self.commands_sent
    }
}

struct Running {
    worker: Worker,
    /// Commands that must wait until the current route has been computed.
    waiting: VecDeque<Command>,
    commands_received: u64,
    shared: Arc<Mutex<Shared>>,
    reply: Sender<Result<Reply>>,
    report: Report,
    wake: Wake,
}

impl Job for Running {
    type Message = Message;

    /// After a panic the worker starts again from the last snapshot, which has the whole history.
    fn turn(&mut self, messages: &mut dyn Iterator<Item = Message>, longest: Duration) -> Next {
        job::catch_panic(|| self.take_turn(messages, longest)).unwrap_or_else(|message| {
            let latest = lock(&self.shared).latest.clone();
            let restarted =
                Worker::new(Workspace::holding(latest.contents.clone()), self.worker.settings, self.report.clone());
            self.worker.step = std::mem::replace(&mut self.worker, restarted).step;
            self.worker.workspace.abandon_route();
            self.waiting.clear();
            self.answer(Err(anyhow!("This tab has stopped at the cells on show because of a bug: {message}")));
            self.publish();
            Next::OnMessage
        })
    }
}

impl Running {
    fn take_turn(&mut self, messages: &mut dyn Iterator<Item = Message>, longest: Duration) -> Next {
        let (interrupt, received_before) = (Cancel::new(), self.commands_received);
        lock(&self.shared).interrupt = interrupt.clone();
        for message in messages {
            match message {
                Message::Quit => return Next::Never,
                Message::Found(finding) => {
                    let noted = self.worker.note(finding);
                    self.answer(noted.map(|()| Reply::Done));
                }
                Message::Command(command) => self.receive(command),
            }
        }
        // Publish the effect of a command now, because the next slice of computing may be long.
        if self.commands_received > received_before && self.worker.is_busy_for_long() {
            self.publish();
        }
        if let Err(error) = self.worker.work(longest, &interrupt) {
            self.worker.halt();
            self.answer(Err(error));
        }
        let has_handled_more = self.handle_waiting();
        self.publish();
        if has_handled_more { Next::NOW } else { self.worker.idle_time().map_or(Next::OnMessage, Next::After) }
    }

    fn receive(&mut self, command: Command) {
        self.commands_received += 1;
        match command {
            Command::Configure(_) => self.waiting.push_front(command),
            // Cancelling must not wait for the route that it cancels.
            Command::Pause | Command::PauseAt(_) if !self.waiting.is_empty() => {
                self.worker.halt();
                self.waiting.push_back(Command::Pause);
            }
            _ => self.waiting.push_back(command),
        }
        self.handle_waiting();
    }

    /// Handles the queued commands up to the first that must still wait. Returns whether any was handled.
    fn handle_waiting(&mut self) -> bool {
        let count = self.waiting.len();
        while let Some(command) = self.waiting.pop_front_if(|command| !self.worker.must_wait(command)) {
            // Putting lifted cells down has a reply of its own.
            if command.puts_cells_down() {
                let reply = self.worker.workspace.begin(Call::PutDown);
                self.answer(reply);
            }
            let reply = self.worker.handle(command);
            self.answer(reply);
        }
        self.worker.is_awaited = !self.waiting.is_empty();
        self.waiting.len() < count
    }

    fn answer(&self, reply: Result<Reply>) {
        if !matches!(reply, Ok(Reply::Done)) {
            self.reply.send(reply).ok();
        }
    }

    fn publish(&mut self) {
        let commands_done = self.commands_received - self.waiting.len() as u64;
        let snapshot = Arc::new(Snapshot { commands_done, ..self.worker.snapshot() });
        // The old snapshot is freed after the lock has been released.
        let _replaced = std::mem::replace(&mut lock(&self.shared).latest, snapshot);
        (self.wake)();
    }
}
