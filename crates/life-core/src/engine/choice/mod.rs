//! Choosing the engine by measuring. One engine *leads*: it holds the present cells.
//!
//! **While the dense engine leads, HashLife is on trial.** HashLife computes the same generations again from its own
//! copy of the cells: on another thread if there is one, and otherwise in a share of the time. As soon as a step has
//! taken HashLife less time than the same generations took the dense engine, or the next step is expected to, HashLife
//! leads. HashLife may start slowly and then win by any factor, so a trial goes on for as long as HashLife is nearly as
//! fast. A trial that HashLife loses clearly is followed by a trial twice as long, from the cells of that time, since a
//! soup may have calmed down meanwhile.
//!
//! **While HashLife leads, it has all threads.** If it gets slower than the dense engine last was, the dense engine
//! leads again, and a new trial starts from HashLife's own generation. Such switches are far enough apart to cost
//! little.
//!
//! The chooser reads no clock and touches no engine. It gives [orders](Order) and is told how they went, so the tests
//! replay it against modelled costs.

mod forecast;
mod leading;
mod stride;
#[cfg(test)]
mod tests;
mod timing;
mod trial;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

pub(super) use self::forecast::{DenseForecast, hashlife_import};
use self::stride::Stride;
use self::timing::Timing;
use super::{Engine, OutOfMemory};

pub(super) type Seconds = f64;

/// A time shorter than this is not worth saving, and is too short for measuring a speed.
const MOMENT: Seconds = 0.001;
/// HashLife has lost a trial if the dense engine was more than this many times as fast.
const CLEAR_LOSS: f64 = 4.0;
/// A goal counts as far if the dense engine would need this many times the elapsed time to reach it. With a far goal,
/// trials get their full share of time even if HashLife has been slow.
const FAR_GOAL: f64 = 32.0;
/// The assumed ratio of HashLife's speed to the dense engine's, until a trial has measured it.
const FIRST_CLOSENESS: f64 = 0.5;
/// An engine is started only once the run has lasted this many times the expected time of importing the cells into it.
const RUN_PER_IMPORT: f64 = 4.0;
/// How much time HashLife may lose, compared with the dense engine's last speed, once both engines are at the memory
/// limit: a multiple of the run's time so far, plus a number of seconds. When HashLife has lost more, the run fails as
/// out of memory.
const LAST_CHANCE: (f64, Seconds) = (1.5, 0.5);
/// HashLife's first step has at least this many generations unless the goal is near. Shorter steps cache little of use.
const OPENING_STRIDE: f64 = 256.0;

/// Gives the [forecast](DenseForecast::of) for the present cells. Its argument is the longest acceptable import time.
/// Examining the cells is slow, so the chooser seldom calls it.
pub(super) trait Forecaster: FnOnce(Seconds) -> Option<DenseForecast> {}
impl<F: FnOnce(Seconds) -> Option<DenseForecast>> Forecaster for F {}

/// The caller's goal and the present state of the engines, from which the chooser makes its next order.
pub(super) struct Request<'a> {
    /// The engine that holds the present cells, if one does.
    pub leader: Option<Engine>,
    pub remaining: &'a BigUint,
    /// The generations from HashLife's own generation to the goal. `None` if HashLife has no cells of this run, or is
    /// past the goal.
    pub hashlife_remaining: Option<&'a BigUint>,
    /// How many generations away the goal was when the caller set it. No step is longer, since a trial with longer
    /// steps would overstate HashLife's speed.
    pub longest_step: &'a BigUint,
    /// How long one step of HashLife should take.
    pub pace: Seconds,
    /// Whether HashLife can take only one generation now.
    pub single_step: bool,
    /// Whether HashLife has had to collect garbage.
    pub is_cramped: bool,
    pub spare: SpareThread,
}

/// What running a trial would cost the dense engine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SpareThread {
    /// Nothing: there is a thread that the dense engine has no use for.
    Idle,
    /// One of several threads.
    Busy,
    /// Time on the only thread.
    None,
}

#[derive(Debug)]
pub(super) enum Order {
    /// Let an engine lead. HashLife goes on from its own cells, if it has any of this run.
    Lead(Engine),
    /// Give HashLife a copy of the present cells or, if `from_start`, of the cells that the dense engine began with.
    Copy { from_start: bool },
    /// A batch of generations on the dense engine.
    Batch,
    /// One step on HashLife, to be halted after `time_limit`. In a trial the dense engine runs in parallel, if there is
    /// a second thread.
    Step { generations: BigUint, time_limit: Seconds },
}

/// A number of generations, and the time that computing them took.
#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    generations: f64,
    time: Seconds,
}

impl Progress {
    fn add(&mut self, generations: f64, time: Seconds) {
        self.generations += generations;
        self.time += time;
    }

