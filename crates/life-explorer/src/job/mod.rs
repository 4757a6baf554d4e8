//! Work beside the window. A [`Job`] takes turns and never waits. On a desktop each has a thread that loops over its
//! turns; in a browser, which gives a page one thread, they take them between its frames.

#[cfg(target_family = "wasm")]
mod frames;
#[cfg(not(target_family = "wasm"))]
mod threads;

use std::convert::Infallible;
use std::sync::mpsc;
use std::time::Duration;

#[cfg(target_family = "wasm")]
pub use self::frames::{Handle, LONGEST_TASK, start, take_turns};
#[cfg(not(target_family = "wasm"))]
pub use self::threads::{Handle, LONGEST_TASK, start};

/// When a job wants its next turn. A message brings that about sooner.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    After(Duration),
    OnMessage,
    Never,
}

impl Next {
    pub const NOW: Self = Self::After(Duration::ZERO);
}

/// It is dropped when it has ended, or when nobody is left to send it messages.
pub trait Job: Send + 'static {
    type Message: Send + 'static;

    /// Takes all messages, and works for no more than about `longest` where its work can be divided.
    fn turn(&mut self, messages: &mut dyn Iterator<Item = Self::Message>, longest: Duration) -> Next;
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
