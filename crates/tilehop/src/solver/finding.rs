//! How a search of a task ended, and the check that makes an answer of it.

use std::time::Duration;

use tilehop_base::messages;
use tilehop_base::words::{Coded, Noun};

use crate::error::Error;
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

messages! {
    /// How a search saw that there is no solution.
    #[derive(Debug)]
    pub(super) enum Absence {
        NotInTable =>
            "a table of every way to bring some of the tokens home has none from this start",
            "表里记着让部分棋子归位的所有办法，其中没有一种从这个初始局面出发";
        FromStart { positions: u64 } [positions = Noun::Position.count(*positions)] =>
            "a search from the start reaches {positions}, and never the goal",
            "从初始局面出发能到达 {positions}，其中没有目标";
        FromGoal { positions: u64 } [positions = Noun::Position.count(*positions)] =>
            "a search from the goal reaches {positions}, and never the start",
            "从目标出发能到达 {positions}，其中没有初始局面";
        NoRoute => "no moves bring the tokens to the cells that want them", "没有走法能把棋子送到需要它们的格子";
        Beyond { longest: u64 } => "every solution has more than {longest} moves", "任何解都超过 {longest} 步";
    }
}

pub(super) enum Finding {
    Shortest(Vec<Move>),
    /// No solution of the lengths that were asked about, and how that was seen.
    Nothing(Absence),
    Stopped {
        lower_bound: u64,
        limit: Limit,
        proof_time: Option<Duration>,
    },
}

impl Finding {
    pub fn not_in_table() -> Self {
        Self::Nothing(Absence::NotInTable)
    }

    pub fn of_step(step: Step) -> Option<Self> {
        match step {
            Step::Deeper => None,
            Step::Found(moves) => Some(Self::Shortest(moves)),
            Step::Exhausted { positions, from_start: true } => {
                Some(Self::Nothing(Absence::FromStart { positions }))
            }
            Step::Exhausted { positions, from_start: false } => {
                Some(Self::Nothing(Absence::FromGoal { positions }))
            }
        }
    }

    /// Makes an answer of it, replaying any solution on the puzzle itself.
    #[inline]
    pub fn into_answer(self, puzzle: &Puzzle) -> Result<Answer, Error> {
        match self {
            Self::Shortest(moves) => Ok(Answer::Optimal(Shortest(replayed(puzzle, moves)?))),
            Self::Nothing(why) => Ok(Answer::Unsolvable(Reason::new(why.with_code("search")))),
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
