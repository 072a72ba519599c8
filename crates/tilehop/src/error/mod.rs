//! What can go wrong, as opposed to what a search can find out.
//!
//! What the reader says is data: an [`InputError`] is a [`Fault`], a place and some [`Remedy`]s, and what it says of a
//! puzzle that it does accept is a [`Note`]. Each displays in the English of the command.

mod fault;
mod input;
mod note;
mod remedy;
mod words;

use std::path::PathBuf;

pub(crate) use self::fault::*;

pub use self::input::{InputError, Place};
pub(crate) use self::note::{ColumnUse, Departure, Note};
pub(crate) use self::remedy::{Purpose, Remedy, Setting};
pub use self::words::is_unprintable;
pub(crate) use self::words::{CellPlace, Subject, Word, counted, grouped, in_bytes, quoted};

/// A failure of the [`Solver`](crate::Solver). An unsolvable puzzle or a spent limit is an
/// [`Answer`](crate::Answer), not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The cache folder could not be read or written, in an operation whose purpose is the cache.
    #[error("cannot use {}: {cause}", path.display())]
    #[non_exhaustive]
    Cache {
        /// The file or folder at fault.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// A checkpoint is damaged, is for another puzzle, or cannot be read or written.
    #[error("cannot use the checkpoint {}: {cause}", path.display())]
    #[non_exhaustive]
    Checkpoint {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The [`Workers`](crate::Workers) failed, or what passed between them and the proof is unusable.
    #[error("the workers failed: {0}")]
    Workers(String),
    /// The request cannot be met on this board or within these limits.
    #[error("{0}")]
    Refused(String),
    /// A limit cut short work that has no partial result.
    #[error("{0}")]
    Stopped(crate::Limit),
    /// A result failed its own check. This is a bug in tilehop; no answer is given in its place.
    #[error("internal error, please report it with the puzzle: {0}")]
    Internal(String),
}

impl From<crate::Limit> for Error {
    fn from(limit: crate::Limit) -> Self {
        Self::Stopped(limit)
    }
}
