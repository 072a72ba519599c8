//! Whom a message is for, and the things that can be said to them.

use std::fmt::{self, Display, Formatter};

/// The language of a message.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Simplified Chinese.
    Chinese,
}

/// The front end that shows a message. Each has its own way to give an option.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interface {
    /// `--size 3x4`.
    #[default]
    Command,
    /// `size="3x4"`.
    Python,
    /// `size: "3x4"`.
    JavaScript,
    /// Plain words. A remedy that is an option becomes a button, and is left out of the text.
    Site,
}

/// How messages are put into words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "their types explain them")]
pub struct Wording {
    pub language: Language,
    pub interface: Interface,
}

impl Wording {
    /// What displays `subject` in this wording.
    pub fn of(self, subject: &(impl Say + ?Sized)) -> impl Display {
        fmt::from_fn(move |f| subject.say(self, f))
    }

    /// The words for `subject`.
    pub fn text(self, subject: &(impl Say + ?Sized)) -> String {
        self.of(subject).to_string()
    }

    /// The one of two things that is for this language.
    pub fn pick<T>(self, english: T, chinese: T) -> T {
        match self.language {
            Language::English => english,
            Language::Chinese => chinese,
        }
    }
}

/// A message, or a field of one.
pub trait Say {
    /// Writes its words.
    fn say(&self, wording: Wording, f: &mut Formatter<'_>) -> fmt::Result;

    /// Its words for the command, in English.
    fn in_english(&self) -> String {
        Wording::default().text(self)
    }
}

macro_rules! same_in_every_wording {
    ($($kind:ty),*) => {$(
        impl Say for $kind {
            fn say(&self, _: Wording, f: &mut Formatter<'_>) -> fmt::Result {
                Display::fmt(self, f)
            }
        }
    )*};
}

same_in_every_wording!(str, String, char, bool, u32, u64, usize, i64);

impl<T: Say + ?Sized> Say for &T {
    fn say(&self, wording: Wording, f: &mut Formatter<'_>) -> fmt::Result {
        (**self).say(wording, f)
    }
}

impl<T: Say + ?Sized> Say for Box<T> {
    fn say(&self, wording: Wording, f: &mut Formatter<'_>) -> fmt::Result {
        (**self).say(wording, f)
    }
}

/// A part that is absent has no words.
impl<T: Say> Say for Option<T> {
    fn say(&self, wording: Wording, f: &mut Formatter<'_>) -> fmt::Result {
        self.as_ref().map_or(Ok(()), |part| part.say(wording, f))
    }
}
