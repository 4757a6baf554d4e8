//! How fast a universe plays.

use std::fmt;
use std::time::Duration;

use life_core::{BigUint, Generation};
use serde::{Deserialize, Serialize};

pub const FRAME: Duration = Duration::from_micros(16_667);

/// The slow speeds, in generations for each second. Powers of ten for each frame follow, and then the top speed.
const PER_SECOND: [u32; 9] = [1, 2, 5, 10, 15, 30, 60, 120, 240];
const POWERS_OF_TEN: u8 = 12;

/// A notch of the speed control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "u8")]
pub struct Speed(u8);

impl Speed {
    pub const TOP: Self = Self(PER_SECOND.len() as u8 + POWERS_OF_TEN);

    pub fn notch(self) -> u8 {
        self.0
    }

    pub fn faster(self) -> Self {
        (self.0 + 1).into()
    }

    pub fn slower(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    fn per_second(self) -> Option<u32> {
        PER_SECOND.get(usize::from(self.0)).copied()
    }

    fn power_of_ten(self) -> u32 {
        u32::from(self.0) + 1 - PER_SECOND.len() as u32
    }

    /// Whether generations go by too fast to follow.
    pub fn is_a_blur(self) -> bool {
        self.per_second().is_none()
    }

    /// How many generations to take at once, and how long to take over them. `age` is how far the chapter has come.
    pub fn beat(self, age: &Generation) -> (Generation, Duration) {
        match self.per_second() {
            Some(rate @ ..=60) => (1.into(), Duration::from_secs(1) / rate),
            Some(rate) => (u64::from(rate / 60).into(), FRAME),
            // Doubling lets the eye follow, and the cap keeps the count from racing to the limit of 2^1000.
            None if self == Self::TOP => {
                ((BigUint::from(1u8) << age.as_big().bits().saturating_sub(1).clamp(10, 64)).into(), FRAME)
            }
            None => (10u64.pow(self.power_of_ten()).into(), FRAME),
        }
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self(5)
    }
}

impl From<u8> for Speed {
    fn from(notch: u8) -> Self {
        Self(notch).min(Self::TOP)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.per_second() {
            Some(rate) => write!(formatter, "{rate} gen/s"),
            None if *self == Self::TOP => formatter.write_str("Top speed"),
            None if self.power_of_ten() <= 3 => {
                write!(formatter, "{} a frame", crate::words::grouped(10u32.pow(self.power_of_ten())))
            }
            None => write!(formatter, "1e{} a frame", self.power_of_ten()),
        }
    }
}
