//! First moves that a symmetry of the task makes needless.
//!
//! A symmetry of the board is one of the task if it maps both the start and the goal to themselves, with the colours
//! renamed. It then maps each solution to another. So the first shortest solution, which all other pruning keeps too,
//! does not begin with a move whose image comes earlier.

use crate::model::{ANY, BLANK, Colour, Task};

/// The cells from which no token need make the first move, by some `symmetries` of the board. With several blanks
/// there are none.
pub(crate) fn mirrored_first_moves(task: Task, symmetries: &[Vec<u8>]) -> Vec<usize> {
    let (Some(blank), 1) = (task.blanks().next(), task.blanks().count()) else { return Vec::new() };
    let own =
        Vec::from_iter(symmetries.iter().filter(|map| usize::from(map[blank]) == blank && keeps(task, map)));
    let cells = task.graph.adjacent(blank);
    let has_earlier_image =
        |&at: &usize| own.iter().any(|map| cells[..at].contains(&map[usize::from(cells[at])].into()));
    (0..cells.len()).filter(has_earlier_image).map(|at| cells[at].into()).collect()
}

/// Whether one renaming of the colours undoes `map` in both the start and the goal. A renaming that does is one to
/// one, since the same colours are there afterwards.
fn keeps(task: Task, map: &[u8]) -> bool {
    let mut renamed: Vec<(Colour, Colour)> = vec![(BLANK, BLANK), (ANY, ANY)];
    let mut pairs = [task.start, task.goal]
        .into_iter()
        .flat_map(|cells| cells.iter().zip(map).map(|(&own, &image)| (own, cells[usize::from(image)])));
    pairs.all(|pair| match renamed.iter().find(|known| known.0 == pair.0) {
        Some(&known) => known == pair,
        None => {
            renamed.push(pair);
            true
        }
    })
}
