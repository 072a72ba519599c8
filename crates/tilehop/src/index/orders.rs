//! The orders in which a pattern's tokens can stand, read cell by cell.
//!
//! Tokens fall into *classes* of interchangeable ones. An order is a sequence of classes, and its
//! number is its lexicographic rank. A move takes the i-th token of the reading to place j,
//! whatever the cells, so one small table of *shifts* serves every block.

use crate::model::arrangements;
use crate::runtime::lanes::*;

/// Orders are numbered in 16 bits: eight distinct tokens at most.
pub(crate) const MAX_ORDERS: f64 = 65_536.0;

#[derive(Debug)]
pub(crate) struct Orders {
    /// The tokens in each class.
    sizes: Vec<u8>,
    are_distinct: bool,
    pub count: usize,
    /// No move carries a token past more than this many others.
    pub span: usize,
    /// Shift `i * 2 * span + span + j` makes the i-th token the j-th.
    shifts: Vec<Shift>,
    /// Each shift's changes begin at its number times `stride`.
    changes: Vec<u16>,
    stride: u32,
    digits: PlaceValues,
}

/// For each place, as the bits of an `f32`: the period of the windows that begin there, its inverse, and the inverse
/// of the unit of those that end there. With repeated tokens all places have the same.
#[derive(Debug)]
struct PlaceValues {
    periods: [u32; MAX_LANES],
    inverse_periods: [u32; MAX_LANES],
    inverse_units: [u32; MAX_LANES],
}

/// What a shift adds to an order's number. For distinct tokens that depends only on the factorial
/// digits of the places passed, the *window*, so all the changes fit the first-level cache. With
/// repeated tokens the window is the whole number.
#[derive(Clone, Copy, Debug, Default)]
struct Shift {
    /// 2^64 over the period of the window, so that a product is how far through it an order is.
    scale: u64,
    windows: u32,
    first_change: u32,
}

/// What shifting reads, as plain slices for the hot loop.
#[derive(Clone, Copy)]
pub(crate) struct Shifter<'a> {
    shifts: &'a [Shift],
    changes: &'a [u16],
    span: usize,
}

impl Shifter<'_> {
    /// What `order` becomes when its `i`-th token becomes the `j`-th.
    #[inline(always)]
    pub fn shift(&self, order: u16, i: usize, j: usize) -> u16 {
        let shift = self.shifts[(2 * i + 1) * self.span + j];
        let window = (u128::from(shift.scale.wrapping_mul(order.into())) * u128::from(shift.windows)) >> 64;
        order.wrapping_add(self.changes[shift.first_change as usize + window as usize])
    }
}

impl Orders {
    pub fn new(sizes: &[u8], span: usize) -> Self {
        let tokens: usize = sizes.iter().map(|&size| usize::from(size)).sum();
        let count = arrangements(sizes.iter().map(|&size| size.into())) as usize;
        let are_distinct = sizes.len() == tokens;
        let mut swaps = vec![vec![0; count]; tokens.saturating_sub(1)];
        if are_distinct {
            for (place, swap) in swaps.iter_mut().enumerate() {
                fill_distinct_swap(swap, tokens - place);
            }
        } else {
            fill_swaps(&mut swaps, &mut sizes.to_vec(), 0, count);
        }
        let period =
            |first: usize| if are_distinct { factorial(tokens.saturating_sub(first)) } else { count };
        let unit = |last: usize| if are_distinct { factorial(tokens.saturating_sub(last + 1)) } else { 1 };
        let stride = period(0) / unit(span);
        let mut shifts = vec![Shift::default(); tokens * (2 * span + 1)];
        let mut changes = vec![0; shifts.len() * stride];
        for (i, j) in (0..tokens).flat_map(|i| (0..tokens).map(move |j| (i, j))) {
            if i == j || i.abs_diff(j) > span {
                continue;
            }
            let unit = unit(i.max(j));
            let period = period(i.min(j));
            let number = (2 * i + 1) * span + j;
            let scale = (u64::MAX / period as u64).wrapping_add(1);
            let windows = (period / unit) as u32;
            shifts[number] = Shift { scale, windows, first_change: (number * stride) as u32 };
            let place = |step: usize| if i < j { i + step } else { i - 1 - step };
            let shifted = |order: u16| {
                (0..i.abs_diff(j)).fold(order, |order, step| swaps[place(step)][usize::from(order)])
            };
            for (change, order) in changes[number * stride..].iter_mut().zip((0..period).step_by(unit)) {
                *change = shifted(order as u16).wrapping_sub(order as u16);
            }
        }
        let digits = PlaceValues {
            periods: std::array::from_fn(|place| (period(place) as f32).to_bits()),
            inverse_periods: std::array::from_fn(|place| (period(place) as f32).recip().to_bits()),
            inverse_units: std::array::from_fn(|place| (unit(place) as f32).recip().to_bits()),
        };
        Self {
            sizes: sizes.to_vec(),
            are_distinct,
            count,
            span,
            shifts,
            changes,
            stride: stride as u32,
            digits,
        }
    }

