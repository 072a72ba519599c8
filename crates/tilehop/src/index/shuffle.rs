//! Moving all the bits of a block at once.
//!
//! A shift of orders is a chain of exchanges of neighbouring tokens, and one exchange moves each
//! order's number by one of only a few amounts. So it is a few masked shifts of the whole block,
//! which the compiler turns into vector instructions.

use std::collections::BTreeMap;

use super::orders::Orders;

/// The words that are worked on together, which fill one AVX2 register.
pub(crate) const LANES: usize = 4;
pub(crate) type Chunk = [u64; LANES];
pub(crate) const CHUNK_BITS: usize = 64 * LANES;

/// Bits of one chunk of the result that all come from the same distance away.
struct MaskedShift {
    mask: Chunk,
    /// Where the source bits begin, counted from the chunk before the block.
    word: u32,
    bit: u32,
}

/// The exchange of two neighbouring places.
struct Exchange {
    pieces: Vec<MaskedShift>,
    /// How many pieces make up each chunk.
    counts: Vec<u16>,
}

pub(crate) struct Shuffler {
    exchanges: Vec<Exchange>,
    pub chunks: usize,
}

/// Two blocks, with a chunk of padding before each and two after.
pub(crate) struct Scratch([Vec<Chunk>; 2]);

impl Shuffler {
    pub fn new(orders: &Orders, tokens: usize) -> Self {
        let places = if orders.span == 0 { 0..0 } else { 0..tokens - 1 };
        let swap = |place: usize| -> Vec<u16> {
            (0..orders.count).map(|order| orders.shifter().shift(order as u16, place, place + 1)).collect()
        };
        let exchanges = places.map(|place| Exchange::new(&swap(place))).collect();
        Self { exchanges, chunks: orders.count.div_ceil(CHUNK_BITS) }
    }

    pub fn scratch(&self) -> Scratch {
        Scratch(std::array::from_fn(|_| vec![[0; LANES]; self.chunks + 3]))
    }

    /// Adds to `target` the orders of `source`, after the token in place `i` moves to place `j`.
    #[inline(always)]
    pub fn add(&self, source: &[Chunk], i: usize, j: usize, target: &mut [Chunk], scratch: &mut Scratch) {
        if i == j {
            for (target, source) in target.iter_mut().zip(source) {
                *target = or(*target, *source);
            }
            return;
        }
        let [front, back] = &mut scratch.0;
        let mut current = &mut front[..];
        let mut next = &mut back[..];
        for (copy, source) in current[1..].iter_mut().zip(source) {
            *copy = *source;
        }
        let exchange = |step: usize| &self.exchanges[if i < j { i + step } else { i - 1 - step }];
        let last = i.abs_diff(j) - 1;
        for step in 0..last {
            exchange(step).apply::<false>(current.as_flattened(), &mut next[1..]);
            std::mem::swap(&mut current, &mut next);
        }
        exchange(last).apply::<true>(current.as_flattened(), target);
    }
}

impl Exchange {
    /// `swap` is its own inverse, so it also says where each bit comes from.
    fn new(swap: &[u16]) -> Self {
        let mut pieces = Vec::new();
        let mut counts = Vec::new();
        for sources in swap.chunks(CHUNK_BITS) {
            let mut masks = BTreeMap::<usize, Chunk>::new();
            for (bit, &source) in sources.iter().enumerate() {
                masks.entry(CHUNK_BITS + usize::from(source) - bit).or_default()[bit / 64] |= 1 << (bit % 64);
            }
            counts.push(masks.len() as u16);
            let piece = |(start, mask): (usize, Chunk)| MaskedShift {
                mask,
                word: (start / 64) as u32,
                bit: start as u32 % 64,
            };
            pieces.extend(masks.into_iter().map(piece));
        }
        Self { pieces, counts }
    }

    #[inline(always)]
    fn apply<const ADD: bool>(&self, padded: &[u64], target: &mut [Chunk]) {
        let mut rest = &self.pieces[..];
        for (target, &count) in target.iter_mut().zip(&self.counts) {
            let (pieces, later) = rest.split_at(count.into());
            rest = later;
            *target = with_pieces(if ADD { *target } else { [0; LANES] }, pieces, padded);
        }
    }
}

/// `chunk` with the bits that the `pieces` take from `padded`.
#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
#[inline(always)]
fn with_pieces(mut chunk: Chunk, pieces: &[MaskedShift], padded: &[u64]) -> Chunk {
    for MaskedShift { mask, word, bit } in pieces {
        let words = &padded[*word as usize..][..LANES + 1];
        let moved = |lane: usize| (words[lane] >> bit | words[lane + 1] << 1 << (63 - bit)) & mask[lane];
        chunk = or(chunk, std::array::from_fn(moved));
    }
    chunk
}

/// WebAssembly is compiled for size, and the compiler then makes no vector instructions of its own.
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[inline(always)]
fn with_pieces(chunk: Chunk, pieces: &[MaskedShift], padded: &[u64]) -> Chunk {
    use fearless_simd::prelude::*;
    let simd = fearless_simd::WasmSimd128::assume_supported();
    let mut chunk = fearless_simd::u64x4::simd_from(simd, chunk);
    for &MaskedShift { ref mask, word, bit } in pieces {
        let words = &padded[word as usize..][..LANES + 1];
        let low = fearless_simd::u64x4::from_slice(simd, &words[..LANES]);
        let high = fearless_simd::u64x4::from_slice(simd, &words[1..]);
        chunk |= (low >> bit | high << 1 << (63 - bit)) & fearless_simd::u64x4::from_slice(simd, mask);
    }
    chunk.into()
}

/// Adds `pulled` to `seen`, leaves in it only the bits that were new, and counts them.
#[inline(always)]
pub(crate) fn absorb(pulled: &mut [Chunk], seen: &mut [Chunk]) -> u32 {
    let mut count = 0;
    for (fresh, seen) in pulled.as_flattened_mut().iter_mut().zip(seen.as_flattened_mut()) {
        *fresh &= !*seen;
        *seen |= *fresh;
        count += fresh.count_ones();
    }
    count
}

#[inline(always)]
fn or(a: Chunk, b: Chunk) -> Chunk {
    [a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shuffle_moves_each_bit_as_the_shift_table_says() {
        for sizes in [&[1u8, 1][..], &[1; 6], &[1; 7], &[2, 3, 1, 2]] {
            let tokens = sizes.iter().sum::<u8>().into();
            let orders = Orders::new(sizes, 4);
            let shuffler = Shuffler::new(&orders, tokens);
            let block = |set: &mut dyn Iterator<Item = usize>| {
                let mut chunks = vec![[0; LANES]; shuffler.chunks];
                for order in set {
                    chunks.as_flattened_mut()[order / 64] |= 1 << (order % 64);
                }
                chunks
            };
            let sample = || (0..orders.count).filter(|order| order * order % 7 < 2);
            for (i, j) in (0..tokens)
                .flat_map(|i| (0..tokens).map(move |j| (i, j)))
                .filter(|(i, j)| i.abs_diff(*j) <= 4)
            {
                let mut target = block(&mut std::iter::empty());
                shuffler.add(&block(&mut sample()), i, j, &mut target, &mut shuffler.scratch());
                assert_eq!(
                    target,
                    block(&mut sample().map(|order| orders.shifter().shift(order as u16, i, j).into()))
                );
            }
        }
    }
}
