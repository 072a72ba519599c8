//! Breadth-first search over cells that costs only what it visits.

use crate::model::{FAR, Graph};

#[derive(Clone, Copy, Default)]
struct Visit {
    search: u32,
    parent: u32,
    depth: u32,
}

#[derive(Clone)]
pub(super) struct CellBfs {
    visits: Vec<Visit>,
    search: u32,
    /// The cells that the last search reached, nearest first.
    pub reached: Vec<usize>,
    /// The edges looked at since this was last taken.
    pub effort: usize,
}

impl CellBfs {
    pub fn new(cells: usize) -> Self {
        Self { visits: vec![Visit::default(); cells], search: 0, reached: Vec::new(), effort: 0 }
    }

    /// The nearest cell that `is_end`, going from `sources` through cells that are `is_open`, and
    /// no more than `most` steps.
    #[inline]
    pub fn find(
        &mut self,
        graph: &Graph,
        sources: impl IntoIterator<Item = usize>,
        most: u32,
        is_open: impl Fn(usize) -> bool,
        mut is_end: impl FnMut(usize) -> bool,
    ) -> Option<usize> {
        if self.search == u32::MAX {
            *self = Self::new(self.visits.len());
        }
        self.search += 1;
        self.reached.clear();
        for cell in sources {
            self.visits[cell] = Visit { search: self.search, parent: cell as u32, depth: 0 };
            self.reached.push(cell);
            if is_end(cell) {
                return Some(cell);
            }
        }
        let mut next = 0;
        while let Some(&cell) = self.reached.get(next).filter(|&&cell| self.visits[cell].depth < most) {
            let visit =
                Visit { search: self.search, parent: cell as u32, depth: self.visits[cell].depth + 1 };
            next += 1;
            self.effort += graph.degree(cell);
            for other in graph.neighbours(cell) {
                if self.visits[other].search != self.search && is_open(other) {
                    self.visits[other] = visit;
                    self.reached.push(other);
                    if is_end(other) {
                        return Some(other);
                    }
                }
            }
        }
        None
    }

    /// Reaches every cell that it can.
    pub fn spread(&mut self, graph: &Graph, source: usize, is_open: impl Fn(usize) -> bool) {
        self.find(graph, [source], FAR, is_open, |_| false);
    }

    /// Reaches the `count` nearest cells, or all that it can.
    pub fn gather(
        &mut self,
        graph: &Graph,
        sources: impl IntoIterator<Item = usize>,
        count: usize,
        is_open: impl Fn(usize) -> bool,
    ) {
        let mut reached = 0;
        self.find(graph, sources, FAR, is_open, |_| {
            reached += 1;
            reached == count
        });
    }

    #[inline]
    pub fn depth(&self, cell: usize) -> u32 {
        if self.visits[cell].search == self.search { self.visits[cell].depth } else { FAR }
    }

    pub fn parent(&self, cell: usize) -> usize {
        self.visits[cell].parent as usize
    }

    /// The cells from one that was reached back to its source.
    #[inline]
    pub fn way_back(&self, cell: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(cell), |&cell| Some(self.parent(cell)).filter(|&parent| parent != cell))
    }

    /// The cells from `from` to `to`, along the tree of a search from one source.
    pub fn way_between(&self, from: usize, to: usize) -> Vec<usize> {
        let (mut up, mut down, mut ends) = (Vec::new(), Vec::new(), (from, to));
        while ends.0 != ends.1 {
            let (way, end) = if self.depth(ends.0) >= self.depth(ends.1) {
                (&mut up, &mut ends.0)
            } else {
                (&mut down, &mut ends.1)
            };
            way.push(*end);
            *end = self.parent(*end);
        }
        up.into_iter().chain([ends.0]).chain(down.into_iter().rev()).collect()
    }
}
