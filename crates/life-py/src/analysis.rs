//! `life.Analysis`

use std::time::Duration;

use life_core::{Cancel, Document, Generation, Investigation, Obstacle, Rule, Tally};
use life_host::verdict::{headline, object_name};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::pattern::Pattern;
use crate::pickles::{Reduced, reduce, unpickle};
use crate::values::{Int, settings};
use crate::work::{MOMENT, interruptible, with_stack, without_gil};

/// What a pattern is or becomes. `str` of it says so in words.
// Pickles hold these fields by name, so one may be added but never renamed.
#[pyclass(frozen, module = "life")]
#[derive(Serialize, Deserialize)]
pub struct Analysis {
    /// "empty", "still", "oscillator", "spaceship", "mixed", "gun", "puffer" or "unknown".
    #[pyo3(get)]
    kind: String,
    /// The first generation from which the pattern behaves as `kind` says.
    #[pyo3(get)]
    settles_at: Option<Int>,
    /// The population at `settles_at`, or else at the generation where the analysis stopped.
    #[pyo3(get)]
    population: Int,
    /// The generations after which the pattern repeats. For a mixed universe, it is the period of the part that stays
    /// in place.
    #[pyo3(get)]
    period: Option<Int>,
    /// How many cells the pattern moves right and down in a period.
    #[pyo3(get)]
    shift: (i64, i64),
    /// The objects that the pattern consists of, the commonest first.
    #[pyo3(get)]
    objects: Vec<Object>,
    /// What a gun or a puffer makes in each period.
    #[pyo3(get)]
    emits: Vec<Object>,
    /// By how many cells a gun or a puffer grows in each period.
    #[pyo3(get)]
    growth: Option<u64>,
    /// How many cells of an oscillator change in a generation, on average.
    #[pyo3(get)]
    heat: Option<f64>,
    /// The share of an oscillator's cells that ever change.
    #[pyo3(get)]
    volatility: Option<f64>,
    /// Why the kind is unknown.
    #[pyo3(get)]
    reason: Option<String>,
    headline: String,
}

impl Analysis {
    pub fn of(py: Python<'_>, pattern: &Pattern, limit: &Generation, time: Duration) -> PyResult<Self> {
        let document = &pattern.document;
        let conclude = |cancel: &Cancel| Investigation::new(document, settings(None, None)).conclude(limit, cancel);
        let mut found = without_gil(py, pattern.is_deep, || conclude(&Cancel::new().or_after(time.min(MOMENT))));
        if found.obstacle == Some(Obstacle::OutOfTime) && time > MOMENT {
            found = interruptible(py, |cancel| Ok(conclude(&cancel.or_after(time))))?;
        }
        let listed = |tallies: &[Tally]| {
            tallies.iter().map(|tally| Object::of(tally, document.rule.without_marking())).collect()
        };
        Ok(Self {
            headline: headline(&found, &document.generation),
            kind: found.kind.to_string(),
            settles_at: found.settles_at.as_ref().map(Int::from),
            population: Int(found.population.into()),
            period: found.motion.as_ref().map(|motion| motion.period().into()),
            shift: found.motion.as_ref().map_or((0, 0), |motion| motion.shift()),
            objects: listed(&found.census),
            emits: listed(&found.emits),
            growth: found.growth,
            heat: found.heat,
            volatility: found.volatility,
            reason: found.reason,
        })
    }
}

#[pymethods]
impl Analysis {
    fn __str__(&self) -> &str {
        &self.headline
    }

    fn __repr__(&self) -> String {
        format!("<life.Analysis: {}>", self.headline)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce(py, self)
    }

    #[staticmethod]
    fn _unpickle(py: Python<'_>, version: u32, json: &str) -> PyResult<Self> {
        unpickle(py, version, json)
    }
}

/// All the objects of one kind in a settled universe.
#[pyclass(frozen, module = "life")]
#[derive(Clone, Serialize, Deserialize)]
pub struct Object {
    /// Its name in the catalog, in lower case.
    #[pyo3(get)]
    name: Option<String>,
    /// Its code on Catagolue, under an isotropic two-state rule.
    #[pyo3(get)]
    apgcode: Option<String>,
    /// How many there are.
    #[pyo3(get)]
    count: usize,
    /// "still", "oscillator" or "spaceship".
    #[pyo3(get)]
    kind: String,
    /// After how many generations it repeats.
    #[pyo3(get)]
    period: Int,
    title: String,
    cells: life_core::Pattern,
    rule: Rule,
}

impl Object {
    fn of(tally: &Tally, rule: Rule) -> Self {
        Self {
            name: tally.name().map(str::to_lowercase),
            apgcode: tally.apgcode().map(String::from),
            count: tally.count(),
            kind: tally.motion().kind().to_string(),
            period: tally.motion().period().into(),
            title: object_name(tally),
            cells: tally.picture().clone(),
            rule,
        }
    }
}

#[pymethods]
impl Object {
    /// One of these objects, as a pattern.
    #[getter]
    fn pattern(&self) -> Pattern {
        with_stack(true, || Document::new(self.cells.clone(), self.rule.clone()).into())
    }

    fn __repr__(&self) -> String {
        format!("<life.Object: {} x {}>", self.count, self.title)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce(py, self)
    }

    #[staticmethod]
    fn _unpickle(py: Python<'_>, version: u32, json: &str) -> PyResult<Self> {
        unpickle(py, version, json)
    }
}
