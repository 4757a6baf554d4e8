//! Deciding whether one generation has settled.

use std::sync::Arc;

use super::cells::{Cell, Offset, Stepper, clusters, moved, sorted};
use super::encounter::{self, FAR};
use super::orbit::{Body, Orbit, Orbits};
use super::survey::Survey;
use super::whole::{Return, Watch, departed, pattern_of};
use crate::{Cancel, EngineSettings, Generation, Pattern, Point, Rule, Universe};

/// The most cells that are taken apart, and the most that one object may have over all its phases.
pub(super) const MAX_CELLS: usize = 4_000_000;

/// What a universe does for ever from the examined generation on.
pub(super) enum Fate {
    /// These never disturb each other.
    Bodies(Vec<Body>),
    /// The whole comes back, but it is too large to list or lives on a bounded grid.
    Cycle {
        period: usize,
        shift: Offset,
    },
    Gun {
        period: usize,
    },
}

/// How hard to look.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// For following pieces.
    pub cell_steps: u64,
    /// For following the whole.
    pub max_period: usize,
}

pub(super) struct Examiner {
    pub rule: Rule,
    pub orbits: Orbits,
    pub scratch: Universe,
}

/// The cells, if there are few enough and none is too far out.
pub(super) fn listed(pattern: &Pattern) -> Option<Vec<Cell>> {
    pattern
        .cells(MAX_CELLS)
        .filter(|cells| cells.iter().all(|&(x, y, _)| (-FAR..FAR).contains(&x) && (-FAR..FAR).contains(&y)))
}

/// The spaceships that a pattern consists of, if that is all it is.
pub(super) fn ships(pattern: &Pattern, odd: bool, orbits: &mut Orbits) -> Option<Vec<Body>> {
    const EFFORT: u64 = 20_000;
    let ship = |cells: &Vec<Cell>| orbits.body(cells, odd, EFFORT).filter(|body| body.orbit.moves());
    let cells = listed(pattern)?;
    // Sparks can lie apart from their ship, and are then found with more care.
    clusters(&cells).iter().map(ship).collect::<Option<_>>().or_else(|| {
        let bodies = Survey::new(&cells, odd, orbits, EFFORT).bodies(orbits, EFFORT, &Cancel::new())?;
        bodies.iter().all(|body| body.orbit.moves()).then_some(bodies)
    })
}

impl Examiner {
    pub fn new(rule: &Rule, settings: EngineSettings) -> Self {
        // HashLife is slow one generation at a time, so a forced engine does not apply here.
        let scratch = Universe::new(Pattern::empty(), rule.clone()).with_settings(settings.with_engine(None));
        Self { rule: rule.clone(), orbits: Orbits::new(Stepper::new(rule)), scratch }
    }

    /// `None` means that it has not settled, or that this could not be shown.
    pub fn fate(
        &mut self,
        pattern: &Pattern,
        generation: &Generation,
        effort: Effort,
        cancel: &Cancel,
    ) -> Option<Fate> {
        let odd = generation.is_odd();
        if pattern.is_empty() {
            return Some(Fate::Bodies(Vec::new()));
        }
        let (mut gone, mut samples) = (Vec::new(), Vec::new());
        let cells = listed(pattern).filter(|_| self.rule.grid().is_none());
        if let Some(cells) = &cells {
            let survey = Survey::new(cells, odd, &mut self.orbits, effort.cell_steps);
            if let Some(bodies) = survey.bodies(&mut self.orbits, effort.cell_steps, cancel)
                && encounter::check(&bodies, 0, odd, &mut self.orbits.stepper, cancel).is_ok()
            {
                return Some(Fate::Bodies(bodies));
            }
            gone = departed(&survey);
            let restless = survey
                .pieces()
                .iter()
                .filter(|piece| piece.body.is_none())
                .chain(survey.pieces().iter().filter(|piece| piece.ship().is_none()));
            samples = restless
                .flat_map(|piece| piece.cells.iter().step_by(3))
                .take(16)
                .map(|&(x, y, _)| Point::new(x, y))
                .collect();
        }

        let core = pattern.difference(&pattern_of(&gone, 0));
        let mut watch = Watch::new(&mut self.scratch, &core, generation, samples);
        let (period, found) = loop {
            match watch.next_return(effort.max_period, cancel)? {
                Return::WithExtra(extra) if ships(&extra, odd, &mut self.orbits).is_none() => {}
                found => break (watch.elapsed, found),
            }
        };
        match found {
            Return::WithExtra(extra) => {
                self.is_gun(pattern, &core, &extra, period, generation, cancel).map(|()| Fate::Gun { period })
            }
            Return::Whole(shift) => match cells.and_then(|_| self.orbit_of(&core, period, shift, generation)) {
                Some(orbit) => {
                    gone.push(Body { orbit: Arc::new(orbit), place: (0, 0) });
                    encounter::check(&gone, 0, odd, &mut self.orbits.stepper, cancel).ok().map(|()| Fate::Bodies(gone))
                }
                None => gone.is_empty().then_some(Fate::Cycle { period, shift }),
            },
        }
    }

    fn orbit_of(&mut self, pattern: &Pattern, period: usize, shift: Offset, generation: &Generation) -> Option<Orbit> {
        self.scratch.reset(pattern.clone(), generation.clone());
        let mut next_phase = |_| {
            let cells = self.scratch.pattern().cells(MAX_CELLS / period)?;
            self.scratch.advance(1).ok().map(|()| cells)
        };
        Some(Orbit::new((0..period).map(&mut next_phase).collect::<Option<_>>()?, shift))
    }

    /// The bodies of a universe that repeats on a bounded grid, if they would also repeat on the open plane.
    pub fn bodies_on_grid(
        &mut self,
        pattern: &Pattern,
        odd: bool,
        effort: Effort,
        cancel: &Cancel,
    ) -> Option<Vec<Body>> {
        let (grid, mut cells) = (*self.rule.grid()?, listed(pattern)?);
        if grid.is_plain_torus() {
            // What lies across a seam is put together again beyond it.
            let (left, top) = grid.corner();
            let across =
                |low: i64, start: i64, side: Option<u32>| side.filter(|_| low < start + 2).map_or(0, i64::from);
            let survey = Survey::new(&cells, odd, &mut self.orbits, 0);
            let rejoined = survey.pieces().iter().flat_map(|piece| {
                moved(
                    &piece.cells,
                    (across(piece.extent.low[0], left, grid.width()), across(piece.extent.low[1], top, grid.height())),
                )
            });
            cells = sorted(rejoined.collect());
        }
        Survey::new(&cells, odd, &mut self.orbits, effort.cell_steps).bodies(
            &mut self.orbits,
            effort.cell_steps,
            cancel,
        )
    }
}
