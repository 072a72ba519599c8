//! `tilehop._core`: the library as python/tilehop uses it. python/tilehop/_core.pyi has the signatures.

mod calls;
mod cluster;
mod engine;
mod pictures;
mod question;

use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use tilehop::{Error, Limit};

#[pymodule]
mod _core {
    #[pymodule_export]
    use crate::cluster::Flag;
    #[pymodule_export]
    use crate::engine::Engine;
    #[pymodule_export]
    use crate::pictures::{draw_census, draw_ends, draw_solution};
    #[pymodule_export]
    use crate::question::{decode, role, validate};
    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "it is Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}

/// Bad input, in the command's words.
fn invalid(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

fn raised(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Refused(_) | Error::Checkpoint { .. } => invalid(message),
        Error::Cache { .. } => PyOSError::new_err(message),
        Error::Stopped(Limit::Time) => PyTimeoutError::new_err(message),
        Error::Stopped(Limit::Memory) => PyMemoryError::new_err(message),
        _ => PyRuntimeError::new_err(message),
    }
}
