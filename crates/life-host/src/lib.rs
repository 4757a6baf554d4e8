//! What the command line, the window and Python all need of the machine that they run on.
//!
//! This crate is a part of the program and no promised API: `life-core` is the library.

#![allow(missing_docs, reason = "what is public here serves only the program's other crates")]

pub mod as_text;
pub mod census_file;
mod file_lock;
pub mod files;
pub mod finds;
pub mod link;
pub mod looping;
pub mod machine;
pub mod recipe;
pub mod rules;
pub mod saving;
pub mod sources;
pub mod store;
pub mod unstated_rule;
pub mod verdict;
pub mod viewer;
pub mod words;
