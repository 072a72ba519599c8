//! `tilehop explain`.

use anyhow::Result;
use tilehop_common::explanation::{self, ExplanationJson};
use tilehop_common::units::PUZZLE_TIME;

use crate::args::{ExplainArgs, Format, RunArgs};
use crate::console::Console;
use crate::exit::Exit;
use crate::report::{self, Style, json};
use crate::signals;

pub fn run(args: &ExplainArgs, run: &RunArgs, console: &Console) -> Result<Exit> {
    args.puzzle.board.refuse_costs("explain")?;
    let mut time = run.time(PUZZLE_TIME);
    let (puzzle, style) = (args.puzzle.read(run, &mut time, console)?, Style::of(run));
    let trace = explanation::trace(&puzzle, args.trace)?;
    let tree = args
        .export
        .as_ref()
        .map(|export| tilehop_draw::tree(&puzzle).map(|tree| (export, tree)))
        .transpose()?;
    let cancel = signals::catch_signals();
    let found = run.solver(run.options(console), time, cancel.clone(), console).explain(&puzzle)?;
    console.finish();
    let page = match run.format {
        Format::Text => report::explanation::page(&puzzle, &found, &trace).into_bytes(),
        Format::Length => style.page(&puzzle, &found.outcome, &[], None),
        Format::Json => json::line(&ExplanationJson::of(&found, &trace, &console.remarks())),
    };
    let exit = if cancel.is_cancelled() { Exit::Bounded } else { Exit::of(&found.outcome.answer) };
    // The picture is saved even if nobody reads the result to its end.
    style
        .print(&page, console)
        .and(Ok(tree.map_or(exit, |(export, tree)| export.document(tree, exit, run.memory_limit(), console))))
}
