//! The two streams: results on standard output; notes, errors and progress on standard error.

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use tilehop::{Event, InputError, Place};
use tilehop_common::words::roughly;
use unicode_width::UnicodeWidthStr;

use crate::escaping::{harmless, printable};

/// Work that ends sooner than this shows no progress.
const PROGRESS_DELAY: Duration = Duration::from_millis(500);
/// The progress line is redrawn no more often than a person can read it.
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

const NOTE: Style = AnsiColor::Cyan.on_default().bold();
const ERROR: Style = AnsiColor::Red.on_default().bold();

/// Clones share the progress line and the remarks.
#[derive(Clone)]
pub struct Console {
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
    /// The last lower bound that the solver reported, and the length of the best solution then.
    bounds: Option<(u64, Option<u64>)>,
}

impl Console {
    pub fn new(is_json: bool) -> Self {
        let started = Instant::now();
        let progress = ProgressLine {
            started,
            next_draw: started + PROGRESS_DELAY,
            bar: None,
            done: None,
            bounds: None,
        };
        Self {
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
        if is_shared { self.above_progress(write) } else { write() }.context("cannot write the results")
    }

    /// Prints text whose colours are left out where they are not wanted, as in a pipe or under `NO_COLOR`.
    pub fn print_coloured(&self, text: &[u8]) -> Result<()> {
        let mut adapted = AutoStream::new(Vec::new(), AutoStream::choice(&io::stdout()));
        adapted.write_all(text)?;
        self.print(&adapted.into_inner())
    }

    pub fn note(&self, note: &str) {
        self.tell(&format!("{NOTE}note:{NOTE:#} {}\n", printable(note)));
    }

    /// A note about the puzzle, such as how it was read. It is kept for the `notes` of JSON.
    pub fn remark(&self, note: &str) {
        self.note(note);
        self.remarks.lock().unwrap_or_else(PoisonError::into_inner).push(note.into());
    }

    pub fn remarks(&self) -> Vec<String> {
        self.remarks.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn error(&self, error: &anyhow::Error) {
        let place = error.downcast_ref::<InputError>().and_then(InputError::place);
        self.tell(&complaint(&format!("{error:#}"), place));
    }

    /// Writes to standard error. If that fails there is nowhere left to say so.
    pub fn tell(&self, text: &str) {
        let _ = self.above_progress(|| anstream::stderr().write_all(&harmless(text.as_bytes(), false)));
    }

    pub fn on_event(&self, event: Event) {
        match event {
            Event::Note(note) => self.note(note),
            Event::Searching { lower_bound, upper_bound, nodes, proof_time, .. } => {
                self.note_bounds(lower_bound, upper_bound);
                self.draw(|| match proof_time {
                    Some(time) => format!("a proof would take {}", roughly(time)),
                    None => format!("searching, {} nodes", HumanCount(nodes)),
                });
            }
            Event::Improved { solution, lower_bound, .. } => {
                self.note_bounds(lower_bound, Some(solution.cost()));
                self.draw(|| "searching".into());
            }
            Event::Building { done, remaining, .. } => self.draw(|| {
                format!("preparing tables: {:.0}%, about {} left", done * 100.0, HumanDuration(remaining))
            }),
            Event::Counting { depth, done, .. } => {
                self.draw(|| {
                    format!("depth {depth}, {:.0}% of the positions counted", (done * 100.0).floor())
                });
            }
            Event::Solving { done, total, .. } => {
                if let Some(mut progress) = self.progress() {
                    progress.bounds = None;
                }
                self.draw(|| format!("{} of {} positions solved", HumanCount(done), HumanCount(total)));
            }
            _ => {}
        }
    }

    pub fn count_done(&self, puzzles: u64) {
        if let Some(mut progress) = self.progress() {
            *progress.done.get_or_insert(0) += puzzles;
            progress.bounds = None;
        }
        self.draw(String::new);
    }

    /// Removes the progress line permanently.
    pub fn finish(&self) {
        if let Some(mut progress) = self.progress() {
            progress.bar.take().inspect(|bar| bar.finish_and_clear());
            progress.next_draw += Duration::from_secs(u32::MAX.into());
        }
    }

    fn note_bounds(&self, lower: u64, upper: Option<u64>) {
        if let Some(mut progress) = self.progress() {
            progress.bounds = Some((lower, upper));
        }
    }

    fn progress(&self) -> Option<MutexGuard<'_, ProgressLine>> {
        self.progress.as_ref().map(|progress| progress.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn draw(&self, activity: impl FnOnce() -> String) {
        let Some(mut progress) = self.progress().filter(|progress| Instant::now() >= progress.next_draw)
        else {
            return;
        };
        progress.next_draw = Instant::now() + REDRAW_INTERVAL;
        let done = progress.done.map_or(String::new(), |done| format!("{} done  ", HumanCount(done)));
        let bounds = match progress.bounds {
            Some((lower, Some(upper))) => format!("{lower} to {upper} moves; "),
            Some((lower, None)) => format!("at least {lower} moves; "),
            None => String::new(),
        };
        let elapsed = progress.started.elapsed();
        let bar = progress.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner} {elapsed_precise}  {wide_msg}");
            let bar =
                ProgressBar::new_spinner().with_elapsed(elapsed).with_style(style.expect("a valid template"));
            bar.enable_steady_tick(REDRAW_INTERVAL);
            bar
        });
        bar.set_message(done + &bounds + &activity());
    }

    fn above_progress<R>(&self, write: impl FnOnce() -> R) -> R {
        match self.progress().as_deref() {
            Some(ProgressLine { bar: Some(bar), .. }) => bar.suspend(write),
            _ => write(),
        }
    }
}

/// An error for standard error, with the faulty text underlined.
pub fn complaint(message: &str, place: Option<&Place>) -> String {
    let mut text = format!("{ERROR}error:{ERROR:#} {}\n", printable(message));
    if let Some(Place { excerpt, span, .. }) = place {
        let (indent, width) = (excerpt[..span.start].width(), excerpt[span.clone()].width().max(1));
        let _ = writeln!(text, "  {excerpt}\n  {}{}", " ".repeat(indent), "^".repeat(width));
    }
    text
}
