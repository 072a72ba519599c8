//! Counting the positions at each distance from a goal. docs/methods.md has the methods.
//!
//! Each connected component of the board is counted alone, and the counts are convolved. The rules of
//! solvability give each component's total beforehand, which checks the count.

mod bfs;
mod component;
mod layer;
mod listed;
mod merged;
mod numbering;
mod ranked;
#[cfg(test)]
mod tests;

use tilehop_base::message;
use tilehop_base::words::{Bytes, Grouped, Setting};

use self::component::ComponentCensus;
pub(crate) use self::component::{CensusRequest, Layers};
pub(crate) use self::listed::start as listed_bfs;
use crate::error::Error;
use crate::model::{BLANK, Component, Task};
use crate::runtime::Budget;

/// The counts need a little memory besides the search. This factor and these bytes are a generous guess.
const MEMORY_MARGIN: f64 = 1.001;
const MARGIN_BYTES: f64 = 4096.0;

/// Takes the census of a task that starts at its goal.
pub(crate) fn take(task: Task, request: &CensusRequest, budget: Budget) -> Result<Layers, Error> {
    let has_moves = |cells: &Vec<usize>| {
        cells.iter().any(|&cell| (task.goal[cell] == BLANK) != (task.goal[cells[0]] == BLANK))
    };
    let components: Vec<Component> =
        task.graph.components().into_iter().filter(has_moves).map(|cells| task.restricted(cells)).collect();
    let mut plans: Vec<(&Component, ComponentCensus)> =
        components.iter().map(|component| (component, ComponentCensus::new(component.task()))).collect();
    // The largest comes last, so that if a limit stops it, the others are known to the depth that it reached.
    plans.sort_by(|(_, a), (_, b)| a.size.total_cmp(&b.size));
    if request.max_depth.is_none() {
        check_fits(&plans, budget)?;
    }

    let mut whole = Layers::of_goal(task.goal, None);
    let mut counted = Vec::new();
    for (_, plan) in &plans {
        let layers = counted.push_mut(plan.run(request, budget)?);
        let known = layers.limit.map_or(request.max_depth.unwrap_or(u64::MAX), |_| layers.depth() as u64);
        let length = whole.counts.len() + layers.depth();
        whole.counts = convolved(&whole.counts, &layers.counts, known).ok_or_else(too_many)?;
        whole.is_complete &= layers.is_complete && whole.counts.len() == length;
        whole.limit = layers.limit;
        if let Some(limit) = layers.limit {
            if counted.len() < plans.len() {
                return Ok(Layers::of_goal(task.goal, Some(limit)));
            }
            break;
        }
    }

    // A deepest position combines one of each component. Their depths must add up, so the largest takes all it can.
    let mut left = whole.depth();
    for ((component, plan), mut layers) in plans.iter().zip(counted).rev() {
        if left == 0 {
            break;
        } else if left < layers.depth() {
            layers = plan.run(&CensusRequest { max_depth: Some(left as u64), ..*request }, budget)?;
            if layers.limit.is_some() {
                return Ok(Layers { deepest: Vec::new(), limit: layers.limit, ..whole });
            }
        }
        left -= layers.depth();
        let pairs =
            whole.deepest.iter().flat_map(|others| layers.deepest.iter().map(move |own| (others, own)));
        whole.deepest = pairs
            .take(request.keep)
            .map(|(others, own)| component.lift_position(own, task.goal, others.clone()))
            .collect();
    }
    Ok(whole)
}

/// Refuses a whole census that cannot be finished.
fn check_fits(plans: &[(&Component, ComponentCensus)], budget: Budget) -> Result<(), Error> {
    let size: f64 = plans.iter().map(|(_, plan)| plan.size).product();
    let bytes = plans.iter().map(|(_, plan)| plan.bytes()).fold(0.0, f64::max);
    let bytes = bytes * MEMORY_MARGIN + MARGIN_BYTES;
    let free = budget.memory.free() as f64;
    if bytes > free {
        return Err(Error::Refused(message!(
            "too-large",
            [
                size = Grouped::Float(size),
                needed = Bytes::needed(bytes),
                free = Bytes::available(free),
                memory = Setting::named("memory"),
                depth = Setting::named("max-depth"),
            ],
            "a census of {size} positions needs {needed} of memory, and the limit is {free}; \
             give more {memory}, or count the first layers with {depth}",
            "普查 {size} 个局面需要 {needed} 内存，而上限是 {free}；请加大 {memory}，或用 {depth} 只数前几层"
        )));
    }
    if size >= u64::MAX as f64 { Err(too_many()) } else { Ok(()) }
}

fn too_many() -> Error {
    Error::Refused(message!(
        "too-large",
        [depth = Setting::named("max-depth")],
        "a census counts fewer than 2^64 positions, and there are more; give a smaller {depth}",
        "普查只能数少于 2^64 个局面，这里却更多；请减小 {depth}"
    ))
}

/// Combines the counts of two components, up to `max_depth`. Returns `None` if their sum overflows.
fn convolved(ours: &[u64], theirs: &[u64], max_depth: u64) -> Option<Vec<u64>> {
    let mut counts = vec![0u64; max_depth.min((ours.len() + theirs.len() - 2) as u64) as usize + 1];
    for (depth, &ours) in ours.iter().enumerate().take(counts.len()) {
        for (count, &theirs) in counts[depth..].iter_mut().zip(theirs) {
            *count = count.checked_add(ours.checked_mul(theirs)?)?;
        }
    }
    counts.iter().try_fold(0u64, |sum, &count| sum.checked_add(count)).and(Some(counts))
}
