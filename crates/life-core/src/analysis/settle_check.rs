//! Deciding whether one generation has settled.

use std::sync::Arc;

use super::budget::{Budget, MAX_CELLS};
use super::cells::{Cell, Offset, Stepper, clusters, moved, sorted};
use super::encounter::{self, FAR};
use super::orbit::{Body, Orbit, Orbits, Time};
use super::partition::Partition;
use super::stop::{self, Stop};
use super::whole::{Return, ReturnFinder, departed, pattern_of};
use crate::cancel::Cancel;
use crate::engine::{EngineSettings, Universe};
use crate::generation::Generation;
use crate::pattern::{Pattern, Point};
use crate::rule::Rule;

/// What a universe does for ever from the examined generation on.
pub(super) enum Fate {
    /// The universe consists of these bodies, which never interact.
    Bodies(Vec<Body>),
    /// The universe repeats as a whole, but it is too large to list or cannot be split into bodies.
    Cycle {
        period: usize,
        shift: Offset,
    },
    Gun {
        period: usize,
        volley: Vec<Body>,
    },
}

/// Limits on the work of checking one generation.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// The most cell steps for simulating pieces of the universe one by one.
    pub cell_steps: u64,
    /// The most generations to run the whole universe while waiting for it to repeat.
    pub max_period: usize,
}

pub(super) struct SettleCheck {
    pub rule: Rule,
    /// Whether objects can be followed one by one: the rule is binary, and neither edges nor walls act on them.
    pub is_open: bool,
    pub has_walls: bool,
    pub orbits: Orbits,
    pub scratch: Universe,
}

/// The cells as a list. `None` if there are more than `max_cells`, or a coordinate is beyond `FAR`.
pub(super) fn listed(pattern: &Pattern, max_cells: usize) -> Option<Vec<Cell>> {
    pattern
        .cells(max_cells)
        .filter(|cells| cells.iter().all(|&(x, y, _)| (-FAR..FAR).contains(&x) && (-FAR..FAR).contains(&y)))
}

/// The spaceships that a pattern consists of. `None` if it holds anything else.
pub(super) fn ships(pattern: &Pattern, odd: bool, orbits: &mut Orbits) -> Option<Vec<Body>> {
    const EFFORT: u64 = 20_000;
    let max_cells = orbits.max_cells;
    let ship = |cells: &Vec<Cell>| orbits.body(cells, odd, EFFORT).filter(|body| body.orbit.moves());
    let cells = listed(pattern, max_cells)?;
    // A ship's sparks can form a separate cluster. So if some cluster is not a ship, try again with nearby clusters
    // joined.
    clusters(&cells).iter().map(ship).collect::<Option<_>>().or_else(|| {
        let bodies = Partition::new(&cells, odd, orbits, EFFORT).bodies(orbits, EFFORT, &Cancel::new())?;
        bodies.iter().all(|body| body.orbit.moves()).then_some(bodies)
    })
}

/// A few sample cells outside the spaceships, for quickly ruling out that a later generation repeats this one. Cells of
/// pieces that were not seen to repeat come first, since they are the most likely to differ.
fn telling_cells(partition: &Partition) -> Vec<Point> {
    let restless = partition.pieces().iter().filter(|piece| piece.body.is_none());
    let staying = partition.pieces().iter().filter(|piece| piece.ship().is_none());
    let cells = restless.chain(staying).flat_map(|piece| piece.cells.iter().step_by(3));
    cells.take(16).map(|&(x, y, _)| Point::new(x, y)).collect()
}

impl SettleCheck {
    pub fn new(rule: &Rule, walls: Pattern, settings: EngineSettings) -> Self {
        // HashLife is slow one generation at a time, so a forced engine does not apply here.
        let budget = Budget::new(settings.max_memory());
        let settings = budget.for_universe(settings.with_engine(None));
        Self {
            rule: rule.clone(),
            is_open: rule.abilities().objects && rule.grid().is_none() && walls.is_empty(),
            has_walls: !walls.is_empty(),
            orbits: Orbits::new(Stepper::new(rule), budget.max_cells()),
            scratch: Universe::among(walls, Pattern::empty(), rule.clone()).with_settings(settings),
        }
    }

