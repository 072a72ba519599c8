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
mod error;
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
mod words;

pub use chart::chart;
pub use error::{DrawError, PictureKind};
#[cfg(feature = "files")]
pub use files::{Picture, PictureFormat, unwritten};
pub use page::page;
pub use scene::Scene;
pub use sheet::{check_sheet, sheet};
pub use strip::{ends, strip};
pub use summary::{AnswerSummary, ReviewMarks};
pub use tree::tree;
