//! The cells and edges of a board, with nothing about how it looks.

use std::hash::{Hash, Hasher};

use super::place::GridPlace;

/// The distance to a cell that cannot be reached.
pub(crate) const FAR: u32 = u32::MAX;

/// An undirected graph without loops or repeated edges. Each cell's neighbours are ascending.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Graph {
    /// A hash of the edges. It comes first so that unequal graphs compare quickly.
    fingerprint: u64,
    first_neighbour: Vec<u32>,
    neighbours: Vec<u16>,
    /// Each cell's neighbours as a set, if that fits a word.
    small: Vec<u64>,
    sides: Option<Vec<bool>>,
    grid: Option<(usize, usize)>,
    is_connected: bool,
}

impl Graph {
    /// Loops and repeats among `edges` are dropped.
    pub fn new(cells: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let arc = |from: usize, to: usize| (from as u32) << 16 | to as u32;
        let mut arcs: Vec<u32> =
            edges.into_iter().filter(|(a, b)| a != b).flat_map(|(a, b)| [arc(a, b), arc(b, a)]).collect();
        arcs.sort_unstable();
        arcs.dedup();
        let mut first_neighbour = vec![0; cells + 1];
        for arc in &arcs {
            first_neighbour[(arc >> 16) as usize + 1] += 1;
        }
        for cell in 0..cells {
            first_neighbour[cell + 1] += first_neighbour[cell];
        }
        let mut hasher = rustc_hash::FxHasher::default();
        (cells, &arcs).hash(&mut hasher);
        let neighbours = arcs.iter().map(|&arc| arc as u16).collect();
        let mut graph = Self { fingerprint: hasher.finish(), first_neighbour, neighbours, ..Self::default() };
        if cells <= 64 {
            graph.small =
                (0..cells).map(|cell| graph.neighbours(cell).map(|other| 1 << other).sum()).collect();
        }
        graph.is_connected = cells == 0 || !graph.distances([0]).contains(&FAR);
        graph.sides = graph.find_sides();
        graph.grid = graph.find_grid();
        graph
    }

    /// The rectangle whose cells are numbered row by row.
    pub fn grid(rows: usize, columns: usize) -> Self {
        Self::new(rows * columns, grid_edges(rows, columns))
    }

    pub fn cells(&self) -> usize {
        self.first_neighbour.len() - 1
    }

    pub fn edge_count(&self) -> usize {
        self.neighbours.len() / 2
    }

    #[inline]
    pub fn adjacent(&self, cell: usize) -> &[u16] {
        &self.neighbours[self.first_neighbour[cell] as usize..self.first_neighbour[cell + 1] as usize]
    }

