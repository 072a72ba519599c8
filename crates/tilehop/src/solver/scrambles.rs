//! A seed's scrambles, one after another.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use tilehop_base::words::Grouped;
use tilehop_base::{message, phrase};

use super::batch::Batch;
use super::core::SolverCore;
use super::options::Event;
use crate::error::Error;
use crate::feasibility::orbit;
use crate::model::{Colour, Position, Puzzle, Task};
use crate::runtime::{Budget, Reservation, SeededRng};
use crate::scramble::DistanceSpread;

/// After this many repeats in a row, random walks give way to a list of the positions. Seeds depend on it.
const REPEATS_BEFORE_LISTING: u64 = 16;
/// About what a position takes in a hash set that has just doubled, apart from its cells.
const SEEN_ENTRY_BYTES: usize = 64;

/// An endless stream of scrambles, from [`Solver::scrambles`](crate::Solver::scrambles). Each is drawn independently, so
/// they may repeat. After an error, the next call tries the same scramble again.
pub struct Scrambles {
    batch: Batch,
    puzzle: Puzzle,
    seed: u64,
    /// The positions drawn so far, repeats included. Each has a random stream of its own.
    drawn: u64,
    spread: Option<DistanceSpread>,
    /// The distance of the last position, and that of the next if it has been chosen.
    last: Option<u64>,
    next: Option<u64>,
    /// There is one if the positions must differ.
    seen: Option<SeenPositions>,
}

struct SeenPositions {
    positions: FxHashSet<Box<[u16]>>,
    /// How many of them are at each distance.
    counts: FxHashMap<u64, u64>,
    /// How many times in a row one has come again.
    repeats: u64,
    reserved: Reservation,
}

impl Scrambles {
    pub(super) fn new(
        core: &SolverCore,
        puzzle: &Puzzle,
        seed: u64,
        distances: Option<RangeInclusive<u64>>,
    ) -> Result<Self, Error> {
        core.check_method(puzzle)?;
        let task = puzzle.solved_task()?;
        let deadline = core.deadline();
        let listener = core.listener.clone();
        let spread = distances
            .map(|distances| DistanceSpread::new(task, distances, seed, core.budget(&deadline)))
            .transpose()?;
        // The bounds of a position that was only tried would mislead.
        let listener = Arc::new(move |event: Event| {
            if !matches!(event, Event::Searching { .. }) {
                listener(event);
            }
        });
        let batch = Batch::of_neighbours(&SolverCore { listener, ..core.clone() }, true);
        Ok(Self { batch, puzzle: puzzle.clone(), seed, drawn: 0, spread, last: None, next: None, seen: None })
    }

    /// Leaves out every repeat from now on. If fewer than `count` positions exist, that is [refused](Error::Refused)
    /// with their number, and so is a draw after the last of them.
    pub fn unique(mut self, count: u64) -> Result<Self, Error> {
        let core = self.batch.tasks.core.clone();
        let reserved = core.resources.memory.reservation();
        self.seen = Some(SeenPositions {
            positions: Default::default(),
            counts: Default::default(),
            repeats: 0,
            reserved,
        });
        self.check_supply(count, core.budget(&core.deadline())).and(Ok(self))
    }

    /// Whether each position that could be drawn is as likely as another at its distance. Without a distance it
    /// always is. With one, it is if the nearer positions are few enough to list.
    pub fn is_uniform(&self) -> bool {
        self.spread.as_ref().is_none_or(DistanceSpread::is_uniform)
    }

    /// The distance of the last scramble, if distances were asked for.
    pub fn distance(&self) -> Option<u64> {
        self.last
    }

    /// The next scramble. As an iterator it gives the same, and never ends.
    pub fn draw(&mut self) -> Result<Position, Error> {
        let core = self.batch.tasks.core.clone();
        let deadline = core.deadline();
        let budget = core.budget(&deadline);
        if self.next.is_none() {
            self.next = self.choose_distance(budget)?;
        }
        loop {
            deadline.check()?;
            let colours = self.draw_any(budget)?;
            let is_new = self.seen.as_mut().map_or(Ok(true), |seen| seen.insert(&colours, self.next))?;
            self.drawn += 1;
            if is_new {
                self.last = self.next.take();
                return Ok(self.puzzle.position_of(&colours));
            } else if let Some(seen @ SeenPositions { repeats: 1, .. }) = &self.seen {
                self.check_supply(seen.positions.len() as u64 + 1, budget)?;
            }
        }
    }

