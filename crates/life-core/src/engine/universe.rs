//! A pattern on its way through the generations, in whichever engine suits it.

use std::sync::Arc;
use std::time::Duration;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use web_time::Instant;

use super::choice::{Chooser, Evidence, Order, Outcome, Request, Seconds, approximately};
use super::field::Field;
use super::hashlife::{HashLife, base_step_time};
use super::kernel::Kernel;
use super::lap::{Advice, Lap};
use super::settings::{Engine, EngineSettings};
use super::tiles::{Footprint, Tiles};
use super::{EngineError, OutOfMemory};
use crate::cancel::Cancel;
use crate::document::Document;
use crate::generation::Generation;
use crate::pattern::{MAX_TILED_LEVEL, Pattern, Point};
use crate::rule::{Family, Marking, Rule};

/// The tile steps between two looks at the clock: about half a millisecond.
const TILE_BATCH: usize = if cfg!(test) { 200 } else { 100_000 };

/// How long a HashLife step should take follows the caller's patience, within these. A step that was cut to fit a frame
/// would take away what HashLife is good at, so a longer one is spread over several calls.
const FASTEST_PACE: Seconds = 0.25;
const SLOWEST_PACE: Seconds = 1.0;

/// The engines that compete with tiles.
const CHALLENGERS: [Engine; 1] = [Engine::HashLife];

/// Cells that evolve under a rule.
///
/// ```
/// use life_core::{Pattern, Rule, Universe};
///
/// let r_pentomino = Pattern::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]);
/// let mut universe = Universe::new(r_pentomino, Rule::life());
/// universe.advance(1103)?;
/// assert_eq!(universe.pattern().population(), 116u32.into());
/// # Ok::<(), life_core::EngineError>(())
/// ```
pub struct Universe {
    rule: Rule,
    /// Walls that the caller does not see among the cells. With any, the engines run History.
    walls: Pattern,
    generation: Generation,
    settings: EngineSettings,
    kernel: Arc<Kernel>,
    /// The present cells, if they have been asked for or no engine has them yet.
    cells: Option<Pattern>,
    active: Active,
    /// HashLife while it is not in use, with all that it has learnt.
    idle: Option<Box<HashLife>>,
    /// Made when generations are first asked for.
    chooser: Option<Chooser>,
    /// How the chooser's last order went, until it has been told.
    outcome: Option<Outcome>,
    lap: Lap,
}

/// The engine that holds the present cells.
enum Active {
    None,
    Tiles(Box<Tiles>),
    /// It stands in for tiles under a rule that is not binary.
    Field(Box<Field>),
    HashLife(Box<HashLife>),
}

impl Active {
    /// Passes so many generations at once, if nothing will ever change again.
    fn sleeps_through(&mut self, generations: &Generation) -> bool {
        match self {
            Self::Tiles(tiles) if tiles.is_asleep() => {
                tiles.sleep(generations.is_odd());
                true
            }
            Self::Field(field) => field.is_asleep(),
            _ => false,
        }
    }
}

/// When a call must return.
struct Limits<'a> {
    start: Instant,
    slice: Seconds,
    cancel: &'a Cancel,
}

impl Limits<'_> {
    fn elapsed(&self) -> Seconds {
        self.start.elapsed().as_secs_f64()
    }
}

fn engine_rule(rule: &Rule, walls: &Pattern) -> Rule {
    let marked = if walls.is_empty() { None } else { rule.with_marking(Marking::History) };
    marked.unwrap_or_else(|| rule.clone())
}

impl Document {
    /// A universe that starts with these cells. Marks that are apart stay out of it, but their walls act on it.
    pub fn universe(&self) -> Universe {
        Universe::among(self.walls(), self.pattern.clone(), self.rule.clone()).starting_at(self.generation.clone())
    }
}

impl Universe {
    /// A universe at generation 0. Cells outside the rule's grid, or in a state that it lacks, are left out.
    pub fn new(pattern: Pattern, rule: Rule) -> Self {
        Self::among(Pattern::empty(), pattern, rule)
    }

