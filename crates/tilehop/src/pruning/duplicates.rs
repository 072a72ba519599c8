//! Finding the walks of one blank that do the same as an earlier walk.
//!
//! Walks are ordered by length, then by the neighbours that they choose. No stretch of the earliest shortest
//! solution is a duplicate of an earlier walk, or the solution would not be the earliest. So a search may
//! refuse all duplicates (Taylor and Korf), and loses only equally short solutions.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::automaton::{Automaton, BlankWalk, choice_bits, refusing};
use crate::index::MAX_SET_CELLS;
use crate::model::Graph;
use crate::runtime::{Budget, Limit, Payload, Reservation, Words, lock};

/// Comparing more walks than this takes over a millisecond, which is worth starting threads for.
const MANY_WALKS: u64 = 20_000;
/// Many walks are sorted in this many buckets, between which the work can stop.
const BUCKETS: usize = 64;

/// The rows of an [`Automaton`] for `graph`. It lengthens the walks for as long as no more than about `walks` must
/// be compared at once.
pub(crate) fn automaton(
    graph: &Graph,
    walks: u64,
    budget: Budget,
    progress: &dyn Fn(f64),
) -> Result<Words, Limit> {
    let mut duplicates = Vec::new();
    let mut reserved = budget.memory.reservation();
    let mut rows = refusing(graph, &duplicates, budget)?;
    let mut before = 1;
    let mut compared = graph.cells() as u64;
    for length in 2..=63 / choice_bits(graph) {
        let expected = compared * compared / before.max(compared / graph.max_degree().max(1) as u64);
        if length > 2 && expected > walks {
            break;
        }
        let allowed = Automaton::new(graph, Payload::Built(rows).into());
        let (found, count) = find(graph, &allowed, length, expected > MANY_WALKS, budget)?;
        before = compared;
        compared = count;
        reserved.make_room(&mut duplicates, found.len())?;
        duplicates.extend(found);
        drop(allowed);
        rows = refusing(graph, &duplicates, budget)?;
        progress((compared as f64 / walks as f64).min(1.0));
    }
    Ok(rows)
}

/// The walks of `length` that `allowed` lets through though they are duplicates, each with
/// its first cell; and how many walks were compared.
fn find(
    graph: &Graph,
    allowed: &Automaton,
    length: u32,
    is_large: bool,
    budget: Budget,
) -> Result<(Vec<(u8, BlankWalk)>, u64), Limit> {
    let duplicates = Mutex::new(Vec::new());
    let compared = AtomicU64::new(0);
    let new_lister = || WalkLister::new(graph, allowed, length, if is_large { BUCKETS } else { 1 }, budget);
    budget.threads.only_if(is_large).for_each_with(0..graph.cells(), new_lister, |lister, start| {
        for walks in &mut lister.walks {
            walks.clear();
        }
        lister.extend(start, start as u32, HashedWalk { hash: 0, walk: BlankWalk(1) }, length)?;
        for walks in &mut lister.walks {
            budget.deadline.check()?;
            compared.fetch_add(walks.len() as u64, Relaxed);
            walks.sort_unstable();
            // A hash only suggests a duplicate; replaying both walks proves it.
            let are_alike = |pair: &&[HashedWalk]| {
                pair[0].hash == pair[1].hash
                    && effect(graph, start, pair[0].walk) == effect(graph, start, pair[1].walk)
            };
            let found: Vec<_> =
                walks.windows(2).filter(are_alike).map(|pair| (start as u8, pair[1].walk)).collect();
            lock(&duplicates).extend(found);
        }
        Ok::<_, Limit>(())
    })?;
    let mut duplicates = std::mem::take(&mut *lock(&duplicates));
    duplicates.sort_unstable();
    Ok((duplicates, compared.into_inner()))
}

/// A walk, after the hash of the position that it leads to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct HashedWalk {
    hash: u64,
    walk: BlankWalk,
}

struct WalkLister<'a> {
    graph: &'a Graph,
    allowed: &'a Automaton,
    budget: Budget<'a>,
    bits: u32,
    /// On a bipartite board, the lengths of two walks with one effect differ by an even number.
    stride: u32,
    position: [u8; MAX_SET_CELLS],
    /// A random number for each token on each cell.
    codes: Vec<[u64; MAX_SET_CELLS]>,
    walks: Vec<Vec<HashedWalk>>,
    reserved: Reservation,
}

impl<'a> WalkLister<'a> {
    fn new(
        graph: &'a Graph,
        allowed: &'a Automaton,
        length: u32,
        buckets: usize,
        budget: Budget<'a>,
    ) -> Self {
        let code =
            |token: usize, cell: usize| xxhash_rust::xxh3::xxh3_64(&[token as u8, cell as u8, length as u8]);
        Self {
            graph,
            allowed,
            budget,
            bits: choice_bits(graph),
            stride: if graph.sides().is_some() { 2 } else { 1 },
            position: std::array::from_fn(|cell| cell as u8),
            codes: (0..graph.cells()).map(|token| std::array::from_fn(|cell| code(token, cell))).collect(),
            walks: vec![Vec::new(); buckets],
            reserved: budget.memory.reservation(),
        }
    }

    fn extend(&mut self, blank: usize, state: u32, so_far: HashedWalk, left: u32) -> Result<(), Limit> {
        let HashedWalk { hash, walk } = so_far;
        if left & (self.stride - 1) == 0 {
            let bucket = hash as usize & (self.walks.len() - 1);
            let walks = &mut self.walks[bucket];
            if walks.len() % 1024 == 1023 {
                self.budget.deadline.check()?;
            }
            self.reserved.make_room(walks, 1)?;
            walks.push(so_far);
        }
        if left == 0 {
            return Ok(());
        }
        for (choice, next) in self.graph.neighbours(blank).enumerate() {
            if let Some(state) = self.allowed.after(state, choice) {
                let codes = &self.codes[usize::from(self.position[next])];
                let longer = HashedWalk {
                    hash: hash ^ codes[next] ^ codes[blank],
                    walk: BlankWalk(walk.0 << self.bits | choice as u64),
                };
                self.position.swap(blank, next);
                self.extend(next, state, longer, left - 1)?;
                self.position.swap(blank, next);
            }
        }
        Ok(())
    }
}

/// Where everything has come from after `walk`.
fn effect(graph: &Graph, mut blank: usize, walk: BlankWalk) -> [u8; MAX_SET_CELLS] {
    let mut position = std::array::from_fn(|cell| cell as u8);
    for choice in walk.choices(choice_bits(graph)) {
        let next = graph.adjacent(blank)[choice].into();
        position.swap(blank, next);
        blank = next;
    }
    position
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::unlimited;

    /// With every duplicate refused there is one walk to each position, so walks count positions.
    #[test]
    fn allowed_walks_count_the_positions_at_each_depth() {
        let graph = Graph::grid(4, 4);
        let words = unlimited(|budget| automaton(&graph, 400_000, budget, &|_| ())).unwrap();
        assert!(Automaton::fits(&graph, &words));
        let automaton = Automaton::new(&graph, Payload::Built(words).into());
        let mut states = vec![0];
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
