//! `life.Pattern`

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use life_core::{BigInt, Document, Point, Rect, Transform};
use life_host::recipe::{Recipe, fresh_seed};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PySlice};

use crate::analysis::Analysis;
use crate::arrays;
use crate::files::{self, Animation};
use crate::matching::Wanted;
use crate::profile::Profile;
use crate::rule::AnyRule;
use crate::universe::{self, Universe};
use crate::values::{Int, duration, exception, refusal};
use crate::work::{interruptible, with_stack, without_gil};

/// Coordinates are limited to this many bits, because a quadtree may have at most 1,024 levels.
const MAX_COORDINATE_BITS: u64 = 1010;

/// Cells on the infinite plane, with their rule and generation. It never changes.
///
/// x grows rightwards and y downwards. Two are equal if they have the same cells in the same places, and the same rule.
#[pyclass(frozen, module = "life")]
pub struct Pattern {
    /// Any marks are stored as cell states in the document's pattern.
    pub document: Document,
    /// Whether a coordinate is beyond 2^60. The quadtree is then deep, and recursing through it needs a larger stack.
    pub is_deep: bool,
}

impl From<Document> for Pattern {
    /// Call this inside `with_stack`, because it recurses through the quadtree.
    fn from(document: Document) -> Self {
        let is_far = |corner: &Point| corner.x.bits().max(corner.y.bits()) > 60;
        let is_deep =
            document.pattern.bounds().is_some_and(|bounds| is_far(bounds.top_left()) || is_far(bounds.bottom_right()));
        Self { document, is_deep }
    }
}

impl Drop for Pattern {
    fn drop(&mut self) {
        if self.is_deep {
            with_stack(true, || drop(std::mem::take(&mut self.document)));
        }
    }
}

pub fn point(x: Int, y: Int) -> PyResult<Point> {
    if x.0.bits().max(y.0.bits()) > MAX_COORDINATE_BITS {
        return Err(refusal(format!("coordinates go up to 2^{MAX_COORDINATE_BITS}")));
    }
    Ok(Point::new(x.0, y.0))
}

type Cells = life_core::Pattern;

impl Pattern {
    /// A pattern with the cells that `cells` computes from this one's, under the same rule and in the same generation.
    fn derived(&self, py: Python<'_>, is_deep: bool, cells: impl FnOnce(&Cells) -> Cells + Send) -> Self {
        let Document { pattern, rule, generation, .. } = &self.document;
        let derive = || {
            let mut document = Document::new(cells(pattern).fitted_to(rule), rule.clone());
            document.generation = generation.clone();
            document.into()
        };
        let is_deep = is_deep || self.is_deep;
        // For a small pattern, releasing the GIL would take longer than the work itself.
        let is_small =
            !is_deep && pattern.bounds().is_none_or(|bounds| bounds.width().bits() + bounds.height().bits() < 20);
        if is_small { with_stack(false, derive) } else { without_gil(py, is_deep, derive) }
    }

    /// Rules with the same name count as equal, even if their files differ, because Python identifies a rule by its
    /// name.
    fn has_same_rule(&self, other: &Self) -> bool {
        self.document.rule == other.document.rule || self.rule() == other.rule()
    }

    fn combined(&self, py: Python<'_>, other: &Self, combine: fn(&Cells, &Cells) -> Cells) -> PyResult<Self> {
        let (own, theirs) = (&self.document.rule, &other.document.rule);
        if !self.has_same_rule(other) {
            return Err(refusal(format!("one pattern is in {own} and the other in {theirs}; use with_rule first")));
        }
        Ok(self.derived(py, other.is_deep, |cells| combine(cells, &other.document.pattern)))
    }

    fn transformed(&self, py: Python<'_>, transform: Transform) -> Self {
        self.derived(py, false, |cells| cells.transformed(transform))
    }
}

/// The first and the last coordinate of a slice, clamped to the pattern's bounds `first` and `last`.
fn span(slice: &Bound<'_, PySlice>, first: &BigInt, last: &BigInt) -> PyResult<(BigInt, BigInt)> {
    if !slice.getattr("step")?.is_none() {
        return Err(refusal("a slice of a pattern has no step"));
    }
    let end = |name: &str| slice.getattr(name)?.extract::<Option<Int>>();
    let start = end("start")?.map_or(first.clone(), |start| start.0.max(first.clone()));
    Ok((start, end("stop")?.map_or(last.clone(), |stop| (stop.0 - 1u8).min(last.clone()))))
}

