//! Owns the engines of one universe, tracks which of them holds the present cells (the *leader*), and carries out the
//! orders of the [chooser](Chooser).

use std::mem::discriminant;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use web_time::Instant;

use super::choice::{Chooser, DenseForecast, Order, Request, Seconds, SpareThread, hashlife_import};
use super::dense::Dense;
use super::hashlife::{HashLife, Interrupt};
use super::kernels::{Kernels, planes_for};
use super::settings::{Engine, EngineSettings};
use super::system::threads::{self, HasEnded};
use super::{EngineError, OutOfMemory};
use crate::cancel::Cancel;
use crate::generation::Generation;
use crate::pattern::{MAX_TILED_LEVEL, Pattern, Point};
use crate::rule::Rule;

/// The bounds on the *pace*, the time that one HashLife step should take. Between them, the pace is the caller's time
/// slice. Steps short enough to fit a frame would lose HashLife's advantage, so a longer step is spread over several
/// calls.
const FASTEST_PACE: Seconds = 0.25;
const SLOWEST_PACE: Seconds = 1.0;

/// When a call must return.
pub(super) struct Limits<'a> {
    pub start: Instant,
    pub slice: Seconds,
    pub cancel: &'a Cancel,
}

impl Limits<'_> {
    fn elapsed(&self) -> Seconds {
        self.start.elapsed().as_secs_f64()
    }

    pub fn are_reached(&self) -> bool {
        self.cancel.is_cancelled() || self.elapsed() >= self.slice
    }
}

pub(super) struct Driver {
    pub rule: Rule,
    pub settings: EngineSettings,
    /// The generation of the present cells.
    pub generation: Generation,
    kernels: Kernels,
    /// The present cells, if they have been asked for or no engine has them yet.
    cells: Option<Pattern>,
    /// The dense engine. It exists only while it is the leader.
    dense: Option<Dense>,
    /// The cells and the generation that the dense engine began with, until HashLife's first trial takes them.
    start: Option<(Pattern, Generation)>,
    /// HashLife is kept while it is not in use, so that its cached results survive.
    hashlife: Option<Box<HashLife>>,
    /// The generation of HashLife's cells, or `None` if it has no cells of this run. If this is set and there is no
    /// dense engine, HashLife leads, though it may still have to catch up with `cells`.
    hashlife_generation: Option<Generation>,
    /// Made when generations are first asked for.
    chooser: Option<Chooser>,
    /// The latest goal, and how many generations away it was when the caller set it.
    goal: (Generation, BigUint),
}

/// How a step of HashLife went.
enum Stepped {
    Finished,
    Halted,
    /// The step does not fit in memory, but a shorter step might.
    TooLong,
    OutOfMemory,
}

fn step(
    hashlife: &mut HashLife,
    generations: &BigUint,
    from_odd: bool,
    threads: usize,
    halt: Interrupt<'_>,
) -> Stepped {
    match hashlife.step(generations, from_odd, threads, halt) {
        Ok(true) => Stepped::Finished,
        Ok(false) => Stepped::Halted,
        Err(OutOfMemory) => hashlife.abandon_step(threads).map_or(Stepped::OutOfMemory, |()| Stepped::TooLong),
    }
}

impl Driver {
    pub fn new(cells: Pattern, rule: Rule) -> Self {
        let settings = EngineSettings::default();
        Self {
            kernels: Kernels::new(&rule, &cells, settings.instructions),
            cells: Some(cells),
            generation: Generation::ZERO,
            rule,
            settings,
            dense: None,
            start: None,
            hashlife: None,
            hashlife_generation: None,
            chooser: None,
            goal: Default::default(),
        }
    }

    /// Replaces the cells. HashLife's cached results are kept, unless the new cells need a different number of planes.
    pub fn reset(&mut self, cells: Pattern, generation: Generation) {
        if planes_for(&self.rule, &cells) != self.kernels.planes {
            self.kernels = Kernels::new(&self.rule, &cells, self.settings.instructions);
            self.hashlife = None;
        }
        (self.cells, self.generation) = (Some(cells), generation);
        (self.dense, self.start, self.hashlife_generation, self.chooser, self.goal) = Default::default();
    }

    /// Skips generations that are known to lead to the present cells again, moved by `shift`.
    pub fn skip(&mut self, generations: &Generation, shift: &Point) {
        let later = &self.generation + generations;
        if *shift == Point::default() {
            self.generation = later;
        } else {
            let cells = self.cells().translated(shift);
            self.reset(cells, later);
        }
    }

