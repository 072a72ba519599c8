//! Why a text is no position.

use derive_more::Display;

use crate::error::words::{Word, counted};

#[derive(Clone, Debug, PartialEq, Eq, Display)]
pub(crate) enum PositionFault {
    #[display("there is no position")]
    Empty,
    #[display("there is no position, only comments that begin with `#`")]
    OnlyComments,
    #[display("there are more cells than the limit of {limit}")]
    TooManyCells { limit: usize },
    #[display("row {row} has {}, but row {usual_row} has {usual_cells}", counted(*cells, "cell"))]
    UnevenRows { row: usize, cells: usize, usual_row: usize, usual_cells: usize },
    #[display("the first line, {first}, and the last line, {last}, are no rows of a board")]
    Wrapped { first: Word, last: Word },
    #[display("the first line gives the size as {line}, but the position has {}", counted(*cells, "cell"))]
    WrongSizeLine { line: Word, cells: usize },
    #[display("{word} cannot be a token's label: {why}")]
    BadLabel { word: Word, why: LabelFault },
    #[display("no cell is blank")]
    NoBlank,
    #[display("{word} is a token of the start, so write the blank as the start does")]
    BlankIsToken { word: Word },
    #[display(
        "{word} is read as one token, so its 0 is no blank; put a space or a comma between cells, and nothing else"
    )]
    ZeroInWord { word: Word },
    #[display(
        "a spreadsheet has made the position a number, {value}, and may have rounded it or dropped a leading 0; \
         store the column as text"
    )]
    MadeNumber { value: i64 },
    #[display("there is more after the position's last bracket")]
    MoreAfterList,
    #[display("the list was printed with cells left out")]
    Ellipsis,
    #[display("a call can hold one list or one cell, and settings such as `dtype=int`")]
    CallArguments,
    #[display("an object cannot be part of a list, or have a title above it")]
    ObjectInList,
    #[display("a position is one list of rows, and this is another")]
    SecondList,
    #[display("a list holds cells or rows, not both")]
    MixedList,
    #[display("this list is empty")]
    EmptyList,
    #[display("the graph has no cell {name}")]
    UnknownCell { name: Word },
    #[display("the cell {name} is given twice")]
    CellGivenTwice { name: Word },
    #[display(
        "the cell {name} is left out, although {blank} marks a blank; give every cell, or leave out all the blanks"
    )]
    CellLeftOut { name: Word, blank: Word },
}

/// Why a word cannot be a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub(crate) enum LabelFault {
    #[display("it has a meaning of its own")]
    Reserved,
    #[display("it has a control character")]
    Control,
    #[display("it would end the cell")]
    Separator,
    #[display("it opens a quotation that is not closed")]
    Quote,
    #[display("a bracket opens a list, and a list must hold the whole position")]
    Bracket,
    #[display("it opens a bracket that it does not close")]
    OpenBracket,
    #[display("a word and a colon name a position, and come before it")]
    Name,
}
