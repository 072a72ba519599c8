//! Files and standard input.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use tilehop_base::phrase;
use tilehop_common::encoding::Encoding;
use tilehop_common::failure::Result;
use tilehop_common::files;
use tilehop_common::request::{Document, DocumentName};

use crate::console::Console;

/// The path that stands for standard input.
pub const STANDARD_INPUT: &str = "-";

#[derive(Clone, Debug)]
pub enum Source {
    File(PathBuf),
    StandardInput,
}

impl Source {
    /// No path is standard input.
    pub fn new(path: Option<&Path>) -> Self {
        path.filter(|&path| path != Path::new(STANDARD_INPUT))
            .map_or(Self::StandardInput, |path| Self::File(path.into()))
    }

    pub fn name(&self) -> DocumentName {
        match self {
            Self::File(path) => DocumentName::of(path),
            Self::StandardInput => DocumentName::StandardInput,
        }
    }

    /// The bytes, and how many there are if that is known.
    pub fn open(&self, console: &Console) -> Result<(Box<dyn Read + Send>, Option<u64>)> {
        let Self::File(path) = self else {
            if io::stdin().is_terminal() {
                let keys = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };
                console.note(&phrase!(
                    [keys],
                    "reading from the keyboard; end with {keys}",
                    "正在从键盘读入；按 {keys} 结束"
                ));
            }
            return Ok((Box::new(io::stdin()), None));
        };
        let (file, length) = files::open(path)?;
        Ok((Box::new(file), length))
    }

    /// All the text.
    pub fn read(&self, encoding: Option<&'static Encoding>, console: &Console) -> Result<Document> {
        let (input, length) = self.open(console)?;
        files::read(input, length, self.name(), encoding)
    }
}
