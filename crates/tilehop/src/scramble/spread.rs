//! Positions at a range of distances, and how many there are at each.

use std::collections::hash_map::Entry;
use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};
use tilehop_base::message;

use super::distance::DistanceSampler;
use crate::error::Error;
use crate::model::Task;
use crate::runtime::{Budget, SeededRng};

/// The order of the distances is drawn from this stream, which no scramble's number reaches.
const DISTANCE_STREAM: u64 = u64::MAX;

/// Gives the distances of a range in rounds. A round has each of them once, in a random order.
pub(crate) struct DistanceSpread {
    pub distances: RangeInclusive<u64>,
    rng: SeededRng,
    /// The distances that this round has had.
    used: FxHashSet<u64>,
    samplers: FxHashMap<u64, DistanceSampler>,
    /// The positions at each distance, once a census has been taken for them.
    counts: Option<Vec<u64>>,
}

impl DistanceSpread {
    /// `task` starts at its goal. A greatest distance that is known to be impossible is refused.
    pub fn new(task: Task, distances: RangeInclusive<u64>, seed: u64, budget: Budget) -> Result<Self, Error> {
        let (least, greatest) = distances.clone().into_inner();
        if least > greatest {
            return Err(Error::Refused(message!(
                "bad-option",
                [least, greatest],
                "the range {least}..{greatest} is empty; give the smaller distance first",
                "范围 {least}..{greatest} 是空的；请把较小的距离写在前面"
            )));
        }
        let rng = SeededRng::new(seed, DISTANCE_STREAM);
        let used = Default::default();
        let samplers = Default::default();
        let mut spread = Self { distances, rng, used, samplers, counts: None };
        spread.sampler(task, greatest, budget)?;
        Ok(spread)
    }

    /// Whether every position at any one of the distances is as likely as another. The greatest decides that.
    pub fn is_uniform(&self) -> bool {
        self.samplers[self.distances.end()].is_uniform()
    }

    /// How many distances there are.
    pub fn width(&self) -> u64 {
        self.distances.end() - self.distances.start() + 1
    }

    pub fn next_distance(&mut self) -> u64 {
        if self.used.len() as u64 == self.width() {
            self.used.clear();
        }
        loop {
            let distance = self.distances.start() + self.rng.below(self.width() as usize) as u64;
            if self.used.insert(distance) {
                return distance;
            }
        }
    }

    pub fn sampler(
        &mut self,
        task: Task,
        distance: u64,
        budget: Budget,
    ) -> Result<&mut DistanceSampler, Error> {
        Ok(match self.samplers.entry(distance) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(DistanceSampler::new(task, distance, budget)?),
        })
    }

    /// The number of positions at `distance`, if they can be listed or the board is small enough for a census.
    pub fn size(&mut self, task: Task, distance: u64, budget: Budget) -> Result<Option<u64>, Error> {
        if let Some(size) = self.sampler(task, distance, budget)?.near_size() {
            return Ok(Some(size));
        } else if self.counts.is_none() {
            self.counts =
                self.samplers[self.distances.end()].census(task, 1, budget)?.map(|layers| layers.counts);
        }
        Ok(self.counts.as_ref().map(|counts| counts[distance as usize]))
    }
}