    fn speed(self) -> f64 {
        self.generations / self.time.max(Stride::INSTANT)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Trial {
    /// No trial has begun yet. The first one starts from the dense engine's initial cells, so it needs no export of
    /// later cells.
    Awaited,
    Running,
    Over,
}

pub(super) struct Chooser {
    leader: Engine,
    /// For each engine, whether the settings allow it and it has not run out of memory as the leader.
    dense_can_run: bool,
    hashlife_can_run: bool,
    /// The time that the run has taken so far: all imports, and the work of whichever engine was leading.
    elapsed: Seconds,
    /// Each engine's generations and time since the trial began, or since the leader changed.
    dense: Timing,
    hashlife: Progress,
    /// The dense engine's speed as last measured, in generations a second on one thread.
    dense_speed: Option<f64>,
    /// How long the last import took. The dense engine's first generations take about as long, since nothing sleeps
    /// yet.
    import_time: Seconds,
    /// HashLife's last finished step. It is zero unless that step was in this trial or came just before it.
    last_step: Progress,
    /// Whether HashLife began as the leader and is still in its first step. If so, HashLife leads until it is known to
    /// be slower.
    is_in_first_step: bool,
    stride: Stride,
    /// The length in generations of the step that was ordered last.
    step: BigUint,
    trial: Trial,
    /// The trial is judged once HashLife has run for this long in it.
    trial_length: Seconds,
    /// The ratio of HashLife's speed to the dense engine's in the latest trial.
    closeness: f64,
    /// The ratio of HashLife's speed to the dense engine's in HashLife's last step, if that is known.
    lead: Option<f64>,
    /// The `lead` that HashLife needs to take over. Below 1 if the goal is far, or if `lead` grew in the last step,
    /// since it is expected to grow again.
    needed_lead: f64,
    /// The time budget of trials. It grows by a share of the dense engine's time, and shrinks by what trials use.
    granted: Seconds,
    /// The dense engine is not tried again before `elapsed` has reached this.
    dense_due: Seconds,
    /// How much time HashLife may lose against `dense_speed` once the dense engine has run out of memory.
    last_chance: Seconds,
}

pub(super) fn approximately(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::MAX)
}

impl Chooser {
    pub fn only(engine: Engine) -> Self {
        Self {
            leader: engine,
            dense_can_run: engine == Engine::Tiles,
            hashlife_can_run: engine == Engine::HashLife,
            elapsed: 0.0,
            dense: Timing::default(),
            hashlife: Progress::default(),
            dense_speed: None,
            import_time: 0.0,
            last_step: Progress::default(),
            is_in_first_step: false,
            stride: Stride::within(OPENING_STRIDE),
            step: BigUint::ZERO,
            trial: Trial::Awaited,
            trial_length: MOMENT,
            closeness: FIRST_CLOSENESS,
            lead: None,
            needed_lead: 1.0,
            granted: 0.0,
            dense_due: 0.0,
            last_chance: 0.0,
        }
    }

    /// A chooser that may use either engine. The dense engine leads at first, unless HashLife is much quicker to start.
    pub fn new(hashlife_import: Seconds, forecast: impl Forecaster) -> Self {
        let max_time = hashlife_import.max(MOMENT);
        let dense = forecast(max_time);
        let dense_starts = dense.is_some_and(|dense| dense.import <= max_time);
        Self {
            dense_can_run: true,
            hashlife_can_run: true,
            trial_length: RUN_PER_IMPORT * (MOMENT + hashlife_import),
            is_in_first_step: !dense_starts,
            granted: -RUN_PER_IMPORT * hashlife_import,
            dense_due: dense.map_or(MOMENT, |dense| RUN_PER_IMPORT * dense.import),
            ..Self::only(if dense_starts { Engine::Tiles } else { Engine::HashLife })
        }
    }

    pub fn next(&mut self, request: &Request<'_>, forecast: impl Forecaster) -> Result<Order, OutOfMemory> {
        if request.leader == Some(self.leader) {
            match self.leader {
                Engine::Tiles if self.has_hashlife_won(request) => {
                    if let Some(copy) = self.take_the_lead() {
                        return Ok(copy);
                    }
                }
                Engine::Tiles => self.end_lost_trial(request),
                Engine::HashLife if self.dense_can_run => self.consider_dense(request, forecast),
                Engine::HashLife if request.is_cramped && self.time_left_at_the_limit(request) <= 0.0 => {
                    return Err(OutOfMemory);
                }
                Engine::HashLife => {}
            }
        }
        Ok(match (self.leader, request.hashlife_remaining) {
            _ if request.leader != Some(self.leader) => Order::Lead(self.leader),
            (Engine::HashLife, _) => self.order_step(request, self.time_limit_as_leader(request)),
            (Engine::Tiles, _) if !self.hashlife_can_run || self.granted < MOMENT => Order::Batch,
            (Engine::Tiles, Some(_)) if self.trial == Trial::Running => self.order_turn(request),
            (Engine::Tiles, _) => self.order_trial(request),
        })
    }

    /// Whether HashLife's first trial is still to come.
    pub fn awaits_trial(&self) -> bool {
        self.hashlife_can_run && self.trial == Trial::Awaited
    }

