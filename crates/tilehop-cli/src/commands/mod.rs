//! One module for each command.

pub mod batch;
pub mod check;
pub mod solve;
pub mod tables;
