//! Why some options give no board, or no cost.

use derive_more::Display;

use crate::error::words::{Word, grouped};

#[derive(Clone, Debug, PartialEq, Eq, Display)]
pub(crate) enum BoardFault {
    #[display("a board needs at least one cell")]
    NoCells,
    #[display("the board has {cells} cells; the limit is {limit}")]
    TooManyCells { cells: usize, limit: usize },
    #[display("the board has {cells} cells; the limit is {limit}, walls included")]
    TooLargeArea { cells: usize, limit: usize },
    #[display("the board has {edges} edges; the limit is {limit}")]
    TooManyEdges { edges: u64, limit: usize },
    #[display("the edge {from} {to} leaves the board, whose cells are 0 to {last}")]
    EdgeLeavesBoard { from: usize, to: usize, last: usize },
    #[display("the edge {cell} {cell} joins a cell to itself")]
    Loop { cell: usize },
    #[display("the reach must be at least 1")]
    NoReach,
    #[display("{text} is not a reach, which is a whole number")]
    NotReach { text: Word },
    #[display("only a ring or a line has a reach")]
    ReachWithRows,
    #[display("{text} is none of grid, torus, knight, ring and line")]
    NotKind { text: Word },
    #[display("{text} is not a size such as 3x4 (rows x columns) or 9 (cells)")]
    NotSize { text: Word },
    #[display("this board's size is rows x columns")]
    SizeNeedsRows,
    #[display("the size of a ring or line is its cells")]
    SizeNeedsCells,
    #[display("there is no position to show the board's size")]
    NoSize,
    #[display("a graph needs its edges")]
    NoEdges,
}

#[derive(Clone, Debug, PartialEq, Eq, Display)]
pub(crate) enum CostFault {
    #[display("{text} is neither single nor multi")]
    NotMetric { text: Word },
    #[display("--metric multi and --weights cannot be used together, since a slide has several tokens")]
    SlidesAndWeights,
    #[display("--metric multi needs the rows and columns of a grid, and this board is {kind}")]
    SlidesWithoutGrid { kind: &'static str },
    #[display("no weight is given; write `heavy`, or a list such as a=3,b=5")]
    NoWeights,
    #[display("{text} is not a token and its weight; write `heavy`, or a list such as a=3,b=5")]
    NotTokenAndWeight { text: Word },
    #[display("the weight of the token {token} is {text}, but a weight must be a positive whole number")]
    NotWeight { token: Word, text: Word },
    #[display("the weight of the token {token} is 0, but a weight must be positive")]
    ZeroWeight { token: Word },
    #[display("the weight of the token {token} is more than {}, so a solution's cost could overflow", grouped((*limit).into()))]
    HugeWeight { token: Word, limit: u32 },
    #[display("the token {token} is given two weights")]
    TwoWeights { token: Word },
    #[display("the weights name the token {token}, which the puzzle lacks")]
    AbsentToken { token: Word },
    #[display(
        "`heavy` makes each token cost its number, and {token} has none; list the weights, as in a=3,b=5"
    )]
    HeavyWord { token: Word },
}
