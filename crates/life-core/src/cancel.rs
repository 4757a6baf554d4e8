//! Stopping long work from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

/// A flag that long work polls. Clones share the flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    is_raised: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Cancel {
    /// A flag that is not raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// A clone that shares the flag, and also counts as cancelled once `time` has passed.
    pub fn or_after(&self, time: Duration) -> Self {
        let deadline = Instant::now().checked_add(time).into_iter().chain(self.deadline).min();
        Self { deadline, ..self.clone() }
    }

    /// Asks all work that holds this flag to stop soon.
    pub fn cancel(&self) {
        self.is_raised.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called, or the time is up.
    pub fn is_cancelled(&self) -> bool {
        self.is_raised.load(Ordering::Relaxed) || self.is_overdue()
    }

    pub(crate) fn is_overdue(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
