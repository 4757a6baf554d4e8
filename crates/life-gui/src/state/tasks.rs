//! Work that runs beside the window: loading, saving, exporting.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::Result;
use life_core::Cancel;
use life_explorer::job::{self, Handle};
use life_explorer::{TabId, Wake};
use web_time::Instant;

use super::done::Done;

/// A new task replaces the one in its slot, whose result is dropped. Writes and new tabs never replace each other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Load(TabId),
    LoadIntoNewTab,
    Write,
    Clipboard,
    Paste,
    Fit(TabId),
    Identify,
    Preview,
    SystemDialog,
}

struct Task {
    slot: Slot,
    label: String,
    began: Instant,
    cancel: Cancel,
    result: Receiver<Done>,
    job: Handle,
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

    /// An error or a panic comes back as [`Done::Failed`].
    pub fn start(
        &mut self,
        slot: Slot,
        label: impl Into<String>,
        work: impl FnOnce(&Cancel) -> Result<Done> + Send + 'static,
    ) {
        if !matches!(slot, Slot::Write | Slot::LoadIntoNewTab) {
            self.cancel(slot);
        }
        let label = label.into();
        let cancel = Cancel::new();
        let (finish, result) = mpsc::channel();
        let job = job::once("task", {
            let (wake, cancel, label) = (self.wake.clone(), cancel.clone(), label.clone());
            move || {
                let done = match job::catch_panic(|| work(&cancel)) {
                    Ok(Ok(done)) => done,
                    Ok(Err(error)) => Done::Failed(format!("{error:#}")),
                    Err(message) => Done::Failed(format!("{label} failed through a bug: {message}")),
                };
                finish.send(done).ok();
                wake();
            }
        });
        self.running.push(Task { slot, label, began: Instant::now(), cancel, result, job });
    }

    pub fn cancel(&mut self, slot: Slot) {
        self.running.extract_if(.., |task| task.slot == slot).for_each(|task| task.cancel.cancel());
    }

    /// Says whether there was anything to cancel.
    pub fn cancel_all(&mut self) -> bool {
        let cancelled = self.running.extract_if(.., |task| task.slot != Slot::SystemDialog);
        cancelled.map(|task| task.cancel.cancel()).count() > 0
    }

    #[cfg(test)]
    pub fn is_idle(&self) -> bool {
        self.running.is_empty()
    }

    pub fn is_running(&self, slot: Slot) -> bool {
        self.running.iter().any(|task| task.slot == slot)
    }

    /// The oldest task that the user waits for, and how long it has run.
    pub fn oldest(&self) -> Option<(&str, Duration)> {
        self.running
            .iter()
            .find(|task| !matches!(task.slot, Slot::Preview | Slot::SystemDialog))
            .map(|task| (task.label.as_str(), task.began.elapsed()))
    }

    pub fn finished(&mut self) -> Vec<Done> {
        let mut finished = Vec::new();
        self.running.retain(|task| task.result.try_recv().map(|done| finished.push(done)).is_err());
        finished
    }
}

/// A file that is being written is finished before the program ends.
impl Drop for Tasks {
    fn drop(&mut self) {
        self.running.drain(..).filter(|task| task.slot == Slot::Write).for_each(|task| task.job.join());
    }
}
