//! The tree for boards that have tables: depth first, a batch of nodes at a time.

use super::expand::{BATCH, Cells, Expander, Node, narrow};
use super::ida::{Halt, Meter, Tree, Walker};
use super::kit::Kit;
use super::rules::Rules;
use crate::model::{Move, Task};
use crate::runtime::hardware::Instructions;
use crate::tables::{MOST_CELLS, MOST_PARTS, Placement};

pub(crate) struct TableTree<'a> {
    task: Task<'a>,
    rules: Rules<'a>,
    instructions: Instructions,
    /// Each part's placement at the start, and each sum of their distances.
    parts: Vec<Placement>,
    sums: Vec<u64>,
    history: u64,
}

impl<'a> TableTree<'a> {
    /// `None` if some pattern can never get home, so that the task is unsolvable.
    pub fn new(kit: &'a Kit, task: Task<'a>, instructions: Instructions) -> Option<Self> {
        let (mut parts, mut distances) = (Vec::new(), Vec::new());
        for part in &kit.plan.parts {
            let (placement, blank) = kit.place(part, task);
            parts.push(placement);
            distances.push(u64::from(instructions.run(
                #[inline(always)]
                || kit.table(part).descend(placement, blank, |_, _| ()),
            )?));
        }
        let sums = kit.plan.sums.iter().map(|sum| sum.iter().map(|&part| distances[part]).sum()).collect();
        let history = kit
            .automaton
            .as_ref()
            .zip(task.blanks().next())
            .map_or(0, |(rows, blank)| rows.start(blank).into());
        Some(Self { task, rules: Rules::new(kit, task), instructions, parts, sums, history })
    }

    fn sized<Set: Cells, const CELLS: usize, const PARTS: usize>(&self) -> Box<dyn Walker + '_> {
        let expander = Expander::new(&self.rules);
        Box::new(Descent::<Set, CELLS, PARTS> {
            tree: self,
            expander,
            stack: Vec::new(),
            parents: Vec::new(),
        })
    }
}

impl Tree for TableTree<'_> {
    fn estimate(&self) -> u64 {
        self.sums.iter().copied().max().unwrap_or(0)
    }

    /// Nodes are copied, so they come in a few sizes.
    fn walker(&self) -> Box<dyn Walker + '_> {
        match (self.task.cells(), self.parts.len()) {
            (..=16, ..=7) => self.sized::<u32, 16, 7>(),
            (..=32, ..=17) => self.sized::<u32, 32, 17>(),
            (..=32, _) => self.sized::<u32, 32, MOST_PARTS>(),
            _ => self.sized::<u64, MOST_CELLS, MOST_PARTS>(),
        }
    }

    fn node_cost(&self) -> f64 {
        12.0 + 6.0 * self.sums.len() as f64
    }
}

struct Descent<'a, Set, const CELLS: usize, const PARTS: usize> {
    tree: &'a TableTree<'a>,
    expander: Expander<'a, Set>,
    stack: Vec<Node<Set, CELLS, PARTS>>,
    parents: Vec<Node<Set, CELLS, PARTS>>,
}

