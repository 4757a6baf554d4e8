//! What the module `golly` is made of: a session without a window, and its commands.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use life_core::{Cancel, Document};
use life_host::rules::data_folder;
use life_script::{ABORTED, Console, Folders, Session, Value};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyRuntimeError, PySystemExit};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{PyFloat, PyInt, PyList, PyString, PyTuple};

use crate::pattern::Pattern;
use crate::values::{exception, settings};
use crate::work::{MOMENT, interruptible, with_stack, without_gil};

/// A session of Golly's script commands.
#[pyclass(frozen, name = "_Golly", module = "life")]
pub struct Golly(Arc<Mutex<Session>>);

fn lock<'a>(session: &'a Mutex<Session>, py: Python<'_>) -> MutexGuard<'a, Session> {
    session.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
}

#[pymethods]
impl Golly {
    #[new]
    fn new() -> Self {
        let folders = Folders::new(data_folder(), Vec::new());
        Self(Arc::new(Mutex::new(Session::of(
            Document::default(),
            Box::new(Console::default()),
            folders,
            settings(None, None),
        ))))
    }

    fn commands(&self) -> HashMap<&'static str, Command> {
        // These commands can run for any length of time. They change nothing when they are cancelled, so they can be
        // restarted.
        let may_take_long = |name| ["run", "step", "evolve", "advance", "sleep"].contains(&name);
        let bound = |command: &'static life_script::Command| Command {
            session: self.0.clone(),
            command,
            may_take_long: may_take_long(command.name),
        };
        life_script::commands().map(|command| (command.name, bound(command))).collect()
    }

    /// Does the same as the command `setcell`, but is faster when it is called in a loop.
    #[pyo3(signature = (x, y, state, /))]
    fn setcell(&self, py: Python<'_>, x: i64, y: i64, state: i64) -> PyResult<()> {
        let session = &mut *lock(&self.0, py);
        if !session.gather([x, y, state])
            && let Some(command) = life_script::commands().find(|command| command.name == "setcell")
        {
            with_stack(false, || session.call(command, &[x, y, state].map(Value::Whole)))
                .map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        }
        Ok(())
    }

    /// The folders in which to look for Golly's package `glife`.
    fn packages(&self, py: Python<'_>) -> Vec<String> {
        lock(&self.0, py).folders.packages("Python").iter().map(|folder| folder.to_string_lossy().into()).collect()
    }

    /// Queues answers for the next dialogs.
    #[pyo3(signature = (*texts))]
    fn answer(&self, py: Python<'_>, texts: Vec<String>) {
        lock(&self.0, py).answers.extend(texts);
    }

    /// The current layer as a `life.Pattern`.
    fn getpattern(&self, py: Python<'_>) -> Pattern {
        with_stack(true, || lock(&self.0, py).contents().document().into())
    }

    /// Opens a `life.Pattern` in the current layer, with its rule and its generation.
    fn setpattern(&self, py: Python<'_>, pattern: &Pattern) -> PyResult<()> {
        let name = pattern.document.name.clone().unwrap_or("untitled".into());
        with_stack(pattern.is_deep, || lock(&self.0, py).open(pattern.document.clone(), name)).map_err(exception)
    }
}

#[pyclass(frozen, name = "_Command", module = "life")]
pub struct Command {
    session: Arc<Mutex<Session>>,
    command: &'static life_script::Command,
    may_take_long: bool,
}

#[pymethods]
impl Command {
    #[pyo3(signature = (*arguments))]
    fn __call__(&self, py: Python<'_>, arguments: &Bound<'_, PyTuple>) -> PyResult<Py<PyAny>> {
        let arguments = arguments.iter().map(|argument| from_python(&argument)).collect::<PyResult<Vec<_>>>()?;
        let session = &mut *lock(&self.session, py);
        let mut call_until = |cancel: &Cancel| {
            let unlimited = std::mem::replace(&mut session.cancel, cancel.clone());
            let result = session.call(self.command, &arguments);
            session.cancel = unlimited;
            result
        };
        let is_aborted = |error: &anyhow::Error| error.to_string() == ABORTED;
        let result = if self.may_take_long {
            match without_gil(py, false, || call_until(&Cancel::new().or_after(MOMENT))) {
                Err(error) if is_aborted(&error) => interruptible(py, |cancel| Ok(call_until(cancel)))?,
                result => result,
            }
        } else {
            with_stack(false, || session.call(self.command, &arguments))
        };
        let raised = |error| {
            if is_aborted(&error) { PySystemExit::new_err(0) } else { PyRuntimeError::new_err(error.to_string()) }
        };
        to_python(result.map_err(raised)?.for_python(), py)
    }
}

fn from_python(value: &Bound<'_, PyAny>) -> PyResult<Value> {
    Ok(match () {
        () if value.is_instance_of::<PyInt>() => Value::Whole(value.extract()?),
        // A list of `glife` evolves when it is indexed, so its items are read directly.
        () if let Ok(list) = value.cast::<PyList>() => {
            Value::Numbers(list.iter().map(|item| whole(&item)).collect::<PyResult<_>>()?)
        }
        () if value.is_instance_of::<PyString>() => Value::Text(value.extract()?),
        () if value.is_instance_of::<PyFloat>() => Value::Fraction(value.extract()?),
        () if value.is_none() => Value::Nothing,
        () => value.extract().map(Value::Whole).or_else(|_| value.extract().map(Value::Numbers))?,
    })
}

/// As in Golly, a fraction in a list is cut to a whole number.
fn whole(item: &Bound<'_, PyAny>) -> PyResult<i64> {
    item.cast::<PyFloat>().map_or_else(|_| item.extract(), |fraction| Ok(fraction.value() as i64))
}

fn to_python(value: Value, py: Python<'_>) -> PyResult<Py<PyAny>> {
    match value {
        Value::Nothing => Ok(py.None()),
        Value::Flag(flag) => flag.into_py_any(py),
        Value::Whole(number) => number.into_py_any(py),
        Value::Fraction(number) => number.into_py_any(py),
        Value::Text(text) => text.into_py_any(py),
        Value::Numbers(numbers) => numbers.into_py_any(py),
        Value::Texts(texts) => texts.into_py_any(py),
        Value::Several { tuple } => {
            PyTuple::new(py, tuple.into_iter().map(|value| to_python(value, py)).collect::<PyResult<Vec<_>>>()?)?
                .into_py_any(py)
        }
    }
}
