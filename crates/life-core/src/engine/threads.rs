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
