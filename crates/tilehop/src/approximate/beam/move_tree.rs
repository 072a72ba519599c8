//! The moves that led to each position of a beam, as a tree.

/// The tree is pruned once it has doubled and grown by this many links besides, so that pruning stays rare.
const PRUNING_SLACK: usize = 1 << 16;

/// A step between two cells of a subtask.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct BeamStep {
    pub from: u8,
    pub to: u8,
}

#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    step: BeamStep,
}

/// Link 0 is the start. Each link comes after its parent.
pub struct MoveTree {
    links: Vec<Link>,
    /// Scratch space for pruning.
    new_indices: Vec<u32>,
    /// The number of links that the last pruning left.
    pruned_at: usize,
}

impl MoveTree {
    /// A rough allowance for the tree's bytes for each position of a layer. It assumes that old branches get pruned.
    pub const BYTES_PER_POSITION: usize = 500;

    pub fn new() -> Self {
        Self {
            links: vec![Link { parent: 0, step: BeamStep::default() }],
            new_indices: Vec::new(),
            pruned_at: 0,
        }
    }

    #[inline(always)]
    pub fn add(&mut self, parent: u32, step: BeamStep) -> u32 {
        self.links.push(Link { parent, step });
        self.links.len() as u32 - 1
    }

    pub fn moves_to(&self, link: u32) -> Vec<BeamStep> {
        let links = std::iter::successors(Some(link), |&link| Some(self.links[link as usize].parent));
        let mut moves: Vec<_> =
            links.take_while(|&link| link != 0).map(|link| self.links[link as usize].step).collect();
        moves.reverse();
        moves
    }

    pub fn needs_pruning(&self) -> bool {
        self.links.len() > 2 * self.pruned_at + PRUNING_SLACK
    }

    /// Drops the links that lead to none of the `leaves`, and returns the new index of each link that stays.
    pub fn prune(&mut self, leaves: impl Iterator<Item = u32>) -> &[u32] {
        let indices = &mut self.new_indices;
        indices.clear();
        indices.resize(self.links.len(), 0);
        for link in leaves {
            indices[link as usize] = 1;
        }
        for at in (1..indices.len()).rev() {
            indices[self.links[at].parent as usize] |= indices[at];
        }
        let mut kept = 0;
        for at in 0..indices.len() {
            let is_kept = std::mem::replace(&mut indices[at], kept);
            let Link { parent, step } = self.links[at];
            self.links[kept as usize] = Link { parent: indices[parent as usize], step };
            kept += is_kept;
        }
        self.links.truncate(kept as usize);
        self.pruned_at = self.links.len();
        indices
    }
}
