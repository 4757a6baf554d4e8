//! The threads that the engines borrow.

use std::sync::{Arc, Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// HashLife recurses once for each level, and there can be a thousand.
const STACK_BYTES: usize = 8 << 20;

/// A pool of `count` threads, started on first use and shared by all universes. `None` where one thread must do.
pub(super) fn pool(count: usize) -> Option<Arc<ThreadPool>> {
    static LATEST: Mutex<Option<Arc<ThreadPool>>> = Mutex::new(None);
    if count < 2 {
        return None;
    }
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    if latest.as_ref().is_none_or(|pool| pool.current_num_threads() != count) {
        *latest = ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES).build().ok().map(Arc::new);
    }
    latest.clone()
}

/// Whether sharing batches among threads pays. That depends on the pattern and on what else the machine is doing, so
/// both ways are timed: the faster is used, and the other now and then.
#[derive(Default)]
pub(super) struct Sharing {
    /// The latest time for a unit of work, alone and shared.
    costs: [f64; 2],
    batches: u32,
}

impl Sharing {
    pub fn is_next(&self) -> bool {
        let [alone, shared] = self.costs;
        // A shared batch is the longer one, so it is tried more rarely.
        if shared <= alone { !self.batches.is_multiple_of(4) } else { self.batches.is_multiple_of(48) }
    }

    pub fn record(&mut self, was_shared: bool, cost: f64) {
        self.costs[usize::from(was_shared)] = cost;
        self.batches = self.batches.wrapping_add(1);
    }
}
