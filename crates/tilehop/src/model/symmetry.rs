//! The symmetries of a small board.

use super::Graph;

/// Boards with more symmetries than this gain nothing from the rest.
const MAX_SYMMETRIES: usize = 256;
/// After this many steps the search settles for the symmetries that it has, so that planning stays quick.
const MAX_BACKTRACKING_STEPS: usize = 50_000;

/// Renumberings of the cells (`map[cell]` is the image) that keep every edge, the identity first.
/// On a highly symmetric board these are only some of them, which may slow a search but cannot make it wrong.
pub(crate) fn automorphisms(graph: &Graph) -> Vec<Vec<u8>> {
    let cells = graph.cells();
    let distances: Vec<Vec<u32>> = (0..cells).map(|cell| graph.distances([cell])).collect();
    let mut profiles = distances.clone();
    profiles.iter_mut().for_each(|profile| profile.sort_unstable());
    let kinds = (0..cells).map(|cell| profiles.iter().position(|other| *other == profiles[cell])).collect();
    let mut search = SymmetrySearch { distances, kinds, map: Vec::new(), found: Vec::new(), steps: 0 };
    search.extend();
    search.found
}

struct SymmetrySearch {
    distances: Vec<Vec<u32>>,
    /// Equal for cells that see the same multiset of distances.
    kinds: Vec<Option<usize>>,
    map: Vec<u8>,
    found: Vec<Vec<u8>>,
    steps: usize,
}

impl SymmetrySearch {
    fn extend(&mut self) {
        let (cell, cells) = (self.map.len(), self.kinds.len());
        if cell == cells {
            self.found.push(self.map.clone());
            return;
        }
        for image in 0..cells {
            if self.found.len() >= MAX_SYMMETRIES || self.steps >= MAX_BACKTRACKING_STEPS {
                return;
            }
            let keeps_distance =
                |(&mapped, &distance): (&u8, &u32)| self.distances[image][mapped as usize] == distance;
            if self.kinds[image] == self.kinds[cell]
                && self.map.iter().zip(&self.distances[cell]).all(keeps_distance)
            {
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
