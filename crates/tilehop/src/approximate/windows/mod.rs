//! Shortens a solution by solving *windows* of it again. A window is a run of consecutive moves, and the
//! positions at its ends make a small puzzle. [`split`] cuts the windows out. A [`round`] solves the
//! [`ending`] by IDA*, and then every window by beam search.

mod ending;
mod round;
mod split;

pub use round::WindowRound;