    pub(crate) fn among(walls: Pattern, pattern: Pattern, rule: Rule) -> Self {
        let settings = EngineSettings::default();
        let cells = walls.union(&pattern.fitted_to(&rule));
        Self {
            kernel: Arc::new(Kernel::new(&engine_rule(&rule, &walls), &cells, settings.instructions)),
            cells: Some(cells),
            generation: Generation::ZERO,
            rule,
            walls,
            settings,
            active: Active::None,
            idle: None,
            chooser: None,
            outcome: None,
            lap: Lap::Fresh,
        }
    }

    /// The same cells, counted as another generation.
    pub fn starting_at(mut self, generation: Generation) -> Self {
        let pattern = self.pattern();
        self.reset(pattern, generation);
        self
    }

    /// The same universe, computed in another way.
    pub fn with_settings(mut self, settings: EngineSettings) -> Self {
        self.set_settings(settings);
        self
    }

    /// Changes how generations are computed from here on.
    pub fn set_settings(&mut self, settings: EngineSettings) {
        self.release_engine();
        if settings.max_bytes != self.settings.max_bytes {
            self.idle = None;
        }
        self.settings = settings;
        self.compile_kernel();
        self.chooser = None;
    }

    /// Replaces the cells and the generation. It is faster than a new universe, since what was learnt is kept.
    pub fn reset(&mut self, pattern: Pattern, generation: Generation) {
        let cells = self.walls.union(&pattern.fitted_to(&self.rule));
        self.cells = Some(cells);
        self.generation = generation;
        self.chooser = None;
        self.lap = Lap::Fresh;
        self.release_engine();
        let cells = self.cells();
        if !self.kernel.suits(&engine_rule(&self.rule, &self.walls), &cells) {
            self.compile_kernel();
        }
    }

