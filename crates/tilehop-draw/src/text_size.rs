//! How much room text needs. The fonts are the viewer's, so every width is an estimate.

use tilehop::Board;
use unicode_width::UnicodeWidthStr;

use crate::words::cut;

/// The font size of the cells' names.
pub const NAME_SIZE: f64 = 14.0;

/// About how wide `text` is, at this font size.
pub fn text_width(text: &str, size: f64) -> f64 {
    let broad = text.chars().filter(|c| "mwMW@&%<>".contains(*c)).count();
    size * (if text.is_ascii() { 0.64 } else { 0.54 } * text.width() as f64 + 0.3 * broad as f64)
}

/// A cell's name, shortened to fit beside the cell.
pub fn name(board: &Board, cell: usize) -> String {
    cut(&board.cell_name(cell), 12)
}

pub fn name_width(board: &Board, cell: usize) -> f64 {
    text_width(&name(board, cell), NAME_SIZE)
}
