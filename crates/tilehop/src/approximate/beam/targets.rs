//! Assigns each token a *target*: the cell of the goal to which it is heading. Like tokens may swap targets.

use super::score::Scorer;
use super::subtask::{MAX_SUBTASK_CELLS, Subtask};
use crate::approximate::state::SolveState;
use crate::model::{ANY, BLANK, Move, Task};
use crate::runtime::Budget;

/// In a random position about one edge in ten has tokens whose targets are neighbours too. In a turned or mirrored one nearly all do.
const MIN_KEPT_NEIGHBOURS: f64 = 0.6;

pub struct Targets {
    /// Each token's target, by the cell on which the token starts. A token that may end anywhere has none.
    of: Vec<Option<u16>>,
    /// Whether the number of swaps must be even, because an odd one would make the targets unreachable.
    keeps_parity: bool,
    has_like_tokens: bool,
}

impl Targets {
    /// Gives each token the cell to which the `solution` takes it.
    pub fn after(task: Task, solution: impl Iterator<Item = Move>) -> Self {
        let mut token_on: Vec<usize> = (0..task.cells()).collect();
        for step in solution {
            token_on.swap(step.from(), step.to());
        }
        let mut of = vec![None; task.cells()];
        for cell in (0..task.cells()).filter(|&cell| ![ANY, BLANK].contains(&task.goal[cell])) {
            of[token_on[cell]] = Some(cell as u16);
        }
        let counts = task.counts();
        Self {
            of,
            keeps_parity: counts[0] == 1 && task.graph.sides().is_some() && !task.is_partial(),
            has_like_tokens: counts[1..].iter().any(|&count| count > 1),
        }
    }

    /// Whether most neighbours at the start of `task` are to be neighbours in the end, on a board that one beam can search whole.
    pub fn keep_neighbours(&self, task: Task) -> bool {
        let is_kept = |&(a, b): &(usize, usize)| {
            self.of[a].zip(self.of[b]).is_some_and(|(a, b)| task.graph.joins(a.into(), b.into()))
        };
        let least = MIN_KEPT_NEIGHBOURS * task.graph.edge_count() as f64;
        task.cells() <= MAX_SUBTASK_CELLS && task.graph.edges().filter(is_kept).count() as f64 >= least
    }

    /// Returns the sum of the tokens' distances from their targets.
    pub fn distance(&self, state: &SolveState, scorer: &Scorer) -> f64 {
        scorer.total_distance(state.cell_of.iter().map(|&cell| cell as usize), &self.of) as f64
    }

    /// Improves the targets of the tokens on `cells`, and returns the subtask on those cells.
    pub fn subtask(&mut self, state: &SolveState, cells: Vec<usize>, scorer: &Scorer) -> Subtask {
        if self.has_like_tokens {
            self.reassign(state, &cells, scorer);
        }
        Subtask::new(state, &self.of, cells)
    }

    /// As [`Self::subtask`], for the start of a task that is small enough to search whole.
    pub fn whole_task(&mut self, task: Task, scorer: &Scorer, budget: Budget) -> Subtask {
        self.subtask(&SolveState::new(task, budget), (0..task.cells()).collect(), scorer)
    }

    /// Swaps the targets of like tokens on `cells` for as long as that lowers the sum of the squared distances.
    fn reassign(&mut self, state: &SolveState, cells: &[usize], scorer: &Scorer) {
        let mut cells: Vec<usize> = cells.iter().copied().filter(|&cell| !state.is_blank(cell)).collect();
        let token = |cell: usize| state.token_on[cell] as usize;
        let mut swaps = 0;
        for &cell in &cells {
            // A like token may have been locked on this token's target.
            while let Some(target) = self.of[token(cell)].map(usize::from)
                && state.is_locked[target]
                && state.colours[target] == state.colours[cell]
                && self.of[token(target)] != Some(target as u16)
            {
                self.of.swap(token(cell), token(target));
                swaps += 1;
            }
        }
        cells.sort_by_key(|&cell| state.colours[cell]);
        let penalty = |cell: usize, target: Option<u16>| {
            target.map_or(0, |target| i64::from(scorer.distance(cell, target.into())).pow(2))
        };
        loop {
            let before = swaps;
            let mut cheapest = None;
            for like in cells.chunk_by(|&a, &b| state.colours[a] == state.colours[b]) {
                for (a, b) in (1..like.len()).flat_map(|at| (0..at).map(move |other| (like[at], like[other])))
                {
                    let of_a = self.of[token(a)];
                    let of_b = self.of[token(b)];
                    let loss = penalty(a, of_b) + penalty(b, of_a) - penalty(a, of_a) - penalty(b, of_b);
                    if loss < 0 {
                        self.of.swap(token(a), token(b));
                        swaps += 1;
                    } else if cheapest.is_none_or(|(least, _, _)| loss < least) {
                        cheapest = Some((loss, a, b));
                    }
                }
            }
            if swaps == before {
                if let Some((_, a, b)) = cheapest.filter(|_| self.keeps_parity && swaps % 2 == 1) {
                    self.of.swap(token(a), token(b));
                }
                return;
            }
        }
    }
}
