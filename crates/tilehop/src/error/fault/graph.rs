//! Why a file is no graph, or may not be the graph that was meant.

use derive_more::Display;

use crate::error::words::{Word, counted};

#[derive(Clone, Debug, PartialEq, Eq, Display)]
pub(crate) enum GraphFault {
    #[display("the graph format {text} is none of edges, adjacency and matrix")]
    NotFormat { text: Word },
    #[display("the graph has no cells; each line should be an edge such as `0 1`")]
    NoCells,
    #[display("the graph has more cells than the limit of {limit}")]
    TooManyCells { limit: usize },
    #[display("the graph has more edges than the limit of {limit}")]
    TooManyEdges { limit: usize },
    #[display("the name {name} has a line end or another control character in it")]
    ControlInName { name: Word },
    #[display("the cell {name} is joined to itself, but a move must go to another cell")]
    Loop { name: Word },
    #[display("this is a directed edge, but a token can always move back; write undirected edges")]
    DirectedEdge,
    #[display("this is a directed graph, but a token can always move back; make it undirected")]
    DirectedGraph,
    #[display(
        "this is a directed graph, but a token can always move back: the matrix joins {from} to {to}, but not the other way"
    )]
    OneWayMatrix { from: Word, to: Word },
    #[display("the edge's attributes cannot be read; write the file without them")]
    UnreadableAttributes,

    #[display("a line holds one edge, such as `1 2`, not a chain of them")]
    Chain,
    #[display("this line holds several edges; put each on a line of its own")]
    SeveralEdges,
    #[display("this line has {names} names, but an edge has two")]
    NameCount { names: usize },
    #[display("an edge in brackets is a pair of names, such as `(1, 2)`")]
    BracketedEdge,
    #[display("the header has {}, but this row has {has}", counted(*needs, "field"))]
    FieldCount { has: usize, needs: usize },
    #[display("this row names no cell in the columns of the edges")]
    NoEnds,
    #[display("a line of a multiline adjacency list is a cell and its number of neighbours, or a neighbour")]
    NotMultiline,

    #[display("a matrix is square, but this has {} and {}", counted(*rows, "row"), counted(*columns, "column"))]
    OblongMatrix { rows: usize, columns: usize },
    #[display("this row has {}, but the matrix has {}", counted(*columns, "column"), counted(*rows, "row"))]
    UnevenMatrix { columns: usize, rows: usize },
    #[display("an entry of a matrix is 0 or 1, not {text}")]
    NotEntry { text: Word },
    #[display("two cells have the name {name}")]
    SameName { name: Word },
    #[display("this row is {row}, but the column in its place is {column}")]
    RowOutOfOrder { row: Word, column: Word },

    #[display("a line of DIMACS is an edge, such as `e 1 2`, or a comment that begins with `c`")]
    NotDimacs,
    #[display("the cells are numbered from 1 to {cells}, and {name} is not one")]
    NotNumberedCell { cells: usize, name: Word },

    #[display("expected {wanted}, not {found}")]
    NotMark { wanted: Word, found: Word },
    #[display("expected a name, not {found}")]
    NotName { found: Word },
    #[display("the graph ends before its closing `}}`")]
    EarlyEnd,
    #[display("there is more after the graph's closing `}}`")]
    MoreAfterEnd,

    #[display("a board is one graph, with no graph inside it and no hyperedge")]
    Nested,
    #[display("this {tag} has no `{attribute}`")]
    NoAttribute { tag: String, attribute: &'static str },

    #[display(
        "a graph is a list of edges, an object with `edges`, or an object with a list of neighbours for each cell"
    )]
    NotGraphValue,
    #[display("expected a list here")]
    NotList,
    #[display("the nodes must be a list of their names")]
    NodesNotList,
    #[display("a node needs the key `id`")]
    NodeWithoutId,
    #[display("a cell needs a name")]
    NullName,
    #[display("an edge is a pair of cells")]
    NotPair,
    #[display("an edge needs the keys `source` and `target`")]
    EdgeWithoutEnds,
    #[display("an edge has the end {name}, which is not among these nodes")]
    UnlistedEnd { name: Word },
    #[display("these lists may be edges, or the neighbours of each cell")]
    EdgesOrNeighbours,
}

/// What stands in the way of a graph that could be read. An option settles each.
#[derive(Clone, Debug, PartialEq, Eq, Display)]
pub(crate) enum GraphDoubt {
    #[display("this edge has the weight {weight}, but the edges of a board have no weights")]
    Weight { weight: Word },
    #[display("the graph has no edges, only cells such as {name}")]
    NoEdges { name: Word },
    #[display("the first line may be an edge, or may count the cells and the edges")]
    EdgeOrCounts,
    #[display("if this line counts the cells and the edges, it says {}, but {found} follow", counted(*stated, "edge"))]
    Miscount { stated: usize, found: usize },
    #[display("the first line, {line}, may be an edge or a header")]
    EdgeOrHeader { line: Word },
    #[display("the line {line} names cells that join no others")]
    ApartLine { line: Word },
    #[display("{first} and {second} are read as two cells")]
    NearTwins { first: Word, second: Word },
    #[display("{name} is read as a cell's name, and not as an edge")]
    EdgeAsName { name: Word },
    #[display("{name} stands among numbers, and is read as a cell's name")]
    WordAmongNumbers { name: Word },
}
