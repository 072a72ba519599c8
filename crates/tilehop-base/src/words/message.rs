//! [`Message`]: any message, with its code.

use std::borrow::Borrow;
use std::fmt::{self, Debug, Display, Formatter};
use std::io::{self, ErrorKind};
use std::ops::Deref;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, OnceLock};

use super::wording::{Language, Say, Wording};

type SharedWords = dyn Say + Send + Sync;

/// A reason, a note or a refusal. It displays, and dereferences to, its English. That wording may change between
/// releases, and its [code](Self::code) does not.
#[derive(Clone)]
pub struct Message(Arc<Content<SharedWords>>);

struct Content<S: ?Sized> {
    code: &'static str,
    /// Most messages of a batch are never shown, so the words are made when they are first wanted.
    english: OnceLock<String>,
    words: S,
}

impl Message {
    fn new(code: &'static str, words: impl Say + Send + Sync + 'static) -> Self {
        Self(Arc::new(Content { code, english: OnceLock::new(), words }))
    }

    /// Its kind, as a stable word such as `parity` or `time-limit`.
    pub fn code(&self) -> &'static str {
        self.0.code
    }

    /// Its words in a `language`.
    pub fn in_language(&self, language: Language) -> String {
        Wording { language, ..Wording::default() }.text(self)
    }
}

/// Makes a [`Message`] of any words.
pub trait Coded: Say + Send + Sync + Sized + 'static {
    /// The message of this kind, with these words.
    fn with_code(self, code: &'static str) -> Message {
        Message::new(code, self)
    }
}

impl<S: Say + Send + Sync + 'static> Coded for S {}

impl Say for Message {
    fn say(&self, wording: Wording, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.words.say(wording, f)
    }
}

/// The system words its own errors in English, so the usual ones are translated here.
impl Say for io::Error {
    fn say(&self, wording: Wording, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(message) = self.get_ref().and_then(|cause| cause.downcast_ref::<Message>()) {
            return message.say(wording, f);
        }
        let chinese = match self.kind() {
            ErrorKind::NotFound => Some("没有这个文件或文件夹"),
            ErrorKind::PermissionDenied => Some("没有权限"),
            ErrorKind::IsADirectory => Some("这是一个文件夹"),
            ErrorKind::NotADirectory => Some("路径中有一段不是文件夹"),
            ErrorKind::AlreadyExists => Some("已有同名的文件"),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Some("磁盘已满"),
            ErrorKind::FileTooLarge => Some("文件过大"),
            ErrorKind::ReadOnlyFilesystem => Some("文件系统是只读的"),
            _ => None,
        };
        match wording.pick(None, chinese) {
            Some(words) => f.write_str(words),
            None => Display::fmt(self, f),
        }
    }
}

impl Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        self.0.english.get_or_init(|| self.in_english())
    }
}

impl Borrow<str> for Message {
    fn borrow(&self) -> &str {
        self
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl Debug for Message {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(&**self, f)
    }
}

impl<T: Borrow<str> + ?Sized> PartialEq<&T> for Message {
    fn eq(&self, other: &&T) -> bool {
        **self == *(*other).borrow()
    }
}

impl PartialEq for Message {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Message {}

impl std::error::Error for Message {}

// Its fields never change.
impl UnwindSafe for Message {}
impl RefUnwindSafe for Message {}
