//! `--format text`: results for a person.

use std::fmt::{self, Display};
use std::io::Write as _;

use anstyle::AnsiColor;
use tilehop::unstable::place;
use tilehop::{Answer, Content, Limit, Move, Outcome, Puzzle, Solution};
use tilehop_common::costs::{at_least, best, extent};
use tilehop_common::lists::{Spelling, has_distinct_tokens};
pub use tilehop_common::words::{counted, has_letters, roughly};
use tilehop_draw::words::{grouped, way};

use super::drawing;
use super::json::Solutions;

/// The board, the verdict in colour, and the count.
fn heading(puzzle: &Puzzle, answer: &Answer, solutions: Solutions) -> String {
    let count = match (answer, solutions) {
        (Answer::Optimal(_), Some(Ok(count))) => format!("Shortest solutions: {count}\n"),
        (Answer::Optimal(_), Some(Err(limit))) => format!("Shortest solutions: not counted, as {limit}\n"),
        _ => String::new(),
    };
    format!("{}\n{}{count}", drawing::puzzle(puzzle), coloured_verdict(puzzle, answer))
}

/// The verdict in colour and, where a limit stopped the work, what might get further.
pub fn coloured_verdict(puzzle: &Puzzle, answer: &Answer) -> String {
    let colour = match answer {
        Answer::Optimal(_) => AnsiColor::Green,
        Answer::Unsolvable(_) => AnsiColor::Red,
        Answer::Bounded(_) => AnsiColor::Yellow,
    };
    let style = colour.on_default();
    format!("{style}{}{style:#}\n{}", verdict(puzzle, answer), advice(puzzle, answer).unwrap_or_default())
}

fn advice(puzzle: &Puzzle, answer: &Answer) -> Option<String> {
    let Answer::Bounded(bounds) = answer else { return None };
    let remedy = match bounds.limit {
        Limit::Time => "A longer --time-limit, such as 10m or none,",
        Limit::Memory => "More --memory",
        Limit::Cancelled => "A run that is left to go on",
        _ => return None,
    };
    let prospect = match (&bounds.best, best(puzzle)) {
        (None, _) => "a solution",
        (_, "cheapest") => "a cheaper solution, or prove this one cheapest",
        _ => "a shorter solution, or prove this one shortest",
    };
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
    let _ = write!(out, "{}: {}", puzzle.start(), verdict(puzzle, answer));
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

/// What gives the words for a move in `puzzle`, from its steps and its last token: "8 right", with the token's cell where
/// the label does not say which it is.
pub fn move_namer(puzzle: &Puzzle) -> impl Fn(&[Move], &Content) -> String {
    let (board, is_distinct) = (puzzle.board(), has_distinct_tokens(puzzle));
    move |slide, token| {
        let from =
            slide.last().filter(|_| !is_distinct).map(|step| format!(" at {}", place(board, step.from())));
        format!("{token}{} {}", from.unwrap_or_default(), way(board, slide))
    }
}

fn verdict(puzzle: &Puzzle, answer: &Answer) -> impl Display {
    let (moves, best) =
        (|solution: &Solution| extent(puzzle, solution.cost(), solution.length()), best(puzzle));
    fmt::from_fn(move |f| match answer {
        Answer::Optimal(shortest) => write!(f, "{}, proven {best}", moves(shortest.solution())),
        Answer::Unsolvable(reason) => write!(f, "unsolvable: {reason}"),
        Answer::Bounded(bounds) => {
            let (limit, least) = (bounds.limit, at_least(puzzle, bounds.lower));
            let Some(found) = &bounds.best else { return write!(f, "no solution given: {limit}; {least}") };
            write!(f, "{}, not proven {best}: {limit}; {least}", moves(found))?;
            bounds.proof_time.map_or(Ok(()), |time| write!(f, "; a proof would take {}", roughly(time)))
        }
    })
}
