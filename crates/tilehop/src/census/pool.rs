//! Giving one colour to tokens that can always be told apart by where they stand.
//!
//! On a grid, parity says which of two tokens is which; in a corridor, their places in the queue do.
//! Pooling them changes no distance, and leaves fewer arrangements that no move reaches: on a whole
//! grid, none. It is right exactly when as many positions can reach the goal as before.

use std::ops::Range;

use crate::feasibility::{filled_goal, orbit};
use crate::model::{ANY, BLANK, Colour, Task};
use crate::runtime::Deadline;

pub(super) struct Pool {
    /// The goal, with the pool's tokens alike.
    goal: Vec<Colour>,
    /// What each of its colours was. The pool is [`ANY`].
    colours: Vec<Colour>,
}

impl Pool {
    /// `size` positions can reach the goal of the connected `task`.
    pub fn new(task: Task, size: f64) -> Self {
        let mut pooled = vec![false; task.counts().len()];
        let mut pool = Self::of(task, &pooled);
        let mut ranges: Vec<Range<usize>> = std::iter::once(1..pooled.len()).collect();
        // A count that falls at all falls to half or less, so the counts need not be exact.
        while size.is_finite()
            && pool.task(task).arrangements() > 1.5 * size
            && let Some(range) = ranges.pop()
        {
            pooled[range.clone()].fill(true);
            let tried = Self::of(task, &pooled);
            if 1.5 * orbit::size(task.graph, &tried.goal) > size {
                pool = tried;
                continue;
            }
            pooled[range.clone()].fill(false);
            if range.len() > 1 {
                let middle = range.start.midpoint(range.end);
                ranges.extend([middle..range.end, range.start..middle]);
            }
        }
        pool
    }

    fn of(task: Task, pooled: &[bool]) -> Self {
        let mut colours: Vec<Colour> =
            (0..pooled.len() as Colour).filter(|&colour| !pooled[colour as usize]).collect();
        let number = |colour: &Colour| colours.binary_search(colour).unwrap_or(colours.len()) as Colour;
        let goal = task.goal.iter().map(number).collect();
        colours.push(ANY);
        debug_assert_eq!(colours[0], BLANK);
        Self { goal, colours }
    }

    pub fn task<'a>(&'a self, unpooled: Task<'a>) -> Task<'a> {
        Task { start: &self.goal, goal: &self.goal, ..unpooled }
    }

    /// The one position of `unpooled` that can reach its goal, and looks like `position`.
    pub fn restore(&self, position: &[Colour], unpooled: Task) -> Option<Vec<Colour>> {
        let open: Vec<Colour> = position.iter().map(|&colour| self.colours[colour as usize]).collect();
        filled_goal(Task { goal: &open, ..unpooled }, &Deadline::never())
    }
}
