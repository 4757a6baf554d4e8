//! How fast a universe plays.

use std::time::Duration;

use life_core::{BigUint, Generation};
use serde::{Deserialize, Serialize};

use life_host::words::{grouped, shortened};

pub const FRAME: Duration = Duration::from_micros(16_667);

/// The slow speeds, in steps per second. The faster speeds are powers of ten steps per frame, and the last is the top
/// speed.
const PER_SECOND: [u32; 9] = [1, 2, 5, 10, 15, 30, 60, 120, 240];
const POWERS_OF_TEN: u8 = 12;

/// One setting of the speed control. 0 is the slowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "u8")]
pub struct Speed(u8);

impl Speed {
    pub const TOP: Self = Self(PER_SECOND.len() as u8 + POWERS_OF_TEN);

    /// Of the speeds that show every step, the nearest to `per_second` steps a second.
    pub fn nearest(per_second: f64) -> Self {
        let distance = |notch: &u8| (f64::from(PER_SECOND[usize::from(*notch)]) / per_second).ln().abs();
        let notches = 0..=Self::TOP.step_by_step().0;
        Self(notches.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0))
    }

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

    /// Returns the generations in one beat, which are a multiple of `step`, and the time that the beat should last.
    /// `age` is the number of generations since the chapter's start.
    pub fn beat(self, step: &Generation, age: &Generation) -> (Generation, Duration) {
        let (steps, interval) = match self.per_second() {
            Some(rate @ ..=60) => (BigUint::from(1u8), Duration::from_secs(1) / rate),
            Some(rate) => ((rate / 60).into(), FRAME),
            // A beat about doubles the chapter's age, so that growth can be watched. The cap of 2^64 steps keeps the
            // generation from soon reaching its limit of 2^1000.
            None if self == Self::TOP => {
                let doublings = (age.as_big() / step.as_big()).bits().saturating_sub(1);
                let least = 11u64.saturating_sub(step.as_big().bits());
                (BigUint::from(1u8) << doublings.clamp(least, 64), FRAME)
            }
            None => (10u64.pow(self.power_of_ten()).into(), FRAME),
        };
        ((steps * step.as_big()).into(), interval)
    }

    /// How many beats HashLife should make as one, after a beat that took `beat_time`. HashLife needs little more time
    /// for many generations than for one, so a huge pattern can keep its speed by showing fewer steps. About one step
    /// a second is still shown.
    pub(super) fn beats_to_join(self, beat_time: Duration) -> u32 {
        const SLOW_BEAT: Duration = Duration::from_millis(100);
        let per_second = self.per_second().filter(|_| beat_time > SLOW_BEAT).map_or(0, |rate| rate.min(60));
        ((beat_time.as_secs_f64().min(1.0) * f64::from(per_second)).ceil() as u32).next_power_of_two()
    }

    /// The nearest speed that shows every step.
    pub fn step_by_step(self) -> Self {
        self.min(Self(PER_SECOND.partition_point(|&rate| rate <= 60) as u8 - 1))
    }

    /// The speed at which to start the next pattern. A speed that skips generations is reset to the default, because it
    /// can make an oscillator look frozen.
    pub fn for_next_pattern(self) -> Self {
        if self == self.step_by_step() { self } else { Self::default() }
    }

    /// The speed's label in two parts, such as `30` and `generations a second`.
    pub fn words(self, step: &Generation) -> [String; 2] {
        let is_single = *step == 1.into();
        match self.per_second() {
            Some(1) if is_single => ["1".into(), "generation a second".into()],
            Some(rate) if is_single => [grouped(rate), "generations a second".into()],
            Some(rate) => [format!("{rate} a second"), format!("in steps of {}", spelled(step))],
            None if self == Self::TOP && is_single => ["Top speed".into(), String::new()],
            None if self == Self::TOP => ["Top speed".into(), format!("in steps of {}", spelled(step))],
            None => [spelled(&self.beat(step, &Generation::ZERO).0), "generations a step".into()],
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

/// Formats a count, such as `46`, `10,000`, `100 million` or `2^30`.
fn spelled(count: &Generation) -> String {
    const UNITS: [(u64, &str); 3] =
        [(1_000_000_000_000, "trillion"), (1_000_000_000, "billion"), (1_000_000, "million")];
    let count = count.as_big();
    match UNITS.iter().find(|(unit, _)| count % unit == BigUint::ZERO && count / unit < 1000u32.into()) {
        Some((unit, word)) => format!("{} {word}", count / unit),
        None if count.count_ones() == 1 && count.bits() > 16 => format!("2^{}", count.bits() - 1),
        None => shortened(count),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn beats_are_joined_only_where_single_beats_cannot_keep_the_speed() {
        let joined = |speed: Speed, milliseconds| speed.beats_to_join(Duration::from_millis(milliseconds));
        assert_eq!([0, 90, 200, 400, 9000].map(|time| joined(Speed::default(), time)), [1, 1, 8, 16, 32]);
        assert_eq!([Speed(0), Speed(1), Speed::TOP].map(|speed| joined(speed, 300)), [1, 1, 1]);
    }
}
