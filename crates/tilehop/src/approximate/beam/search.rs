//! Beam search: breadth-first, keeping only the positions of each layer that score best.

use super::frontier::{BeamNode, Frontier};
use super::move_tree::BeamStep;
use super::move_tree::MoveTree;
use super::quota::NodeQuota;
use super::score::{Score, ScoredSum, Scorer, TabledScore};
use super::selection::Selection;
use super::subtask::Subtask;
use crate::index::MAX_SET_CELLS;
use crate::runtime::cpu::Instructions;
use crate::runtime::{Budget, Limit};
use crate::tables::AdditiveTables;

/// The clock is read after this many nodes, which take about half a millisecond.
const NODES_PER_CHECK: u64 = 8192;
/// The drift changes slowly and costs a pass over the cells. So it is estimated again only after this many
/// layers, and only if they took this many nodes for each cell.
const DRIFT_LAYERS: usize = 8;
const DRIFT_NODES: usize = 20;
/// A wider layer would delay the response to Ctrl-C.
const MAX_BEAM_WIDTH: usize = 1 << 21;
/// A blank that starts in a corner will not stay there, so it is counted as having at least this many moves.
const MIN_BLANK_MOVES: usize = 3;
/// The greatest width is set from a low guess of the branching factor: the moves over this, or the minimum.
const MOVES_PER_BRANCH: f64 = 3.0;
const MIN_BEAM_BRANCHING: f64 = 1.5;

/// When a search stops, and which position it then returns.
#[derive(Clone, Copy)]
pub struct BeamLimits {
    /// The number of moves in the solution before this search, which the [`NodeQuota`] needs.
    pub before: usize,
    pub max_moves: usize,
    /// The search gives up after this many layers that bring the tokens no nearer their targets than before.
    pub max_stall: usize,
    /// How many steps nearer their targets a move must bring the tokens, on average, to be worth making.
    /// It is `None` if only a solution is of use.
    pub min_gain: Option<f32>,
}

/// This is called with each layer's size, a function from an index to that position's tokens, and the drift.
pub type LayerObserver<'w> = dyn FnMut(usize, &dyn Fn(usize) -> Vec<u8>, &[f32]) + 'w;

/// The moves to a solution of the subtask, or else to the position whose progress best repays its moves.
pub struct BeamPath {
    pub moves: Vec<BeamStep>,
    pub is_solution: bool,
}

pub struct Beam<'a, 'b> {
    pub subtask: &'a Subtask,
    pub scorer: &'a Scorer<'a>,
    /// Those of the task, if the subtask is all of it.
    pub tables: Option<&'a AdditiveTables>,
    pub limits: BeamLimits,
    pub quota: &'a mut NodeQuota<'b>,
    pub budget: Budget<'a>,
    pub observer: Option<&'a mut LayerObserver<'a>>,
}

impl Beam<'_, '_> {
    /// Positions are copied for every node, so the search is compiled for a few sizes and the least that fits is used.
    pub fn search(self) -> Result<BeamPath, Limit> {
        match self.subtask.cells.len() + 2 {
            _ if self.subtask.wrong_cells() == 0 => Ok(BeamPath { moves: Vec::new(), is_solution: true }),
            0..=32 => self.search_in::<32>(),
            33..=64 => self.search_in::<64>(),
            65..=128 => self.search_in::<128>(),
            _ => self.search_in::<256>(),
        }
    }

    fn search_in<const N: usize>(self) -> Result<BeamPath, Limit> {
        let subtask = self.subtask;
        match self.scorer {
            Scorer::Grid(grid) => self.search_with::<_, N>(grid.on(subtask)),
            Scorer::Graph(graph) => self.search_with::<_, N>(graph.on(subtask)),
        }
    }

    fn search_with<S: Score<N>, const N: usize>(self, score: S) -> Result<BeamPath, Limit> {
        let subtask = self.subtask;
        let distance = self.scorer.total_distance(subtask.cells.iter().copied(), &subtask.targets);
        if const { N <= MAX_SET_CELLS }
            && let Some(sum) = self.tables.and_then(|tables| ScoredSum::new(tables, subtask, distance))
        {
            return self.search_by::<_, N>(TabledScore { inner: score, sum }, distance);
        }
        self.search_by::<_, N>(score, distance)
    }

