//! What a pattern is or becomes.
//!
//! A universe has *settled* at the first generation from which it consists of still lifes, oscillators and spaceships
//! that never affect one another again. Every answer is established from the cells; when in doubt it is "unknown".

mod action;
mod appraisal;
mod budget;
mod cells;
mod census;
mod encounter;
mod far_groups;
mod growth;
mod gun;
mod investigation;
mod orbit;
mod partition;
mod profile;
mod puffer;
mod replicator;
mod settle_check;
mod split;
mod stop;
#[cfg(test)]
mod tests;
mod whole;
mod zones;

use num_bigint::BigUint;

pub(crate) use self::appraisal::Appraiser;
pub(crate) use self::cells::standard_form;
pub use self::census::Tally;
pub(crate) use self::census::{apgcode_of, name_of};
pub(crate) use self::growth::{growth_period, populations};
pub use self::investigation::Investigation;
pub(crate) use self::orbit::{Body, Time};
pub use self::profile::Profile;
pub(crate) use self::replicator::has_replicators;
pub use self::stop::Obstacle;
use self::stop::Stop;
use crate::document::Document;
use crate::generation::Generation;
use crate::motion::{Kind, Motion};

/// The outcome of an [`Investigation`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Analysis {
    /// What the settled state is.
    pub kind: Kind,
    /// The first settled generation; `None` if the kind is unknown.
    pub settles_at: Option<Generation>,
    /// The population at `settles_at`, or where the search stopped if the kind is unknown.
    pub population: BigUint,
    /// The period and shift of the whole pattern. For a gun or a mixed universe, the period of the part that stays in
    /// place, if there is such a part.
    pub motion: Option<Motion>,
    /// The objects, the commonest first. A gun or a puffer has none.
    pub census: Vec<Tally>,
    /// The objects that a gun or a puffer produces in each period. The positions in these tallies are meaningless.
    pub emits: Vec<Tally>,
    /// By how many cells a gun or a puffer grows in each period. Where that depends on the phase, this is the smallest
    /// value.
    pub growth: Option<u64>,
    /// For an oscillator, how many cells change in a generation, on average.
    pub heat: Option<f64>,
    /// For an oscillator, the share of its cells that ever change.
    pub volatility: Option<f64>,
    /// Why the kind is unknown, in words.
    pub reason: Option<String>,
    /// Why the kind is unknown, as a value that a program can match on.
    pub obstacle: Option<Obstacle>,
    /// The first settled generation, if it repeats as a whole.
    repeating: Option<Box<Document>>,
}

impl Analysis {
    fn of(kind: Kind, settles_at: Option<Generation>, population: BigUint) -> Self {
        Self {
            kind,
            settles_at,
            population,
            motion: None,
            census: Vec::new(),
            emits: Vec::new(),
            growth: None,
            heat: None,
            volatility: None,
            reason: None,
            obstacle: None,
            repeating: None,
        }
    }

    fn unknown(stop: &Stop, population: BigUint) -> Self {
        Self {
            reason: Some(stop.to_string()),
            obstacle: Some(stop.obstacle()),
            ..Self::of(Kind::Unknown, None, population)
        }
    }
}
