//! Counting the positions at each distance from a goal. docs/census.md has the methods.
//!
//! Separate parts of a board are counted apart, and their counts multiplied out. How many positions a
//! part has is known beforehand, from the rules of solvability, and checks the count.

mod listed;
mod numbering;
mod part;
mod plain;
mod pool;
mod ranked;
#[cfg(test)]
mod tests;

use self::part::Plan;
use crate::error::{Error, grouped, in_bytes};
use crate::model::{BLANK, Colour, Component, Task};
use crate::runtime::{Budget, Limit};

/// A breadth-first search from the goal of a task that starts there.
pub(crate) trait Sweep {
    /// Adds a layer, and returns its size. After an error the last finished layer is still there.
    fn step(&mut self, keep: usize, budget: Budget) -> Result<u64, Limit>;
    /// Up to `most` positions of the last layer, or the `keep` of its step if that is fewer.
    fn last_layer(&self, most: usize) -> Vec<Vec<Colour>>;
}

/// A sweep of the whole of any board, for the layers near the goal.
pub(crate) fn nearby<'a>(task: Task<'a>, budget: Budget) -> Box<dyn Sweep + 'a> {
    listed::start(task, budget.memory)
}

#[derive(Clone, Copy)]
pub(crate) struct CensusRequest<'a> {
    pub max_depth: Option<u64>,
    /// How many positions of the last layer are wanted, and whether that may be any layer or only
    /// that of `max_depth`.
    pub keep: usize,
    pub keeps_every_layer: bool,
    /// Whether to use the plain search alone.
    pub is_plain: bool,
    /// Hears each depth that is finished, and the share of the positions that are counted.
    pub progress: &'a dyn Fn(u64, f64),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Layers {
    pub counts: Vec<u64>,
    /// Some positions of the last layer that was counted.
    pub deepest: Vec<Vec<Colour>>,
    pub is_complete: bool,
    pub limit: Option<Limit>,
}

impl Layers {
    fn of_goal(goal: &[Colour], limit: Option<Limit>) -> Self {
        Self { counts: vec![1], deepest: vec![goal.to_vec()], is_complete: limit.is_none(), limit }
    }

    pub fn depth(&self) -> usize {
        self.counts.len() - 1
    }
}

/// The census of a task that starts at its goal.
pub(crate) fn take(task: Task, request: &CensusRequest, budget: Budget) -> Result<Layers, Error> {
    let has_moves = |cells: &Vec<usize>| {
        cells.iter().any(|&cell| (task.goal[cell] == BLANK) != (task.goal[cells[0]] == BLANK))
    };
    let parts: Vec<Component> =
        task.graph.components().into_iter().filter(has_moves).map(|cells| task.restricted(cells)).collect();
    let mut plans: Vec<(&Component, Plan)> =
        parts.iter().map(|part| (part, Plan::new(part.task()))).collect();
    // If the largest is stopped, the others are known as far as it got.
    plans.sort_by(|a, b| a.1.size.total_cmp(&b.1.size));
    if request.max_depth.is_none() {
        admit(&plans, budget)?;
    }

    let (mut whole, mut counted) = (Layers::of_goal(task.goal, None), Vec::new());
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

    // The depth is shared out among the parts, the largest first.
    let mut left = whole.depth();
    for ((part, plan), mut layers) in plans.iter().zip(counted).rev() {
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
            .map(|(others, own)| part.lift_position(own, task.goal, others.clone()))
            .collect();
    }
    Ok(whole)
}

/// Refuses a whole census that cannot be finished.
fn admit(plans: &[(&Component, Plan)], budget: Budget) -> Result<(), Error> {
    let size: f64 = plans.iter().map(|(_, plan)| plan.size).product();
    let bytes = plans.iter().map(|(_, plan)| plan.bytes()).fold(0.0, f64::max);
    // The counts themselves need a little.
    let (bytes, free) = (bytes * 1.001 + 4096.0, budget.memory.free() as f64);
    if bytes > free {
        return Err(Error::Refused(format!(
            "a census of {} positions needs {} of memory, and the limit is {}; \
             give more --memory, or count the first layers with --max-depth",
            grouped(size),
            in_bytes(bytes, f64::ceil),
            in_bytes(free, f64::floor)
        )));
    }
    if size >= u64::MAX as f64 { Err(too_many()) } else { Ok(()) }
}

fn too_many() -> Error {
    Error::Refused(
        "a census counts fewer than 2^64 positions, and there are more; give a smaller --max-depth".into(),
    )
}

/// The counts of two parts together, up to `max_depth`, if their sum fits the type.
fn convolved(ours: &[u64], theirs: &[u64], max_depth: u64) -> Option<Vec<u64>> {
    let mut counts = vec![0u64; max_depth.min((ours.len() + theirs.len() - 2) as u64) as usize + 1];
    for (depth, &ours) in ours.iter().enumerate().take(counts.len()) {
        for (count, &theirs) in counts[depth..].iter_mut().zip(theirs) {
            *count = count.checked_add(ours.checked_mul(theirs)?)?;
        }
    }
    counts.iter().try_fold(0u64, |sum, &count| sum.checked_add(count)).and(Some(counts))
}
