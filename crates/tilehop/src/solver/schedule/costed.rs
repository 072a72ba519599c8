//! The schedule for costs other than the unit one, and the bounds of their iterations.

use std::convert::Infallible;
use std::ops::ControlFlow::{self, Break};

use super::estimates::{Action, Estimates, OpenMethod, TableEstimate};
use super::improving::improve_before;
use super::{Upgrade, max_build_cost, upgrade};
use crate::solver::costs::*;

/// What to do next. `astar` is the cost of A* so far over its share, unless it has none.
pub fn next_by_cost(now: &Estimates, astar: Option<f64>) -> Action {
    let Break(action) = choose_by_cost(now, astar);
    action
}

fn choose_by_cost(now: &Estimates, astar: Option<f64>) -> ControlFlow<Action, Infallible> {
    let Estimates { progress, ida, .. } = now;
    let iteration = ida.nodes * ida.shared_node_cost;
    // The puzzles to come are likely to cost what those so far have, and stronger tables would save most of that.
    let TableEstimate { spent, puzzles, to_come, .. } = now.tables;
    let foresight = (1.0 + to_come as f64 / (puzzles + 1) as f64).min(MAX_COSTED_FORESIGHT);
    let tables = TableEstimate { spent: foresight * spent, to_come: 0, ..now.tables.clone() };
    let until_tables = match upgrade(&tables, iteration, max_build_cost(now)) {
        Upgrade::Plan => return Break(Action::PlanTables),
        Upgrade::Build(offer) => {
            improve_before(progress, offer.cost, true)?;
            return Break(Action::Build(offer));
        }
        Upgrade::Continue(cost) => cost / foresight,
    };
    let until_improving = improve_before(progress, iteration, ida.tables_may_help(until_tables))?;
    if let Some(spent) = astar.filter(|&spent| spent + OPEN_SETUP < ida.spent) {
        return Break(Action::Slice { method: OpenMethod::AStar, effort: ida.spent - spent });
    }
    // An iteration that is cut short keeps its finished subtrees, but its bound may have been a poor guess.
    let allowed =
        until_tables.min(until_improving).min(ida.spent).max(MAX_OVERRUN * iteration).max(OPEN_SETUP);
    let by_subtrees = now.saved_pruning.is_some() || ida.nodes * ida.node_cost > MAX_UNSPLIT_COST;
    let allowed = if by_subtrees {
        allowed / ida.shared_node_cost
    } else {
        allowed.min(MAX_OVERRUN * MAX_UNSPLIT_COST) / ida.node_cost
    };
    Break(Action::Iterate { max_nodes: allowed as u64, by_subtrees, is_last: false })
}

/// With many different costs, the least rise of the bound would add only a few nodes to each iteration. So the rise
/// is doubled or halved, to keep each iteration a few times as large as the last. It is the next one, given that the
/// last `rise` made the tree grow by this factor.
pub fn next_rise(rise: u64, growth: f64) -> u64 {
    match growth {
        ..MIN_COSTED_GROWTH => rise.saturating_mul(2).min(MAX_RISE),
        MAX_COSTED_GROWTH.. => rise.div_ceil(2),
        _ => rise,
    }
}
