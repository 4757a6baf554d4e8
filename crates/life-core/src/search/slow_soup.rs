//! The few soups that do not settle in the dish: they grow, hold a replicator, or just take long.
//!
//! Each has a budget of work. The work is counted from the cells and not by a clock, so the result is the same on every
//! machine.

use std::time::Duration;

use num_traits::ToPrimitive;

use crate::analysis::{Analysis, Investigation, growth_period, has_replicators, populations};
use crate::cancel::Cancel;
use crate::document::Document;
use crate::engine::{Engine, EngineSettings, Universe};
use crate::motion::Kind;

/// A soup that takes more generations counts as unsettled.
pub(super) const LIMIT: u64 = 200_000;

/// The generation of the first test for steady growth. By then nearly every soup that grows does so steadily.
const EARLY: u64 = 12_000;

/// A soup that takes more work counts as unsettled. Work is the number of active cells, summed over its generations.
const BUDGET: u64 = 500_000_000;

/// The memory limit of each investigation, in bytes. It is fixed, so that no result depends on the machine.
const MAX_MEMORY: usize = 512 << 20;

pub(super) fn settings() -> EngineSettings {
    EngineSettings::default().with_threads(1).with_max_memory(MAX_MEMORY)
}

pub(super) enum Fate {
    Settles(Box<Analysis>),
    /// The population grows steadily, with this period in generations.
    GrowsSteadily(usize),
    Replicates,
    /// It has run out of generations, work or memory, or the search was cancelled.
    Unsettled,
}

pub(super) struct SlowSoup<'a> {
    soup: Document,
    universe: Universe,
    /// At the last count, how many live cells had been dead a few generations before.
    active_cells: u64,
    /// The generation at which `active_cells` is next updated.
    next_count: u64,
    work: u64,
    cancel: &'a Cancel,
}

impl<'a> SlowSoup<'a> {
    pub fn new(soup: Document, cancel: &'a Cancel) -> Self {
        let universe = soup.universe().with_settings(settings().with_engine(Some(Engine::Tiles)));
        Self { soup, universe, active_cells: 0, next_count: 0, work: 0, cancel }
    }

    pub fn fate(mut self) -> Fate {
        self.follow().err().unwrap_or(Fate::Unsettled)
    }

    /// Runs the soup until its fate is known. This method and those that it calls return the fate as `Err`, so that `?`
    /// ends the run.
    fn follow(&mut self) -> Result<(), Fate> {
        // Most of these soups hold a switch engine, a common puffer. Its steady growth shows in the population far
        // sooner than a proof would find it.
        self.run_to(EARLY)?;
        self.look_for_growth(3_000)?;
        let mut investigation = Investigation::new(&self.soup, settings()).without_growth();
        let analysis = loop {
            self.run_to(investigation.due())?;
            if self.generation() == investigation.due() {
                investigation.skip_to(&self.universe.pattern(), self.universe.generation());
            }
            if let Some(analysis) = investigation.work_towards(&LIMIT.into(), Duration::MAX, self.cancel) {
                break analysis;
            }
        };
        if !matches!(analysis.kind, Kind::Unknown | Kind::Gun) {
            return Err(Fate::Settles(Box::new(analysis)));
        }
        self.run_to(LIMIT)?;
        self.look_for_growth(15_000)
    }

    /// Whether the soup has far more cells than a gun or a puffer would have made, and no replicator.
    pub fn explodes(mut self) -> bool {
        const MAX_CELLS: u64 = 10_000;
        let mut has_exploded_by = |generation: u64| match self.run_to(generation) {
            Ok(()) => self.population() >= MAX_CELLS,
            Err(fate) => !matches!(fate, Fate::Replicates),
        };
        (0..5).rev().any(|halvings| has_exploded_by(EARLY >> halvings))
    }

    fn generation(&self) -> u64 {
        self.universe.generation().to_u64().unwrap_or(u64::MAX)
    }

    fn population(&mut self) -> u64 {
        self.universe.population().to_u64().unwrap_or(u64::MAX)
    }

    fn look_for_growth(&mut self, generations: usize) -> Result<(), Fate> {
        let tiles = self.universe.pattern().tree().tile_count();
        self.charge((self.active_cells + tiles) * generations as u64)?;
        let series = populations(&mut self.universe, generations, self.cancel).map_err(|_| Fate::Unsettled)?;
        growth_period(&series).map_or(Ok(()), |period| Err(Fate::GrowsSteadily(period)))
    }

    fn charge(&mut self, work: u64) -> Result<(), Fate> {
        self.work += work;
        if self.work > BUDGET { Err(Fate::Unsettled) } else { Ok(()) }
    }

    /// Whether a row of replicators has got far from the soup. A few replicators are not enough, since a spaceship or an
    /// oscillator may be made of them.
    fn has_a_row_of_replicators(&mut self) -> bool {
        const FAR: i64 = 400;
        const LEAST_CELLS: usize = 500;
        const MOST_CELLS: usize = 30_000;

        let mut cells = self.universe.pattern().cells(MOST_CELLS).unwrap_or_default();
        cells.retain(|(x, y, _)| x.abs().max(y.abs()) > FAR);
        cells.len() >= LEAST_CELLS
            && !self.universe.generation().is_odd()
            && has_replicators(&cells, &self.soup.rule, LEAST_CELLS)
    }

    fn run_to(&mut self, goal: u64) -> Result<(), Fate> {
        /// Blinkers and pulsars repeat after this many generations, so they do not count as active.
        const COMMON_PERIOD: u64 = 6;
        /// The active cells are counted again when the generation has grown by 1/`PART`.
        const PART: u64 = 8;

        while self.generation() < goal {
            if self.generation() >= self.next_count && self.generation() + COMMON_PERIOD <= goal {
                let before = self.universe.pattern();
                self.advance(COMMON_PERIOD)?;
                self.active_cells = self.universe.pattern().difference(&before).tree().population();
                self.next_count = (self.generation() + self.generation() / PART).next_multiple_of(2);
                if self.has_a_row_of_replicators() {
                    return Err(Fate::Replicates);
                }
            }
            let end = if self.next_count > self.generation() { self.next_count.min(goal) } else { goal };
            self.advance(end - self.generation())?;
        }
        Ok(())
    }

    fn advance(&mut self, generations: u64) -> Result<(), Fate> {
        self.charge(self.active_cells * generations)?;
        let goal = self.universe.generation() + generations;
        let has_arrived = self.universe.advance_towards(&goal, Duration::MAX, self.cancel);
        if has_arrived == Ok(true) { Ok(()) } else { Err(Fate::Unsettled) }
    }
}
