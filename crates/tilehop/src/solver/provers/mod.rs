//! The *provers*: the methods that raise the lower bound or find a shortest solution, each behind the [`Prover`] trait.
//!
//! | Prover | For |
//! |---|---|
//! | [`textbook`] | A method that the user has named |
//! | [`direct`] | Tasks that need no search: alike tokens, one load, a complete table |
//! | [`ida`] | Everything else. It is the lead, so the others keep pace with it |
//! | [`bidirectional`] | Small graphs of positions, and puzzles whose estimates are poor |
//! | [`groups`] | Boards that are mostly blank |
//! | [`astar`] | Open boards, and costs that are too much for the bidirectional search |
//!
//! To add one, implement the trait in a new file here, and add it at the end of the list in [`for_job`].

mod astar;
mod bidirectional;
mod direct;
mod groups;
mod ida;
mod prover;
mod textbook;

use self::astar::AStarProver;
use self::bidirectional::BidirectionalProver;
use self::direct::{DirectProver, TableProver};
use self::groups::GroupProver;
use self::ida::IdaProver;
pub use self::ida::{
    APPROACH_GROWTH, APPROACH_SHARE, MIN_APPROACH_EFFORT, TREE_SETUP_PER_CELL, tailoring_share,
};
pub use self::prover::{Prover, RunEnding};
use self::textbook::TextbookProver;
use super::options::Method;
use super::state::RunState;
use crate::search::open::TurnCache;

/// The provers of a run. Each proposes nothing while it does not suit the task. The first to propose is the lead,
/// and the first to offer a bound sets the pace of the others.
pub fn for_job<'a>(state: &RunState<'a>, turns: &'a mut TurnCache) -> Vec<Box<dyn Prover<'a> + 'a>> {
    let task = state.job.task;
    if state.job.core.method != Method::Auto {
        return vec![Box::new(TextbookProver::default())];
    }
    if let Some(direct) = DirectProver::of(task, turns) {
        return vec![Box::new(direct)];
    }
    vec![
        Box::new(TableProver),
        Box::new(IdaProver::new(state)),
        Box::new(BidirectionalProver::new(task)),
        Box::new(GroupProver::new(state)),
        Box::new(AStarProver::new(task)),
    ]
}
