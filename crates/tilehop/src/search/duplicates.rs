//! Finding walks of one blank that do the same as an earlier walk.
//!
//! Walks are ordered by length, then by the neighbours that they choose. The earliest shortest
//! solution contains no stretch that has an earlier twin, or it would not be the earliest. So a
//! search may refuse all such stretches (Taylor and Korf), and loses only equally short solutions.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::automaton::Automaton;
use crate::model::Graph;
use crate::runtime::{Budget, Crew, Limit, Reservation, lock};
use crate::tables::MOST_CELLS;

/// Walks are sorted in this many buckets, between which the work can stop.
const BUCKETS: usize = 64;

/// A 1, and below it the index of each neighbour chosen. Earlier walks are smaller numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Walk(u64);

impl Walk {
    pub fn choices(self, bits: u32) -> impl Iterator<Item = usize> {
        (0..self.0.ilog2() / bits)
            .rev()
            .map(move |place| (self.0 >> (place * bits)) as usize & ((1 << bits) - 1))
    }
}

/// The bits of one choice in a [`Walk`].
pub(super) fn choice_bits(graph: &Graph) -> u32 {
    graph.max_degree().next_power_of_two().ilog2().max(1)
}

/// The walks of `length` that `allowed` lets through though they have an earlier twin, each with
/// its first cell; and how many walks were compared.
pub(super) fn find(
    graph: &Graph,
    allowed: &Automaton,
    length: u32,
    is_large: bool,
    budget: Budget,
) -> Result<(Vec<(u8, Walk)>, u64), Limit> {
    let (twins, compared, alone) = (Mutex::new(Vec::new()), AtomicU64::new(0), Crew::new(1));
    let new_walker = || Walker::new(graph, allowed, length, if is_large { BUCKETS } else { 1 }, budget);
    if is_large { budget.crew } else { &alone }.for_each(0..graph.cells(), new_walker, |walker, start| {
        walker.walks.iter_mut().for_each(Vec::clear);
        walker.extend(start, allowed.start(start), (0, Walk(1)), length)?;
        for walks in &mut walker.walks {
            budget.watch.check()?;
            compared.fetch_add(walks.len() as u64, Relaxed);
            walks.sort_unstable();
            // A hash only suggests a twin; replaying both walks proves it.
            let are_twins = |pair: &&[Hashed]| {
                pair[0].0 == pair[1].0 && effect(graph, start, pair[0].1) == effect(graph, start, pair[1].1)
            };
            let found: Vec<_> =
                walks.windows(2).filter(are_twins).map(|pair| (start as u8, pair[1].1)).collect();
            lock(&twins).extend(found);
        }
        Ok(())
    })?;
    let mut twins = std::mem::take(&mut *lock(&twins));
    twins.sort_unstable();
    Ok((twins, compared.into_inner()))
}

/// A walk, after the hash of the position that it leads to.
type Hashed = (u64, Walk);

struct Walker<'a> {
    graph: &'a Graph,
    allowed: &'a Automaton,
    budget: Budget<'a>,
    bits: u32,
    /// On a bipartite board, twins' lengths differ by an even number.
    stride: u32,
    position: [u8; MOST_CELLS],
    /// A random number for each token on each cell.
    codes: Vec<[u64; MOST_CELLS]>,
    walks: Vec<Vec<Hashed>>,
    paid: Reservation,
}

impl<'a> Walker<'a> {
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
            paid: budget.ledger.empty(),
        }
    }

    fn extend(&mut self, blank: usize, state: u32, (hash, walk): Hashed, left: u32) -> Result<(), Limit> {
        if left & (self.stride - 1) == 0 {
            let bucket = hash as usize & (self.walks.len() - 1);
            let walks = &mut self.walks[bucket];
            if walks.len() % 1024 == 1023 {
                self.budget.watch.check()?;
            }
            self.paid.make_room(walks, 1)?;
            walks.push((hash, walk));
        }
        if left == 0 {
            return Ok(());
        }
        for (choice, next) in self.graph.neighbours(blank).enumerate() {
            if let Some(state) = self.allowed.after(state, choice) {
                let codes = &self.codes[usize::from(self.position[next])];
                let longer = (hash ^ codes[next] ^ codes[blank], Walk(walk.0 << self.bits | choice as u64));
                self.position.swap(blank, next);
                self.extend(next, state, longer, left - 1)?;
                self.position.swap(blank, next);
            }
        }
        Ok(())
    }
}

/// Where everything has come from after `walk`.
fn effect(graph: &Graph, mut blank: usize, walk: Walk) -> [u8; MOST_CELLS] {
    let mut position = std::array::from_fn(|cell| cell as u8);
    for choice in walk.choices(choice_bits(graph)) {
        let next = graph.adjacent(blank)[choice].into();
        position.swap(blank, next);
        blank = next;
    }
    position
}
