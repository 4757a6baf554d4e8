//! `life.Rule`

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use life_core::Tiling;
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::pickles::{Reduced, reduce, unpickle};
use crate::values::{exception, rule_folders};
use crate::work::without_gil;

/// A rule that has been read once. Whatever takes a rule string takes one of these too.
#[pyclass(frozen, module = "life")]
#[derive(Serialize, Deserialize)]
pub struct Rule(pub life_core::Rule);

/// A [`Rule`], or a string to read one from. The default is Life.
#[derive(Default)]
pub struct AnyRule(pub life_core::Rule);

impl FromPyObject<'_, '_> for AnyRule {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(rule) = value.cast::<Rule>() {
            return Ok(Self(rule.get().0.clone()));
        }
        let text: String = value.extract()?;
        if text == "B3/S23" {
            return Ok(Self::default());
        }
        let parse = || life_core::Rule::parse_with(&text, &rule_folders(&[".".into()]));
        without_gil(value.py(), false, parse).map(Self).map_err(exception)
    }
}

impl Rule {
    fn changed(&self, added: &[String], removed: &[String]) -> PyResult<Self> {
        let [added, removed] = [added, removed].map(|texts| texts.iter().map(String::as_str).collect::<Vec<_>>());
        self.0.with_transitions(&added, &removed).map(Self).map_err(exception)
    }
}

#[pymethods]
impl Rule {
    #[new]
    #[pyo3(signature = (rule = AnyRule::default()))]
    fn new(rule: AnyRule) -> Self {
        Self(rule.0)
    }

    /// The rule's name, such as "HighLife", or its standard spelling if it has no name.
    #[getter]
    fn name(&self) -> String {
        self.0.name().map_or_else(|| self.0.without_grid().to_string(), String::from)
    }

    /// How many states a cell has.
    #[getter]
    fn states(&self) -> u16 {
        self.0.states()
    }

    /// "hexagonal", "triangular", "von Neumann", or for any other on the square grid "Moore".
    #[getter]
    fn neighbourhood(&self) -> &'static str {
        match self.0.tiling() {
            Tiling::Hexagonal => "hexagonal",
            Tiling::Triangular => "triangular",
            _ if self.0.is_von_neumann() => "von Neumann",
            _ => "Moore",
        }
    }

    /// The rule's births and survivals, one for each shape of neighbours, such as "B3a". None if the rule is not
    /// written as lists of births and survivals.
    #[getter]
    fn transitions(&self) -> Option<Vec<String>> {
        self.0.transitions()
    }

    /// The rule with further transitions, such as "B6" or "S2-i4q".
    #[pyo3(signature = (*transitions))]
    fn add(&self, transitions: Vec<String>) -> PyResult<Self> {
        self.changed(&transitions, &[])
    }

    /// The rule without some transitions.
    #[pyo3(signature = (*transitions))]
    fn remove(&self, transitions: Vec<String>) -> PyResult<Self> {
        self.changed(&[], &transitions)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0 == other.0 && self.__str__() == other.__str__()
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(self.__str__())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("life.Rule({:?})", self.0.to_string())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce(py, self)
    }

    #[staticmethod]
    fn _unpickle(py: Python<'_>, version: u32, json: &str) -> PyResult<Self> {
        unpickle(py, version, json)
    }
}
