//! Tables for slides. One slide moves tokens of several patterns, so those would not add up. Instead a table is for a
//! [`colouring`] of all the tokens, and has an entry for each class of positions that [`lines`] describes. The estimate is the
//! greatest. docs/methods.md has the method.

mod build;
mod colouring;
mod lines;
mod plans;

pub(crate) use self::colouring::SlideTable;
pub(crate) use self::lines::{CROSSINGS, Lines, MAX_LINED_CELLS};
pub(super) use self::plans::plans;
pub(crate) use self::plans::{SlideTables, colours_by_strips};
