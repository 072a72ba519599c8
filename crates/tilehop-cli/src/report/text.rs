//! `--format text`: results for a person.

use std::collections::HashSet;
use std::fmt::{self, Display, Write as _};
use std::io::Write as _;

use anstyle::AnsiColor;
use tilehop::{Answer, Board, Content, Letters, Limit, Move, Puzzle, Solution};
pub use tilehop_common::words::{counted, has_letters, roughly};

use super::drawing;
use super::json::Solutions;

/// The board, the verdict in colour, and the count.
fn heading(puzzle: &Puzzle, answer: &Answer, solutions: Solutions) -> String {
    let count = match (answer, solutions) {
        (Answer::Optimal(_), Some(Ok(count))) => format!("Shortest solutions: {count}\n"),
        (Answer::Optimal(_), Some(Err(limit))) => format!("Shortest solutions: not counted, as {limit}\n"),
        _ => String::new(),
    };
    let colour = match answer {
        Answer::Optimal(_) => AnsiColor::Green,
        Answer::Unsolvable(_) => AnsiColor::Red,
        Answer::Bounded(_) => AnsiColor::Yellow,
    };
    let style = colour.on_default();
    format!("{}\n{style}{}{style:#}\n{count}", drawing::puzzle(puzzle, None), verdict(answer))
}

/// The heading and the moves.
pub fn page(puzzle: &Puzzle, answer: &Answer, solutions: Solutions, letters: Letters) -> String {
    let mut page = heading(puzzle, answer, solutions);
    if let Answer::Bounded(bounds) = answer {
        let prospect = if bounds.best.is_some() {
            "may find a shorter solution, or prove this one shortest"
        } else {
            "may find a solution"
        };
        let _ = match bounds.limit {
            Limit::Time => writeln!(page, "A longer --time-limit, such as 10m or none, {prospect}."),
            Limit::Memory => writeln!(page, "More --memory {prospect}."),
            Limit::Cancelled => writeln!(page, "A run that is left to go on {prospect}."),
            _ => Ok(()),
        };
    }
    let Some(solution) = answer.solution().filter(|solution| solution.length() > 0) else { return page };
    let (board, is_plain) = (puzzle.board(), has_one_blank(puzzle) && has_letters(puzzle.board()));
    let _ = writeln!(page, "\nTokens to push:{}", tokens(puzzle, solution));
    if has_letters(board) {
        let _ = writeln!(page, "Letters ({}): {}", convention(letters), spelled(board, solution, letters));
    }
    if !is_plain {
        page.push('\n');
        let digits = solution.length().to_string().len();
        for ((step, token), number) in pushes(puzzle, solution).zip(1..) {
            let (from, to) = (place(board, step.from()), place(board, step.to()));
            let _ = writeln!(page, "{number:>digits$}. token {token} from {from} to {to}");
        }
    }
    page
}

/// The start, the verdict and the moves, on one line.
pub fn line(out: &mut Vec<u8>, puzzle: &Puzzle, answer: &Answer, letters: Letters) {
    let _ = write!(out, "{}: {}", puzzle.start(), verdict(answer));
    if let Some(solution) = answer.solution().filter(|solution| solution.length() > 0) {
        out.extend(b"; ");
        brief(out, puzzle, solution, letters);
    }
    out.push(b'\n');
}

/// A line for one of many solutions, with the heading above the first.
pub fn one_of_all(
    out: &mut Vec<u8>,
    number: u64,
    puzzle: &Puzzle,
    answer: &Answer,
    solutions: Solutions,
    letters: Letters,
) {
    if number == 1 {
        let _ = writeln!(out, "{}", heading(puzzle, answer, solutions));
    }
    let _ = write!(out, "{number}. ");
    answer.solution().inspect(|solution| brief(out, puzzle, solution, letters));
    out.push(b'\n');
}

/// The moves in the shortest form that is unambiguous.
fn brief(out: &mut Vec<u8>, puzzle: &Puzzle, solution: &Solution, letters: Letters) {
    let _ = if solution.length() == 0 {
        write!(out, "no moves")
    } else if has_one_blank(puzzle) && has_letters(puzzle.board()) {
        write!(out, "{}: {}", convention(letters), spelled(puzzle.board(), solution, letters))
    } else if has_one_blank(puzzle) && has_distinct_tokens(puzzle) {
        write!(out, "tokens to push:{}", tokens(puzzle, solution))
    } else {
        let pairs: Vec<_> =
            solution.moves().iter().map(|step| format!("[{},{}]", step.from(), step.to())).collect();
        write!(out, "cells, from and to: [{}]", pairs.join(","))
    };
}

fn verdict(answer: &Answer) -> impl Display {
    let moves = |solution: &Solution| counted(solution.length() as u64, "move");
    fmt::from_fn(move |f| match answer {
        Answer::Optimal(shortest) => write!(f, "{}, proven shortest", moves(shortest.solution())),
        Answer::Unsolvable(reason) => write!(f, "unsolvable: {reason}"),
        Answer::Bounded(bounds) => {
            let (limit, least) = (bounds.limit, counted(bounds.lower, "move"));
            match &bounds.best {
                Some(best) => {
                    write!(
                        f,
                        "{}, not proven shortest: {limit}; any solution has at least {least}",
                        moves(best)
                    )?;
                    bounds
                        .proof_time
                        .map_or(Ok(()), |time| write!(f, "; a proof would take {}", roughly(time)))
                }
                None => write!(f, "no solution given: {limit}; any solution has at least {least}"),
            }
        }
    })
}

/// Each move, with the token that makes it.
fn pushes<'a>(puzzle: &'a Puzzle, solution: &'a Solution) -> impl Iterator<Item = (Move, &'a Content)> {
    let mut cells: Vec<&Content> = puzzle.start().cells().iter().collect();
    solution.moves().iter().map(move |&step| {
        cells.swap(step.from(), step.to());
        (step, cells[step.to()])
    })
}

fn tokens(puzzle: &Puzzle, solution: &Solution) -> impl Display {
    fmt::from_fn(|f| pushes(puzzle, solution).try_for_each(|(_, token)| write!(f, " {token}")))
}

fn spelled(board: &Board, solution: &Solution, letters: Letters) -> String {
    solution.moves().iter().filter_map(|&step| letters.of(board, step)).collect()
}

fn convention(letters: Letters) -> &'static str {
    match letters {
        Letters::Tile => "the way each tile slides",
        Letters::Blank => "the way the blank goes",
    }
}

fn place(board: &Board, cell: usize) -> String {
    match board.shape().rectangle() {
        Some((_, columns)) => format!("row {} column {}", cell / columns + 1, cell % columns + 1),
        None => format!("cell {}", board.cell_name(cell)),
    }
}

fn has_one_blank(puzzle: &Puzzle) -> bool {
    puzzle.start().cells().iter().filter(|&content| *content == Content::Blank).count() == 1
}

fn has_distinct_tokens(puzzle: &Puzzle) -> bool {
    let mut seen = HashSet::new();
    puzzle.start().cells().iter().filter_map(Content::label).all(|label| seen.insert(label))
}
