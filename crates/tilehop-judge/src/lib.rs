//! Contest problems, and a tester of contestants' programs, for `tilehop judge`. Only the command should
//! depend on this crate: what it exports may change in any release. docs/contests.md lists the problems.
//!
//! ```text
//! catalogue -> problem (input format, answer format) -> cases -> tester (runs a program on each case)
//! ```

mod answer_format;
mod cases;
mod catalogue;
mod counterexamples;
mod input_format;
mod marked_token;
mod problem;
mod process_tree;
mod program;
mod scanner;
mod tester;

pub use cases::{Case, CaseKind, Cases};
pub use catalogue::PROBLEMS;
pub use problem::Problem;
pub use program::{Program, ProgramRun};
pub use tester::{FailedCase, Tester};
