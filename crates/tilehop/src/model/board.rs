//! A board: a graph of cells, and the shape that it was made as.

use std::sync::Arc;

use super::Graph;
use crate::error::{BoardFault, CellPlace, InputError};

/// The searches number cells in 16 bits. They never see the walls.
pub(crate) const MAX_CELLS: usize = 65_536;
/// The most cells of a rectangle, walls included. MovingAI's maps have up to 1024x1024.
pub(crate) const MAX_AREA: usize = 1 << 20;
/// This bounds the time and memory that making a board takes.
pub(crate) const MAX_EDGES: usize = 1_000_000;

/// How a board was made, which says how to draw it. The solver looks only at the edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are explained by their variants")]
pub enum Shape {
    /// A rectangle, numbered row by row. A token moves one cell up, down, left or right.
    Grid { rows: usize, columns: usize },
    /// A grid whose opposite edges are joined.
    Torus { rows: usize, columns: usize },
    /// A rectangle on which a token moves as a chess knight.
    Knight { rows: usize, columns: usize },
    /// A circle of cells. A token moves up to `reach` cells either way, over any tokens between.
    Ring { cells: usize, reach: usize },
    /// A ring whose ends are not joined.
    Line { cells: usize, reach: usize },
    /// A list of edges.
    Graph,
}

impl Shape {
    /// The rows and columns of a rectangular shape.
    pub fn rectangle(self) -> Option<(usize, usize)> {
        match self {
            Self::Grid { rows, columns } | Self::Torus { rows, columns } | Self::Knight { rows, columns } => {
                Some((rows, columns))
            }
            Self::Ring { .. } | Self::Line { .. } | Self::Graph => None,
        }
    }

    /// The cells that are one move from `cell` on a rectangle. On a narrow torus some repeat, or are `cell` itself.
    fn cells_beside(self, cell: usize) -> impl Iterator<Item = usize> {
        const STEPS: &[(isize, isize)] = &[(-1, 0), (0, -1), (0, 1), (1, 0)];
        const JUMPS: &[(isize, isize)] =
            &[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
        let (rows, columns) = self.rectangle().expect("only a rectangle is asked");
        let wraps = matches!(self, Self::Torus { .. });
        let along = move |from: usize, offset: isize, length: usize| match wraps {
            true => (from + length).checked_add_signed(offset).map(|to| to % length),
            false => from.checked_add_signed(offset).filter(|&to| to < length),
        };
        let offsets = if matches!(self, Self::Knight { .. }) { JUMPS } else { STEPS };
        offsets.iter().filter_map(move |&(down, right)| {
            Some(along(cell / columns, down, rows)? * columns + along(cell % columns, right, columns)?)
        })
    }
}

/// A graph of cells, numbered from 0. Cloning is cheap.
///
/// A board has 1 to 65,536 cells and at most 1,000,000 edges; the constructors refuse any other. A rectangle may have
/// 1,048,576 cells, for puzzles whose walls leave no more than 65,536 of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// A rectangle of more than [`MAX_CELLS`] has none, and its edges follow from its shape.
    graph: Option<Arc<Graph>>,
    shape: Shape,
    names: Option<Arc<[String]>>,
}

impl Board {
    /// A [`Shape::Grid`].
    pub fn grid(rows: usize, columns: usize) -> Result<Self, InputError> {
        Self::rectangular(Shape::Grid { rows, columns }, rows, columns)
    }

    /// A [`Shape::Torus`].
    pub fn torus(rows: usize, columns: usize) -> Result<Self, InputError> {
        Self::rectangular(Shape::Torus { rows, columns }, rows, columns)
    }

    /// A [`Shape::Knight`].
    pub fn knight(rows: usize, columns: usize) -> Result<Self, InputError> {
        Self::rectangular(Shape::Knight { rows, columns }, rows, columns)
    }

    /// A [`Shape::Ring`].
    pub fn ring(cells: usize, reach: usize) -> Result<Self, InputError> {
        check_reach(cells, reach)?;
        let longest = reach.min(cells / 2);
        check_edges((cells as u64 * longest as u64).min(cells as u64 * (cells as u64 - 1) / 2))?;
        let edges = (0..cells).flat_map(|cell| (1..=longest).map(move |hop| (cell, (cell + hop) % cells)));
        Ok(Self::new(Graph::new(cells, edges), Shape::Ring { cells, reach }))
    }