    #[inline]
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        self.adjacent(cell).iter().map(|&other| usize::from(other))
    }

    /// The index of the first arc from `cell`. The arcs of the board are numbered in the order of [`Self::adjacent`].
    pub fn first_arc(&self, cell: usize) -> usize {
        self.first_neighbour[cell] as usize
    }

    pub fn degree(&self, cell: usize) -> usize {
        self.adjacent(cell).len()
    }

    pub fn max_degree(&self) -> usize {
        (0..self.cells()).map(|cell| self.degree(cell)).max().unwrap_or(0)
    }

    #[inline]
    pub fn joins(&self, a: usize, b: usize) -> bool {
        match self.small.get(a) {
            Some(neighbours) => neighbours.unbounded_shr(b as u32) & 1 == 1,
            None => self.adjacent(a).binary_search(&(b as u16)).is_ok(),
        }
    }

    /// Each edge once, lower cell first, in ascending order.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        (0..self.cells()).flat_map(move |a| self.neighbours(a).filter(move |&b| a < b).map(move |b| (a, b)))
    }

    /// If the graph is bipartite, a side for each cell such that every edge changes sides.
    pub fn sides(&self) -> Option<&[bool]> {
        self.sides.as_deref()
    }

    /// Rows and columns, if this is a whole rectangle numbered row by row. A path is one row.
    pub fn as_grid(&self) -> Option<(usize, usize)> {
        self.grid
    }

    /// Each cell's row and column on a whole rectangle. Otherwise it is empty.
    pub fn coordinates(&self) -> Vec<GridPlace> {
        self.grid.map_or(Vec::new(), |(_, columns)| {
            (0..self.cells()).map(|cell| GridPlace::of(cell, columns)).collect()
        })
    }

    /// The number of edges from the nearest of `sources` to each cell, or [`FAR`].
    pub fn distances(&self, sources: impl IntoIterator<Item = usize>) -> Vec<u32> {
        let mut distance = vec![FAR; self.cells()];
        let mut queue: Vec<usize> = sources.into_iter().collect();
        for &cell in queue.iter() {
            distance[cell] = 0;
        }
        self.spread(&mut distance, &mut queue);
        distance
    }

    pub fn is_connected(&self) -> bool {
        self.is_connected
    }

    pub fn is_cycle(&self) -> bool {
        self.is_connected && (0..self.cells()).all(|cell| self.degree(cell) == 2)
    }

    /// The cells of each connected component, ascending.
    pub fn components(&self) -> Vec<Vec<usize>> {
        let mut depth = vec![FAR; self.cells()];
        let mut components = Vec::new();
        for root in 0..self.cells() {
            if depth[root] == FAR {
                depth[root] = 0;
                let cells = components.push_mut(vec![root]);
                self.spread(&mut depth, cells);
                cells.sort_unstable();
            }
        }
        components
    }

    /// The graph on `kept` alone, whose cell `i` is `kept[i]`.
    pub fn restricted(&self, kept: &[usize]) -> Self {
        Self::among(kept, |cell| self.neighbours(cell))
    }

    /// The same for some cells of any board, which has these `neighbours`.
    pub fn among<N: Iterator<Item = usize>>(kept: &[usize], neighbours: impl Fn(usize) -> N) -> Self {
        let index: rustc_hash::FxHashMap<usize, usize> = kept.iter().copied().zip(0..).collect();
        let index = &index;
        let edges = kept.iter().enumerate().flat_map(|(a, &cell)| {
            neighbours(cell).filter_map(move |other| index.get(&other).map(|&b| (a, b)))
        });
        Self::new(kept.len(), edges)
    }

    /// Breadth-first search from the cells in `queue` over those whose distance is still [`FAR`].
    fn spread(&self, distance: &mut [u32], queue: &mut Vec<usize>) {
        let mut next = 0;
        while let Some(&cell) = queue.get(next) {
            next += 1;
            for other in self.neighbours(cell) {
                if distance[other] == FAR {
                    distance[other] = distance[cell] + 1;
                    queue.push(other);
                }
            }
        }
    }

    fn find_sides(&self) -> Option<Vec<bool>> {
        let mut depth = vec![FAR; self.cells()];
        for root in 0..self.cells() {
            if depth[root] == FAR {
                depth[root] = 0;
                self.spread(&mut depth, &mut vec![root]);
            }
        }
        self.edges().all(|(a, b)| depth[a] != depth[b]).then(|| depth.iter().map(|d| d % 2 == 1).collect())
    }

    fn find_grid(&self) -> Option<(usize, usize)> {
        let cells = self.cells();
        let columns = match (cells > 0).then(|| self.adjacent(0))? {
            [] | [1] => cells,
            [1, below] => usize::from(*below),
            _ => return None,
        };
        let rows = cells / columns;
        (rows * columns == cells && self.edges().eq(grid_edges(rows, columns))).then_some((rows, columns))
    }
}

impl Hash for Graph {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.fingerprint);
    }
}

fn grid_edges(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..rows * columns).flat_map(move |cell| {
        let right = (cell % columns + 1 < columns).then_some((cell, cell + 1));
        let down = (cell / columns + 1 < rows).then_some((cell, cell + columns));
        right.into_iter().chain(down)
    })
}
