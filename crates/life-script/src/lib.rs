//! Golly's script commands, written once. `docs/scripts.md` is their manual.
//!
//! A [`Session`] holds the layers of one run. Each layer is a workspace in a transaction. Lua and Python only convert
//! their arguments to [`Value`]s and call a [`Command`]. Whatever needs a person goes to a [`Frontend`].
//!
//! This crate is a part of the program and no promised API: `life-core` is the library.

#![allow(missing_docs, reason = "what is public here serves only the program's other crates")]

mod cell_list;
mod commands;
mod folders;
mod frontend;
mod gathering;
#[cfg(feature = "interpreters")]
mod interpreters;
mod layer;
mod session;
#[cfg(all(test, feature = "interpreters"))]
mod tests;
mod value;

pub use self::commands::commands;
pub use self::folders::Folders;
pub use self::frontend::{Console, Frontend, Question, QuestionKind};
#[cfg(feature = "interpreters")]
pub use self::interpreters::run;
pub use self::layer::{Layer, LayerState};
pub use self::session::{ABORTED, Command, Session};
pub use self::value::Value;

/// Stands in for the interpreters where they cannot be built, as in a browser.
#[cfg(not(feature = "interpreters"))]
pub fn run(_session: &mut Session, _path: &std::path::Path) -> anyhow::Result<()> {
    anyhow::bail!("scripts need the desktop program")
}
