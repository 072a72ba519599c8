//! A list of nodes, stored as one array for each word of a node, so that a vector holds one word of many nodes.

use std::ops::Range;

use crate::runtime::lanes::*;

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

    /// One word of every node, and the spare room after the last.
    #[inline(always)]
    pub fn column(&self, column: usize) -> &[u32] {
        &self.words[column * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn column_mut(&mut self, column: usize) -> &mut [u32] {
        &mut self.words[column * self.stride..][..self.stride]
    }

    /// Several different columns.
    #[inline(always)]
    pub fn columns_mut<const N: usize>(&mut self, columns: [usize; N]) -> [&mut [u32]; N] {
        let ranges = columns.map(|column| column * self.stride..(column + 1) * self.stride);
        self.words.get_disjoint_mut(ranges).expect("the columns exist and differ")
    }

    #[inline(always)]
    pub fn load<L: Lanes>(&self, lanes: L, column: usize, at: usize) -> Vector<L> {
        lanes.load(&self.words, column * self.stride + at)
    }

    /// The nodes beyond `len` keep their words until others are written there.
    pub fn set_len(&mut self, len: usize) {
        debug_assert!(len == 0 || len + MAX_LANES <= self.stride);
        self.len = len;
    }

    /// Makes room for `extra` more nodes, and gives each node at least so many `columns`. New ones mean nothing.
    #[inline(always)]
    pub fn reserve(&mut self, extra: usize, columns: usize) {
        if self.len + extra + MAX_LANES > self.stride {
            self.rearrange((self.len + extra).max(2 * self.stride), columns);
        } else if columns > self.columns {
            self.rearrange(self.stride - MAX_LANES, columns);
        }
    }

    #[cold]
    fn rearrange(&mut self, room: usize, columns: usize) {
        // An odd number of cache lines spreads the columns over all the sets of the cache.
        let (stride, columns) = ((room.div_ceil(MAX_LANES) + 1 | 1) * MAX_LANES, columns.max(self.columns));
        let mut words = AlignedWords::zeroed(stride * columns);
        for column in 0..self.columns {
            words[column * stride..][..self.len].copy_from_slice(&self.column(column)[..self.len]);
        }
        (self.words, self.columns, self.stride) = (words, columns, stride);
    }

    /// Adds a node with these words.
    pub fn push(&mut self, words: &[u32]) {
        self.reserve(1, words.len());
        let len = self.len;
        words.iter().enumerate().for_each(|(column, &word)| self.column_mut(column)[len] = word);
        self.len += 1;
    }

    /// Adds the nodes of `other` that `numbers` lists, in any order.
    pub fn extend(&mut self, other: &Self, numbers: &[u32]) {
        self.reserve(numbers.len(), other.columns);
        let len = self.len;
        for column in 0..other.columns {
            let (target, source) = (&mut self.column_mut(column)[len..], other.column(column));
            target.iter_mut().zip(numbers).for_each(|(word, &number)| *word = source[number as usize]);
        }
        self.len += numbers.len();
    }

    /// Keeps only the nodes that `numbers` lists, in ascending order.
    pub fn keep(&mut self, numbers: &[u32]) {
        for column in 0..self.columns {
            let words = self.column_mut(column);
            numbers.iter().enumerate().for_each(|(at, &number)| words[at] = words[number as usize]);
        }
        self.len = numbers.len();
    }

    /// Adds a `range` of the nodes of `other`.
    #[inline(always)]
    pub fn extend_from_range<L: Lanes>(&mut self, lanes: L, other: &Self, range: Range<usize>) {
        self.reserve(range.len(), other.columns);
        let (len, words) = (self.len, range.len().next_multiple_of(L::COUNT));
        for (target, source) in self.words.chunks_exact_mut(self.stride).zip(other.words.chunks_exact(other.stride)) {
            let (target, source) = (&mut target[len..len + words], &source[range.start..range.start + words]);
            for (target, source) in target.chunks_exact_mut(L::COUNT).zip(source.chunks_exact(L::COUNT)) {
                lanes.store(target, 0, lanes.load(source, 0));
            }
        }
        self.len += range.len();
    }

    /// As [`Self::extend`], for the first `count` of some `numbers` that never fall, and for some `columns` alone.
    /// There must be room.
    #[inline(always)]
    pub fn extend_in_order<L: Lanes>(
        &mut self,
        lanes: L,
        other: &Self,
        (numbers, count): (&[u32], usize),
        columns: Range<usize>,
    ) {
        let (target, source) = (&mut self.words[..], &other.words[..]);
        let mut done = 0;
        while done < count {
            // One permutation places all the next nodes that lie in one vector of `other`.
            let first = numbers[done] as usize;
            let places = lanes.load(numbers, done) - first as u32;
            for column in columns.clone() {
                let words = lanes.permute(lanes.load(source, column * other.stride + first), places);
                lanes.store(target, column * self.stride + self.len + done, words);
            }
            done += places.simd_lt(L::COUNT as u32).to_bitmask().trailing_ones() as usize;
        }
        self.len += count;
    }
}
