//! Where a cell is on a grid.

use serde::{Deserialize, Serialize};

/// Places are ordered as cells are numbered: row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct GridPlace {
    pub row: u16,
    pub column: u16,
}

impl GridPlace {
    /// That of a `cell` of a grid with so many `columns`.
    pub fn of(cell: usize, columns: usize) -> Self {
        Self { row: (cell / columns) as u16, column: (cell % columns) as u16 }
    }

    /// The rows and the columns between two places, added up.
    #[inline(always)]
    pub fn distance(self, other: Self) -> u32 {
        u32::from(self.row.abs_diff(other.row)) + u32::from(self.column.abs_diff(other.column))
    }

    /// Whether two places share a row or a column.
    #[inline(always)]
    pub fn is_in_line_with(self, other: Self) -> bool {
        (self.row == other.row) | (self.column == other.column)
    }
}
