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
    /// The cells that the last search reached, nearest first.
    pub reached: Vec<usize>,
    /// The number of edges looked at since a caller last reset this.
    pub effort: usize,
}

impl<'a> CellBfs<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, visits: vec![Visit::default(); graph.cells()], search: 0, reached: vec![], effort: 0 }
    }

    /// Returns the nearest cell that `is_end`, going from `sources` through cells that are `is_open`.
    #[inline]
    pub fn find(
        &mut self,
        sources: impl IntoIterator<Item = usize>,
        is_open: impl Fn(usize) -> bool,
        is_end: impl FnMut(usize) -> bool,
    ) -> Option<usize> {
        self.find_within(FAR, sources, is_open, is_end)
    }

    /// As [`Self::find`], in no more than `radius` steps.
    #[inline]
    pub fn find_within(
        &mut self,
        radius: u32,
        sources: impl IntoIterator<Item = usize>,
        is_open: impl Fn(usize) -> bool,
        mut is_end: impl FnMut(usize) -> bool,
    ) -> Option<usize> {
        if self.search == u32::MAX {
            *self = Self::new(self.graph);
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
        while let Some(&cell) = self.reached.get(next).filter(|&&cell| self.visits[cell].depth < radius) {
            let depth = self.visits[cell].depth + 1;
            next += 1;
            self.effort += self.graph.degree(cell);
            for other in self.graph.neighbours(cell) {
                if self.visits[other].search != self.search && is_open(other) {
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
    pub fn spread(&mut self, sources: impl IntoIterator<Item = usize>, is_open: impl Fn(usize) -> bool) {
        self.find(sources, is_open, |_| false);
    }

    /// Visits the `count` nearest cells, or all that can be reached if they are fewer.
    pub fn gather(&mut self, count: usize, sources: &[usize], is_open: impl Fn(usize) -> bool) {
        let mut reached = 0;
        self.find(sources.iter().copied(), is_open, |_| {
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

    /// Returns the path from a visited cell back to its source.
    #[inline]
    pub fn path_back(&self, cell: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(cell), |&cell| Some(self.parent(cell)).filter(|&parent| parent != cell))
    }

    /// Returns the path from `from` to `to` in the tree of a search from one source.
    pub fn path_between(&self, from: usize, to: usize) -> Vec<usize> {
        let (mut up, mut down, mut ends) = (Vec::new(), Vec::new(), (from, to));
        while ends.0 != ends.1 {
            let (path, end) = if self.depth(ends.0) >= self.depth(ends.1) {
                (&mut up, &mut ends.0)
            } else {
                (&mut down, &mut ends.1)
            };
            path.push(*end);
            *end = self.parent(*end);
        }
        up.into_iter().chain([ends.0]).chain(down.into_iter().rev()).collect()
    }
}
