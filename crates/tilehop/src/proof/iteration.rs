//! One long iteration of IDA*, a subtree at a time: on this machine's threads, or on workers. It has no
//! solution only once every subtree is finished.

use std::ops::RangeInclusive;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::journal::{JournalEntry, SplitIteration, StoredSubtree, SubtreeState};
use super::parcel::{Parcel, ParcelReport, Workers, decode, encode};
use super::stored::{SavedSplit, StoredMoves, moves, steps};
use crate::error::Error;
use crate::model::{End, Move, Task};
use crate::runtime::{Budget, sleep};
use crate::search::ida::subtrees::{Subtree, search_in_parallel, split};
use crate::search::ida::{Halt, Meter, SearchTree};

/// The usual effort of a subtree, which is little to lose at a stop, and the least that is worth making one for.
const SUBTREE_EFFORT: f64 = 2e7;
const MIN_SUBTREE_EFFORT: f64 = 2e6;
/// The usual, least and greatest effort of a parcel. It must outweigh its round trip, and is lost if its worker is.
const PARCEL_EFFORT: f64 = 3e8;
const MIN_PARCEL_EFFORT: f64 = 5e7;
const MAX_PARCEL_EFFORT: f64 = 2e10;
/// The least and the most for each thread. Too few leave threads idle at the end, and too many are slow to make.
const SUBTREES_PER_THREAD: RangeInclusive<usize> = 128..=16_384;
const PARCELS_PER_THREAD: RangeInclusive<usize> = 8..=256;
/// The most in all, which bound the size of a checkpoint and of a cluster's queue.
const MAX_SUBTREES: usize = 1 << 19;
const MAX_PARCELS: usize = 1 << 15;
/// A subtree that was begun and not finished is split into this many, so that none outlasts every run.
const PIECES_OF_BEGUN: usize = 16;
/// The workers are asked for reports this often, which is little beside a parcel's time.
const REPORT_POLL: Duration = Duration::from_millis(10);

pub(crate) struct Iteration<'a> {
    pub entry: JournalEntry<'a>,
    pub task: Task<'a>,
    /// The end of `task` that `tree` begins at.
    pub end: End,
    pub tree: &'a dyn SearchTree,
    /// With the unit cost it is the entry's lower bound. With another it may be higher.
    pub bound: u64,
    /// The effort that the whole iteration should take.
    pub effort: f64,
    /// What each worker may spend on building tables.
    pub worth: f64,
    pub budget: Budget<'a>,
}

