//! A run of one textbook method, which bypasses the schedule.

use super::state::Run;
use crate::error::Error;
use crate::search::textbook::{Bfs, Counts, Estimator, PlainAStar, PlainIdaStar, Textbook, TwoSidedBfs};
use crate::solver::finding::Finding;
use crate::solver::options::Method;

impl Run<'_, '_> {
    /// `counts` are kept up to date, even if a limit stops the search.
    pub(super) fn by_textbook(&mut self, method: Method, counts: &mut Counts) -> Result<Finding, Error> {
        let (task, budget) = (self.task, self.budget);
        let estimator = || Estimator::new(self.core.heuristic, task, budget);
        let mut search: Box<dyn Textbook> = match method {
            Method::Auto | Method::Bfs => Box::new(Bfs::new(task, budget.memory)),
            Method::Bidirectional => Box::new(TwoSidedBfs::new(task, budget.memory)),
            Method::AStar => Box::new(PlainAStar::new(task, estimator()?, budget.memory)?),
            Method::IdaStar => Box::new(PlainIdaStar::new(task, estimator()?)),
        };
        self.parity = None;
        self.raise(search.lower_bound());
        loop {
            if let Some(finding) = self.conclusion() {
                return Ok(finding);
            }
            let found = self.add_layer(&mut *search);
            *counts = search.counts();
            if let Some(finding) = found? {
                return Ok(finding);
            }
        }
    }
}
