//! One module for each command.

pub mod batch;
pub mod census;
pub mod check;
pub mod completions;
pub mod explain;
pub mod hint;
pub mod judge;
pub mod review;
pub mod scramble;
pub mod solve;
pub mod tables;
