//! A board: a graph of cells, and the shape that it was made as.

use std::sync::Arc;

use super::Graph;
use crate::error::{BoardFault, CellPlace, InputError};

/// Cells are numbered in 16 bits.
pub(crate) const MAX_CELLS: usize = 65_536;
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
}

/// A graph of cells, numbered from 0. Cloning is cheap.
///
/// A board has 1 to 65,536 cells and at most 1,000,000 edges; the constructors refuse any other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    graph: Arc<Graph>,
    shape: Shape,
    names: Option<Arc<[String]>>,
}

impl Board {
    /// A [`Shape::Grid`].
    pub fn grid(rows: usize, columns: usize) -> Result<Self, InputError> {
        Self::stepping(Shape::Grid { rows, columns }, rows, columns, &[(0, 1), (1, 0)])
    }

    /// A [`Shape::Torus`].
    pub fn torus(rows: usize, columns: usize) -> Result<Self, InputError> {
        Self::stepping(Shape::Torus { rows, columns }, rows, columns, &[(0, 1), (1, 0)])
    }

    /// A [`Shape::Knight`].
    pub fn knight(rows: usize, columns: usize) -> Result<Self, InputError> {
        Self::stepping(Shape::Knight { rows, columns }, rows, columns, &[(1, 2), (2, 1), (1, -2), (2, -1)])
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
    pub fn cells(&self) -> usize {
        self.graph.cells()
    }

    /// Each edge once, lower cell first.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.graph.edges()
    }

    /// The cells that an edge joins to `cell`, in ascending order. A cell that is not on the board has none.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + '_ {
        (cell < self.cells()).then(|| self.graph.neighbours(cell)).into_iter().flatten()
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

    pub(crate) fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    pub(crate) fn with_names(self, names: Vec<String>) -> Self {
        Self { names: Some(names.into()), ..self }
    }

    fn new(graph: Graph, shape: Shape) -> Self {
        Self { graph: Arc::new(graph), shape, names: None }
    }

    /// A rectangle whose edges are `steps` of (rows down, columns right).
    fn stepping(
        shape: Shape,
        rows: usize,
        columns: usize,
        steps: &[(usize, isize)],
    ) -> Result<Self, InputError> {
        check_cells(rows.saturating_mul(columns))?;
        let wraps = matches!(shape, Shape::Torus { .. });
        let edges = (0..rows * columns).flat_map(|cell| {
            steps.iter().filter_map(move |&(down, right)| {
                let (row, column) = (cell / columns + down, (cell % columns).checked_add_signed(right)?);
                (wraps || row < rows && column < columns)
                    .then(|| (cell, row % rows * columns + column % columns))
            })
        });
        Ok(Self::new(Graph::new(rows * columns, edges), shape))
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
        assert!(Board::grid(256, 256).is_ok());
        assert!(Board::grid(256, 257).is_err());
        assert!(Board::grid(usize::MAX, 2).is_err());
        assert!(Board::grid(0, 3).is_err());
        assert!(Board::ring(65_536, usize::MAX).is_err());
        assert!(Board::line(65_536, 16).is_err());
        assert!(Board::ring(5, 0).is_err());
        assert!(Board::from_edges(2, &[(0, 2)]).is_err());
        assert!(Board::from_edges(2, &[(1, 1)]).is_err());
    }

    #[test]
    fn a_rectangle_is_known_by_its_edges() {
        let edges: Vec<_> = Board::grid(3, 4).unwrap().edges().collect();
        assert_eq!(Board::from_edges(12, &edges).unwrap().graph().as_grid(), Some((3, 4)));
        assert_eq!(Board::from_edges(12, &edges[..16]).unwrap().graph().as_grid(), None);
        assert_eq!(Board::grid(5, 1).unwrap().graph().as_grid(), Some((1, 5)));
    }
}
