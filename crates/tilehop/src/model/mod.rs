//! Boards, positions, puzzles and solutions. Everything else depends on this, and this only on `error`.

mod board;
mod cell_bfs;
mod cost;
mod counting;
mod end;
mod goal;
mod graph;
mod label;
mod metric;
mod moves;
mod position;
mod puzzle;
mod solution;
mod steps;
mod symmetry;
mod task;

pub use board::{Board, Shape};
pub(crate) use board::{MAX_AREA, MAX_CELLS, MAX_EDGES};
pub(crate) use cell_bfs::CellBfs;
pub(crate) use cost::{Cost, MAX_TOKEN_WEIGHT};
pub(crate) use counting::{arrangements, is_odd_permutation};
pub(crate) use end::End;
pub(crate) use goal::{ANY, BLANK, Colour, Goal, Mismatch, WALL};
pub(crate) use graph::{FAR, Graph};
pub use label::Label;
pub use metric::{Metric, Weights};
pub use moves::Move;
pub(crate) use moves::{Movers, legal_moves};
pub use position::{Content, Position};
pub use puzzle::Puzzle;
pub use solution::{IllegalMove, Solution};
pub(crate) use symmetry::automorphisms;
pub(crate) use task::{Component, Task};
