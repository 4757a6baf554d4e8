//! Forcing a stopped script to end, if it calls no command and so never learns that it was stopped.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use life_core::Cancel;

use crate::session::CLEAN_UP_TIME;

/// Does `work`. If that goes on for longer than [`CLEAN_UP_TIME`] after `cancel` is raised, another thread calls `end`.
pub(super) fn with_forced_end<T>(cancel: Cancel, end: impl FnOnce() + Send, work: impl FnOnce() -> T) -> T {
    const INTERVAL: Duration = Duration::from_millis(20);
    std::thread::scope(|scope| {
        let (_is_working, has_ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let goes_on_for = |time| has_ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            while !cancel.is_cancelled() && goes_on_for(INTERVAL) {}
            if goes_on_for(CLEAN_UP_TIME) {
                end();
            }
        });
        work()
    })
}
