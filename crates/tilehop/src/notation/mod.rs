//! Text to model. docs/notation.md is the reference.
//!
//! ```text
//! text -> start and goal -> candidate readings of each -> one choice -> board and goal -> confirmation -> Puzzle
//! ```
//!
//! Each part imports only from those above it in this table.
//!
//! | Part | Job |
//! |---|---|
//! | `text/` | Characters, lines, the words for a start and a goal, and JSON |
//! | `cells/` | The cells and rows of a text, exactly as it is written |
//! | `position/` | The candidate readings of one position, the test of plainness, the choice, and what confirms it |
//! | `boards`, `goals` | The board that the options and the positions show; goals that have names |
//! | `document/` | Where the start and the goal are in a text that may hold both |
//! | `graph/`, `movingai`, `moves/`, `weights` | Graph files, maps and scenarios, lists of moves, and the weights of tokens |
//! | `record/` | Which field of a row or an object holds what |
//! | `template`, `pairing` | A puzzle from its start and goal, reusing the last board and goal of a batch |
//! | `reader` | [`Notation`], which joins these |
//! | `values`, `graph_options` | Its methods for positions that are lists already, and for graphs |
//! | `batch/` | The layout of a file of many puzzles, and its records |

mod batch;
mod boards;
mod cells;
mod document;
mod goals;
#[cfg(feature = "graph-files")]
mod graph;
#[cfg(feature = "graph-files")]
mod graph_options;
mod moves;
mod movingai;
mod pairing;
mod position;
mod reader;
mod record;
mod template;
mod text;
mod values;
mod weights;

pub use self::batch::{BatchOptions, BatchReader, BatchRow, RecordChunk, RowContent, RowReader};
pub use self::boards::{BoardKind, Size};
pub use self::cells::{CellList, Written};
pub(crate) use self::goals::NamedGoal;
#[cfg(feature = "graph-files")]
pub use self::graph::GraphFormat;
pub use self::moves::{Letters, MoveList};
pub use self::reader::Notation;