    /// The tokens have this total `distance` at the start.
    fn search_by<S: Score<N>, const N: usize>(self, score: S, distance: u64) -> Result<BeamPath, Limit> {
        let subtask = self.subtask;
        Instructions::detect().run(
            #[inline(always)]
            || self.run(Frontier::<_, N>::new(subtask, score, distance as i32)),
        )
    }

    #[inline(always)]
    fn run<S: Score<N>, const N: usize>(mut self, mut frontier: Frontier<S, N>) -> Result<BeamPath, Limit> {
        let Self { subtask, limits, budget: Budget { deadline, threads, memory }, .. } = self;
        let moves = subtask.blanks().map(|blank| subtask.adjacent(blank).len().max(MIN_BLANK_MOVES)).sum();
        let frontier_bytes = 2 * size_of::<(BeamNode, S::Position)>();
        let bytes = frontier_bytes + MoveTree::BYTES_PER_POSITION + Selection::bytes(moves);
        let affordable = memory.free() as usize / (2 * threads.count()) / bytes;
        let branching = (moves as f64 / MOVES_PER_BRANCH).max(MIN_BEAM_BRANCHING);
        let widest =
            ((self.quota.layer(limits.before) / branching) as usize).min(affordable).clamp(1, MAX_BEAM_WIDTH);
        let _reserved = memory.reserve(widest * bytes)?;
        let mut selection = Selection::new(widest, frontier.nodes[0].hash);

        let drift_share = self.scorer.drift_share();
        let mut drift_due = 0;
        let mut leader = 0;
        let mut best_rank = f32::INFINITY;
        let mut best_link = 0;
        let mut least_distance = i32::MAX;
        let mut last_gain = 0;
        let mut next_check = 0;
        for depth in 0..limits.max_moves {
            // 1. Record the progress of the leader, the position that scores best.
            let BeamNode { distance, link, .. } = frontier.nodes[leader];
            let rank = distance as f32 + limits.min_gain.unwrap_or(0.0) * depth as f32;
            if rank < best_rank {
                best_rank = rank;
                best_link = link;
            }
            if distance < least_distance {
                least_distance = distance;
                last_gain = depth;
            }
            if depth > last_gain + limits.max_stall {
                break;
            }
            if depth % DRIFT_LAYERS == 0 && self.quota.nodes >= drift_due {
                frontier.estimate_drift(leader, drift_share);
                drift_due = self.quota.nodes + (DRIFT_NODES * subtask.cells.len()) as u64;
            }
            if frontier.move_tree.needs_pruning() {
                best_link = frontier.prune(best_link);
            }

            // 2. Score every move.
            selection.successors.clear();
            let max_distance = limits.min_gain.map_or((limits.max_moves - depth - 1) as i32, |_| i32::MAX);
            for parent in 0..frontier.nodes.len() {
                self.quota.nodes += frontier.expand(parent, max_distance, &mut selection.successors);
                if self.quota.nodes >= next_check {
                    deadline.check()?;
                    next_check = self.quota.nodes + NODES_PER_CHECK;
                }
            }

            // 3. Keep the best, and make them the next layer.
            let branching = (selection.successors.len() as f64 / frontier.nodes.len() as f64).max(1.0);
            let width = (self.quota.layer(limits.before + depth) / branching) as usize;
            selection.keep_best(width.clamp(1, widest));
            if selection.successors.len() as u64 > NODES_PER_CHECK {
                deadline.check()?;
            }
            if let Some(link) = frontier.advance(&selection.successors) {
                return Ok(BeamPath { moves: frontier.move_tree.moves_to(link), is_solution: true });
            }
            let Some(first) = (0..frontier.nodes.len()).min_by_key(|&at| frontier.nodes[at].score) else {
                break;
            };
            leader = first;
            if let Some(observer) = &mut self.observer {
                let tokens = |at: usize| S::tokens(&frontier.positions[at]).0[..subtask.cells.len()].to_vec();
                observer(frontier.nodes.len(), &tokens, &frontier.drift.0[..subtask.cells.len()]);
            }
        }
        Ok(BeamPath { moves: frontier.move_tree.moves_to(best_link), is_solution: false })
    }
}
