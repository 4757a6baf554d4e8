//! How many generations HashLife takes in one step.
//!
//! Longer steps are faster, but nothing can be shown until one ends. So the stride grows while steps are quick, or
//! while growing has paid, and shrinks when a step drags on.

use num_bigint::BigUint;

use super::choice::Seconds;

/// A shorter step costs as much as one of this many generations, 2^4.
const SHORTEST: u64 = 4;

pub(super) struct Stride {
    log2: u64,
    /// The time that has gone into the step under way.
    spent: Seconds,
    /// What the last step took, and what it took for each generation.
    last_time: Seconds,
    last_cost: Seconds,
}

impl Stride {
    /// The longest power of two within `generations`.
    pub fn within(generations: f64) -> Self {
        Self {
            log2: (generations.log2() as u64).clamp(SHORTEST, 64),
            spent: 0.0,
            last_time: 0.0,
            last_cost: f64::INFINITY,
        }
    }

    /// The next step towards a goal. Taking the odd part first leaves a round number, which later steps divide.
    pub fn towards(&self, remaining: &BigUint) -> BigUint {
        let stride = BigUint::from(1u8) << self.log2;
        if remaining.bits() <= self.log2 + 1 {
            return remaining.clone();
        }
        let odd_part = remaining % &stride;
        if odd_part == BigUint::ZERO {
            stride
        } else if odd_part.bits() < self.log2 {
            odd_part + stride
        } else {
            odd_part
        }
    }

    pub fn spent(&self) -> Seconds {
        self.spent
    }

    /// The time after which the step under way is given up for a shorter one. `pace` is the time a step should take.
    pub fn patience(&self, pace: Seconds) -> Seconds {
        if self.log2 > SHORTEST { 16.0 * pace.max(self.last_time) } else { f64::INFINITY }
    }

    pub fn halted(&mut self, time: Seconds, pace: Seconds) {
        self.spent += time;
        if self.spent >= self.patience(pace) {
            (self.log2, self.spent) = (self.log2.saturating_sub(2).max(SHORTEST), 0.0);
        }
    }

    /// Returns the time that the whole step took.
    pub fn finished(&mut self, generations: &BigUint, count: f64, time: Seconds, pace: Seconds) -> Seconds {
        let time = std::mem::take(&mut self.spent) + time;
        let cost = time / count;
        if generations.bits() >= self.log2 {
            if time < pace / 64.0 {
                self.log2 += 2;
            } else if time < pace || cost < 0.75 * self.last_cost {
                self.log2 += 1;
            } else if time > 4.0 * pace && cost > 1.25 * self.last_cost {
                self.log2 = (self.log2 - 1).max(SHORTEST);
            }
        }
        (self.last_time, self.last_cost) = (time, cost);
        time
    }
}