    /// Whether the run has only just begun and the first trial is soon due, so that a long batch would put the trial off.
    pub fn is_starting(&self) -> bool {
        self.awaits_trial() && self.granted > -MOMENT && self.elapsed < 2.0 * RUN_PER_IMPORT * MOMENT
    }

    /// The length in generations of the step that HashLife takes next, or is in the middle of.
    fn step_for(&self, request: &Request<'_>) -> BigUint {
        match request.hashlife_remaining {
            _ if request.single_step => 1u8.into(),
            remaining => self.stride.towards(remaining.unwrap_or(request.remaining).min(request.longest_step)),
        }
    }

    fn order_step(&mut self, request: &Request<'_>, time_limit: Seconds) -> Order {
        self.step = self.step_for(request);
        let patience = self.stride.patience(request.pace).map_or(Seconds::MAX, |all| all - self.stride.spent());
        Order::Step { generations: self.step.clone(), time_limit: time_limit.min(patience) }
    }

    /// Records how long an `Order::Lead` or an `Order::Copy` took.
    pub fn note_import(&mut self, time: Seconds) {
        self.elapsed += time;
        self.import_time = time;
    }

    /// Records one batch of the dense engine, or all the batches that it ran in parallel with a step of HashLife.
    pub fn note_dense(&mut self, generations: f64, time: Seconds, threads: usize, request: &Request<'_>) {
        self.elapsed += time;
        self.dense.add(generations, time * threads as f64);
        if self.dense.total().1 >= MOMENT {
            self.dense_speed = Some(1.0 / self.dense.latest_cost());
        }
        self.granted = (self.granted + self.share(request) * time).min(self.trial_length);
    }

    /// Records the outcome of the last `Order::Step`. An unfinished step is resumed by a later order, unless it has
    /// taken too long.
    pub fn note_step(&mut self, is_finished: bool, time: Seconds, request: &Request<'_>) {
        if self.leader == Engine::HashLife {
            self.elapsed += time;
        } else if self.share(request) < 1.0 {
            self.granted -= time;
        }
        let generations = if is_finished { approximately(&self.step) } else { 0.0 };
        self.hashlife.add(generations, time);
        if is_finished {
            self.is_in_first_step = false;
            self.last_step = Progress { generations, time: time + self.stride.spent() };
            let lead = match self.leader {
                Engine::Tiles => Some(self.lead_in_last_step()),
                Engine::HashLife => self.dense_speed.map(|speed| self.last_step.speed() / speed),
            };
            // A trial's first step is spent filling HashLife's cache, so it counts only as far as it was a clear loss.
            let of_first_step = lead.map_or(1.0, |lead| (CLEAR_LOSS * lead).min(1.0));
            self.closeness = self.lead.and(lead).unwrap_or(of_first_step);
            let gain = lead.zip(std::mem::replace(&mut self.lead, lead)).map_or(1.0, |(now, before)| now / before);
            let expected_gain = if gain > 1.0 { gain.min(CLEAR_LOSS) } else { 1.0 };
            // A far goal is most likely reached on HashLife. As the leader HashLife gets at least twice the processor
            // time, which is a gain unless the dense engine can use all threads too.
            let is_favoured = self.distance_to_goal(request) > FAR_GOAL && request.spare != SpareThread::Busy;
            self.needed_lead = if is_favoured { 0.5 } else { 1.0 } / expected_gain;
            self.stride.finished(&self.step, self.last_step.time, lead.filter(|_| self.dense_can_run), request.pace);
        } else {
            let allowed = self.dense.time_for(self.hashlife.generations, approximately(&self.step));
            self.closeness = self.closeness.min(allowed / (time + self.stride.spent()));
            if self.stride.gives_up_after(&self.step, time, request.pace) {
                // The last finished step is forgotten, since its speed does not hold for these generations.
                (self.last_step, self.is_in_first_step) = (Progress::default(), false);
            }
        }
    }

    /// Shortens HashLife's steps after the last ordered step ran out of memory. Fails if no shorter step is worth
    /// trying.
    pub fn shorten_step(&mut self, request: &Request<'_>) -> Result<(), OutOfMemory> {
        self.stride.shorten(&self.step, request.remaining)
    }

    /// Records that `engine` has run out of memory. Fails if neither engine can run any more.
    pub fn note_out_of_memory(&mut self, engine: Engine) -> Result<(), OutOfMemory> {
        match engine {
            Engine::Tiles => {
                self.dense_can_run = false;
                self.last_chance = LAST_CHANCE.0 * self.elapsed + LAST_CHANCE.1;
                self.stride = Stride::within(1.0);
                self.let_hashlife_lead();
            }
            // HashLife is not ruled out, since in a trial it has only the memory that the dense engine leaves.
            Engine::HashLife if self.leader == Engine::Tiles => {
                (self.trial, self.closeness) = (Trial::Over, 0.0);
                self.granted = -self.trial_length;
                self.trial_length *= 2.0;
            }
            Engine::HashLife => (self.leader, self.hashlife_can_run) = (Engine::Tiles, false),
        }
        if self.dense_can_run || self.hashlife_can_run { Ok(()) } else { Err(OutOfMemory) }
    }
}
