//! A* for any cost and any heuristic. It meets each position once, where IDA* may meet it very often: on an open board,
//! or where light tokens can go round and round for less than one step of a heavy one.
//!
//! [`search`] is the loop. It stores each position in a [`packing`], in the set of those that it has [`reached`].

mod packing;
mod reached;
mod search;

pub(crate) use self::packing::SparsePacking;
use self::search::AStar;
pub(crate) use self::search::BestFirst;
use super::heuristics::{self, BlankBound, Guided, IncrementalHeuristic};
use crate::model::Task;
use crate::runtime::{Budget, Limit};

/// A search of the connected task of an open board's `packing`.
pub(crate) fn on_open_board<'a>(
    packing: SparsePacking<'a>,
    budget: Budget<'a>,
) -> Result<Box<dyn BestFirst + 'a>, Limit> {
    let heuristic = BlankBound::new(packing.task, packing.background, budget)?;
    Unguided { packing, budget }.by(heuristic)
}

/// A search of any connected `task`.
pub(crate) fn on_any_board<'a>(task: Task<'a>, budget: Budget<'a>) -> Result<Box<dyn BestFirst + 'a>, Limit> {
    let packing = SparsePacking::new(task, task.commonest_colour());
    heuristics::without_tables(task, budget, Unguided { packing, budget })?
}

struct Unguided<'a> {
    packing: SparsePacking<'a>,
    budget: Budget<'a>,
}

impl<'a> Guided<'a> for Unguided<'a> {
    type Search = Result<Box<dyn BestFirst + 'a>, Limit>;

    fn by<H: IncrementalHeuristic + 'a>(self, heuristic: H) -> Self::Search {
        Ok(Box::new(AStar::new(self.packing, heuristic, self.budget)?))
    }
}
