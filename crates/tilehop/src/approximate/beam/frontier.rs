//! The last layer of a beam, and how the next is made from it.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use super::move_tree::BeamStep;
use super::move_tree::MoveTree;
use super::score::{MoveDelta, Score, drift};
use super::selection::ScoredMove;
use super::subtask::{ByteMap, NO_TOKEN, Subtask};

#[derive(Clone, Copy)]
pub struct BeamNode {
    pub hash: u64,
    pub score: i32,
    /// The node's entry in the [`MoveTree`].
    pub link: u32,
    /// The sum of the tokens' distances from their targets.
    pub distance: i32,
    wrong_cells: i16,
    /// The last move. A blank is now on `from`.
    from: u8,
    to: u8,
}

pub struct Frontier<'a, S: Score<N>, const N: usize> {
    subtask: &'a Subtask,
    score: S,
    has_one_blank: bool,
    pub nodes: Vec<BeamNode>,
    pub positions: Vec<S::Position>,
    /// Buffers for the next layer.
    spare_nodes: Vec<BeamNode>,
    spare_positions: Vec<S::Position>,
    pub move_tree: MoveTree,
    /// A position's hash is the sum, over its tokens, of a key for the colour times one for the cell.
    token_keys: ByteMap<N, u64>,
    cell_keys: ByteMap<N, u64>,
    /// The drift, and the share of it that the nodes' scores include.
    pub drift: ByteMap<N, f32>,
    blank_penalties: ByteMap<N, i32>,
}

impl<'a, S: Score<N>, const N: usize> Frontier<'a, S, N> {
    /// `distance` is the sum of the tokens' distances at the start.
    pub fn new(subtask: &'a Subtask, score: S, distance: i32) -> Self {
        let key = |number: usize| xxh3_64(&(number as u64).to_le_bytes());
        let from = subtask.blanks().next().unwrap_or(0);
        let wrong_cells = subtask.wrong_cells();
        Self {
            subtask,
            has_one_blank: subtask.blanks().count() == 1,
            nodes: vec![BeamNode { hash: key(N), score: 0, link: 0, distance, wrong_cells, from, to: from }],
            positions: vec![score.position(&subtask.start)],
            score,
            spare_nodes: Vec::new(),
            spare_positions: Vec::new(),
            move_tree: MoveTree::new(),
            token_keys: ByteMap::new(subtask.colours.iter().map(|&colour| key(N + colour as usize) | 1), 0),
            cell_keys: ByteMap::new((0..subtask.cells.len()).map(key), 0),
            drift: ByteMap([0.0; N]),
            blank_penalties: ByteMap([0; N]),
        }
    }

    /// Returns a range of cells that includes all the node's blanks.
    #[inline(always)]
    fn around_blanks(&self, node: BeamNode) -> Range<u8> {
        if self.has_one_blank { node.from..node.from + 1 } else { 0..self.subtask.cells.len() as u8 }
    }

    /// Lists the moves that leave a total distance of at most `max_distance`, and returns how many moves it scored.
    #[inline(always)]
    pub fn expand(&mut self, parent: usize, max_distance: i32, successors: &mut Vec<ScoredMove>) -> u64 {
        let node = self.nodes[parent];
        let mut tried = 0;
        let cells = self.around_blanks(node);
        let position = &mut self.positions[parent];
        let parent = parent as u32;
        for to in cells {
            if S::tokens(position)[to] != NO_TOKEN {
                continue;
            }
            for &from in self.subtask.adjacent(to) {
                let token = S::tokens(position)[from];
                if token == NO_TOKEN || (from, to) == (node.to, node.from) {
                    continue;
                }
                let MoveDelta { score, farther, symbol } = self.score.change(position, from, to);
                let step = self.cell_keys[to].wrapping_sub(self.cell_keys[from]);
                let hash = node.hash.wrapping_add(step.wrapping_mul(self.token_keys[token]));
                tried += 1;
                if node.distance + i32::from(farther) <= max_distance {
                    let last = BeamStep { from: node.from, to: node.to };
                    let surcharge = self.subtask.surcharge.of(last, BeamStep { from, to }, token, farther);
                    let score = node.score.saturating_add(
                        score + surcharge + self.blank_penalties[from] - self.blank_penalties[to],
                    );
                    successors.push(ScoredMove { hash, score, parent, from, to, symbol, farther });
                }
            }
        }
        tried
    }

    /// Makes the successors the last layer. If one of them is a solution, it returns that one's link instead.
    #[inline(always)]
    pub fn advance(&mut self, successors: &[ScoredMove]) -> Option<u32> {
        let nodes = &mut self.spare_nodes;
        let positions = &mut self.spare_positions;
        nodes.clear();
        positions.clear();
        for &ScoredMove { hash, score, parent, from, to, symbol, farther } in successors {
            let node = &self.nodes[parent as usize];
            let position = positions.push_mut(self.positions[parent as usize]);
            let wrong_cells = node.wrong_cells + self.subtask.more_wrong(S::tokens(position)[from], from, to);
            let link = self.move_tree.add(node.link, BeamStep { from, to });
            if wrong_cells == 0 {
                return Some(link);
            }
            self.score.make(position, from, to, symbol);
            let distance = node.distance + i32::from(farther);
            nodes.push(BeamNode { hash, score, link, distance, wrong_cells, from, to });
        }
        std::mem::swap(&mut self.nodes, nodes);
        std::mem::swap(&mut self.positions, positions);
        None
    }

    pub fn estimate_drift(&mut self, leader: usize, share: f32) {
        self.drift = drift(self.subtask, &self.score, S::tokens(&self.positions[leader]));
        let old = std::mem::replace(
            &mut self.blank_penalties,
            ByteMap(self.drift.0.map(|penalty| (share * penalty) as i32)),
        );
        for at in 0..self.nodes.len() {
            let is_blank = |&cell: &u8| S::tokens(&self.positions[at])[cell] == NO_TOKEN;
            let blanks = self.around_blanks(self.nodes[at]).filter(is_blank);
            let rise = blanks.map(|cell| self.blank_penalties[cell] - old[cell]).fold(0, i32::saturating_add);
            self.nodes[at].score = self.nodes[at].score.saturating_add(rise);
        }
    }

    /// Drops the links that lead neither to the last layer nor to `kept`, and returns the new index of `kept`.
    pub fn prune(&mut self, kept: u32) -> u32 {
        let indices = self.move_tree.prune(self.nodes.iter().map(|node| node.link).chain([kept]));
        for node in self.nodes.iter_mut() {
            node.link = indices[node.link as usize];
        }
        indices[kept as usize]
    }
}
