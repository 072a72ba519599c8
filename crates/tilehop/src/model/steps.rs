//! A task's moves under its [`Cost`]: their steps, the legal ones, and what they come to.

use super::{BLANK, Colour, Cost, Move, Movers, Task};

impl Move {
    /// The move that `steps` make up. There must be at least one.
    pub(crate) fn made_of(steps: &[Self]) -> Self {
        Self::new(steps[steps.len() - 1].from(), steps[0].to())
    }
}

impl Task<'_> {
    /// The cost of legal `steps` from the start.
    #[inline]
    pub fn cost_of(&self, steps: &[Move]) -> u64 {
        match self.cost {
            Cost::Unit => steps.len() as u64,
            Cost::Slides(_) => self.moves_in(steps).count() as u64,
            Cost::Weights(_) => {
                let mut position = self.start.to_vec();
                let pay = |step: &Move| {
                    position.swap(step.from(), step.to());
                    self.cost.weight(position[step.to()])
                };
                steps.iter().map(pay).sum()
            }
        }
    }

    /// The mean weight of a token, by which a cost is turned into a rough number of moves.
    pub fn mean_weight(&self) -> u64 {
        let Cost::Weights(_) = self.cost else { return 1 };
        let total: u64 = self.tokens().map(|cell| self.cost.weight(self.start[cell])).sum();
        total.checked_div(self.tokens().count() as u64).unwrap_or(1)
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
            Cost::Slides(places) => match (places[cell].0 == places[whole.from()].0, whole.from() < cell) {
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
        movers.moves(self.graph, position).flat_map(move |first| {
            let steps = std::iter::successors(Some(first), move |&last| self.next_step(last, position));
            steps.map(move |last| Move::new(last.from(), first.to()))
        })
    }

    /// Makes a legal move on `position`. Its reverse takes it back.
    #[inline]
    pub fn play(self, position: &mut [Colour], whole: Move) {
        self.steps_of(whole).for_each(|step| position.swap(step.from(), step.to()));
    }
}
