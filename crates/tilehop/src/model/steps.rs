//! A task's moves under its [`Cost`]: their steps, the legal ones, and what they come to.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{BLANK, Colour, Cost, Move, Movers, Task};

impl Move {
    /// The move that `steps` make up. There must be at least one.
    pub(crate) fn made_of(steps: &[Self]) -> Self {
        Self::new(steps[steps.len() - 1].from(), steps[0].to())
    }
}

/// Those of a solution's `moves` that could as well come first, since no earlier one touches their cells. Each is given as its steps, and
/// returned as their places in the solution.
pub(crate) fn leading_moves<'a>(
    moves: impl Iterator<Item = &'a [Move]>,
) -> impl Iterator<Item = Range<usize>> {
    let mut touched = FxHashSet::default();
    let mut end = 0;
    moves.filter_map(move |steps| {
        let cells = steps.iter().map(|step| step.from()).chain([steps[0].to()]);
        let is_untouched = cells.filter(|&cell| !touched.insert(cell)).count() == 0;
        end += steps.len();
        is_untouched.then(|| end - steps.len()..end)
    })
}

impl Task<'_> {
    /// The cost of legal `steps` from the start.
    #[inline]
    pub fn cost_of(&self, steps: &[Move]) -> u64 {
        if self.cost.is_slides() { self.moves_in(steps).count() as u64 } else { self.cost_of_steps(steps) }
    }

    /// The same, if each step is paid for even where several make one slide.
    #[inline]
    pub fn cost_of_steps(&self, steps: &[Move]) -> u64 {
        let Cost::Weights(_) = self.cost else { return steps.len() as u64 };
        let mut position = self.start.to_vec();
        let mut cost = 0;
        for step in steps {
            cost += self.cost.weight(position[step.from()]);
            position.swap(step.from(), step.to());
        }
        cost
    }

    /// The mean weight of a token, by which a cost is turned into a rough number of moves.
    pub fn mean_weight(&self) -> u64 {
        let Cost::Weights(_) = self.cost else { return 1 };
        let total: u64 = self.tokens().map(|cell| self.cost.weight(self.start[cell])).sum();
        total.checked_div(self.tokens().count() as u64).unwrap_or(1)
    }

    /// The least that a move can cost.
    pub fn lightest_weight(&self) -> u64 {
        let Cost::Weights(_) = self.cost else { return 1 };
        self.tokens().map(|cell| self.cost.weight(self.start[cell])).min().unwrap_or(1)
    }

    /// A lower bound that takes no work: each misplaced token must move, though one slide may move them all.
    pub fn trivial_bound(&self) -> u64 {
        let least = u64::from(!self.is_goal(self.start));
        if self.cost.is_slides() { least } else { least.max(self.misplaced().count() as u64) }
    }

    /// The moves that `steps` make up.
    pub fn moves_in(&self, steps: &[Move]) -> impl Iterator<Item = Move> {
        let slides = steps.chunk_by(|&last, &next| self.cost.continues(last, next));
        slides.map(Move::made_of)
    }

    /// The steps of a `whole` move, in order.
    #[inline]
    pub fn steps_of(self, whole: Move) -> impl Iterator<Item = Move> + Clone {
        let towards = move |cell: usize| match self.cost {
            // A cell's neighbours are ascending, so the one above it is the first and the one below is the last.
            Cost::Slides(places) => match (places[cell].row == places[whole.from()].row, whole.from() < cell)
            {
                (true, true) => cell - 1,
                (true, false) => cell + 1,
                (false, true) => self.graph.adjacent(cell)[0].into(),
                (false, false) => self.graph.adjacent(cell)[self.graph.degree(cell) - 1].into(),
            },
            _ => whole.from(),
        };
        let into = move |cell: usize| (cell != whole.from()).then(|| Move::new(towards(cell), cell));
        std::iter::successors(into(whole.to()), move |last| into(last.from()))
    }

    /// The step that would make a longer slide of the one that ends with `last`, if `position` has a token for it.
    #[inline]
    pub fn next_step(self, last: Move, position: &[Colour]) -> Option<Move> {
        let behind = self.cost.is_slides().then(|| self.graph.neighbours(last.from()))?;
        let mut steps = behind.map(|cell| Move::new(cell, last.from()));
        steps.find(|&next| self.cost.continues(last, next) && position[next.from()] != BLANK)
    }

    /// The legal moves of `position`, in the order of their first steps among those of its `movers`.
    pub fn legal_moves(self, movers: &Movers, position: &[Colour]) -> impl Iterator<Item = Move> {
        movers.moves(self.graph, position).flat_map(move |first| self.moves_from_step(first, position))
    }

    /// The moves that begin with the legal step `first`: that alone, and any longer slides.
    #[inline]
    pub fn moves_from_step(self, first: Move, position: &[Colour]) -> impl Iterator<Item = Move> {
        let steps = std::iter::successors(Some(first), move |&last| self.next_step(last, position));
        steps.map(move |last| Move::new(last.from(), first.to()))
    }

    /// Makes a legal move on `position`. Its reverse takes it back.
    #[inline(always)]
    pub fn play(self, position: &mut [Colour], whole: Move) {
        if self.cost.is_slides() {
            self.slide(position, whole)
        } else {
            position.swap(whole.from(), whole.to())
        }
    }

    #[inline]
    fn slide(self, position: &mut [Colour], whole: Move) {
        for step in self.steps_of(whole) {
            position.swap(step.from(), step.to());
        }
    }
}
