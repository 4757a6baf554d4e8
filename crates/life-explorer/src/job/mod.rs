//! Work beside the window. A [`Job`] takes turns and never waits. On a desktop each has a thread that loops over its
//! turns; in a browser, the jobs of the page or of a worker take their turns on its one thread.

#[cfg(target_family = "wasm")]
mod frames;
#[cfg(not(target_family = "wasm"))]
mod threads;
mod turns;

use std::any::Any;
use std::convert::Infallible;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, mpsc};
use std::time::Duration;

#[cfg(target_family = "wasm")]
pub use self::frames::{Handle, start, take_turns};
#[cfg(not(target_family = "wasm"))]
pub use self::threads::{Handle, start};
pub use self::turns::{Job, Next};

/// Called from any thread when there is something new to show.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// The result of some work, or else the message of its panic. In a browser a panic cannot be caught.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|panic| panic_message(&*panic).into())
}

pub fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or_default()
}

/// Does some work in a single turn.
pub fn once(name: &str, work: impl FnOnce() + Send + 'static) -> Handle {
    struct Once<F>(Option<F>);

    impl<F: FnOnce() + Send + 'static> Job for Once<F> {
        type Message = Infallible;

        fn turn(&mut self, _: &mut dyn Iterator<Item = Infallible>, _: Duration) -> Next {
            if let Some(work) = self.0.take() {
                work();
            }
            Next::Never
        }
    }

    start(name, Once(Some(work)), mpsc::channel().1)
}
