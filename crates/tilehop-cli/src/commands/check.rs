//! `tilehop check`.

use anyhow::{Context, Result};
use serde::Serialize;
use tilehop::{Letters, MoveList, Position, Puzzle, Verdict};

use crate::args::{CheckArgs, Format, RunArgs};
use crate::console::Console;
use crate::exit::Exit;
use crate::report::{self, drawing, text};

#[derive(Serialize)]
struct Finding {
    status: &'static str,
    reason: String,
    /// How many of the moves were legal.
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u64>,
    /// Where the moves end, if that is not the goal.
    #[serde(skip)]
    end: Option<Position>,
    #[serde(skip)]
    exit: Exit,
}

pub fn run(args: &CheckArgs, run: &RunArgs, console: &Console) -> Result<Exit> {
    let puzzle = args.puzzle.read(console)?;
    let finding = match &args.moves {
        Some(moves) => replay(&puzzle, moves, run.letters.into()).context("--moves")?,
        None => judge(run.puzzle_solver(console).check(&puzzle)?),
    };
    console.finish();
    console.print(&match run.format {
        Format::Json => report::json::line(&finding),
        Format::Length => format!("{}\n", finding.status).into_bytes(),
        Format::Text => {
            let end = finding.end.as_ref().map(|end| ("after the moves", end));
            format!("{}\n{}: {}\n", drawing::puzzle(&puzzle, end), finding.status, finding.reason)
                .into_bytes()
        }
    })?;
    Ok(finding.exit)
}

fn judge(verdict: Verdict) -> Finding {
    let (status, reason, exit) = match verdict {
        Verdict::Solvable(reason) => ("solvable", reason, Exit::Success),
        Verdict::Unsolvable(reason) => ("unsolvable", reason.to_string(), Exit::No),
        Verdict::Unknown(limit) => ("unknown", format!("only a search can tell, and {limit}"), Exit::Bounded),
    };
    Finding { status, reason, length: None, end: None, exit }
}

fn replay(puzzle: &Puzzle, moves: &str, letters: Letters) -> Result<Finding> {
    let list = MoveList::read(moves, puzzle)?;
    let count = text::counted(list.count(), "move");
    let (status, mut reason, length, end) = match list.play(letters)? {
        Ok(end) if puzzle.is_goal(&end) => {
            let (reason, length) = (format!("the goal is reached after {count}"), Some(list.count()));
            return Ok(Finding { status: "reached", reason, length, end: None, exit: Exit::Success });
        }
        Ok(end) => {
            ("not-reached", format!("after {count} the position is not the goal"), list.count(), Some(end))
        }
        Err(illegal) => ("illegal", illegal.to_string(), illegal.index as u64, None),
    };
    let (other, name) =
        if letters == Letters::Tile { (Letters::Blank, "blank") } else { (Letters::Tile, "tile") };
    if text::has_letters(puzzle.board()) && matches!(list.play(other), Ok(Ok(end)) if puzzle.is_goal(&end)) {
        reason += &format!("; with --letters {name} the moves do reach the goal");
    }
    Ok(Finding { status, reason, length: Some(length), end, exit: Exit::No })
}
