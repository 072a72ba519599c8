//! Giving one colour to tokens that can always be told apart by where they stand.
//!
//! On a grid, parity says which of two tokens is which; in a corridor, their places in the queue do.
//! Merging their colours changes no distance, and leaves fewer unreachable arrangements: on a whole grid,
//! none. A merge is valid exactly when as many positions can reach the goal as before.

use std::ops::Range;

use crate::feasibility::{filled_goal, orbit};
use crate::model::{ANY, BLANK, Colour, Task};
use crate::runtime::Deadline;

/// A count that falls at all falls to half or less, so counts within this ratio are equal but for rounding.
const EQUAL_COUNT_RATIO: f64 = 1.5;

pub(super) struct MergedColours {
    /// The goal, with one colour for all the merged tokens.
    goal: Vec<Colour>,
    /// The original of each colour in `goal`. For the merged colour it is [`ANY`].
    colours: Vec<Colour>,
}

impl MergedColours {
    /// `size` positions can reach the goal of the connected `task`.
    pub fn new(task: Task, size: f64) -> Self {
        let mut is_merged = vec![false; task.counts().len()];
        let mut merged = Self::of(task, &is_merged);
        let mut ranges: Vec<Range<usize>> = std::iter::once(1..is_merged.len()).collect();
        while size.is_finite()
            && merged.task(task).arrangements() > EQUAL_COUNT_RATIO * size
            && let Some(range) = ranges.pop()
        {
            is_merged[range.clone()].fill(true);
            let tried = Self::of(task, &is_merged);
            if EQUAL_COUNT_RATIO * orbit::size(task.graph, &tried.goal) > size {
                merged = tried;
                continue;
            }
            is_merged[range.clone()].fill(false);
            if range.len() > 1 {
                let middle = range.start.midpoint(range.end);
                ranges.extend([middle..range.end, range.start..middle]);
            }
        }
        merged
    }

    fn of(task: Task, is_merged: &[bool]) -> Self {
        let mut colours: Vec<Colour> =
            (0..is_merged.len() as Colour).filter(|&colour| !is_merged[colour as usize]).collect();
        let number = |colour: &Colour| colours.binary_search(colour).unwrap_or(colours.len()) as Colour;
        let goal = task.goal.iter().map(number).collect();
        colours.push(ANY);
        debug_assert_eq!(colours[0], BLANK);
        Self { goal, colours }
    }

    pub fn task<'a>(&'a self, original: Task<'a>) -> Task<'a> {
        Task { start: &self.goal, goal: &self.goal, ..original }
    }

    /// Returns the one position of `original` that can reach its goal and that merges to `position`.
    pub fn restore(&self, position: &[Colour], original: Task) -> Option<Vec<Colour>> {
        let partial: Vec<Colour> = position.iter().map(|&colour| self.colours[colour as usize]).collect();
        filled_goal(Task { goal: &partial, ..original }, &Deadline::never())
    }
}
