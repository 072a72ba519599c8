//! Listing the moves of some nodes that the pruning allows.

use super::frontier::MAX_ROUND_NODES;
use super::nodes::Nodes;
use super::plan::{BLANKS, HISTORY, HISTORY_HIGH, LanePlan, MOVE, move_word};
use crate::index::members;
use crate::model::Move;
use crate::pruning::commuting::EdgeMoves;
use crate::pruning::{Automaton, REFUSED, TablePruner};
use crate::runtime::lanes::*;

pub(super) struct Successors {
    /// For each move that was last listed, the number of its node.
    pub sources: Vec<u32>,
}

impl Successors {
    pub fn new(plan: &LanePlan) -> Self {
        Self { sources: vec![0; MAX_ROUND_NODES * plan.max_moves + MAX_LANES] }
    }

    /// Pushes on `stack` each move of the `nodes` that `numbers` lists, in ascending order.
    #[inline(always)]
    pub fn push<L: Lanes>(&mut self, lanes: L, plan: &LanePlan, nodes: &Nodes, numbers: &[u32], stack: &mut Nodes) {
        stack.reserve(numbers.len() * plan.max_moves + 1, 0);
        let count = match &plan.pruner {
            TablePruner::OneBlank(automaton) => self.list_by_automaton(automaton, plan, nodes, numbers, stack),
            TablePruner::SeveralBlanks(edges) => self.list_by_edges(edges, nodes, numbers, stack),
        };
        stack.extend_in_order(lanes, nodes, (&self.sources, count), plan.depth..stack.columns().min(nodes.columns()));
    }

    /// Writes the words of the moves beyond the end of `stack`, and returns how many they are. Every move is written,
    /// and a refused one is then written over, which saves a branch.
    #[inline(always)]
    fn list_by_automaton(&mut self, automaton: &Automaton, plan: &LanePlan, nodes: &Nodes, numbers: &[u32], stack: &mut Nodes) -> usize {
        let (first, width, mut count) = (stack.len(), automaton.width, 0);
        let room = numbers.len() * width + 1;
        let [moves, states] = stack.columns_mut([MOVE, HISTORY]).map(|column| &mut column[first..first + room]);
        let (last_moves, histories, sources) = (nodes.column(MOVE), nodes.column(HISTORY), &mut self.sources[..room]);
        for &number in numbers {
            let (blank, state) = (last_moves[number as usize] as usize & 31, histories[number as usize] as usize);
            for (&next, &step) in automaton.slots()[state * width..][..width].iter().zip(&plan.moves[blank * width..][..width]) {
                (moves[count], states[count], sources[count]) = (step, next, number);
                count += usize::from(next != REFUSED);
            }
        }
        count
    }

    /// As [`Self::list_by_automaton`], with several blanks.
    #[inline(always)]
    fn list_by_edges(&mut self, edges: &EdgeMoves, nodes: &Nodes, numbers: &[u32], stack: &mut Nodes) -> usize {
        let (first, mut count) = (stack.len(), 0);
        let [moves, low, high, all_blanks] = stack.columns_mut([MOVE, HISTORY, HISTORY_HIGH, BLANKS]).map(|column| &mut column[first..]);
        for &number in numbers {
            let word = |column: usize| nodes.column(column)[number as usize];
            let (barred, blanks) = (u64::from(word(HISTORY_HIGH)) << 32 | u64::from(word(HISTORY)), word(BLANKS));
            let last = Move::new(word(MOVE) as usize & 31, word(MOVE) as usize >> 8 & 31);
            for choice in members(blanks.into()).flat_map(|to| edges.into[to].clone()) {
                let (step, after) = (edges.moves[choice].step, edges.moves[choice].after(barred, last));
                let barred = after.unwrap_or(0);
                (moves[count], low[count], high[count]) = (move_word(step, choice), barred as u32, (barred >> 32) as u32);
                (all_blanks[count], self.sources[count]) = (blanks ^ 1 << step.from() ^ 1 << step.to(), number);
                count += usize::from(after.is_some() & (blanks >> step.from() & 1 == 0));
            }
        }
        count
    }
}
