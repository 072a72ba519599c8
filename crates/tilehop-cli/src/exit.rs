//! The exit codes.

use tilehop::Answer;
use tilehop_common::answer::Answered;
use tilehop_common::games::CheckStatus;
use tilehop_common::question::Question;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Exit {
    #[default]
    Success = 0,
    /// Unsolvable, or moves that do not reach the goal.
    No = 1,
    /// Bad input or usage, or any other failure.
    Invalid = 2,
    /// A limit or Ctrl-C cut the work short.
    Bounded = 3,
}

impl Exit {
    pub fn of(answer: &Answer) -> Self {
        match answer {
            Answer::Optimal(_) => Self::Success,
            Answer::Unsolvable(_) => Self::No,
            Answer::Bounded(_) => Self::Bounded,
        }
    }

    pub fn of_answered(question: &Question, answered: &Answered) -> Self {
        match answered {
            Answered::Solve { solutions: Some(Err(_)), .. } => Self::Bounded,
            Answered::Solve { outcome, .. } => Self::of(&outcome.answer),
            Answered::Hint(hint) => Self::of(&hint.outcome.answer),
            Answered::Review(_) => Self::of_status(question.reviewed().finding.status),
            Answered::Check(finding) => Self::of_status(finding.status),
            Answered::Explain { explanation, .. } => Self::of(&explanation.outcome.answer),
            Answered::Census(census) if census.limit.is_some() => Self::Bounded,
            Answered::Census(_) | Answered::Estimate(_) | Answered::Built => Self::Success,
        }
    }

    fn of_status(status: CheckStatus) -> Self {
        status.holds().map_or(Self::Bounded, |holds| if holds { Self::Success } else { Self::No })
    }

    /// The code of a batch with both results in it. An unsolvable line is an answer like any other.
    pub fn and(self, other: Self) -> Self {
        [Self::Invalid, Self::Bounded]
            .into_iter()
            .find(|&exit| self == exit || other == exit)
            .unwrap_or(Self::Success)
    }
}