    /// The next distance of the range that has a position left.
    fn choose_distance(&mut self, budget: Budget) -> Result<Option<u64>, Error> {
        loop {
            let Some(spread) = &mut self.spread else { return Ok(None) };
            let distance = spread.next_distance();
            let Some((seen, &taken)) =
                self.seen.as_ref().and_then(|seen| Some((seen, seen.counts.get(&distance)?)))
            else {
                return Ok(Some(distance));
            };
            if spread.size(self.puzzle.solved_task()?, distance, budget)? != Some(taken) {
                return Ok(Some(distance));
            }
            self.check_supply(seen.positions.len() as u64 + 1, budget)?;
        }
    }

    /// A position at the chosen distance, which may be a repeat.
    fn draw_any(&mut self, budget: Budget) -> Result<Vec<Colour>, Error> {
        let task = self.puzzle.solved_task()?;
        let mut rng = SeededRng::new(self.seed, self.drawn);
        let (Some(spread), Some(distance)) = (&mut self.spread, self.next) else {
            return Ok(orbit::sample(task.graph, task.goal, &mut |count| rng.below(count)));
        };
        let sampler = spread.sampler(task, distance, budget)?;
        if self.seen.as_ref().is_some_and(|seen| seen.repeats >= REPEATS_BEFORE_LISTING)
            && let Some(colours) = sampler.draw_listed(task, SeededRng::new(self.seed, self.drawn), budget)?
        {
            return Ok(colours);
        }
        let mut oracle = |start: &[Colour], lengths| {
            self.batch.tasks.distance(Task { start, ..task }, lengths, budget.deadline)
        };
        sampler.draw(task, rng, &mut oracle, budget)
    }

    /// Refuses `wanted` different positions if fewer are known to exist.
    fn check_supply(&mut self, wanted: u64, budget: Budget) -> Result<(), Error> {
        let task = self.puzzle.solved_task()?;
        let (supply, place) = match &mut self.spread {
            None => {
                (orbit::size(task.graph, task.goal), phrase!("that can reach this goal", "能到达这个目标的"))
            }
            Some(spread) => {
                // Each distance has at least one position.
                let mut supply = spread.width();
                for distance in spread.distances.clone() {
                    if supply >= wanted {
                        break;
                    }
                    supply =
                        supply.saturating_add(spread.size(task, distance, budget)?.unwrap_or(u64::MAX) - 1);
                }
                let place = match spread.distances.clone().into_inner() {
                    (least, greatest) if least == greatest => {
                        phrase!([least], "at distance {least}", "距离为 {least} 的")
                    }
                    (least, greatest) => phrase!(
                        [least, greatest],
                        "at distances {least} to {greatest}",
                        "距离为 {least} 到 {greatest} 的"
                    ),
                };
                (supply as f64, place)
            }
        };
        if supply < wanted as f64 {
            return Err(Error::Refused(message!(
                "impossible",
                [wanted = Grouped::Exact(wanted), place, supply = Grouped::Float(supply)],
                "{wanted} different positions are wanted, but the number {place} is only {supply}",
                "需要 {wanted} 个不同的局面，但{place}局面只有 {supply} 个"
            )));
        }
        Ok(())
    }
}

impl SeenPositions {
    /// Returns whether the position is new.
    fn insert(&mut self, colours: &[Colour], distance: Option<u64>) -> Result<bool, Error> {
        let position: Box<[u16]> = colours.iter().map(|&colour| colour as u16).collect();
        if self.positions.contains(&position) {
            self.repeats += 1;
            return Ok(false);
        }
        self.reserved.grow(SEEN_ENTRY_BYTES + size_of_val(&*position))?;
        if let Some(distance) = distance {
            *self.counts.entry(distance).or_default() += 1;
        }
        self.repeats = 0;
        Ok(self.positions.insert(position))
    }
}

impl fmt::Debug for Scrambles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scrambles")
            .field("seed", &self.seed)
            .field("drawn", &self.drawn)
            .finish_non_exhaustive()
    }
}

impl Iterator for Scrambles {
    type Item = Result<Position, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.draw())
    }
}
