//! The textbook estimates of the moves that a position still needs. None is ever too high: each counts only moves
//! that any solution must make, and none counts the blank, which travels for free.
//!
//! With weights, each token's moves count with its weight, and those that conflicts add with the lightest. With slides, the
//! steps are divided by the most that one slide can have.

use std::sync::Arc;

use tilehop_base::message;

use super::conflicts::{LineConflicts, LinearConflict};
use super::homes::GoalHomes;
use super::terms::{DistanceTerms, TabulatedTerms, TermSum, Terms, UNPLANNED_EFFORT};
use crate::error::Error;
use crate::model::{Cost, Puzzle, Shape, Task};
use crate::runtime::{Budget, Limit};
use crate::search::heuristics::{Afresh, Guided, IncrementalHeuristic};

/// An estimate of the moves that are left, for [`Method::AStar`](crate::Method::AStar) and
/// [`Method::IdaStar`](crate::Method::IdaStar). None is ever too high, and each is at least the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// The tokens that are not on a cell where the goal allows them.
    Misplaced,
    /// The sum of each token's distance from the nearest such cell, which on a grid is its rows and columns.
    #[default]
    Manhattan,
    /// That sum, and 2 for each token that must leave its goal row or column so that others can pass. It is only
    /// for a grid without walls.
    LinearConflict,
}

impl Heuristic {
    /// Refuses a puzzle on which the heuristic could be too high.
    pub(crate) fn check(self, puzzle: &Puzzle) -> Result<(), Error> {
        let is_grid = matches!(puzzle.board().shape(), Shape::Grid { .. })
            && puzzle.task().cells() == puzzle.board().cells();
        if self == Self::LinearConflict && !is_grid {
            return Err(Error::Refused(message!(
                "unsupported",
                "linear-conflict needs a grid without walls; manhattan suits any board",
                "linear-conflict 需要没有墙的方格棋盘；manhattan 适用于任何棋盘"
            )));
        }
        Ok(())
    }

    /// Makes a search of `task` with this heuristic.
    pub(crate) fn guide<'a, G: Guided<'a>>(
        self,
        task: Task<'a>,
        budget: Budget,
        guided: G,
    ) -> Result<G::Search, Limit> {
        let goal = Arc::new(GoalHomes::new(task, budget)?);
        let conflicts = (self == Self::LinearConflict).then(|| LineConflicts::new(goal.clone()));
        let terms = DistanceTerms { goal, most: if self == Self::Misplaced { 1 } else { u64::MAX } };
        Ok(match TabulatedTerms::of(&terms, task) {
            Some(terms) => guide_by_terms(terms, conflicts, task, guided),
            None => guide_by_terms(terms, conflicts, task, guided),
        })
    }

    pub(crate) fn at_start(self, task: Task, budget: Budget) -> Result<u64, Limit> {
        self.guide(task, budget, StartEstimate)
    }
}

fn guide_by_terms<'a, G: Guided<'a>>(
    terms: impl Terms + 'a,
    mut conflicts: Option<LineConflicts>,
    task: Task<'a>,
    guided: G,
) -> G::Search {
    if let Cost::Slides(places) = task.cost {
        let longest_slide = places.iter().map(|place| place.row.max(place.column)).max().unwrap_or(0).max(1);
        return guided.by(Afresh::new(task, UNPLANNED_EFFORT, move |position| {
            let in_conflicts =
                conflicts.as_mut().map_or(0, |conflicts| conflicts.of_each_line(position).sum());
            (terms.sum(position) + in_conflicts).div_ceil(longest_slide.into())
        }));
    }
    let sum = TermSum::new(terms, task.start);
    match conflicts {
        Some(conflicts) => guided.by(LinearConflict::new(sum, conflicts, task.start)),
        None => guided.by(sum),
    }
}

/// No search, but the estimate that one would begin with.
struct StartEstimate;

impl<'a> Guided<'a> for StartEstimate {
    type Search = u64;

    fn by<H: IncrementalHeuristic + 'a>(self, heuristic: H) -> u64 {
        heuristic.estimate()
    }
}
