//! What a pattern is or becomes.
//!
//! A universe has *settled* at the first generation from which it consists of still lifes, oscillators and spaceships
//! that never affect one another again. Every answer is established from the cells; when in doubt it is "unknown".

mod action;
mod budget;
mod cells;
mod census;
mod encounter;
mod gun;
mod investigation;
mod orbit;
mod partition;
mod settle_check;
mod split;
mod stop;
#[cfg(test)]
mod tests;
mod whole;

use num_bigint::BigUint;

pub use self::census::Tally;
pub use self::investigation::Investigation;
pub use self::stop::Obstacle;
use self::stop::Stop;
use crate::generation::Generation;
use crate::motion::{Kind, Motion};

/// The outcome of an [`Investigation`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// What the settled state is.
    pub kind: Kind,
    /// The first settled generation; `None` if the kind is unknown.
    pub settles_at: Option<Generation>,
    /// The population then, or else where the search stopped.
    pub population: BigUint,
    /// How the whole repeats; for a gun or a mixed universe, how what stays does, if anything stays.
    pub motion: Option<Motion>,
    /// The objects, the commonest first. A gun has none.
    pub census: Vec<Tally>,
    /// Why the kind is unknown, in words.
    pub reason: Option<String>,
    /// The same for a program.
    pub obstacle: Option<Obstacle>,
}

impl Analysis {
    fn unknown(stop: &Stop, population: BigUint) -> Self {
        Self {
            kind: Kind::Unknown,
            settles_at: None,
            population,
            motion: None,
            census: Vec::new(),
            reason: Some(stop.to_string()),
            obstacle: Some(stop.obstacle()),
        }
    }
}
