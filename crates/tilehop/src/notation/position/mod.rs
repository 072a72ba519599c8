//! One position. People put headers, labels and other marks around their boards, and any of those
//! would pass for tokens. So a text has several candidate readings, and [`choose`] picks one by a
//! single test, whether the reading is plain. That reading is solved only if something can [`confirm`] it.

mod candidates;
mod change;
mod choice;
mod code;
mod confirmation;
mod likeness;
mod margins;
pub mod plainness;
mod questions;
mod reading;

mod respellings;
pub mod title;

pub use self::choice::{choose, choose_literally};
pub use self::confirmation::{GoalGiven, confirm};
pub use self::likeness::count_up;
pub use self::reading::{Context, Read, Reading, mark_for_any, square_side};
