//! Errors as Python's built-in exceptions.

use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use tilehop::{Error, Limit};

/// The exception for bad input, with the command's message.
pub fn invalid(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// The Python exception for an error of the library.
pub fn raised(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Refused(_) | Error::Checkpoint { .. } => invalid(message),
        Error::Cache { .. } => PyOSError::new_err(message),
        Error::Stopped(Limit::Time) => PyTimeoutError::new_err(message),
        Error::Stopped(Limit::Memory) => PyMemoryError::new_err(message),
        _ => PyRuntimeError::new_err(message),
    }
}
