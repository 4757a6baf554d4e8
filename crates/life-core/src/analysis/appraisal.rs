//! Identifying a small group of cells in isolation: whether it repeats, and which objects it consists of.

use super::budget::MAX_CELLS;
use super::cells::{Cell, Stepper};
use super::census::{self, Tally};
use super::orbit::{Body, Orbits};
use super::settle_check::listed;
use crate::document::Document;
use crate::generation::Generation;
use crate::pattern::Point;
use crate::rule::Rule;

pub(crate) struct Appraiser {
    rule: Rule,
    orbits: Orbits,
}

impl Appraiser {
    pub fn new(rule: &Rule) -> Self {
        const MAX_CELLS: usize = 500_000;
        Self { rule: rule.clone(), orbits: Orbits::new(Stepper::new(rule), MAX_CELLS) }
    }

    /// The cells as a body, or `None` if they are not seen to repeat. They must be of an even generation and in reading
    /// order.
    pub fn body(&mut self, cells: &[Cell]) -> Option<Body> {
        const EFFORT: u64 = 200_000;
        self.orbits.body(cells, false, EFFORT)
    }

    pub fn objects(&mut self, body: &Body) -> Vec<Tally> {
        census::take(std::slice::from_ref(body), &self.rule, &Point::default(), &Generation::ZERO, &mut self.orbits)
    }
}

impl Document {
    /// The code that Catagolue knows all these cells by, such as `xq4_153`.
    ///
    /// `None` unless they repeat as a whole, on the infinite plane under an isotropic two-state rule.
    pub fn apgcode(&self) -> Option<String> {
        const EFFORT: u64 = 2_000_000;
        let mut live = self.clone().with_marks_apart();
        if live.rule.grid().is_some() || !live.rule.abilities().objects {
            return None;
        }
        if live.rule.alternates() && live.generation.is_odd() {
            let mut universe = live.universe();
            universe.advance(1).ok()?;
            live.pattern = universe.pattern();
        }
        if live.pattern.is_empty() {
            return Some("xs0_0".into());
        }
        let cells = listed(&live.pattern.placed_at(&Point::default()), EFFORT as usize / 2)?;
        let body = Orbits::new(Stepper::new(&live.rule), MAX_CELLS).body(&cells, false, EFFORT)?;
        census::code_of(&body.orbit, &live.rule)
    }
}
