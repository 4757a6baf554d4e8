//! The window of `life`. This crate is a part of the program and no promised API: `life-core` is the library.
//!
//! State flows down and intents flow up. `views` read the `state` and push intents, and `update` applies them.
//! `docs/architecture.md` follows one key press through all of it.

mod app;
mod platform;
mod state;
#[cfg(test)]
mod tests;
mod update;
mod views;
mod widgets;
mod window;

pub use window::open_window;
