//! A seed's scrambles, one after another.

use std::sync::Arc;

use super::batch::Batch;
use super::core::SolverCore;
use super::options::Event;
use crate::error::Error;
use crate::feasibility::orbit;
use crate::model::{Colour, Position, Puzzle, Task};
use crate::runtime::SeededRng;
use crate::scramble::DistanceSampler;

/// An endless stream of scrambles, from [`Solver::scrambles`](crate::Solver::scrambles). Each is drawn independently, so
/// they may repeat. After an error, the next call tries the same scramble again.
#[derive(Debug)]
pub struct Scrambles {
    batch: Batch,
    puzzle: Puzzle,
    seed: u64,
    drawn: u64,
    sampler: Option<DistanceSampler>,
}

impl Scrambles {
    pub(super) fn new(
        core: &SolverCore,
        puzzle: &Puzzle,
        seed: u64,
        distance: Option<u64>,
    ) -> Result<Self, Error> {
        let (task, deadline, listener) = (puzzle.solved_task()?, core.deadline(), core.listener.clone());
        let sampler = distance
            .map(|distance| DistanceSampler::new(task, distance, core.budget(&deadline)))
            .transpose()?;
        // The bounds of a position that was only tried would mislead.
        let listener = Arc::new(move |event: Event| {
            if !matches!(event, Event::Searching { .. }) {
                listener(event);
            }
        });
        let batch = Batch::new(&SolverCore { listener, ..core.clone() }, true);
        Ok(Self { batch, puzzle: puzzle.clone(), seed, drawn: 0, sampler })
    }

    /// Whether each position that could be drawn is as likely as another. Without a distance it
    /// always is. With one, it is if the nearer positions are few enough to list.
    pub fn is_uniform(&self) -> bool {
        self.sampler.as_ref().is_none_or(DistanceSampler::is_uniform)
    }

    /// The next scramble. As an iterator it gives the same, and never ends.
    pub fn draw(&mut self) -> Result<Position, Error> {
        let (task, mut rng) = (self.puzzle.solved_task()?, SeededRng::new(self.seed, self.drawn));
        let core = self.batch.tasks.core.clone();
        let deadline = core.deadline();
        deadline.check()?;
        let colours = match &mut self.sampler {
            None => orbit::sample(task.graph, task.goal, &mut |count| rng.below(count)),
            Some(sampler) => {
                let mut oracle = |start: &[Colour], lengths| {
                    self.batch.tasks.distance(Task { start, ..task }, lengths, &deadline, &mut 0)
                };
                sampler.draw(task, rng, &mut oracle, core.budget(&deadline))?
            }
        };
        self.drawn += 1;
        Ok(self.puzzle.position_of(&colours))
    }
}

impl Iterator for Scrambles {
    type Item = Result<Position, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.draw())
    }
}
