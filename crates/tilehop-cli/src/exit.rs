//! The exit codes.

use tilehop::Answer;
use tilehop_common::status::Finding;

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

    pub fn of_finding(finding: &Finding) -> Self {
        finding.holds.map_or(Self::Bounded, |holds| if holds { Self::Success } else { Self::No })
    }

    /// The code of a batch with both results in it. An unsolvable line is an answer like any other.
    pub fn and(self, other: Self) -> Self {
        [Self::Invalid, Self::Bounded]
            .into_iter()
            .find(|&exit| self == exit || other == exit)
            .unwrap_or(Self::Success)
    }
}
