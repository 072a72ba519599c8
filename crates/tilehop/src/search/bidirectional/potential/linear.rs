//! Estimates in which each token adds a term for its cell. For distinct tokens that is its distance, times its weight. For alike ones
//! it comes from the dual of their cheapest [`Matching`], so the estimate of one end at the other is the cost of that matching.

use std::collections::VecDeque;

use super::sums::CellSums;
use crate::index::packing::Packing;
use crate::model::{Colour, Task};
use crate::runtime::{Budget, Limit};
use crate::search::matching::Matching;

/// For each colour, its term on each cell. A colour that adds nothing has none.
type ColourHeights = Vec<Vec<i32>>;

pub(super) fn sums(
    task: Task,
    first_goal: Option<&[Colour]>,
    packing: &Packing,
    budget: Budget,
) -> Result<CellSums<2>, Limit> {
    let to_goal = heights(task, budget)?;
    let to_start = match first_goal {
        Some(goal) => heights(Task { start: goal, goal: task.start, ..task }, budget)?,
        None => Vec::new(),
    };
    let term = |heights: &ColourHeights, cell: usize, colour: Colour| {
        heights.get(colour as usize).and_then(|heights| heights.get(cell)).map_or(0, |&height| height)
    };
    let at_end = |heights: &ColourHeights, end: &[Colour]| {
        end.iter().enumerate().map(|(cell, &colour)| term(heights, cell, colour)).sum::<i32>()
    };
    let base = [-at_end(&to_goal, task.goal), -at_end(&to_start, task.start)];
    let terms = |cell: usize, colour: Colour| [term(&to_goal, cell, colour), term(&to_start, cell, colour)];
    Ok(CellSums::new(packing, task.counts().len(), base, terms))
}

/// The terms of the estimate to the goal of `task`. A colour of which some may end anywhere has none.
fn heights(task: Task, budget: Budget) -> Result<ColourHeights, Limit> {
    let mut all = vec![Vec::new()];
    for (&spare, colour) in task.spare_counts().iter().zip(0..).skip(1) {
        all.push(if spare == 0 { heights_of(task, colour, budget)? } else { Vec::new() });
    }
    Ok(all)
}

/// The goal cells of `colour` keep what the matching gives them. Every other cell is as high as those allow.
fn heights_of(task: Task, colour: Colour, budget: Budget) -> Result<Vec<i32>, Limit> {
    let mut matching = Matching::new(task, colour, budget)?;
    matching.solve(usize::MAX)?;
    let of_goal_cell = |(height, &wants): (i64, &Colour)| (wants == colour).then_some(-height as i32);
    let mut heights = Vec::from_iter(matching.heights().zip(task.goal).map(of_goal_cell));
    let mut lowered = VecDeque::from_iter((0..task.cells()).filter(|&cell| heights[cell].is_some()));
    while let Some(cell) = lowered.pop_front() {
        let beside = heights[cell].map(|height| height + 1);
        for neighbour in task.graph.neighbours(cell) {
            if heights[neighbour].is_none() || beside < heights[neighbour] {
                heights[neighbour] = beside;
                lowered.push_back(neighbour);
            }
        }
    }
    let weight = task.cost.weight(colour) as i32;
    Ok(heights.into_iter().map(|height| weight * height.unwrap_or(0)).collect())
}