    /// No engine may be active.
    fn compile_kernel(&mut self) {
        let (rule, cells) = (engine_rule(&self.rule, &self.walls), self.cells());
        if !self.kernel.suits(&rule, &cells) {
            self.idle = None;
        }
        self.kernel = Arc::new(Kernel::new(&rule, &cells, self.settings.instructions));
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// How generations are computed.
    pub fn settings(&self) -> EngineSettings {
        self.settings
    }

    /// The generation of the present cells.
    pub fn generation(&self) -> &Generation {
        &self.generation
    }

    /// The engine that computed the last generations, if any have been computed.
    pub fn engine(&self) -> Option<Engine> {
        match self.active {
            Active::None => None,
            Active::Tiles(_) | Active::Field(_) => Some(Engine::Tiles),
            Active::HashLife(..) => Some(Engine::HashLife),
        }
    }

    /// The present cells. The cost follows what has changed since they were last asked for.
    pub fn pattern(&mut self) -> Pattern {
        let cells = self.cells();
        if self.walls.is_empty() { cells } else { cells.without_marks(&engine_rule(&self.rule, &self.walls)) }
    }

    /// The number of present cells, without marks. It is often far quicker than asking for them.
    pub fn population(&mut self) -> BigUint {
        if let (Active::Tiles(tiles), None, true) = (&mut self.active, self.rule.marking(), self.walls.is_empty())
            && let Some(population) = tiles.population()
        {
            return population.into();
        }
        self.pattern().population_under(&self.rule)
    }

    /// As the engines have them.
    fn cells(&mut self) -> Pattern {
        let export = || match &mut self.active {
            Active::None => Pattern::empty(),
            Active::Tiles(tiles) => tiles.export().fitted_to(&engine_rule(&self.rule, &self.walls)),
            Active::Field(field) => field.export(),
            Active::HashLife(hashlife) => hashlife.export(),
        };
        self.cells.get_or_insert_with(export).clone()
    }

    /// Advances by a number of generations.
    pub fn advance(&mut self, generations: impl Into<Generation>) -> Result<(), EngineError> {
        let goal = &self.generation + &generations.into();
        self.advance_towards(&goal, Duration::MAX, &Cancel::new()).map(|_| ())
    }

    /// Works towards generation `goal` for about the time of `slice`, or until cancelled, and says whether it is there.
    ///
    /// A call may end without a new generation, but no work is lost: calling again carries on.
    pub fn advance_towards(
        &mut self,
        goal: &Generation,
        slice: Duration,
        cancel: &Cancel,
    ) -> Result<bool, EngineError> {
        if !goal.is_within_limit() {
            return Err(EngineError::TooManyGenerations);
        }
        if self.rule.fills_endless_space() {
            return Err(EngineError::NeedsBoundedGrid);
        }
        let limits = Limits { start: Instant::now(), slice: slice.as_secs_f64(), cancel };
        while self.generation < *goal && !cancel.is_cancelled() {
            let remaining = goal - &self.generation;
            if self.active.sleeps_through(&remaining) {
                self.advanced_by(remaining);
                break;
            }
            let remaining = match self.advice(remaining) {
                Advice::Run(generations) => generations,
                Advice::Skip(generations) => {
                    self.generation += &generations.into();
                    continue;
                }
            };
            let order = self.next_order(&remaining, &limits)?;
            match self.carry_out(order, &remaining, &limits) {
                Ok(outcome) => {
                    self.outcome = Some(outcome);
                    if limits.elapsed() >= limits.slice {
                        break;
                    }
                }
                Err(OutOfMemory) => {
                    self.outcome = Some(Outcome::OutOfMemory);
                    self.release_engine();
                    self.idle = None;
                }
            }
        }
        Ok(self.generation >= *goal)
    }

    fn advanced_by(&mut self, generations: Generation) {
        self.generation += &generations;
        self.cells = None;
    }

    fn advice(&mut self, remaining: Generation) -> Advice {
        if !self.is_dense_only() {
            return Advice::Run(remaining.into_big());
        }
        let (now, mut lap) = (self.generation.clone(), std::mem::take(&mut self.lap));
        let advice = lap.advise(&now, remaining.as_big(), self.kernel.alternates, || self.cells());
        self.lap = lap;
        advice
    }

    fn is_dense_only(&self) -> bool {
        self.rule.grid().is_some() || matches!(self.rule.family(), Family::Range(_))
    }

    fn forced_engine(&self) -> Option<Engine> {
        if self.is_dense_only() { Some(Engine::Tiles) } else { self.settings.engine }
    }

    /// `None` if the pattern would leave tiles no room to grow.
    fn footprint(&mut self) -> Option<Footprint> {
        Footprint::of(&self.cells(), &self.kernel, self.settings.max_bytes / 8 * 7)
    }

    /// HashLife's squares start on even generations, where even and odd ones step differently.
    fn is_between_pairs(&self) -> bool {
        self.kernel.alternates && self.generation.is_odd()
    }

    fn new_chooser(&mut self, remaining: &BigUint) -> Chooser {
        self.outcome = None;
        match self.forced_engine() {
            Some(Engine::Tiles) => Chooser::only_tiles(),
            Some(Engine::HashLife) => Chooser::only_challenger(),
            None => {
                let pattern = self.cells();
                let evidence = Evidence {
                    footprint: self.footprint(),
                    tree_bytes: pattern.memory_bytes(),
                    population: pattern.tree().population(),
                    base_step: base_step_time(&self.kernel).as_secs_f64(),
                    has_byte_cells: self.kernel.file.is_some(),
                };
                Chooser::new(CHALLENGERS.len(), &evidence, approximately(remaining))
            }
        }
    }

    fn next_order(&mut self, remaining: &BigUint, limits: &Limits<'_>) -> Result<Order, EngineError> {
        let mut chooser = self.chooser.take().unwrap_or_else(|| self.new_chooser(remaining));
        let is_cramped = matches!(&self.active, Active::HashLife(hashlife) if hashlife.is_cramped());
        let request = Request {
            remaining,
            pace: limits.slice.clamp(FASTEST_PACE, SLOWEST_PACE),
            single_step: self.is_between_pairs(),
            is_cramped,
        };
        match chooser.next(self.outcome.take(), &request, || self.footprint()) {
            Ok(order) => {
                self.chooser = Some(chooser);
                Ok(order)
            }
            Err(OutOfMemory) if self.forced_engine() == Some(Engine::Tiles) && self.is_out_of_range() => {
                Err(EngineError::OutOfRange)
            }
            Err(OutOfMemory) => Err(EngineError::OutOfMemory(self.settings.max_bytes)),
        }
    }

    /// Takes the cells out of the engine that holds them.
    fn release_engine(&mut self) {
        self.cells();
        if let Active::HashLife(hashlife) = std::mem::replace(&mut self.active, Active::None) {
            self.idle = Some(hashlife);
        }
    }

    fn activate(&mut self, engine: Engine) -> Result<(), OutOfMemory> {
        if self.engine() == Some(engine) {
            return Ok(());
        }
        self.release_engine();
        let pattern = self.cells();
        let kernel = self.kernel.clone();
        let max_bytes = self.settings.max_bytes;
        self.active = if engine == Engine::Tiles {
            if self.is_out_of_range() {
                return Err(OutOfMemory);
            }
            self.idle.take_if(|idle| idle.memory_bytes() > max_bytes / 4);
            let room = max_bytes - self.idle.as_ref().map_or(0, |idle| idle.memory_bytes());
            let grid = self.rule.grid().copied();
            match Field::new(&self.rule, self.settings.instructions, self.generation.is_odd(), room) {
                Some(mut field) => {
                    field.import(&pattern, grid.is_some())?;
                    Active::Field(Box::new(field))
                }
                None => Active::Tiles(Box::new(Tiles::import(&pattern, kernel, grid, self.generation.is_odd(), room)?)),
            }
        } else {
            let mut hashlife = self.idle.take().map_or_else(|| HashLife::new(kernel, max_bytes).map(Box::new), Ok)?;
            hashlife.import(&pattern, self.settings.threads)?;
            Active::HashLife(hashlife)
        };
        Ok(())
    }

    fn is_out_of_range(&mut self) -> bool {
        let pattern = self.cells();
        let is_far = |cell: &Point| cell.x.bits().max(cell.y.bits()) > 62;
        let leaves_grid =
            || pattern.bounds().is_some_and(|bounds| is_far(bounds.top_left()) || is_far(bounds.bottom_right()));
        pattern.level() > MAX_TILED_LEVEL || (self.rule.grid().is_some() && leaves_grid())
    }

    /// One batch of generations on tiles, or one HashLife step or part of it.
    fn carry_out(&mut self, order: Order, remaining: &BigUint, limits: &Limits<'_>) -> Result<Outcome, OutOfMemory> {
        self.activate(match order {
            Order::Tiles => Engine::Tiles,
            Order::Step { challenger, .. } => CHALLENGERS[challenger],
        })?;
        let began = limits.elapsed();
        let threads = self.settings.threads;
        let from_odd = self.is_between_pairs();
        let done = match (&mut self.active, order) {
            (Active::Tiles(tiles), _) => {
                tiles.advance(remaining.to_u64().unwrap_or(u64::MAX), TILE_BATCH, threads)?.into()
            }
            (Active::Field(field), _) => {
                field.advance(remaining.to_u64().unwrap_or(u64::MAX), TILE_BATCH, threads)?.into()
            }
            (Active::HashLife(hashlife), Order::Step { generations, time_limit, .. }) => {
                let deadline = limits.slice.min(began + time_limit);
                let interrupt = || limits.cancel.is_cancelled() || limits.elapsed() >= deadline;
                match hashlife.step(&generations, from_odd, threads, &interrupt) {
                    Ok(true) => generations,
                    Ok(false) => return Ok(Outcome::Halted { time: limits.elapsed() - began }),
                    Err(OutOfMemory) => return hashlife.abandon_step(threads).map(|()| Outcome::StepTooLong),
                }
            }
            _ => unreachable!("the engine that was ordered is active"),
        };
        let outcome = Outcome::Advanced { generations: approximately(&done), time: limits.elapsed() - began };
        self.advanced_by(done.into());
        Ok(outcome)
    }

    #[cfg(test)]
    pub(super) fn collect_garbage(&mut self) {
        if let Active::HashLife(hashlife) = &mut self.active {
            // It reports a store that is nearly all in use, which is no fault here.
            hashlife.collect_garbage(self.settings.threads).ok();
        }
    }
}
