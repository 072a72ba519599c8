//! The symmetries of a small board.

use super::{Distances, Graph};

/// Boards with more symmetries than this gain nothing from the rest.
const MAX_SYMMETRIES: usize = 256;
/// After this many steps the search settles for the symmetries that it has, so that planning stays quick.
const MAX_BACKTRACKING_STEPS: usize = 50_000;

/// Renumberings of the cells (`map[cell]` is the image) that keep every edge, the identity first.
/// On a highly symmetric board these are only some of them, which may slow a search but cannot make it wrong.
pub(crate) fn automorphisms(graph: &Graph) -> Vec<Vec<u8>> {
    let cells = graph.cells();
    let distances = Distances::between_cells(graph);
    let profile = |cell: usize| {
        let mut profile: Vec<u32> = (0..cells).map(|other| distances.to(cell).of(other)).collect();
        profile.sort_unstable();
        profile
    };
    let profiles: Vec<Vec<u32>> = (0..cells).map(profile).collect();
    let kinds = (0..cells).map(|cell| profiles.iter().position(|other| *other == profiles[cell])).collect();
    let mut search = SymmetrySearch { distances, kinds, map: Vec::new(), found: Vec::new(), steps: 0 };
    search.extend();
    search.found
}

struct SymmetrySearch<'a> {
    distances: Distances<'a>,
    /// Equal for cells that see the same multiset of distances.
    kinds: Vec<Option<usize>>,
    map: Vec<u8>,
    found: Vec<Vec<u8>>,
    steps: usize,
}

impl SymmetrySearch<'_> {
    /// Whether `image` is free, and as far from each image so far as `cell` is from its original.
    fn keeps_distances(&self, cell: usize, image: usize) -> bool {
        let from_cell = self.distances.to(cell);
        let from_image = self.distances.to(image);
        let mut mapped = self.map.iter().map(|&mapped| usize::from(mapped)).enumerate();
        mapped.all(|(original, mapped)| mapped != image && from_image.of(mapped) == from_cell.of(original))
    }

    fn extend(&mut self) {
        let cell = self.map.len();
        let cells = self.kinds.len();
        if cell == cells {
            self.found.push(self.map.clone());
            return;
        }
        for image in 0..cells {
            if self.found.len() >= MAX_SYMMETRIES || self.steps >= MAX_BACKTRACKING_STEPS {
                return;
            }
            if self.kinds[image] == self.kinds[cell] && self.keeps_distances(cell, image) {
                self.steps += 1;
                self.map.push(image as u8);
                self.extend();
                self.map.pop();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Board;

    #[test]
    fn boards_have_their_known_groups() {
        let order = |board: Board| automorphisms(board.graph()).len();
        assert_eq!(order(Board::grid(5, 5).unwrap()), 8);
        assert_eq!(order(Board::grid(3, 5).unwrap()), 4);
        assert_eq!(order(Board::ring(13, 2).unwrap()), 26);
        assert_eq!(order(Board::torus(5, 5).unwrap()), 200);
        assert_eq!(order(Board::ring(40, 20).unwrap()), MAX_SYMMETRIES);
    }
}