    /// What the pattern does from this generation on. `None` if it has not settled, or if that could not be proved.
    pub fn fate(
        &mut self,
        pattern: &Pattern,
        generation: &Generation,
        effort: Effort,
        cancel: &Cancel,
    ) -> Result<Option<Fate>, Stop> {
        let odd = generation.is_odd();
        if pattern.is_empty() && !self.rule.fills_empty_space() {
            return Ok(Some(Fate::Bodies(Vec::new())));
        }
        let cells = if self.is_open { listed(pattern, self.orbits.max_cells) } else { None };
        let is_listed = cells.is_some();
        let mut gone = Vec::new();
        let mut samples = Vec::new();
        if let Some(cells) = cells {
            let partition = Partition::new(&cells, odd, &mut self.orbits, effort.cell_steps);
            drop(cells);
            if let Some(bodies) = partition.bodies(&mut self.orbits, effort.cell_steps, cancel) {
                if self.leave_each_other_alone(&bodies, odd, cancel) {
                    return Ok(Some(Fate::Bodies(bodies)));
                }
                // The bodies may collide, but not within `max_period`. The whole cannot repeat before they have met, so
                // do not run it.
                if encounter::check(&bodies, 0..=effort.max_period as Time, odd, &mut self.orbits.stepper, cancel)
                    .is_ok()
                {
                    return Ok(None);
                }
            }
            gone = departed(&partition);
            samples = telling_cells(&partition);
        }

        let core = pattern.difference(&pattern_of(&gone, 0));
        let mut finder = ReturnFinder::new(&mut self.scratch, &core, generation, samples);
        let found = loop {
            match finder.next_return(effort.max_period, cancel)? {
                None => return Ok(None),
                // A pattern that has moved may still hit a wall later, so with walls a move proves nothing.
                Some(Return::Whole(shift)) if shift != (0, 0) && self.has_walls => {}
                Some(Return::Whole((dx, dy))) if !self.rule.allows_move(dx % 2 != 0, dy % 2 != 0) => {}
                Some(Return::WithExtra(extra)) if ships(&extra, odd, &mut self.orbits).is_none() => {}
                Some(found) => break found,
            }
        };
        let period = finder.elapsed;
        let shift = match found {
            Return::Whole(shift) => shift,
            Return::WithExtra(extra) => {
                let is_gun = self.is_gun(pattern, &core, &extra, period, generation, cancel)?;
                let volley = ships(&extra, odd, &mut self.orbits).filter(|_| is_gun);
                return Ok(volley.map(|volley| Fate::Gun { period, volley }));
            }
        };
        if is_listed && let Some(phases) = self.phases_of(&core, period, generation, cancel)? {
            let mut bodies = gone;
            bodies.push(Body { orbit: Arc::new(Orbit::new(phases, shift)), place: (0, 0) });
            return Ok(self.leave_each_other_alone(&bodies, odd, cancel).then_some(Fate::Bodies(bodies)));
        }
        Ok(gone.is_empty().then_some(Fate::Cycle { period, shift }))
    }

    pub fn leave_each_other_alone(&mut self, bodies: &[Body], odd: bool, cancel: &Cancel) -> bool {
        encounter::check(bodies, 0..=Time::MAX, odd, &mut self.orbits.stepper, cancel).is_ok()
    }

    /// The cells of each of the `period` phases. `None` if there are too many cells to list.
    fn phases_of(
        &mut self,
        pattern: &Pattern,
        period: usize,
        generation: &Generation,
        cancel: &Cancel,
    ) -> Result<Option<Vec<Vec<Cell>>>, Stop> {
        self.scratch.reset(pattern.clone(), generation.clone());
        let mut phases = Vec::new();
        for _ in 0..period {
            let Some(cells) = self.scratch.pattern().cells(self.orbits.max_cells / period) else {
                self.orbits.was_cramped |= pattern.tree().population() <= (MAX_CELLS / period) as u64;
                return Ok(None);
            };
            phases.push(cells);
            stop::advance(&mut self.scratch, 1, cancel)?;
        }
        Ok(Some(phases))
    }

    /// The bodies of a universe that repeats among edges or walls, if they would also repeat on the open plane.
    pub fn confined_bodies(
        &mut self,
        pattern: &Pattern,
        odd: bool,
        effort: Effort,
        cancel: &Cancel,
    ) -> Option<Vec<Body>> {
        if self.is_open || !self.rule.abilities().objects {
            return None;
        }
        let mut cells = listed(pattern, self.orbits.max_cells)?;
        if let Some(grid) = self.rule.grid().filter(|grid| grid.is_plain_torus()) {
            // Move pieces at the left or top edge by the size of the torus, to rejoin objects that wrap around.
            let (left, top) = grid.corner();
            let across =
                |low: i64, start: i64, side: Option<u32>| if low < start + 2 { side.map_or(0, i64::from) } else { 0 };
            let partition = Partition::new(&cells, odd, &mut self.orbits, 0);
            let rejoined = partition.pieces().iter().flat_map(|piece| {
                moved(
                    &piece.cells,
                    (across(piece.extent.low[0], left, grid.width()), across(piece.extent.low[1], top, grid.height())),
                )
            });
            cells = sorted(rejoined.collect());
        }
        Partition::new(&cells, odd, &mut self.orbits, effort.cell_steps).bodies(
            &mut self.orbits,
            effort.cell_steps,
            cancel,
        )
    }
}