    pub fn set_settings(&mut self, settings: EngineSettings) {
        let cells = self.cells();
        let has_other_instructions = discriminant(&settings.instructions) != discriminant(&self.settings.instructions);
        if has_other_instructions {
            self.kernels = Kernels::new(&self.rule, &cells, settings.instructions);
        }
        if has_other_instructions || settings.max_bytes != self.settings.max_bytes {
            self.hashlife = None;
        }
        self.settings = settings;
        self.reset(cells, self.generation.clone());
    }

    pub fn can_run_hashlife(&self) -> bool {
        self.kernels.hashlife.is_some()
    }

    /// The engine that holds the present cells.
    pub fn leader(&self) -> Option<Engine> {
        self.dense.as_ref().map(|_| Engine::Tiles).or(self.hashlife_generation.as_ref().map(|_| Engine::HashLife))
    }

    pub fn cells(&mut self) -> Pattern {
        let export = || match (&mut self.dense, &mut self.hashlife) {
            (Some(dense), _) => dense.export(&self.rule),
            (None, Some(hashlife)) => hashlife.export(),
            (None, None) => unreachable!("the cells are exported before the engine that holds them is dropped"),
        };
        self.cells.get_or_insert_with(export).clone()
    }

    /// The number of cells that are not in state 0. `None` if the leader cannot count them without exporting them.
    pub fn quick_population(&mut self) -> Option<u64> {
        if let Some(Dense::Tiles(tiles)) = &mut self.dense { tiles.population() } else { None }
    }

    fn advanced_to(&mut self, generation: Generation) {
        (self.generation, self.cells) = (generation, None);
    }

    /// Runs one batch, or one step of HashLife or a part of it, on the way to a later generation.
    /// After an error the present cells are unchanged.
    pub fn work_towards(&mut self, goal: &Generation, limits: &Limits<'_>) -> Result<(), EngineError> {
        if self.dense.as_mut().is_some_and(|dense| dense.sleeps_through(goal.is_odd() != self.generation.is_odd())) {
            self.advanced_to(goal.clone());
            return Ok(());
        }
        let mut chooser = self.chooser.take().unwrap_or_else(|| self.new_chooser());
        // An import computes no generations, so orders are followed until an engine has run.
        let mut follow = || {
            while !self.follow(&mut chooser, goal, limits)? && self.generation < *goal {}
            Ok(())
        };
        match follow() {
            Ok(()) => {
                self.chooser = Some(chooser);
                Ok(())
            }
            Err(OutOfMemory) if self.forced_engine() == Some(Engine::Tiles) && self.is_out_of_range() => {
                Err(EngineError::OutOfRange)
            }
            Err(OutOfMemory) => Err(EngineError::OutOfMemory(self.settings.max_bytes)),
        }
    }

    fn forced_engine(&self) -> Option<Engine> {
        if self.can_run_hashlife() { self.settings.engine } else { Some(Engine::Tiles) }
    }

    fn new_chooser(&mut self) -> Chooser {
        match self.forced_engine() {
            Some(engine) => Chooser::only(engine),
            None => Chooser::new(hashlife_import(&self.cells()), |max_time| self.forecast(max_time)),
        }
    }

    /// Estimates the dense engine's costs for the present cells. `None` if they would leave it no memory to grow in.
    fn forecast(&mut self, max_time: Seconds) -> Option<DenseForecast> {
        DenseForecast::of(&self.cells(), &self.kernels.dense, self.settings.max_bytes / 8 * 7, max_time)
    }

    fn is_out_of_range(&mut self) -> bool {
        let pattern = self.cells();
        let is_far = |cell: &Point| cell.x.bits().max(cell.y.bits()) > 62;
        let leaves_grid =
            || pattern.bounds().is_some_and(|bounds| is_far(bounds.top_left()) || is_far(bounds.bottom_right()));
        pattern.level() > MAX_TILED_LEVEL || (self.rule.grid().is_some() && leaves_grid())
    }

    fn spare(&self) -> SpareThread {
        match &self.dense {
            _ if !threads::can_start(self.settings.threads) => SpareThread::None,
            Some(dense) if dense.is_worth_sharing() => SpareThread::Busy,
            _ => SpareThread::Idle,
        }
    }

