//! The methods as the textbooks have them: on one thread, with no tables, and with the same counts in every run.
//! Each is short enough to learn from, and docs/guide.md goes through them in this order.
//!
//! - [`bfs`], with the [`visited`] set that it shares with the next two.
//! - [`bidirectional`]: BFS from both ends.
//! - [`astar`] and [`idastar`], which are guided by one of the [`heuristics`], and take any cost. Those add up
//!   [`terms`] and [`conflicts`], from where the tokens' [`homes`] are.
//!
//! All try moves in one order: blank by blank, and each blank's neighbours from the lowest cell up.

mod astar;
mod bfs;
mod bidirectional;
mod conflicts;
mod heuristics;
mod homes;
mod idastar;
mod terms;
#[cfg(test)]
mod tests;
mod visited;

pub(crate) use self::astar::PlainAStar;
pub(crate) use self::bfs::Bfs;
pub(crate) use self::bidirectional::TwoSidedBfs;
pub use self::heuristics::Heuristic;
use self::idastar::PlainIdaStar;
pub(crate) use self::visited::{Counts, Textbook};
use super::heuristics::{Guided, IncrementalHeuristic};
use crate::model::Task;
use crate::runtime::{Budget, Limit};

/// The methods that take a heuristic.
#[derive(Clone, Copy)]
pub(crate) enum GuidedMethod {
    AStar,
    IdaStar,
}

pub(crate) fn guided<'a>(
    method: GuidedMethod,
    heuristic: Heuristic,
    task: Task<'a>,
    budget: Budget<'a>,
) -> Result<Box<dyn Textbook + 'a>, Limit> {
    heuristic.guide(task, budget, UnguidedMethod { method, task, budget })?
}

struct UnguidedMethod<'a> {
    method: GuidedMethod,
    task: Task<'a>,
    budget: Budget<'a>,
}

impl<'a> Guided<'a> for UnguidedMethod<'a> {
    type Search = Result<Box<dyn Textbook + 'a>, Limit>;

    fn by<H: IncrementalHeuristic + 'a>(self, heuristic: H) -> Self::Search {
        Ok(match self.method {
            GuidedMethod::AStar => Box::new(PlainAStar::new(self.task, heuristic, self.budget.memory)?),
            GuidedMethod::IdaStar => Box::new(PlainIdaStar::new(self.task, heuristic)),
        })
    }
}
