//! Proven shortest solutions to sliding-token puzzles on any board.
//!
//! A [`Board`] is a graph of cells. A [`Position`] puts a token or a blank on each cell, and a
//! [`Move`] takes one token along one edge into a blank. Give a [`Solver`] a [`Puzzle`], and it
//! chooses its own methods and tables.
//!
//! ```
//! use tilehop::{Answer, Notation, Options, Solver};
//!
//! let puzzle = Notation::new().puzzle("13524678.", Some("46758123."))?;
//! let outcome = Solver::new(Options::default()).solve(&puzzle)?;
//! let Answer::Optimal(shortest) = outcome.answer else { panic!("no limit was set") };
//! assert_eq!(shortest.solution().length(), 22);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library prints nothing, reads no environment variable and keeps no global state. It writes
//! files only in [`Options::cache`], and the checkpoint that [`Solver::prove`] is given.
//!
//! # In your `Cargo.toml`
//!
//! Without optimisation the searches are tens of times slower. This optimises them in your debug builds too:
//!
//! ```toml
//! [profile.dev.package.tilehop]
//! opt-level = 3
//! debug-assertions = false
//! overflow-checks = false
//! ```
//!
//! The default feature `graph-files` has the readers of DOT, GraphML and the other graph files. A program that
//! makes its own [`Board`]s can leave them and their crates out, with `default-features = false`.

// The messages and the helpers that only the readers of graphs use stand among the others.
#![cfg_attr(not(feature = "graph-files"), allow(dead_code, unused_imports))]

mod approximate;
mod census;
mod error;
mod feasibility;
mod index;
mod model;
mod notation;
mod outcome;
mod proof;
mod pruning;
mod runtime;
mod scramble;
mod search;
mod solver;
mod tables;
#[cfg(test)]
mod testing;
mod trace;

#[cfg(feature = "unstable-fit")]
#[doc(hidden)]
pub use approximate::fit_weights;
pub use error::{Error, InputError, Place};
pub use feasibility::Diagnosis;
pub use model::{
    Board, Content, IllegalMove, Label, Metric, Move, Position, Puzzle, Shape, Solution, Weights,
};
#[cfg(feature = "graph-files")]
pub use notation::GraphFormat;
pub use notation::{BoardKind, CellList, Letters, MoveList, Notation, Size, Written};
pub use outcome::{
    Answer, Bounds, Census, Count, Hint, NextMove, Outcome, Reason, Review, Shortest, Tally, Verdict,
};
pub use proof::Workers;
pub use runtime::{Cancel, Limit};
pub use search::textbook::Heuristic;
pub use solver::{Batch, Event, Explanation, Method, Options, Scrambles, Solver, Trial};
pub use tables::{Cache, CachedTable};
pub use tilehop_base::words::{Language, Message};
pub use trace::{Child, Code, Expansion};

/// Reading a file of many puzzles as the command does: lines, blocks, CSV, TSV or JSON, which may be endless.
///
/// ```
/// use tilehop::batches::{BatchOptions, BatchReader};
///
/// let pieces = [Ok("id,start\nfirst,12.3\n".to_owned())].into_iter();
/// let mut reader = BatchReader::new(pieces, &tilehop::Notation::new(), BatchOptions::default())??;
/// let (chunk, _to_come) = reader.next_chunk(100).expect("there is a row");
/// let ids: Vec<_> = reader.row_reader().rows(&chunk).map(|row| row.id).collect();
/// assert_eq!(ids, [Some("first".into())]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod batches {
    pub use crate::notation::{BatchOptions, BatchReader, BatchRow, RecordChunk, RowContent, RowReader};
}

/// The README's example is a test too.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
