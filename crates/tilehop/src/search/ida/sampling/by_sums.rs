//! A sample of the tree of additive tables. Each level is measured one lookup at a time, so that the reads overlap.
//!
//! Sums are consistent: depth plus a sum never falls along a path. So a node's bound is its own depth plus estimate,
//! and any other sum can be measured on the same nodes afterwards.

use super::sample::{LevelChildren, SampleFrontier, SampledChild, TreeSample};
use crate::index::{members, set_of};
use crate::model::{Colour, Move, Task};
use crate::pruning::{Pruner, TableHistory, TablePruner};
use crate::runtime::cpu::Instructions;
use crate::runtime::{Deadline, Limit};
use crate::tables::{AdditiveTables, EntryAddress, Measured, PatternLookup, Totals};

/// How a node was reached: from which node of the level above, and by which step.
#[derive(Clone, Copy)]
struct Arrival {
    parent: u32,
    step: Move,
}

pub(super) struct SumSample {
    pub tree: TreeSample,
    /// The levels below the start.
    levels: Vec<Vec<Arrival>>,
}

impl SumSample {
    /// A sample with about `quota` nodes of each depth. Every pattern of `tables` can reach its goal.
    pub fn draw(
        task: Task,
        tables: &AdditiveTables,
        bound: u64,
        quota: usize,
        deadline: &Deadline,
    ) -> Result<Self, Limit> {
        let pruner = tables.pruner(task);
        let start = SumNode { history: pruner.start(task), blanks: set_of(task.blanks()) };
        let at_start = tables.measure(task.start).expect("every pattern can reach its goal");
        let mut frontier = SumFrontier {
            task,
            tables,
            pruner,
            bound,
            deadline,
            nodes: vec![start],
            arrivals: Vec::new(),
            measured: at_start.into_iter().map(|measured| vec![measured]).collect(),
            levels: Vec::new(),
        };
        let tree = TreeSample::draw(task, &mut frontier, quota)?;
        Ok(Self { tree, levels: frontier.levels })
    }

    /// The position of a `node` in the tree of `task`.
    pub fn position(&self, task: Task, node: usize) -> Vec<Colour> {
        let depth = self.tree.depths[node];
        let mut place = node - self.tree.depths.partition_point(|&other| other < depth);
        let mut steps = Vec::new();
        for level in self.levels[..depth.into()].iter().rev() {
            steps.push(level[place].step);
            place = level[place].parent as usize;
        }
        steps.reverse();
        task.after(&steps).expect("a tree has only legal moves")
    }

    /// What `lookup` says of each node, given what it measures `at_start`.
    pub fn measure(
        &self,
        tables: &AdditiveTables,
        lookup: &PatternLookup,
        at_start: Measured,
    ) -> SampledLookup {
        let mut level = vec![at_start];
        let mut distances = Vec::with_capacity(self.tree.depths.len());
        let mut totals = Vec::new();
        for arrivals in &self.levels {
            distances.extend(level.iter().map(|measured| measured.distance as u16));
            if lookup.every_move.is_some() {
                totals.extend(level.iter().map(|measured| measured.totals));
            }
            level = measure_level(tables, lookup, &level, arrivals);
        }
        SampledLookup { distances, totals }
    }
}

/// What one lookup says of each node of a sample. It has totals only if it counts every move.
#[derive(Clone)]
pub(super) struct SampledLookup {
    pub distances: Vec<u16>,
    pub totals: Vec<Totals>,
}

#[derive(Clone, Copy)]
struct SumNode {
    history: TableHistory,
    blanks: u64,
}

struct SumFrontier<'a> {
    task: Task<'a>,
    tables: &'a AdditiveTables,
    pruner: TablePruner<'a>,
    bound: u64,
    deadline: &'a Deadline,
    /// The nodes of the frontier, or after an expansion their children; how those were reached; and for each lookup,
    /// what it measures on each.
    nodes: Vec<SumNode>,
    arrivals: Vec<Arrival>,
    measured: Vec<Vec<Measured>>,
    levels: Vec<Vec<Arrival>>,
}

