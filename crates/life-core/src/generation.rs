//! Generations: how they are counted, and how people write counts.

use std::fmt;
use std::ops::{Add, AddAssign, Sub};
use std::str::FromStr;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use crate::text::excerpt;

/// The largest count that is read is 2 to this power. It bounds the depth of every tree, and so of every recursion.
pub(crate) const MAX_GENERATION_BITS: u64 = 1000;

/// A generation, or a number of generations. It never wraps.
///
/// It parses from `5000`, `5,000`, `1e9`, `2.5e6` or `2^40`, up to 2^1000.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Generation(BigUint);

/// Why a text is not a [`Generation`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerationError {
    /// The text, which is no whole number in any accepted spelling.
    #[error("\"{0}\" is not a count; write it like 5000, 1e9 or 2^40")]
    NotACount(String),
    /// The text, which stands for more than 2^1000.
    #[error("{0} is too large; the largest count is 2^{MAX_GENERATION_BITS}")]
    TooLarge(String),
}

impl Generation {
    pub(crate) fn into_big(self) -> BigUint {
        self.0
    }

    /// Generation 0.
    pub const ZERO: Self = Self(BigUint::ZERO);

    /// Whether this is generation 0.
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// The count as a big integer.
    pub fn as_big(&self) -> &BigUint {
        &self.0
    }

    /// The count, if it fits a machine word.
    pub fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }

    /// The nearest floating-point number.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::MAX)
    }

    pub(crate) fn is_odd(&self) -> bool {
        self.0.bit(0)
    }

    pub(crate) fn is_within_limit(&self) -> bool {
        self.0.bits() <= MAX_GENERATION_BITS || self.0 == BigUint::from(1u8) << MAX_GENERATION_BITS
    }
}

impl FromStr for Generation {
    type Err = GenerationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let malformed = || GenerationError::NotACount(excerpt(text));
        let too_large = || GenerationError::TooLarge(excerpt(text));
        let whole = |digits: &str| {
            if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                Err(malformed())
            } else if digits.len() as u64 > MAX_GENERATION_BITS {
                Err(too_large())
            } else {
                digits.parse::<BigUint>().map_err(|_| malformed())
            }
        };
        let exponent = |digits: &str| {
            whole(digits)?.to_u32().filter(|&power| u64::from(power) <= MAX_GENERATION_BITS).ok_or_else(too_large)
        };

        let compact: String = text.chars().filter(|&c| !c.is_whitespace() && c != ',' && c != '_').collect();
        let count = if let Some((base, power)) = compact.split_once('^') {
            let (base, power) = (whole(base)?, exponent(power)?);
            if base.bits().saturating_sub(1) * u64::from(power) > MAX_GENERATION_BITS {
                return Err(too_large());
            }
            base.pow(power)
        } else if let Some((mantissa, power)) = compact.split_once(['e', 'E']) {
            let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
            let decimals = decimals.trim_end_matches('0');
            let digits = whole(&format!("{units}{decimals}"))?;
            let power = exponent(power.strip_prefix('+').unwrap_or(power))?;
            digits * BigUint::from(10u8).pow(power.checked_sub(decimals.len() as u32).ok_or_else(malformed)?)
        } else {
            whole(&compact)?
        };
        Some(Self(count)).filter(Self::is_within_limit).ok_or_else(too_large)
    }
}

impl fmt::Display for Generation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl From<u64> for Generation {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl From<BigUint> for Generation {
    fn from(count: BigUint) -> Self {
        Self(count)
    }
}

impl Add for &Generation {
    type Output = Generation;

    fn add(self, other: Self) -> Generation {
        Generation(&self.0 + &other.0)
    }
}

impl Add<u64> for &Generation {
    type Output = Generation;

    fn add(self, other: u64) -> Generation {
        Generation(&self.0 + other)
    }
}

impl AddAssign<&Generation> for Generation {
    fn add_assign(&mut self, other: &Self) {
        self.0 += &other.0;
    }
}

/// Stops at zero.
impl Sub for &Generation {
    type Output = Generation;

    fn sub(self, other: Self) -> Generation {
        if self > other { Generation(&self.0 - &other.0) } else { Generation::ZERO }
    }
}

/// Stops at zero.
impl Sub<u64> for &Generation {
    type Output = Generation;

    fn sub(self, other: u64) -> Generation {
        self - &Generation::from(other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_count_is_read() {
        for (text, count) in
            [("0", 0), ("5,206", 5206), ("1e9", 1_000_000_000), ("2.50E3", 2500), ("2^40", 1 << 40), (" 10 ^ 3", 1000)]
        {
            assert_eq!(text.parse(), Ok(Generation::from(count)), "{text}");
        }
        assert_eq!("2^1000".parse::<Generation>().unwrap().as_big().bits(), 1001);
    }

    #[test]
    fn absurd_and_malformed_counts_are_refused() {
        for text in ["2^1000000000", "1e999", "3^999", &"9".repeat(1_000_000)] {
            assert!(matches!(text.parse::<Generation>(), Err(GenerationError::TooLarge(_))));
        }
        for text in ["", "-1", "1.5", "1.25e1", "2^", "e3", "ten"] {
            assert!(matches!(text.parse::<Generation>(), Err(GenerationError::NotACount(_))), "{text}");
        }
    }
}
