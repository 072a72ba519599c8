//! How the methods for open boards are carried out.

use std::sync::Arc;

use super::state::{Run, Sliced};
use crate::runtime::Limit;
use crate::search::open::{AStar, CHILD_COST, GroupBound, SparsePacking, TurnCosts, alike};
use crate::solver::finding::{Absence, Finding};
use crate::solver::schedule::{self, Direct, OpenMethod};
use crate::tables::TableSet;

impl Run<'_, '_> {
    /// The finding, if the task has a direct method. Otherwise it notes which of the others suit the task.
    pub(super) fn begin_open(&mut self, turns: &mut TurnCosts) -> Result<Option<Finding>, Limit> {
        let direct = schedule::direct(self.task);
        if direct.is_some() && schedule::constructs_before_direct(self.task, self.budget.deadline.remaining())
        {
            self.construct();
        }
        let moves = match direct {
            Some(Direct::Alike(colour)) => {
                alike::solve(self.task, colour, self.budget).map_err(|(limit, bound)| {
                    self.raise(bound);
                    limit
                })?
            }
            Some(Direct::Load(load)) => {
                let (moves, nodes) = load.solve(turns, self.budget)?;
                self.nodes += nodes;
                moves
            }
            None => {
                self.astar.spent = SparsePacking::of_open_board(self.task).map(|_| 0.0);
                self.groups.spent =
                    (self.request.improver.is_some() && self.task.is_mostly_blank()).then_some(0.0);
                return Ok(None);
            }
        };
        let nothing = || Finding::Nothing(Absence::NoRoute);
        Ok(Some(moves.map_or_else(nothing, Finding::Shortest)))
    }

    /// One slice of a method, which is dropped if it runs out of memory.
    pub(super) fn slice(
        &mut self,
        method: OpenMethod,
        effort: f64,
        tables: Option<&Arc<TableSet>>,
    ) -> Result<Option<Finding>, Limit> {
        let found = match method {
            OpenMethod::Groups => self.bound_by_groups(effort).map(|()| None),
            OpenMethod::AStar => self.extend_astar(effort),
        };
        let is_dropped = matches!(found, Err(Limit::Memory));
        match method {
            OpenMethod::Groups => self.groups.end_slice(effort, is_dropped),
            OpenMethod::AStar => self.astar.end_slice(effort, is_dropped),
        }
        self.spend(tables, effort);
        self.notify_bounds();
        if is_dropped { Ok(None) } else { found }
    }

    fn extend_astar(&mut self, effort: f64) -> Result<Option<Finding>, Limit> {
        let longest = self
            .upper_bound()
            .map_or(u64::MAX, |upper| upper - self.bound_step())
            .min(*self.request.lengths.end());
        if self.astar.search.is_none() {
            let packing = SparsePacking::of_open_board(self.task);
            self.astar.search = packing.map(|packing| AStar::new(packing, self.budget)).transpose()?;
        }
        let Some(search) = &mut self.astar.search else { return Ok(None) };
        let before = search.generated;
        let (step, bound) = (search.extend((effort / CHILD_COST) as u64, longest), search.lower_bound());
        self.nodes += search.generated - before;
        self.raise(bound);
        step.map(Finding::of_step)
    }

    /// The groups grow from the detours of the best solution, so they wait for one.
    fn bound_by_groups(&mut self, effort: f64) -> Result<(), Limit> {
        let Some(best) = self.request.improver.as_ref().and_then(|improver| improver.best()) else {
            return Ok(());
        };
        let groups = match &mut self.groups.search {
            Some(groups) => groups,
            none => none.insert(GroupBound::new(self.task, self.budget)?),
        };
        let before = groups.generated;
        let (raised, bound) = (groups.raise(best, effort), groups.lower_bound);
        self.nodes += groups.generated - before;
        self.raise(bound);
        raised
    }
}

impl<T> Sliced<T> {
    fn end_slice(&mut self, effort: f64, is_dropped: bool) {
        self.spent = self.spent.map(|spent| spent + effort).filter(|_| !is_dropped);
        self.search.take_if(|_| is_dropped);
    }
}
