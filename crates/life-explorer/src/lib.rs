//! What a user does to a universe, without the window.
//!
//! A [`Workspace`] holds one tab's history, position and selection, and answers [`Call`]s one after the other. A
//! [`Player`] runs a workspace beside the window, plays it, and publishes [`Snapshot`]s, so the window never waits.
//!
//! This crate is a part of the program and no promised API: `life-core` is the library.

#![allow(missing_docs, reason = "what is public here serves only the program's other crates")]

pub mod autosave;
pub mod editing;
mod history;
pub mod job;
mod player;
pub mod preferences;
pub mod remote;
pub mod searcher;
pub mod task;
#[cfg(test)]
mod tests;
mod workspace;

pub use self::autosave::TabId;
pub use self::history::{Chapter, ChapterId, Entry, FileLink, History, Position, Sample, Thumbnail, Version};
pub use self::job::Wake;
pub use self::player::{Command, LOOK_AHEAD, Player, Settings, Snapshot, Speed};
pub use self::workspace::{Call, Contents, Reply, Workspace};
