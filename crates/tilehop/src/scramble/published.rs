//! How far from its goal a position can be, on grids where that is published and too costly to count.
//! It serves only to refuse a distance at once.

use crate::model::Task;

/// The shorter side, the longer, and the most moves, with distinct tokens and one blank whose goal
/// is a corner. From the OEIS: A346736, A355560, A346737 and A089484.
const KNOWN_MAXIMA: [(usize, usize, u64); 4] = [(2, 7, 108), (2, 8, 140), (3, 5, 84), (4, 4, 80)];
/// The side of a square, and moves that always suffice: Ben Whitmore's bounds of 2018, in A087725.
const UPPER_BOUNDS: [(usize, u64); 6] = [(5, 205), (6, 405), (7, 716), (8, 1164), (9, 1780), (10, 2587)];

/// The most slides on 4x4, with a blank whose goal is a corner. Norskog published it in 2010.
const MAX_SLIDES_ON_4X4: u64 = 43;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Farthest {
    Exactly(u64),
    AtMost(u64),
}

pub(super) fn farthest(task: Task) -> Option<Farthest> {
    let (rows, columns) = task.graph.as_grid()?;
    let blank = task.blanks().next().filter(|_| task.counts().iter().all(|&count| count == 1))?;
    let from_edge = |at: usize, length: usize| at.min(length - 1 - at) as u64;
    // A goal's blank that is elsewhere can walk to a corner and back, but on 4x4 the maximum is
    // known to be the same (A090164, A090165).
    let detour = from_edge(blank / columns, rows) + from_edge(blank % columns, columns);
    if task.cost.is_slides() && (rows, columns) == (4, 4) {
        let most = MAX_SLIDES_ON_4X4 + detour;
        return Some(if detour == 0 { Farthest::Exactly(most) } else { Farthest::AtMost(most) });
    }
    let detour = if (rows, columns) == (4, 4) { 0 } else { detour };
    let sides = (rows.min(columns), rows.max(columns));
    match KNOWN_MAXIMA.iter().find(|&&(short, long, _)| (short, long) == sides) {
        Some(&(_, _, moves)) if detour == 0 && task.cost.is_unit() => Some(Farthest::Exactly(moves)),
        Some(&(_, _, moves)) => Some(Farthest::AtMost(moves + detour)),
        None => UPPER_BOUNDS
            .iter()
            .find(|&&(side, _)| (side, side) == sides)
            .map(|&(_, moves)| Farthest::AtMost(moves + detour)),
    }
}
