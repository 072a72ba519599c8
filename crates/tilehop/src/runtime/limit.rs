//! The limits that can stop work early.

use std::fmt;

use tilehop_base::words::{Coded, Message, Say, Wording};
use tilehop_base::write_in;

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

impl Say for Limit {
    fn say(&self, wording: Wording, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time => write_in!(f, wording, [], "the time limit was reached", "已到时间上限"),
            Self::Memory => write_in!(f, wording, [], "the memory limit was reached", "已到内存上限"),
            Self::Cancelled => write_in!(f, wording, [], "the work was interrupted", "计算被中断"),
            Self::Length => write_in!(
                f,
                wording,
                [],
                "a solution would have more than 100,000,000 moves",
                "解将超过 100,000,000 步"
            ),
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.say(Wording::default(), f)
    }
}

impl From<Limit> for Message {
    fn from(limit: Limit) -> Self {
        let code = match limit {
            Limit::Time => "time-limit",
            Limit::Memory => "memory-limit",
            Limit::Cancelled => "interrupted",
            Limit::Length => "length-limit",
        };
        limit.with_code(code)
    }
}
