//! The two streams: results on standard output; notes, errors and progress on standard error.

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use tilehop::{Event, Place};
use tilehop_base::words::{Grouped, Say, Wording, printable};
use tilehop_base::{phrase, say};
use tilehop_common::failure::{Failure, Result, Within};
use tilehop_common::report::Progress;
use unicode_width::UnicodeWidthStr;

use crate::escaping::harmless;

/// Work that ends sooner than this shows no progress.
const PROGRESS_DELAY: Duration = Duration::from_millis(500);
/// The progress line is redrawn no more often than a person can read it.
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

const NOTE: Style = AnsiColor::Cyan.on_default().bold();
const ERROR: Style = AnsiColor::Red.on_default().bold();

/// Clones share the progress line and the remarks.
#[derive(Clone)]
pub struct Console {
    pub wording: Wording,
    /// There is a progress line only if standard error is a terminal.
    progress: Option<Arc<Mutex<ProgressLine>>>,
    remarks: Arc<Mutex<Vec<String>>>,
    is_json: bool,
}

struct ProgressLine {
    started: Instant,
    next_draw: Instant,
    bar: Option<ProgressBar>,
    /// The puzzles of a batch that are done.
    done: Option<u64>,
    /// What the solver has reported since.
    solver: Option<Progress>,
}

impl Console {
    pub fn new(wording: Wording, is_json: bool) -> Self {
        let started = Instant::now();
        let progress = ProgressLine {
            started,
            next_draw: started + PROGRESS_DELAY,
            bar: None,
            done: None,
            solver: None,
        };
        Self {
            wording,
            progress: io::stderr().is_terminal().then(|| Arc::new(Mutex::new(progress))),
            remarks: Arc::default(),
            is_json,
        }
    }

    pub fn print(&self, bytes: &[u8]) -> Result<()> {
        self.write(&harmless(bytes, self.is_json))
    }

    /// Prints positions that are there to be read again, so that in a file or a pipe their labels stay as they are.
    pub fn print_positions(&self, bytes: &[u8]) -> Result<()> {
        if self.is_json || io::stdout().is_terminal() { self.print(bytes) } else { self.write(bytes) }
    }

    fn write(&self, bytes: &[u8]) -> Result<()> {
        let write = || {
            let mut out = io::stdout().lock();
            out.write_all(bytes).and_then(|()| out.flush())
        };
        let is_shared = self.progress.is_some() && io::stdout().is_terminal();
        let written = if is_shared { self.above_progress(write) } else { write() };
        written.within(|| phrase!("cannot write the results", "无法写出结果"))
    }

    /// Prints text whose colours are left out where they are not wanted, as in a pipe or under `NO_COLOR`.
    pub fn print_coloured(&self, text: &[u8]) -> Result<()> {
        let mut adapted = AutoStream::new(Vec::new(), AutoStream::choice(&io::stdout()));
        adapted.write_all(text)?;
        self.print(&adapted.into_inner())
    }

    pub fn note(&self, note: &impl Say) {
        let label = say!(self.wording, "note:", "提示:");
        self.tell(&format!("{NOTE}{label}{NOTE:#} {}\n", printable(&self.wording.text(note))));
    }

    /// A note about the puzzle, such as how it was read. It is kept for the `notes` of JSON.
    pub fn remark(&self, note: &impl Say) {
        self.note(note);
        self.remarks.lock().unwrap_or_else(PoisonError::into_inner).push(self.wording.text(note));
    }

    pub fn remarks(&self) -> Vec<String> {
        self.remarks.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn error(&self, failure: &Failure) {
        self.tell(&complaint(failure, failure.place(), self.wording));
    }

    /// Writes to standard error. If that fails there is nowhere left to say so.
    pub fn tell(&self, text: &str) {
        let _ = self.above_progress(|| anstream::stderr().write_all(&harmless(text.as_bytes(), false)));
    }

    pub fn on_event(&self, event: Event) {
        if let Event::Note(note) = event {
            self.note(note);
        } else if let Some(mut line) = self.progress() {
            line.solver = Some(line.solver.unwrap_or_default().after(event));
            line.draw(self.wording);
        }
    }

    pub fn count_done(&self, puzzles: u64) {
        if let Some(mut line) = self.progress() {
            *line.done.get_or_insert(0) += puzzles;
            line.solver = None;
            line.draw(self.wording);
        }
    }

    /// Removes the progress line permanently.
    pub fn finish(&self) {
        if let Some(mut progress) = self.progress() {
            if let Some(bar) = progress.bar.take() {
                bar.finish_and_clear();
            }
            progress.next_draw += Duration::from_secs(u32::MAX.into());
        }
    }

    fn progress(&self) -> Option<MutexGuard<'_, ProgressLine>> {
        self.progress.as_ref().map(|progress| progress.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn above_progress<R>(&self, write: impl FnOnce() -> R) -> R {
        match self.progress().as_deref() {
            Some(ProgressLine { bar: Some(bar), .. }) => bar.suspend(write),
            _ => write(),
        }
    }
}

impl ProgressLine {
    fn draw(&mut self, wording: Wording) {
        if Instant::now() < self.next_draw {
            return;
        }
        self.next_draw = Instant::now() + REDRAW_INTERVAL;
        let elapsed = self.started.elapsed();
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner} {elapsed_precise}  {wide_msg}");
            let bar =
                ProgressBar::new_spinner().with_elapsed(elapsed).with_style(style.expect("a valid template"));
            bar.enable_steady_tick(REDRAW_INTERVAL);
            bar
        });
        let done = self
            .done
            .map(|done| phrase!([done = Grouped::Exact(done)], "{done} done  ", "已完成 {done} 个  "));
        bar.set_message(wording.text(&done) + &wording.text(&self.solver));
    }
}

/// An error for standard error, with the faulty text underlined.
pub fn complaint(reason: &impl Say, place: Option<&Place>, wording: Wording) -> String {
    let label = say!(wording, "error:", "错误:");
    let mut text = format!("{ERROR}{label}{ERROR:#} {}\n", printable(&wording.text(reason)));
    if let Some(Place { excerpt, span, .. }) = place {
        let indent = excerpt[..span.start].width();
        let width = excerpt[span.clone()].width().max(1);
        let _ = writeln!(text, "  {excerpt}\n  {}{}", " ".repeat(indent), "^".repeat(width));
    }
    text
}
