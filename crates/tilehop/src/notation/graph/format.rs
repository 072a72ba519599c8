//! The formats that the user may have to name.

use std::str::FromStr;

use crate::error::{GraphFault, InputError, Word};

/// What the lines of names or numbers in a graph file are. DOT, DIMACS and GraphML are recognised unaided.
/// It parses from `edges`, `adjacency` and `matrix`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphFormat {
    /// Each is an edge, perhaps with a weight of 1.
    Edges,
    /// Each is a cell and its neighbours.
    Adjacency,
    /// Each is a row of the adjacency matrix.
    Matrix,
}

impl FromStr for GraphFormat {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        match name {
            "edges" => Ok(Self::Edges),
            "adjacency" => Ok(Self::Adjacency),
            "matrix" => Ok(Self::Matrix),
            _ => Err(InputError::new(GraphFault::NotFormat { text: Word::new(name) })),
        }
    }
}
