//! A record is a row of a table, or an object of JSON or Python. Its columns get roles from their [`Names`] and from the
//! values of one record, and then each record becomes an [`PuzzleEntry`].

mod columns;
mod entry;
mod names;
mod series;
mod settings;

use std::sync::Arc;

pub use self::columns::{ColumnRoles, Setup, is_whole_position, plain_stretches};
pub use self::entry::PuzzleEntry;
pub use self::names::{Names, Naming};
pub use self::settings::RowSettings;
use super::text::json::{self, Entries};
use super::text::lexer::normalised;
use crate::error::{InputError, PuzzleFault};

/// The keys of the last object, since the next one mostly has them too.
#[derive(Clone, Debug, Default)]
pub struct KeyCache(Option<Arc<Names>>);

impl KeyCache {
    pub fn names(&mut self, entries: &Entries) -> Arc<Names> {
        let keys = entries.iter().map(|(key, _)| key.as_str());
        self.0.take_if(|last| !last.are(keys.clone()));
        self.0.get_or_insert_with(|| Arc::new(Names::new(keys))).clone()
    }
}

/// The position in an object that stands for one, such as a goal. It may give its size, and nothing else that counts.
pub fn lone_position(entries: &Entries, setup: Setup) -> Result<String, InputError> {
    let values: Vec<_> = entries.iter().map(|(_, value)| json::as_field(value)).collect();
    let fields: Vec<&str> = values.iter().map(AsRef::as_ref).collect();
    let columns = Arc::new(Names::new(entries.iter().map(|(key, _)| key.as_str()))).keys(&fields, setup)?;
    let PuzzleEntry { start, goal, settings } = columns.entry(&fields)?;
    let size_line = settings.map_or(Some(String::new()), |settings| settings.as_size_line());
    match (goal, size_line) {
        (None, Some(size_line)) => Ok(size_line + &normalised(&start)),
        _ => Err(InputError::new(PuzzleFault::MoreThanPosition)),
    }
}
