//! The first lines of a list of edges, where they count its cells and edges as judges' inputs do.

use super::mentions::Mentions;
use crate::error::Note;
use crate::model::MAX_CELLS;

/// What the first lines of a graph are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FirstLines {
    Counts,
    Cells,
    /// As counts and as an edge they give the same number of cells.
    Either,
}

/// Whether the first `lines` count the `cells` that are mentioned `below` them. The caller has checked any
/// count of `edges`. If the lines count cells that no edge mentions, those are added.
pub fn judge_counts(
    cells: usize,
    edges: Option<usize>,
    lines: usize,
    below: &mut Mentions,
    notes: &mut Vec<Note>,
) -> FirstLines {
    let note = edges.map_or(Note::CellCount { cells }, |edges| Note::CellAndEdgeCounts { cells, edges });
    if below.names().len() == cells {
        notes.push(note);
        return FirstLines::Counts;
    }
    let Some((numbers, edges)) = below.numbers().filter(|_| cells <= MAX_CELLS).zip(edges) else {
        return FirstLines::Cells;
    };
    let first = usize::from(!numbers.contains(&0));
    if !numbers.iter().all(|&number| (first as i128..(first + cells) as i128).contains(&number)) {
        return FirstLines::Cells;
    }
    let unmentioned = [cells, edges].iter().filter(|count| !below.has(&count.to_string())).count();
    if lines == 1 && cells != edges && below.names().len() + unmentioned == cells {
        return FirstLines::Either;
    } else if below.add_numbered(first..first + cells).is_err() {
        return FirstLines::Cells;
    }
    notes.extend([note, Note::CellsWithoutEdges]);
    FirstLines::Counts
}
