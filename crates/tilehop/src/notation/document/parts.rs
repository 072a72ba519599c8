//! The texts of a start and a goal.

use crate::error::Note;
use crate::notation::text::{Draft, Excerpt};

pub struct Parts<'a> {
    pub start: Draft<'a>,
    pub goal: Option<Draft<'a>>,
    /// What the user should be told of how they were found.
    pub notes: Vec<Note>,
}

impl<'a> Parts<'a> {
    pub fn new(start: Excerpt<'a>, goal: Option<Excerpt<'a>>) -> Self {
        Self { start: start.into(), goal: goal.map(Draft::from), notes: Vec::new() }
    }
}
