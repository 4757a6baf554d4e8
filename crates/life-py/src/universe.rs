//! `life.Universe`, and advancing a pattern without one.

use std::cell::Cell;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use life_core::{Cancel, Document, EngineError, Generation};
use pyo3::prelude::*;

use crate::arrays;
use crate::pattern::Pattern;
use crate::values::{Int, exception, refusal, settings};
use crate::work::{MOMENT, interruptible, with_stack, without_gil};

type Engine = life_core::Universe;

fn present(universe: &mut Engine, about: &Document) -> Pattern {
    let mut document = about.clone();
    document.pattern = universe.pattern();
    document.generation = universe.generation().clone();
    document.into()
}

/// The pattern `generations` later. Small patterns reuse one universe for each thread, whose caches make a loop over
/// many patterns much faster.
pub fn advanced(py: Python<'_>, pattern: &Pattern, generations: &Generation) -> PyResult<Pattern> {
    const SPARE_MEBIBYTES: usize = 64;
    thread_local! {
        static SPARE: Cell<Option<Engine>> = const { Cell::new(None) };
    }
    let document = &pattern.document;
    let goal = &document.generation + generations;
    let is_small = !pattern.is_deep && generations.as_big().bits() < 14 && document.pattern.population().bits() < 14;
    let quickly = || {
        let spare = SPARE.take().filter(|spare| *spare.rule() == document.rule);
        let mut universe =
            spare.unwrap_or_else(|| document.universe().with_settings(settings(Some(1), Some(SPARE_MEBIBYTES))));
        universe.reset(document.pattern.clone(), document.generation.clone());
        universe.advance_towards(&goal, MOMENT, &Cancel::new()).ok().filter(|&has_arrived| has_arrived)?;
        let later = present(&mut universe, document);
        SPARE.set(Some(universe));
        Some(later)
    };
    if is_small && let Some(later) = without_gil(py, false, quickly) {
        return Ok(later);
    }
    interruptible(py, |cancel| {
        let mut universe = document.universe().with_settings(settings(None, None));
        universe.advance_towards(&goal, Duration::MAX, cancel).map_err(exception)?;
        Ok(present(&mut universe, document))
    })
}

/// A pattern that is advanced in place. It keeps its engines' caches from step to step.
///
/// `max_memory` is in MiB. After an error or Ctrl+C the universe is at the last generation that it reached.
#[pyclass(frozen, module = "life")]
pub struct Universe {
    /// Lock this only after releasing the GIL, or two threads could deadlock.
    engine: Mutex<Engine>,
    about: Document,
    is_deep: bool,
}

impl Drop for Universe {
    fn drop(&mut self) {
        with_stack(true, || *self.engine() = Document::default().universe());
    }
}

impl Universe {
    fn engine(&self) -> MutexGuard<'_, Engine> {
        self.engine.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `work` on the engine without the GIL. `ahead` is the most generations that `work` may advance, which
    /// decides how much stack it gets.
    fn without_gil<T: Send>(
        &self,
        py: Python<'_>,
        ahead: &Generation,
        work: impl FnOnce(&mut Engine) -> T + Send,
    ) -> T {
        py.detach(|| {
            let mut engine = self.engine();
            let is_deep = self.is_deep || (engine.generation() + ahead).as_big().bits() > 60;
            with_stack(is_deep, || work(&mut engine))
        })
    }
}

#[pymethods]
impl Universe {
    #[new]
    #[pyo3(signature = (pattern, *, threads = None, max_memory = None))]
    pub fn new(pattern: &Pattern, threads: Option<usize>, max_memory: Option<usize>) -> Self {
        let engine =
            with_stack(pattern.is_deep, || pattern.document.universe().with_settings(settings(threads, max_memory)));
        let mut about = pattern.document.clone();
        about.pattern = life_core::Pattern::empty();
        Self { engine: Mutex::new(engine), about, is_deep: pattern.is_deep }
    }

    /// Advances by this many generations.
    #[pyo3(signature = (generations = Int(1.into())))]
    fn advance(&self, py: Python<'_>, generations: Int) -> PyResult<()> {
        let generations = generations.count()?;
        let work = |engine: &mut Engine,
                    left: &Generation,
                    slice: Duration,
                    cancel: &Cancel|
         -> Result<Generation, EngineError> {
            let goal = engine.generation() + left;
            engine.advance_towards(&goal, slice, cancel).map(|_| &goal - engine.generation())
        };
        let left = self
            .without_gil(py, &generations, |engine| work(engine, &generations, MOMENT, &Cancel::new()))
            .map_err(exception)?;
        if left.is_zero() {
            return Ok(());
        }
        interruptible(py, |cancel| work(&mut self.engine(), &left, Duration::MAX, cancel).map(drop).map_err(exception))
    }

    /// Advances in steps of `every`, for up to `generations` generations. Returns the population at the start and after
    /// each step.
    #[pyo3(signature = (generations, every = Int(1.into())))]
    pub fn populations<'py>(&self, py: Python<'py>, generations: Int, every: Int) -> PyResult<Bound<'py, PyAny>> {
        let (generations, every) = (generations.count()?, every.count()?);
        if every.is_zero() {
            return Err(refusal("every must be at least 1"));
        }
        let steps = generations.as_big() / every.as_big();
        let fitting = usize::try_from(&steps).ok().filter(|&steps| steps < arrays::MAX_BYTES / size_of::<i64>());
        let steps = fitting.ok_or_else(|| arrays::too_large(format_args!("{steps} populations")))?;
        let series = interruptible(py, |cancel| {
            let mut engine = self.engine();
            let mut series = Vec::new();
            loop {
                series.push(i64::try_from(engine.population()).map_err(|_| refusal("a population has passed 2^63"))?);
                let goal = engine.generation() + &every;
                if series.len() > steps || !engine.advance_towards(&goal, Duration::MAX, cancel).map_err(exception)? {
                    return Ok(series);
                }
            }
        })?;
        arrays::of_numbers(py, series.into_iter())
    }

    /// The present cells.
    #[getter]
    fn pattern(&self, py: Python<'_>) -> Pattern {
        self.without_gil(py, &Generation::ZERO, |engine| present(engine, &self.about))
    }

    /// The generation that it has reached.
    #[getter]
    fn generation(&self, py: Python<'_>) -> Int {
        self.without_gil(py, &Generation::ZERO, |engine| engine.generation().into())
    }

    /// How many cells are not dead. Marks do not count.
    #[getter]
    fn population(&self, py: Python<'_>) -> Int {
        Int(self.without_gil(py, &Generation::ZERO, Engine::population).into())
    }
}