    /// What each shift adds to an order's number, modulo 2^16.
    #[inline(always)]
    pub fn changes(&self) -> &[u16] {
        &self.changes
    }

    /// In each lane, which of the [`Self::changes`] makes the `i`-th token of `order` the `j`-th.
    #[inline(always)]
    pub fn find_changes<L: Lanes>(
        &self,
        lanes: L,
        order: Vector<L>,
        i: Vector<L>,
        j: Vector<L>,
    ) -> Vector<L> {
        let last_place = PICKED_ENTRIES as u32 - 1;
        let first = i.min(j).min(last_place);
        let last = i.max(j).min(last_place);
        let period = L::f32s::from_bits(lanes.pick(&self.digits.periods, first));
        let inverse_period = L::f32s::from_bits(lanes.pick(&self.digits.inverse_periods, first));
        let inverse_unit = L::f32s::from_bits(lanes.pick(&self.digits.inverse_units, last));
        // Lanes have no integer division. Half an order is far more than the rounding error of 16-bit numbers.
        let middle = order.cast_signed().to_float::<L::f32s>() + 0.5;
        let periods = (middle * inverse_period).to_int::<L::i32s>().to_float::<L::f32s>();
        let window = ((middle - periods * period) * inverse_unit).to_int::<L::i32s>().cast_unsigned();
        let shift = (i + i + 1) * self.span as u32 + j;
        shift * self.stride + window
    }

    #[inline(always)]
    pub fn shifter(&self) -> Shifter<'_> {
        Shifter { shifts: &self.shifts, changes: &self.changes, span: self.span }
    }

    /// The number of the order that reads `classes`.
    #[inline(always)]
    pub fn rank(&self, classes: impl Iterator<Item = u8>) -> u16 {
        if self.are_distinct {
            let mut rank = 0;
            let mut unseen = (1u32 << self.sizes.len()) - 1;
            for class in classes {
                rank = rank * unseen.count_ones() + (unseen & ((1 << class) - 1)).count_ones();
                unseen ^= 1 << class;
            }
            return rank as u16;
        }
        let mut sizes = [0; super::MAX_SET_CELLS];
        sizes[..self.sizes.len()].copy_from_slice(&self.sizes);
        let mut left: u32 = self.sizes.iter().map(|&size| u32::from(size)).sum();
        let mut rank = 0;
        let mut count = self.count as u32;
        for class in classes.map(usize::from) {
            let smaller: u32 = sizes[..class].iter().map(|&size| u32::from(size)).sum();
            rank += count * smaller / left;
            count = count * u32::from(sizes[class]) / left;
            sizes[class] -= 1;
            left -= 1;
        }
        rank as u16
    }

    /// The classes that `order` reads.
    pub fn reading(&self, mut order: usize) -> Vec<u8> {
        let mut sizes = self.sizes.clone();
        let mut count = self.count;
        let tokens = sizes.iter().map(|&size| usize::from(size)).sum();
        let mut next = |left: usize| {
            let mut class = 0;
            while let with_class = count * usize::from(sizes[class]) / left
                && order >= with_class
            {
                order -= with_class;
                class += 1;
            }
            count = count * usize::from(sizes[class]) / left;
            sizes[class] -= 1;
            class as u8
        };
        (1..=tokens).rev().map(&mut next).collect()
    }
}

