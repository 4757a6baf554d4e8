//! How many generations HashLife takes in one step.
//!
//! Longer steps are faster, but nothing can be shown until one ends. So the stride grows while steps are quick, or
//! while growing pays, and shrinks when long steps gain nothing or do not fit in memory.

use std::cmp::Ordering;

use num_bigint::BigUint;

use super::OutOfMemory;
use super::choice::Seconds;

/// A shorter step costs as much as one of this many generations, 2^4.
const SHORTEST: u64 = 4;

pub(super) struct Stride {
    log2: u64,
    /// The time that has gone into the step under way.
    spent: Seconds,
    last: Step,
    /// The most doublings after one step.
    max_growth: i64,
}

#[derive(Default)]
struct Step {
    /// The stride that it completed, or else its own length.
    length: BigUint,
    time: Seconds,
    time_per_generation: Seconds,
}

impl Stride {
    /// The longest power of two within `generations`.
    pub fn within(generations: f64) -> Self {
        Self { log2: (generations.log2() as u64).clamp(SHORTEST, 64), spent: 0.0, last: Step::default(), max_growth: 6 }
    }

    fn length(&self) -> BigUint {
        BigUint::from(1u8) << self.log2
    }

    /// After growing, the next step tops the last one up to the new stride, which HashLife does in a single pass.
    fn full_step(&self) -> BigUint {
        let length = self.length();
        if self.last.length < length && self.last.length.count_ones() == 1 && self.last.length.bits() > SHORTEST {
            length - &self.last.length
        } else {
            length
        }
    }

    /// The next step towards a goal.
    pub fn towards(&self, remaining: &BigUint) -> BigUint {
        let step = self.full_step();
        if *remaining <= &step + self.length() { remaining.clone() } else { step }
    }

    pub fn spent(&self) -> Seconds {
        self.spent
    }

    /// The time after which the step under way is given up for a shorter one. `pace` is the time a step should take.
    pub fn patience(&self, pace: Seconds) -> Seconds {
        if self.log2 > SHORTEST { 16.0 * pace.max(self.last.time) } else { f64::INFINITY }
    }

    pub fn halted(&mut self, time: Seconds, pace: Seconds) {
        self.spent += time;
        if self.spent >= self.patience(pace) {
            (self.log2, self.spent) = (self.log2.saturating_sub(2).max(SHORTEST), 0.0);
        }
    }

    /// Gives up a step that has run out of memory for a shorter one, which may fit, unless it was the shortest.
    pub fn shorten(&mut self, step: &BigUint) -> Result<(), OutOfMemory> {
        let log2 = self.log2.min(step.bits());
        (self.log2, self.spent, self.max_growth) = (log2.saturating_sub(2).max(SHORTEST), 0.0, 1);
        if log2 > SHORTEST { Ok(()) } else { Err(OutOfMemory) }
    }

    /// Notes a finished step of `count` generations that took `time` in all, and ran `lead` times as fast as tiles.
    pub fn finished(&mut self, step: &BigUint, count: f64, time: Seconds, lead: f64, pace: Seconds) {
        let length = if *step == self.full_step() { self.length() } else { step.clone() };
        let this = Step { length, time, time_per_generation: time / count };
        let speed_up = self.last.time_per_generation / this.time_per_generation;
        if this.length >= self.length() {
            // A long step is a bet against the tile engine, so it needs a clear lead.
            let boldest = (lead.log2() as i64).clamp(0, self.max_growth - 1) + 1;
            let growth = match this.length.cmp(&self.last.length) {
                // Where longer steps have been much cheaper for each generation, their time grows far less than they do.
                Ordering::Greater if time < pace && speed_up > 3.0 => {
                    (2.0 * (pace / time).log2() + 1.0).min(boldest as f64) as i64
                }
                _ if time < pace => ((pace / time).log2() + 1.0).min(boldest.min(4) as f64) as i64,
                Ordering::Greater if speed_up > 3.0 => boldest.min(2),
                Ordering::Greater if speed_up > 1.33 || self.last.time == 0.0 => 1,
                Ordering::Less if speed_up < 0.75 => 1,
                Ordering::Equal => 1,
                _ => -i64::from(time > 4.0 * pace),
            };
            self.log2 = self.log2.saturating_add_signed(growth).max(SHORTEST);
        }
        (self.last, self.spent) = (this, 0.0);
    }
}