    /// A [`Shape::Line`].
    pub fn line(cells: usize, reach: usize) -> Result<Self, InputError> {
        check_reach(cells, reach)?;
        let hops = 1..=reach.min(cells - 1);
        check_edges(hops.clone().map(|hop| (cells - hop) as u64).sum())?;
        let edges = hops.flat_map(|hop| (hop..cells).map(move |cell| (cell - hop, cell)));
        Ok(Self::new(Graph::new(cells, edges), Shape::Line { cells, reach }))
    }

    /// Any graph on the cells `0..cells`. An edge may be repeated; a loop is an error.
    pub fn from_edges(cells: usize, edges: &[(usize, usize)]) -> Result<Self, InputError> {
        check_cells(cells)?;
        for &(a, b) in edges {
            if a.max(b) >= cells {
                return Err(InputError::new(BoardFault::EdgeLeavesBoard { from: a, to: b, last: cells - 1 }));
            }
            if a == b {
                return Err(InputError::new(BoardFault::Loop { cell: a }));
            }
        }
        let graph = Graph::new(cells, edges.iter().copied());
        check_edges(graph.edge_count() as u64)?;
        Ok(Self::new(graph, Shape::Graph))
    }

    /// The number of cells.
    #[inline]
    pub fn cells(&self) -> usize {
        match (&self.graph, self.shape.rectangle()) {
            (Some(graph), _) => graph.cells(),
            (None, size) => size.map_or(0, |(rows, columns)| rows * columns),
        }
    }

    /// Each edge once, lower cell first.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        (0..self.cells()).flat_map(move |a| self.neighbours(a).filter(move |&b| a < b).map(move |b| (a, b)))
    }

    /// The cells that an edge joins to `cell`, in ascending order. A cell that is not on the board has none.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + '_ {
        let is_on_board = cell < self.cells();
        let listed = self.graph.as_ref().filter(|_| is_on_board).map(|graph| graph.neighbours(cell));
        let mut by_shape = Vec::new();
        if is_on_board && self.graph.is_none() {
            by_shape.extend(self.shape.cells_beside(cell).filter(|&other| other != cell));
            by_shape.sort_unstable();
            by_shape.dedup();
        }
        listed.into_iter().flatten().chain(by_shape)
    }

    /// Whether an edge joins two cells of the board.
    #[inline]
    pub(crate) fn joins(&self, a: usize, b: usize) -> bool {
        match &self.graph {
            Some(graph) => graph.joins(a, b),
            None => a != b && self.shape.cells_beside(a).any(|other| other == b),
        }
    }

    /// How the board was made.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// What a person calls `cell`: its name in a graph file, or else its number.
    pub fn cell_name(&self, cell: usize) -> String {
        self.names.as_ref().and_then(|names| names.get(cell)).cloned().unwrap_or_else(|| cell.to_string())
    }

    /// A phrase for `cell` in a message.
    pub(crate) fn describe_cell(&self, cell: usize) -> CellPlace {
        match self.shape.rectangle() {
            Some((_, columns)) => CellPlace::InRows { row: cell / columns + 1, column: cell % columns + 1 },
            None => CellPlace::Named { name: self.cell_name(cell) },
        }
    }

    pub(crate) fn columns(&self) -> Option<usize> {
        self.shape().rectangle().map(|(_, columns)| columns)
    }

    /// The graph of a board of up to [`MAX_CELLS`].
    #[inline]
    pub(crate) fn graph(&self) -> &Arc<Graph> {
        self.graph.as_ref().expect("a puzzle on a larger board has walls, and a graph without them")
    }

    pub(crate) fn with_names(self, names: Vec<String>) -> Self {
        Self { names: Some(names.into()), ..self }
    }

    fn new(graph: Graph, shape: Shape) -> Self {
        Self { graph: Some(Arc::new(graph)), shape, names: None }
    }

    fn rectangular(shape: Shape, rows: usize, columns: usize) -> Result<Self, InputError> {
        let cells = rows.saturating_mul(columns);
        if cells > MAX_AREA {
            return Err(InputError::new(BoardFault::TooLargeArea { cells, limit: MAX_AREA }));
        } else if cells > MAX_CELLS && rows.max(columns) <= MAX_CELLS {
            return Ok(Self { graph: None, shape, names: None });
        }
        check_cells(cells)?;
        let onward = |cell: usize| shape.cells_beside(cell).filter(move |&other| other > cell);
        let edges = (0..cells).flat_map(|cell| onward(cell).map(move |other| (cell, other)));
        Ok(Self::new(Graph::new(cells, edges), shape))
    }
}