impl SumFrontier<'_> {
    fn add_children(&mut self, node: SumNode, parent: u32) {
        for to in members(node.blanks) {
            for (from, neighbour) in self.task.graph.neighbours(to).zip(0..) {
                let step = Move::new(from, to);
                if node.blanks >> from & 1 == 0
                    && let Some(history) = self.pruner.after(node.history, 0, neighbour, step)
                {
                    self.arrivals.push(Arrival { parent, step });
                    self.nodes.push(SumNode { history, blanks: node.blanks ^ 1 << from ^ 1 << to });
                }
            }
        }
    }

    fn estimate(&self, node: usize) -> u32 {
        let measured = |lookup: usize| &self.measured[lookup][node];
        self.tables.estimate(|lookup| measured(lookup).distance, |lookup| measured(lookup).totals)
    }
}

impl SampleFrontier for SumFrontier<'_> {
    fn expand(&mut self) -> Result<LevelChildren, Limit> {
        self.deadline.check()?;
        let mut generated = Vec::new();
        self.arrivals.clear();
        for (node, parent) in std::mem::take(&mut self.nodes).into_iter().zip(0..) {
            let before = self.nodes.len();
            self.add_children(node, parent);
            generated.push((self.nodes.len() - before) as u32);
        }
        for (lookup, measured) in self.tables.plan.lookups.iter().zip(&mut self.measured) {
            *measured = measure_level(self.tables, lookup, measured, &self.arrivals);
        }
        let depth = self.levels.len() as u64 + 1;
        let child = |(node, arrival): (usize, &Arrival)| SampledChild {
            parent: arrival.parent,
            slack: self.bound.checked_sub(depth + u64::from(self.estimate(node))),
        };
        Ok(LevelChildren { generated, children: self.arrivals.iter().enumerate().map(child).collect() })
    }

    fn descend(&mut self, kept: &[usize]) {
        self.nodes = kept.iter().map(|&child| self.nodes[child]).collect();
        for measured in &mut self.measured {
            *measured = kept.iter().map(|&child| measured[child]).collect();
        }
        self.levels.push(kept.iter().map(|&child| self.arrivals[child]).collect());
    }
}

/// A node whose step has moved a token of the lookup, and the row or the entry that is read for it next.
#[derive(Clone, Copy, Default)]
struct PendingRead {
    node: usize,
    address: usize,
}

/// What `lookup` measures after each of `arrivals`, given what it measured on the level `above`.
fn measure_level(
    tables: &AdditiveTables,
    lookup: &PatternLookup,
    above: &[Measured],
    arrivals: &[Arrival],
) -> Vec<Measured> {
    Instructions::detect().run(
        #[inline(always)]
        || {
            let reader = tables.table(lookup).reader();
            let image = |cell: usize| usize::from(lookup.frame[cell]);
            let mut level: Vec<Measured> =
                arrivals.iter().map(|arrival| above[arrival.parent as usize]).collect();
            let mut reads = vec![PendingRead::default(); level.len()];
            let mut count = 0;
            for (node, (measured, arrival)) in level.iter().zip(arrivals).enumerate() {
                reads[count].node = node;
                count += (measured.placement.occupied >> image(arrival.step.from()) & 1) as usize;
            }
            reads.truncate(count);
            // Each pass prefetches what the next will read.
            for read in &mut reads {
                let step = arrivals[read.node].step;
                let (placement, row) =
                    reader.step(level[read.node].placement, image(step.from()), image(step.to()));
                level[read.node].placement = placement;
                read.address = row;
            }
            for read in &mut reads {
                let from = image(arrivals[read.node].step.from());
                read.address = reader.entry(read.address, from, level[read.node].placement.order);
            }
            for read in &reads {
                reader.prefetch(read.address);
            }
            for read in reads {
                let measured = &mut level[read.node];
                let rise = reader.read_change(&mut measured.placement.phase, read.address);
                measured.distance = (measured.distance + u32::from(rise)).saturating_sub(1);
            }
            if let Some(table) = tables.every_move(lookup) {
                let reader = table.reader();
                let address = |(measured, arrival): (&Measured, &Arrival)| {
                    reader.address(measured.placement, image(arrival.step.from()))
                };
                let addresses: Vec<EntryAddress> = level.iter().zip(arrivals).map(address).collect();
                for &address in &addresses {
                    reader.prefetch(address);
                }
                for (measured, address) in level.iter_mut().zip(addresses) {
                    measured.totals = reader.read(address, measured.totals);
                }
            }
            level
        },
    )
}
