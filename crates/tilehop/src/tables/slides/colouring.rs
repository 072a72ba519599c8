//! A colouring, which puts the tokens into at most four groups, and its table for slides.
//!
//! The table has the fewest slides from each class of coloured positions to one that holds a goal. Neighbouring
//! classes differ by at most 1, so an entry's *code* is 1 plus that distance mod 3, or 0 if no slides lead there. Each
//! pair of words holds the low and the high bits of 64 codes.

use std::sync::Arc;

use super::lines::{Crossing, LOW_TOKENS, Lines, group_counts};
use crate::model::GridPlace;
use crate::model::{ANY, BLANK, Colour, Cost, Graph, Task, arrangements};
use crate::runtime::cpu::prefetch;
use crate::runtime::{Payload, zeroed_array};
use crate::tables::cache::Identity;
use crate::tables::loader::TableFile;
use crate::tables::needs::TableNeeds;

/// Two bits tell the groups apart.
pub(super) const COLOURING_GROUPS: usize = 4;
/// The high half of a word holds up to seven tokens.
const HIGH_WORDS: usize = 1 << 14;
/// The effort of following one crossing of a class in a build, of which a class has those of its line.
const CROSSING_EFFORT: f64 = 5.0;
/// A build holds two layers, each with four bytes for up to a fifth of the classes, and a bit for every class.
const SCRATCH_PER_BYTE: f64 = 7.0;

#[derive(Clone, Debug)]
pub(crate) struct Colouring {
    pub(super) graph: Arc<Graph>,
    pub(super) places: Vec<GridPlace>,
    pub(super) lines: Arc<Lines>,
    /// The goal, with 1 plus its group as each token's colour.
    pub(super) goal: Vec<Colour>,
    /// The tokens of each group.
    pub(super) sizes: [u8; COLOURING_GROUPS],
}

impl Colouring {
    pub(super) fn file(&self) -> TableFile {
        TableFile { identity: self.identity(), needs: self.needs() }
    }

    fn identity(&self) -> Identity {
        let places = self
            .places
            .iter()
            .flat_map(|&GridPlace { row, column }| [row, column])
            .flat_map(u16::to_le_bytes);
        let details = places.chain(self.goal.iter().map(|&colour| colour as u8)).chain(self.sizes);
        let shown = |&colour: &Colour| if colour == ANY { "?".into() } else { colour.to_string() };
        let subject =
            format!("multi-tile moves to the groups {}", self.goal.iter().map(shown).collect::<String>());
        Identity::new("slides", &self.graph, details, &subject)
    }

    /// The orders of the groups, which are the classes of each line.
    pub(super) fn orders(&self) -> usize {
        arrangements(self.sizes.into_iter().map(usize::from)).round() as usize
    }

    pub(super) fn words(&self) -> usize {
        2 * self.orders().div_ceil(64) * self.lines.count
    }

    fn needs(&self) -> TableNeeds {
        let bytes = 8.0 * self.words() as f64;
        let crossings = (2 * self.goal.len() * self.orders()) as f64;
        TableNeeds {
            bytes,
            scratch_bytes: SCRATCH_PER_BYTE * bytes,
            build_effort: 1e6 + CROSSING_EFFORT * crossings,
            load_effort: 5e5 + 0.2 * bytes,
        }
    }

    /// Every coloured position that is a goal, unless there are too many to list.
    pub(super) fn goals(&self) -> Option<Vec<Vec<Colour>>> {
        let tokens = self.sizes.iter().zip(1..).flat_map(|(&size, colour)| vec![colour; size.into()]);
        let start: Vec<Colour> = tokens.chain([BLANK]).collect();
        Task { graph: &self.graph, start: &start, goal: &self.goal, cost: &Cost::Unit }.goal_positions()
    }

    /// Each high half of a word that has no more than its share of any group, with what it leaves to the low half.
    pub(super) fn high_halves(&self) -> impl Iterator<Item = (u32, u32)> {
        let tokens = self.lines.tokens().saturating_sub(LOW_TOKENS);
        (0..1 << (2 * tokens)).filter_map(move |high| {
            let taken = group_counts(high, tokens).to_le_bytes();
            let fits = taken.iter().zip(self.sizes).all(|(&taken, size)| taken <= size);
            fits.then(|| (high, u32::from_le_bytes(self.sizes) - u32::from_le_bytes(taken)))
        })
    }
}

/// Numbers the words of a colouring without gaps, in ascending order.
#[derive(Debug)]
pub(crate) struct WordRanks {
    pub lines: Arc<Lines>,
    /// The rank of the first word with each high half.
    firsts: Box<[u32; HIGH_WORDS]>,
}

impl WordRanks {
    pub(super) fn new(colouring: &Colouring) -> Self {
        let mut firsts: Box<[u32; HIGH_WORDS]> = zeroed_array();
        let mut next: u32 = 0;
        for (high, left) in colouring.high_halves() {
            firsts[high as usize] = next;
            next += arrangements(left.to_le_bytes().into_iter().map(usize::from)).round() as u32;
        }
        Self { lines: colouring.lines.clone(), firsts }
    }

    #[inline(always)]
    pub fn rank(&self, word: u32) -> u32 {
        self.firsts[(word >> 16) as usize % HIGH_WORDS]
            + u32::from(self.lines.low_ranks[usize::from(word as u16)])
    }
}

/// One use of a table.
#[derive(Clone, Debug)]
pub(crate) struct SlideLookup {
    pub table: usize,
    /// The group of each colour.
    pub groups: Vec<u8>,
    /// Whether the table is read as that of the board's mirror image, in which rows and columns are exchanged.
    pub is_mirrored: bool,
}

#[derive(Debug)]
pub(crate) struct SlideTable {
    pub ranks: WordRanks,
    /// The entries from one line's first to the next one's.
    stride: u32,
    pub words: Arc<Payload>,
}

impl SlideTable {
    pub(super) fn new(colouring: &Colouring, words: Arc<Payload>) -> Self {
        Self {
            ranks: WordRanks::new(colouring),
            stride: colouring.orders().next_multiple_of(64) as u32,
            words,
        }
    }

    /// The first entry of the line that `crossing` leads into.
    pub fn first_entry(&self, crossing: Crossing, is_mirrored: bool) -> u32 {
        let count = self.ranks.lines.count as u32;
        (u32::from(crossing.line) + u32::from(is_mirrored) * count / 2) % count * self.stride
    }

    #[inline(always)]
    pub fn prefetch(words: &[u64], entry: u32) {
        prefetch(words, entry as usize / 64 * 2);
    }

    /// The distance mod 3 of an entry in the table's `words`, plus 1. It is 0 if no slides lead to a goal.
    #[inline(always)]
    pub fn code(words: &[u64], entry: u32) -> u8 {
        let [low, high] =
            words.as_chunks().0[entry as usize / 64].map(|word: u64| (word >> (entry % 64)) as u8 & 1);
        high << 1 | low
    }
}
