//! One round of routing, a large neighbourhood search: it takes a few tokens off the board, routes them again one by
//! one, and keeps the result unless it is longer. Each thread works on a copy of its own.

use std::sync::Mutex;

use super::router::Router;
use crate::model::{Move, Task};
use crate::runtime::{Budget, SeededRng, lock};

/// The effort of one node of the search for a path.
pub const ARRIVAL_EFFORT: f64 = 60.0;
/// A timeline and its copies take about this many bytes for each move, and as many for each cell.
const TIMELINE_BYTES: usize = 128;
/// So many rounds begin by routing all tokens afresh. It is two since the first round of a load routes only the load.
const FRESH_ROUNDS: u64 = 2;

pub struct RoutingRound<'a> {
    pub task: Task<'a>,
    pub budget: Budget<'a>,
    /// How many rounds came before.
    pub round: u64,
    /// The threads share this.
    pub effort: f64,
    pub lower_bound: u64,
}

impl RoutingRound<'_> {
    /// The best solution that any thread made of `best` before a limit stopped it, and the nodes that they took.
    pub fn run(&self, best: &[Move]) -> (Option<Vec<Move>>, u64) {
        let task = self.task;
        let budget = self.budget;
        let found = Mutex::new((None, 0));
        let runs = budget.threads.count() as u64;
        let _ = budget.threads.for_each(0..runs, |run| {
            let _reserved = budget.memory.reserve(TIMELINE_BYTES * (best.len() + task.cells()))?;
            let mut router = Router::new(task, best, SeededRng::new(self.round, run), budget);
            let nodes = (self.effort / ARRIVAL_EFFORT) as u64 / runs;
            let begun = if self.round < FRESH_ROUNDS { router.route_afresh() } else { Ok(()) };
            let ended = begun.and_then(|()| router.improve(nodes, self.lower_bound as usize));
            let (shortest, nodes) = &mut *lock(&found);
            *shortest = shortest.take().into_iter().chain([router.timeline.moves()]).min_by_key(Vec::len);
            *nodes += router.finder.nodes;
            ended
        });
        std::mem::take(&mut *lock(&found))
    }
}
