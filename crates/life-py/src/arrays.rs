//! NumPy arrays.

use std::collections::BTreeMap;

use life_core::{BigInt, Document, Point, Rect, Rule};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};

use crate::pattern::Pattern;
use crate::values::refusal;
use crate::work::without_gil;

/// The size limit of an array, in bytes.
pub const MAX_BYTES: usize = 2 << 30;

pub fn too_large(what: impl std::fmt::Display) -> PyErr {
    PyMemoryError::new_err(format!(
        "{what} would take more than {} GiB as an array, which is the limit",
        MAX_BYTES >> 30
    ))
}

fn array_of<'py>(bytes: Bound<'py, PyByteArray>, kind: &str) -> PyResult<Bound<'py, PyAny>> {
    bytes.py().import("numpy")?.call_method1("frombuffer", (bytes, kind))
}

pub fn of_numbers<'py>(py: Python<'py>, numbers: impl ExactSizeIterator<Item = i64>) -> PyResult<Bound<'py, PyAny>> {
    let bytes = PyByteArray::new_with(py, numbers.len() * size_of::<i64>(), |bytes| {
        bytes.as_chunks_mut().0.iter_mut().zip(numbers).for_each(|(bytes, number)| *bytes = number.to_ne_bytes());
        Ok(())
    })?;
    array_of(bytes, "int64")
}

/// The cells as an array. Without `with_states` the API promises two columns, so under a rule with more than two states
/// the array is a `life._cells.Cells`, which keeps the states in an attribute.
pub fn cells<'py>(py: Python<'py>, pattern: &Pattern, with_states: bool) -> PyResult<Bound<'py, PyAny>> {
    const MAX_CELLS: usize = MAX_BYTES / size_of::<[i64; 2]>();
    let cells = &pattern.document.pattern;
    let listed = without_gil(py, pattern.is_deep, || cells.cells(MAX_CELLS).ok_or_else(|| cells.population()));
    let listed = listed.map_err(|population| {
        if population > MAX_CELLS.into() {
            too_large(format_args!("{population} cells"))
        } else {
            refusal("the cells lie beyond 2^63")
        }
    })?;
    let columns = 2 + usize::from(with_states);
    let number = |at: usize| {
        let (x, y, state) = listed[at / columns];
        [x, y, state.into()][at % columns]
    };
    let array = of_numbers(py, (0..columns * listed.len()).map(number))?.call_method1("reshape", (-1, columns))?;
    if with_states || pattern.document.rule.states() == 2 {
        return Ok(array);
    }
    let array = array.call_method1("view", (py.import("life._cells")?.getattr("Cells")?,))?;
    array.setattr("states", listed.iter().map(|&(.., state)| state).collect::<Vec<_>>())?;
    Ok(array)
}

/// Reads pairs or triples, or an array that [`cells`] has made. Where a place comes twice, the later state counts.
pub fn listed_cells(cells: &Bound<'_, PyAny>, rule: &Rule) -> PyResult<Vec<(i64, i64, u8)>> {
    let states: Vec<u8> = cells.getattr_opt("states")?.map(|states| states.extract()).transpose()?.unwrap_or_default();
    let has = |state: i64| (0..rule.states().into()).contains(&state);
    let mut listed = BTreeMap::new();
    for (at, cell) in cells.try_iter()?.enumerate() {
        match cell?.extract::<Vec<i64>>()?[..] {
            [x, y] => listed.insert((x, y), states.get(at).copied().filter(|&state| has(state.into())).unwrap_or(1)),
            [x, y, state] if has(state) => listed.insert((x, y), state as u8),
            _ => {
                return Err(refusal(format!("a cell is x and y, and perhaps a state from 0 to {}", rule.states() - 1)));
            }
        };
    }
    Ok(listed.into_iter().filter(|&(_, state)| state != 0).map(|((x, y), state)| (x, y, state)).collect())
}

pub fn to_numpy<'py>(py: Python<'py>, pattern: &Pattern) -> PyResult<Bound<'py, PyAny>> {
    /// The pattern is converted in bands of rows, each with about this many array elements.
    const BAND: usize = 1 << 22;
    let cells = &pattern.document.pattern;
    let (width, height) =
        cells.bounds().map_or((BigInt::ZERO, BigInt::ZERO), |bounds| (bounds.width(), bounds.height()));
    let size = usize::try_from(&width).ok().zip(usize::try_from(&height).ok());
    let size = size.filter(|&(width, height)| width.checked_mul(height).is_some_and(|bytes| bytes <= MAX_BYTES));
    let (width, height) = size.ok_or_else(|| too_large(format_args!("{width} x {height} cells")))?;
    let cells = cells.placed_at(&Point::default());
    let rows = BAND.div_ceil(width.max(1));
    let bytes = PyByteArray::new_with(py, width * height, |states| {
        for top in (0..height).step_by(rows) {
            let band = Rect::spanning(&Point::new(0, top), &Point::new(width, top + rows - 1));
            without_gil(py, false, || {
                for (x, y, state) in cells.cropped(&band).cells(usize::MAX).unwrap_or_default() {
                    states[y as usize * width + x as usize] = state;
                }
            });
            py.check_signals()?;
        }
        Ok(())
    })?;
    array_of(bytes, "uint8")?.call_method1("reshape", (height, width))
}

pub fn from_numpy(array: &Bound<'_, PyAny>, rule: Rule, corner: &Point) -> PyResult<Pattern> {
    let py = array.py();
    let numpy = py.import("numpy")?;
    let array = numpy.call_method1("asarray", (array,))?;
    let [_, width]: [usize; 2] =
        array.getattr("shape")?.extract().map_err(|_| refusal("the array must have two dimensions"))?;
    let states = array.call_method1("astype", ("uint8",))?;
    let is_exact = numpy.call_method1("array_equal", (&states, &array))?.is_truthy()?;
    let states = states.call_method0("tobytes")?;
    let states = states.cast::<PyBytes>()?.as_bytes();
    if !is_exact || states.iter().any(|&state| u16::from(state) >= rule.states()) {
        return Err(refusal(format!("{rule} has only the states 0 to {}", rule.states() - 1)));
    }
    Ok(without_gil(py, corner.x.bits().max(corner.y.bits()) > 60, || {
        let occupied = states.iter().enumerate().filter(|&(_, &state)| state != 0);
        let cells = life_core::Pattern::from_states(
            occupied.map(|(at, &state)| ((at % width) as i64, (at / width) as i64, state)),
        );
        Document::new(cells.translated(corner).fitted_to(&rule), rule).into()
    }))
}
