//! The automaton that refuses duplicate walks of one blank as a search makes them.
//!
//! It is the Aho-Corasick automaton of the walks that [`duplicates`](super::duplicates) finds. A state has a row
//! with one slot for each neighbour of the blank: the next state, or [`REFUSED`]. State c is the blank on cell c
//! before any move.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::model::Graph;
use crate::runtime::{Budget, Limit, Payload, Words};

/// A slot whose move is a duplicate, or leads off the board.
pub(crate) const REFUSED: u32 = u32::MAX;
/// In a trie under construction, a slot that no walk has taken.
const UNSET: u32 = u32::MAX - 1;

/// A walk of the blank: a 1, and below it the index of each neighbour chosen. Earlier walks are smaller numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct BlankWalk(pub u64);

impl BlankWalk {
    pub fn choices(self, bits: u32) -> impl Iterator<Item = usize> {
        (0..self.0.ilog2() / bits)
            .rev()
            .map(move |place| (self.0 >> (place * bits)) as usize & ((1 << bits) - 1))
    }
}

/// The bits of one choice in a [`BlankWalk`].
pub(crate) fn choice_bits(graph: &Graph) -> u32 {
    graph.max_degree().next_power_of_two().ilog2().max(1)
}

#[derive(Debug)]
pub(crate) struct Automaton {
    words: Arc<Payload>,
    pub width: usize,
}

impl Automaton {
    pub fn new(graph: &Graph, words: Arc<Payload>) -> Self {
        Self { words, width: width(graph) }
    }

    /// Whether `words` are rows for `graph` that lead nowhere outside themselves.
    pub fn fits(graph: &Graph, words: &[u64]) -> bool {
        let slots: &[u32] = bytemuck::cast_slice(words);
        let states = slots.len() / width(graph);
        states >= graph.cells()
            && slots.iter().fold(true, |ok, &next| ok & (next == REFUSED || (next as usize) < states))
    }

    #[inline(always)]
    pub fn slots(&self) -> &[u32] {
        bytemuck::cast_slice(&self.words)
    }

    /// The state after the blank moves to its `choice`-th neighbour, if it may.
    #[inline(always)]
    pub fn after(&self, state: u32, choice: usize) -> Option<u32> {
        Some(self.slots()[state as usize * self.width + choice]).filter(|&next| next != REFUSED)
    }
}

/// The slots in a row. The number is even, so that rows fill whole words.
fn width(graph: &Graph) -> usize {
    graph.max_degree().max(1).next_multiple_of(2)
}

/// The rows of the smallest automaton that refuses any walk with one of `duplicates` in it. None of
/// those lies inside another.
pub(super) fn refusing(
    graph: &Graph,
    duplicates: &[(u8, BlankWalk)],
    budget: Budget,
) -> Result<Words, Limit> {
    let cells = graph.cells();
    let width = width(graph);
    let bits = choice_bits(graph);
    let mut reserved = budget.memory.reservation();
    let mut rows = vec![UNSET; cells * width];
    for (index, &(start, walk)) in duplicates.iter().enumerate() {
        if index % 4096 == 0 {
            budget.deadline.check()?;
        }
        let mut choices = walk.choices(bits);
        let mut slot = usize::from(start) * width + choices.next().unwrap_or(0);
        for choice in choices {
            if rows[slot] == UNSET {
                rows[slot] = (rows.len() / width) as u32;
                reserved.make_room(&mut rows, width)?;
                rows.resize(rows.len() + width, UNSET);
            }
            slot = rows[slot] as usize * width + choice;
        }
        rows[slot] = REFUSED;
    }

    // Shallow states first, each with its cell and the state of its longest proper suffix.
    reserved.grow(rows.len() / width * 48)?;
    let mut queue: Vec<(u32, u8, Option<u32>)> =
        (0..cells).map(|cell| (cell as u32, cell as u8, None)).collect();
    let mut done = 0;
    while let Some(&(state, cell, suffix)) = queue.get(done) {
        done += 1;
        if done % 4096 == 0 {
            budget.deadline.check()?;
        }
        for choice in 0..width {
            let slot = state as usize * width + choice;
            let next = graph.adjacent(cell.into()).get(choice).copied();
            let fallback = match (next, suffix) {
                (None, _) => REFUSED,
                (Some(next), None) => next.into(),
                (Some(_), Some(suffix)) => rows[suffix as usize * width + choice],
            };
            match (rows[slot], next) {
                (REFUSED, _) => {}
                (child, Some(next)) if child != UNSET && fallback != REFUSED => {
                    queue.push((child, next as u8, Some(fallback)))
                }
                _ => rows[slot] = fallback,
            }
        }
    }
    let states: Vec<(u32, u8)> = queue.into_iter().map(|(state, cell, _)| (state, cell)).collect();
    merged(&mut rows, &states, width, cells, budget)
}

/// Merges states that have the same cell and the same row, deepest first so that merges cascade,
/// and numbers the rest shallowest first, so that the busy ones share cache lines.
fn merged(
    rows: &mut [u32],
    states: &[(u32, u8)],
    width: usize,
    cells: usize,
    budget: Budget,
) -> Result<Words, Limit> {
    let mut leader: Vec<u32> = (0..(rows.len() / width) as u32).collect();
    let mut known = FxHashMap::<u64, u32>::default();
    for (index, &(state, cell)) in states.iter().enumerate().skip(cells).rev() {
        if index % 4096 == 0 {
            budget.deadline.check()?;
        }
        let row = state as usize * width..(state as usize + 1) * width;
        for next in rows[row.clone()].iter_mut().filter(|next| **next != REFUSED) {
            *next = leader[*next as usize];
        }
        let hash =
            xxhash_rust::xxh3::xxh3_64_with_seed(bytemuck::cast_slice(&rows[row.clone()]), cell.into());
        let first = *known.entry(hash << 8 | u64::from(cell)).or_insert(state);
        if rows[first as usize * width..][..width] == rows[row] {
            leader[state as usize] = first;
        }
    }
    let kept: Vec<u32> =
        states.iter().map(|&(state, _)| state).filter(|&state| leader[state as usize] == state).collect();
    let mut number = vec![REFUSED; leader.len()];
    for (&state, index) in kept.iter().zip(0..) {
        number[state as usize] = index;
    }
    let mut words = Words::zeroed(kept.len() * width / 2, budget.memory)?;
    let slots = kept.iter().flat_map(|&state| &rows[state as usize * width..][..width]);
    for (slot, &next) in bytemuck::cast_slice_mut::<u64, u32>(&mut words).iter_mut().zip(slots) {
        *slot = if next == REFUSED { REFUSED } else { number[leader[next as usize] as usize] };
    }
    Ok(words)
}
