//! What the engines need of the machine: memory and threads.

pub(super) mod pages;
pub(super) mod prefetch;
pub(super) mod threads;
