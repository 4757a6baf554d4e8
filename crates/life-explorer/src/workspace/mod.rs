//! One tab's universe, and everything that a user or a script can do to it.
//!
//! A [`Workspace`] has no thread, no clock and no window. Each [`Call`] is finished when [`Workspace::apply`] returns.
//! Only the player calls `begin` and then `work` repeatedly instead, so that it can show the progress of a long call.

mod apply;
mod call;
mod contents;
mod edits;
mod state;
mod transaction;
mod travel;

pub(crate) use self::call::Effect;
pub use self::call::{Call, Reply};
pub use self::contents::Contents;
pub use self::state::Workspace;