impl Iteration<'_> {
    /// A solution that costs no more than `bound`, if there is one.
    pub fn run(mut self, meter: &Meter) -> Result<Option<Vec<Move>>, Halt> {
        self.entry = self.entry.at(self.end);
        let threads = self.entry.threads(self.budget.threads.count())?;
        let subtrees = self.prepare(threads, meter)?;
        let searched = match &self.entry.journal.workers {
            Some(workers) => {
                let searched = self.search_there(&**workers, &subtrees, threads, meter);
                workers.withdraw();
                searched
            }
            None => self.search_here(&subtrees, meter),
        };
        // A solution is checked here, because its cost is about to be saved as proven.
        let costs = self.entry.lower_bound()..=self.bound;
        match searched?.map(|moves| self.end.solution(moves)) {
            Some(moves) if !self.task.is_solved_by(&moves) || !costs.contains(&self.task.cost_of(&moves)) => {
                Err(Error::Internal(format!("a subtree gave moves that are no solution of {}", self.bound))
                    .into())
            }
            found => Ok(found),
        }
    }

    /// How many pieces `threads` may get, given those `per_thread`. Making pieces is not parallel, so beyond two threads the
    /// fewest are never so many that one would take less effort than `shortest`.
    fn piece_counts(
        &self,
        per_thread: RangeInclusive<usize>,
        shortest: f64,
        threads: usize,
    ) -> RangeInclusive<usize> {
        let affordable = ((self.effort / shortest) as usize).max(2 * per_thread.start());
        per_thread.start().saturating_mul(threads).min(affordable)..=per_thread.end().saturating_mul(threads)
    }

    /// Makes the entry's subtrees those that are left, split finely enough for `threads`, and returns them.
    fn prepare(&self, threads: usize, meter: &Meter) -> Result<Vec<Subtree>, Halt> {
        let pruning = self.tree.pruning();
        let mut searcher = self.tree.subtree_searcher(self.bound);
        let (fewest, most) = self.piece_counts(SUBTREES_PER_THREAD, MIN_SUBTREE_EFFORT, threads).into_inner();
        let left: Option<Vec<StoredSubtree>> = self.entry.read(|record| {
            // What was finished for one bound has no solution within a lower one either.
            let serves = |split: &&SplitIteration| {
                split.pruning == pruning && split.bound.max(record.lower_bound) >= self.bound
            };
            let subtrees = &record.split.as_ref().filter(serves)?.subtrees;
            Some(subtrees.iter().filter(|subtree| subtree.state != SubtreeState::Finished).cloned().collect())
        });
        let wanted = if left.is_some() {
            fewest
        } else {
            ((self.effort / SUBTREE_EFFORT) as usize).clamp(fewest, most)
        };
        let left = left.unwrap_or_else(|| vec![StoredSubtree::waiting(&[])]);
        let parts = wanted.min(MAX_SUBTREES) / left.len().max(1);
        let mut subtrees = Vec::new();
        for StoredSubtree { root, state } in left {
            let subtree = moves(&root);
            match if state == SubtreeState::Begun { parts.max(PIECES_OF_BEGUN) } else { parts } {
                0 | 1 => subtrees.push(subtree),
                parts => subtrees.extend(split(&mut *searcher, subtree, self.bound, parts, meter)?),
            }
        }
        self.entry.read(|record| record.deepest[0].order(&mut subtrees));
        let waiting = subtrees.iter().map(|subtree| StoredSubtree::waiting(subtree)).collect();
        self.entry.write(|record| {
            record.split = Some(SplitIteration { pruning, subtrees: waiting, bound: self.bound })
        });
        Ok(subtrees)
    }

    fn mark(&self, number: usize, state: SubtreeState) {
        self.entry.write(|record| {
            if let Some(split) = &mut record.split {
                split.subtrees[number].state = state;
            }
        });
    }

    fn finish(&self, number: usize, subtree: &Subtree, deepest: u32) {
        self.mark(number, SubtreeState::Finished);
        self.entry.write(|record| record.deepest[1].add(steps(subtree), deepest));
    }

    fn search_here(&self, subtrees: &[Subtree], meter: &Meter) -> Result<Option<Vec<Move>>, Halt> {
        let searcher = || self.tree.subtree_searcher(self.bound);
        search_in_parallel(
            self.budget.threads,
            meter,
            subtrees.iter().enumerate(),
            searcher,
            |searcher, (number, subtree)| {
                self.mark(number, SubtreeState::Begun);
                let solution = searcher.search(subtree, meter)?;
                // A subtree with a solution is never finished: a checkpoint might have that, and not yet the solution.
                if solution.is_none() {
                    self.finish(number, subtree, searcher.deepest());
                }
                Ok(solution)
            },
        )
    }

    fn search_there(
        &self,
        workers: &dyn Workers,
        subtrees: &[Subtree],
        threads: usize,
        meter: &Meter,
    ) -> Result<Option<Vec<Move>>, Halt> {
        let (fewest, most) = self.piece_counts(PARCELS_PER_THREAD, MIN_PARCEL_EFFORT, threads).into_inner();
        // A parcel that is cut short is lost, so many should fit into the time that is left.
        let longest = self.budget.deadline.remaining().map_or(MAX_PARCEL_EFFORT, |left| {
            (left.as_nanos() as f64 / 16.0).clamp(PARCEL_EFFORT / 4.0, MAX_PARCEL_EFFORT)
        });
        let count = ((self.effort / PARCEL_EFFORT) as usize)
            .clamp(fewest, most)
            .max((self.effort / longest) as usize)
            .min(MAX_PARCELS)
            .min(subtrees.len());
        // The order of the subtrees is kept, but neighbours go to different parcels, so that none gets all the large ones.
        let each = subtrees.len().div_ceil(count.max(1)).max(1);
        let abreast = threads.saturating_mul(2).clamp(1, count.max(1));
        let numbers = |parcel: usize| {
            let first = parcel / abreast * abreast * each + parcel % abreast;
            (first..subtrees.len()).step_by(abreast).take(each)
        };
        let split = SavedSplit { end: self.end, pruning: self.tree.pruning(), bound: self.bound };
        let mut awaited = FxHashMap::default();
        let mut parcels = Vec::new();
        for index in (0..count.next_multiple_of(abreast)).filter(|&index| numbers(index).len() > 0) {
            let subtrees: Vec<StoredMoves> = numbers(index).map(|number| steps(&subtrees[number])).collect();
            let parcel = Parcel::new(self.task, split, self.worth, subtrees);
            awaited.insert(parcel.label, index);
            parcels.push(encode(&parcel));
        }
        workers.submit(parcels).map_err(Error::Workers)?;
        while !awaited.is_empty() {
            for report in workers.reports().map_err(Error::Workers)? {
                let report: ParcelReport = decode(&report)?;
                let Some(index) = awaited.remove(&report.label) else { continue };
                meter.count(report.nodes);
                if let Some(solution) = report.solution {
                    return Ok(Some(moves(&solution)));
                }
                for (number, deepest) in numbers(index).zip(report.depths) {
                    self.finish(number, &subtrees[number], deepest);
                }
            }
            if !awaited.is_empty() {
                meter.add(0)?;
                sleep(REPORT_POLL);
            }
        }
        Ok(None)
    }
}