    /// Asks the chooser for an order, carries it out, and reports the outcome to the chooser. Returns true if an engine
    /// was run, and false if the order only moved cells between engines.
    fn follow(&mut self, chooser: &mut Chooser, goal: &Generation, limits: &Limits<'_>) -> Result<bool, OutOfMemory> {
        let remaining = (goal - &self.generation).into_big();
        let is_new_goal = self.goal.0 != *goal;
        if is_new_goal {
            self.goal = (goal.clone(), remaining.clone());
        }
        let own_generation = self.hashlife_generation.as_ref().filter(|&generation| generation <= goal);
        let hashlife_remaining = own_generation.map(|generation| (goal - generation).into_big());
        let request = Request {
            leader: self.leader(),
            remaining: &remaining,
            hashlife_remaining: hashlife_remaining.as_ref(),
            longest_step: &self.goal.1.clone(),
            pace: limits.slice.clamp(FASTEST_PACE, SLOWEST_PACE),
            // If the rule steps even and odd generations differently, HashLife's cached results assume an even start.
            // From an odd generation it must take a single step first.
            single_step: self.rule.alternates() && own_generation.is_some_and(Generation::is_odd),
            is_cramped: self.hashlife.as_ref().is_some_and(|hashlife| hashlife.is_cramped()),
            spare: self.spare(),
        };
        // A new goal gets one batch first: if that reaches the goal, a trial is not worth starting.
        let order = if is_new_goal && self.dense.is_some() {
            Order::Batch
        } else {
            chooser.next(&request, |max_time| self.forecast(max_time))?
        };
        let began = limits.elapsed();
        let (engine, imported) = match order {
            Order::Lead(Engine::Tiles) => (Engine::Tiles, self.let_dense_lead(chooser.awaits_trial())),
            Order::Lead(Engine::HashLife) => (Engine::HashLife, self.let_hashlife_lead(goal)),
            Order::Copy { from_start } => (Engine::HashLife, self.copy_to_hashlife(from_start, self.room_for_trial())),
            Order::Batch => return self.run_dense(chooser, &request, None).map(|()| true),
            Order::Step { generations, time_limit } => {
                return self.run_hashlife(chooser, &request, generations, time_limit, limits).map(|()| true);
            }
        };
        chooser.note_import(limits.elapsed() - began);
        imported.or_else(|_| self.give_up(engine, chooser)).map(|()| false)
    }

    /// Drops an engine that has run out of memory. Fails when no engine is left.
    fn give_up(&mut self, engine: Engine, chooser: &mut Chooser) -> Result<(), OutOfMemory> {
        if self.leader() == Some(engine) {
            self.cells();
            (self.dense, self.hashlife_generation) = (None, None);
        }
        if engine == Engine::HashLife {
            (self.hashlife, self.hashlife_generation) = (None, None);
        }
        chooser.note_out_of_memory(engine)
    }

    fn let_dense_lead(&mut self, trial_may_follow: bool) -> Result<(), OutOfMemory> {
        let (cells, max_bytes) = (self.cells(), self.settings.max_bytes);
        if let Some(learnt) = self.hashlife.as_ref().map(|hashlife| hashlife.memory_bytes())
            && learnt > max_bytes / 16
            && self.forecast(Seconds::MAX).is_none_or(|dense| learnt + dense.bytes > max_bytes / 2)
        {
            (self.hashlife, self.hashlife_generation) = (None, None);
        }
        if self.is_out_of_range() {
            return Err(OutOfMemory);
        }
        let (kernel, instructions) = (&self.kernels.dense, self.settings.instructions);
        self.dense =
            Some(Dense::import(&cells, kernel, &self.rule, instructions, self.generation.is_odd(), max_bytes)?);
        self.start = trial_may_follow.then(|| (cells, self.generation.clone()));
        Ok(())
    }

    fn let_hashlife_lead(&mut self, goal: &Generation) -> Result<(), OutOfMemory> {
        match self.hashlife_generation.clone().filter(|own| own <= goal) {
            Some(own) if own >= self.generation => self.advanced_to(own),
            Some(_) => drop(self.cells()),
            None => {
                self.cells();
                self.dense = None;
                self.copy_to_hashlife(false, self.settings.max_bytes)?;
            }
        }
        self.dense = None;
        self.hashlife.iter_mut().for_each(|hashlife| hashlife.set_max_bytes(self.settings.max_bytes));
        Ok(())
    }

    /// HashLife's memory limit during a trial, in bytes: half of what is free, so that the dense engine can still grow.
    fn room_for_trial(&self) -> usize {
        self.settings.max_bytes.saturating_sub(self.dense.as_ref().map_or(0, Dense::memory_bytes)) / 2
    }

