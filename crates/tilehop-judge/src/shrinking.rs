//! Making an input on which a program fails smaller.
//!
//! A failure is easy to follow if either answer is small. Where the program's is too large, it misses a move of the
//! right solution, so the start and the goal go along that solution. Where it is too small, the program makes a move
//! that does not exist, and its path is not known. So the ends go by single moves, and by *jumps*, in which the
//! blank trades places with any token, for as long as the program's answer falls.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use tilehop::{Board, Content, Move, Position, Puzzle, Shape};
use tilehop_base::message;
use tilehop_common::failure::Result;

use crate::program::Termination;
use crate::tester::{FailedCase, Tester};

/// An input of several puzzles is tried without each of at most this many parts, so that a long one shrinks quickly.
const MAX_DROPPED_PARTS: usize = 4;
/// Shrinking gives up after this long, since a slow program may take seconds for each try.
const MAX_SHRINKING_TIME: Duration = Duration::from_secs(120);
/// Jumps are tried on boards of up to this many cells, and where the result is within this many moves of its goal.
/// Beyond that, finding the right answer could take long.
const MAX_JUMP_CELLS: usize = 25;
const MAX_JUMP_DISTANCE: u64 = 45;
/// A jump is also tried after up to this many moves from the goal, which bring the blank to most cells of 3x3.
const MOVES_BEFORE_JUMP: usize = 2;

/// A failure is smaller if these are, in this order. An answer that is no number counts as the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct FailureSize {
    puzzles: usize,
    smaller_answer: u64,
    right_answer: u64,
    edges: usize,
}

/// Replaces `failure` by a smaller failing case until none is found. After an error, `failure` is still a
/// case on which the program fails.
pub fn shrink(tester: &mut Tester, failure: &mut FailedCase) -> Result<()> {
    let started = Instant::now();
    let mut tried = HashSet::new();
    // Every try that fails would take the whole time limit.
    'smaller: while failure.run.termination != Termination::TimedOut {
        let size = size_of_failure(tester, failure)?;
        for (puzzles, is_jump) in candidates(tester, failure, size)? {
            if started.elapsed() > MAX_SHRINKING_TIME {
                let time = humantime::format_duration(MAX_SHRINKING_TIME).to_string();
                return Err(message!(
                    "time-limit",
                    [time],
                    "the search for one was stopped after {time}",
                    "寻找在 {time} 后停止了"
                )
                .into());
            } else if is_legal(tester, &puzzles, is_jump)?
                && tried.insert(tester.problem.input(&puzzles))
                && let Some(other) =
                    tester.judge(puzzles)?.filter(|other| other.run.termination != Termination::TimedOut)
                && size_of_failure(tester, &other)? < size
            {
                *failure = FailedCase { is_shrunk: true, ..other };
                continue 'smaller;
            }
        }
        break;
    }
    Ok(())
}

fn size_of_failure(tester: &mut Tester, failure: &FailedCase) -> Result<FailureSize> {
    let puzzle = &failure.puzzles[failure.first_wrong];
    let format = tester.problem.answer_format;
    let right_answer = format.solve(puzzle, &mut tester.batch)?.map_or(u64::MAX, |moves| moves.len() as u64);
    let smaller_answer = format.claimed(&failure.run.output).unwrap_or(u64::MAX).min(right_answer);
    Ok(FailureSize {
        puzzles: failure.puzzles.len(),
        smaller_answer,
        right_answer,
        edges: puzzle.board().edges().count(),
    })
}

/// The inputs to try, the most promising first, each with whether a jump made it.
fn candidates(
    tester: &mut Tester,
    failure: &FailedCase,
    size: FailureSize,
) -> Result<Vec<(Vec<Puzzle>, bool)>> {
    let [puzzle] = &failure.puzzles[..] else {
        let all = &failure.puzzles;
        let part = all.len().div_ceil(MAX_DROPPED_PARTS);
        let without = |first: usize| [&all[..first], &all[all.len().min(first + part)..]].concat();
        let alone = vec![all[failure.first_wrong].clone()];
        return Ok([alone]
            .into_iter()
            .chain((0..all.len()).step_by(part).map(without))
            .map(|puzzles| (puzzles, false))
            .collect());
    };
    let mut tries = Vec::new();
    if (2..size.right_answer).contains(&size.smaller_answer) {
        tries = along_unknown_path(puzzle)?;
    }
    let moves = tester.problem.answer_format.solve(puzzle, &mut tester.batch)?.unwrap_or_default();
    let others = along_solution(puzzle, &moves)?.into_iter().chain(with_fewer_edges(puzzle)?);
    Ok(tries
        .into_iter()
        .chain(others.map(|puzzle| (puzzle, false)))
        .map(|(puzzle, is_jump)| (vec![puzzle], is_jump))
        .collect())
}

