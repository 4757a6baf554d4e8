//! `life.catalog`

use pyo3::prelude::*;

use crate::pattern::Pattern;
use crate::work::with_stack;

/// One of the built-in patterns, as `life list --json` describes it.
#[pyclass(frozen, get_all, module = "life")]
pub struct CatalogEntry {
    /// The name to pass to `load`.
    name: &'static str,
    title: &'static str,
    kind: String,
    description: &'static str,
    credit: Option<&'static str>,
    pattern: Py<Pattern>,
}

#[pymethods]
impl CatalogEntry {
    fn __repr__(&self) -> String {
        format!("<life.CatalogEntry: {}>", self.name)
    }
}

/// All built-in patterns.
#[pyfunction]
pub fn catalog(py: Python<'_>) -> PyResult<Vec<CatalogEntry>> {
    let listed = |entry: &'static life_core::CatalogEntry| {
        let pattern = Py::new(py, with_stack(false, || Pattern::from(entry.document().with_marks_as_states())))?;
        let (name, title, kind) = (entry.id(), entry.name(), entry.category().to_string());
        Ok(CatalogEntry { name, title, kind, description: entry.description(), credit: entry.credit(), pattern })
    };
    life_core::CatalogEntry::all().iter().map(listed).collect()
}
