//! [`Failure`]: why a request has no result.

use std::{fmt, io};

use tilehop::{Error, IllegalMove, InputError, Limit, Message, Place};
use tilehop_base::message;
use tilehop_base::words::{Coded, Offer, Offering, Say, Wording};

/// What every step from a request to its result returns.
pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// Why a request has no result. Each front end turns it into its own kind of error.
#[derive(Debug)]
pub struct Failure {
    /// All that there is to say.
    pub reason: Message,
    /// What kind of trouble it is.
    pub cause: Cause,
    /// The refusal of the reader, if it is one. It has the place and the remedies.
    input: Option<Box<InputError>>,
}

/// A kind of [`Failure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The request is wrong, or cannot be met.
    Invalid,
    /// It has an option that the command lacks, or lacks one that is needed.
    Usage,
    /// A file could not be read or written.
    Io(io::ErrorKind),
    /// A limit came before any result.
    Stopped(Limit),
    /// Something that is no fault of the request.
    Other,
}

impl Failure {
    /// A failure of this kind.
    pub fn new(cause: Cause, reason: Message) -> Self {
        Self { reason, cause, input: None }
    }

    /// This failure, with what was being read or done before its reason.
    #[must_use]
    pub fn within(self, subject: impl Say + Send + Sync + 'static) -> Self {
        Self { reason: about(subject, self.reason), ..self }
    }

    /// Where in a text the fault lies.
    pub fn place(&self) -> Option<&Place> {
        self.input.as_ref()?.place()
    }

    /// The reason alone, for a text that is only a part of what the user wrote.
    pub fn without_place(&self) -> Message {
        self.input.as_ref().map_or_else(|| self.reason.clone(), |error| error.reason())
    }
}

/// `message`, with its `subject` before it.
pub fn about(subject: impl Say + Send + Sync + 'static, message: Message) -> Message {
    message!(
        message.code(),
        [subject, message = message.clone()],
        "{subject}: {message}",
        "{subject}：{message}"
    )
}

/// Says what was being read or done when a failure came.
pub trait Within<T> {
    /// As [`Failure::within`].
    fn within<S: Say + Send + Sync + 'static>(self, subject: impl FnOnce() -> S) -> Result<T>;
}

impl<T, E: Into<Failure>> Within<T> for Result<T, E> {
    fn within<S: Say + Send + Sync + 'static>(self, subject: impl FnOnce() -> S) -> Result<T> {
        self.map_err(|error| error.into().within(subject()))
    }
}

impl Offering for Failure {
    fn offers(&self) -> Vec<Offer> {
        self.input.iter().flat_map(|error| error.offers()).collect()
    }
}

impl Say for Failure {
    fn say(&self, wording: Wording, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reason.say(wording, f)
    }
}

impl From<Message> for Failure {
    fn from(reason: Message) -> Self {
        Self::new(Cause::Invalid, reason)
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        let cause = if error.is_cancelled() { Cause::Stopped(Limit::Cancelled) } else { Cause::Invalid };
        Self { reason: error.clone().into(), cause, input: Some(Box::new(error)) }
    }
}

impl From<IllegalMove> for Failure {
    fn from(illegal: IllegalMove) -> Self {
        Message::from(illegal).into()
    }
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Self {
        Self::new(Cause::Stopped(limit), limit.into())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let cause = match &error {
            Error::Refused(_) | Error::Checkpoint { .. } => Cause::Invalid,
            Error::Cache { cause, .. } => Cause::Io(cause.kind()),
            Error::Stopped(limit) => Cause::Stopped(*limit),
            _ => Cause::Other,
        };
        Self::new(cause, error.reason())
    }
}

impl From<io::Error> for Failure {
    /// Bytes that are no text are a fault of the input, and not of the system.
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::InvalidData => Self::new(Cause::Invalid, error.with_code("bad-text")),
            kind => Self::new(Cause::Io(kind), error.with_code("file")),
        }
    }
}