/// Parts of the solution, the shortest first: its single moves, and then its endings and its beginnings.
fn along_solution(puzzle: &Puzzle, moves: &[Move]) -> Result<Vec<Puzzle>> {
    let last = moves.len();
    let position = |made: usize| puzzle.replay(&moves[..made]);
    let ends = (0..last).flat_map(|length| [(last - length, last), (0, length)]);
    let mut parts: Vec<(usize, usize)> = (1..last).map(|made| (made, made + 1)).chain(ends).collect();
    parts.sort_by_key(|&(first, end)| end - first);
    let part = |(first, end): (usize, usize)| {
        let goal = if end == last { puzzle.goal().clone() } else { position(end)? };
        Ok(Puzzle::new(puzzle.board().clone(), position(first)?, goal)?)
    };
    parts.into_iter().filter(|&(_, end)| end == last || !is_partial(puzzle)).map(part).collect()
}

/// Puzzles that are one jump, or one of the program's moves from this one, each with whether a jump made it.
fn along_unknown_path(puzzle: &Puzzle) -> Result<Vec<(Puzzle, bool)>> {
    let between =
        |start: &Position, goal: &Position| Puzzle::new(puzzle.board().clone(), start.clone(), goal.clone());
    let neighbours = |position: &Position| -> Result<Vec<Position>> {
        let here = puzzle.with_start(position.clone())?;
        here.legal_moves().into_iter().map(|step| Ok(here.replay(&[step])?)).collect()
    };
    let start = puzzle.start();
    let goal = puzzle.goal();
    let mut tries = Vec::new();
    let mut add = |start: &Position, goal: &Position, is_jump| {
        between(start, goal).map(|puzzle| tries.push((puzzle, is_jump)))
    };
    if !is_partial(puzzle) {
        let mut near = vec![goal.clone()];
        for _ in 0..=MOVES_BEFORE_JUMP {
            near.iter().flat_map(jumps).try_for_each(|jumped| add(&jumped, goal, true))?;
            near = near.iter().map(neighbours).collect::<Result<Vec<_>>>()?.concat();
        }
        neighbours(goal)?.iter().try_for_each(|other| add(start, other, false))?;
    }
    neighbours(start)?.iter().try_for_each(|other| add(other, goal, false))?;
    jumps(start).iter().try_for_each(|other| add(other, goal, true))?;
    if !is_partial(puzzle) {
        jumps(goal).iter().try_for_each(|other| add(start, other, true))?;
    }
    Ok(tries)
}

/// The positions that one jump leads to, with jumps between cells whose numbers are near each other first.
fn jumps(position: &Position) -> Vec<Position> {
    let cells = if position.cells().len() <= MAX_JUMP_CELLS { position.cells() } else { &[] };
    let blanks = (0..cells.len()).filter(|&cell| cells[cell] == Content::Blank);
    let tokens = || (0..cells.len()).filter(|&cell| cells[cell].label().is_some());
    let mut pairs: Vec<(usize, usize)> =
        blanks.flat_map(|blank| tokens().map(move |token| (blank, token))).collect();
    pairs.sort_by_key(|&(blank, token)| blank.abs_diff(token));
    let jumped = |(blank, token): (usize, usize)| {
        let mut cells = cells.to_vec();
        cells.swap(blank, token);
        Position::new(cells)
    };
    pairs.into_iter().map(jumped).collect()
}

fn with_fewer_edges(puzzle: &Puzzle) -> Result<Vec<Puzzle>> {
    let without = |dropped: (usize, usize)| {
        let edges: Vec<_> = puzzle.board().edges().filter(|&edge| edge != dropped).collect();
        let board = Board::from_edges(puzzle.board().cells(), &edges)?;
        Ok(Puzzle::new(board, puzzle.start().clone(), puzzle.goal().clone())?)
    };
    let is_small_graph = puzzle.board().shape() == Shape::Graph && puzzle.board().cells() <= MAX_JUMP_CELLS;
    puzzle.board().edges().filter(|_| is_small_graph).map(without).collect()
}

fn is_partial(puzzle: &Puzzle) -> bool {
    puzzle.goal().cells().contains(&Content::Any)
}

/// Whether the problem has such an input. In some the goal or the board is fixed, or the start decides the goal.
fn is_legal(tester: &mut Tester, puzzles: &[Puzzle], is_jump: bool) -> Result<bool> {
    let ([puzzle], problem) = (puzzles, tester.problem) else { return Ok(true) };
    let mut is_same = false;
    let compare = |_, read: Puzzle| {
        is_same = (read.start(), read.goal()) == (puzzle.start(), puzzle.goal())
            && read.board().edges().eq(puzzle.board().edges());
        Ok(())
    };
    Ok(problem.read(&problem.input(puzzles), compare).is_ok()
        && is_same
        && (!is_jump || tester.batch.solve_within(puzzle, MAX_JUMP_DISTANCE)?.is_some())
        && problem.answer(1, puzzle, &mut tester.batch)?.1)
}
