//! Results under the keys of their JSON. The command prints them, Python's classes are filled from them, and TypeScript's
//! types are made from them, with these comments.

mod context;
mod explanation;
mod games;
mod progress;
mod results;
mod sets;

use serde::Serialize;
use tilehop::Message;

pub use self::context::{Context, worded};
pub use self::explanation::{ExplanationReport, TrialReport};
pub use self::games::{CheckReport, ReviewReport};
pub use self::progress::{Progress, Stage};
pub use self::results::{MovesReport, NextMoveReport, ResultReport, Status};
pub use self::sets::{CensusReport, ScrambleReport};
use crate::answer::Answered;
use crate::games::{CheckStatus, Finding};
use crate::question::Question;
use crate::request::Command;

/// The result of any command that has one.
#[derive(Serialize)]
#[serde(untagged)]
#[allow(missing_docs, reason = "their types explain them")]
pub enum Report<'a> {
    Result(ResultReport<'a>),
    Check(CheckReport<'a>),
    Review(ReviewReport<'a>),
    Explanation(ExplanationReport<'a>),
    Census(CensusReport<'a>),
    Estimate(u64),
    Nothing,
}

impl<'a> Report<'a> {
    /// The report of what was `answered` to a `question`.
    pub fn new(question: &'a Question, answered: &'a Answered, context: Context<'a>) -> Self {
        let puzzle = &question.puzzle;
        match answered {
            Answered::Solve { outcome, solutions } => {
                Self::Result(ResultReport::new(puzzle, outcome, solutions.as_ref(), context))
            }
            Answered::Hint(hint) => Self::Result(ResultReport::of_hint(puzzle, hint, context)),
            Answered::Review(review) => Self::Review(ReviewReport::new(question.reviewed(), review, context)),
            Answered::Check(finding) => Self::Check(CheckReport::new(finding, context)),
            Answered::Explain { explanation, trace } => {
                Self::Explanation(ExplanationReport::new(explanation, trace, context))
            }
            Answered::Estimate(estimate) => Self::Estimate(*estimate),
            Answered::Census(census) => Self::Census(CensusReport::new(census, context)),
            Answered::Built => Self::Nothing,
        }
    }

    /// What a `command` knows if a limit came before its puzzle was read. Some commands have no such result.
    pub fn unread(command: Command, reason: &Message, context: Context<'a>) -> Option<Self> {
        Some(match command {
            Command::Solve => Self::Result(ResultReport::unsolved(reason, context)),
            Command::Hint => Self::Result(ResultReport {
                next: Some(Vec::new()),
                ..ResultReport::unsolved(reason, context)
            }),
            Command::Check => {
                Self::Check(CheckReport::new(&Finding::new(CheckStatus::Unknown, reason.clone()), context))
            }
            Command::Review => Self::Review(ReviewReport::unread(reason, context)),
            Command::Explain => Self::Explanation(ExplanationReport::unread(reason, context)),
            Command::Census => Self::Census(CensusReport::unread(reason, context)),
            _ => return None,
        })
    }
}