    fn copy_to_hashlife(&mut self, from_start: bool, max_bytes: usize) -> Result<(), OutOfMemory> {
        let start = self.start.take().filter(|_| from_start);
        let (cells, generation) = start.unwrap_or_else(|| (self.cells(), self.generation.clone()));
        self.hashlife_generation = None;
        let kernel = self.kernels.hashlife.clone().ok_or(OutOfMemory)?;
        let fresh = || HashLife::new(kernel, self.kernels.planes, self.settings.max_bytes).map(Box::new);
        let mut hashlife = self.hashlife.take().map_or_else(fresh, Ok)?;
        hashlife.set_max_bytes(max_bytes);
        hashlife.import(&cells, self.settings.threads)?;
        (self.hashlife, self.hashlife_generation) = (Some(hashlife), Some(generation));
        Ok(())
    }

    /// Runs one batch on the dense engine. If `step_has_ended` is given, a HashLife step is running in parallel, and
    /// brief batches are run until that step has ended or the goal is reached.
    fn run_dense(
        &mut self,
        chooser: &mut Chooser,
        request: &Request<'_>,
        step_has_ended: Option<HasEnded<'_>>,
    ) -> Result<(), OutOfMemory> {
        let (threads, is_brief) = match step_has_ended {
            Some(_) => (self.settings.threads - 1, true),
            None if chooser.is_starting() => (1, true),
            None => (self.settings.threads, false),
        };
        let (began, limit) = (Instant::now(), request.remaining.to_u64().unwrap_or(u64::MAX));
        let mut done = 0;
        let outcome = loop {
            match self
                .dense
                .as_mut()
                .ok_or(OutOfMemory)
                .and_then(|dense| dense.advance(limit - done, threads, is_brief))
            {
                Ok(generations) => done += generations,
                Err(OutOfMemory) => break Err(OutOfMemory),
            }
            if done == limit || step_has_ended.is_none_or(|has_ended| has_ended()) {
                break Ok(());
            }
        };
        self.advanced_to(&self.generation + done);
        let threads_used = if request.spare == SpareThread::Busy { threads } else { 1 };
        chooser.note_dense(done as f64, began.elapsed().as_secs_f64(), threads_used, request);
        outcome.or_else(|_| self.give_up(Engine::Tiles, chooser))
    }

    fn run_hashlife(
        &mut self,
        chooser: &mut Chooser,
        request: &Request<'_>,
        generations: BigUint,
        time_limit: Seconds,
        limits: &Limits<'_>,
    ) -> Result<(), OutOfMemory> {
        let (is_trial, threads, began) = (self.dense.is_some(), self.settings.threads, limits.elapsed());
        let mut hashlife = self.hashlife.take().ok_or(OutOfMemory)?;
        if is_trial {
            hashlife.set_max_bytes(self.room_for_trial());
        }
        let mut work = |dense_has_ended: HasEnded<'_>| {
            let halt = || dense_has_ended() || limits.are_reached() || limits.elapsed() >= began + time_limit;
            let threads = if is_trial { 1 } else { threads };
            (step(&mut hashlife, &generations, request.single_step, threads, &halt), limits.elapsed() - began)
        };
        // A pool thread may take milliseconds to start. The dense engine runs there, and the delay is not counted in
        // its measured time.
        let ((stepped, time), of_dense) = match threads::pool(if is_trial { threads } else { 1 }) {
            Some(pool) => {
                threads::side_by_side(&pool, work, |has_ended| self.run_dense(chooser, request, Some(has_ended)))
            }
            None => (work(&|| false), Ok(())),
        };
        self.hashlife = Some(hashlife);
        if is_trial && self.dense.is_none() {
            // The dense engine has run out of memory, and that has ended the trial.
            return of_dense;
        }
        match stepped {
            Stepped::Finished => {
                self.hashlife_generation = self.hashlife_generation.take().map(|own| &own + &generations.into());
                if let Some(generation) =
                    self.hashlife_generation.clone().filter(|own| !is_trial && *own > self.generation)
                {
                    self.advanced_to(generation);
                }
                chooser.note_step(true, time, request);
            }
            Stepped::Halted => chooser.note_step(false, time, request),
            Stepped::TooLong if chooser.shorten_step(request).is_ok() => {}
            Stepped::TooLong | Stepped::OutOfMemory => self.give_up(Engine::HashLife, chooser)?,
        }
        Ok(())
    }

    #[cfg(test)]
    pub fn collect_garbage(&mut self) {
        if let Some(hashlife) = &mut self.hashlife {
            // The error only says that the store is still nearly full, which does not matter here.
            hashlife.collect_garbage(self.settings.threads).ok();
        }
    }
}
