//! What each command does with its task.

pub mod answer;
pub mod batch;
pub mod completions;
pub mod judge;
pub mod scramble;
pub mod solve;
pub mod tables;
