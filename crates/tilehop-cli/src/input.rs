//! Files and standard input.

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tilehop_common::encoding::{self, Encoding};

use crate::console::Console;

/// The most bytes in one puzzle or graph. The library reads no more, and an endless stream must not fill
/// memory.
const MAX_INPUT_BYTES: u64 = 64 << 20;

#[derive(Clone, Debug)]
pub enum Source {
    File(PathBuf),
    StandardInput,
}

impl Source {
    /// No path, or `-`, is standard input.
    pub fn new(path: Option<&Path>) -> Self {
        path.filter(|&path| path != Path::new("-"))
            .map_or(Self::StandardInput, |path| Self::File(path.into()))
    }

    /// The bytes, and how many there are if that is known.
    pub fn open(&self, console: &Console) -> Result<(Box<dyn Read + Send>, Option<u64>)> {
        let Self::File(path) = self else {
            if io::stdin().is_terminal() {
                let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                console.note(&format!("reading from the keyboard; end with {keys}"));
            }
            return Ok((Box::new(io::stdin()), None));
        };
        let file = File::open(path).with_context(|| self.unreadable())?;
        let length =
            file.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());
        Ok((Box::new(file), length))
    }

    /// All the text.
    pub fn read(&self, encoding: Option<&'static Encoding>, console: &Console) -> Result<String> {
        let (reader, length) = self.open(console)?;
        let mut bytes = Vec::new();
        if length.is_none_or(|length| length <= MAX_INPUT_BYTES) {
            reader.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes).with_context(|| self.unreadable())?;
        }
        if length.unwrap_or(0).max(bytes.len() as u64) > MAX_INPUT_BYTES {
            bail!("{self} is over the limit of 64 MiB");
        }
        let (text, note) = encoding::decode(&bytes, encoding).with_context(|| self.unreadable())?;
        note.inspect(|note| console.remark(&format!("{self}: {note}")));
        Ok(text)
    }

    pub fn unreadable(&self) -> String {
        format!("cannot read {self}")
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::StandardInput => f.write_str("standard input"),
        }
    }
}
