//! A request, made from keywords and checked at once.

use std::path::{Path, PathBuf};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyType};
use serde::Deserialize;
use serde::de::value::StrDeserializer;
use tilehop::Language;
use tilehop_base::words::{Interface, Wording};
use tilehop_common::encoding::{self, system_language};
use tilehop_common::failure::Result;
use tilehop_common::files;
use tilehop_common::request::{self, Command, Document, DocumentName, Job, name_of};

use crate::exceptions::OrRaise;
use crate::values::value_of;

/// The options whose value is a path even if it is a string.
const PATHS: [&str; 4] = ["map", "scenario", "checkpoint", "cache_dir"];

/// It pickles with the texts of its files, so that it means the same later and on a cluster's workers.
#[pyclass(frozen, module = "tilehop._core")]
pub struct Request {
    given: request::Request,
    pub job: Job,
}

#[pymethods]
impl Request {
    /// `plain` turns a value of any other type into a built-in one.
    #[new]
    fn new(command: &str, options: &Bound<PyDict>, plain: &Bound<PyAny>) -> PyResult<Self> {
        let command = Command::deserialize(StrDeserializer::<serde::de::value::Error>::new(command));
        let mut given =
            request::Request::new(command.map_err(|error| PyValueError::new_err(error.to_string()))?);
        for (name, value) in options.copy()? {
            let name = name.cast::<PyString>()?.to_cow()?;
            let may_be_path =
                PATHS.contains(&&*name) || (name == "graph" && !value.is_instance_of::<PyString>());
            match may_be_path.then(|| value.extract::<PathBuf>()) {
                Some(Ok(path)) => given.set_path(&name, path),
                _ => given.set(&name, value_of(&value, plain)?),
            }
        }
        Self::validated(options.py(), given)
    }

    /// The code of the language of its messages.
    #[getter]
    fn lang(&self) -> &'static str {
        name_of(self.job.wording.language)
    }

    #[classmethod]
    fn restored(class: &Bound<PyType>, json: &str) -> PyResult<Self> {
        let given = serde_json::from_str(json).map_err(|error| PyValueError::new_err(error.to_string()))?;
        Self::validated(class.py(), given)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let mut given = self.given.clone();
        given.set("lang", self.lang());
        let json = serde_json::to_string(&given).map_err(|error| PyValueError::new_err(error.to_string()))?;
        Ok((py.get_type::<Self>().getattr("restored")?, (json,)))
    }
}

impl Request {
    fn validated(py: Python, mut given: request::Request) -> PyResult<Self> {
        let wording = given.wording(Interface::Python, system_language);
        let job = given.validate(wording, &load).or_raise(py, wording)?;
        encoding::named(job.encoding.as_deref()).or_raise(py, wording)?;
        Ok(Self { given, job })
    }

    pub fn wording(&self) -> Wording {
        self.job.wording
    }
}

fn load(path: &Path, encoding: Option<&str>) -> Result<Document> {
    let encoding = encoding::named(encoding)?;
    let (file, length) = files::open(path)?;
    files::read(file, length, DocumentName::of(path), encoding)
}

/// Whether messages are in Chinese, given this value of the option `lang`.
#[pyfunction]
pub fn is_chinese(lang: &Bound<PyAny>) -> bool {
    let mut request = request::Request::new(Command::Read);
    request.set("lang", lang.extract::<String>().ok());
    request.wording(Interface::Python, system_language).language == Language::Chinese
}
