//! The limits that can stop work early.

use std::fmt;

/// What stopped a piece of work early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The time limit passed.
    Time,
    /// Going on needed more memory than was allowed.
    Memory,
    /// [`Cancel::cancel`](crate::Cancel::cancel) was called.
    Cancelled,
    /// A solution would have had more than 100,000,000 moves, so none was built.
    Length,
}

/// The most moves in a solution or a list of moves. At 8 bytes each, more would not fit an ordinary memory.
pub(crate) const MAX_MOVES: usize = 100_000_000;

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::Cancelled => "the work was interrupted",
            Self::Length => "a solution would have more than 100,000,000 moves",
        })
    }
}
