//! The automaton that refuses duplicate walks of one blank as a search makes them.
//!
//! It is the Aho-Corasick automaton of the walks that [`duplicates`] finds. A state has a row with
//! one slot for each neighbour of the blank: the next state, or [`REFUSED`]. State c is the blank
//! on cell c with no history.

use rustc_hash::FxHashMap;

use super::duplicates::{self, Walk, choice_bits};
use crate::model::Graph;
use crate::runtime::{Budget, Limit, Words};
use crate::tables::{Identity, Payload};

/// A slot whose move is a duplicate, or leads off the board.
pub(super) const REFUSED: u32 = u32::MAX;
/// In a trie under construction, a slot that no walk has taken.
const UNSET: u32 = u32::MAX - 1;
/// Comparing this many walks is worth threads.
const MANY_WALKS: u64 = 20_000;

#[derive(Debug)]
pub(super) struct Automaton {
    words: Payload,
    pub width: usize,
}

impl Automaton {
    pub fn identity(graph: &Graph, walks: u64) -> Identity {
        Identity::new(
            "pruner",
            graph,
            walks.to_le_bytes(),
            &format!("duplicate moves, from up to {walks} walks"),
        )
    }

    pub fn new(graph: &Graph, words: Payload) -> Self {
        Self { words, width: width(graph) }
    }

    /// Whether `words` are rows for `graph` that lead nowhere outside themselves.
    pub fn fits(graph: &Graph, words: &[u64]) -> bool {
        let slots: &[u32] = bytemuck::cast_slice(words);
        let states = slots.len() / width(graph);
        states >= graph.cells()
            && slots.iter().fold(true, |ok, &next| ok & (next == REFUSED || (next as usize) < states))
    }

    /// Lengthens the walks for as long as no more than about `walks` must be compared at once.
    pub fn build(graph: &Graph, walks: u64, budget: Budget, progress: &dyn Fn(f64)) -> Result<Words, Limit> {
        let mut twins = Vec::new();
        let mut paid = budget.ledger.empty();
        let mut rows = refusing(graph, &twins, budget)?;
        let (mut before, mut compared) = (1, graph.cells() as u64);
        for length in 2..=63 / choice_bits(graph) {
            let expected = compared * compared / before.max(compared / graph.max_degree().max(1) as u64);
            if length > 2 && expected > walks {
                break;
            }
            let allowed = Self::new(graph, Payload::Built(rows));
            let (found, count) = duplicates::find(graph, &allowed, length, expected > MANY_WALKS, budget)?;
            (before, compared) = (compared, count);
            paid.make_room(&mut twins, found.len())?;
            twins.extend(found);
            drop(allowed);
            rows = refusing(graph, &twins, budget)?;
            progress((compared as f64 / walks as f64).min(1.0));
        }
        Ok(rows)
    }

    pub fn start(&self, blank: usize) -> u32 {
        blank as u32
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

/// Even, so that rows fill whole words.
fn width(graph: &Graph) -> usize {
    graph.max_degree().max(1).next_multiple_of(2)
}

/// The rows of the smallest automaton that refuses any walk with one of `twins` in it. None of the
/// twins lies inside another.
fn refusing(graph: &Graph, twins: &[(u8, Walk)], budget: Budget) -> Result<Words, Limit> {
    let (cells, width, bits) = (graph.cells(), width(graph), choice_bits(graph));
    let mut paid = budget.ledger.empty();
    let mut rows = vec![UNSET; cells * width];
    for (index, &(start, walk)) in twins.iter().enumerate() {
        if index % 4096 == 0 {
            budget.watch.check()?;
        }
        let mut choices = walk.choices(bits);
        let mut slot = usize::from(start) * width + choices.next().unwrap_or(0);
        for choice in choices {
            if rows[slot] == UNSET {
                rows[slot] = (rows.len() / width) as u32;
                paid.make_room(&mut rows, width)?;
                rows.resize(rows.len() + width, UNSET);
            }
            slot = rows[slot] as usize * width + choice;
        }
        rows[slot] = REFUSED;
    }

    // Shallow states first, each with its cell and the state of its longest proper suffix.
    paid.grow(rows.len() / width * 48)?;
    let mut queue: Vec<(u32, u8, Option<u32>)> =
        (0..cells).map(|cell| (cell as u32, cell as u8, None)).collect();
    let mut done = 0;
    while let Some(&(state, cell, suffix)) = queue.get(done) {
        done += 1;
        if done % 4096 == 0 {
            budget.watch.check()?;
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
            budget.watch.check()?;
        }
        let row = state as usize * width..(state as usize + 1) * width;
        rows[row.clone()]
            .iter_mut()
            .filter(|next| **next != REFUSED)
            .for_each(|next| *next = leader[*next as usize]);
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
    kept.iter().zip(0..).for_each(|(&state, index)| number[state as usize] = index);
    let mut words = Words::zeroed(kept.len() * width / 2, budget.ledger)?;
    let slots = kept.iter().flat_map(|&state| &rows[state as usize * width..][..width]);
    for (slot, &next) in bytemuck::cast_slice_mut::<u64, u32>(&mut words).iter_mut().zip(slots) {
        *slot = if next == REFUSED { REFUSED } else { number[leader[next as usize] as usize] };
    }
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::unlimited;

    /// With every duplicate refused there is one walk to each position, so walks count positions.
    #[test]
    fn allowed_walks_count_the_positions_at_each_depth() {
        let graph = Graph::grid(4, 4);
        let words = unlimited(|budget| Automaton::build(&graph, 400_000, budget, &|_| ())).unwrap();
        assert!(Automaton::fits(&graph, &words));
        let automaton = Automaton::new(&graph, Payload::Built(words));
        let mut states = vec![automaton.start(0)];
        for positions in [2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938] {
            states = states
                .iter()
                .flat_map(|&state| (0..4).map(move |choice| (state, choice)))
                .filter_map(|(state, choice)| automaton.after(state, choice))
                .collect();
            assert_eq!(states.len(), positions);
        }
    }
}