fn check_cells(cells: usize) -> Result<(), InputError> {
    match cells {
        0 => Err(InputError::new(BoardFault::NoCells)),
        1..=MAX_CELLS => Ok(()),
        _ => Err(InputError::new(BoardFault::TooManyCells { cells, limit: MAX_CELLS })),
    }
}

fn check_reach(cells: usize, reach: usize) -> Result<(), InputError> {
    check_cells(cells)?;
    if reach == 0 { Err(InputError::new(BoardFault::NoReach)) } else { Ok(()) }
}

fn check_edges(edges: u64) -> Result<(), InputError> {
    if edges > MAX_EDGES as u64 {
        return Err(InputError::new(BoardFault::TooManyEdges { edges, limit: MAX_EDGES }));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_have_their_edges() {
        let count = |board: Result<Board, InputError>| board.unwrap().edges().count();
        assert_eq!(count(Board::grid(3, 4)), 17);
        assert_eq!(count(Board::torus(4, 4)), 32);
        assert_eq!(count(Board::torus(2, 2)), 4);
        assert_eq!(count(Board::torus(1, 1)), 0);
        assert_eq!(count(Board::knight(3, 3)), 8);
        assert_eq!(count(Board::knight(8, 8)), 168);
        assert_eq!(count(Board::ring(9, 2)), 18);
        assert_eq!(count(Board::ring(4, 100)), 6);
        assert_eq!(count(Board::line(5, 2)), 7);
    }

    #[test]
    fn limits_are_refused_before_any_work() {
        assert!(Board::grid(1024, 1024).is_ok());
        assert!(Board::grid(1024, 1025).is_err());
        assert!(Board::grid(1, 65_537).is_err());
        assert!(Board::grid(usize::MAX, 2).is_err());
        assert!(Board::grid(0, 3).is_err());
        assert!(Board::ring(65_536, usize::MAX).is_err());
        assert!(Board::line(65_536, 16).is_err());
        assert!(Board::ring(5, 0).is_err());
        assert!(Board::from_edges(2, &[(0, 2)]).is_err());
        assert!(Board::from_edges(2, &[(1, 1)]).is_err());
    }

    #[test]
    fn a_shape_gives_the_edges_that_a_graph_lists() {
        for make in [Board::grid, Board::torus, Board::knight] {
            for (rows, columns) in [(1, 1), (1, 5), (2, 2), (2, 5), (4, 3), (5, 5)] {
                let listed = make(rows, columns).unwrap();
                let by_shape = Board { graph: None, ..listed.clone() };
                assert!(listed.edges().eq(by_shape.edges()), "{:?}", listed.shape());
                for (a, b) in (0..listed.cells()).flat_map(|a| (0..listed.cells()).map(move |b| (a, b))) {
                    assert_eq!(listed.joins(a, b), by_shape.joins(a, b));
                }
            }
        }
    }

    #[test]
    fn a_rectangle_is_known_by_its_edges() {
        let edges: Vec<_> = Board::grid(3, 4).unwrap().edges().collect();
        assert_eq!(Board::from_edges(12, &edges).unwrap().graph().as_grid(), Some((3, 4)));
        assert_eq!(Board::from_edges(12, &edges[..16]).unwrap().graph().as_grid(), None);
        assert_eq!(Board::grid(5, 1).unwrap().graph().as_grid(), Some((1, 5)));
    }
}
