//! `life.find` and `life.parents`

use life_core::{ParentQuery, PeriodicQuery, Query, Wanted};
use life_host::finds;
use pyo3::prelude::*;

use crate::pattern::Pattern;
use crate::rule::AnyRule;
use crate::values::{duration, exception, settings};
use crate::work::{interruptible, with_stack};

/// Finds still lifes, oscillators or spaceships that have exactly this period, with every phase inside the box.
///
/// `count=None` lists all of them, each once. A template has known cells under a History rule: its envelope is unknown,
/// and its marked cells never change.
#[pyfunction]
#[pyo3(signature = (
    *, period, r#box, r#move = (0, 0), symmetry = "C1", glide = false, rule = AnyRule::default(), template = None,
    count = Some(1), max_population = None, time_limit = None, threads = None
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
pub fn find(
    py: Python<'_>,
    period: u32,
    r#box: (u32, u32),
    r#move: (i64, i64),
    symmetry: &str,
    glide: bool,
    rule: AnyRule,
    template: Option<&Pattern>,
    count: Option<usize>,
    max_population: Option<u32>,
    time_limit: Option<f64>,
    threads: Option<usize>,
) -> PyResult<Findings> {
    let mut wanted = PeriodicQuery::new(period, r#box.0, r#box.1);
    (wanted.shift, wanted.symmetry, wanted.is_glide_symmetric) = (r#move, symmetry.parse().map_err(exception)?, glide);
    wanted.template = template.map(|known| with_stack(known.is_deep, || finds::template(known.document.clone())));
    let mut query = Query::new(Wanted::Periodic(wanted), rule.0.without_marking());
    (query.count, query.max_population) = (count, max_population);
    run(py, query, time_limit, threads)
}

/// Finds patterns that become exactly `child` in so many generations, within `margin` cells of its bounds.
#[pyfunction]
#[pyo3(signature = (
    child, *, generations = 1, margin = 2, smallest = false, count = Some(1), max_population = None, time_limit = None,
    threads = None
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
pub fn parents(
    py: Python<'_>,
    child: &Pattern,
    generations: u32,
    margin: u32,
    smallest: bool,
    count: Option<usize>,
    max_population: Option<u32>,
    time_limit: Option<f64>,
    threads: Option<usize>,
) -> PyResult<Findings> {
    let rule = &child.document.rule;
    let mut wanted = ParentQuery::new(with_stack(child.is_deep, || child.document.pattern.without_marks(rule)));
    (wanted.generations, wanted.margin, wanted.is_smallest) = (generations, margin, smallest);
    let mut query = Query::new(Wanted::Parent(wanted), rule.without_marking());
    (query.count, query.max_population) = (count, max_population);
    run(py, query, time_limit, threads)
}

fn run(py: Python<'_>, query: Query, time_limit: Option<f64>, threads: Option<usize>) -> PyResult<Findings> {
    let time = duration(time_limit)?;
    let (found, exhausted, garden_of_eden, conclusion) = interruptible(py, move |cancel| {
        let findings = query.run(settings(threads, None), &cancel.or_after(time), &mut |_| {}).map_err(exception)?;
        let found: Vec<Pattern> = findings.found.iter().map(|find| finds::document(&query, find).into()).collect();
        Ok((found, findings.is_exhausted, findings.is_garden_of_eden, finds::conclusion(&query, &findings)))
    })?;
    let found = found.into_iter().map(|pattern| Py::new(py, pattern)).collect::<PyResult<_>>()?;
    Ok(Findings { found, exhausted, garden_of_eden, conclusion })
}

/// The result of `find` or `parents`.
#[pyclass(frozen, module = "life")]
pub struct Findings {
    /// The patterns, the smallest first.
    #[pyo3(get)]
    found: Vec<Py<Pattern>>,
    /// Whether the search has proved that there are no more.
    #[pyo3(get)]
    exhausted: bool,
    /// Whether the search has proved that no margin has a parent.
    #[pyo3(get)]
    garden_of_eden: bool,
    conclusion: String,
}

#[pymethods]
impl Findings {
    fn __repr__(&self) -> String {
        format!("<life.Findings: {}>", self.conclusion)
    }
}
