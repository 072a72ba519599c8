//! The commands that have one result: `check`, `hint`, `review`, `explain`, `census` and, in the end, `solve`.

use tilehop_common::answer::Answered;
use tilehop_common::failure::Result;
use tilehop_common::question::Question;

use crate::args::Export;
use crate::exit::Exit;
use crate::signals;
use crate::task::Task;

pub fn run(task: &Task, export: Option<&Export>) -> Result<Exit> {
    let question = task.ask()?;
    deliver(task, &question, &task.answer(&question)?, export)
}

/// Prints a result, and saves any picture of it.
pub fn deliver(
    task: &Task,
    question: &Question,
    answered: &Answered,
    export: Option<&Export>,
) -> Result<Exit> {
    let exit = match answered {
        // The answer may have been proven before the other methods were stopped.
        Answered::Explain { .. } if task.cancel.is_cancelled() => Exit::Bounded,
        _ => Exit::of_answered(question, answered),
    };
    let stop = signals::from_now_on(&task.cancel);
    // The picture is saved even if nobody reads the result to its end.
    let printed = task.print(question, answered);
    let exit = export.map_or(exit, |export| export.result(task, question, answered, exit, &stop));
    printed.and(Ok(exit))
}
