//! Running a universe until it is seen to have settled.

mod growing;
mod onset;

use std::time::Duration;

use num_integer::Integer;

use super::budget::{Budget, MAX_CELLS};
use super::census::{self, Tally};
use super::orbit::{Body, MAX_PERIOD};
use super::settle_check::{Effort, Fate, SettleCheck};
use super::stop::{self, Stop};
use super::whole::shifted;
use super::{Analysis, Obstacle};
use crate::cancel::Cancel;
use crate::document::Document;
use crate::engine::{EngineSettings, Universe};
use crate::generation::Generation;
use crate::motion::{Kind, Motion};
use crate::pattern::{Pattern, Point};
use crate::rule::Rule;

/// Generations since the start.
type Age = u64;

type Checkpoint = (Age, Pattern);

/// Beyond this, escaped spaceships are too far out to be placed exactly.
const MAX_AGE: Age = 1 << 46;

/// The search for what a pattern becomes.
///
/// [`conclude`](Self::conclude) does it all. A caller that runs the same universe anyway can instead alternate
/// [`examine`](Self::examine) with [`advance`](Self::advance) or [`skip_to`](Self::skip_to), at its own pace.
pub struct Investigation {
    /// The offset that is subtracted from all cells, so that the starting pattern's corner is (0, 0) and coordinates
    /// are small.
    origin: Point,
    /// The document's rule, including its marks. The search itself runs without marks.
    rule_given: Rule,
    start: Generation,
    universe: Universe,
    /// Generations that have been examined, oldest first, ever further apart.
    checkpoints: Vec<Checkpoint>,
    /// The age of the next generation to examine.
    due: Age,
    check: SettleCheck,
    budget: Budget,
    /// How many attempts to prove that steady growth comes from a puffer have failed.
    failed_proofs: u32,
    takes_census: bool,
    looks_for_growth: bool,
}

impl Investigation {
    /// An investigation that has not yet looked at anything. The memory limit of `settings` covers all of it.
    pub fn new(document: &Document, settings: EngineSettings) -> Self {
        let apart = document.clone().with_marks_apart();
        let walls = apart.walls();
        let Document { pattern, rule, generation, .. } = &apart;
        let budget = Budget::new(settings.max_memory());
        let origin = match (pattern.bounds(), rule.grid()) {
            (Some(bounds), None) if walls.is_empty() && rule.allows_move(true, false) => bounds.top_left().clone(),
            _ => Point::default(),
        };
        let pattern = pattern.translated(&(&Point::default() - &origin)).fitted_to(rule);
        Self {
            origin,
            rule_given: document.rule.clone(),
            start: generation.clone(),
            universe: Universe::among(walls.clone(), pattern.clone(), rule.clone())
                .starting_at(generation.clone())
                .with_settings(budget.for_universe(settings)),
            checkpoints: vec![(0, pattern)],
            due: 0,
            check: SettleCheck::new(rule, walls, settings),
            budget,
            failed_proofs: 0,
            takes_census: true,
            looks_for_growth: true,
        }
    }

    /// Skips the census, for a caller that needs only the kind and the lifespan. Naming oscillators of long periods can
    /// take seconds.
    pub(crate) fn without_census(self) -> Self {
        Self { takes_census: false, ..self }
    }

    /// Skips the test for steady growth, for a caller that has its own. A puffer is then reported as unknown.
    pub(crate) fn without_growth(self) -> Self {
        Self { looks_for_growth: false, ..self }
    }

    /// The age of the generation that [`work_towards`](Self::work_towards) examines next.
    pub(crate) fn due(&self) -> Age {
        self.due
    }

    /// The generation that the search has reached.
    pub fn generation(&self) -> &Generation {
        self.universe.generation()
    }

    /// Looks at most `limit` generations ahead of the start, and says what the pattern is or becomes.
    pub fn conclude(mut self, limit: &Generation, cancel: &Cancel) -> Analysis {
        loop {
            if let Some(analysis) = self.work_towards(limit, Duration::MAX, cancel) {
                return analysis;
            }
        }
    }

