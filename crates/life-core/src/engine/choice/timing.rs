//! How long the dense engine took for which generations.

use super::{MOMENT, Seconds};

/// Generations are counted from the start of a trial. Times are summed over the threads that were used.
pub(super) struct Timing {
    /// Pairs of a generation and the total time taken to reach it. To keep the list short, each time but the last is
    /// more than `SPACING` times the one before.
    points: Vec<(f64, Seconds)>,
}

impl Default for Timing {
    fn default() -> Self {
        Self { points: vec![(0.0, 0.0)] }
    }
}

impl Timing {
    /// How many generations have been computed, and in what time.
    pub fn total(&self) -> (f64, Seconds) {
        self.points[self.points.len() - 1]
    }

    pub fn add(&mut self, generations: f64, time: Seconds) {
        const SPACING: f64 = 1.25;
        let total = self.total();
        if matches!(self.points[..], [.., before, last] if last.1 <= SPACING * before.1) {
            self.points.pop();
        }
        self.points.push((total.0 + generations, total.1 + time));
    }

    /// The dense engine's recent time for one generation.
    pub fn latest_cost(&self) -> Seconds {
        let (from, to) = (self.points[self.points.len().saturating_sub(3)], self.total());
        (to.1 - from.1) / (to.0 - from.0).max(1.0)
    }

    /// The recent time for one generation, divided by the average time. It is above 1 while a pattern grows, and below
    /// 1 while a soup calms down.
    pub fn growth(&self) -> f64 {
        let (generations, time) = self.total();
        if time < MOMENT { 1.0 } else { self.latest_cost() * generations / time }
    }

    /// The dense engine's time for `generations` generations from generation `start` on. Generations that it has not
    /// computed yet are assumed to cost as much as the latest ones.
    pub fn time_for(&self, start: f64, generations: f64) -> Seconds {
        self.time_to(start + generations) - self.time_to(start)
    }

    fn time_to(&self, generation: f64) -> Seconds {
        match self.points.array_windows().find(|[_, after]| after.0 > generation) {
            Some([before, after]) => {
                before.1 + (after.1 - before.1) * (generation - before.0) / (after.0 - before.0).max(1.0)
            }
            None => self.total().1 + (generation - self.total().0) * self.latest_cost(),
        }
    }
}
