//! How a search of a task ended, and the check that makes an answer of it.

use std::time::Duration;

use crate::error::{Error, counted};
use crate::model::{Move, Puzzle, Solution};
use crate::outcome::{Answer, Bounds, Reason, Shortest};
use crate::runtime::Limit;
use crate::search::Step;
use crate::search::textbook::Counts;

pub(super) struct Searched {
    pub result: Finding,
    pub nodes: u64,
    /// Those of a textbook method.
    pub counts: Option<Counts>,
}

impl Searched {
    pub fn new(result: Finding, nodes: u64) -> Self {
        Self { result, nodes, counts: None }
    }
}

pub(super) enum Finding {
    Shortest(Vec<Move>),
    /// No solution of the lengths that were asked about, and how that was seen.
    Nothing(String),
    Stopped {
        lower_bound: u64,
        limit: Limit,
        proof_time: Option<Duration>,
    },
}

impl Finding {
    pub fn not_in_table() -> Self {
        Self::Nothing("a table of every way to bring some of the tokens home has none from this start".into())
    }

    pub fn of_step(step: Step) -> Option<Self> {
        match step {
            Step::Deeper => None,
            Step::Found(moves) => Some(Self::Shortest(moves)),
            Step::Exhausted { positions, from_start } => {
                let (end, other) = if from_start { ("start", "goal") } else { ("goal", "start") };
                let positions = counted(positions, "position");
                Some(Self::Nothing(format!(
                    "a search from the {end} reaches {positions}, and never the {other}"
                )))
            }
        }
    }

    /// Makes an answer of it, replaying any solution on the puzzle itself.
    #[inline]
    pub fn into_answer(self, puzzle: &Puzzle) -> Result<Answer, Error> {
        match self {
            Self::Shortest(moves) => Ok(Answer::Optimal(Shortest(replayed(puzzle, moves)?))),
            Self::Nothing(why) => Ok(Answer::Unsolvable(Reason(why))),
            Self::Stopped { lower_bound, limit, proof_time } => {
                Ok(Answer::Bounded(Bounds { lower: lower_bound, best: None, limit, proof_time }))
            }
        }
    }
}

/// Turns `moves` on the puzzle's task into a solution, by replaying them on the puzzle as it was read.
#[inline]
pub(super) fn replayed(puzzle: &Puzzle, mut moves: Vec<Move>) -> Result<Solution, Error> {
    puzzle.number_as_board(&mut moves);
    checked(puzzle, moves)
}

/// The same for `moves` that are numbered as the board is.
#[inline]
pub(super) fn checked(puzzle: &Puzzle, moves: Vec<Move>) -> Result<Solution, Error> {
    Solution::new(puzzle, moves).map_err(|error| Error::Internal(error.to_string()))
}