    /// Does a part of [`conclude`](Self::conclude): examines one generation, or runs the universe for about `slice`.
    /// Call it until it returns `Some`.
    pub fn work_towards(&mut self, limit: &Generation, slice: Duration, cancel: &Cancel) -> Option<Analysis> {
        let limit = limit.to_u64().map_or(MAX_AGE, |limit| limit.min(MAX_AGE));
        self.search(limit, slice, cancel).unwrap_or_else(|stop| {
            let stop = match stop.obstacle() {
                // Report the whole memory limit. The engine's error names only the share that it was given.
                Obstacle::OutOfMemory => Stop::OutOfMemory(self.budget.limit()),
                Obstacle::Cancelled if cancel.is_overdue() => Stop::OutOfTime(self.age()),
                _ => stop,
            };
            Some(Analysis::unknown(&stop, self.universe.pattern().population()))
        })
    }

    fn search(&mut self, limit: Age, slice: Duration, cancel: &Cancel) -> Result<Option<Analysis>, Stop> {
        if self.age() < self.due {
            self.universe.advance_towards(&(&self.start + self.due), slice, cancel)?;
            return if cancel.is_cancelled() { Err(Stop::Cancelled) } else { Ok(None) };
        }
        if self.is_exploding() {
            return Err(Stop::Exploding);
        }
        let is_last = self.age() >= limit;
        self.check.orbits.was_cramped = false;
        if let Some(analysis) = self.examine_with(is_last, cancel)? {
            return Ok(Some(analysis));
        }
        let is_too_large = self.is_too_large(is_last);
        let lacks_memory = self.budget.max_cells() < MAX_CELLS;
        if lacks_memory && (is_too_large || (is_last && self.check.orbits.was_cramped)) {
            return Err(Stop::OutOfMemory(self.budget.limit()));
        }
        if is_too_large {
            return Err(Stop::TooManyCells);
        }
        if is_last {
            return Err(Stop::NotSettled(limit));
        }
        self.due = self.next_look().min(limit);
        Ok(None)
    }

    /// Runs for about `slice` towards the next generation that is worth examining, and returns whether that generation
    /// was reached. `None` if the search can go no further by itself.
    pub fn advance(&mut self, slice: Duration, cancel: &Cancel) -> Option<bool> {
        let look = Some(self.next_look()).filter(|&look| look <= MAX_AGE && !self.is_too_large(false))?;
        self.universe.advance_towards(&(&self.start + look), slice, cancel).ok()
    }

    /// Jumps to a later generation of the same universe, which the caller has computed, if that generation is worth
    /// examining. Returns whether it jumped.
    pub fn skip_to(&mut self, pattern: &Pattern, generation: &Generation) -> bool {
        let is_useful = (generation - &self.start)
            .to_u64()
            .is_some_and(|age| (self.next_look().max(self.age())..=MAX_AGE).contains(&age));
        if is_useful {
            let alive = pattern.without_marks(&self.rule_given);
            self.universe.reset(alive.translated(&(&Point::default() - &self.origin)), generation.clone());
        }
        is_useful
    }

    /// About how long the next [`examine`](Self::examine) will take, unless it finds the answer.
    pub fn examination_time(&mut self) -> Duration {
        const PER_CELL: Duration = Duration::from_nanos(150);
        PER_CELL * self.universe.pattern().tree().population().min(self.budget.max_cells() as u64) as u32
    }

    /// The complete analysis, if the present generation can be shown to have settled.
    pub fn examine(&mut self, cancel: &Cancel) -> Option<Analysis> {
        self.examine_with(false, cancel).ok().flatten()
    }

    /// Whether the generation examined last has too many cells to list, and either ends the search (`is_last`) or has
    /// grown by half since the checkpoint before. Never true on a bounded grid.
    fn is_too_large(&self, is_last: bool) -> bool {
        let mut populations = self.checkpoints.iter().rev().map(|(_, pattern)| pattern.tree().population());
        let now = populations.next().unwrap_or(0);
        let before = populations.next().unwrap_or(u64::MAX);
        self.check.rule.grid().is_none() && now > self.budget.max_cells() as u64 && (is_last || now / 3 > before / 2)
    }

