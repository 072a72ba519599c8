//! A pattern, and estimates of what its table will need.

use std::sync::Arc;

use tilehop_base::words::{Noun, Say};

use super::blocks::{Adjacency, binomial, row_bytes};
use super::cache::Identity;
use super::needs::{LOAD_EFFORT_PER_BYTE, OPENING_EFFORT, TableNeeds};
use crate::index::{members, set_of};
use crate::model::{Graph, arrangements};

/// Some tokens' goal cells on a board. Equal patterns have equal tables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pattern {
    pub graph: Arc<Graph>,
    /// The goal cells of the pattern's tokens.
    pub targets: u64,
    /// The class of the token on each of those cells, numbered by first appearance.
    pub classes: Vec<u8>,
    /// The regions in which the one blank may end, or none where there are several blanks.
    pub blank: u64,
}

/// The number of regions and of moves is averaged over this many random sets of cells. A rough mean is enough.
const SAMPLED_SETS: usize = 64;
/// Where a token has fewer moves than this on average, the orders of a block are reached over more layers, in each of which the
/// block is read again. From 2x7 to 5x5, with or without walls, the build takes longer by about this power of the shortfall.
const ROOMY_MOVES_PER_TOKEN: f64 = 2.4;
const CROWDING_EXPONENT: i32 = 3;
/// With fewer still, most orders cannot be reached at all.
const FEWEST_MOVES_PER_TOKEN: f64 = 1.2;

impl Pattern {
    pub fn tokens(&self) -> usize {
        self.classes.len()
    }

    pub fn is_zero_aware(&self) -> bool {
        self.blank != 0
    }

    pub fn class_sizes(&self) -> Vec<u8> {
        let mut sizes = vec![0; self.classes.iter().max().map_or(0, |&last| usize::from(last) + 1)];
        for &class in self.classes.iter() {
            sizes[usize::from(class)] += 1;
        }
        sizes
    }

    /// In how many orders its tokens can stand.
    pub fn orders(&self) -> f64 {
        arrangements(self.class_sizes().into_iter().map(usize::from))
    }

    /// The most tokens that one move can pass in the reading order.
    pub fn span(&self) -> usize {
        self.graph.edges().map(|(a, b)| b - a - 1).max().unwrap_or(0).min(self.tokens() - 1)
    }

    pub fn identity(&self) -> Identity {
        let details =
            [self.targets, self.blank].into_iter().flat_map(u64::to_le_bytes).chain(self.classes.clone());
        let cells: Vec<String> = members(self.targets).map(|cell| cell.to_string()).collect();
        let subject =
            format!("{} with goal cells {}", Noun::Token.count(self.tokens()).in_english(), cells.join(","));
        Identity::new("pattern", &self.graph, details, &subject)
    }

    pub fn needs(&self) -> TableNeeds {
        let cells = self.graph.cells();
        let (regions, moves) = self.sample();
        let sets = binomial(cells, self.tokens());
        let orders = self.orders();
        let bits = if self.graph.sides().is_some() { 1.0 } else { 2.0 };
        let table = sets * regions * (orders / 64.0).ceil() * 8.0 * bits;
        let chunks = (orders / 256.0).ceil();
        // With distinct tokens, only the shifts from the first few places are long.
        let span = self.span() as f64;
        let shifts = if self.class_sizes().len() == self.tokens() {
            orders * self.tokens() as f64 + orders.min((self.tokens() as f64).powf(span + 1.0)) * span * 20.0
        } else {
            orders * self.tokens() as f64 * (1.0 + span * span)
        };
        let index = sets * cells as f64 * 3.0 + shifts * 2.0;
        TableNeeds {
            bytes: table + sets * row_bytes(cells) as f64 + shifts * 0.5,
            scratch_bytes: sets * (regions * (chunks * 32.0 * bits + 12.0) + moves * 9.0),
            build_effort: 1e5 + index + sets * moves * (130.0 + chunks * (25.0 + 6.0 * self.span() as f64)),
            load_effort: OPENING_EFFORT + index + table * LOAD_EFFORT_PER_BYTE,
        }
    }

    /// How many times longer the build takes than its [needs](Self::needs) say, because its tokens are in each other's way. A goal's own
    /// tables do not count that, since they also gain more on such a board, and are kept.
    pub fn crowding(&self) -> f64 {
        let (_, moves) = self.sample();
        let moves_per_token =
            (moves / self.tokens() as f64).clamp(FEWEST_MOVES_PER_TOKEN, ROOMY_MOVES_PER_TOKEN);
        (ROOMY_MOVES_PER_TOKEN / moves_per_token).powi(CROWDING_EXPONENT)
    }

    /// The mean number of regions and of moves for a set of occupied cells.
    fn sample(&self) -> (f64, f64) {
        let board = Adjacency::new(&self.graph);
        let mut cells: Vec<usize> = (0..self.graph.cells()).collect();
        let mut seed = 1u64;
        let mut regions = 0;
        let mut moves = 0;
        for _ in 0..SAMPLED_SETS {
            for place in 0..self.tokens() {
                seed = seed.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
                let pick = place + (seed >> 33) as usize % (cells.len() - place);
                cells.swap(place, pick);
            }
            let occupied = set_of(cells[..self.tokens()].iter().copied());
            regions += if self.is_zero_aware() { board.regions(occupied).count() } else { 1 };
            moves +=
                members(occupied).map(|cell| (board.neighbours[cell] & !occupied).count_ones()).sum::<u32>();
        }
        (regions as f64 / SAMPLED_SETS as f64, f64::from(moves) / SAMPLED_SETS as f64)
    }
}
