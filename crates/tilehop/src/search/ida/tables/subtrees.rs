//! Searching one stored subtree with tables. No fringe is kept.

use super::batched::{BatchedSearch, IterationContext};
use super::node::{CellSet, Node};
use super::start::TableTree;
use crate::model::Move;
use crate::search::ida::engine::SubtreeSearcher;
use crate::search::ida::meter::{Halt, Meter};

pub(super) struct TableSubtreeSearcher<'a, Set: CellSet, const CELLS: usize, const LOOKUPS: usize> {
    tree: &'a TableTree<'a>,
    searcher: BatchedSearch<'a, Set, CELLS, LOOKUPS>,
    bound: u64,
}

impl<'a, Set: CellSet, const CELLS: usize, const LOOKUPS: usize>
    TableSubtreeSearcher<'a, Set, CELLS, LOOKUPS>
{
    pub fn new(tree: &'a TableTree<'a>, bound: u64) -> Self {
        Self { tree, searcher: BatchedSearch::new(tree.task, &tree.plan, tree.instructions), bound }
    }

    /// The node that `moves` lead to from `root`, or `None` if these tables cut one of them.
    fn follow(
        &mut self,
        (root, context): &(Node<Set, CELLS, LOOKUPS>, IterationContext<Node<Set, CELLS, LOOKUPS>>),
        moves: &[Move],
    ) -> Result<Option<Node<Set, CELLS, LOOKUPS>>, Halt> {
        context.meter.add(0)?;
        Ok(moves.iter().try_fold(*root, |node, step| {
            self.searcher.children(context, node).iter().find(|child| child.last_move() == *step).copied()
        }))
    }
}

impl<Set: CellSet, const CELLS: usize, const LOOKUPS: usize> SubtreeSearcher
    for TableSubtreeSearcher<'_, Set, CELLS, LOOKUPS>
{
    fn branches(&mut self, subtree: &[Move], meter: &Meter) -> Result<Vec<(Move, u64)>, Halt> {
        let start = self.tree.root(self.bound, meter);
        let Some(node) = self.follow(&start, subtree)? else { return Ok(Vec::new()) };
        let children = self.searcher.children(&start.1, node).iter();
        Ok(children.map(|child| (child.last_move(), child.least_slack())).collect())
    }

    fn search(&mut self, subtree: &[Move], meter: &Meter) -> Result<Option<Vec<Move>>, Halt> {
        self.searcher.deepest = 0;
        let start = self.tree.root(self.bound, meter);
        let Some(node) = self.follow(&start, subtree)? else { return Ok(None) };
        let (node, context) = (Node { choices: 1, ..node }, start.1);
        let Some(choices) = self.searcher.depth_first(&context, [node].into_iter())? else { return Ok(None) };
        let context = IterationContext { meter: &meter.unlimited(), ..context };
        Ok(Some([subtree, &self.searcher.retrace(&context, node, choices)?].concat()))
    }

    fn deepest(&self) -> u32 {
        self.searcher.deepest
    }
}
