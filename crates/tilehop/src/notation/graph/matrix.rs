//! Adjacency matrices, with or without the names of the cells above and beside them.

use super::mentions::{Mentions, is_number};
use super::rows::Row;
use crate::error::{GraphFault, InputError, Word};
use crate::notation::text::lexer::whole_float;
use crate::notation::text::{At, Watch};

/// A smaller matrix, two rows of two numbers, could as well be two edges.
const MIN_MATRIX_CELLS: usize = 3;

/// The cells' names, and how many rows and fields stand above and before the entries.
struct Frame {
    names: Vec<String>,
    above: usize,
    before: usize,
}

impl Frame {
    /// The frame of a matrix of `count` rows in all, which begin with `first` and `second`.
    fn of(first: &Row, second: Option<&Row>, count: usize) -> Option<Self> {
        let numbered = |cells: usize| (0..cells).map(|cell| cell.to_string()).collect();
        let (names, above, before) = match (first.width(), second.map(Row::width)) {
            (1, Some(next)) if next + 1 == count && first.get(0).parse() == Ok(next) => {
                (numbered(next), 1, 0)
            }
            (cells, _) if cells == count && first.names().all(is_number) => (numbered(cells), 0, 0),
            (cells, Some(next)) if count - 1 <= cells && cells <= next && next <= count => {
                (first.names().skip(cells + 1 - count).map(String::from).collect(), 1, next + 1 - count)
            }
            (cells, _) if cells == count + 1 => (Vec::new(), 0, 1),
            _ => return None,
        };
        Some(Self { names, above, before })
    }
}

/// Whether the `rows` can only be a matrix: a square of 0 and 1 that is too wide for edges.
pub fn shows_itself<'a, R: Iterator<Item = Result<Row<'a>, InputError>>>(rows: impl Fn() -> R) -> bool {
    let is_bit = |entry: &str| matches!(entry.parse().ok().or(whole_float(entry)), Some(0 | 1));
    let is_entries = |row: &Row| row.names().count() >= MIN_MATRIX_CELLS && row.names().skip(1).all(is_bit);
    let top: Vec<Row> = rows().take(2).flatten().collect();
    top.get(1).is_some_and(is_entries)
        && rows().skip(1).all(|row| row.is_ok_and(|row| is_entries(&row)))
        && Frame::of(&top[0], top.get(1), rows().count()).is_some()
}

pub fn read<'a, R: Iterator<Item = Result<Row<'a>, InputError>>>(
    rows: impl Fn() -> R,
    watch: &Watch,
) -> Result<Mentions, InputError> {
    let top: Vec<Row> = rows().take(2).collect::<Result<_, _>>()?;
    let count: usize = rows().count();
    let Some(first) = top.first() else { return Ok(Mentions::new(watch)) };
    let Some(Frame { mut names, above, before }) = Frame::of(first, top.get(1), count) else {
        return Err(first.place.error(GraphFault::OblongMatrix { rows: count, columns: first.width() }));
    };
    if names.is_empty() {
        names = rows().flatten().filter_map(|row| row.names().next().map(String::from)).collect();
    }
    let mut mentions = Mentions::new(watch);
    let mut arcs = Vec::new();
    for (cell, name) in names.iter().enumerate() {
        if mentions.cell(name).at(&first.place)? != cell {
            return Err(first.place.error(GraphFault::SameName { name: Word::new(name) }));
        }
    }
    for (cell, row) in rows().skip(above).enumerate() {
        let row = row?;
        let label = row.head();
        if row.width() != before + names.len() {
            let columns = row.width().saturating_sub(before);
            return Err(row.place.error(GraphFault::UnevenMatrix { columns, rows: names.len() }));
        } else if before == 1 && label != names[cell] && mentions.has(label) && !is_number(label) {
            let fault = GraphFault::RowOutOfOrder { row: Word::new(label), column: Word::new(&names[cell]) };
            return Err(row.place.error(fault));
        }
        let entries = row.names().skip(before).enumerate();
        for (other, entry) in entries.filter(|(_, entry)| entry.parse() != Ok(0.0)) {
            if !entry.parse().is_ok_and(f64::is_finite) {
                return Err(row.place.error(GraphFault::NotEntry { text: Word::new(entry) }));
            }
            mentions.weigh(entry, &row.place);
            mentions.edge(cell, other).at(&row.place)?;
            arcs.push((cell, other));
        }
    }
    // The arcs were found in ascending order.
    let Some(&(a, b)) = arcs.iter().find(|&&(a, b)| arcs.binary_search(&(b, a)).is_err()) else {
        return Ok(mentions);
    };
    Err(InputError::new(GraphFault::OneWayMatrix { from: Word::new(&names[a]), to: Word::new(&names[b]) }))
}
