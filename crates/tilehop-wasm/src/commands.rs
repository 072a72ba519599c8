//! The commands, each of which gives what the command line prints with `--format json`.

use std::time::Duration;

use tilehop::{Cancel, Options, Puzzle, Solver};
use tilehop_base::message;
use tilehop_common::failure::{Cause, Result};
use tilehop_common::report::{Context, Report};
use tilehop_common::request::{Command, Job};
use tilehop_common::scrambles::ScrambleSet;

use crate::call::Call;
use crate::reply::{Reply, to_json};
use crate::{editor, host, progress};

/// The default for tables and searches. It fits the 6-token tables of 5x5. The holes that growing arrays leave can add
/// 70%, and with those and the page's own 200 MB, a tab stays under 500 MB.
const DEFAULT_MEMORY: u64 = 160 << 20;
/// WebAssembly can address 4 GiB. This leaves half of that for the holes between arrays.
const MAX_MEMORY: u64 = 2 << 30;
/// A set of scrambles is one reply, which may have this many cells in all: some 50 MB of text.
const MAX_SCRAMBLED_CELLS: u64 = 5_000_000;

pub struct Solvers {
    ceiling: u64,
    /// The last solver, and its memory limit.
    last: Option<(u64, Solver)>,
}

impl Solvers {
    pub fn new(ceiling: u64) -> Self {
        Self { ceiling: ceiling.min(MAX_MEMORY), last: None }
    }

    /// The JSON of the result of a `call`, of whose time limit so much has been `spent`.
    pub fn run(&mut self, call: &Call, spent: Duration, reply: &mut Reply) -> Result<String> {
        let job = &call.job;
        if job.command == Command::Read {
            return match &call.drawn {
                Some([start, goal]) => editor::draw(job, start, goal).map(|drawing| to_json(&drawing)),
                None => editor::read(job, reply).map(|reading| to_json(&reading)),
            };
        }
        let cancel = Cancel::when(host::is_cancelled);
        let time = job.time().map(|time| time.saturating_sub(spent));
        let question = job.ask(time, &cancel, &mut reply.notes);
        let notes = reply.worded_notes();
        let context = Context::new(job.wording, &notes);
        let question = match question {
            Err(failure) if matches!(failure.cause, Cause::Stopped(_)) => {
                return Report::unread(job.command, &failure.reason, context)
                    .map(|report| to_json(&report))
                    .ok_or(failure);
            }
            question => question?,
        };
        let solver = self.solver(job).with_cancel(cancel).with_listener(progress::listener());
        if job.command == Command::Scramble {
            return scramble(job, &solver, &question.puzzle, reply);
        }
        let answered = job.answer(&question, &solver.with_time_limit(question.time_left), None)?;
        Ok(to_json(&Report::new(&question, &answered, context)))
    }

    fn solver(&mut self, job: &Job) -> Solver {
        let memory = job.memory.map_or(DEFAULT_MEMORY, |memory| memory.0).min(self.ceiling);
        self.last.take_if(|(limit, _)| *limit != memory);
        let new = || (memory, Solver::new(Options::default().with_threads(1).with_memory(memory)));
        let (_, solver) = self.last.get_or_insert_with(new);
        job.configure(solver.clone())
    }
}

/// A list with the JSON of each line that the command prints.
fn scramble(job: &Job, solver: &Solver, goal: &Puzzle, reply: &mut Reply) -> Result<String> {
    let most = MAX_SCRAMBLED_CELLS / goal.board().cells() as u64;
    if job.count.is_some_and(|count| count > most) {
        let reason = message!(
            "too-large",
            [most],
            "one call makes up to {most} scrambles of this board",
            "在这个棋盘上，一次调用最多生成 {most} 个局面"
        );
        return Err(reason.into());
    }
    let mut set = ScrambleSet::new(job, solver, goal)?;
    reply.notes.extend(set.note());
    let notes = reply.worded_notes();
    let mut report_done = progress::of_set(set.count);
    report_done(0);
    while let Some(position) = set.draw()? {
        reply.made.push(to_json(&set.report(&position, &notes)));
        report_done(reply.made.len() as u64);
    }
    Ok(reply.list_of_made())
}
