//! What a front end can give for an option.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use tilehop::Message;
use tilehop_base::words::{Say, Setting, Wording};
use tilehop_base::{message, write_in};

use crate::failure::about;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Given {
    Value(Value),
    Path(#[serde(serialize_with = "lossily")] PathBuf),
    /// A file that has been read.
    Document(Document),
}

impl Given {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Value(value) => value.as_str(),
            Self::Path(_) => None,
            Self::Document(document) => Some(&document.text),
        }
    }
}

/// A request is stored only to read its puzzle again, and no path that is left in it bears on that.
fn lossily<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&path.to_string_lossy())
}

/// The text of a file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Document {
    /// What messages call it.
    pub name: DocumentName,
    /// Its contents.
    pub text: Arc<str>,
    /// The name of its encoding, if that was guessed.
    pub guessed_encoding: Option<String>,
}

/// Where a [`Document`] came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DocumentName {
    /// The file of this path.
    File(String),
    /// Standard input.
    StandardInput,
    /// The option of this name, whose value was the text itself.
    Inline(String),
}

impl DocumentName {
    /// The name of the file at `path`.
    pub fn of(path: &Path) -> Self {
        Self::File(path.display().to_string())
    }
}

impl Say for DocumentName {
    fn say(&self, wording: Wording, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(name) | Self::Inline(name) => f.write_str(name),
            Self::StandardInput => write_in!(f, wording, [], "standard input", "标准输入"),
        }
    }
}

impl Document {
    /// The note on its encoding, if that was guessed.
    pub fn note(&self) -> Option<Message> {
        Some(about(self.name.clone(), Self::note_on_encoding(self.guessed_encoding.as_deref()?)))
    }

    /// What to say of a text that is read in the `encoding` of a guess.
    pub fn note_on_encoding(encoding: &str) -> Message {
        message!(
            "encoding",
            [encoding = encoding.to_owned(), option = Setting::named("encoding")],
            "it is not UTF-8, and is read as {encoding}; {option} names another",
            "它不是 UTF-8，已按 {encoding} 读取；可用 {option} 指定别的编码"
        )
    }
}
