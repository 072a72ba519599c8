//! What can go wrong, as opposed to what a search can find out.
//!
//! What the reader says is data: an [`InputError`] is a [`Fault`], a place and some [`Remedy`]s, and what it says of a
//! puzzle that it does accept is a [`Note`]. Each has its words in English and in Chinese beside it.

mod fault;
mod input;
mod note;
mod remedy;
mod words;

use std::fmt;
use std::path::PathBuf;

use tilehop_base::message;
use tilehop_base::words::Message;
pub(crate) use tilehop_base::words::{Setting, Word};

pub(crate) use self::fault::*;
pub use self::input::{InputError, Place};
pub(crate) use self::note::{ColumnUse, Departure, Note};
pub(crate) use self::remedy::{Purpose, Remedy};
pub(crate) use self::words::{CellPlace, Subject};

/// A failure of the [`Solver`](crate::Solver). An unsolvable puzzle or a spent limit is an
/// [`Answer`](crate::Answer), not an error.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The cache folder could not be read or written, in an operation whose purpose is the cache.
    #[non_exhaustive]
    Cache {
        /// The file or folder at fault.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// A checkpoint is damaged, is for another puzzle, or cannot be read or written.
    #[non_exhaustive]
    Checkpoint {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: Message,
    },
    /// The [`Workers`](crate::Workers) failed, or what passed between them and the proof is unusable.
    Workers(String),
    /// The request cannot be met on this board or within these limits.
    Refused(Message),
    /// A limit cut short work that has no partial result.
    Stopped(crate::Limit),
    /// A result failed its own check. This is a bug in tilehop; no answer is given in its place.
    Internal(String),
}

impl From<crate::Limit> for Error {
    fn from(limit: crate::Limit) -> Self {
        Self::Stopped(limit)
    }
}

impl Error {
    /// What went wrong as data, for its code or for another language.
    pub fn reason(&self) -> Message {
        let shown = |path: &PathBuf| path.display().to_string();
        match self {
            Self::Cache { path, cause } => {
                let cause = std::io::Error::new(cause.kind(), cause.to_string());
                message!(
                    "cache",
                    [path = shown(path), cause],
                    "cannot use {path}: {cause}",
                    "无法使用 {path}：{cause}"
                )
            }
            Self::Checkpoint { path, cause } => message!(
                "checkpoint",
                [path = shown(path), cause = cause.clone()],
                "cannot use the checkpoint {path}: {cause}",
                "无法使用检查点 {path}：{cause}"
            ),
            Self::Workers(cause) => {
                message!(
                    "workers",
                    [cause = cause.clone()],
                    "the workers failed: {cause}",
                    "工作进程出错：{cause}"
                )
            }
            Self::Refused(reason) => reason.clone(),
            Self::Stopped(limit) => (*limit).into(),
            Self::Internal(cause) => message!(
                "internal",
                [cause = cause.clone()],
                "internal error, please report it with the puzzle: {cause}",
                "内部错误，请连同题目一起报告：{cause}"
            ),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason())
    }
}

impl std::error::Error for Error {}
