//! Work that runs beside the window: loading, saving, exporting.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::Result;
use life_core::Cancel;
use life_explorer::{Wake, spawn};

use super::app::App;

/// What the window does once a task is done.
pub type FollowUp = Box<dyn FnOnce(&mut App) + Send>;

/// A new task replaces the one in its slot, whose result is dropped. Writes never replace each other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Load,
    Write,
    Clipboard,
    Fit,
    SystemDialog,
}

struct Task {
    slot: Slot,
    label: String,
    began: Instant,
    cancel: Cancel,
    result: Receiver<FollowUp>,
    thread: JoinHandle<()>,
}

pub struct Tasks {
    running: Vec<Task>,
    wake: Wake,
}

impl Tasks {
    /// A task that is over sooner is never shown.
    pub const NOTICEABLE: Duration = Duration::from_millis(200);

    pub fn new(wake: Wake) -> Self {
        Self { running: Vec::new(), wake }
    }

    /// A failure becomes a notice.
    pub fn start<F>(
        &mut self,
        slot: Slot,
        label: impl Into<String>,
        work: impl FnOnce(&Cancel) -> Result<F> + Send + 'static,
    ) where
        F: FnOnce(&mut App) + Send + 'static,
    {
        if slot != Slot::Write {
            self.cancel(slot);
        }
        let ((finish, result), cancel) = (mpsc::channel::<FollowUp>(), Cancel::new());
        let (wake, flag) = (self.wake.clone(), cancel.clone());
        let thread = spawn("task", move || {
            let outcome = work(&flag);
            let follow_up = move |app: &mut App| match outcome {
                Ok(follow_up) => follow_up(app),
                Err(error) => app.notices.error(format!("{error:#}")),
            };
            finish.send(Box::new(follow_up)).ok();
            wake();
        });
        self.running.push(Task { slot, label: label.into(), began: Instant::now(), cancel, result, thread });
    }

    pub fn cancel(&mut self, slot: Slot) {
        self.running.extract_if(.., |task| task.slot == slot).for_each(|task| task.cancel.cancel());
    }

    /// Says whether there was anything to cancel.
    pub fn cancel_all(&mut self) -> bool {
        let cancelled = self.running.extract_if(.., |task| task.slot != Slot::SystemDialog);
        cancelled.inspect(|task| task.cancel.cancel()).count() > 0
    }

    pub fn is_running(&self, slot: Slot) -> bool {
        self.running.iter().any(|task| task.slot == slot)
    }

    /// The oldest task that the user waits for, and how long it has run.
    pub fn oldest(&self) -> Option<(&str, Duration)> {
        self.running
            .iter()
            .find(|task| task.slot != Slot::SystemDialog)
            .map(|task| (task.label.as_str(), task.began.elapsed()))
    }

    pub fn finished(&mut self) -> Vec<FollowUp> {
        let mut follow_ups = Vec::new();
        self.running.retain(|task| {
            task.result.try_recv().map(|follow_up| follow_ups.push(follow_up)) == Err(TryRecvError::Empty)
        });
        follow_ups
    }
}

/// A file that is being written is finished before the program ends.
impl Drop for Tasks {
    fn drop(&mut self) {
        self.running.drain(..).filter(|task| task.slot == Slot::Write).for_each(|task| _ = task.thread.join());
    }
}
