//! `--export`: saving a picture, and saying what became of it. A picture may take all of `--memory`, so the solver
//! must have been dropped.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::builder::{PathBufValueParser, TypedValueParser};
use tilehop::{Cancel, Puzzle};
use tilehop_draw::{AnswerSummary, DrawError, Picture, PictureFormat};

use crate::console::Console;
use crate::exit::Exit;

#[derive(Clone, Debug)]
pub struct Export {
    path: PathBuf,
    format: PictureFormat,
}

impl Export {
    /// The parser of a file's name, whose `format` must be one that the command can draw.
    pub fn parser(
        format: fn(&Path) -> Result<PictureFormat, &'static str>,
    ) -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(move |path| format(&path).map(|format| Self { path, format }))
    }

    /// Saves the picture of some moves. Returns `exit`, unless the picture could not be made, or `cancel` stopped it.
    pub fn moves(
        &self,
        puzzle: &Puzzle,
        summary: AnswerSummary,
        exit: Exit,
        cancel: &Cancel,
        memory: u64,
        console: &Console,
    ) -> Exit {
        if summary.moves.is_none() {
            self.skip("there is no solution to show", console);
            return exit;
        }
        match self.format.moves(puzzle, summary, memory, cancel) {
            Err(error @ DrawError::Cancelled) => {
                self.skip(&error.to_string(), console);
                Exit::Bounded
            }
            picture => {
                self.finish(picture.map_err(|error| anyhow!(self.format.explain(&error))), exit, console)
            }
        }
    }

    /// The same for a page, or for a drawing in SVG.
    pub fn document(&self, text: String, exit: Exit, memory: u64, console: &Console) -> Exit {
        self.finish(self.format.document(text, memory).map_err(Into::into), exit, console)
    }

    /// Says why nothing is saved.
    pub fn skip(&self, why: &str, console: &Console) {
        console.note(&format!("{} is not written: {why}", self.path.display()));
    }

    /// The result is printed by now, so a failure is reported here and not returned as an error.
    fn finish(&self, picture: Result<Picture>, exit: Exit, console: &Console) -> Exit {
        let saved = picture.and_then(|picture| {
            picture.note().inspect(|note| console.note(note));
            Ok(picture.save(&self.path)?)
        });
        let saved = saved.with_context(|| format!("{} is not written", self.path.display()));
        saved.inspect_err(|error| console.error(error)).map_or(Exit::Invalid, |()| exit)
    }
}
