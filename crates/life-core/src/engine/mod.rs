//! Computing generations.

#[cfg(test)]
mod against_golly;
mod cells;
mod choice;
mod dense;
pub(crate) mod dish;
mod driver;
mod field;
mod hashlife;
mod kernel;
mod kernels;
mod lap;
#[cfg(test)]
pub(crate) mod oracle;
mod settings;
mod system;
#[cfg(test)]
mod tests;
mod tiles;
mod universe;

pub use settings::{Engine, EngineSettings};
pub(crate) use system::threads::{own_pool, pool};
pub use universe::Universe;

use crate::generation::MAX_GENERATION_BITS;

/// An engine needs more memory than it may take.
#[derive(Debug)]
struct OutOfMemory;

/// Why a universe could not go on. It stays at the last generation that was computed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The cells need more memory than the limit, or leave too little of it to work in. Holds the limit in bytes.
    #[error("the pattern does not fit in the memory limit of {} MiB", .0 >> 20)]
    OutOfMemory(usize),
    /// The tile engine was required, but the cells are too far apart for it.
    #[error("the cells reach too far for the tile engine, which works within 2^62 of the centre")]
    OutOfRange,
    /// The generation would pass 2^1000.
    #[error("generations beyond 2^{MAX_GENERATION_BITS} are not computed")]
    TooManyGenerations,
    /// Cells would be born everywhere on a grid that has no end.
    #[error("the rule fills empty space, so it needs a bounded grid")]
    NeedsBoundedGrid,
}
