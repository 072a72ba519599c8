//! What a solver finds out. A bound, a solution and a proven optimum are different types.

use std::fmt;
use std::time::Duration;

use num_bigint::BigUint;
use tilehop_base::message;
use tilehop_base::words::Message;

use crate::model::{Move, Position, Solution};
use crate::runtime::Limit;

/// An answer, and what it took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// What is known about the puzzle.
    pub answer: Answer,
    /// The positions that the searches generated. With [`Method::Auto`](crate::Method::Auto) it may differ from run to run.
    pub nodes: u64,
    /// The time taken, table building included.
    pub elapsed: Duration,
    /// With a textbook [`Method`](crate::Method): the positions whose moves were tried.
    pub expanded: Option<u64>,
    /// With a textbook method: the most positions that were held at once.
    pub stored: Option<u64>,
}

impl Outcome {
    #[inline]
    pub(crate) fn new(answer: Answer, nodes: u64, elapsed: Duration) -> Self {
        Self { answer, nodes, elapsed, expanded: None, stored: None }
    }
}

/// What is known about a puzzle's shortest solution: the one of least [cost](Solution::cost). Bounds and distances are costs too.
#[derive(Clone, Debug)]
pub enum Answer {
    /// Here is one.
    Optimal(Shortest),
    /// There is none.
    Unsolvable(Reason),
    /// A limit stopped the work first.
    Bounded(Bounds),
}

impl Answer {
    /// The best solution found, proven shortest or not.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Optimal(shortest) => Some(shortest.solution()),
            Self::Unsolvable(_) => None,
            Self::Bounded(bounds) => bounds.best.as_ref(),
        }
    }

    /// No solution is shorter than this. It is `None` when there is no solution at all.
    pub fn lower_bound(&self) -> Option<u64> {
        match self {
            Self::Optimal(shortest) => Some(shortest.solution().cost()),
            Self::Unsolvable(_) => None,
            Self::Bounded(bounds) => Some(bounds.lower),
        }
    }

    /// The cost of [`Self::solution`].
    pub(crate) fn cost(&self) -> Option<u64> {
        self.solution().map(Solution::cost)
    }

    /// What stopped the work.
    pub(crate) fn limit(&self) -> Option<Limit> {
        if let Self::Bounded(bounds) = self { Some(bounds.limit) } else { None }
    }
}

/// A solution that is proven shortest: none has a lower [cost](Solution::cost). Only the solver can make one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortest(pub(crate) Solution);

impl Shortest {
    /// The solution.
    pub fn solution(&self) -> &Solution {
        &self.0
    }
}

/// What was proven and found before a limit stopped the work.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bounds {
    /// No solution is shorter than this.
    pub lower: u64,
    /// The shortest solution found, which is not proven shortest.
    pub best: Option<Solution>,
    /// What stopped the work.
    pub limit: Limit,
    /// About how much longer the same threads and memory would take to prove `best` shortest. It is `None` while that
    /// would be a guess. The proof takes less if there is a shorter solution.
    pub proof_time: Option<Duration>,
}

/// An outcome, and how many shortest solutions there are.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tally {
    /// What is known about the puzzle.
    pub outcome: Outcome,
    /// The count, or what stopped it.
    pub solutions: Result<Count, Limit>,
}

/// An outcome, and where each move from the start would leave the puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// What is known about the puzzle. Its nodes and its time are those of the whole hint.
    pub outcome: Outcome,
    /// Every legal move, best first, beginning with that of the outcome's solution. An unsolvable puzzle has none.
    pub next: Vec<NextMove>,
    /// What stopped the work, if the distance after some move is not proven.
    pub limit: Option<Limit>,
}

/// A legal move, and what is known of the distance to the goal after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NextMove {
    /// The move. A slide goes from its last token to the blank, and [`Puzzle::steps_of`](crate::Puzzle::steps_of) has its steps.
    pub step: Move,
    /// Whether a shortest solution begins with it, if that is proven either way.
    pub best: Option<bool>,
    /// The length of the shortest solution found after it.
    pub length: Option<u64>,
    /// That solution's cost.
    pub cost: Option<u64>,
    /// No solution after it costs less than this.
    pub lower_bound: u64,
}

/// How far from the goal some moves were at each step.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// What is known about the puzzle from its start. If the moves reach the goal, its solution is no longer
    /// than they are. Its nodes and its time are those of the whole review.
    pub outcome: Outcome,
    /// The distance of the start and of the position after each move, where that is proven. A slide of the multi-tile
    /// metric is one move.
    pub distances: Vec<Option<u64>>,
    /// The numbers, from 1, of the moves that are proven to bring the goal no nearer, or with weights, less near
    /// than they cost.
    pub wasted: Vec<usize>,
    /// What stopped the work, if some distance is not proven.
    pub limit: Option<Limit>,
}

/// How many positions lie at each distance from a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The count at each distance, from 0. Each is exact, even if the census is not complete.
    pub counts: Vec<u64>,
    /// Up to 100 of the positions at the last of those distances.
    pub hardest: Vec<Position>,
    /// Whether every position that can reach the goal is counted.
    pub complete: bool,
    /// What cut the census short of the depth that was asked for.
    pub limit: Option<Limit>,
}

impl Census {
    /// The sum of the counts.
    pub fn total(&self) -> u64 {
        self.counts.iter().sum()
    }
}

/// A number of any size. It displays in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        (&self.0).try_into().ok()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Why a puzzle has no solution. It displays as its [message](Self::message) does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    cause: Message,
    pub(crate) other_goals: Option<Message>,
}

impl Reason {
    pub(crate) fn new(cause: Message) -> Self {
        Self { cause, other_goals: None }
    }

    /// The cause, and then any [other goals](Self::other_goals).
    pub fn message(&self) -> Message {
        let cause = self.cause.clone();
        match self.other_goals.clone() {
            Some(advice) => {
                message!(self.cause.code(), [cause, advice], "{cause}; {advice}", "{cause}；{advice}")
            }
            None => cause,
        }
    }

    /// If the puzzle came without a goal, which of the other usual goals it can reach.
    pub fn other_goals(&self) -> Option<&Message> {
        self.other_goals.as_ref()
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

/// Whether a puzzle has a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has, for this reason.
    Solvable(Message),
    /// It has none.
    Unsolvable(Reason),
    /// Only a search could tell, and a limit stopped it.
    Unknown(Limit),
}
