//! Pictures of solutions, reviews, scrambles and censuses, for the `tilehop` command, Python package and site. Only they
//! should depend on this crate: what it exports may change in any release.
//!
//! ```text
//! board -> layout (where cells are, how tokens travel) -> svg (the pieces) -> strip, animation, sheet, scene -> page
//! ```

#[cfg(feature = "files")]
mod animation;
mod chart;
mod colours;
#[cfg(feature = "files")]
mod files;
mod geometry;
mod graph_drawing;
mod layout;
mod page;
#[cfg(feature = "files")]
mod raster;
mod scene;
mod sheet;
mod strip;
mod summary;
mod svg;
mod text_size;
mod tree;
pub mod words;

pub use chart::chart;
#[cfg(feature = "files")]
pub use files::{Picture, PictureFormat};
pub use page::page;
pub use scene::Scene;
pub use sheet::{check_sheet, sheet};
pub use strip::{ends, strip};
pub use summary::{AnswerSummary, ReviewMarks};
pub use tree::tree;

/// Why there is no picture.
#[derive(Debug, thiserror::Error)]
pub enum DrawError {
    /// There is too much to show.
    #[error("{what} holds up to {max_moves} moves on this board, and the solution has {moves}")]
    TooLong {
        /// The kind of picture.
        what: &'static str,
        /// The most moves that the picture holds.
        max_moves: usize,
        /// The moves of the solution.
        moves: usize,
    },
    /// The cells would be too small to see.
    #[error("the board is too large for {0}")]
    TooLarge(&'static str),
    /// There are too many puzzles for a sheet.
    #[error("a sheet holds up to {0} puzzles of this board")]
    TooMany(usize),
    /// The drawing was cancelled.
    #[error("the drawing was interrupted")]
    Cancelled,
    /// A library failed.
    #[error("cannot draw: {0}")]
    Failed(String),
}

impl DrawError {
    fn failed(cause: impl ToString) -> Self {
        Self::Failed(cause.to_string())
    }
}
