//! Sums over the cells of a packed position, in which each cell adds a term for its colour.
//!
//! Several sums are worked out at once, as one vector. The terms of the cells that share a *chunk* of a few bits are added beforehand.

use crate::index::packing::Packing;
use crate::model::Colour;

const MAX_CHUNK_BITS: usize = 9;
/// The effort of adding one chunk's terms, and what each sum adds to that.
const CHUNK_READ_EFFORT: f64 = 0.5;
const CHUNK_SUM_EFFORT: f64 = 0.04;

pub(super) struct CellSums<const SUMS: usize> {
    /// What the sums begin with.
    base: [i32; SUMS],
    chunk_bits: usize,
    /// For each word, and each of its chunks from the lowest: the terms of each value.
    words: Vec<Vec<[i32; SUMS]>>,
}

impl<const SUMS: usize> CellSums<SUMS> {
    /// `terms` is given each cell, with each colour below the number of `colours`.
    pub fn new(
        packing: &Packing,
        colours: usize,
        base: [i32; SUMS],
        terms: impl Fn(usize, Colour) -> [i32; SUMS],
    ) -> Self {
        let bits = packing.field_bits();
        let chunk_cells = (MAX_CHUNK_BITS / bits).max(1);
        let chunk_bits = chunk_cells * bits;
        let of_word = |word: usize| {
            let mut all = Vec::new();
            for cells in Vec::from_iter(packing.cells_of(word)).chunks(chunk_cells) {
                // Each cell in turn adds its colours to all the values of the cells before it.
                let first = all.len();
                all.resize(first + (1 << chunk_bits), [0; SUMS]);
                for (at, &cell) in cells.iter().enumerate() {
                    let earlier = 1 << (at * bits);
                    for colour in (0..colours).rev() {
                        let own = terms(cell, colour as Colour);
                        for value in first..first + earlier {
                            all[value + colour * earlier] = added(all[value], &own);
                        }
                    }
                }
            }
            all
        };
        Self { base, chunk_bits, words: (0..packing.words()).map(of_word).collect() }
    }

    /// That of one position.
    pub fn effort(&self) -> f64 {
        let chunks: usize = self.words.iter().map(|chunks| chunks.len() >> self.chunk_bits).sum();
        chunks as f64 * (CHUNK_READ_EFFORT + CHUNK_SUM_EFFORT * SUMS as f64)
    }

    #[inline(always)]
    pub fn of(&self, position: &[u64]) -> [i32; SUMS] {
        let values = 1 << self.chunk_bits;
        let mut sums = self.base;
        for (&word, chunks) in position.iter().zip(&self.words) {
            let mut rest = word;
            let mut first = 0;
            while let Some(terms) = chunks.get(first + (rest as usize & (values - 1))) {
                sums = added(sums, terms);
                rest >>= self.chunk_bits;
                first += values;
            }
        }
        sums
    }
}

#[inline(always)]
fn added<const SUMS: usize>(mut sums: [i32; SUMS], terms: &[i32; SUMS]) -> [i32; SUMS] {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum = sum.wrapping_add(*term);
    }
    sums
}