#[pymethods]
impl Pattern {
    #[new]
    #[pyo3(signature = (cells = None, rule = AnyRule::default()))]
    fn new(cells: Option<&Bound<'_, PyAny>>, rule: AnyRule) -> PyResult<Self> {
        let listed = cells.map(|cells| arrays::listed_cells(cells, &rule.0)).transpose()?.unwrap_or_default();
        Ok(with_stack(false, || Document::new(Cells::from_states(listed).fitted_to(&rule.0), rule.0).into()))
    }

    /// Reads a text in any format.
    #[staticmethod]
    #[pyo3(signature = (text, format = None))]
    fn parse(py: Python<'_>, text: &str, format: Option<&str>) -> PyResult<Self> {
        files::parse(py, text, format)
    }

    /// Makes a pattern from a two-dimensional array of states, whose first item becomes the cell (x, y).
    #[staticmethod]
    #[pyo3(signature = (array, rule = AnyRule::default(), x = Int::default(), y = Int::default()))]
    fn from_numpy(array: &Bound<'_, PyAny>, rule: AnyRule, x: Int, y: Int) -> PyResult<Self> {
        arrays::from_numpy(array, rule.0, &point(x, y)?)
    }

    /// The states within the pattern's bounds, as an array indexed by row and column.
    fn to_numpy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        arrays::to_numpy(py, self)
    }

    /// An array with the x and y of each cell that is not dead, and with `states` its state in a third column.
    ///
    /// `Pattern(p.cells(), p.rule)` has the states of `p` either way.
    #[pyo3(signature = (*, states = false))]
    fn cells<'py>(&self, py: Python<'py>, states: bool) -> PyResult<Bound<'py, PyAny>> {
        arrays::cells(py, self, states)
    }

    /// How many cells are not dead. Marks do not count.
    #[getter]
    fn population(&self) -> Int {
        Int(with_stack(self.is_deep, || self.document.pattern.population_under(&self.document.rule)).into())
    }

    /// The generation that it is in.
    #[getter]
    fn generation(&self) -> Int {
        (&self.document.generation).into()
    }

    /// Its rule in the standard spelling.
    #[getter]
    fn rule(&self) -> String {
        self.document.rule.to_string()
    }

    /// The name that its file or the catalog gives it.
    #[getter]
    fn name(&self) -> Option<&str> {
        self.document.name.as_deref()
    }

    /// x, y, width and height of the smallest rectangle around it, or None if it is empty.
    #[getter]
    fn bounds(&self) -> Option<(Int, Int, Int, Int)> {
        let bounds = self.document.pattern.bounds()?;
        let Point { x, y } = bounds.top_left().clone();
        Some((Int(x), Int(y), Int(bounds.width()), Int(bounds.height())))
    }

    /// Its code on Catagolue, or None unless it repeats as a whole under an isotropic two-state rule.
    #[getter]
    fn apgcode(&self, py: Python<'_>) -> Option<String> {
        without_gil(py, self.is_deep, || self.document.apgcode())
    }

    /// The same cells under another rule. Cells outside its grid, or in states that it lacks, are dropped.
    fn with_rule(&self, py: Python<'_>, rule: AnyRule) -> PyResult<Self> {
        let mut document = self.document.clone();
        document.rule = rule.0;
        Ok(without_gil(py, self.is_deep, || {
            document.pattern = document.pattern.converted(&self.document.rule, &document.rule);
            document.into()
        }))
    }

    /// The pattern so many generations later.
    fn advance(&self, py: Python<'_>, generations: Int) -> PyResult<Self> {
        universe::advanced(py, self, &generations.count()?)
    }

    /// An array of the population now and after every `every` generations, for up to `generations` generations.
    #[pyo3(signature = (generations, every = Int(1.into())))]
    fn populations<'py>(&self, py: Python<'py>, generations: Int, every: Int) -> PyResult<Bound<'py, PyAny>> {
        Universe::new(self, None, None).populations(py, generations, every)
    }

    /// Analyses what the pattern is or becomes, looking `limit` generations ahead, and for at most `time_limit`
    /// seconds.
    #[pyo3(signature = (limit = Int(100_000.into()), time_limit = None))]
    fn identify(&self, py: Python<'_>, limit: Int, time_limit: Option<f64>) -> PyResult<Analysis> {
        Analysis::of(py, self, &limit.count()?, duration(time_limit)?)
    }

    /// More figures, if within `limit` generations the pattern becomes a still life, an oscillator or a spaceship.
    #[pyo3(signature = (limit = Int(100_000.into())))]
    fn profile(&self, py: Python<'_>, limit: Int) -> PyResult<Option<Profile>> {
        Profile::of(py, self, &limit.count()?)
    }

    /// The pattern moved `dx` cells right and `dy` cells down.
    fn shift(&self, py: Python<'_>, dx: Int, dy: Int) -> PyResult<Self> {
        let is_far = dx.0.bits().max(dy.0.bits()) > 60;
        let offset = point(dx, dy)?;
        Ok(self.derived(py, is_far, |cells| cells.translated(&offset)))
    }

    /// Turned clockwise about the cell (0, 0), by a multiple of 90 degrees.
    fn rotate(&self, py: Python<'_>, degrees: i64) -> PyResult<Self> {
        match degrees.rem_euclid(360) {
            0 => Ok(self.derived(py, false, Cells::clone)),
            90 => Ok(self.transformed(py, Transform::RotateClockwise)),
            180 => Ok(self.transformed(py, Transform::RotateHalf)),
            270 => Ok(self.transformed(py, Transform::RotateAnticlockwise)),
            _ => Err(refusal("a pattern turns by multiples of 90 degrees")),
        }
    }

    /// The pattern mirrored left to right, by negating x.
    fn flip_x(&self, py: Python<'_>) -> Self {
        self.transformed(py, Transform::FlipLeftRight)
    }

    /// The pattern mirrored top to bottom, by negating y.
    fn flip_y(&self, py: Python<'_>) -> Self {
        self.transformed(py, Transform::FlipTopBottom)
    }

    /// The pattern with x and y exchanged.
    fn transpose(&self, py: Python<'_>) -> Self {
        self.transformed(py, Transform::Transpose)
    }

    /// Finds each copy of `wanted` that has a border of `halo` dead cells. The copies are returned at their places in
    /// this pattern.
    ///
    /// A copy may be turned or mirrored unless `turned` is false, and be in any of the first `phases` generations.
    #[pyo3(name = "match", signature = (wanted, *, halo = 1, turned = true, phases = 1))]
    fn find(&self, py: Python<'_>, wanted: &Self, halo: u8, turned: bool, phases: u32) -> PyResult<Vec<Self>> {
        interruptible(py, |cancel| Wanted { pattern: wanted, halo, turned, phases }.copies_in(self, cancel))
    }

    /// The pattern with `replacement` in place of each copy that `match` finds. The replacement is turned, advanced and
    /// moved as that copy is.
    #[pyo3(signature = (wanted, replacement, *, halo = 1, turned = true, phases = 1))]
    fn replace(
        &self,
        py: Python<'_>,
        wanted: &Self,
        replacement: &Self,
        halo: u8,
        turned: bool,
        phases: u32,
    ) -> PyResult<Self> {
        interruptible(py, |cancel| {
            Wanted { pattern: wanted, halo, turned, phases }.replaced_in(self, replacement, cancel)
        })
    }

    /// As text, in a format such as "rle", "mc" or "cells".
    #[pyo3(signature = (format = "rle"))]
    fn to_text(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        files::to_text(py, self, format)
    }

    /// Writes a pattern file, a PNG or a GIF, as the name's extension says. The file is replaced whole or not at all.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        files::save(py, self, &path)
    }

    /// A looping GIF, which a notebook shows. By default it has one period, or else 100 frames.
    #[pyo3(signature = (frames = None))]
    fn animate(&self, py: Python<'_>, frames: Option<u32>) -> PyResult<Animation> {
        files::animate(py, self, frames)
    }

    /// A viewer that a notebook shows, with buttons to play, pan and zoom. `height` is in pixels.
    #[pyo3(signature = (height = 420))]
    fn view<'py>(&self, py: Python<'py>, height: u32) -> PyResult<Bound<'py, PyAny>> {
        py.import("life._viewer")?.getattr("Viewer")?.call1((files::to_portable_text(py, self)?, height))
    }

    fn _repr_png_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &files::png(py, self)?))
    }

    fn __getitem__<'py>(
        &self,
        py: Python<'py>,
        key: (Bound<'py, PyAny>, Bound<'py, PyAny>),
    ) -> PyResult<Bound<'py, PyAny>> {
        let Ok(slices) = key.0.cast::<PySlice>().and_then(|columns| Ok([columns, key.1.cast::<PySlice>()?])) else {
            let cell = point(key.0.extract()?, key.1.extract()?)?;
            return Ok(with_stack(self.is_deep, || self.document.pattern.state_at(&cell))
                .into_pyobject(py)?
                .into_any());
        };
        let mut rect = None;
        if let Some(bounds) = self.document.pattern.bounds() {
            let (first, last) = (bounds.top_left(), bounds.bottom_right());
            let ((left, right), (top, bottom)) =
                (span(slices[0], &first.x, &last.x)?, span(slices[1], &first.y, &last.y)?);
            rect = (left <= right && top <= bottom)
                .then(|| Rect::spanning(&Point::new(left, top), &Point::new(right, bottom)));
        }
        let part = self.derived(py, false, |cells| rect.map_or_else(Cells::empty, |rect| cells.cropped(&rect)));
        Ok(part.into_pyobject(py)?.into_any())
    }

    fn __iter__(&self) -> PyResult<()> {
        Err(PyTypeError::new_err("a pattern is not iterable; use its cells()"))
    }

    fn __or__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combined(py, other, Cells::union)
    }

    fn __and__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combined(py, other, Cells::intersection)
    }

    fn __sub__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combined(py, other, Cells::difference)
    }

    fn __xor__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combined(py, other, Cells::symmetric_difference)
    }

    fn __eq__(&self, other: &Self) -> bool {
        let (own, theirs) = (&self.document, &other.document);
        self.has_same_rule(other) && with_stack(self.is_deep || other.is_deep, || own.pattern == theirs.pattern)
    }

    fn __hash__(&self) -> u64 {
        const MOST_CELLS_HASHED: usize = 10_000;
        let (cells, mut hasher) = (&self.document.pattern, DefaultHasher::new());
        with_stack(self.is_deep, || (cells.population(), cells.cells(MOST_CELLS_HASHED)).hash(&mut hasher));
        cells.bounds().map(|bounds| (&bounds.top_left().x, &bounds.top_left().y)).hash(&mut hasher);
        hasher.finish()
    }

    fn __bool__(&self) -> bool {
        !self.document.pattern.is_empty()
    }

    fn __repr__(&self) -> String {
        let Document { rule, generation, .. } = &self.document;
        format!("<life.Pattern of {} cells in {rule}, generation {generation}>", self.population().0)
    }

    /// A pickle holds a macrocell file, with any rule file inside.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("parse")?, (files::to_portable_text(py, self)?,)))
    }
}

/// Random cells, as `life random` makes them. `density` is in percent.
#[pyfunction]
#[pyo3(signature = (width, height, *, density = 50.0, seed = None, symmetry = "C1", rule = AnyRule::default()))]
pub fn random(
    py: Python<'_>,
    width: u32,
    height: u32,
    density: f64,
    seed: Option<u64>,
    symmetry: &str,
    rule: AnyRule,
) -> PyResult<Pattern> {
    let recipe = Recipe {
        width,
        height,
        density,
        seed: seed.unwrap_or_else(fresh_seed),
        symmetry: symmetry.parse().map_err(refusal)?,
    };
    let rule = rule.0;
    without_gil(py, false, || recipe.document(&rule).map(Pattern::from)).map_err(exception)
}

/// A text as cells, in letters of 6 by 10 cells.
#[pyfunction]
#[pyo3(signature = (text, rule = AnyRule::default()))]
pub fn lettering(py: Python<'_>, text: &str, rule: AnyRule) -> PyResult<Pattern> {
    without_gil(py, false, || {
        let cells = Cells::lettering(text).map_err(|letter| refusal(format!("the font has no {letter:?}")))?;
        Ok(Document::new(cells.fitted_to(&rule.0), rule.0).into())
    })
}
