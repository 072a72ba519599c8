//! Sets of cells as the bits of one word.

/// The most cells that a set can have. A board with more gets no tables.
pub(crate) const MAX_SET_CELLS: usize = 64;

/// The cells of a set, ascending.
#[inline(always)]
pub(crate) fn members(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

pub(crate) fn set_of(cells: impl IntoIterator<Item = usize>) -> u64 {
    cells.into_iter().fold(0, |set, cell| set | 1 << cell)
}

/// How many cells of `set` come before `cell`.
#[inline(always)]
pub(crate) fn place_in(set: u64, cell: usize) -> usize {
    (set & ((1 << cell) - 1)).count_ones() as usize
}
