//! A list of nodes, stored as one array for each word of a node, so that a vector holds one word of many nodes.

use crate::runtime::cpu::prefetch;
use crate::runtime::lanes::*;

/// Rows are fetched this far ahead of those being written, which is the moves that a few narrow rounds cut.
const WORDS_AHEAD: usize = 256;

#[derive(Clone, Default)]
pub(super) struct Nodes {
    words: AlignedWords,
    columns: usize,
    /// How far apart the columns are. Each has room for a whole vector beyond the last node.
    stride: usize,
    len: usize,
}

impl Nodes {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    /// What its arrays take, with their spare room.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    /// One word of every node, and the spare room after the last.
    #[inline(always)]
    pub fn column(&self, column: usize) -> &[u32] {
        &self.words[column * self.stride..][..self.stride]
    }

    /// Several different columns.
    #[inline(always)]
    pub fn columns_mut<const N: usize>(&mut self, columns: [usize; N]) -> [&mut [u32]; N] {
        let ranges = columns.map(|column| column * self.stride..(column + 1) * self.stride);
        self.words.get_disjoint_mut(ranges).expect("the columns exist and differ")
    }

    /// Every column, in order.
    #[inline(always)]
    pub fn each_column(&self) -> impl Iterator<Item = &[u32]> + Clone {
        self.words[..self.columns * self.stride].chunks_exact(self.stride.max(1))
    }

    /// The nodes beyond `len` keep their words until others are written there.
    pub fn set_len(&mut self, len: usize) {
        debug_assert!(len == 0 || len + MAX_LANES <= self.stride);
        self.len = len;
    }

    /// Makes room for `extra` more nodes.
    #[inline(always)]
    pub fn reserve(&mut self, extra: usize) {
        if self.len + extra + MAX_LANES > self.stride {
            self.rearrange((self.len + extra).max(2 * self.stride), self.columns);
        }
    }

    #[cold]
    fn rearrange(&mut self, room: usize, columns: usize) {
        // An odd number of cache lines spreads the columns over all the sets of the cache.
        let stride = ((room.div_ceil(MAX_LANES) + 1) | 1) * MAX_LANES;
        let mut words = AlignedWords::zeroed(stride * columns);
        for column in 0..self.columns.min(columns) {
            words[column * stride..][..self.len].copy_from_slice(&self.column(column)[..self.len]);
        }
        self.words = words;
        self.columns = columns;
        self.stride = stride;
    }

    /// Removes every node, and gives later ones just so many `columns`.
    pub fn clear(&mut self, columns: usize) {
        self.len = 0;
        match self.stride * columns <= self.words.len() && self.stride > 0 {
            true => self.columns = columns,
            false => self.rearrange(self.stride.saturating_sub(MAX_LANES), columns),
        }
    }

    /// Adds a node. Its `row` is its first words, and its others mean nothing.
    #[inline(always)]
    pub fn push(&mut self, row: &[u32]) {
        self.reserve(1);
        self.words.scatter(self.len, self.stride, row);
        self.len += 1;
    }

    /// Adds to `rows` the words of each node that `numbers` lists.
    #[inline(always)]
    pub fn write_rows(&self, numbers: &[u32], rows: &mut Vec<u32>) {
        for &number in numbers {
            prefetch(rows, rows.len() + WORDS_AHEAD);
            rows.extend(self.words.every(number as usize, self.stride, self.columns));
        }
    }

    /// Adds the nodes that the first `count` of `numbers` list, which never fall. Their words from `first_column` on
    /// come from `sources`, and the others stay as they are. There must be room.
    #[inline(always)]
    pub fn extend_in_order<'s, L: Lanes>(
        &mut self,
        lanes: L,
        first_column: usize,
        sources: impl Iterator<Item = &'s [u32]> + Clone,
        numbers: &[u32],
        count: usize,
    ) {
        let len = self.len;
        let stride = self.stride;
        let mut done = 0;
        let targets = &mut self.words[first_column * stride..self.columns * stride];
        while done < count {
            // One permutation places all the next nodes that lie in one vector of the sources.
            let first = numbers[done] as usize;
            let places = lanes.load(numbers, done) - first as u32;
            for (target, source) in targets.chunks_exact_mut(stride).zip(sources.clone()) {
                lanes.store(target, len + done, lanes.permute(lanes.load(source, first), places));
            }
            done += places.simd_lt(L::COUNT as u32).to_bitmask().trailing_ones() as usize;
        }
        self.len += count;
    }
}