impl<Set: Cells, const CELLS: usize, const PARTS: usize> Descent<'_, Set, CELLS, PARTS> {
    /// The node at the end of `path`, unless it is cut.
    fn node_at(&mut self, path: &[Move], bound: u64) -> Option<Node<Set, CELLS, PARTS>> {
        let tree = self.tree;
        let slack = |sum: usize| tree.sums.get(sum).map_or(0, |&estimate| bound.saturating_sub(estimate));
        self.expander.ignored = std::array::from_fn(|sum| if slack(sum) > 127 { i8::MAX } else { 0 });
        let blank = tree.task.blanks().next()? as u8;
        let root = Node {
            slack: std::array::from_fn(|sum| slack(sum).min(127) as i8),
            parts: std::array::from_fn(|part| tree.parts.get(part).copied().map(narrow).unwrap_or_default()),
            colours: std::array::from_fn(|cell| tree.task.start.get(cell).map_or(0, |&colour| colour as u8)),
            history: tree.history,
            trail: 1,
            moves_left: u32::try_from(bound).ok().filter(|_| bound >= tree.estimate())?,
            from: blank,
            to: blank,
        };
        path.iter().try_fold(root, |node, &step| {
            self.children(node).iter().copied().find(|child| last_move(child) == step)
        })
    }

    /// The children of `node`, each with its one choice as its trail.
    fn children(&mut self, node: Node<Set, CELLS, PARTS>) -> &[Node<Set, CELLS, PARTS>] {
        self.parents.clear();
        self.parents.push(Node { trail: 1, ..node });
        self.stack.clear();
        self.expand();
        &self.stack
    }

    /// Pushes the children of `parents` on the stack.
    #[inline(never)]
    fn expand(&mut self) -> u64 {
        self.tree.instructions.run(
            #[inline(always)]
            || self.expander.expand(&self.parents, &mut self.stack),
        )
    }

    fn is_goal(&self, node: &Node<Set, CELLS, PARTS>) -> bool {
        node.moves_left == 0 && self.tree.task.is_goal(&node.colours.map(u32::from))
    }

    /// The trail from `top` towards a goal, if one lies below it.
    fn depth_first(&mut self, top: Node<Set, CELLS, PARTS>, meter: &Meter) -> Result<Option<u64>, Halt> {
        self.stack.clear();
        self.stack.push(Node { trail: 1, ..top });
        let (mut nodes, mut goal) = (0, None);
        while !self.stack.is_empty() && goal.is_none() {
            let rest = self.stack.len().saturating_sub(BATCH);
            self.parents.clear();
            self.parents.extend_from_slice(&self.stack[rest..]);
            self.stack.truncate(rest);
            goal = self.parents.iter().find(|node| self.is_goal(node)).map(|node| node.trail);
            nodes += self.expand();
            if nodes >= Meter::STRIDE && goal.is_none() {
                meter.add(std::mem::take(&mut nodes))?;
            }
        }
        meter.count(nodes);
        Ok(goal)
    }

    /// Follows `trail` from `node`, adding its moves to `path`.
    fn follow(
        &mut self,
        node: Node<Set, CELLS, PARTS>,
        trail: u64,
        path: &mut Vec<Move>,
    ) -> Option<Node<Set, CELLS, PARTS>> {
        let bits = self.tree.rules.choice_bits;
        (0..trail.ilog2() / bits).rev().try_fold(node, |node, place| {
            let choice = 1 << bits | trail >> (place * bits) & ((1 << bits) - 1);
            let child = *self.children(node).iter().find(|child| child.trail == choice)?;
            path.push(last_move(&child));
            Some(child)
        })
    }
}

fn last_move<Set, const CELLS: usize, const PARTS: usize>(node: &Node<Set, CELLS, PARTS>) -> Move {
    Move::new(node.from.into(), node.to.into())
}

impl<Set: Cells, const CELLS: usize, const PARTS: usize> Walker for Descent<'_, Set, CELLS, PARTS> {
    fn branches(&mut self, path: &[Move], bound: u64, meter: &Meter) -> Result<Vec<(Move, u64)>, Halt> {
        meter.add(1)?;
        let Some(node) = self.node_at(path, bound) else { return Ok(Vec::new()) };
        let sums = self.tree.sums.len();
        let branch = |child: &Node<Set, CELLS, PARTS>| {
            let slack = child.slack[..sums].iter().map(|&slack| slack as u64);
            (last_move(child), slack.clone().min().unwrap_or(0) * sums as u64 + slack.sum::<u64>())
        };
        Ok(self.children(node).iter().map(branch).collect())
    }

    /// A trail holds only the first moves below a node. The rest are found by searching again from
    /// where it ends, in a subtree that is small by then.
    fn search(&mut self, path: &[Move], bound: u64, meter: &Meter) -> Result<Option<Vec<Move>>, Halt> {
        let mut moves = path.to_vec();
        let mut at = self.node_at(path, bound);
        while let Some(node) = at {
            if self.is_goal(&node) {
                return Ok(Some(moves));
            }
            at = self.depth_first(node, meter)?.and_then(|trail| self.follow(node, trail, &mut moves));
        }
        Ok(None)
    }
}
