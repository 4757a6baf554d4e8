//! Doing work so that Python goes on: without the GIL, with enough stack, and until Ctrl+C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::Builder;
use std::time::Duration;

use life_core::{Cancel, STACK_BYTES};
use pyo3::prelude::*;

/// Most calls are over sooner, and need no thread of their own.
pub const MOMENT: Duration = Duration::from_millis(20);

/// Python's threads may have little stack. `is_deep` says that a tree can have more than 64 levels.
pub fn with_stack<T>(is_deep: bool, work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(if is_deep { STACK_BYTES } else { STACK_BYTES / 8 }, STACK_BYTES, work)
}

/// For work that ends soon by itself.
pub fn without_gil<T: Send>(py: Python<'_>, is_deep: bool, work: impl FnOnce() -> T + Send) -> T {
    py.detach(|| with_stack(is_deep, work))
}

/// Works on another thread while this one looks out for signals. One that raises an exception cancels the work.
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
