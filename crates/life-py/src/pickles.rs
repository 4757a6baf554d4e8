//! The pickles of rules and analyses. Each is a call of the class's `_unpickle` with a version and JSON.

use pyo3::PyClass;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::values::{exception, refusal};
use crate::work::without_gil;

const VERSION: u32 = 1;

pub type Reduced<'py> = PyResult<(Bound<'py, PyAny>, (u32, String))>;

pub fn reduce<'py, T: PyClass + Serialize + Sync>(py: Python<'py>, value: &T) -> Reduced<'py> {
    let json = without_gil(py, false, || serde_json::to_string(value)).map_err(exception)?;
    Ok((py.get_type::<T>().getattr("_unpickle")?, (VERSION, json)))
}

pub fn unpickle<T: DeserializeOwned + Send>(py: Python<'_>, version: u32, json: &str) -> PyResult<T> {
    if version > VERSION {
        return Err(refusal("the pickle is from a newer version of life"));
    }
    without_gil(py, false, || serde_json::from_str(json)).map_err(exception)
}
