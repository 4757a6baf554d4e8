//! `life.Analysis`

use std::time::Duration;

use life_core::{Cancel, Document, Generation, Investigation, Obstacle, Rule, Tally};
use life_host::verdict::{headline, object_name};
use pyo3::prelude::*;

use crate::pattern::Pattern;
use crate::values::{Int, settings};
use crate::work::{MOMENT, interruptible, with_stack, without_gil};

/// What a pattern is or becomes. `str` of it says so in words.
#[pyclass(frozen, module = "life")]
pub struct Analysis {
    found: life_core::Analysis,
    rule: Rule,
    start: Generation,
}

impl Analysis {
    pub fn of(py: Python<'_>, pattern: &Pattern, limit: &Generation, time: Duration) -> PyResult<Self> {
        let document = &pattern.document;
        let conclude = |cancel: &Cancel| Investigation::new(document, settings(None, None)).conclude(limit, cancel);
        let mut found = without_gil(py, pattern.is_deep, || conclude(&Cancel::new().or_after(time.min(MOMENT))));
        if found.obstacle == Some(Obstacle::OutOfTime) && time > MOMENT {
            found = interruptible(py, |cancel| Ok(conclude(&cancel.or_after(time))))?;
        }
        Ok(Self { found, rule: document.rule.without_marking(), start: document.generation.clone() })
    }

    fn listed(&self, tallies: &[Tally]) -> Vec<Object> {
        tallies.iter().map(|tally| Object { tally: tally.clone(), rule: self.rule.clone() }).collect()
    }
}

#[pymethods]
impl Analysis {
    /// "empty", "still", "oscillator", "spaceship", "mixed", "gun", "puffer" or "unknown".
    #[getter]
    fn kind(&self) -> String {
        self.found.kind.to_string()
    }

    /// The first generation from which it is that.
    #[getter]
    fn settles_at(&self) -> Option<Int> {
        self.found.settles_at.as_ref().map(Int::from)
    }

    /// The population then, or else where the search stopped.
    #[getter]
    fn population(&self) -> Int {
        Int(self.found.population.clone().into())
    }

    /// After how many generations it repeats; for a mixed universe, what stays.
    #[getter]
    fn period(&self) -> Option<Int> {
        self.found.motion.as_ref().map(|motion| motion.period().into())
    }

    /// How far right and down it moves in a period.
    #[getter]
    fn shift(&self) -> (i64, i64) {
        self.found.motion.as_ref().map_or((0, 0), |motion| motion.shift())
    }

    /// What it consists of, the commonest first.
    #[getter]
    fn objects(&self) -> Vec<Object> {
        self.listed(&self.found.census)
    }

    /// What a gun or a puffer makes in each period.
    #[getter]
    fn emits(&self) -> Vec<Object> {
        self.listed(&self.found.emits)
    }

    /// By how many cells a gun or a puffer grows in each period.
    #[getter]
    fn growth(&self) -> Option<u64> {
        self.found.growth
    }

    /// How many cells of an oscillator change in a generation, on average.
    #[getter]
    fn heat(&self) -> Option<f64> {
        self.found.heat
    }

    /// The share of an oscillator's cells that ever change.
    #[getter]
    fn volatility(&self) -> Option<f64> {
        self.found.volatility
    }

    /// Why the kind is unknown.
    #[getter]
    fn reason(&self) -> Option<&str> {
        self.found.reason.as_deref()
    }

    fn __str__(&self) -> String {
        headline(&self.found, &self.start)
    }

    fn __repr__(&self) -> String {
        format!("<life.Analysis: {}>", self.__str__())
    }
}

/// All the objects of one kind in a settled universe.
#[pyclass(frozen, module = "life")]
pub struct Object {
    tally: Tally,
    rule: Rule,
}

#[pymethods]
impl Object {
    /// Its name in the catalog, in lower case.
    #[getter]
    fn name(&self) -> Option<String> {
        self.tally.name().map(str::to_lowercase)
    }

    /// Its code on Catagolue, under an isotropic two-state rule.
    #[getter]
    fn apgcode(&self) -> Option<&str> {
        self.tally.apgcode()
    }

    /// How many there are.
    #[getter]
    fn count(&self) -> usize {
        self.tally.count()
    }

    /// "still", "oscillator" or "spaceship".
    #[getter]
    fn kind(&self) -> String {
        self.tally.motion().kind().to_string()
    }

    /// After how many generations it repeats.
    #[getter]
    fn period(&self) -> Int {
        self.tally.motion().period().into()
    }

    /// One of them.
    #[getter]
    fn pattern(&self) -> Pattern {
        with_stack(true, || Document::new(self.tally.picture().clone(), self.rule.clone()).into())
    }

    fn __repr__(&self) -> String {
        format!("<life.Object: {} x {}>", self.count(), object_name(&self.tally))
    }
}
