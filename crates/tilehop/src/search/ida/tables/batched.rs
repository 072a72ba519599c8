//! One thread's depth-first search, which takes a batch of nodes from its stack at a time.

use std::sync::Mutex;

use super::expand::{BATCH_NODES, Expander};
use super::flat::FlatPlan;
use super::fringe::Fringe;
use super::node::{CellSet, Cutoffs, Node};
use crate::index::members;
use crate::model::{Move, Task};
use crate::runtime::cpu::Instructions;
use crate::runtime::{Budget, lock};
use crate::search::ida::meter::{Halt, Meter};
use crate::search::ida::subtrees::search_in_parallel;

/// A thread collects this many fringe nodes before it locks the shared fringe to add them.
const FRINGE_BUFFER_NODES: usize = 128;

/// What all the threads of one iteration share.
pub(super) struct IterationContext<'a, N> {
    pub cutoffs: Cutoffs,
    /// With more nodes than this on its stack, a thread takes one at a time, which stacks far fewer.
    pub max_stack: usize,
    pub fringe: Option<&'a Mutex<Fringe<N>>>,
    pub meter: &'a Meter<'a>,
}

pub(super) struct BatchedSearch<'a, Set, const CELLS: usize, const LOOKUPS: usize> {
    task: Task<'a>,
    plan: &'a FlatPlan<'a>,
    instructions: Instructions,
    expander: Expander<'a, Set>,
    stack: Vec<Node<Set, CELLS, LOOKUPS>>,
    parents: Vec<Node<Set, CELLS, LOOKUPS>>,
    children: Vec<Node<Set, CELLS, LOOKUPS>>,
    /// The nodes that are yet to be added to the fringe, and the least depth that it last wanted.
    fringe_nodes: Vec<Node<Set, CELLS, LOOKUPS>>,
    shallowest: u32,
    /// The fewest moves from the bound at which a node has been.
    nearest: u32,
    /// The greatest depth of a node since this was last reset.
    pub deepest: u32,
}

impl<'a, Set: CellSet, const CELLS: usize, const LOOKUPS: usize> BatchedSearch<'a, Set, CELLS, LOOKUPS> {
    pub fn new(task: Task<'a>, plan: &'a FlatPlan<'a>, instructions: Instructions) -> Self {
        let (stack, parents, children, fringe_nodes) = Default::default();
        Self {
            task,
            plan,
            instructions,
            expander: Expander::new(plan),
            stack,
            parents,
            children,
            fringe_nodes,
            shallowest: 0,
            nearest: u32::MAX,
            deepest: 0,
        }
    }

    /// Searches below the `count` nodes that `root` gives, in that order, in about so many `groups`
    /// that threads share. Returns the [`Node::choices`] of a goal.
    pub fn in_parallel(
        &mut self,
        context: &IterationContext<Node<Set, CELLS, LOOKUPS>>,
        (count, groups): (usize, usize),
        root: impl Fn(usize) -> Node<Set, CELLS, LOOKUPS> + Sync,
        budget: Budget,
    ) -> Result<Option<u128>, Halt> {
        if groups == 1 {
            return self.depth_first(context, (0..count).map(root));
        }
        let size = count.div_ceil(groups).max(1);
        let (task, plan, instructions) = (self.task, self.plan, self.instructions);
        search_in_parallel(
            budget.threads,
            context.meter,
            (0..count).step_by(size),
            || Self::new(task, plan, instructions),
            |searcher, first| searcher.depth_first(context, (first..count.min(first + size)).map(&root)),
        )
    }

    /// The moves to a goal below `node`. Its `choices` may hold only the first of them. The rest are
    /// found by searching again from where those end, in a subtree that is small by then.
    pub fn retrace(
        &mut self,
        context: &IterationContext<Node<Set, CELLS, LOOKUPS>>,
        mut node: Node<Set, CELLS, LOOKUPS>,
        mut choices: u128,
    ) -> Result<Vec<Move>, Halt> {
        let (bits, mut moves) = (self.plan.choice_bits, Vec::new());
        loop {
            let list =
                (0..choices.ilog2() / bits).rev().map(|place| choices >> (place * bits) & ((1 << bits) - 1));
            if node.depth + list.len() as u32 == context.cutoffs.bound {
                let mut blank = node.from.into();
                moves.extend(list.map(|choice| {
                    let step = self.plan.chosen(blank, choice as usize);
                    blank = step.from();
                    step
                }));
                return Ok(moves);
            }
            for choice in list {
                let children = self.children(context, Node { choices: 1, ..node });
                // If it were not there, the replay of every solution would report the bug.
                let Some(&child) = children.iter().find(|child| child.choices == 1 << bits | choice) else {
                    return Ok(moves);
                };
                moves.push(child.last_move());
                node = child;
            }
            match self.depth_first(context, [Node { choices: 1, ..node }].into_iter())? {
                Some(rest) if rest > 1 => choices = rest,
                _ => return Ok(moves),
            }
        }
    }

