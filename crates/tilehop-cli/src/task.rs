//! [`Task`]: a checked request, with what this process needs to carry it out.

use std::path::Path;
use std::time::Duration;

use tilehop::{Cancel, Message, Notation, Solver};
use tilehop_common::answer::Answered;
use tilehop_common::failure::Result;
use tilehop_common::question::Question;
use tilehop_common::report::Context;
use tilehop_common::request::{Job, Request};
use tilehop_common::{defaults, encoding};

use crate::args::Format;
use crate::console::Console;
use crate::input::Source;
use crate::report::Style;
use crate::signals;

pub struct Task {
    pub job: Job,
    pub style: Style,
    pub console: Console,
    /// Ctrl-C sets it, once there is something to stop. While input is awaited, Ctrl-C just ends the process.
    pub cancel: Cancel,
}

impl Task {
    /// Checks the `request`, and reads its files.
    pub fn new(mut request: Request, format: Format, console: &Console) -> Result<Self> {
        let load =
            |path: &Path, name: Option<&str>| Source::new(Some(path)).read(encoding::named(name)?, console);
        let job = request.validate(console.wording, &load)?;
        encoding::named(job.encoding.as_deref())?;
        let style = Style { format, spelling: job.spelling(), wording: job.wording };
        Ok(Self { job, style, console: console.clone(), cancel: signals::interruption() })
    }

    /// The puzzle, read within the time limit.
    pub fn ask(&self) -> Result<Question> {
        signals::catch_interruption();
        self.ask_within(self.job.time())
    }

    pub fn ask_within(&self, time: Option<Duration>) -> Result<Question> {
        self.remarking(|notes| self.job.ask(time, &self.cancel, notes))
    }

    /// The reader of a batch's rows.
    pub fn notation(&self) -> Result<Notation> {
        self.remarking(|notes| self.job.notation_with_goal(&self.cancel, notes))
    }

    fn remarking<T>(&self, read: impl FnOnce(&mut Vec<Message>) -> T) -> T {
        let mut notes = Vec::new();
        let result = read(&mut notes);
        for note in notes.iter() {
            self.console.remark(note);
        }
        result
    }

    /// A solver that reports to the console, and that Ctrl-C stops.
    pub fn solver(&self) -> Solver {
        signals::catch_interruption();
        let options = defaults::options(&self.job);
        if let Some(note) = defaults::note_on_memory(&self.job, &options) {
            self.console.note(&note);
        }
        let console = self.console.clone();
        self.job
            .configure(Solver::new(options))
            .with_cancel(self.cancel.clone())
            .with_listener(move |event| console.on_event(event))
    }

    /// The solver is dropped when this returns, so that a picture may have its memory.
    pub fn answer(&self, question: &Question) -> Result<Answered> {
        self.job.answer(question, &self.solver().with_time_limit(question.time_left), None)
    }

    /// Prints the result, after any notes on what its format leaves out.
    pub fn print(&self, question: &Question, answered: &Answered) -> Result<()> {
        self.console.finish();
        for note in self.style.left_out(answered).iter() {
            self.console.note(&note);
        }
        let notes = self.console.remarks();
        let page = self.style.page(question, answered, Context::new(self.job.wording, &notes));
        if self.style.format == Format::Text {
            self.console.print_coloured(&page)
        } else {
            self.console.print(&page)
        }
    }

    pub fn memory_limit(&self) -> u64 {
        defaults::options(&self.job).memory
    }
}
