//! `Universe`: a pattern that is advanced through the generations by whichever engine suits it.

use std::time::Duration;

use num_bigint::BigUint;
use web_time::Instant;

use super::EngineError;
use super::driver::{Driver, Limits};
use super::lap::LapFinder;
use super::settings::{Engine, EngineSettings};
use crate::cancel::Cancel;
use crate::document::Document;
use crate::generation::Generation;
use crate::pattern::Pattern;
use crate::rule::{Marking, Rule};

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
    /// Wall cells that act on the pattern but are left out of the cells that the caller gets. If there are any, the
    /// engines run the rule's History variant.
    walls: Pattern,
    driver: Driver,
    laps: LapFinder,
}

impl Document {
    /// A universe that starts with this document's cells. Marks that the document keeps apart from its cells are left
    /// out, but the walls among those marks still act on the cells.
    pub fn universe(&self) -> Universe {
        Universe::among(self.walls(), self.pattern.clone(), self.rule.clone()).starting_at(self.generation.clone())
    }
}

impl Universe {
    /// A universe at generation 0. Cells outside the rule's grid, or in a state that the rule lacks, are left out.
    pub fn new(pattern: Pattern, rule: Rule) -> Self {
        Self::among(Pattern::empty(), pattern, rule)
    }

    pub(crate) fn among(walls: Pattern, pattern: Pattern, rule: Rule) -> Self {
        let marked = if walls.is_empty() { None } else { rule.with_marking(Marking::History) };
        let driver = Driver::new(walls.union(&pattern.fitted_to(&rule)), marked.unwrap_or_else(|| rule.clone()));
        Self { rule, walls, driver, laps: LapFinder::default() }
    }

    /// Sets the generation number, and leaves the cells as they are.
    pub fn starting_at(mut self, generation: Generation) -> Self {
        let cells = self.driver.cells();
        self.driver.reset(cells, generation);
        Self { laps: LapFinder::default(), ..self }
    }

    /// The same universe with other engine settings.
    pub fn with_settings(mut self, settings: EngineSettings) -> Self {
        self.set_settings(settings);
        self
    }

    /// Changes how generations are computed from here on.
    pub fn set_settings(&mut self, settings: EngineSettings) {
        self.driver.set_settings(settings);
    }

    /// Replaces the cells and the generation. This is faster than making a new universe, since HashLife's cached
    /// results are kept where possible.
    pub fn reset(&mut self, pattern: Pattern, generation: Generation) {
        self.driver.reset(self.walls.union(&pattern.fitted_to(&self.rule)), generation);
        self.laps = LapFinder::default();
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// How generations are computed.
    pub fn settings(&self) -> EngineSettings {
        self.driver.settings
    }

    /// The generation of the present cells.
    pub fn generation(&self) -> &Generation {
        &self.driver.generation
    }

    /// The engine that computed the last generations, if any have been computed.
    pub fn engine(&self) -> Option<Engine> {
        self.driver.leader()
    }

    /// The present cells. The cost depends on how much has changed since the last call.
    pub fn pattern(&mut self) -> Pattern {
        let cells = self.driver.cells();
        if self.walls.is_empty() { cells } else { cells.without_marks(&self.driver.rule) }
    }

    /// The number of present cells, not counting marks. This is often far quicker than getting the cells and counting
    /// them.
    pub fn population(&mut self) -> BigUint {
        match self.driver.rule.marking().is_none().then(|| self.driver.quick_population()).flatten() {
            Some(population) => population.into(),
            None => self.pattern().population_under(&self.rule),
        }
    }

    /// Advances by a number of generations.
    pub fn advance(&mut self, generations: impl Into<Generation>) -> Result<(), EngineError> {
        let goal = self.generation() + &generations.into();
        self.advance_towards(&goal, Duration::MAX, &Cancel::new()).map(|_| ())
    }

    /// Works towards generation `goal` for about the time of `slice`, or until cancelled. Returns true if the goal has
    /// been reached.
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
        while self.generation() < goal && !cancel.is_cancelled() {
            if self.driver.can_run_hashlife() {
                self.driver.work_towards(goal, &limits)?;
            } else {
                self.work_with_laps(goal, &limits)?;
            }
            if limits.are_reached() {
                break;
            }
        }
        Ok(self.generation() >= goal)
    }

    /// Works towards `goal` under a rule that HashLife cannot run. Once the cells are found to repeat, whole periods
    /// are skipped.
    fn work_with_laps(&mut self, goal: &Generation, limits: &Limits<'_>) -> Result<(), EngineError> {
        let remaining = (goal - self.generation()).into_big();
        if let Some((generations, shift)) = self.laps.found.as_ref().and_then(|lap| lap.before_goal(&remaining)) {
            self.driver.skip(&generations, &shift);
            return Ok(());
        }
        let (start, began) = (self.generation().clone(), Instant::now());
        let end = self.laps.short_batch.map_or(goal.clone(), |length| (&start + length).min(goal.clone()));
        self.driver.work_towards(&end, limits)?;
        // If goals are so near that a batch reaches them, there is nothing to skip.
        if start < *self.generation() && self.generation() < goal {
            let now = self.generation().clone();
            let generations = (&now - &start).to_f64() as u64;
            self.laps.note_batch(generations, began.elapsed(), &now, &self.rule, || self.driver.cells());
        }
        Ok(())
    }

    #[cfg(test)]
    pub(super) fn collect_garbage(&mut self) {
        self.driver.collect_garbage();
    }
}
