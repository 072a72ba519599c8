//! Numbering the positions of an abstraction. A position has two *codes*, each a sum over its cells, and its entry comes from those.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::model::{Colour, arrangements};

/// A code of half the cells has at most this many values. Its table then takes 16 MiB.
const MAX_HALF_CODES: f64 = (1 << 22) as f64;

/// How the positions are numbered that have so many cells of each colour, the blank first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EntryNumbering {
    /// Each colour but the last is on one cell, which is a digit of the entry.
    ByToken,
    /// Each cell's colour is a digit, of one code for each half of the cells. The entries have no gaps.
    ByCell,
}

impl EntryNumbering {
    /// The number of entries. It is `None` if the numbering does not suit the `counts`.
    pub fn entries(self, counts: &[u32]) -> Option<f64> {
        let cells = f64::from(counts.iter().sum::<u32>());
        match self {
            Self::ByToken => {
                let singles = &counts[..counts.len() - 1];
                singles.iter().all(|&count| count == 1).then(|| cells.powi(singles.len() as i32))
            }
            Self::ByCell => {
                let fits = (counts.len() as f64).powf((cells / 2.0).ceil()) <= MAX_HALF_CODES;
                fits.then(|| arrangements(counts.iter().map(|&count| count as usize)).round())
            }
        }
    }
}

pub(super) struct Ranking {
    cells: usize,
    colours: usize,
    /// There are none if it is by token.
    halves: Option<HalfRanks>,
}

/// A position's entry is the first of those with its high code, plus the rank of its low code among those with the same colours.
struct HalfRanks {
    firsts: Vec<u32>,
    ranks: Vec<u32>,
}

/// Equal rankings are shared, so that fewer compete for the cache.
#[derive(Default)]
pub(super) struct Rankings(Vec<(EntryNumbering, Vec<u32>, Arc<Ranking>)>);

impl Rankings {
    pub fn of(&mut self, numbering: EntryNumbering, counts: &[u32]) -> Arc<Ranking> {
        let known = self.0.iter().find(|(own, own_counts, _)| *own == numbering && own_counts == counts);
        if let Some((_, _, ranking)) = known {
            return ranking.clone();
        }
        let ranking = Arc::new(Ranking::new(numbering, counts));
        self.0.push((numbering, counts.into(), ranking.clone()));
        ranking
    }
}

impl Ranking {
    fn new(numbering: EntryNumbering, counts: &[u32]) -> Self {
        let cells = counts.iter().sum::<u32>() as usize;
        let halves = (numbering == EntryNumbering::ByCell).then(|| HalfRanks::new(cells, counts));
        Self { cells, colours: counts.len(), halves }
    }

    pub fn bytes(&self) -> usize {
        self.halves.as_ref().map_or(0, |halves| size_of::<u32>() * (halves.firsts.len() + halves.ranks.len()))
    }

    /// What `colour` on `cell` adds to the two codes.
    pub fn terms(&self, cell: usize, colour: Colour) -> [i32; 2] {
        let low_cells = self.cells / 2;
        let digit = |place: usize| (colour as usize * self.colours.pow(place as u32)) as i32;
        match &self.halves {
            None if colour as usize == self.colours - 1 => [0, 0],
            None => [(cell * self.cells.pow(colour)) as i32, 0],
            Some(_) if cell < low_cells => [digit(cell), 0],
            Some(_) => [0, digit(cell - low_cells)],
        }
    }

    #[inline(always)]
    pub fn entry(&self, [low, high]: [i32; 2]) -> u32 {
        match &self.halves {
            None => low as u32,
            Some(halves) => halves.firsts[high as usize] + halves.ranks[low as usize],
        }
    }
}

impl HalfRanks {
    fn new(cells: usize, counts: &[u32]) -> Self {
        let low_cells = cells / 2;
        let mut ranks = vec![0; counts.len().pow(low_cells as u32)];
        let mut lows_leaving = FxHashMap::<Vec<u32>, u32>::default();
        for_each_code(low_cells, 0, &mut counts.to_vec(), &mut |code, left| {
            if !lows_leaving.contains_key(left) {
                lows_leaving.insert(left.into(), 0);
            }
            if let Some(lows) = lows_leaving.get_mut(left) {
                ranks[code] = std::mem::replace(lows, *lows + 1);
            }
        });
        let mut firsts = vec![0; counts.len().pow((cells - low_cells) as u32)];
        let mut next = 0;
        let mut taken = counts.to_vec();
        for_each_code(cells - low_cells, 0, &mut counts.to_vec(), &mut |code, left| {
            for ((taken, count), left) in taken.iter_mut().zip(counts).zip(left) {
                *taken = count - left;
            }
            firsts[code] = next;
            next += lows_leaving[&taken];
        });
        Self { firsts, ranks }
    }
}

/// Shows `visit` each code that has so many more `digits` after a `prefix`, with the colours that are then `left`.
fn for_each_code(digits: usize, prefix: usize, left: &mut [u32], visit: &mut dyn FnMut(usize, &[u32])) {
    if digits == 0 {
        return visit(prefix, left);
    }
    for colour in 0..left.len() {
        if left[colour] > 0 {
            left[colour] -= 1;
            for_each_code(digits - 1, prefix * left.len() + colour, left, visit);
            left[colour] += 1;
        }
    }
}
