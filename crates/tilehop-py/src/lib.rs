//! `tilehop._core`: the library as python/tilehop uses it. python/tilehop/_core.pyi has the signatures.

mod calls;
mod cluster;
mod engine;
mod exceptions;
mod pictures;
mod question;

use pyo3::prelude::*;

pub(crate) use crate::exceptions::{invalid, raised};

#[pymodule]
mod _core {
    #[pymodule_export]
    use crate::cluster::Flag;
    #[pymodule_export]
    use crate::engine::Engine;
    #[pymodule_export]
    use crate::pictures::{draw_census, draw_ends, draw_solution};
    #[pymodule_export]
    use crate::question::{decode, role, scenario, validate};
    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "it is Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
