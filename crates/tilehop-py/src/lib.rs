//! `tilehop._core`: the library as python/tilehop uses it. python/tilehop/_core.pyi has the signatures.

mod calls;
mod cluster;
mod engine;
mod exceptions;
mod games;
mod listing;
mod pictures;
mod question;
mod rows;
mod sets;
mod textbook;

use pyo3::prelude::*;

pub(crate) use crate::exceptions::{invalid, raised};

#[pymodule]
mod _core {
    #[pymodule_export]
    use crate::cluster::Flag;
    #[pymodule_export]
    use crate::engine::Engine;
    #[pymodule_export]
    use crate::games::{check, hint, positions, review, spell};
    #[pymodule_export]
    use crate::listing::Listing;
    #[pymodule_export]
    use crate::pictures::{draw_census, draw_ends, draw_moves, draw_tree, export_drawing, export_moves};
    #[pymodule_export]
    use crate::question::{decode, scenario, validate};
    #[pymodule_export]
    use crate::sets::{distances, scramble};
    #[pymodule_export]
    use crate::textbook::{estimate, explain};
    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "it is Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
