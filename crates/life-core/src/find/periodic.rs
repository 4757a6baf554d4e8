//! Finding still lifes, oscillators and spaceships in a box.

use super::backtrack::{self, Goal, Problem};
use super::circuit::{Circuit, DEAD, Value};
use super::dead_ends::{Frontiers, Requirement};
use super::phases::{Map, Phases};
use super::tracker::Tracker;
use super::{Cells, Find, FindError, Findings, Query, places};
use crate::analysis::apgcode_of;
use crate::isometry::Isometry;
use crate::{Pattern, Point, Rule, Symmetry};

/// A pattern that repeats.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct PeriodicQuery {
    /// The pattern repeats after this many generations, and no sooner.
    pub period: u32,
    /// How far it moves to the right and down in one period.
    pub shift: (i64, i64),
    /// The width and height of a box that holds every phase.
    pub size: (u32, u32),
    /// A symmetry of every phase about the middle of the box.
    pub symmetry: Symmetry,
    /// Whether it is its own mirror image after half a period. The mirror lies along the direction of travel, and for an
    /// oscillator it swaps left and right.
    pub is_glide_symmetric: bool,
    /// Known cells, in the states of [`Marking::History`](crate::Marking::History), which are put into the middle of the box. The envelope and
    /// all outside the template's bounds are unknown. Marked cells keep their state in every phase. Any other cell has
    /// its state in the first phase.
    pub template: Option<Pattern>,
}

impl PeriodicQuery {
    /// A still life or an oscillator of any symmetry.
    pub fn new(period: u32, width: u32, height: u32) -> Self {
        let (size, symmetry) = ((width, height), Symmetry::C1);
        Self { period, shift: (0, 0), size, symmetry, is_glide_symmetric: false, template: None }
    }

    fn maps(&self) -> Result<Vec<Map>, FindError> {
        let isometries: &[Isometry] = match self.symmetry {
            Symmetry::C1 => &[],
            Symmetry::C2 => &[Isometry::HALF_TURN],
            Symmetry::C4 => &[Isometry::QUARTER_TURN],
            Symmetry::D2 => &[Isometry::LEFT_RIGHT],
            Symmetry::D2Diagonal => &[Isometry::DIAGONAL],
            Symmetry::D4 => &[Isometry::LEFT_RIGHT, Isometry::TOP_BOTTOM],
            Symmetry::D8 => &[Isometry::LEFT_RIGHT, Isometry::DIAGONAL],
        };
        let mut maps: Vec<_> = isometries.iter().map(|&isometry| Map { isometry, offset: (0, 0), delay: 0 }).collect();
        if self.is_glide_symmetric {
            let (dx, dy) = self.shift;
            let mirrors = [Isometry::LEFT_RIGHT, Isometry::TOP_BOTTOM, Isometry::DIAGONAL, Isometry::OTHER_DIAGONAL];
            let isometry = mirrors.into_iter().find(|mirror| mirror.of(self.shift) == self.shift);
            // The reflection done twice must be the whole move. On a diagonal, an odd move is split unevenly.
            let offset = (dx - dx / 2, dy / 2);
            let is_half = |mirror: &Isometry| mirror.of(offset) == (dx - offset.0, dy - offset.1);
            let isometry = isometry.filter(|mirror| is_half(mirror) && self.period.is_multiple_of(2));
            let cause = "a glide reflection needs an even period, and a move that is diagonal, or even and straight";
            maps.push(Map {
                isometry: isometry.ok_or(FindError::Query(cause))?,
                offset,
                delay: i64::from(self.period / 2),
            });
        }
        if maps.iter().any(|map| map.isometry.of(self.shift) != self.shift) {
            return Err(FindError::Query(
                "a pattern of that symmetry cannot move that way: D2 moves up or down, and D2x along 1,1",
            ));
        }
        if maps.iter().any(|map| map.isometry.swaps_axes()) && self.size.0 != self.size.1 {
            return Err(FindError::Query("a quarter turn or a diagonal mirror needs a square box"));
        }
        Ok(maps)
    }

    pub(super) fn search(
        &self,
        query: &Query,
        tracker: &Tracker,
        report: &mut dyn FnMut(&Findings),
    ) -> Result<(), FindError> {
        const BYTES_PER_CELL: u64 = 400;
        const MAX_CELLS: u64 = 1_000_000;
        if self.period == 0 || self.size.0 == 0 || self.size.1 == 0 {
            return Err(FindError::Query("the period, the width and the height must be at least 1"));
        }
        if self.shift.0.unsigned_abs().max(self.shift.1.unsigned_abs()) > u64::from(self.period) {
            return Err(FindError::Query("no pattern moves more than one cell in a generation"));
        }
        let generations =
            f64::from(self.period) * f64::from(1 + query.rule.states() / 8) + f64::from(query.rule.states() - 2);
        let cells = (f64::from(self.size.0) + 2.0) * (f64::from(self.size.1) + 2.0) * generations;
        let threads = tracker.threads_for(cells, BYTES_PER_CELL, MAX_CELLS)?;
        let (maps, implications) = (self.maps()?, backtrack::implications(&query.rule));
        // A narrow box takes a small part of the time of the next wider one, and has the smaller finds.
        let may_end_early = query.count.is_some() && self.template.is_none();
        let narrower = if may_end_early { self.narrower_sizes(&maps) } else { Vec::new() };
        for size in narrower.into_iter().chain([self.size]) {
            tracker.update(|findings| findings.is_exhausted = false);
            let phases = Phases::new(&Self { size, ..self.clone() }, maps.clone());
            self.search_box(&phases, query, |problem| {
                backtrack::search(problem, &implications, threads, tracker, report);
            })?;
            if !tracker.update(|findings| findings.is_exhausted) {
                break;
            }
        }
        Ok(())
    }

