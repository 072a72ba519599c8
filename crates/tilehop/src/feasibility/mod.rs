//! Whether a puzzle is solvable, and why, without search.

mod parity;

use crate::model::{BLANK, Content, Puzzle};
use crate::outcome::Reason;

/// Why the puzzle is solvable or is not, where that can be told without search.
pub(crate) fn verdict(puzzle: &Puzzle) -> Option<Result<&'static str, Reason>> {
    let task = puzzle.task();
    let (rows, _) = task.graph.as_grid().filter(|_| task.blanks().count() == 1 && !task.is_partial())?;
    let token = |cell: usize| -> &Content { &puzzle.start().cells()[puzzle.board_cell(cell)] };
    if rows == 1 {
        let tokens = |colours: &'_ [u32]| {
            (0..colours.len()).filter(|&cell| colours[cell] != BLANK).collect::<Vec<_>>()
        };
        let misplaced = tokens(task.start)
            .into_iter()
            .zip(tokens(task.goal))
            .find(|&(a, b)| task.start[a] != task.goal[b]);
        return Some(misplaced.map_or(Ok("the tokens are in the goal's order"), |(cell, _)| {
            Err(Reason(format!(
                "tokens in one line cannot pass each other, and {} is out of order",
                token(cell)
            )))
        }));
    }
    Some(match parity::mismatch(task) {
        None => Ok("the parity of the start is that of the goal"),
        Some((a, b)) => Err(Reason(format!(
            "every move swaps the blank with a token and changes the colour of the blank's square, so the number \
             of swaps to the goal and the blank's distance from its goal are both even or both odd; here they are \
             not. Swapping the tokens {} and {} would make it solvable",
            token(a),
            token(b)
        ))),
    })
}
