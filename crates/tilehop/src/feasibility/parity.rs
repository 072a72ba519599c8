//! The parity that a bipartite board with one blank keeps.

use crate::model::{BLANK, Task};

/// If the start has the wrong parity, the cells of two tokens whose swap would right it. Repeated
/// tokens can swap unseen, so they have both parities.
pub(super) fn mismatch(task: Task) -> Option<(usize, usize)> {
    let mut home = vec![usize::MAX; task.cells()];
    for (cell, &colour) in task.goal.iter().enumerate() {
        if std::mem::replace(&mut home[colour as usize], cell) != usize::MAX {
            return None;
        }
    }
    let mut target: Vec<usize> = task.start.iter().map(|&colour| home[colour as usize]).collect();
    let mut is_odd = false;
    for cell in 0..target.len() {
        while target[cell] != cell {
            let other = target[cell];
            target.swap(cell, other);
            is_odd = !is_odd;
        }
    }
    let mut tokens = (0..task.cells()).rev().filter(|&cell| task.start[cell] != BLANK);
    (task.parity()? != is_odd).then(|| tokens.next().zip(tokens.next()))?
}
