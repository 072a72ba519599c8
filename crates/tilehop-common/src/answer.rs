//! Putting a job's question to a solver.

use std::sync::Arc;

use tilehop::{
    Census, Count, Expansion, Explanation, Hint, Limit, Message, Outcome, Puzzle, Review, Solver, Workers,
};
use tilehop_base::message;
use tilehop_base::words::Setting;

use crate::failure::{Cause, Failure, Result};
use crate::games::{Finding, code_of};
use crate::question::Question;
use crate::request::{Command, Job};

/// A trace holds at most this many cells in all, which take about 100 MB as positions and as text.
const MAX_TRACED_CELLS: usize = 1_000_000;
/// The codes of a larger board would have thousands of digits.
const MAX_TRACED_BOARD: usize = 400;

/// The count of shortest solutions, or what stopped it.
pub type Solutions = Result<Count, Limit>;

/// What the solver found, for each command that has one result.
#[derive(Debug)]
#[allow(missing_docs, reason = "they are the commands")]
pub enum Answered {
    Solve {
        outcome: Outcome,
        solutions: Option<Solutions>,
    },
    Hint(Hint),
    Review(Review),
    Check(Finding),
    Explain {
        explanation: Explanation,
        trace: Vec<Expansion>,
    },
    Estimate(u64),
    Census(Census),
    /// The tables are built.
    Built,
}

impl Job {
    /// Does what the job asks, with a `solver` that it has [configured](Self::configure). Its time limit should be what the
    /// question has left. Any `workers` share a proof.
    pub fn answer(
        &self,
        question: &Question,
        solver: &Solver,
        workers: Option<Arc<dyn Workers>>,
    ) -> Result<Answered> {
        let puzzle = &question.puzzle;
        Ok(match self.command {
            Command::Solve if self.counts_solutions.is_some() => {
                let tally = solver.count(puzzle)?;
                Answered::Solve { outcome: tally.outcome, solutions: Some(tally.solutions) }
            }
            Command::Solve
                if cfg!(not(target_family = "wasm")) && (self.checkpoint.is_some() || workers.is_some()) =>
            {
                Answered::Solve {
                    outcome: solver.prove(puzzle, self.checkpoint.as_deref(), workers)?,
                    solutions: None,
                }
            }
            Command::Solve => Answered::Solve { outcome: solver.solve(puzzle)?, solutions: None },
            Command::Hint => Answered::Hint(solver.hint(puzzle)?),
            Command::Review => {
                Answered::Review(solver.review(puzzle, &question.game.as_ref().ok_or_else(no_moves)?.moves)?)
            }
            Command::Check => Answered::Check(match &question.game {
                Some(game) => game.finding.clone(),
                None => Finding::of_verdict(solver.check(puzzle)?),
            }),
            Command::Explain => {
                let trace = self.trace.filter(|_| cfg!(not(target_family = "wasm")));
                let trace = trace.map_or(Ok(Vec::new()), |steps| first_steps(puzzle, steps))?;
                Answered::Explain { explanation: solver.explain(puzzle)?, trace }
            }
            Command::Estimate => Answered::Estimate(solver.estimate(puzzle)?),
            // The module for browsers offers neither, and is smaller without them.
            Command::Census if cfg!(not(target_family = "wasm")) => {
                Answered::Census(solver.census(puzzle, self.max_depth)?)
            }
            Command::BuildTables if cfg!(not(target_family = "wasm")) => {
                solver.build_tables(puzzle).map(|()| Answered::Built)?
            }
            command => unreachable!("{command:?} has no single answer"),
        })
    }
}

/// The reason of a result whose answer is proven, but whose count of solutions a `limit` stopped.
pub fn stopped_count(limit: Limit) -> Message {
    message!(
        code_of(limit),
        [limit],
        "the shortest solutions were not all counted, as {limit}",
        "{limit}，所以最短解没有数完"
    )
}

fn no_moves() -> Failure {
    let reason = message!(
        "no-moves",
        [moves = Setting::named("moves")],
        "give the moves with {moves}",
        "请用 {moves} 给出走法"
    );
    Failure::new(Cause::Usage, reason)
}

/// The first `steps` of BFS, unless they are too much to show.
fn first_steps(puzzle: &Puzzle, steps: usize) -> Result<Vec<Expansion>> {
    let option = Setting::named("trace");
    let cells = puzzle.board().cells();
    if steps > 0 && cells > MAX_TRACED_BOARD {
        let most = MAX_TRACED_BOARD;
        return Err(message!(
            "too-large",
            [option, most],
            "{option} is for boards of up to {most} cells",
            "{option} 只用于不超过 {most} 个格子的棋盘"
        )
        .into());
    }
    let mut trace = Vec::new();
    let mut kept = 0;
    for step in puzzle.trace().take(steps) {
        kept += cells * (1 + step.children.len());
        if kept > MAX_TRACED_CELLS {
            let most = trace.len();
            return Err(message!(
                "too-large",
                [option, most],
                "{option} can show up to {most} steps of this puzzle",
                "对这道题，{option} 最多能显示 {most} 步"
            )
            .into());
        }
        trace.push(step);
    }
    Ok(trace)
}
