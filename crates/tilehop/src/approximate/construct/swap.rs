//! Swaps two neighbouring tokens of one class. They move together to a hub, a cell with three neighbours, and
//! pass each other there. Then all the other moves are undone, so locked cells may be used.

use rustc_hash::FxHashSet;

use super::Constructor;
use super::blanks::Passage;
use crate::approximate::state::{Stop, inverse};

/// The cells of the two tokens, the front one first.
type Pair = [usize; 2];

impl Constructor<'_, '_> {
    pub(super) fn swap(&mut self, a: usize, b: usize) -> Result<(), Stop> {
        let graph = self.state.graph;
        let mark = self.state.moves.len();
        // This is a breadth-first search over the places of the pair.
        let mut places = vec![[a, b], [b, a]];
        let mut parents = vec![None; 2];
        let mut seen = FxHashSet::from_iter([[a, b], [b, a]]);
        let mut next = 0;
        while let Some(&[front, back]) = places.get(next) {
            if graph.degree(front) > 2 {
                let mut route: Vec<Pair> =
                    std::iter::successors(Some(next), |&at| parents[at]).map(|at| places[at]).collect();
                route.reverse();
                // Blanks must be in place before the front token is on the hub, so the pair may back off first.
                let retreats = graph.neighbours(back).filter(|&cell| cell != front && route.len() == 1);
                let detours = retreats.map(|cell| vec![[back, front], [cell, back], [front, back]]);
                let sides: Vec<usize> = graph.neighbours(front).filter(|&cell| cell != back).collect();
                for route in [route.clone()].into_iter().chain(detours) {
                    // The side that is easiest to clear may be the only way to the other blank.
                    for first in [&sides[..], &sides[..1], &sides[1..2]] {
                        if let Some(blanks) = self.move_pair(&route, first, &sides)? {
                            return self.pass([front, back], blanks, mark);
                        }
                        self.state.rewind(mark);
                    }
                }
            }
            for cell in graph.neighbours(front).filter(|&cell| cell != back) {
                if seen.insert([cell, front]) {
                    places.push([cell, front]);
                    parents.push(Some(next));
                }
            }
            next += 1;
        }
        Err(Stop::Stuck)
    }

    /// Moves the pair along `route` to its hub, and makes two of the hub's `sides` blank, one of them
    /// among the `first`. Returns those two cells.
    fn move_pair(
        &mut self,
        route: &[Pair],
        first: &[usize],
        sides: &[usize],
    ) -> Result<Option<[usize; 2]>, Stop> {
        let last = route[route.len() - 1];
        let besides = |taken: usize| sides.iter().copied().filter(|&cell| cell != taken).collect::<Vec<_>>();
        for (at, step) in route.windows(2).enumerate() {
            let pair = step[0];
            let [ahead, front] = step[1];
            if self.vacate(&[ahead], pair, &[])?.is_none() {
                return Ok(None);
            }
            if at + 2 == route.len()
                && let Some(first) = self.vacate(first, pair, &[ahead])?
            {
                self.vacate(&besides(first), pair, &[ahead, first])?;
            }
            self.state.slide(front, ahead)?;
            self.state.slide(pair[0] ^ pair[1] ^ front, front)?;
        }
        let Some(first) = self.vacate(first, last, &[])? else { return Ok(None) };
        Ok(self.vacate(&besides(first), last, &[first])?.map(|second| [first, second]))
    }

    /// Makes one of `cells` blank, and returns it. `pair` stays put, and the cells `held` stay blank.
    fn vacate(&mut self, cells: &[usize], pair: Pair, held: &[usize]) -> Result<Option<usize>, Stop> {
        let cells: Vec<usize> = cells.iter().copied().filter(|cell| !pair.contains(cell)).collect();
        let blank = self.find_blank(&cells, Passage::AllBut(&pair), held);
        self.pull_blank(blank)
    }

    fn pass(&mut self, [hub, behind]: Pair, [first, second]: [usize; 2], mark: usize) -> Result<(), Stop> {
        let undoing: Vec<_> = inverse(&self.state.moves[mark..]).collect();
        for (from, to) in
            [(hub, first), (behind, hub), (hub, second), (first, hub), (hub, behind), (second, hub)]
        {
            self.state.slide(from, to)?;
        }
        self.state.make(undoing)
    }
}
