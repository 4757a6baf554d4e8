//! The *stride*: how many generations HashLife takes in one step.
//!
//! Longer steps compute more generations a second, but nothing can be shown until a step ends. So the stride grows
//! while steps are quick, or while growing raises the speed. It shrinks when long steps gain nothing or do not fit in
//! memory.

use std::cmp::Ordering;

use num_bigint::BigUint;

use super::{Seconds, approximately};
use crate::engine::OutOfMemory;

/// The log2 of the shortest stride. A step of fewer than 2^4 generations is no cheaper.
const SHORTEST: u64 = 4;
/// If steps keep running out of memory, a goal that is more than 2 to this power steps away counts as out of reach.
const OUT_OF_REACH: u64 = 16;
/// A goal counts as out of reach only after this many steps have run out of memory, none longer than the first.
const MAX_SETBACKS: u32 = 4;

pub(super) struct Stride {
    log2: u64,
    /// The time that has gone into the step under way.
    spent: Seconds,
    last: Option<Step>,
    /// The most times that the stride may double after one step.
    max_growth: i64,
    /// The log2 of the longest stride that ran out of memory, and how many steps have run out of memory from that one
    /// on.
    setbacks: (u64, u32),
}

struct Step {
    /// The whole stride if this was a `full_step`, and otherwise the generations of this step.
    length: BigUint,
    time: Seconds,
    time_per_generation: Seconds,
}

impl Stride {
    /// The least time that a step counts as taking, since a coarse clock may measure zero.
    pub const INSTANT: Seconds = 1e-7;

    /// A stride of the largest power of two that is at most `generations`, but no less than the shortest stride and no
    /// more than 2^64.
    pub fn within(generations: f64) -> Self {
        let log2 = (generations.log2() as u64).clamp(SHORTEST, 64);
        Self { log2, spent: 0.0, last: None, max_growth: 6, setbacks: (0, 0) }
    }

    fn length(&self) -> BigUint {
        BigUint::from(1u8) << self.log2
    }

    /// The length of the next step, if the goal is not near. This is normally the stride. Just after the stride has
    /// grown, it is the new stride minus the last one, which HashLife computes in one pass.
    fn full_step(&self) -> BigUint {
        let length = self.length();
        match self.last.as_ref().map(|last| &last.length) {
            Some(last) if *last < length && last.count_ones() == 1 && last.bits() > SHORTEST => length - last,
            _ => length,
        }
    }

    /// The length of the next step, when the goal is `remaining` generations away.
    pub fn towards(&self, remaining: &BigUint) -> BigUint {
        let step = self.full_step();
        if *remaining <= &step + self.length() / 2u8 { remaining.clone() } else { step }
    }

    pub fn spent(&self) -> Seconds {
        self.spent
    }

    /// How long the present step may run in total before it is given up for a shorter one. `None` if the stride is
    /// already the shortest. `pace` is the time that a step should take.
    pub fn patience(&self, pace: Seconds) -> Option<Seconds> {
        let last_time = self.last.as_ref().map_or(0.0, |last| last.time);
        (self.log2 > SHORTEST).then_some(16.0 * pace.max(last_time))
    }

    /// Records that a step was halted after running for `time`. If it has taken too long in total, shortens the stride
    /// and returns true.
    pub fn gives_up_after(&mut self, step: &BigUint, time: Seconds, pace: Seconds) -> bool {
        self.spent += time;
        let is_overdue = self.patience(pace).is_some_and(|patience| self.spent >= patience);
        if is_overdue {
            self.quarter(self.log2.min(step.bits()));
        }
        is_overdue
    }

    /// Sets the stride to a quarter of 2^`log2`, or to the shortest. From then on it at most doubles after a step.
    fn quarter(&mut self, log2: u64) {
        self.log2 = log2.saturating_sub(2).max(SHORTEST);
        self.spent = 0.0;
        self.max_growth = 1;
    }

    /// Shortens the stride after `step` has run out of memory. Fails if the stride was already the shortest, or if
    /// steps that do fit would never get to the goal.
    pub fn shorten(&mut self, step: &BigUint, remaining: &BigUint) -> Result<(), OutOfMemory> {
        let log2 = self.log2.min(step.bits());
        self.quarter(log2);
        let (longest, count) = self.setbacks;
        self.setbacks = if log2 > longest { (log2, 1) } else { (longest, count + 1) };
        let is_out_of_reach = self.setbacks.1 >= MAX_SETBACKS && remaining.bits() > log2 + OUT_OF_REACH;
        if log2 <= SHORTEST || is_out_of_reach { Err(OutOfMemory) } else { Ok(()) }
    }

    /// Records a finished step that took `time` in total, and adjusts the stride. `lead` is how many times as fast as
    /// the dense engine the step was, if that is known and the dense engine can run.
    pub fn finished(&mut self, step: &BigUint, time: Seconds, lead: Option<f64>, pace: Seconds) {
        let time = time.max(Self::INSTANT);
        let length = if *step == self.full_step() { self.length() } else { step.clone() };
        let this = Step { length, time, time_per_generation: time / approximately(step) };
        if this.length >= self.length() {
            self.log2 = self.log2.saturating_add_signed(self.doublings_after(&this, lead, pace)).max(SHORTEST);
        }
        self.last = Some(this);
        self.spent = 0.0;
    }

    fn doublings_after(&self, this: &Step, lead: Option<f64>, pace: Seconds) -> i64 {
        // A long step that goes badly is not noticed until it ends, so the stride grows quickly only if HashLife has a
        // clear lead.
        let boldest = lead.map_or(self.max_growth, |lead| (lead.log2() as i64).max(0) + 2).min(self.max_growth);
        let is_quick = this.time < pace;
        let doublings_to_pace = (pace / this.time).log2();
        let up_to_pace = (doublings_to_pace + 1.0).min(boldest.min(4) as f64) as i64;
        let Some(last) = &self.last else { return if is_quick { up_to_pace } else { 1 } };

        let speed_up = last.time_per_generation / this.time_per_generation;
        match this.length.cmp(&last.length) {
            // The longer step was much cheaper for each generation. So step time grows far more slowly than step
            // length, and the stride can double more often.
            Ordering::Greater if is_quick && speed_up > 3.0 => {
                (2.0 * doublings_to_pace + 1.0).min(boldest as f64) as i64
            }
            _ if is_quick => up_to_pace,
            Ordering::Greater if speed_up > 3.0 => boldest.min(2),
            Ordering::Greater if speed_up > 1.33 => 1,
            Ordering::Less if speed_up < 0.75 => 1,
            Ordering::Equal => 1,
            _ => -i64::from(this.time > 4.0 * pace),
        }
    }
}
