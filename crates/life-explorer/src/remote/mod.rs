//! The explorer in a browser, where the page and its workers share no memory.
//!
//! The page keeps only the window. One worker has all players and the autosave. Each task, and each part of a soup
//! search, gets a worker of its own, and is cancelled by ending that worker. The page holds a copy of each tab's latest
//! snapshot, cells included, so the window's code is the same as on a desktop.
//!
//! Both ends only make and take *frames* of bytes. `life-web` carries the frames.

#![cfg_attr(not(any(target_family = "wasm", test)), allow(dead_code, reason = "a desktop has no workers"))]

mod link;
mod messages;
mod page;
#[cfg(any(target_family = "wasm", test))]
mod server;
mod update;

pub use self::messages::File;
pub(crate) use self::page::{Channel, RemoteTab, cores, is_page, save_soon, take_restored};
#[cfg(any(target_family = "wasm", test))]
pub use self::page::{connect, fail, has_restored, next_frame, receive};
#[cfg(any(target_family = "wasm", test))]
pub use self::server::{Server, TaskKind};
