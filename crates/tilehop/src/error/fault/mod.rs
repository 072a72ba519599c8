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

use derive_more::From;
use tilehop_base::messages;

pub(crate) use self::batch::BatchFault;
pub(crate) use self::board::{BoardFault, CostFault, NoGrid};
pub(crate) use self::doubt::{Doubt, Repeat};
pub(crate) use self::graph::{GraphDoubt, GraphFault};
pub(crate) use self::map::MapFault;
pub(crate) use self::moves::{Illegality, MoveFault, Way};
pub(crate) use self::position::{LabelFault, PositionFault};
pub(crate) use self::puzzle::PuzzleFault;
pub(crate) use self::text::TextFault;

messages! {
    #[derive(Clone, Debug, PartialEq, Eq, From)]
    pub(crate) enum Fault {
        Text(fault: TextFault) => "{fault}", "{fault}";
        Position(fault: PositionFault) => "{fault}", "{fault}";
        Doubt(fault: Doubt) => "{fault}", "{fault}";
        Puzzle(fault: PuzzleFault) => "{fault}", "{fault}";
        Board(fault: BoardFault) => "{fault}", "{fault}";
        Cost(fault: CostFault) => "{fault}", "{fault}";
        Graph(fault: GraphFault) => "{fault}", "{fault}";
        GraphDoubt(fault: GraphDoubt) => "{fault}", "{fault}";
        Map(fault: MapFault) => "{fault}", "{fault}";
        Move(fault: MoveFault) => "{fault}", "{fault}";
        Batch(fault: BatchFault) => "{fault}", "{fault}";
        /// The text is something else altogether, and this is where reading it as a position failed.
        #[from(skip)]
        NoPosition(fault: Box<Fault>) => "this is no position: {fault}", "这不是局面：{fault}";
    }
}

impl Fault {
    /// The stable word for this kind of fault.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Text(TextFault::Cancelled) => "interrupted",
            Self::Text(_) => "bad-text",
            Self::Position(_) | Self::NoPosition(_) => "bad-position",
            Self::Doubt(_) | Self::GraphDoubt(_) => "ambiguous",
            Self::Puzzle(_) => "bad-puzzle",
            Self::Board(_) => "bad-board",
            Self::Cost(_) => "bad-cost",
            Self::Graph(_) => "bad-graph",
            Self::Map(_) => "bad-map",
            Self::Move(_) => "bad-moves",
            Self::Batch(_) => "bad-batch",
        }
    }
}
