//! Numbers, rules, errors and warnings, between Rust and Python.

use std::ffi::CString;
use std::path::PathBuf;
use std::time::Duration;

use life_core::{BigInt, BigUint, EngineError, EngineSettings, Generation, Warning, printable};
use life_host::machine::{EngineChoice, engine_settings};
use life_host::rules::{RuleFolders, data_folder};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};

/// A Python `int` of any size, or anything that stands for one.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Int(#[serde(with = "life_host::as_text")] pub BigInt);

impl FromPyObject<'_, '_> for Int {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(small) = value.extract::<i64>() {
            return Ok(Self(small.into()));
        }
        let whole = value.py().import("operator")?.call_method1("index", (value,))?;
        let length = whole.call_method0("bit_length")?.extract::<usize>()?.div_ceil(8);
        let bytes = whole.abs()?.call_method1("to_bytes", (length, "little"))?;
        let size = BigInt::from(BigUint::from_bytes_le(bytes.cast::<PyBytes>()?.as_bytes()));
        Ok(Self(if whole.lt(0)? { -size } else { size }))
    }
}

impl<'py> IntoPyObject<'py> for Int {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        if let Ok(small) = i64::try_from(&self.0) {
            return Ok(small.into_pyobject(py)?.into_any());
        }
        let bytes = PyBytes::new(py, &self.0.magnitude().to_bytes_le());
        let size = py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))?;
        if self.0 < BigInt::ZERO { size.neg() } else { Ok(size) }
    }
}

impl Int {
    pub fn count(&self) -> PyResult<Generation> {
        self.0.to_biguint().map(Generation::from).ok_or_else(|| refusal("a count cannot be negative"))
    }
}

impl From<&Generation> for Int {
    fn from(generation: &Generation) -> Self {
        Self(generation.as_big().clone().into())
    }
}

pub fn refusal(message: impl ToString) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// Converts an error to the matching Python exception, with the message that the command line would print.
pub fn exception(error: impl Into<anyhow::Error>) -> PyErr {
    let error = error.into();
    let message = format!("{error:#}");
    if matches!(error.downcast_ref(), Some(EngineError::OutOfMemory(_))) {
        PyMemoryError::new_err(message)
    } else if error.chain().any(|cause| cause.is::<std::io::Error>()) {
        PyOSError::new_err(message)
    } else {
        refusal(message)
    }
}

pub fn warn(py: Python<'_>, warnings: &[Warning]) -> PyResult<()> {
    let text = |warning: &Warning| CString::new(printable(&warning.to_string()));
    warnings.iter().try_for_each(|warning| PyErr::warn(py, &py.get_type::<PyUserWarning>(), &text(warning)?, 1))
}

pub fn rule_folders(first: &[PathBuf]) -> RuleFolders {
    RuleFolders::of_user(data_folder().as_deref()).after(first)
}

pub fn settings(threads: Option<usize>, max_memory: Option<usize>) -> EngineSettings {
    engine_settings(EngineChoice::Auto, threads, max_memory)
}

/// A time limit in seconds, where `None` is no limit.
pub fn duration(seconds: Option<f64>) -> PyResult<Duration> {
    seconds.map_or(Ok(Duration::MAX), Duration::try_from_secs_f64).map_err(refusal)
}
