//! [`InputError`]: a refusal of some input, with its place and its remedies.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use tilehop_base::words::{CONTEXT, Coded, Message, Offer, Offering, Say, Wording, visible};
use tilehop_base::write_in;

use super::fault::{Fault, TextFault};
use super::remedy::{Remedies, Remedy};
use super::words::Subject;

/// Input that does not describe a board, a position or a puzzle, or that could describe several.
#[derive(Clone, Debug)]
pub struct InputError {
    refusal: Box<Refusal>,
    /// The reader tries many readings, and words few of their errors.
    message: OnceLock<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Refusal {
    /// What was being read, from the outside in.
    subjects: Vec<Subject>,
    fault: Fault,
    remedies: Vec<Remedy>,
    place: Option<Place>,
    /// Whether the text has more than one line, so that a place needs its line.
    has_lines: bool,
}

/// Where in a text an [`InputError`] lies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// The line, or the part of a long line around the fault, with control characters replaced.
    pub excerpt: String,
    /// The bytes of `excerpt` that are at fault.
    pub span: Range<usize>,
}

impl InputError {
    pub(crate) fn new(fault: impl Into<Fault>) -> Self {
        let refusal = Refusal {
            subjects: Vec::new(),
            fault: fault.into(),
            remedies: Vec::new(),
            place: None,
            has_lines: false,
        };
        Self { refusal: Box::new(refusal), message: OnceLock::new() }
    }

    /// Points at the characters that hold the bytes `span` of `text`.
    pub(crate) fn placed(self, text: &str, span: Range<usize>) -> Self {
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        let line_start = text[..span.start].rfind(['\r', '\n']).map_or(0, |at| at + 1);
        let line_end = text[span.start..].find(['\r', '\n']).map_or(text.len(), |at| span.start + at);
        let fault_end = span.end.clamp(span.start, line_end);
        let before = &text[line_start..span.start];
        let column = before.chars().count() + 1;
        let mut excerpt: String =
            before.chars().skip(column.saturating_sub(CONTEXT + 1)).map(visible).collect();
        let start = excerpt.len();
        excerpt.extend(text[span.start..fault_end].chars().take(CONTEXT).map(visible));
        let end = excerpt.len();
        if text[span.start..fault_end].chars().nth(CONTEXT).is_none() {
            excerpt.extend(text[fault_end..line_end].chars().take(CONTEXT).map(visible));
        }
        let above = &text[..line_start];
        let line = above.matches(['\r', '\n']).count() - above.matches("\r\n").count() + 1;
        self.edited(|refusal| {
            refusal.place = Some(Place { line, column, excerpt, span: start..end });
            refusal.has_lines = line > 1 || !text[line_end..].trim_start().is_empty();
        })
    }

    /// Forgets the place, which was in a text that the user never wrote.
    pub(crate) fn unplaced(self) -> Self {
        self.edited(|refusal| refusal.place = None)
    }

    /// Names the thing that was being read.
    pub(crate) fn within(self, subject: Subject) -> Self {
        self.edited(|refusal| refusal.subjects.insert(0, subject))
    }

    /// Adds one more thing that the user might do about it.
    pub(crate) fn advising(self, remedy: impl Into<Remedy>) -> Self {
        self.advising_all([remedy.into()])
    }

    pub(crate) fn advising_all(self, remedies: impl IntoIterator<Item = Remedy>) -> Self {
        self.edited(|refusal| refusal.remedies.extend(remedies))
    }

    /// Says that the fault comes of the text's being no position at all.
    pub(crate) fn of_no_position(self) -> Self {
        self.edited(|refusal| refusal.fault = Fault::NoPosition(Box::new(refusal.fault.clone())))
            .advising(Remedy::FollowExample)
    }

    fn edited(mut self, edit: impl FnOnce(&mut Refusal)) -> Self {
        edit(&mut self.refusal);
        self.message.take();
        self
    }

    pub(crate) fn fault(&self) -> &Fault {
        &self.refusal.fault
    }

    /// The cause and how to settle it, without the place.
    pub fn message(&self) -> &str {
        self.message.get_or_init(|| self.refusal.in_english())
    }

    /// The same as data, for its code or for another language.
    pub fn reason(&self) -> Message {
        (*self.refusal).clone().with_code(self.refusal.fault.code())
    }

    /// Whether a [`Cancel`](crate::Cancel) stopped the reading, so that the input may have no fault.
    pub fn is_cancelled(&self) -> bool {
        self.refusal.fault == Fault::Text(TextFault::Cancelled)
    }

    /// The place, where the fault has one.
    pub fn place(&self) -> Option<&Place> {
        self.refusal.place.as_ref()
    }
}

impl PartialEq for InputError {
    fn eq(&self, other: &Self) -> bool {
        self.refusal == other.refusal
    }
}

impl Eq for InputError {}

impl Say for Refusal {
    fn say(&self, wording: Wording, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for subject in &self.subjects {
            write_in!(f, wording, [subject], "{subject}: ", "{subject}：")?;
        }
        self.fault.say(wording, f)?;
        Remedies(&self.remedies).say(wording, f)
    }
}

impl Say for InputError {
    fn say(&self, wording: Wording, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.refusal.say(wording, f)?;
        match self.place() {
            Some(Place { column, .. }) if !self.refusal.has_lines => {
                write_in!(f, wording, [column], " (column {column})", "（第 {column} 个字符）")
            }
            Some(Place { line, column, .. }) => {
                write_in!(
                    f,
                    wording,
                    [line, column],
                    " (line {line}, column {column})",
                    "（第 {line} 行，第 {column} 个字符）"
                )
            }
            None => Ok(()),
        }
    }
}

impl Offering for InputError {
    fn offers(&self) -> Vec<Offer> {
        self.refusal.remedies.iter().filter_map(Remedy::offer).collect()
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.say(Wording::default(), f)
    }
}

/// The message has the place too.
impl From<InputError> for Message {
    fn from(error: InputError) -> Self {
        let code = error.refusal.fault.code();
        error.with_code(code)
    }
}

impl std::error::Error for InputError {}
