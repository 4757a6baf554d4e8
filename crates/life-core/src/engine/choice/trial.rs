//! While the dense engine leads: starting HashLife's trials, giving them time, and judging them.

use super::stride::Stride;
use super::timing::Timing;
use super::{
    CLEAR_LOSS, Chooser, FAR_GOAL, MOMENT, OPENING_STRIDE, Order, Progress, Request, Seconds, SpareThread, Trial,
    approximately,
};

/// With one thread, a trial gets at most this many seconds for each second that the dense engine runs.
const SHARE_OF_ONE_THREAD: f64 = 0.5;
/// The slower HashLife has been, the less time trials get, but never less than this fraction of their full share.
const LEAST_SHARE: f64 = 1.0 / 16.0;
/// The longest time that HashLife may spend catching up after it takes the lead. The present generation does not
/// advance meanwhile.
const LONGEST_PAUSE: Seconds = 0.1;
/// Waking a thread can take a millisecond, so in a shorter slice the dense engine would hardly run beside HashLife.
const SHORTEST_SHARED_TURN: Seconds = 0.005;

impl Chooser {
    pub(super) fn order_trial(&mut self, request: &Request<'_>) -> Order {
        let from_start = self.trial == Trial::Awaited;
        let in_time = self.trial_length / CLEAR_LOSS / self.dense.latest_cost().max(Stride::INSTANT);
        let opening = OPENING_STRIDE.min(approximately(request.remaining) / FAR_GOAL);
        self.stride = Stride::within(in_time.max(opening));
        (self.last_step, self.lead, self.is_in_first_step) = (Progress::default(), None, false);
        self.begin_trial(from_start);
        Order::Copy { from_start }
    }

    /// Orders one time slice of a trial. Trials are judged only between slices, so a slice is up to a quarter of the
    /// dense engine's time so far, or a `MOMENT`.
    pub(super) fn order_turn(&mut self, request: &Request<'_>) -> Order {
        let turn = (self.dense.total().1 / 4.0).max(MOMENT);
        let affordable = match request.spare {
            _ if self.share(request) >= 1.0 => turn,
            SpareThread::None => self.granted,
            _ => self.granted.max(SHORTEST_SHARED_TURN),
        };
        self.order_step(request, turn.min(affordable))
    }

    pub(super) fn begin_trial(&mut self, from_start: bool) {
        if !from_start {
            self.dense = Timing::default();
        }
        (self.trial, self.hashlife) = (Trial::Running, Progress { generations: 0.0, time: self.stride.spent() });
    }

    /// The dense engine's time for the generations of HashLife's last step, divided by HashLife's time for them.
    pub(super) fn lead_in_last_step(&self) -> f64 {
        let Progress { generations, time } = self.last_step;
        self.dense.time_for((self.hashlife.generations - generations).max(0.0), generations) / time.max(Stride::INSTANT)
    }

    pub(super) fn has_hashlife_won(&self, request: &Request<'_>) -> bool {
        let Some(remaining) = request.hashlife_remaining.filter(|_| self.trial == Trial::Running) else { return false };
        let is_ahead = remaining < request.remaining;
        let is_measured = self.dense.total().1 >= MOMENT.max(2.0 * self.import_time);
        let allowed = self.dense.time_for(self.hashlife.generations, approximately(&self.step_for(request)));
        let needed = self.needed_lead;
        is_ahead
            || (is_measured
                && (self.is_in_first_step || self.lead_in_last_step() > needed)
                && needed * self.stride.spent() < allowed)
    }

    /// Makes HashLife the leader. Returns an order to copy the present cells to HashLife if it would take long to catch
    /// up. Otherwise HashLife keeps its own cells, which is better: steps that are powers of two are the quickest, and
    /// most goals are a power of two generations from the start.
    pub(super) fn take_the_lead(&mut self) -> Option<Order> {
        let time_to_catch_up = (self.dense.total().0 - self.hashlife.generations) / self.last_step.speed();
        self.let_hashlife_lead();
        (time_to_catch_up > LONGEST_PAUSE && !self.is_in_first_step).then_some(Order::Copy { from_start: false })
    }

    /// Ends the trial if HashLife has lost it, or if HashLife is still computing generations that were far busier than
    /// the present ones.
    pub(super) fn end_lost_trial(&mut self, request: &Request<'_>) {
        let has_calmed_down =
            self.dense.time_for(self.hashlife.generations, 1.0) > CLEAR_LOSS * self.dense.latest_cost();
        if self.trial == Trial::Running && has_calmed_down && self.dense.total().1 >= self.trial_length {
            self.trial = Trial::Over;
        }
        if self.trial == Trial::Running && self.hashlife.time >= self.trial_length {
            // The step under way may be about to end, so it counts as done.
            let at_best = self.hashlife.generations + approximately(&self.step_for(request));
            let lead_at_best = self.dense.time_for(0.0, at_best) / self.hashlife.time;
            self.trial = if CLEAR_LOSS * lead_at_best < 1.0 { Trial::Over } else { Trial::Running };
            self.trial_length = 2.0 * self.hashlife.time;
        }
    }

    /// The time that the dense engine would need to reach the goal, as a multiple of the run's time so far.
    pub(super) fn distance_to_goal(&self, request: &Request<'_>) -> f64 {
        let generations = approximately(request.remaining.min(request.longest_step));
        generations / self.dense_speed.unwrap_or(f64::MAX) / self.elapsed.max(MOMENT)
    }

    /// How many seconds a trial gets for each second that the dense engine runs.
    pub(super) fn share(&self, request: &Request<'_>) -> f64 {
        // Running two equally fast engines halves the speed of each, so HashLife gets a full share only if its lead is
        // growing.
        let promise = self.closeness / self.needed_lead / 2.0;
        let part = promise.max(self.distance_to_goal(request) / FAR_GOAL);
        // Growth counts twice: HashLife was compared with earlier generations than the present ones, and the distance
        // to the goal assumes that the generations to come cost as much as the present ones.
        let part = (part * self.dense.growth().powi(2)).clamp(LEAST_SHARE, 1.0);
        match request.spare {
            SpareThread::Idle => 1.0,
            SpareThread::Busy => part,
            SpareThread::None => SHARE_OF_ONE_THREAD * part,
        }
    }
}
