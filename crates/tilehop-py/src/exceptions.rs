//! Failures as Python's built-in exceptions, and notes as its warnings.

use std::ffi::CString;
use std::io;

use pyo3::exceptions::{
    PyMemoryError, PyRuntimeError, PyTimeoutError, PyTypeError, PyUserWarning, PyValueError,
};
use pyo3::prelude::*;
use tilehop::Limit;
use tilehop_base::words::Wording;
use tilehop_common::failure::{Cause, Failure};

/// The exception for a `failure`. Its attribute `code` is the kind of its reason.
pub fn raised(py: Python, failure: impl Into<Failure>, wording: Wording) -> PyErr {
    raised_with_notes(py, &failure.into(), wording, &[])
}

/// The same, followed by the `notes` on the reading, which may be what explains it.
pub fn raised_with_notes(py: Python, failure: &Failure, wording: Wording, notes: &[String]) -> PyErr {
    let text = [&[wording.text(failure)], notes].concat().join(wording.pick("; ", "；"));
    let error = match failure.cause {
        Cause::Invalid => PyValueError::new_err(text),
        Cause::Usage => PyTypeError::new_err(text),
        Cause::Io(kind) => io::Error::new(kind, text).into(),
        Cause::Stopped(Limit::Time) => PyTimeoutError::new_err(text),
        Cause::Stopped(Limit::Memory) => PyMemoryError::new_err(text),
        Cause::Stopped(_) | Cause::Other => PyRuntimeError::new_err(text),
    };
    error.value(py).setattr("code", failure.reason.code()).err().unwrap_or(error)
}

/// Raises the error of a result.
pub trait OrRaise<T> {
    fn or_raise(self, py: Python, wording: Wording) -> PyResult<T>;
}

impl<T, E: Into<Failure>> OrRaise<T> for Result<T, E> {
    fn or_raise(self, py: Python, wording: Wording) -> PyResult<T> {
        self.map_err(|error| raised(py, error, wording))
    }
}

/// Issues as warnings what the command would print as notes. They point at the caller of the package's function, which
/// calls this module through one helper.
pub fn warn(py: Python, notes: impl IntoIterator<Item = impl AsRef<str>>) -> PyResult<()> {
    notes.into_iter().try_for_each(|note| {
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(note.as_ref().replace('\0', " "))?, 3)
    })
}
