//! The start of a search with tables: its estimates, and the root node of each iteration.

use super::batched::IterationContext;
use super::flat::{FlatPlan, SumBytes};
use super::node::{AlreadySearched, CellSet, Cutoffs, Node, narrow};
use crate::model::Task;
use crate::runtime::Budget;
use crate::runtime::cpu::Instructions;
use crate::search::ida::meter::Meter;
use crate::tables::{Placement, TableSet};

/// A fringe always has this much room, which holds the whole fringe of an easy puzzle.
pub(super) const MIN_FRINGE_BYTES: f64 = 4e6;

pub(crate) struct TableTree<'a> {
    pub(super) tables: &'a TableSet,
    pub(super) task: Task<'a>,
    pub(super) plan: FlatPlan<'a>,
    pub(super) instructions: Instructions,
    pub(super) budget: Budget<'a>,
    /// Each lookup's placement at the start, and each sum of their distances.
    pub(super) placements: Vec<Placement>,
    pub(super) sums: Vec<u64>,
    /// Tests lower it, to overflow the fringe on a small board.
    pub min_fringe_bytes: f64,
}

impl<'a> TableTree<'a> {
    /// It is `None` if some pattern cannot reach its goal, so that the task is unsolvable.
    pub fn new(
        tables: &'a TableSet,
        task: Task<'a>,
        instructions: Instructions,
        budget: Budget<'a>,
    ) -> Option<Self> {
        let (mut placements, mut distances) = (Vec::new(), Vec::new());
        for lookup in &tables.plan.lookups {
            let (placement, blank) = tables.place(lookup, task);
            placements.push(placement);
            distances.push(u64::from(instructions.run(
                #[inline(always)]
                || tables.table(lookup).descend(placement, blank, |_, _, _| true),
            )?));
        }
        let sums = tables.plan.sums.iter().map(|sum| sum.iter().map(|&at| distances[at]).sum()).collect();
        let (plan, min_fringe_bytes) = (FlatPlan::new(tables, task), MIN_FRINGE_BYTES);
        Some(Self { tables, task, plan, instructions, budget, placements, sums, min_fringe_bytes })
    }

    /// The root of the iteration for `bound`, and a context in which one of the threads searches without a fringe.
    pub(super) fn root<'m, Set: CellSet, const CELLS: usize, const LOOKUPS: usize>(
        &self,
        bound: u64,
        meter: &'m Meter,
    ) -> (Node<Set, CELLS, LOOKUPS>, IterationContext<'m, Node<Set, CELLS, LOOKUPS>>) {
        let slack = |sum: usize| self.sums.get(sum).map_or(127, |&estimate| bound.saturating_sub(estimate));
        let blank = self.task.blanks().next().unwrap_or(0) as u8;
        let root = Node {
            slack: std::array::from_fn(|sum| slack(sum).min(127) as i8),
            placements: std::array::from_fn(|at| {
                self.placements.get(at).copied().map(narrow).unwrap_or_default()
            }),
            colours: std::array::from_fn(|cell| self.task.start.get(cell).map_or(0, |&colour| colour as u8)),
            history: if self.tables.automaton.is_some() { blank.into() } else { 0 },
            choices: 1,
            depth: 0,
            open: u16::MAX,
            live: u16::MAX,
            from: blank,
            to: blank,
        };
        let ignored: SumBytes = std::array::from_fn(|sum| if slack(sum) > 127 { i8::MAX } else { 0 });
        // The stacks of all threads take an eighth of the free memory, from 1 MiB to 1 GiB.
        let stack_bytes = (self.budget.memory.free() / 8).clamp(1 << 20, 1 << 30) as usize;
        let max_stack = stack_bytes / size_of_val(&root) / self.budget.threads.count();
        let (bound, done) = (bound.min(u32::MAX.into()) as u32, AlreadySearched::NOTHING);
        let cutoffs = Cutoffs { bound, ignored, done, exact_from: u32::MAX };
        (root, IterationContext { cutoffs, max_stack, fringe: None, meter })
    }
}
