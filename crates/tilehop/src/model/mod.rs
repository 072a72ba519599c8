//! Boards, positions, puzzles and solutions. Everything else depends on this, and this on nothing.

mod board;
mod counting;
mod goal;
mod graph;
mod label;
mod position;
mod puzzle;
mod solution;
mod symmetry;

pub use board::{Board, Shape};
pub(crate) use board::{MAX_CELLS, MAX_EDGES};
pub(crate) use counting::arrangements;
pub(crate) use goal::{ANY, BLANK, Colour, Goal, Mismatch, WALL};
pub(crate) use graph::{FAR, Graph};
pub use label::Label;
pub use position::{Content, Position};
pub use puzzle::Puzzle;
pub(crate) use puzzle::{Part, Task};
pub use solution::{IllegalMove, Move, Solution};
pub(crate) use symmetry::automorphisms;