    fn age(&self) -> Age {
        (self.generation() - &self.start).to_u64().unwrap_or(Age::MAX)
    }

    fn next_look(&self) -> Age {
        const FIRST: Age = 64;
        // Add 1 to make the age odd, so that successive examinations see different phases of an oscillator.
        self.checkpoints.last().map_or(0, |&(age, _)| (2 * age).max(FIRST) + 1)
    }

    /// Adds a checkpoint, and drops old ones that exceed the memory budget. The first and the last two are always kept.
    /// Dropping the others only slows down the search for the first settled generation.
    fn add_checkpoint(&mut self, checkpoint: Checkpoint) {
        self.checkpoints.push(checkpoint);
        let mut bytes: usize = self.checkpoints[1..].iter().map(|(_, pattern)| pattern.memory_bytes()).sum();
        while bytes > self.budget.for_checkpoints() && self.checkpoints.len() > 3 {
            bytes -= self.checkpoints.remove(1).1.memory_bytes().min(bytes);
        }
    }

    fn examine_with(&mut self, is_last: bool, cancel: &Cancel) -> Result<Option<Analysis>, Stop> {
        self.check.orbits.stepper.cancel = cancel.clone();
        let analysis = self.analysis_of_present(is_last, cancel)?;
        // Discard the analysis after a cancellation, since its census may hold objects that were not fully split.
        if cancel.is_cancelled() { Err(Stop::Cancelled) } else { Ok(analysis) }
    }

    fn analysis_of_present(&mut self, is_last: bool, cancel: &Cancel) -> Result<Option<Analysis>, Stop> {
        let age = self.age();
        let pattern = self.universe.pattern();
        let generation = self.generation().clone();
        if age > 0 {
            self.add_checkpoint((age, pattern.clone()));
        }
        let effort = self.effort(age, &pattern, is_last);
        let beat = self.growth_beat(is_last, cancel)?;
        // A growing pattern has not settled, so look only for a gun. A gun's period is a small multiple of the period
        // of its population's growth.
        let effort = beat.map_or(effort, |beat| Effort {
            cell_steps: 30_000,
            max_period: (12 * beat.period).min(MAX_PERIOD).min(effort.max_period.max(4 * beat.period)),
        });
        let Some(fate) = self.check.fate(&pattern, &generation, effort, cancel)? else {
            return beat.map_or(Ok(None), |beat| self.as_puffer(beat, cancel));
        };
        let mut volley = Vec::new();
        let rule = self.check.rule.clone();
        let (odd, seen_at) = (generation.is_odd(), generation.clone());
        let (settled, kind, motion, bodies) = match fate {
            Fate::Bodies(bodies) => {
                let (kind, motion) = classify(&bodies);
                (self.first_sum_of(&bodies, age, odd, cancel)?, kind, motion, Some(bodies))
            }
            Fate::Gun { period, volley: ships } => {
                volley = ships;
                let motion = Motion::new((period as u64).into(), (0, 0));
                (Some(self.first_firing(period, cancel)?), Kind::Gun, Some(motion), Some(Vec::new()))
            }
            Fate::Cycle { period, shift } => {
                let repeats = |this: &mut Self, age: Age, pattern: &Pattern| {
                    let scratch = &mut this.check.scratch;
                    scratch.reset(pattern.clone(), &this.start + age);
                    stop::advance(scratch, period as u64, cancel)?;
                    Ok(scratch.pattern() == shifted(pattern, shift, &rule))
                };
                let motion = Motion::new((period as u64).into(), shift);
                let settled = self.first_age(0, repeats, cancel)?;
                (settled, motion.kind(), Some(motion), self.check.confined_bodies(&pattern, odd, effort, cancel))
            }
        };
        let Some((settled_age, settled)) = settled else { return Ok(None) };
        let activity: Option<Vec<_>> = bodies
            .as_ref()
            .filter(|_| kind == Kind::Oscillator)
            .map(|bodies| bodies.iter().map(|body| body.orbit.activity()).collect());
        let activity = activity.and_then(|parts| parts.into_iter().reduce(|a, b| (a.0 + b.0, a.1 + b.1, a.2 + b.2)));
        let census = match (bodies, &motion) {
            _ if !self.takes_census => Vec::new(),
            (None, Some(motion)) => {
                let pattern = pattern.translated(&self.origin);
                let in_groups = self.check.census_of_far_groups(&pattern, &generation, effort, cancel);
                in_groups.unwrap_or_else(|| vec![Tally::whole(&pattern, motion.clone(), generation)])
            }
            (bodies, _) => {
                census::take(&bodies.unwrap_or_default(), &rule, &self.origin, &generation, &mut self.check.orbits)
            }
        };
        let repeating = matches!(kind, Kind::Still | Kind::Oscillator | Kind::Spaceship).then(|| {
            let mut document = Document::new(settled.translated(&self.origin), rule.clone());
            document.generation = &self.start + settled_age;
            Box::new(document)
        });
        Ok(Some(Analysis {
            repeating,
            motion,
            census,
            emits: census::take(&volley, &rule, &self.origin, &seen_at, &mut self.check.orbits),
            growth: (kind == Kind::Gun).then(|| {
                volley.iter().filter_map(|ship| ship.orbit.phases.iter().map(|cells| cells.len() as u64).min()).sum()
            }),
            heat: activity.map(|(heat, _, _)| heat),
            volatility: activity.map(|(_, rotor, cells)| rotor as f64 / cells as f64),
            ..Analysis::of(kind, Some(&self.start + settled_age), settled.population())
        }))
    }

