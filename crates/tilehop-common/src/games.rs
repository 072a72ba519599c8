//! A user's own moves: those that are made first, and those that are checked or reviewed.

use std::fmt;

use serde::Serialize;
use tilehop::{
    Answer, Cancel, InputError, Letters, Limit, Message, Move, MoveList, Position, Puzzle, Review, Verdict,
};
use tilehop_base::words::{Say, Setting, Wording};
use tilehop_base::{message, write_in};

use crate::costs::{CostCounter, Extent};
use crate::failure::Result;
use crate::words::has_letters;

/// The moves of a game are kept, and more than this would not fit an ordinary memory together with their distances.
const MAX_GAME_MOVES: usize = 10_000_000;

/// The puzzle that is left after `moves`, all of which must be legal.
pub(crate) fn after(puzzle: &Puzzle, moves: &str, letters: Letters, cancel: &Cancel) -> Result<Puzzle> {
    let list = MoveList::read_until(moves, puzzle, cancel)?;
    let (other_letters, other) = opposite(letters);
    match list.play(letters)? {
        Ok(position) => Ok(puzzle.with_start(position)?),
        Err(illegal) if matches!(list.play(other_letters), Ok(Ok(_))) => Err(message!(
            "illegal-move",
            [illegal = Message::from(illegal), other],
            "{illegal}; with {other} all the moves are legal",
            "{illegal}；若指定 {other}，每一步都合法"
        )
        .into()),
        Err(illegal) => Err(illegal.into()),
    }
}

/// The other meaning of the letters, and the option that gives it.
fn opposite(letters: Letters) -> (Letters, Setting) {
    match letters {
        Letters::Tile => (Letters::Blank, Setting::new("letters", "blank")),
        Letters::Blank => (Letters::Tile, Setting::new("letters", "tile")),
    }
}

/// What `check` or `review` says of a puzzle or of some moves. `unknown` means that a limit came first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "docs/commands.md explains them")]
pub enum CheckStatus {
    Solvable,
    Unsolvable,
    Unknown,
    Reached,
    NotReached,
    Illegal,
}

impl CheckStatus {
    /// Whether the puzzle is solvable or the moves reach the goal, if that is known.
    pub fn holds(self) -> Option<bool> {
        (self != Self::Unknown).then_some(matches!(self, Self::Solvable | Self::Reached))
    }
}

/// In English it is the status itself.
impl Say for CheckStatus {
    fn say(&self, wording: Wording, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solvable => write_in!(f, wording, [], "solvable", "有解"),
            Self::Unsolvable => write_in!(f, wording, [], "unsolvable", "无解"),
            Self::Unknown => write_in!(f, wording, [], "unknown", "未知"),
            Self::Reached => write_in!(f, wording, [], "reached", "已到达"),
            Self::NotReached => write_in!(f, wording, [], "not-reached", "未到达"),
            Self::Illegal => write_in!(f, wording, [], "illegal", "不合法"),
        }
    }
}

/// What `check` finds.
#[derive(Clone, Debug)]
pub struct Finding {
    /// One word.
    pub status: CheckStatus,
    /// Why.
    pub reason: Message,
    /// If the puzzle is unsolvable: which other goals it can reach.
    pub other_goals: Option<Message>,
    /// How many of the moves were legal.
    pub length: Option<u64>,
    /// What they cost, if the puzzle has a metric or weights.
    pub cost: Option<u64>,
    /// Where the legal moves end.
    pub end: Option<Position>,
}

impl Finding {
    /// What is found of a puzzle, with no moves.
    pub fn new(status: CheckStatus, reason: Message) -> Self {
        Self { status, reason, other_goals: None, length: None, cost: None, end: None }
    }