    /// The children of `node` that are not cut.
    pub fn children(
        &mut self,
        context: &IterationContext<Node<Set, CELLS, LOOKUPS>>,
        node: Node<Set, CELLS, LOOKUPS>,
    ) -> &[Node<Set, CELLS, LOOKUPS>] {
        self.begin(context);
        self.parents.push(node);
        self.expand(context);
        self.flush_fringe(context);
        &self.children
    }

    /// Searches below `roots`, and returns the [`Node::choices`] of a goal.
    pub fn depth_first(
        &mut self,
        context: &IterationContext<Node<Set, CELLS, LOOKUPS>>,
        mut roots: impl Iterator<Item = Node<Set, CELLS, LOOKUPS>>,
    ) -> Result<Option<u128>, Halt> {
        self.begin(context);
        let mut nodes = 0;
        let goal = loop {
            // The last batch's children are the next batch, give or take a few from the stack.
            std::mem::swap(&mut self.parents, &mut self.children);
            let batch = if self.stack.len() > context.max_stack { 1 } else { BATCH_NODES };
            if self.parents.len() > batch {
                self.stack.extend_from_slice(&self.parents[batch..]);
                self.parents.truncate(batch);
            } else {
                let rest = (self.stack.len() + self.parents.len()).saturating_sub(batch);
                self.parents.extend_from_slice(&self.stack[rest..]);
                self.stack.truncate(rest);
            }
            while self.parents.len() < batch
                && let Some(root) = roots.next()
            {
                self.parents.push(root);
            }
            let Some(deepest) = self.parents.iter().map(|node| node.depth).max() else { break None };
            self.deepest = self.deepest.max(deepest);
            if context.cutoffs.bound - deepest < self.nearest {
                // These nodes are nearer the goal than any before, so they go on alone.
                self.nearest = context.cutoffs.bound - deepest;
                self.stack.extend(self.parents.extract_if(.., |node| node.depth < deepest));
            }
            let is_goal = |node: &&Node<Set, CELLS, LOOKUPS>| {
                node.depth == context.cutoffs.bound && self.task.is_goal(&node.colours.map(u32::from))
            };
            if deepest == context.cutoffs.bound
                && let Some(goal) = self.parents.iter().find(is_goal)
            {
                break Some(goal.choices);
            }
            nodes += self.expand(context);
            if nodes >= Meter::STRIDE {
                context.meter.add(std::mem::take(&mut nodes))?;
            }
        };
        context.meter.count(nodes);
        self.flush_fringe(context);
        Ok(goal)
    }

    fn begin(&mut self, context: &IterationContext<Node<Set, CELLS, LOOKUPS>>) {
        self.stack.clear();
        self.parents.clear();
        self.children.clear();
        self.fringe_nodes.clear();
        self.flush_fringe(context);
    }

    /// Replaces `children` with those of `parents`, and collects the parents that join the fringe.
    #[inline(never)]
    fn expand(&mut self, context: &IterationContext<Node<Set, CELLS, LOOKUPS>>) -> u64 {
        let nodes = self.instructions.run(
            #[inline(always)]
            || {
                let cutoffs = &Cutoffs { exact_from: self.shallowest, ..context.cutoffs };
                let (nodes, cut) = self.expander.expand(&self.parents, cutoffs, &mut self.children);
                let is_on_fringe = |(parent, open): (&Node<Set, CELLS, LOOKUPS>, u16)| {
                    (open != 0) & (parent.depth >= self.shallowest)
                };
                let fringe_nodes = self
                    .parents
                    .iter()
                    .zip(cut)
                    .rev()
                    .fold(0, |set, pair| set << 1 | u64::from(is_on_fringe(pair)));
                for place in members(fringe_nodes) {
                    self.fringe_nodes.push_mut(self.parents[place]).open = cut[place];
                }
                nodes
            },
        );
        if self.fringe_nodes.len() >= FRINGE_BUFFER_NODES {
            self.flush_fringe(context);
        }
        nodes
    }

    fn flush_fringe(&mut self, context: &IterationContext<Node<Set, CELLS, LOOKUPS>>) {
        self.shallowest = context.fringe.map(lock).map_or(u32::MAX, |mut fringe| {
            fringe.add(&mut self.fringe_nodes, |node| node.depth);
            fringe.shallowest()
        });
    }
}
