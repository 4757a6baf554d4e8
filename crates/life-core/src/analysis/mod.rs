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

use std::fmt;

use num_bigint::BigUint;
use num_integer::Integer;

pub use self::census::Tally;
pub use self::investigation::Investigation;
pub use self::stop::Obstacle;
use self::stop::Stop;
use crate::generation::Generation;

/// What a universe is once it has settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// No cells are left.
    Empty,
    /// It never changes.
    Still,
    /// It repeats in place.
    Oscillator,
    /// It repeats, moved.
    Spaceship,
    /// Its objects move apart for ever.
    Mixed,
    /// What stays repeats, and sends out spaceships.
    Gun,
    /// It was not seen to settle.
    Unknown,
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Empty => "empty",
            Self::Still => "still",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Mixed => "mixed",
            Self::Gun => "gun",
            Self::Unknown => "unknown",
        })
    }
}

/// How something repeats. It displays as `still life`, `period 3`, `c/4 diagonal` or `(2,1)c/6`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Motion {
    period: Generation,
    shift: (i64, i64),
}

impl Motion {
    fn new(period: Generation, shift: (i64, i64)) -> Self {
        Self { period, shift }
    }

    /// After how many generations it is the same again.
    pub fn period(&self) -> &Generation {
        &self.period
    }

    /// How many columns and rows it has moved by then.
    pub fn shift(&self) -> (i64, i64) {
        self.shift
    }

    /// Still, oscillator or spaceship.
    pub fn kind(&self) -> Kind {
        match (self.shift, self.period.to_u64()) {
            ((0, 0), Some(1)) => Kind::Still,
            ((0, 0), _) => Kind::Oscillator,
            _ => Kind::Spaceship,
        }
    }
}

impl fmt::Display for Motion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (dx, dy) = (self.shift.0.unsigned_abs(), self.shift.1.unsigned_abs());
        let long = dx.max(dy);
        let short = dx.min(dy);
        let period = self.period.as_big();
        match self.kind() {
            Kind::Still => formatter.write_str("still life"),
            Kind::Oscillator => write!(formatter, "period {period}"),
            _ if short != 0 && short != long => write!(formatter, "({long},{short})c/{period}"),
            _ => {
                let common = period.gcd(&long.into());
                let unless_one = |prefix: &str, number: BigUint| {
                    if number == 1u8.into() { String::new() } else { format!("{prefix}{number}") }
                };
                let direction = if short == 0 { "orthogonal" } else { "diagonal" };
                write!(
                    formatter,
                    "{}c{} {direction}",
                    unless_one("", long / &common),
                    unless_one("/", period / &common)
                )
            }
        }
    }
}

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
