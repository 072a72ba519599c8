//! `tilehop._core`: the library as python/tilehop uses it. python/tilehop/_core.pyi has the signatures.

mod arrays;
mod calls;
mod cluster;
mod engine;
mod entries;
mod exceptions;
mod listing;
mod pictures;
mod request;
mod scrambles;
mod sets;
mod values;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    #[pymodule_export]
    use crate::arrays::distances;
    #[pymodule_export]
    use crate::cluster::Flag;
    #[pymodule_export]
    use crate::engine::Engine;
    #[pymodule_export]
    use crate::entries::Entry;
    #[pymodule_export]
    use crate::listing::Listing;
    #[pymodule_export]
    use crate::pictures::Subject;
    #[pymodule_export]
    use crate::request::{Request, is_chinese};
    #[pymodule_export]
    use crate::scrambles::scramble;
    #[pymodule_export]
    use crate::sets::{solve_many, solve_piece, unsolved};
    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "it is Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
