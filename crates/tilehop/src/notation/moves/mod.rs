//! Moves as people write them: letters, tokens to push, or pairs of cells.
//!
//! The moves are found within what was [`printed`], read as [`items`], and made by a [`list`]. [`writing`] goes
//! the other way.

mod items;
mod letters;
mod list;
mod printed;
mod writing;

pub use self::letters::Letters;
pub use self::list::MoveList;
