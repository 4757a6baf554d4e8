//! The account of an engine that competes with tiles.

use super::Seconds;
use super::forecast::TileCosts;

/// A smaller lead is not worth changing engines for.
const CLEAR_LEAD: f64 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Standing {
    Untried,
    /// It runs, but has not finished a step yet.
    OnTrial,
    /// It has kept within its credit, and this is what a generation took in its last step.
    Running(Seconds),
    /// It has used up its credit, and must earn another trial.
    Lost,
    /// It has run out of memory, and is not tried again.
    Unable,
}

#[derive(Clone, Debug)]
pub(super) struct Challenger {
    pub standing: Standing,
    /// By how much it may fall behind what tiles would have taken.
    pub credit: Seconds,
    /// The credit that its next trial needs.
    pub trial: Seconds,
    /// Credit that it got ahead of time, and has yet to earn.
    debt: Seconds,
}

impl Challenger {
    pub fn new(trial: Seconds) -> Self {
        Self { standing: Standing::Untried, credit: 0.0, trial, debt: 0.0 }
    }

    pub fn cost_per_generation(&self) -> Option<Seconds> {
        if let Standing::Running(cost) = self.standing { Some(cost) } else { None }
    }

    pub fn leads_by(&self, factor: f64, tiles: &TileCosts) -> bool {
        self.cost_per_generation().is_some_and(|cost| factor * cost < tiles.per_generation)
    }

    /// Whether it should take over from tiles, with so many generations to go.
    pub fn deserves_turn(&self, tiles: &TileCosts, remaining: f64) -> bool {
        // A lost trial takes its credit and as much again, for the step that it leaves unfinished.
        let is_worth_a_trial = self.credit >= self.trial && tiles.of(remaining) + tiles.moving_in > 2.0 * self.trial;
        let is_known_to_win = self.leads_by(CLEAR_LEAD, tiles) && tiles.of(remaining) > tiles.moving_in;
        self.standing != Standing::Unable && (is_worth_a_trial || is_known_to_win)
    }

    /// How long a step may take before it has lost.
    pub fn allowance(&self, tiles: &TileCosts, generations: f64) -> Seconds {
        self.credit + tiles.of(generations)
    }

    /// Credit that is earned by waiting is capped at two trials.
    pub fn earn(&mut self, stake: Seconds) {
        let repaid = stake.min(self.debt);
        self.debt -= repaid;
        self.credit = (self.credit + stake - repaid).min(self.credit.max(2.0 * self.trial));
    }

    /// Credit that it has won against a forecast shrinks with that, if tiles turn out far faster than both.
    pub fn revalue(&mut self, expected: Seconds, tiles: &TileCosts) {
        let is_outrun = self.cost_per_generation().is_some() && !self.leads_by(0.5, tiles);
        if is_outrun && tiles.per_generation < expected / 2.0 {
            self.credit = self.credit.min(self.credit * tiles.per_generation / expected);
        }
    }

    /// One long trial finds order that many short ones miss.
    pub fn advance(&mut self, stake: Seconds) {
        self.credit += stake;
        self.debt += stake;
    }

    /// An unfinished step is lost whole, and must be earned back too.
    pub fn lose(&mut self, spent_on_step: Seconds) {
        self.standing = Standing::Lost;
        self.credit = (self.credit - spent_on_step).min(0.0);
        self.trial *= 2.0;
    }
}
