//! The heuristic that needs no tables: how far tokens are from cells that want them. For distinct tokens on a
//! grid it is the Manhattan distance.
//!
//! For each colour it is the greater of two terms, each of which changes by at most 1 in a move. One adds up each
//! token's distance to the nearest goal cell. That misses tokens which must make way for alike ones, so the
//! other term adds up a *height* for each cell, from the dual of the cheapest [`Matching`].

use std::sync::{Arc, OnceLock};

use super::heuristic::IncrementalHeuristic;
use crate::model::{ANY, BLANK, CellBfs, Colour, FAR, Graph, Move, Task};
use crate::runtime::{Budget, Limit, Reservation};
use crate::search::open::Matching;

/// About what one node costs, in nanoseconds.
const DISTANCE_NODE_COST: f64 = 20.0;

/// The arcs that the matchings of all colours may visit, which bounds the set-up on a large board, and its memory.
const MATCHING_EFFORT: usize = 10_000_000;
/// On a larger board, distances that only the first estimate needs are not kept: they grow with its square.
const MAX_CELLS_OF_KEPT_DISTANCES: usize = 2048;

/// A colour's two terms: its tokens' distances, and their heights below those of its goal cells.
type ColourTerms = [i64; 2];

fn greater([near, below]: ColourTerms) -> i64 {
    near.max(below)
}

#[derive(Clone)]
pub(crate) struct DistanceHeuristic<'a> {
    maps: Arc<DistanceMaps<'a>>,
    terms: Vec<ColourTerms>,
    estimate: i64,
}

/// What the heuristic knows of the board and the goal.
struct DistanceMaps<'a> {
    graph: &'a Graph,
    budget: Budget<'a>,
    /// Each cell's row and column, on a whole grid.
    coordinates: Vec<(u16, u16)>,
    nearest: Vec<Nearest>,
    /// For each colour, each cell's height, or none if the colour has no matching.
    heights: Vec<Vec<i32>>,
}

/// How to find the distance to a colour's nearest goal cell.
enum Nearest {
    /// Some tokens of this colour may end anywhere.
    Ignored,
    /// The row and column of the one goal cell, on a whole grid.
    OnGrid(u16, u16),
    /// The goal cells, and each cell's distance from them once it has been asked for.
    Mapped(Vec<usize>, OnceLock<Result<(Vec<u16>, Reservation), Limit>>),
}

impl<'a> DistanceHeuristic<'a> {
    /// The heuristic at the start. If a limit stops it, the part of the estimate so far is still a lower bound.
    pub fn new(task: Task<'a>, budget: Budget<'a>) -> Result<Self, (Limit, u64)> {
        let (graph, counts) = (&**task.graph, task.counts());
        let cells_of = |colours: &[Colour]| {
            let mut cells = vec![Vec::new(); counts.len()];
            let tokens = colours.iter().enumerate().filter(|&(_, &colour)| colour != BLANK && colour != ANY);
            tokens.for_each(|(cell, &colour)| cells[colour as usize].push(cell));
            cells
        };
        let (tokens, homes) = (cells_of(task.start), cells_of(task.goal));
        let coordinates = graph.coordinates();
        let nearest = homes.iter().zip(&tokens).map(|(homes, tokens)| match homes[..] {
            _ if homes.len() < tokens.len() || homes.is_empty() => Nearest::Ignored,
            [target] if !coordinates.is_empty() => {
                Nearest::OnGrid(coordinates[target].0, coordinates[target].1)
            }
            _ => Nearest::Mapped(homes.clone(), OnceLock::new()),
        });
        let mut maps =
            DistanceMaps { graph, budget, nearest: nearest.collect(), coordinates, heights: vec![] };
        let (mut effort, mut terms, mut estimate) = (MATCHING_EFFORT, Vec::new(), 0);
        let mut searches = None;
        for (colour, (tokens, homes)) in tokens.iter().zip(&homes).enumerate() {
            let matching = (tokens.len() > 1 && tokens != homes && effort > 0)
                .then(|| heights(task, colour as Colour, &mut effort, budget));
            let (heights, below) =
                matching.transpose().map_err(|limit| (limit, estimate as u64))?.unwrap_or_default();
            let near =
                if tokens == homes { Ok(0) } else { maps.total_distance(colour, tokens, &mut searches) };
            let near = near.map_err(|limit| (limit, estimate as u64))?;
            estimate += greater(*terms.push_mut([near, below]));
            maps.heights.push(heights);
        }
        Ok(Self { maps: Arc::new(maps), terms, estimate })
    }

    /// About what [`Self::new`] takes, in nanoseconds: a breadth-first search of the board for each misplaced
    /// colour, unless that is a single token on a grid.
    pub fn setup_cost(task: Task) -> f64 {
        let (misplaced, repeated) =
            (task.misplaced().count(), || task.counts().iter().filter(|&&count| count > 1).count());
        let searches = if task.graph.as_grid().is_some() && misplaced > 64 { repeated() } else { misplaced };
        4.0 * searches as f64 * (task.cells() + task.graph.edge_count()) as f64
    }

