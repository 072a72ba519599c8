//! `--format text`: results for a person.

use std::fmt::{self, Display};
use std::io::Write as _;

use anstyle::AnsiColor;
use tilehop::unstable::place;
use tilehop::{Answer, Content, Limit, Move, Outcome, Puzzle, Solution};
use tilehop_common::lists::{Spelling, has_distinct_tokens};
pub use tilehop_common::words::{counted, has_letters, roughly};
use tilehop_draw::words::{destination, grouped};

use super::drawing;
use super::json::Solutions;

/// The board, the verdict in colour, and the count.
fn heading(puzzle: &Puzzle, answer: &Answer, solutions: Solutions) -> String {
    let count = match (answer, solutions) {
        (Answer::Optimal(_), Some(Ok(count))) => format!("Shortest solutions: {count}\n"),
        (Answer::Optimal(_), Some(Err(limit))) => format!("Shortest solutions: not counted, as {limit}\n"),
        _ => String::new(),
    };
    format!("{}\n{}{count}", drawing::puzzle(puzzle), coloured_verdict(answer))
}

/// The verdict in colour and, where a limit stopped the work, what might get further.
pub fn coloured_verdict(answer: &Answer) -> String {
    let colour = match answer {
        Answer::Optimal(_) => AnsiColor::Green,
        Answer::Unsolvable(_) => AnsiColor::Red,
        Answer::Bounded(_) => AnsiColor::Yellow,
    };
    let style = colour.on_default();
    format!("{style}{}{style:#}\n{}", verdict(answer), advice(answer).unwrap_or_default())
}

fn advice(answer: &Answer) -> Option<String> {
    let Answer::Bounded(bounds) = answer else { return None };
    let remedy = match bounds.limit {
        Limit::Time => "A longer --time-limit, such as 10m or none,",
        Limit::Memory => "More --memory",
        Limit::Cancelled => "A run that is left to go on",
        _ => return None,
    };
    let prospect =
        if bounds.best.is_some() { "a shorter solution, or prove this one shortest" } else { "a solution" };
    Some(format!("{remedy} may find {prospect}.\n"))
}

/// The heading, the counts of a textbook method, and the moves.
pub fn page(puzzle: &Puzzle, outcome: &Outcome, solutions: Solutions, spelling: Spelling) -> String {
    let counts = outcome.expanded.zip(outcome.stored).map(|(expanded, stored)| {
        let [nodes, expanded, stored] = [outcome.nodes, expanded, stored].map(grouped);
        format!("Positions: {nodes} generated, {expanded} expanded, at most {stored} held at once\n")
    });
    heading(puzzle, &outcome.answer, solutions)
        + &counts.unwrap_or_default()
        + &moves(puzzle, &outcome.answer, spelling)
}

/// An empty line and the lists of the solution's moves, if it has any.
pub fn moves(puzzle: &Puzzle, answer: &Answer, spelling: Spelling) -> String {
    let solution = answer.solution().filter(|solution| solution.length() > 0);
    solution.map_or(String::new(), |solution| format!("\n{}", spelling.lists(puzzle, solution.moves())))
}

/// The start, the verdict and the moves, on one line.
pub fn line(out: &mut Vec<u8>, puzzle: &Puzzle, answer: &Answer, spelling: Spelling) {
    let _ = write!(out, "{}: {}", puzzle.start(), verdict(answer));
    if let Some(solution) = answer.solution().filter(|solution| solution.length() > 0) {
        let _ = write!(out, "; {}", spelling.brief(puzzle, solution.moves()));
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
    spelling: Spelling,
) {
    if number == 1 {
        let _ = writeln!(out, "{}", heading(puzzle, answer, solutions));
    }
    let _ =
        writeln!(out, "{number}. {}", spelling.brief(puzzle, answer.solution().map_or(&[], Solution::moves)));
}

/// What gives the words for a token's move in `puzzle`: "8 right", with its cell where the label does not say which.
pub fn move_namer(puzzle: &Puzzle) -> impl Fn(Move, &Content) -> String {
    let (board, is_distinct) = (puzzle.board(), has_distinct_tokens(puzzle));
    move |step, token| {
        let from = if is_distinct { String::new() } else { format!(" at {}", place(board, step.from())) };
        format!("{token}{from} {}", destination(board, step))
    }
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
