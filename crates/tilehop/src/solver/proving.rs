//! A proof with a checkpoint or workers, and a worker's side of it.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use tilehop_base::words::Message;

use super::provers::{APPROACH_GROWTH, APPROACH_SHARE, MIN_APPROACH_EFFORT, tailoring_share};
use super::schedule::{self, TableEstimate, Upgrade};
use super::{Batch, Event, Solver, building};
use crate::error::Error;
use crate::model::{Puzzle, Task};
use crate::outcome::Outcome;
use crate::proof::checkpoint::Checkpoint;
use crate::proof::parcel::Parcel;
use crate::proof::{Journal, Workers};
use crate::pruning::Pruning;
use crate::runtime::{Deadline, Limit};
use crate::search::ida::subtrees::search_in_parallel;
use crate::search::ida::{self, Halt, Meter, Sampling};
use crate::tables::TableSet;

impl Solver {
    /// As [`Self::solve`], for a proof that may take long.
    ///
    /// With a `checkpoint`, the proven bound, the best solution and the finished subtrees of the search are
    /// saved in that file as they come, and a later call goes on from them. A file that is damaged or
    /// for another puzzle is an [`Error::Checkpoint`], and is left as it is.
    ///
    /// With `workers`, they search the long iterations. The rest is done here.
    pub fn prove(
        &self,
        puzzle: &Puzzle,
        checkpoint: Option<&Path>,
        workers: Option<Arc<dyn Workers>>,
    ) -> Result<Outcome, Error> {
        let journal = Arc::new(Journal::new(workers));
        let mut batch = Batch::new(&self.0, false);
        batch.tasks.journal = Some(journal.clone());
        let Some(path) = checkpoint else { return batch.solve(puzzle) };
        let note = |note: &Message| (self.0.listener)(Event::Note(note));
        Checkpoint::open(path, puzzle, &journal)?.saving(note, move || batch.solve(puzzle))?
    }

    /// Searches a parcel that [`Workers`] were given, and returns the report for them to bring back.
    /// Tables are built or loaded as the proof needs them, and stay for the next parcel.
    pub fn search_parcel(&self, parcel: &[u8]) -> Result<Vec<u8>, Error> {
        let (parcel, graph) = Parcel::open(parcel)?;
        let deadline = self.0.deadline();
        let task = parcel.task(&graph);
        let budget = self.0.budget(&deadline);
        let meter = Meter::new(&deadline, u64::MAX, &|_| ());
        let subtrees: Vec<_> = parcel.subtrees().map(|subtree| (subtree, AtomicU32::new(0))).collect();
        let rooted = parcel.end.task(task);
        let tables = match parcel.pruning {
            Pruning::Plain => None,
            Pruning::Tables => Some(self.tables_for(&parcel, task, &deadline)),
            // The order of the moves is the same with tables and without, and a board may be too large for any.
            Pruning::Costs => match self.tables_worth(rooted, parcel.worth, &deadline) {
                Err(Limit::Memory) => None,
                tables => Some(tables.map_err(Error::from)),
            },
        };
        let tables = tables.transpose()?;
        let searched = match tables.as_ref().and_then(|tables| tables.as_complete()) {
            Some(table) => Ok(table.solve(rooted).filter(|moves| moves.len() as u64 == parcel.bound)),
            None => match ida::tree(rooted, tables.as_deref(), budget).map_err(Limit::from)? {
                Some(tree) => {
                    let _permit = budget.threads.permit();
                    let searcher = || tree.subtree_searcher(parcel.bound);
                    search_in_parallel(
                        budget.threads,
                        &meter,
                        subtrees.iter(),
                        searcher,
                        |searcher, (moves, depth)| {
                            let solution = searcher.search(moves, &meter)?;
                            depth.store(searcher.deepest(), Relaxed);
                            Ok(solution)
                        },
                    )
                }
                None => Ok(None),
            },
        };
        let depths = subtrees.into_iter().map(|(_, depth)| depth.into_inner()).collect();
        match searched {
            Ok(solution) => Ok(parcel.report(meter.nodes(), solution.as_deref(), depths)),
            Err(Halt::Limit(limit)) => Err(limit.into()),
            Err(Halt::Failed(error)) => Err(*error),
            Err(Halt::Enough) => Err(Error::Internal("a parcel's search ended early".into())),
        }
    }

    /// The tables to search a `parcel` of `task` with. Any that are for its end would do, so each worker chooses its own.
    fn tables_for(&self, parcel: &Parcel, task: Task, deadline: &Deadline) -> Result<Arc<TableSet>, Error> {
        let tables = self.tables_worth(task, parcel.worth, deadline)?;
        let upgrader = self.0.resources.upgraders.of(task);
        let rooted = parcel.end.task(task);
        let effort = (APPROACH_SHARE * parcel.worth).max(MIN_APPROACH_EFFORT);
        if let Some(chosen) = upgrader.chosen(rooted, effort / APPROACH_GROWTH) {
            return Ok(chosen);
        }
        let sampling = Sampling {
            task,
            tables: &tables,
            rank: upgrader.rank(),
            ends: &[parcel.end],
            is_whole: false,
            present: None,
            earlier: &[],
            tailoring_effort: tailoring_share(task) / APPROACH_SHARE * effort,
            bounds: parcel.bound..=parcel.bound,
            effort,
            store: &self.0.resources.store,
            budget: self.0.budget(deadline),
            note: &|text| (self.0.listener)(Event::Note(text)),
        };
        let choice = if tables.as_complete().is_some() { None } else { sampling.choose(&mut 0.0)? };
        let chosen = match choice {
            Some(choice) => choice.best.tables,
            None => self.tables_worth(rooted, parcel.worth, deadline)?,
        };
        upgrader.keep_chosen(rooted, effort, chosen.clone());
        Ok(chosen)
    }

    /// The strongest tables for `task` that take no more effort than they are `worth`, and at least the weakest.
    fn tables_worth(&self, task: Task, mut worth: f64, deadline: &Deadline) -> Result<Arc<TableSet>, Limit> {
        let resources = &self.0.resources;
        let upgrader = self.0.resources.upgraders.of(task);
        loop {
            let tables = upgrader.tables();
            let estimate = upgrader.estimate(tables.as_ref(), 0, &resources.store, &resources.memory);
            // The workers of one machine share only the tables that are saved.
            let estimate = estimate.map(TableEstimate::of_saved_tables);
            match (estimate.map(|estimate| schedule::upgrade(&estimate, worth, f64::INFINITY)), tables) {
                (None, _) => {}
                (Some(Upgrade::Plan), _) => _ = upgrader.specs(),
                (Some(Upgrade::Build(offer)), tables) => {
                    drop(tables);
                    building::upgrade(&self.0, &upgrader, offer, deadline, &mut Vec::new())?;
                }
                (Some(Upgrade::Continue(_)), Some(tables)) => return Ok(tables),
                (Some(Upgrade::Continue(effort)), None) if effort.is_finite() => {
                    worth = effort.max(2.0 * worth)
                }
                (Some(Upgrade::Continue(_)), None) => return Err(Limit::Memory),
            }
            deadline.check()?;
        }
    }
}
