//! The library's `Workers`, as an object of python/tilehop/cluster.py.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tilehop::{Cancel, Workers};

/// Stops a search from another thread.
#[pyclass(frozen, weakref, module = "tilehop._core")]
pub struct Flag(pub Cancel);

#[pymethods]
impl Flag {
    #[new]
    fn new() -> Self {
        Self(Cancel::new())
    }

    fn set(&self) {
        self.0.cancel();
    }
}

/// Workers that are reached through the methods of a Python object.
pub struct Remote {
    object: Py<PyAny>,
    /// The first exception, to be raised as it was.
    failure: Mutex<Option<PyErr>>,
}

impl Remote {
    pub fn new(object: Py<PyAny>) -> Self {
        Self { object, failure: Mutex::new(None) }
    }

    pub fn failure(&self) -> Option<PyErr> {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    fn call<R>(&self, call: impl FnOnce(&Bound<PyAny>) -> PyResult<R>) -> Result<R, String> {
        Python::attach(|py| call(self.object.bind(py))).map_err(|error| {
            self.failure.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
            "Python raised an exception".into()
        })
    }
}

impl Workers for Remote {
    fn threads(&self) -> Result<usize, String> {
        self.call(|object| object.call_method0("threads")?.extract())
    }

    fn submit(&self, parcels: Vec<Vec<u8>>) -> Result<(), String> {
        self.call(|object| {
            let parcels: Vec<_> = parcels.iter().map(|parcel| PyBytes::new(object.py(), parcel)).collect();
            object.call_method1("submit", (parcels,)).map(drop)
        })
    }

    fn reports(&self) -> Result<Vec<Vec<u8>>, String> {
        self.call(|object| object.call_method0("reports")?.extract())
    }

    fn withdraw(&self) {
        // An exception here is kept, and raised only if the proof fails.
        let _ = self.call(|object| object.call_method0("withdraw").map(drop));
    }
}
