//! While HashLife leads: how long a step may run, and when the dense engine is tried again.

use num_traits::CheckedSub;

use super::{
    Chooser, FIRST_CLOSENESS, Forecaster, LAST_CHANCE, MOMENT, Progress, RUN_PER_IMPORT, Request, Seconds, Trial,
    approximately,
};
use crate::engine::Engine;

impl Chooser {
    pub(super) fn let_hashlife_lead(&mut self) {
        (self.leader, self.trial) = (Engine::HashLife, Trial::Over);
        self.hashlife = Progress::default();
        // Trying the dense engine again costs an export, two imports and a `MOMENT` of measuring.
        let cost_of_a_try = 3.0 * self.import_time + MOMENT;
        self.dense_due =
            self.elapsed + (RUN_PER_IMPORT.powi(2) * cost_of_a_try).clamp(self.elapsed / 8.0, self.elapsed);
    }

    /// How much longer HashLife's present step may run before it counts as slower than the dense engine at
    /// `dense_speed`.
    fn time_to_match(&self, dense_speed: f64, request: &Request<'_>) -> Seconds {
        approximately(&self.step_for(request)) / (self.needed_lead * dense_speed) - self.stride.spent()
    }

    pub(super) fn consider_dense(&mut self, request: &Request<'_>, forecast: impl Forecaster) {
        // The dense engine's speed was measured some time ago, so that engine is tried again unless HashLife has twice
        // the lead that it needs.
        let needed = 2.0 * self.needed_lead;
        let is_slower = |speed: f64| {
            let was_slower = !self.is_in_first_step && self.last_step.speed() < needed * speed;
            was_slower || self.time_to_match(speed, request) <= 0.0
        };
        if self.elapsed < self.dense_due || !self.dense_speed.is_none_or(is_slower) {
            return;
        }
        let time_to_goal = approximately(request.remaining) / self.last_step.speed();
        let max_time = self.elapsed.min(time_to_goal) / RUN_PER_IMPORT;
        if forecast(max_time).is_some_and(|dense| is_slower(dense.best_speed) && dense.import <= max_time) {
            self.leader = Engine::Tiles;
            self.trial_length = self.trial_length.max(self.elapsed / RUN_PER_IMPORT) + self.stride.spent();
            (self.closeness, self.granted) = (FIRST_CLOSENESS, MOMENT);
            self.begin_trial(false);
            // HashLife may still be behind the present generation. Its count then starts below zero.
            let behind = request.hashlife_remaining.and_then(|own| own.checked_sub(request.remaining));
            self.hashlife.generations = -approximately(&behind.unwrap_or_default());
        } else {
            self.dense_due = 2.0 * self.elapsed.max(MOMENT);
        }
    }

    pub(super) fn time_left_at_the_limit(&self, request: &Request<'_>) -> Seconds {
        let Some(speed) = self.dense_speed else { return Seconds::MAX };
        let generations = self.hashlife.generations + approximately(&self.step_for(request));
        generations / speed + self.last_chance - self.hashlife.time
    }

    pub(super) fn time_limit_as_leader(&self, request: &Request<'_>) -> Seconds {
        let limit = if self.dense_can_run {
            let until_slower = self.dense_speed.map_or(0.0, |speed| self.time_to_match(speed, request));
            until_slower.min(self.elapsed).max(self.dense_due - self.elapsed)
        } else {
            self.time_left_at_the_limit(request).max(LAST_CHANCE.1)
        };
        limit.max(MOMENT)
    }
}
