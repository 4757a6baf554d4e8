//! What a settled universe is, and how it repeats.

use std::fmt;

use num_bigint::BigUint;
use num_integer::Integer;

use crate::generation::Generation;

/// What a universe is once it has settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Kind {
    /// No cells are left.
    Empty,
    /// It never changes.
    Still,
    /// It repeats in place.
    Oscillator,
    /// It repeats in a new position.
    Spaceship,
    /// Its objects move apart for ever.
    Mixed,
    /// A stationary part repeats, and sends out spaceships.
    Gun,
    /// It was not seen to settle.
    Unknown,
    /// A part moves, and leaves the same objects behind in every period.
    Puffer,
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
            Self::Puffer => "puffer",
        })
    }
}

/// How something repeats. It displays as `still life`, `period 3`, `c/4 diagonal` or `(2,1)c/6`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Motion {
    period: Generation,
    shift: (i64, i64),
}

impl Motion {
    pub(crate) fn new(period: Generation, shift: (i64, i64)) -> Self {
        Self { period, shift }
    }

    /// After how many generations it is the same again.
    pub fn period(&self) -> &Generation {
        &self.period
    }

    /// How many columns and rows it moves in one period.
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
