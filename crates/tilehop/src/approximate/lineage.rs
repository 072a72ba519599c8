//! The moves that led to each position of a beam, as a tree.

#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    step: (u8, u8),
}

/// Link 0 is the start. Each link comes after its parent.
pub(super) struct Lineage {
    links: Vec<Link>,
    /// Scratch space for pruning.
    new_names: Vec<u32>,
    pruned_at: usize,
}

impl Lineage {
    /// The most bytes that it holds for each position of a beam, as long as old branches die out.
    pub const BYTES_A_POSITION: usize = 500;

    pub fn new() -> Self {
        Self { links: vec![Link { parent: 0, step: (0, 0) }], new_names: Vec::new(), pruned_at: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, parent: u32, step: (u8, u8)) -> u32 {
        self.links.push(Link { parent, step });
        self.links.len() as u32 - 1
    }

    pub fn moves_to(&self, link: u32) -> Vec<(u8, u8)> {
        let links = std::iter::successors(Some(link), |&link| Some(self.links[link as usize].parent));
        let mut moves: Vec<_> =
            links.take_while(|&link| link != 0).map(|link| self.links[link as usize].step).collect();
        moves.reverse();
        moves
    }

    pub fn is_overgrown(&self) -> bool {
        self.links.len() > 2 * self.pruned_at + (1 << 16)
    }

    /// Drops the links that lead to none of the `living`, and returns the new name of each other.
    pub fn prune(&mut self, living: impl Iterator<Item = u32>) -> &[u32] {
        let names = &mut self.new_names;
        names.clear();
        names.resize(self.links.len(), 0);
        living.for_each(|link| names[link as usize] = 1);
        (1..names.len()).rev().for_each(|at| names[self.links[at].parent as usize] |= names[at]);
        let mut kept = 0;
        for at in 0..names.len() {
            let is_kept = std::mem::replace(&mut names[at], kept);
            self.links[kept as usize] =
                Link { parent: names[self.links[at].parent as usize], ..self.links[at] };
            kept += is_kept;
        }
        self.links.truncate(kept as usize);
        self.pruned_at = self.links.len();
        names
    }
}
