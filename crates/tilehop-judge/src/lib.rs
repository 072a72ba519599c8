//! Contest problems, and a tester of contestants' programs, for `tilehop judge`. Only the command should
//! depend on this crate: what it exports may change in any release. docs/contests.md lists the problems.
//!
//! ```text
//! catalogue or custom -> problem (input format, answer format) -> cases -> tester (runs a program) -> shrinking
//! ```

mod answer_format;
mod cases;
mod catalogue;
mod counterexamples;
mod custom;
mod input_format;
mod marked_token;
mod problem;
mod process_tree;
mod program;
mod scanner;
mod shrinking;
mod tester;

pub use cases::{Case, CaseKind, Cases};
pub use catalogue::{PROBLEMS, named};
pub use custom::{CUSTOM, CustomFormat};
pub use problem::Problem;
pub use program::{Program, ProgramRun};
pub use shrinking::shrink;
pub use tester::{FailedCase, Tester, Verdict};
