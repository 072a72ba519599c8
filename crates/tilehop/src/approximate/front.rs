//! The last layer of a beam, and how the next is made from it.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use super::lineage::Lineage;
use super::patch::{BLANK, Bytes, Layout, Patch};
use super::score::{Score, drift};
use super::selection::Candidate;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub hash: u64,
    pub score: i32,
    pub link: u32,
    /// The sum of the tokens' distances from home.
    pub distance: i32,
    wrong_cells: i16,
    /// The last move. A blank is now on `from`.
    from: u8,
    to: u8,
}

pub(super) struct Front<'a, S, const N: usize> {
    patch: &'a Patch,
    score: S,
    has_one_blank: bool,
    pub nodes: Vec<Node>,
    pub layouts: Vec<Layout<N>>,
    /// Room for the next layer.
    spare: (Vec<Node>, Vec<Layout<N>>),
    pub lineage: Lineage,
    /// A position's hash is the sum, over its tokens, of a key for the colour times one for the cell.
    token_keys: Bytes<N, u64>,
    cell_keys: Bytes<N, u64>,
    /// The drift, and the share of it that the nodes' scores include.
    pub drift: Bytes<N, f32>,
    blank_costs: Bytes<N, i32>,
}

impl<'a, S: Score<N>, const N: usize> Front<'a, S, N> {
    pub fn new(patch: &'a Patch, score: S) -> Self {
        let key = |number: usize| xxh3_64(&(number as u64).to_le_bytes());
        let ((layout, distance), blank) = (score.start(), patch.blanks().next().unwrap_or(0));
        Self {
            patch,
            score,
            has_one_blank: patch.blanks().count() == 1,
            nodes: vec![Node {
                hash: key(N),
                score: 0,
                link: 0,
                distance,
                wrong_cells: patch.wrong_cells(),
                from: blank,
                to: blank,
            }],
            layouts: vec![layout],
            spare: Default::default(),
            lineage: Lineage::new(),
            token_keys: Bytes::new(patch.colours.iter().map(|&colour| key(N + colour as usize) | 1), 0),
            cell_keys: Bytes::new((0..patch.cells.len()).map(key), 0),
            drift: Bytes([0.0; N]),
            blank_costs: Bytes([0; N]),
        }
    }

    /// Cells among which are all the node's blanks.
    #[inline(always)]
    fn around_blanks(&self, node: Node) -> Range<u8> {
        if self.has_one_blank { node.from..node.from + 1 } else { 0..self.patch.cells.len() as u8 }
    }

    /// Lists the moves after which the tokens are within `room` of home. Returns how many it tried.
    #[inline(always)]
    pub fn expand(&mut self, parent: usize, room: i32, candidates: &mut Vec<Candidate>) -> u64 {
        let (node, mut tried) = (self.nodes[parent], 0);
        let (cells, layout) = (self.around_blanks(node), &mut self.layouts[parent]);
        for to in cells {
            if layout.token_on[to] != BLANK {
                continue;
            }
            for &from in self.patch.adjacent(to) {
                let token = layout.token_on[from];
                if token == BLANK || (from, to) == (node.to, node.from) {
                    continue;
                }
                let change = self.score.change(layout, from, to);
                let step = self.cell_keys[to]
                    .wrapping_sub(self.cell_keys[from])
                    .wrapping_mul(self.token_keys[token]);
                tried += 1;
                if node.distance + i32::from(change.farther) <= room {
                    candidates.push(Candidate {
                        hash: node.hash.wrapping_add(step),
                        score: node
                            .score
                            .saturating_add(change.score + self.blank_costs[from] - self.blank_costs[to]),
                        parent: parent as u32,
                        from,
                        to,
                        symbol: change.symbol,
                        farther: change.farther,
                    });
                }
            }
        }
        tried
    }

    /// Makes the candidates the last layer, unless one is a solution. Then returns its link.
    #[inline(always)]
    pub fn advance(&mut self, candidates: &[Candidate]) -> Option<u32> {
        let (nodes, layouts) = &mut self.spare;
        nodes.clear();
        layouts.clear();
        for &Candidate { hash, score, parent, from, to, symbol, farther } in candidates {
            let (node, layout) =
                (&self.nodes[parent as usize], layouts.push_mut(self.layouts[parent as usize]));
            let wrong_cells = node.wrong_cells + self.patch.more_wrong(layout.token_on[from], from, to);
            let link = self.lineage.add(node.link, (from, to));
            if wrong_cells == 0 {
                return Some(link);
            }
            self.score.make(layout, from, to, symbol);
            nodes.push(Node {
                hash,
                score,
                link,
                distance: node.distance + i32::from(farther),
                wrong_cells,
                from,
                to,
            });
        }
        std::mem::swap(&mut self.nodes, nodes);
        std::mem::swap(&mut self.layouts, layouts);
        None
    }

    pub fn estimate_drift(&mut self, leader: usize, share: f32) {
        self.drift = drift(self.patch, &self.score, &self.layouts[leader]);
        let old =
            std::mem::replace(&mut self.blank_costs, Bytes(self.drift.0.map(|cost| (share * cost) as i32)));
        for at in 0..self.nodes.len() {
            let blanks =
                self.around_blanks(self.nodes[at]).filter(|&cell| self.layouts[at].token_on[cell] == BLANK);
            let rise = blanks.map(|cell| self.blank_costs[cell] - old[cell]).fold(0, i32::saturating_add);
            self.nodes[at].score = self.nodes[at].score.saturating_add(rise);
        }
    }

    /// Forgets the branches that have died out, but for the link `kept`. Returns its new name.
    pub fn prune(&mut self, kept: u32) -> u32 {
        let names = self.lineage.prune(self.nodes.iter().map(|node| node.link).chain([kept]));
        self.nodes.iter_mut().for_each(|node| node.link = names[node.link as usize]);
        names[kept as usize]
    }
}
