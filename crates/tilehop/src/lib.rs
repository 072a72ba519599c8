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
pub use model::{
    Board, Content, IllegalMove, Label, Metric, Move, Position, Puzzle, Shape, Solution, Weights,
};
pub use notation::{BoardKind, GraphFormat, Letters, MoveList, Notation, Size};
pub use outcome::{
    Answer, Bounds, Census, Count, Hint, NextMove, Outcome, Reason, Review, Shortest, Tally, Verdict,
};
pub use proof::Workers;
pub use runtime::{Cancel, Limit};
pub use search::textbook::Heuristic;
pub use solver::{Batch, Event, Explanation, Method, Options, Scrambles, Solver, Trial};
pub use tables::{Cache, CachedTable};
pub use trace::{Child, Code, Expansion};

/// What the command and the packages for Python and npm share with the library. It may change in any release.
#[doc(hidden)]
pub mod unstable {
    pub use crate::error::is_unprintable;
    pub use crate::feasibility::{Diagnosis, diagnose};
    pub use crate::model::has_assumed_goal;
    pub use crate::notation::{
        BatchOptions, BatchReader, BatchRow, RecordChunk, RowContent, RowReader, line_with_id, place,
        tokens_to_push, with_seen_graph,
    };
    pub use crate::runtime::partial::save_file;
    #[cfg(unix)]
    pub use crate::runtime::process::is_ignored;
    pub use crate::runtime::process::limit_arenas;
    pub use crate::solver::{GOAL_ADVICE, solve_each, solve_in_chunks};
}

/// The README's example is a test too.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