fn factorial(n: usize) -> usize {
    (1..=n).product()
}

/// The effect of exchanging the first two of the last `left` distinct tokens. Only their two
/// factorial digits change.
fn fill_distinct_swap(swap: &mut [u16], left: usize) {
    let unit = factorial(left - 2);
    let pairs = (0..left).flat_map(|a| (0..left - 1).map(move |b| (a, b)));
    let swapped: Vec<usize> =
        pairs.map(|(a, b)| if b < a { b * (left - 1) + a - 1 } else { (b + 1) * (left - 1) + a }).collect();
    for (period, first) in swap.chunks_mut(unit * swapped.len()).zip((0..).step_by(unit * swapped.len())) {
        for (run, digits) in period.chunks_mut(unit).zip(&swapped) {
            for (slot, order) in run.iter_mut().zip(first + digits * unit..) {
                *slot = order as u16;
            }
        }
    }
}

/// Fills `swaps[p]`, the effect of exchanging places p and p + 1, for the `count` orders from
/// `first` on, which share a prefix and go on with the tokens in `sizes`. Those that go on `a b`
/// form one run, and it trades places with the run that goes on `b a`.
fn fill_swaps(swaps: &mut [Vec<u16>], sizes: &mut [u8], first: usize, count: usize) {
    let Some((swap, later)) = swaps.split_first_mut() else { return };
    let left = later.len() + 2;
    let size = |class: usize| usize::from(sizes[class]);
    let before = |class: usize| (0..class).map(size).sum::<usize>();
    let run = |a: usize, b: usize| {
        let with_a = count * size(a) / left;
        let start = first + count * before(a) / left + with_a * (before(b) - usize::from(a < b)) / (left - 1);
        start..start + with_a * (size(b) - usize::from(a == b)) / (left - 1)
    };
    let present = || (0..sizes.len()).filter(|&class| size(class) > 0);
    for (a, b) in present().flat_map(|a| present().map(move |b| (a, b))) {
        for (order, swapped) in run(a, b).zip(run(b, a)) {
            swap[order] = swapped as u16;
        }
    }
    let mut start = first;
    for class in 0..sizes.len() {
        let with_class = count * usize::from(sizes[class]) / left;
        if with_class > 0 && !later.is_empty() {
            sizes[class] -= 1;
            fill_swaps(later, sizes, start, with_class);
            sizes[class] += 1;
        }
        start += with_class;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn readings(sizes: &mut [u8], prefix: &mut Vec<u8>, all: &mut Vec<Vec<u8>>) {
        if sizes.iter().all(|&size| size == 0) {
            all.push(prefix.clone());
        }
        for class in 0..sizes.len() {
            if sizes[class] > 0 {
                sizes[class] -= 1;
                prefix.push(class as u8);
                readings(sizes, prefix, all);
                prefix.pop();
                sizes[class] += 1;
            }
        }
    }

    #[test]
    fn shifts_equal_ranking_afresh() {
        for sizes in [&[1u8][..], &[3], &[1, 1, 1, 1, 1], &[1; 8], &[2, 1, 3], &[4, 4]] {
            let orders = Orders::new(sizes, 3);
            let mut all = Vec::new();
            readings(&mut sizes.to_vec(), &mut Vec::new(), &mut all);
            assert_eq!(all.len(), orders.count);
            for (order, reading) in all.iter().enumerate() {
                assert_eq!(usize::from(orders.rank(reading.iter().copied())), order);
                assert_eq!(&orders.reading(order), reading);
                for (i, j) in (0..reading.len()).flat_map(|i| (0..reading.len()).map(move |j| (i, j))) {
                    if i.abs_diff(j) <= 3 {
                        let mut moved = reading.clone();
                        let token = moved.remove(i);
                        moved.insert(j, token);
                        assert_eq!(
                            orders.shifter().shift(order as u16, i, j),
                            orders.rank(moved.into_iter())
                        );
                    }
                }
            }
        }
    }
}
