//! The `status` and the `reason` of a result.

use tilehop::unstable::GOAL_ADVICE;
use tilehop::{Answer, Hint, InputError, Letters, Limit, Move, MoveList, Position, Puzzle, Verdict};

use crate::costs::{CostCounter, extent};
use crate::words::has_letters;

/// The status and the reason of a puzzle's answer.
pub fn of_answer(answer: &Answer) -> (&'static str, Option<String>) {
    match answer {
        Answer::Optimal(_) => ("optimal", None),
        Answer::Unsolvable(reason) => ("unsolvable", Some(reason.to_string())),
        Answer::Bounded(bounds) => ("bounded", Some(bounds.limit.to_string())),
    }
}

/// The reason of a result whose answer is proven, but whose count of solutions a `limit` stopped.
pub fn of_stopped_count(limit: Limit) -> String {
    format!("the shortest solutions were not all counted, as {limit}")
}

/// The status and the reason of a hint, which are those of its answer unless only some of the moves are unproven.
pub fn of_hint(hint: &Hint) -> (&'static str, Option<String>) {
    let (status, reason) = of_answer(&hint.outcome.answer);
    (status, reason.or(hint.limit.map(of_unproven_distances)))
}

pub(crate) fn of_unproven_distances(limit: Limit) -> String {
    format!("not every distance is proven, as {limit}")
}

/// The estimate of a proof's time in whole seconds, if the answer has one.
pub fn proof_seconds(answer: &Answer) -> Option<f64> {
    match answer {
        Answer::Bounded(bounds) => bounds.proof_time.map(|time| time.as_secs_f64().ceil()),
        _ => None,
    }
}

/// The part of a `reason` that names other goals, as a note of its own.
pub fn goal_advice(reason: &str) -> Option<String> {
    reason.rfind(GOAL_ADVICE).map(|at| format!("the puzzle is unsolvable, but {}", &reason[at..]))
}

/// What to say of scrambles at a distance that are not uniform.
pub const UNEVEN_SCRAMBLES: &str =
    "the distance is exact, but the positions come from random walks, so some are likelier than others";

/// What `check` finds.
pub struct Finding {
    /// One word.
    pub status: &'static str,
    /// Why, for a person.
    pub reason: String,
    /// Whether the puzzle is solvable or the moves reach the goal, if that is known.
    pub holds: Option<bool>,
    /// How many of the moves were legal.
    pub length: Option<u64>,
    /// What they cost, if the puzzle has a metric or weights.
    pub cost: Option<u64>,
    /// Where the legal moves end.
    pub end: Option<Position>,
}

impl Finding {
    /// Whether a puzzle is solvable.
    pub fn of_verdict(verdict: Verdict) -> Self {
        let (status, reason, holds) = match verdict {
            Verdict::Solvable(reason) => ("solvable", reason, Some(true)),
            Verdict::Unsolvable(reason) => ("unsolvable", reason.to_string(), Some(false)),
            Verdict::Unknown(limit) => ("unknown", format!("only a search can tell, and {limit}"), None),
        };
        Self { status, reason, holds, length: None, cost: None, end: None }
    }

    /// Whether `moves` solve `puzzle`. `visit` is shown each that is legal.
    pub fn of_moves(
        puzzle: &Puzzle,
        moves: &str,
        letters: Letters,
        mut visit: impl FnMut(Move),
    ) -> Result<Self, InputError> {
        let (list, mut length) = (MoveList::read(moves, puzzle)?, 0);
        let mut counter = puzzle.has_cost().then(|| CostCounter::new(puzzle));
        let (end, illegal) = list.play_with(letters, |step| {
            visit(step);
            counter.iter_mut().for_each(|counter| counter.add(step));
            length += 1;
        })?;
        let cost = counter.map(|counter| counter.total());
        let count = extent(puzzle, cost.unwrap_or(length), length as usize);
        let (status, mut reason) = match illegal {
            Some(illegal) => ("illegal", illegal.to_string()),
            None if puzzle.is_goal(&end) => ("reached", format!("the goal is reached after {count}")),
            None => ("not-reached", format!("after {count} the position is not the goal")),
        };
        let (holds, (other, name)) = (status == "reached", opposite(letters));
        if !holds
            && has_letters(puzzle.board())
            && matches!(list.play(other), Ok(Ok(end)) if puzzle.is_goal(&end))
        {
            reason += &format!("; with --letters {name} the moves do reach the goal");
        }
        Ok(Self { status, reason, holds: Some(holds), length: Some(length), cost, end: Some(end) })
    }
}

/// The other meaning of the letters, and its name.
pub(crate) fn opposite(letters: Letters) -> (Letters, &'static str) {
    if letters == Letters::Tile { (Letters::Blank, "blank") } else { (Letters::Tile, "tile") }
}
