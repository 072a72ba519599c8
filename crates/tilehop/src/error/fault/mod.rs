//! The kinds of refusal, each with its fields. There is one file for each thing that is read.

mod batch;
mod board;
mod doubt;
mod graph;
mod map;
mod moves;
mod position;
mod puzzle;
mod text;

use derive_more::{Display, From};

pub(crate) use self::batch::BatchFault;
pub(crate) use self::board::{BoardFault, CostFault};
pub(crate) use self::doubt::{Doubt, Repeat};
pub(crate) use self::graph::{GraphDoubt, GraphFault};
pub(crate) use self::map::MapFault;
pub(crate) use self::moves::MoveFault;
pub(crate) use self::position::{LabelFault, PositionFault};
pub(crate) use self::puzzle::PuzzleFault;
pub(crate) use self::text::TextFault;

#[derive(Clone, Debug, PartialEq, Eq, Display, From)]
pub(crate) enum Fault {
    Text(TextFault),
    Position(PositionFault),
    Doubt(Doubt),
    Puzzle(PuzzleFault),
    Board(BoardFault),
    Cost(CostFault),
    Graph(GraphFault),
    GraphDoubt(GraphDoubt),
    Map(MapFault),
    Move(MoveFault),
    Batch(BatchFault),
    /// The text is something else altogether, and this is where reading it as a position failed.
    #[from(skip)]
    #[display("this is no position: {_0}")]
    NoPosition(Box<Fault>),
}
