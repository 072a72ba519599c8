//! One position. People put headers, labels and other marks around their boards, and any of those
//! would pass for tokens. So a text has several candidate readings, and [`choose`] picks one by a
//! single test, whether the reading is plain.

mod candidates;
mod change;
mod choice;
mod code;
mod likeness;
mod margins;
pub mod plainness;
mod questions;
mod reading;
mod remarks;
mod respellings;
pub mod title;

pub use self::choice::{choose, choose_literally};
pub use self::reading::{Context, Read, Reading, square_side};