    /// Each colour's part of the estimate.
    pub fn parts(&self) -> impl Iterator<Item = i64> {
        self.terms.iter().copied().map(greater)
    }

    /// Goes from the `present` position to any `other`.
    pub fn jump(&mut self, present: &[Colour], other: &[Colour]) -> Result<(), Limit> {
        for (cell, (&old, &new)) in present.iter().zip(other).enumerate().filter(|(_, (old, new))| old != new)
        {
            for (colour, sign) in [(old as usize, -1), (new as usize, 1)] {
                let [near, below] = self.terms[colour];
                let height = self.maps.heights[colour].get(cell).map_or(0, |&height| i64::from(height));
                self.apply((
                    colour,
                    [near + sign * self.maps.distance(colour, cell)?, below - sign * height],
                ));
            }
        }
        Ok(())
    }

    /// How much farther `step` takes a token of `colour` from the nearest cell that wants it.
    #[inline(always)]
    pub fn farther(&self, colour: usize, step: Move) -> Result<i64, Limit> {
        Ok(self.maps.distance(colour, step.to())? - self.maps.distance(colour, step.from())?)
    }
}

/// The heights of a colour's matching, and how far its tokens must rise. Without the memory for it there are none.
fn heights(task: Task, colour: Colour, effort: &mut usize, budget: Budget) -> Result<(Vec<i32>, i64), Limit> {
    let Ok(mut matching) = Matching::new(task, colour, budget) else { return Ok(Default::default()) };
    matching.solve(*effort)?;
    *effort = effort.saturating_sub(matching.effort);
    Ok((matching.heights().map(|height| height as i32).collect(), matching.lower_bound()))
}

impl IncrementalHeuristic for DistanceHeuristic<'_> {
    /// A colour and its new terms.
    type Change = (usize, ColourTerms);
    fn node_cost(&self) -> f64 {
        DISTANCE_NODE_COST
    }

    #[inline(always)]
    fn estimate(&self) -> i64 {
        self.estimate
    }

    #[inline(always)]
    fn change(&self, position: &[Colour], step: Move) -> Result<(Self::Change, i64), Limit> {
        let colour = position[step.from()] as usize;
        let (heights, old) = (&self.maps.heights[colour], self.terms[colour]);
        let height = |cell: usize| heights.get(cell).map_or(0, |&height| i64::from(height));
        let new = [old[0] + self.farther(colour, step)?, old[1] + height(step.from()) - height(step.to())];
        Ok(((colour, new), greater(new) - greater(old)))
    }

    #[inline(always)]
    fn apply(&mut self, (colour, new): Self::Change) -> Self::Change {
        let old = std::mem::replace(&mut self.terms[colour], new);
        self.estimate += greater(new) - greater(old);
        (colour, old)
    }
}

impl<'a> DistanceMaps<'a> {
    /// How far `cell` is from the nearest cell that wants `colour`.
    #[inline(always)]
    fn distance(&self, colour: usize, cell: usize) -> Result<i64, Limit> {
        match &self.nearest[colour] {
            Nearest::Ignored => Ok(0),
            Nearest::OnGrid(row, column) => {
                let here = self.coordinates[cell];
                Ok(i64::from(row.abs_diff(here.0)) + i64::from(column.abs_diff(here.1)))
            }
            Nearest::Mapped(homes, map) => match map.get_or_init(|| self.map(homes)) {
                Ok((distances, _)) => Ok(distances[cell].into()),
                Err(limit) => Err(*limit),
            },
        }
    }

    /// `searches` is space for a search from both ends, which is made when it is first needed.
    fn total_distance(
        &self,
        colour: usize,
        tokens: &[usize],
        searches: &mut Option<[CellBfs<'a>; 2]>,
    ) -> Result<i64, Limit> {
        if let Nearest::Mapped(homes, _) = &self.nearest[colour]
            && self.graph.cells() > MAX_CELLS_OF_KEPT_DISTANCES
        {
            if let (&[token], &[home]) = (tokens, &homes[..]) {
                self.budget.deadline.check()?;
                let [bfs, back] = searches.get_or_insert_with(|| [(); 2].map(|()| CellBfs::new(self.graph)));
                return Ok(bfs
                    .meet([token], |_| true, (back, [home]))
                    .map_or(0, |end| bfs.depth(end).into()));
            }
            let (distances, _) = self.map(homes)?;
            return Ok(tokens.iter().map(|&cell| i64::from(distances[cell])).sum());
        }
        tokens.iter().map(|&cell| self.distance(colour, cell)).sum()
    }

    /// Cells that are cut off from `homes` get 0. The bound holds, and `feasibility` finds such puzzles unsolvable.
    #[cold]
    fn map(&self, homes: &[usize]) -> Result<(Vec<u16>, Reservation), Limit> {
        self.budget.deadline.check()?;
        let reserved = self.budget.memory.reserve(2 * self.graph.cells())?;
        let distances = self.graph.distances(homes.iter().copied());
        Ok((
            distances.iter().map(|&distance| if distance == FAR { 0 } else { distance as u16 }).collect(),
            reserved,
        ))
    }
}
