//! `--export`: saving a picture, and saying what became of it. A picture may take all of `--memory`, so the solver
//! must have been dropped.

use tilehop::Cancel;
use tilehop_common::answer::Answered;
use tilehop_common::failure::{Failure, Result, Within};
use tilehop_common::question::Question;
use tilehop_draw::{AnswerSummary, DrawError, Picture, unwritten};

use crate::args::Export;
use crate::exit::Exit;
use crate::task::Task;

impl Export {
    /// Saves the picture of a result. Returns its `exit`, unless the picture could not be made, or `cancel` stopped it.
    pub fn result(
        &self,
        task: &Task,
        question: &Question,
        answered: &Answered,
        exit: Exit,
        cancel: &Cancel,
    ) -> Exit {
        let puzzle = &question.puzzle;
        let memory = task.memory_limit();
        let picture = match answered {
            Answered::Solve { outcome, .. } => {
                self.format.moves(puzzle, (&outcome.answer).into(), memory, cancel)
            }
            Answered::Review(review) => {
                let summary = AnswerSummary::of_review(&question.reviewed().moves, review);
                self.format.moves(puzzle, summary, memory, cancel)
            }
            Answered::Explain { .. } => {
                tilehop_draw::tree(puzzle).and_then(|tree| self.format.document(tree, memory))
            }
            Answered::Census(census) => self
                .format
                .document(tilehop_draw::chart(puzzle.board(), &census.counts, census.complete), memory),
            _ => Err(DrawError::NoSolution),
        };
        self.finish(task, picture, exit)
    }

    /// The same for a sheet of scrambles.
    pub fn sheet(&self, task: &Task, page: String) -> Exit {
        self.finish(task, self.format.document(page, task.memory_limit()), Exit::Success)
    }

    /// Says why nothing is saved.
    pub fn skip(&self, task: &Task, why: impl Into<Failure>) {
        task.console.note(&why.into().within(unwritten(&self.path)));
    }

    /// The result is printed by now, so a failure is reported here and not returned as an error.
    fn finish(&self, task: &Task, picture: Result<Picture, DrawError>, exit: Exit) -> Exit {
        let saved = match picture {
            Ok(picture) => {
                if let Some(note) = picture.note() {
                    task.console.note(&note);
                }
                picture.save(&self.path).within(|| unwritten(&self.path))
            }
            Err(error @ (DrawError::NoSolution | DrawError::Cancelled)) => {
                let exit = if matches!(error, DrawError::Cancelled) { Exit::Bounded } else { exit };
                self.skip(task, error);
                return exit;
            }
            Err(error) => Err(error).within(|| unwritten(&self.path)),
        };
        saved.inspect_err(|failure| task.console.error(failure)).map_or(Exit::Invalid, |()| exit)
    }
}