    /// The effort to spend on examining a generation. It is a fraction of the work of computing that generation, except
    /// for the first and the last generation of the search.
    fn effort(&self, age: Age, pattern: &Pattern, is_last: bool) -> Effort {
        const LAST_TILE_STEPS: u64 = 20_000_000;
        let cells = pattern.tree().population().min(MAX_CELLS as u64);
        let tiles = pattern.tree().tile_count().max(1);
        let is_confined = !self.check.is_open;
        let (cell_steps, max_period) = match age {
            _ if is_last => (5_000_000, (LAST_TILE_STEPS / tiles).max(if age == 0 { 512 } else { 4 })),
            0 => (30_000, if tiles > 100_000 { 512 } else { 128 }),
            _ if is_confined => (1_000_000, age / 2),
            _ => (10_000 + (age / 2).min(5_000_000) + cells, (age / 48).min(LAST_TILE_STEPS / tiles).max(4)),
        };
        Effort {
            cell_steps,
            max_period: (max_period as usize).min(if is_confined { 100 * MAX_PERIOD } else { MAX_PERIOD }),
        }
    }
}

fn classify(bodies: &[Body]) -> (Kind, Option<Motion>) {
    let common_period = |bodies: &mut dyn Iterator<Item = &Body>| {
        bodies.map(|body| num_bigint::BigUint::from(body.orbit.period())).reduce(|a, b| a.lcm(&b))
    };
    let Some(first) = bodies.first() else { return (Kind::Empty, Some(Motion::new(1.into(), (0, 0)))) };
    if bodies.iter().any(|body| body.orbit.velocity != first.orbit.velocity) {
        let period = common_period(&mut bodies.iter().filter(|body| !body.orbit.moves()));
        return (Kind::Mixed, period.map(|period| Motion::new(period.into(), (0, 0))));
    }
    let period = common_period(&mut bodies.iter()).unwrap_or_default();
    let laps = i64::try_from(&period / first.orbit.period()).unwrap_or(0);
    let motion = Motion::new(period.into(), (first.orbit.shift.0 * laps, first.orbit.shift.1 * laps));
    (motion.kind(), Some(motion))
}
