//! Numbering the subsets of one size without gaps, those of each parity apart.
//!
//! Some items count as *odd*, and a subset's parity is that of how many of them it holds. A subset is
//! a sorted list, and its rank is how many of its parity come before it when the largest members
//! are compared first.

pub(crate) struct Subsets {
    items: usize,
    pub members: usize,
    odd: Vec<bool>,
    /// `below[parity][k * (items + 1) + n]` counts the subsets of k members among the first n items.
    below: [Vec<u64>; 2],
}

impl Subsets {
    /// The subsets of `members` among as many items as `odd` has.
    pub fn new(odd: Vec<bool>, members: usize) -> Self {
        let items = odd.len();
        let row = odd.len() + 1;
        let mut below = [0, 1].map(|_| vec![0; (members + 1) * row]);
        below[0][..row].fill(1);
        for (k, item) in (1..=members).flat_map(|k| (0..items).map(move |item| (k, item))) {
            for parity in 0..2 {
                let with_item = below[parity ^ usize::from(odd[item])][(k - 1) * row + item];
                below[parity][k * row + item + 1] = below[parity][k * row + item] + with_item;
            }
        }
        Self { items, members, odd, below }
    }

    pub fn count(&self, parity: bool) -> u64 {
        self.row(self.members, parity)[self.items]
    }

    /// The rank and the parity of `subset`.
    #[inline(always)]
    pub fn rank(&self, subset: &[u16]) -> (u64, bool) {
        let mut rank = 0;
        let mut parity = false;
        let mut row = 0;
        for &member in subset {
            parity ^= self.odd[usize::from(member)];
            row += self.items + 1;
            rank += self.below[usize::from(parity)][row + usize::from(member)];
        }
        (rank, parity)
    }

    #[inline(always)]
    pub fn unrank(&self, mut rank: u64, mut parity: bool, subset: &mut [u16]) {
        for (k, member) in subset.iter_mut().enumerate().rev() {
            let row = self.row(k + 1, parity);
            let item = row.partition_point(|&before| before <= rank) - 1;
            *member = item as u16;
            rank -= row[item];
            parity ^= self.odd[item];
        }
    }

    #[inline(always)]
    fn row(&self, members: usize, parity: bool) -> &[u64] {
        &self.below[usize::from(parity)][members * (self.items + 1)..][..=self.items]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_have_no_gaps() {
        for (members, odd) in
            (0..=4).flat_map(|members| [0, 0b0101_0101, 0b1110_0010].map(|odd| (members, odd)))
        {
            let subsets = Subsets::new((0..8).map(|item| odd >> item & 1 == 1).collect(), members);
            let mut next = [0, 0];
            for set in (0..256u32).filter(|set| set.count_ones() as usize == members) {
                let subset: Vec<u16> = (0..8).filter(|item| set >> item & 1 == 1).collect();
                let parity = (set & odd).count_ones() % 2 == 1;
                let mut again = vec![0; members];
                assert_eq!(subsets.rank(&subset), (next[usize::from(parity)], parity));
                subsets.unrank(next[usize::from(parity)], parity, &mut again);
                assert_eq!(again, subset);
                next[usize::from(parity)] += 1;
            }
            assert_eq!([subsets.count(false), subsets.count(true)], next);
        }
    }
}
