//! Finding a pattern that becomes a given one.

use super::circuit::{Circuit, DEAD, Variable};
use super::sat::{Conflicts, Sat};
use super::tracker::Tracker;
use super::{Find, FindError, Findings, Place, Query, is_within, places};
use crate::{Pattern, Point, Rect, Rule};

/// A pattern that becomes exactly `child`.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ParentQuery {
    /// The cells that the parent becomes, without marks.
    pub child: Pattern,
    /// After how many generations.
    pub generations: u32,
    /// How far outside the child's bounds the parent may have cells.
    pub margin: u32,
    /// Whether to go on until no parent has fewer live cells. Only the smallest so far is then among the finds.
    pub is_smallest: bool,
}

/// The cells that have variables: the child's bounds, with a margin that changes by `growth` in each generation.
#[derive(Clone, Copy)]
struct Cone {
    size: Place,
    first_margin: i64,
    growth: i64,
    generations: i64,
    /// For how many generations a cell is dying. The parent's own dying cells were alive before generation 0.
    dying: i64,
}

impl Cone {
    fn margin(&self, time: i64) -> i64 {
        self.first_margin + self.growth * time.max(0)
    }

    /// The width and height of the largest generation.
    fn span(&self) -> Place {
        let margin = self.margin(0).max(self.margin(self.generations));
        (self.size.0 + 2 * margin, self.size.1 + 2 * margin)
    }

    fn variable(&self, (x, y): Place, time: i64) -> Variable {
        if !is_within((x, y), self.size, self.margin(time)) {
            return DEAD;
        }
        let (width, height) = self.span();
        let (column, row) = (x + (width - self.size.0) / 2, y + (height - self.size.1) / 2);
        (1 + ((time + self.dying) * height + row) * width + column) as Variable
    }

    /// `child` has its top-left corner at (0, 0).
    fn circuit(&self, child: &Pattern, rule: &Rule) -> Circuit {
        let variables = 1 + self.span().0 * self.span().1 * (self.dying + self.generations + 1);
        let (mut circuit, layout) = (Circuit::new(variables as u32, rule), |place, time| self.variable(place, time));
        for time in 0..self.generations {
            places(self.size, self.margin(time + 1)).for_each(|place| circuit.add_step(&layout, place, time));
        }
        for (x, y) in places(self.size, self.margin(self.generations)) {
            circuit.require_state(&layout, (x, y), self.generations, child.state_at(&Point::new(x, y)));
        }
        circuit
    }
}

impl ParentQuery {
    /// Any parent, one generation earlier and within two cells of the child's bounds.
    pub fn new(child: Pattern) -> Self {
        Self { child, generations: 1, margin: 2, is_smallest: false }
    }

    pub(super) fn search(
        &self,
        query: &Query,
        tracker: &Tracker,
        report: &mut dyn FnMut(&Findings),
    ) -> Result<(), FindError> {
        const BYTES_PER_CELL: u64 = 20_000;
        const MAX_CELLS: u64 = 50_000;
        /// Counting the population takes about a clause for each pair of cells. So many of them take the memory of one cell.
        const PAIRS_PER_CELL: f64 = 800.0;

        let bounds = self.child.bounds().ok_or(FindError::Query("an empty pattern is its own parent"))?;
        if self.generations == 0 {
            return Err(FindError::Query("a parent is at least 1 generation earlier"));
        }
        let size = Point::new(bounds.width(), bounds.height()).to_i64().unwrap_or((i64::MAX, i64::MAX));
        let (generations, margin, dying) =
            (i64::from(self.generations), i64::from(self.margin), i64::from(query.rule.states()) - 2);
        let area = |margin: i64| (size.0 as f64 + 2.0 * margin as f64) * (size.1 as f64 + 2.0 * margin as f64);
        let is_counted = self.is_smallest || query.max_population.is_some();
        let counting = if is_counted { area(margin).powi(2) / PAIRS_PER_CELL } else { 0.0 };
        let cells = area(margin + generations) * (generations + dying / 8) as f64 + counting;
        let threads = tracker.threads_for(cells, BYTES_PER_CELL, MAX_CELLS)?;

        let child = self.child.translated(&(&Point::default() - bounds.top_left()));
        let conflicts = Conflicts::new(&query.rule);
        // All that a parent within the margin can reach must end as the child says.
        let cone = Cone { size, first_margin: margin, growth: 1, generations, dying };
        let circuit = cone.circuit(&child, &query.rule);
        tracker.on_threads(threads, report, |number, reporter| {
            self.list_parents(
                Sat::new(&circuit, &conflicts, number, reporter),
                (&cone, &circuit),
                bounds,
                query,
                tracker,
            );
        });
        if tracker.update(|findings| findings.is_exhausted && findings.found.is_empty()) {
            // If no cells at all can give the child and its margin, whatever becomes of those further out, then no
            // margin would help.
            let circuit = Cone { first_margin: margin + generations, growth: -1, ..cone }.circuit(&child, &query.rule);
            tracker.on_threads(threads, report, |number, reporter| {
                let has_solution = Sat::new(&circuit, &conflicts, number, reporter).solve();
                tracker.update(|findings| findings.is_garden_of_eden |= has_solution == Some(false));
                tracker.finish();
            });
        }
        Ok(())
    }

    fn list_parents(
        &self,
        mut sat: Sat,
        (cone, circuit): (&Cone, &Circuit),
        bounds: &Rect,
        query: &Query,
        tracker: &Tracker,
    ) {
        let (layout, region) = (|place, time| cone.variable(place, time), places(cone.size, cone.first_margin));
        let variables: Vec<_> = region.clone().map(|place| layout(place, 0)).collect();
        if let Some(max) = query.max_population {
            sat.limit(&variables, max as usize);
        }
        while let Some(has_solution) = sat.solve() {
            if !has_solution {
                tracker.update(|findings| findings.is_exhausted |= self.is_smallest);
                return tracker.exhaust();
            }
            let cells = circuit.cells(&layout, region.clone(), 0, &|variable| sat.is_true(variable));
            let parent = Pattern::from_states(cells.iter().copied());
            let find = Find { pattern: parent.translated(bounds.top_left()), apgcode: None };
            tracker.assert_becomes(&find.pattern, &query.rule, self.generations, &self.child);
            if self.is_smallest {
                let live_cells = |find: &Find| usize::try_from(find.pattern.only_state(1).population()).unwrap_or(0);
                let least = tracker.update(|findings| {
                    findings.found =
                        findings.found.drain(..).chain([find]).min_by_key(live_cells).into_iter().collect();
                    live_cells(&findings.found[0])
                });
                match least.checked_sub(1) {
                    Some(max) => sat.limit(&variables, max),
                    None => sat.forbid([]),
                }
            } else {
                let literals = |(x, y)| circuit.literals_of(&layout, (x, y), 0, parent.state_at(&Point::new(x, y)));
                sat.forbid(region.clone().flat_map(literals));
                if tracker.is_new(cells) {
                    tracker.add(find);
                }
            }
        }
    }
}
