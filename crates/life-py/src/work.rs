//! Running Rust work from Python: without the GIL, with enough stack, and so that Ctrl+C can interrupt it.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::Builder;
use std::time::Duration;

use life_core::{Cancel, STACK_BYTES};
use pyo3::prelude::*;

/// How long work runs on the calling thread before it moves to a thread that Ctrl+C can interrupt. Most calls end
/// sooner, and need no thread of their own.
pub const MOMENT: Duration = Duration::from_millis(20);

/// Runs `work` with enough stack, since Python's threads may have little. `is_deep` says that a quadtree can have more
/// than 64 levels.
pub fn with_stack<T>(is_deep: bool, work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(if is_deep { STACK_BYTES } else { STACK_BYTES / 8 }, STACK_BYTES, work)
}

/// Runs `work` without the GIL. It cannot be interrupted, so it must end soon by itself.
pub fn without_gil<T: Send>(py: Python<'_>, is_deep: bool, work: impl FnOnce() -> T + Send) -> T {
    py.detach(|| with_stack(is_deep, work))
}

/// Runs `work` on another thread while this thread checks for signals. A signal that raises a Python exception, such as
/// Ctrl+C, cancels the work.
pub fn interruptible<T: Send>(py: Python<'_>, work: impl FnOnce(&Cancel) -> PyResult<T> + Send) -> PyResult<T> {
    let cancel = &Cancel::new();
    py.detach(|| {
        std::thread::scope(|scope| {
            let (finish, result) = mpsc::channel();
            Builder::new()
                .stack_size(2 * STACK_BYTES)
                .spawn_scoped(scope, move || finish.send(work(cancel)).is_ok())?;
            loop {
                match result.recv_timeout(MOMENT) {
                    Ok(outcome) => return outcome,
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| py.check_signals()).inspect_err(|_| cancel.cancel())?
                    }
                    Err(RecvTimeoutError::Disconnected) => panic!("the work has failed through a bug"),
                }
            }
        })
    })
}
