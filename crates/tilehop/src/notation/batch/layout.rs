//! How a batch is laid out.

use super::blocks::BlockSpacing;
use crate::notation::record::ColumnRoles;

#[derive(Clone, Debug, Default)]
pub enum Layout {
    #[default]
    Lines,
    /// Each line begins with its puzzle's id.
    NumberedLines,
    Table {
        columns: ColumnRoles,
        /// Whether each row begins with a name for which the header has no field, as R writes it.
        has_row_names: bool,
    },
    Blocks(BlockSpacing),
    /// One JSON text holds all the rows. A record is an id and a value.
    Json,
}
