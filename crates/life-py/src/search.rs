//! `life.search`

use std::time::Duration;

use life_core::{Search, SoupSeries};
use life_host::census_file;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::pattern::Pattern;
use crate::rule::AnyRule;
use crate::values::{exception, settings};
use crate::work::{interruptible, with_stack};

/// Runs Catagolue's soups of a seed, from number `start` on, and counts what they leave. Nothing is uploaded.
#[pyfunction]
#[pyo3(signature = (*, seed, soups, start = 0, symmetry = "C1", rule = AnyRule::default(), threads = None))]
pub fn search(
    py: Python<'_>,
    seed: String,
    soups: u64,
    start: u64,
    symmetry: &str,
    rule: AnyRule,
    threads: Option<usize>,
) -> PyResult<Census> {
    let series = SoupSeries { seed, symmetry: symmetry.parse().map_err(exception)?, rule: rule.0 };
    interruptible(py, |cancel| {
        let mut search =
            Search::new(series, start..start.saturating_add(soups), settings(threads, None)).map_err(exception)?;
        search.work(Duration::MAX, cancel);
        Ok(Census(search.census().clone()))
    })
}

/// The objects that a range of soups leaves. Censuses of other soups of the same seed can be added with `+`.
#[pyclass(frozen, eq, module = "life")]
#[derive(PartialEq)]
pub struct Census(life_core::Census);

#[pymethods]
impl Census {
    /// Reads what `life search --json` or `to_json` has written.
    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        census_file::parse(text).map(Self).map_err(exception)
    }

    /// The census as JSON, as `life search --json` writes it.
    fn to_json(&self) -> PyResult<String> {
        let mut bytes = Vec::new();
        census_file::write(&self.0, &mut bytes).map_err(exception)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    /// How many soups there are.
    #[getter]
    fn soups(&self) -> u64 {
        self.0.soups()
    }

    /// How many there are of each apgcode, the rarest first.
    #[getter]
    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.rarest_first().into_iter().map(|(code, seen)| (code, seen.count)).into_py_dict(py)
    }

    /// For each apgcode, the numbers of the first ten soups that leave it.
    #[getter]
    fn samples<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.rarest_first().into_iter().map(|(code, seen)| (code, &seen.samples)).into_py_dict(py)
    }

    /// The five soups that last longest, each as its number and its lifespan.
    #[getter]
    fn longest_lived(&self) -> Vec<(u64, u64)> {
        self.0.longest_lived.clone()
    }

    /// The numbers of the first ten soups that were not seen to settle or to grow steadily.
    #[getter]
    fn unsettled(&self) -> Vec<u64> {
        self.0.unsettled.samples.clone()
    }

    /// The starting pattern of the soup with this number.
    fn soup(&self, number: u64) -> Pattern {
        with_stack(false, || self.0.series.soup(number).into())
    }

    fn __add__(&self, other: &Self) -> PyResult<Self> {
        let mut sum = self.0.clone();
        sum.merge(other.0.clone()).map_err(exception)?;
        Ok(Self(sum))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("from_json")?, (self.to_json()?,)))
    }

    fn __repr__(&self) -> String {
        format!("<life.Census of {} soups, with {} kinds of object>", self.0.soups(), self.0.objects.len())
    }
}
