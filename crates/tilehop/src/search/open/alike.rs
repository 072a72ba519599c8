//! Tokens of one colour, with no others on the board. Their cheapest matching is a shortest solution.
//!
//! Follow its flow from a cell that only sends, which has a token, to one that only receives, which is blank. Somewhere
//! on the way a token has a blank ahead, and that move leaves a flow that costs 1 less.

use super::matching::{FlowArc, Matching};
use crate::model::{ANY, CellBfs, Colour, Move, Task};
use crate::runtime::{Budget, Limit, MAX_MOVES};

/// The colour of the tokens, if they all have one.
pub(crate) fn only_colour(task: Task) -> Option<Colour> {
    let mut colours = task.tokens().map(|cell| task.start[cell]);
    colours.next().filter(|&first| colours.all(|colour| colour == first))
}

/// The fewest moves that would bring the tokens of `colour` to the goal if there were no others, or `None` if no
/// moves would. A limit comes with a lower bound on their number.
pub(crate) fn solve(task: Task, colour: Colour, budget: Budget) -> Result<Option<Vec<Move>>, (Limit, u64)> {
    let mut tokens = task.tokens().filter(|&cell| task.start[cell] == colour);
    if let (Some(token), None) = (tokens.next(), tokens.next()) {
        return Ok(lone_path(task, token));
    }
    let mut matching = Matching::new(task, colour, budget).map_err(|limit| (limit, 0))?;
    let (solved, bound) = (matching.solve(usize::MAX), matching.lower_bound().max(0) as usize);
    let moves = solved
        .and_then(|is_solved| is_solved.then(|| play(task, colour, matching, bound, budget)).transpose());
    moves.map_err(|limit| (limit, bound as u64))
}

/// The matching of the one token of its colour, which is on `cell`, is a shortest path.
fn lone_path(task: Task, cell: usize) -> Option<Vec<Move>> {
    let (colour, mut bfs) = (task.start[cell], CellBfs::new(task.graph));
    let wanted = *[ANY, colour].get(task.goal.iter().filter(|&&wants| wants == colour).count())?;
    let end = bfs.find([cell], |_| true, |end| task.goal[end] == wanted)?;
    Some(bfs.path_between(cell, end).windows(2).map(|step| Move::new(step[0], step[1])).collect())
}

fn play(
    task: Task,
    colour: Colour,
    mut matching: Matching,
    length: usize,
    budget: Budget,
) -> Result<Vec<Move>, Limit> {
    if length > MAX_MOVES {
        return Err(Limit::Length);
    }
    // The solution is copied once, to be replayed.
    let _reserved = budget.memory.reserve(2 * length * size_of::<Move>())?;
    let mut has_token: Vec<bool> = task.start.iter().map(|&has| has == colour).collect();
    let (mut moves, mut changed) = (Vec::with_capacity(length), Vec::from_iter((0..task.cells()).rev()));
    while let Some(cell) = changed.pop() {
        // A token looks for a blank that it flows to, and a blank for a token that flows to it.
        let sign = if has_token[cell] { 1 } else { -1 };
        let is_move = |&arc: &usize| {
            let FlowArc { head, flow, .. } = matching.arcs[arc];
            sign * flow > 0 && has_token.get(head as usize) == Some(&!has_token[cell])
        };
        if let Some(arc) = matching.arcs_from(cell).find(is_move) {
            let other = matching.arcs[arc].head as usize;
            let (from, to) = if has_token[cell] { (cell, other) } else { (other, cell) };
            matching.add_flow(arc, -sign);
            has_token.swap(from, to);
            moves.push(Move::new(from, to));
            changed.extend([from, to]);
        }
        matching.spend(matching.arcs_from(cell).len())?;
    }
    Ok(moves)
}