    /// Whether a puzzle is solvable.
    pub(crate) fn of_verdict(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Solvable(reason) => Self::new(CheckStatus::Solvable, reason),
            Verdict::Unsolvable(reason) => Self {
                other_goals: reason.other_goals().cloned(),
                ..Self::new(CheckStatus::Unsolvable, reason.message())
            },
            Verdict::Unknown(limit) => Self::new(
                CheckStatus::Unknown,
                message!(
                    code_of(limit),
                    [limit],
                    "only a search can tell, and {limit}",
                    "只有搜索才能判断，而{limit}"
                ),
            ),
        }
    }

    /// Whether `moves` solve `puzzle`. `visit` is shown each that is legal.
    fn of_moves(
        puzzle: &Puzzle,
        moves: &str,
        letters: Letters,
        cancel: &Cancel,
        mut visit: impl FnMut(Move),
    ) -> Result<Self, InputError> {
        let list = MoveList::read_until(moves, puzzle, cancel)?;
        let mut length = 0;
        let mut counter = puzzle.has_cost().then(|| CostCounter::new(puzzle));
        let (end, illegal) = list.play_with(letters, |step| {
            visit(step);
            for counter in counter.iter_mut() {
                counter.add(step);
            }
            length += 1;
        })?;
        let cost = counter.map(|counter| counter.total());
        let moves = Extent::new(puzzle, cost.unwrap_or(length), length as usize);
        let (status, mut reason) = match illegal {
            Some(illegal) => (CheckStatus::Illegal, illegal.into()),
            None if puzzle.is_goal(&end) => (
                CheckStatus::Reached,
                message!("reached", [moves], "the goal is reached after {moves}", "经过 {moves}到达目标"),
            ),
            None => (
                CheckStatus::NotReached,
                message!(
                    "not-reached",
                    [moves],
                    "after {moves} the position is not the goal",
                    "经过 {moves}之后的局面不是目标"
                ),
            ),
        };
        let (other_letters, other) = opposite(letters);
        if status != CheckStatus::Reached
            && has_letters(puzzle.board())
            && matches!(list.play(other_letters), Ok(Ok(end)) if puzzle.is_goal(&end))
        {
            reason = message!(
                reason.code(),
                [reason = reason.clone(), other],
                "{reason}; with {other} the moves do reach the goal",
                "{reason}；若指定 {other}，这些走法能到达目标"
            );
        }
        Ok(Self { length: Some(length), cost, end: Some(end), ..Self::new(status, reason) })
    }
}

/// Some moves that were read, and what `check` finds of them.
#[derive(Clone, Debug)]
pub struct Game {
    /// The moves up to the first that is illegal, unless they were only checked.
    pub moves: Vec<Move>,
    /// Whether they reach the goal.
    pub finding: Finding,
}

impl Game {
    /// Reads `text` and makes its moves.
    pub fn read(puzzle: &Puzzle, text: &str, letters: Letters, cancel: &Cancel) -> Result<Self> {
        let mut moves = Vec::new();
        let finding = Finding::of_moves(puzzle, text, letters, cancel, |step| {
            if moves.len() <= MAX_GAME_MOVES {
                moves.push(step);
            }
        })?;
        if moves.len() > MAX_GAME_MOVES {
            let reason = message!(
                "too-large",
                [limit = MAX_GAME_MOVES],
                "there are more moves than the limit of {limit} for a review",
                "步数超过了复盘的上限 {limit}"
            );
            return Err(reason.into());
        }
        Ok(Self { moves, finding })
    }

    /// The same, keeping none of them.
    pub(crate) fn checked(puzzle: &Puzzle, text: &str, letters: Letters, cancel: &Cancel) -> Result<Self> {
        Ok(Self { moves: Vec::new(), finding: Finding::of_moves(puzzle, text, letters, cancel, |_| ())? })
    }

    /// What the legal moves cost, which without a metric or weights is their number.
    pub fn cost(&self) -> u64 {
        self.finding.cost.unwrap_or(self.moves.len() as u64)
    }

    /// The reason of the finding, and why the `review` lacks any distances. Its code is that of the latter.
    pub fn reason(&self, review: &Review) -> Message {
        let reason = self.finding.reason.clone();
        match (&review.outcome.answer, review.limit) {
            (Answer::Unsolvable(why), _) => {
                let why = why.message();
                message!(
                    why.code(),
                    [reason, why = why.clone()],
                    "{reason}; the puzzle is unsolvable: {why}",
                    "{reason}；这道题无解：{why}"
                )
            }
            (_, Some(limit)) => {
                message!(
                    code_of(limit),
                    [reason, why = unproven_distances(limit)],
                    "{reason}; {why}",
                    "{reason}；{why}"
                )
            }
            (_, None) => reason,
        }
    }
}

/// Why a hint or a review lacks some distances.
pub fn unproven_distances(limit: Limit) -> Message {
    message!(
        code_of(limit),
        [limit],
        "not every distance is proven, as {limit}",
        "{limit}，所以有些距离未经证明"
    )
}

/// The code of every reason that comes of `limit`.
pub(crate) fn code_of(limit: Limit) -> &'static str {
    Message::from(limit).code()
}
