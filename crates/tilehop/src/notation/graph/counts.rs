//! The first lines of a list of edges, where they count its cells and edges as judges' inputs do.

use super::mentions::Mentions;
use crate::model::MAX_CELLS;

/// Whether the first `lines` count the `cells` that are mentioned `below` them. The caller has checked any
/// count of `edges`. If the lines count cells that no edge mentions, those are added.
pub fn are_counts(
    cells: usize,
    edges: Option<usize>,
    lines: usize,
    below: &mut Mentions,
    notes: &mut Vec<String>,
) -> bool {
    let subject = match (edges, lines) {
        (Some(edges), 1) => format!("the first line, `{cells} {edges}`, is"),
        (Some(edges), _) => format!("the first two lines, `{cells}` and `{edges}`, are"),
        (None, _) => format!("the first line, `{cells}`, is"),
    };
    let taken =
        format!("{subject} taken to count the cells{}", if edges.is_some() { " and the edges" } else { "" });
    if below.names().len() == cells {
        notes.push(format!("{taken}; if that is wrong, move the line down"));
        return true;
    }
    let Some((numbers, edges)) = below.numbers().filter(|_| cells <= MAX_CELLS).zip(edges) else {
        return false;
    };
    let first = usize::from(!numbers.contains(&0));
    if !numbers.iter().all(|&number| (first as i128..(first + cells) as i128).contains(&number)) {
        return false;
    }
    let unmentioned = [cells, edges].iter().filter(|count| !below.has(&count.to_string())).count();
    let is_edge = lines == 1 && cells != edges && below.names().len() + unmentioned == cells;
    notes.push(if is_edge {
        format!("{subject} taken as an edge; if it counts cells and edges, list each cell that has no edge")
    } else {
        format!("{taken}, so some cells have no edge")
    });
    !is_edge && below.add_numbered(first..first + cells).is_ok()
}
