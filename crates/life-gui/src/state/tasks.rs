//! Work that runs beside the window: loading, saving, exporting.

use std::time::Duration;

use anyhow::Result;
use life_core::Cancel;
use life_explorer::task::{Panic, Running, Task};
use life_explorer::{TabId, Wake};
use web_time::Instant;

use super::done::Done;

/// The kind of a task. A new task cancels the running task of the same slot, except that `Write` and `LoadIntoNewTab`
/// can hold several tasks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Load(TabId),
    LoadIntoNewTab,
    Write,
    Clipboard,
    Paste,
    Fit(TabId),
    Identify,
    Profile,
    Parent,
    Preview,
    SystemDialog,
}

struct Started {
    slot: Slot,
    label: String,
    began: Instant,
    work: Running<Done>,
}

pub struct Tasks {
    running: Vec<Started>,
    wake: Wake,
}

impl Tasks {
    /// A task that ends in less time than this gets no progress display.
    pub const NOTICEABLE: Duration = Duration::from_millis(200);

    pub fn new(wake: Wake) -> Self {
        Self { running: Vec::new(), wake }
    }

    /// Starts a task. `then` converts its output to a `Done`. An error or a panic comes back as [`Done::Failed`].
    pub fn start<T: Task>(
        &mut self,
        slot: Slot,
        label: impl Into<String>,
        task: T,
        then: impl FnOnce(T::Output) -> Done + Send + 'static,
    ) {
        self.add(slot, label.into(), Running::task(task, then, self.wake.clone()));
    }

    /// Starts a closure as a task. It is for work that is never needed in a browser, such as the system's file dialog.
    pub fn start_closure(
        &mut self,
        slot: Slot,
        label: &str,
        work: impl FnOnce(&Cancel) -> Result<Done> + Send + 'static,
    ) {
        self.add(slot, label.into(), Running::closure(work, self.wake.clone()));
    }

    fn add(&mut self, slot: Slot, label: String, work: Running<Done>) {
        if !matches!(slot, Slot::Write | Slot::LoadIntoNewTab) {
            self.cancel(slot);
        }
        self.running.push(Started { slot, label, began: Instant::now(), work });
    }

    pub fn cancel(&mut self, slot: Slot) {
        self.running.retain(|task| task.slot != slot);
    }

    /// Cancels every task except the system's file dialog and a profile. Returns whether there was any to cancel.
    pub fn cancel_all(&mut self) -> bool {
        self.running.extract_if(.., |task| !matches!(task.slot, Slot::SystemDialog | Slot::Profile)).count() > 0
    }

    #[cfg(test)]
    pub fn is_idle(&self) -> bool {
        self.running.is_empty()
    }

    pub fn is_running(&self, slot: Slot) -> bool {
        self.running.iter().any(|task| task.slot == slot)
    }

    /// The label of the oldest task that the user waits for, and how long that task has run.
    pub fn oldest(&self) -> Option<(&str, Duration)> {
        self.running
            .iter()
            .find(|task| !matches!(task.slot, Slot::Profile | Slot::Preview | Slot::SystemDialog))
            .map(|task| (task.label.as_str(), task.began.elapsed()))
    }

    pub fn finished(&mut self) -> Vec<Done> {
        let mut finished = Vec::new();
        self.running.retain_mut(|task| {
            let Some(result) = task.work.poll() else { return true };
            finished.push(result.unwrap_or_else(|error| {
                Done::Failed(if error.is::<Panic>() { format!("{} {error}", task.label) } else { format!("{error:#}") })
            }));
            false
        });
        finished
    }
}

/// A file that is being written is finished before the program ends.
impl Drop for Tasks {
    fn drop(&mut self) {
        self.running.drain(..).filter(|task| task.slot == Slot::Write).for_each(|task| task.work.finish());
    }
}
