//! Tokens of one colour, with no others on the board. Their cheapest matching is a shortest solution, whatever their weight.
//!
//! Follow its flow from a cell that only sends, which has a token, to one that only receives, which is blank. Somewhere
//! on the way a token has a blank ahead, and that move leaves a flow that costs 1 less.

use crate::model::{ANY, CellBfs, Colour, Move, Task};
use crate::runtime::{Budget, Limit, MAX_MOVES};
use crate::search::heuristics::Unfinished;
use crate::search::matching::{FlowArc, Matching};

/// The colour of the tokens, if they all have one.
pub(crate) fn only_colour(task: Task) -> Option<Colour> {
    let mut colours = task.tokens().map(|cell| task.start[cell]);
    colours.next().filter(|&first| colours.all(|colour| colour == first))
}

/// The fewest moves that would bring the tokens of `colour` to the goal if there were no others, or `None` if no
/// moves would.
pub(crate) fn solve(task: Task, colour: Colour, budget: Budget) -> Result<Option<Vec<Move>>, Unfinished> {
    let mut tokens = task.tokens().filter(|&cell| task.start[cell] == colour);
    if let (Some(token), None) = (tokens.next(), tokens.next()) {
        return Ok(lone_path(task, token));
    }
    let mut matching = Matching::new(task, colour, budget)?;
    let solved = matching.solve(usize::MAX);
    let length = matching.lower_bound().max(0) as u64;
    let unfinished = |limit| Unfinished { limit, lower_bound: length * task.cost.weight(colour) };
    if !solved.map_err(unfinished)? {
        return Ok(None);
    }
    play(task, colour, matching, length as usize, budget).map(Some).map_err(unfinished)
}

/// The matching of the one token of its colour, which is on `cell`, is a shortest path.
fn lone_path(task: Task, cell: usize) -> Option<Vec<Move>> {
    let colour = task.start[cell];
    let mut bfs = CellBfs::new(task.graph);
    let wanted = if task.goal.contains(&colour) { colour } else { ANY };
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
    let mut moves = Vec::with_capacity(length);
    let mut changed = Vec::from_iter((0..task.cells()).rev());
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
