//! What a job is, whichever way it is run.

use std::time::Duration;

/// When a job wants its next turn. If a message arrives earlier, the job gets its turn then.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    After(Duration),
    OnMessage,
    Never,
}

impl Next {
    pub const NOW: Self = Self::After(Duration::ZERO);
}

/// Background work that is done in turns. A job is dropped when it has ended, or when all senders of its messages are
/// gone.
pub trait Job: Send + 'static {
    type Message: Send + 'static;

    /// Takes all messages, and works for no more than about `longest` where its work can be divided.
    fn turn(&mut self, messages: &mut dyn Iterator<Item = Self::Message>, longest: Duration) -> Next;
}
