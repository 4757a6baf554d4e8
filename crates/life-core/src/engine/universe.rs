//! A pattern on its way through the generations, in whichever engine suits it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::choice::{Chooser, Seconds};
use super::hashlife::HashLife;
use super::kernel::Kernel;
use super::stride::Stride;
use super::tiles::{Footprint, Tiles};
use super::{Engine, EngineError, EngineSettings, OutOfMemory};
use crate::pattern::{MAX_TILED_LEVEL, Pattern, Point};
use crate::rule::Rule;
use crate::{Cancel, Generation};

/// The tile steps between two looks at the clock: about half a millisecond.
const TILE_BATCH: usize = if cfg!(test) { 200 } else { 100_000 };

/// The longest that a HashLife step should take, however patient the caller.
const SLOWEST_PACE: Seconds = 1.0;

/// The first HashLife step where no other engine sets a measure.
const FORCED_OPENING_STRIDE: f64 = 256.0;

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
    generation: Generation,
    settings: EngineSettings,
    kernel: Arc<Kernel>,
    /// The present cells, if they have been asked for or no engine has them yet.
    pattern: Option<Pattern>,
    active: Active,
    /// HashLife while it is not in use, with all that it has learnt.
    idle: Option<Box<HashLife>>,
    chooser: Option<Chooser>,
}

/// The engine that holds the present cells.
enum Active {
    None,
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>, Stride),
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

fn approximately(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::MAX)
}

impl Universe {
    /// A universe at generation 0. Cells outside the rule's grid, or in a state that it lacks, are left out.
    pub fn new(pattern: Pattern, rule: Rule) -> Self {
        let settings = EngineSettings::default();
        Self {
            kernel: Arc::new(Kernel::new(&rule, settings.instructions)),
            pattern: Some(pattern.fitted_to(&rule)),
            generation: Generation::ZERO,
            rule,
            settings,
            active: Active::None,
            idle: None,
            chooser: None,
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
        self.kernel = Arc::new(Kernel::new(&self.rule, settings.instructions));
        if settings.max_bytes != self.settings.max_bytes {
            self.idle = None;
        }
        (self.settings, self.chooser) = (settings, None);
    }

    /// Replaces the cells and the generation. It is faster than a new universe, since what was learnt is kept.
    pub fn reset(&mut self, pattern: Pattern, generation: Generation) {
        (self.pattern, self.generation, self.chooser) = (Some(pattern.fitted_to(&self.rule)), generation, None);
        self.release_engine();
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
            Active::Tiles(_) => Some(Engine::Tiles),
            Active::HashLife(..) => Some(Engine::HashLife),
        }
    }

    /// The present cells. The cost follows what has changed since they were last asked for.
    pub fn pattern(&mut self) -> Pattern {
        let export = || match &mut self.active {
            Active::None => Pattern::empty(),
            Active::Tiles(tiles) => tiles.export().fitted_to(&self.rule),
            Active::HashLife(hashlife, _) => hashlife.export(),
        };
        self.pattern.get_or_insert_with(export).clone()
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
        let limits = Limits { start: Instant::now(), slice: slice.as_secs_f64(), cancel };
        let mut failed = None;
        while self.generation < *goal && !cancel.is_cancelled() {
            let remaining = goal - &self.generation;
            let engine = self.choose(remaining.as_big());
            match self.activate(engine).and_then(|()| self.work(remaining.as_big(), &limits)) {
                Ok(()) if limits.elapsed() >= limits.slice => break,
                Ok(()) => {}
                Err(OutOfMemory) => self.recover(engine, &mut failed)?,
            }
        }
        Ok(self.generation >= *goal)
    }

    fn forced_engine(&self) -> Option<Engine> {
        if self.rule.grid().is_some() { Some(Engine::Tiles) } else { self.settings.engine }
    }

    fn footprint(&mut self) -> Option<Footprint> {
        Footprint::of(&self.pattern(), self.kernel.planes, self.settings.max_bytes / 2)
    }

    fn choose(&mut self, remaining: &BigUint) -> Engine {
        if let Some(engine) = self.forced_engine() {
            return engine;
        }
        let count = approximately(remaining);
        let mut chooser = self.chooser.take().unwrap_or_else(|| {
            let (pattern, footprint) = (self.pattern(), self.footprint());
            Chooser::new(&self.kernel, &pattern, footprint, count)
        });
        let takes_tiles = match &self.active {
            Active::HashLife(_, stride) => {
                let (spent, step) = (stride.spent(), approximately(&stride.towards(remaining)));
                chooser.wants_tiles(spent, step) && chooser.confirm_tiles(self.footprint(), spent, step, count)
            }
            Active::Tiles(tiles) if tiles.is_asleep() => true,
            _ => !chooser.wants_hashlife(count),
        };
        self.chooser = Some(chooser);
        if takes_tiles { Engine::Tiles } else { Engine::HashLife }
    }

    /// Takes the cells out of the engine that holds them.
    fn release_engine(&mut self) {
        self.pattern();
        if let Active::HashLife(hashlife, _) = std::mem::replace(&mut self.active, Active::None) {
            self.idle = Some(hashlife);
        }
    }

