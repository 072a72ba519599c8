//! Beam search: breadth-first, keeping only the positions of each layer that score best.

use super::front::{Front, Node};
use super::lineage::Lineage;
use super::pace::Pace;
use super::patch::{Layout, Patch};
use super::score::{Score, Terrain};
use super::selection::Selection;
use crate::runtime::cpu::Instructions;
use crate::runtime::{Budget, Limit};

/// Nodes between looks at the clock.
const STRIDE: u64 = 8192;
/// The drift is estimated again after this many layers, if they took this many nodes for each cell.
const DRIFT_LAYERS: usize = 8;
const DRIFT_NODES: usize = 20;
/// A wider layer would keep Ctrl-C waiting.
const WIDEST: usize = 1 << 21;

/// What a beam is for.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    /// The moves made before it, which set its pace.
    pub before: usize,
    pub most_moves: usize,
    /// It has stalled after this many layers that bring the tokens no nearer home than before.
    pub patience: usize,
    /// How many steps nearer home a move must bring the tokens, on average, to be worth making.
    /// `None` if nothing but a solution is of use.
    pub price: Option<f32>,
}

/// Hears of each layer: its size, the tokens on the cells in any of its positions, and the drift.
pub(super) type Witness<'w> = dyn FnMut(usize, &dyn Fn(usize) -> Vec<u8>, &[f32]) + 'w;

/// The way to a solution of the patch, or else to the position that is most worth its moves.
pub(super) struct Way {
    pub moves: Vec<(u8, u8)>,
    pub is_solution: bool,
}

pub(super) struct Beam<'a, 'b> {
    pub patch: &'a Patch,
    pub terrain: &'a Terrain<'a>,
    pub aim: Aim,
    pub pace: &'a mut Pace<'b>,
    pub budget: Budget<'a>,
    pub witness: Option<&'a mut Witness<'a>>,
}

impl Beam<'_, '_> {
    /// Positions are copied, so they come in a few sizes.
    pub fn search(self) -> Result<Way, Limit> {
        match self.patch.cells.len() + 2 {
            _ if self.patch.wrong_cells() == 0 => Ok(Way { moves: Vec::new(), is_solution: true }),
            0..=32 => self.search_in::<32>(),
            33..=64 => self.search_in::<64>(),
            65..=128 => self.search_in::<128>(),
            _ => self.search_in::<256>(),
        }
    }

    fn search_in<const N: usize>(self) -> Result<Way, Limit> {
        let (patch, instructions) = (self.patch, Instructions::detect());
        match self.terrain {
            Terrain::Grid(grid) => instructions.run(
                #[inline(always)]
                || self.run(Front::<_, N>::new(patch, grid.on(patch))),
            ),
            Terrain::Graph(graph) => instructions.run(
                #[inline(always)]
                || self.run(Front::<_, N>::new(patch, graph.on(patch))),
            ),
        }
    }

    #[inline(always)]
    fn run<S: Score<N>, const N: usize>(mut self, mut front: Front<S, N>) -> Result<Way, Limit> {
        let (patch, aim, Budget { deadline, threads, memory }) = (self.patch, self.aim, self.budget);
        let moves = patch.blanks().map(|blank| patch.adjacent(blank).len().max(3)).sum();
        let bytes = 2 * size_of::<(Node, Layout<N>)>() + Lineage::BYTES_A_POSITION + Selection::bytes(moves);
        let affordable = memory.free() as usize / (2 * threads.count()) / bytes;
        let widest = ((self.pace.layer(aim.before) / (moves as f64 / 3.0).max(1.5)) as usize)
            .min(affordable)
            .clamp(1, WIDEST);
        let _reserved = memory.reserve(widest * bytes)?;
        let mut selection = Selection::new(widest, front.nodes[0].hash);

        let (drift_share, mut drift_due) = (self.terrain.drift_share(), 0);
        let (mut leader, mut best, mut nearest, mut look_due) = (0, (f32::INFINITY, 0), (i32::MAX, 0), 0);
        for depth in 0..aim.most_moves {
            // 1. Note the leader's progress.
            let Node { distance, link, .. } = front.nodes[leader];
            let worth = distance as f32 + aim.price.unwrap_or(0.0) * depth as f32;
            (best, nearest) =
                (if worth < best.0 { (worth, link) } else { best }, nearest.min((distance, depth)));
            if depth > nearest.1 + aim.patience {
                break;
            }
            if depth % DRIFT_LAYERS == 0 && self.pace.nodes >= drift_due {
                front.estimate_drift(leader, drift_share);
                drift_due = self.pace.nodes + (DRIFT_NODES * patch.cells.len()) as u64;
            }
            if front.lineage.is_overgrown() {
                best.1 = front.prune(best.1);
            }

            // 2. Score every move.
            selection.candidates.clear();
            let room = aim.price.map_or((aim.most_moves - depth - 1) as i32, |_| i32::MAX);
            for parent in 0..front.nodes.len() {
                self.pace.nodes += front.expand(parent, room, &mut selection.candidates);
                if self.pace.nodes >= look_due {
                    deadline.check()?;
                    look_due = self.pace.nodes + STRIDE;
                }
            }

            // 3. Keep the best, and make them the next layer.
            let branching = (selection.candidates.len() as f64 / front.nodes.len() as f64).max(1.0);
            selection
                .keep_best(((self.pace.layer(aim.before + depth) / branching) as usize).clamp(1, widest));
            if selection.candidates.len() as u64 > STRIDE {
                deadline.check()?;
            }
            if let Some(link) = front.advance(&selection.candidates) {
                return Ok(Way { moves: front.lineage.moves_to(link), is_solution: true });
            }
            let Some(first) = (0..front.nodes.len()).min_by_key(|&at| front.nodes[at].score) else { break };
            leader = first;
            if let Some(witness) = &mut self.witness {
                let cells = patch.cells.len();
                witness(
                    front.nodes.len(),
                    &|at| front.layouts[at].token_on.0[..cells].to_vec(),
                    &front.drift.0[..cells],
                );
            }
        }
        Ok(Way { moves: front.lineage.moves_to(best.1), is_solution: false })
    }
}
