//! Why a search ends without an answer.

use std::fmt;
use std::time::Duration;

use super::budget::MAX_CELLS;
use crate::cancel::Cancel;
use crate::engine::{EngineError, Universe};

/// Why the kind of a pattern is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Obstacle {
    /// The pattern was not seen to settle within the generations that were searched.
    NotSettled,
    /// The search was cancelled.
    Cancelled,
    /// The memory limit was reached. With a higher one the search gets further.
    OutOfMemory,
    /// The pattern is too large or too far from the origin, however much memory there is.
    TooLarge,
    /// The time that [`Cancel::or_after`] allowed is up.
    OutOfTime,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::NotSettled => "not-settled",
            Self::Cancelled => "cancelled",
            Self::OutOfMemory => "out-of-memory",
            Self::TooLarge => "too-large",
            Self::OutOfTime => "out-of-time",
        })
    }
}

/// A pattern whose population keeps tripling is given up once it has more cells than this.
pub(super) const EXPLODED: u64 = 200_000;

#[derive(Debug, thiserror::Error)]
pub(super) enum Stop {
    #[error("it was not seen to settle within {0} generations")]
    NotSettled(u64),
    #[error("the time was up at generation {0} of the search")]
    OutOfTime(u64),
    #[error("the search was cancelled")]
    Cancelled,
    #[error("the search does not fit in the memory limit of {} MiB", .0 >> 20)]
    OutOfMemory(usize),
    #[error("it is too large to split into objects (the limit is {MAX_CELLS} cells)")]
    TooManyCells,
    #[error("it grows ever faster, and has passed {EXPLODED} cells")]
    Exploding,
    #[error("it grows steadily, but from {0} sources that move apart")]
    SeveralSources(usize),
    #[error(transparent)]
    Engine(#[from] EngineError),
}

impl Stop {
    pub fn obstacle(&self) -> Obstacle {
        match self {
            Self::NotSettled(_) | Self::SeveralSources(_) => Obstacle::NotSettled,
            Self::Cancelled => Obstacle::Cancelled,
            Self::OutOfTime(_) => Obstacle::OutOfTime,
            Self::OutOfMemory(_) | Self::Engine(EngineError::OutOfMemory(_)) => Obstacle::OutOfMemory,
            Self::TooManyCells | Self::Exploding | Self::Engine(_) => Obstacle::TooLarge,
        }
    }
}

/// Advances a universe by all of `generations`, or fails if it is cancelled or the engine fails.
pub(super) fn advance(universe: &mut Universe, generations: u64, cancel: &Cancel) -> Result<(), Stop> {
    let goal = universe.generation() + generations;
    if universe.advance_towards(&goal, Duration::MAX, cancel)? { Ok(()) } else { Err(Stop::Cancelled) }
}