    fn activate(&mut self, engine: Engine) -> Result<(), OutOfMemory> {
        if self.engine() == Some(engine) {
            return Ok(());
        }
        self.release_engine();
        let (pattern, kernel, max_bytes) = (self.pattern(), self.kernel.clone(), self.settings.max_bytes);
        self.active = if engine == Engine::Tiles {
            if self.is_out_of_range() {
                return Err(OutOfMemory);
            }
            self.idle.take_if(|idle| idle.memory_bytes() > max_bytes / 4);
            let room = max_bytes - self.idle.as_ref().map_or(0, |idle| idle.memory_bytes());
            let grid = self.rule.grid().copied();
            Active::Tiles(Box::new(Tiles::import(&pattern, kernel, grid, self.generation.is_odd(), room)?))
        } else {
            let mut hashlife = self.idle.take().map_or_else(|| HashLife::new(kernel, max_bytes).map(Box::new), Ok)?;
            hashlife.import(&pattern, self.settings.threads)?;
            let stride = self.chooser.as_ref().map_or(FORCED_OPENING_STRIDE, Chooser::opening_stride);
            Active::HashLife(hashlife, Stride::within(stride))
        };
        Ok(())
    }

    fn is_out_of_range(&mut self) -> bool {
        let pattern = self.pattern();
        let is_far = |cell: &Point| cell.x.bits().max(cell.y.bits()) > 62;
        let leaves_grid =
            || pattern.bounds().is_some_and(|bounds| is_far(bounds.top_left()) || is_far(bounds.bottom_right()));
        pattern.level() > MAX_TILED_LEVEL || (self.rule.grid().is_some() && leaves_grid())
    }

    /// Lets the other engine try, unless it has failed too.
    fn recover(&mut self, engine: Engine, failed: &mut Option<Engine>) -> Result<(), EngineError> {
        self.release_engine();
        self.idle = None;
        match self.chooser.as_mut().filter(|_| failed.replace(engine).is_none()) {
            Some(chooser) if engine == Engine::Tiles => chooser.tiles_failed(),
            Some(chooser) => chooser.hashlife_failed(),
            None => {
                self.chooser = None;
                let is_out_of_range = self.forced_engine() == Some(Engine::Tiles) && self.is_out_of_range();
                return Err(if is_out_of_range {
                    EngineError::OutOfRange
                } else {
                    EngineError::OutOfMemory(self.settings.max_bytes)
                });
            }
        }
        Ok(())
    }

    /// One batch of generations on tiles, or one HashLife step or part of it.
    fn work(&mut self, remaining: &BigUint, limits: &Limits<'_>) -> Result<(), OutOfMemory> {
        let (began, threads) = (limits.elapsed(), self.settings.threads);
        let done = match &mut self.active {
            Active::None => return Ok(()),
            Active::Tiles(tiles) if tiles.is_asleep() => {
                tiles.sleep(remaining.bit(0));
                remaining.clone()
            }
            Active::Tiles(tiles) => {
                let done = tiles.advance(remaining.to_u64().unwrap_or(u64::MAX), TILE_BATCH, threads)?;
                if let Some(chooser) = &mut self.chooser {
                    chooser.tiles_ran(done as f64, limits.elapsed() - began);
                }
                done.into()
            }
            Active::HashLife(hashlife, stride) => {
                let from_odd = self.generation.is_odd() && self.kernel.alternates;
                let step = if from_odd { 1u8.into() } else { stride.towards(remaining) };
                let (count, pace) = (approximately(&step), limits.slice.min(SLOWEST_PACE));
                let allowance = self.chooser.as_ref().map_or(f64::INFINITY, |chooser| chooser.allowance(count));
                let deadline = limits.slice.min(began + allowance.min(stride.patience(pace)) - stride.spent());
                let interrupt = || limits.cancel.is_cancelled() || limits.elapsed() >= deadline;
                match hashlife.step(&step, from_odd, threads, &interrupt) {
                    Ok(true) => {}
                    Ok(false) => {
                        stride.halted(limits.elapsed() - began, pace);
                        return Ok(());
                    }
                    Err(OutOfMemory) => return stride.shorten(&step).and_then(|()| hashlife.abandon_step(threads)),
                }
                let time = stride.spent() + limits.elapsed() - began;
                let lead = self.chooser.as_ref().map_or(f64::INFINITY, |chooser| chooser.lead(count, time));
                stride.finished(&step, count, time, lead, pace);
                if let Some(chooser) = &mut self.chooser {
                    chooser.hashlife_ran(count, time);
                }
                step
            }
        };
        self.generation += &done.into();
        self.pattern = None;
        Ok(())
    }

    #[cfg(test)]
    pub(super) fn collect_garbage(&mut self) {
        if let Active::HashLife(hashlife, _) = &mut self.active {
            // It reports a store that is nearly all in use, which is no fault here.
            hashlife.collect_garbage(self.settings.threads).ok();
        }
    }
}
