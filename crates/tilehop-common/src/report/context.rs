//! What surrounds a result: its wording, its notes and its id.

use tilehop::Message;
use tilehop_base::words::Wording;

/// What every report needs besides its result.
#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    /// How to word its reason.
    pub wording: Wording,
    /// The notes on the reading, in that wording.
    pub notes: &'a [String],
    /// The name of a row of a batch.
    pub id: Option<&'a str>,
}

impl<'a> Context<'a> {
    /// The context of a puzzle by itself.
    pub fn new(wording: Wording, notes: &'a [String]) -> Self {
        Self { wording, notes, id: None }
    }
}

/// `notes` in a `wording`.
pub fn worded(notes: &[Message], wording: Wording) -> Vec<String> {
    notes.iter().map(|note| wording.text(note)).collect()
}
