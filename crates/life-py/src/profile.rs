//! `life.Profile`

use std::collections::BTreeMap;

use life_core::{Generation, Investigation};
use pyo3::prelude::*;

use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::values::settings;
use crate::work::interruptible;

/// The figures of one period of a still life, an oscillator or a spaceship.
#[pyclass(frozen, module = "life")]
pub struct Profile {
    /// The least and the greatest population of a phase.
    #[pyo3(get)]
    population: (u64, u64),
    /// The width and height of a box around all phases. For a spaceship, the greatest width and height of a phase.
    #[pyo3(get)]
    r#box: (u64, u64),
    /// After how many generations the pattern is the same again, or a turned or mirrored copy.
    #[pyo3(get)]
    r#mod: u64,
    /// The period of each cell that is ever alive, by x and y. It is empty for a spaceship.
    #[pyo3(get)]
    cell_periods: BTreeMap<(i64, i64), u64>,
    /// The share of those cells that change in a generation, on average.
    #[pyo3(get)]
    temperature: Option<f64>,
    /// The share of those cells that have the full period.
    #[pyo3(get)]
    strict_volatility: Option<f64>,
    rules: Option<(life_core::Rule, life_core::Rule)>,
}

impl Profile {
    pub fn of(py: Python<'_>, pattern: &Pattern, limit: &Generation) -> PyResult<Option<Self>> {
        interruptible(py, |cancel| {
            let analysis = Investigation::new(&pattern.document, settings(None, None)).conclude(limit, cancel);
            let Some(profile) = analysis.profile(cancel) else { return Ok(None) };
            let cells = profile.period_map.cells(usize::MAX).unwrap_or_default().into_iter();
            Ok(Some(Self {
                population: profile.population,
                r#box: profile.size,
                r#mod: profile.modulus,
                cell_periods: cells.map(|(x, y, state)| ((x, y), profile.periods[usize::from(state) - 1])).collect(),
                temperature: profile.temperature,
                strict_volatility: profile.strict_volatility,
                rules: profile.rule_range,
            }))
        })
    }
}

#[pymethods]
impl Profile {
    /// The least and the greatest isotropic rule under which the pattern goes through the same phases.
    #[getter]
    fn rule_range(&self) -> Option<(Rule, Rule)> {
        self.rules.clone().map(|(least, greatest)| (Rule(least), Rule(greatest)))
    }
}
