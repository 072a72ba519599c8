//! Breadth-first search over cells. The arrays are reused, so a search costs time only for the cells that it visits.

use super::{FAR, Graph};

#[derive(Clone, Copy, Default)]
struct Visit {
    search: u32,
    parent: u32,
    depth: u32,
}

#[derive(Clone)]
pub(crate) struct CellBfs<'a> {
    graph: &'a Graph,
    visits: Vec<Visit>,
    search: u32,
    /// How many of the cells that it reached have been expanded.
    expanded: usize,
    /// The cells that the last search reached, nearest first.
    pub reached: Vec<usize>,
    /// The number of edges looked at since a caller last reset this.
    pub visited_edges: usize,
}

impl<'a> CellBfs<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self {
            graph,
            visits: vec![Visit::default(); graph.cells()],
            search: 0,
            expanded: 0,
            reached: vec![],
            visited_edges: 0,
        }
    }

    /// Returns the nearest cell that `is_end`, going from `sources` through cells that are `is_passable`.
    #[inline]
    pub fn find(
        &mut self,
        sources: impl IntoIterator<Item = usize>,
        is_passable: impl Fn(usize) -> bool,
        is_end: impl FnMut(usize) -> bool,
    ) -> Option<usize> {
        self.find_within(FAR, sources, is_passable, is_end)
    }

    /// As [`Self::find`], in no more than `radius` steps.
    #[inline]
    pub fn find_within(
        &mut self,
        radius: u32,
        sources: impl IntoIterator<Item = usize>,
        is_passable: impl Fn(usize) -> bool,
        mut is_end: impl FnMut(usize) -> bool,
    ) -> Option<usize> {
        self.begin(sources, &mut is_end).or_else(|| self.extend(radius, is_passable, is_end))
    }

    /// As [`Self::find`], but it gives up after about `count` cells.
    #[inline]
    pub fn find_among(
        &mut self,
        count: usize,
        sources: impl IntoIterator<Item = usize>,
        is_passable: impl Fn(usize) -> bool,
        is_end: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let mut reached = 0;
        let is_last = |cell| {
            reached += 1;
            reached >= count || is_end(cell)
        };
        self.find(sources, is_passable, is_last).filter(|&cell| is_end(cell))
    }

    /// As [`Self::find`], for passable `ends` that are known, from which `back` searches meanwhile. On a tree or a random
    /// graph that visits about the square root as many cells. Every cell of a shortest path gets its depth.
    pub fn meet(
        &mut self,
        sources: impl IntoIterator<Item = usize>,
        is_passable: impl Fn(usize) -> bool + Copy,
        back: &mut Self,
        ends: impl IntoIterator<Item = usize>,
    ) -> Option<usize> {
        back.begin(ends, |_| false);
        let mut radii = [0, 0];
        let mut has_met = false;
        self.begin(sources, |cell| {
            has_met |= back.depth(cell) != FAR;
            false
        });
        while !has_met {
            let side = usize::from(back.frontier().len() < self.frontier().len());
            let (near, far) = if side == 0 { (&mut *self, &*back) } else { (&mut *back, &*self) };
            near.frontier().first()?;
            radii[side] += 1;
            near.extend(radii[side], is_passable, |_| false);
            has_met = near.frontier().iter().any(|&cell| far.depth(cell) != FAR);
        }
        for (radius, left) in (radii[0] + 1..).zip((0..radii[1]).rev()) {
            self.extend(radius, |cell| back.depth(cell) == left, |_| false);
        }
        self.visited_edges += std::mem::take(&mut back.visited_edges);
        self.frontier().iter().copied().find(|&cell| back.depth(cell) == 0)
    }

    fn frontier(&self) -> &[usize] {
        &self.reached[self.expanded..]
    }

    #[inline]
    fn begin(
        &mut self,
        sources: impl IntoIterator<Item = usize>,
        mut is_end: impl FnMut(usize) -> bool,
    ) -> Option<usize> {
        if self.search == u32::MAX {
            *self = Self::new(self.graph);
        }
        self.search += 1;
        self.expanded = 0;
        self.reached.clear();
        sources.into_iter().find(|&cell| {
            self.visits[cell] = Visit { search: self.search, parent: cell as u32, depth: 0 };
            self.reached.push(cell);
            is_end(cell)
        })
    }

    #[inline]
    fn extend(
        &mut self,
        radius: u32,
        is_passable: impl Fn(usize) -> bool,
        mut is_end: impl FnMut(usize) -> bool,
    ) -> Option<usize> {
        while let Some(&cell) =
            self.reached.get(self.expanded).filter(|&&cell| self.visits[cell].depth < radius)
        {
            let depth = self.visits[cell].depth + 1;
            self.expanded += 1;
            self.visited_edges += self.graph.degree(cell);
            for other in self.graph.neighbours(cell) {
                if self.visits[other].search != self.search && is_passable(other) {
                    self.visits[other] = Visit { search: self.search, parent: cell as u32, depth };
                    self.reached.push(other);
                    if is_end(other) {
                        return Some(other);
                    }
                }
            }
        }
        None
    }

    /// Visits every cell that can be reached.
    pub fn spread(&mut self, sources: impl IntoIterator<Item = usize>, is_passable: impl Fn(usize) -> bool) {
        self.find(sources, is_passable, |_| false);
    }

    /// Visits the `count` nearest cells, or all that can be reached if they are fewer.
    pub fn gather(&mut self, count: usize, sources: &[usize], is_passable: impl Fn(usize) -> bool) {
        self.find_among(count, sources.iter().copied(), is_passable, |_| false);
    }

    #[inline]
    pub fn depth(&self, cell: usize) -> u32 {
        if self.visits[cell].search == self.search { self.visits[cell].depth } else { FAR }
    }

    pub fn parent(&self, cell: usize) -> usize {
        self.visits[cell].parent as usize
    }

    /// Returns the path from a visited cell back to its source.
    #[inline]
    pub fn path_back(&self, cell: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(cell), |&cell| Some(self.parent(cell)).filter(|&parent| parent != cell))
    }

    /// Returns the path from `from` to `to` in the tree of a search from one source.
    pub fn path_between(&self, mut from: usize, mut to: usize) -> Vec<usize> {
        let mut up = Vec::new();
        let mut down = Vec::new();
        while from != to {
            if self.depth(from) >= self.depth(to) {
                up.push(from);
                from = self.parent(from);
            } else {
                down.push(to);
                to = self.parent(to);
            }
        }
        up.into_iter().chain([from]).chain(down.into_iter().rev()).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{random, thin_graph};

    #[test]
    fn a_search_from_both_ends_finds_what_one_from_the_start_does() {
        let mut random = random();
        for _ in 0..2000 {
            let graph = Graph::new(30, thin_graph(30, 20, &mut random));
            let [source, closed, ends @ ..] = [(); 4].map(|()| random.random_range(0..30));
            let [mut plain, mut bfs, mut back] = [(); 3].map(|()| CellBfs::new(&graph));
            let is_passable = |cell| cell != closed || cell == source || ends.contains(&cell);
            let expected = plain.find([source], is_passable, |cell| ends.contains(&cell));
            let found = bfs.meet([source], is_passable, &mut back, ends);
            assert_eq!(
                found.map(|end| bfs.path_back(end).count()),
                expected.map(|end| plain.path_back(end).count())
            );
            assert!(found.is_none_or(|end| ends.contains(&end)));
        }
    }
}
