//! Building a table for slides, by breadth-first search over its classes.
//!
//! A layer is a list of words for each line. A thread takes one line, and sets a bit for each class to which a line that
//! crosses it leads. So it writes only that line's bits, which are few enough to stay in its cache.

use rustc_hash::FxHashMap;

use super::colouring::{Colouring, WordRanks};
use super::lines::{LOW_TOKENS, Lines, group_counts};
use crate::index::members;
use crate::model::BLANK;
use crate::runtime::cpu::Instructions;
use crate::runtime::{Budget, Limit, Reservation, Words};

/// With fewer words than this in a line, a layer is over before a thread has started.
const MIN_PARALLEL_WORDS: usize = 2048;

/// The clock is read after this many classes, which take about a millisecond.
const CLASSES_PER_CHECK: usize = 1 << 18;

/// A word has at most fifteen groups of two bits.
const THIRD_BITS: usize = 10;

/// Every word of a colouring, in the order of their ranks.
struct WordList {
    /// The low halves that have each multiset of groups.
    lows: Vec<Vec<u16>>,
    /// Each high half, with its list of low ones.
    highs: Vec<(u32, usize)>,
}

impl WordList {
    fn new(colouring: &Colouring) -> Self {
        let tokens = LOW_TOKENS.min(colouring.lines.tokens());
        let mut lows = Vec::new();
        let mut numbers = FxHashMap::default();
        for low in 0..1 << (2 * tokens) {
            let number = *numbers.entry(group_counts(low, tokens)).or_insert(lows.len());
            lows.resize(numbers.len(), Vec::new());
            lows[number].push(low as u16);
        }
        let highs = colouring.high_halves().map(|(high, left)| (high << 16, numbers[&left])).collect();
        Self { lows, highs }
    }

    /// Makes `layer` the words whose `bits` are set.
    #[inline(always)]
    fn list(&self, bits: &[u64], layer: &mut Vec<u32>, reserved: &mut Reservation) -> Result<(), Limit> {
        layer.clear();
        reserved.make_room(layer, bits.iter().map(|bits| bits.count_ones() as usize).sum())?;
        let mut highs = self.highs.iter();
        let mut high = 0;
        let mut lows = &[][..];
        let mut first = 0;
        for (&bits, base) in bits.iter().zip((0..).step_by(64)) {
            for rank in members(bits).map(|bit| base + bit) {
                while rank - first >= lows.len()
                    && let Some(&(next, list)) = highs.next()
                {
                    first += lows.len();
                    high = next;
                    lows = &self.lows[list][..];
                }
                layer.push(high | u32::from(lows[rank - first]));
            }
        }
        Ok(())
    }
}

/// A crossing from one line to another, with where it takes the groups in each third of a word.
struct TabulatedCrossing {
    from: usize,
    to: usize,
    turns: [[u32; 1 << THIRD_BITS]; 3],
}

impl TabulatedCrossing {
    fn new(lines: &Lines, number: usize) -> Self {
        let crossing = lines.crossings[number];
        let turn = |third: usize| {
            std::array::from_fn(|groups| lines.turn((groups as u32) << (THIRD_BITS * third), crossing))
        };
        Self {
            from: lines.crossings[number ^ 1].line.into(),
            to: crossing.line.into(),
            turns: [0, 1, 2].map(turn),
        }
    }

    #[inline(always)]
    fn turn(&self, word: u32) -> u32 {
        let turn =
            |third: usize| self.turns[third][(word as usize >> (THIRD_BITS * third)) % (1 << THIRD_BITS)];
        turn(0) | turn(1) | turn(2)
    }
}

pub(super) fn build(colouring: &Colouring, budget: Budget, progress: &dyn Fn(f64)) -> Result<Words, Limit> {
    let lines = &*colouring.lines;
    let ranks = WordRanks::new(colouring);
    let list = WordList::new(colouring);
    let width = colouring.orders().div_ceil(64);
    let instructions = Instructions::detect();
    let ways =
        Vec::from_iter((0..2 * colouring.goal.len()).map(|number| TabulatedCrossing::new(lines, number)));
    let mut table = Words::zeroed(colouring.words(), budget.memory)?;
    let mut reached = Words::zeroed(width * lines.count, budget.memory)?;
    let [mut last, mut next] =
        [(); 2].map(|()| Vec::from_iter((0..lines.count).map(|_| (Vec::new(), budget.memory.reservation()))));
    for goal in colouring.goals().unwrap_or_default() {
        let blank = goal.iter().position(|&colour| colour == BLANK).unwrap_or(0);
        for axis in 0..2 {
            let rank = ranks.rank(lines.word(axis, |cell| (goal[cell] as u8).checked_sub(1))) as usize;
            reached[usize::from(lines.crossings[2 * blank + axis].line) * width + rank / 64] |=
                1 << (rank % 64);
        }
    }
    let threads = budget.threads.only_if(width >= MIN_PARALLEL_WORDS);
    let mut done = 0;
    for code in (1..=3).cycle() {
        let jobs = table.chunks_mut(2 * width).zip(reached.chunks_mut(width)).zip(&mut next).enumerate();
        threads.for_each(jobs, |(line, ((entries, reached), layer))| {
            instructions.run(
                #[inline(always)]
                || {
                    for way in ways.iter().filter(|way| way.to == line) {
                        for words in last[way.from].0.chunks(CLASSES_PER_CHECK) {
                            for &word in words {
                                let rank = ranks.rank(way.turn(word));
                                reached[rank as usize / 64] |= 1 << (rank % 64);
                            }
                            budget.deadline.check()?;
                        }
                    }
                    // The bits of earlier layers need no clearing, since those classes have their codes by now.
                    for ([low, high], new) in entries.as_chunks_mut().0.iter_mut().zip(&mut *reached) {
                        *new &= !(*low | *high);
                        *low |= *new * (code & 1);
                        *high |= *new * (code >> 1);
                    }
                    let (words, reserved) = layer;
                    list.list(reached, words, reserved)
                },
            )
        })?;
        std::mem::swap(&mut last, &mut next);
        match last.iter().map(|(words, _)| words.len()).sum::<usize>() {
            0 => break,
            size => done += size,
        }
        progress(done as f64 / (colouring.orders() * lines.count) as f64);
    }
    Ok(table)
}