    /// Boxes with shorter lines and the same middle, from the narrowest on.
    fn narrower_sizes(&self, maps: &[Map]) -> Vec<(u32, u32)> {
        /// No search gets through a box with longer lines.
        const MAX_LINE: u32 = 32;
        let (width, height) = self.size;
        let has_rows = Phases::direction((width.into(), height.into()), self.shift, maps).0 == 0;
        let is_square = maps.iter().any(|map| map.isometry.swaps_axes());
        let full = if has_rows { width } else { height };
        let lines = (1..full.min(MAX_LINE)).filter(|line| maps.is_empty() || line % 2 == full % 2);
        let size = |line| match (is_square, has_rows) {
            (true, _) => (line, line),
            (false, true) => (line, height),
            (false, false) => (width, line),
        };
        lines.map(size).collect()
    }

    fn search_box(&self, phases: &Phases, query: &Query, search: impl FnOnce(Problem)) -> Result<(), FindError> {
        let (rule, isometries) = (&query.rule, Isometry::kept_by(&query.rule));
        let circuit = &phases.circuit(rule, &isometries, self.template.as_ref())?;
        let shorter_periods = phases.shorter_periods(circuit.dying);
        // A frontier says nothing of the population so far, or of which cells are dying.
        let frontiers = if query.max_population.is_some() || circuit.dying > 0 {
            Frontiers::default()
        } else {
            let any_alive = circuit.required.iter().map(|cells| cells.iter().map(|&cell| (DEAD, cell)).collect());
            Frontiers::new(circuit, phases.line_starts.clone(), any_alive.chain(shorter_periods.clone()).collect())
        };
        let may_change_phase = self.template.is_none();
        let goal = &Periodic { phases, circuit, rule, isometries, shorter_periods, may_change_phase };
        search(Problem { circuit, limit: phases.population_limit(query.max_population), frontiers, goal });
        Ok(())
    }
}

/// Turns solutions into finds.
struct Periodic<'a> {
    phases: &'a Phases,
    circuit: &'a Circuit,
    rule: &'a Rule,
    isometries: Vec<Isometry>,
    shorter_periods: Vec<Requirement>,
    /// Whether a find may start at another phase than the solution's first.
    may_change_phase: bool,
}

impl Periodic<'_> {
    fn cells(&self, values: &[Value], time: i64) -> Cells {
        let layout = |place, time| self.phases.variable(place, time);
        self.circuit
            .cells(&layout, places(self.phases.size, 0), time, &|variable| values[variable as usize] == Value::True)
    }

    /// The smallest phase from which a whole period fits a box of the same size.
    fn best_start<'a>(&self, phases: &'a [Cells]) -> &'a Cells {
        let Phases { size, shift, .. } = *self.phases;
        let fits = |&start: &usize| {
            let moved = phases[..start].iter().flatten().map(|&(x, y, _)| [x + shift.0, y + shift.1]);
            let cells = phases[start..].iter().flatten().map(|&(x, y, _)| [x, y]).chain(moved);
            let span = |axis: usize| {
                cells.clone().map(|cell| cell[axis]).max().unwrap_or(0)
                    - cells.clone().map(|cell| cell[axis]).min().unwrap_or(0)
            };
            span(0) < size.0 && span(1) < size.1
        };
        let mut starts: Vec<_> = (0..if self.may_change_phase { phases.len() } else { 1 }).collect();
        starts.sort_by_key(|&start| phases[start].iter().filter(|cell| cell.2 == 1).count());
        &phases[starts.into_iter().find(fits).unwrap_or(0)]
    }
}

impl Goal for Periodic<'_> {
    fn take_solution(&self, values: &[Value], tracker: &Tracker) -> bool {
        let repeats = |pairs: &Requirement| pairs.iter().all(|&(a, b)| values[a as usize] == values[b as usize]);
        if self.shorter_periods.iter().any(repeats) {
            return false;
        }
        let Phases { period, shift, .. } = *self.phases;
        let phases: Vec<_> = (0..period).map(|time| self.cells(values, time)).collect();
        let images =
            phases.iter().flat_map(|cells| self.isometries.iter().map(|isometry| isometry.standard_image(cells)));
        if !tracker.is_new(images.min().unwrap_or_default()) {
            return true;
        }
        let pattern = Pattern::from_states(self.best_start(&phases).iter().copied());
        tracker.assert_becomes(&pattern, self.rule, period as u32, &pattern.translated(&Point::new(shift.0, shift.1)));
        let apgcode = self.rule.has_apgcodes().then(|| apgcode_of(phases.iter(), period as usize, shift != (0, 0)));
        tracker.add(Find { pattern, apgcode });
        true
    }

    fn attempt(&self, values: &[Value]) -> Pattern {
        Pattern::from_states(self.cells(values, 0))
    }
}
