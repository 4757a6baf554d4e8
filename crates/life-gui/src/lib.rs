//! The window of `life`. This crate is a part of the program and no promised API: `life-core` is the library.
//!
//! State flows down and intents flow up. `views` read the `state` and push intents, and `update` applies them.
//! `docs/architecture.md` follows one key press through all of it.

#![allow(missing_docs, reason = "what is public here serves only the program's other crates")]

mod app;
mod platform;
mod state;
#[cfg(test)]
mod tests;
mod update;
mod views;
mod widgets;
mod work;

pub use app::{App, Launch};
#[cfg(not(target_family = "wasm"))]
pub use platform::desktop::open_window;
pub use platform::{Abilities, Arrival, FileChoice, FileMode, FileRequest, Platform};
#[cfg(target_family = "wasm")]
pub use work::task_kinds;
