//! `--export`: which picture a file's name asks for, and saving it without harm to what was there.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use tilehop::{Answer, Cancel, Puzzle};
use tilehop_draw::DrawError;

use crate::console::Console;
use crate::exit::Exit;

#[derive(Clone, Debug)]
pub struct Export {
    path: PathBuf,
    format: PictureFormat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum PictureFormat {
    Svg,
    Gif,
    Html,
}

impl Export {
    pub fn of_solution(path: PathBuf) -> Result<Self, &'static str> {
        let format =
            match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
                Some("svg") => PictureFormat::Svg,
                Some("gif") => PictureFormat::Gif,
                Some("html" | "htm") => PictureFormat::Html,
                _ => return Err("the name must end in .html, .svg or .gif"),
            };
        Ok(Self { path, format })
    }

    pub fn of_census(path: PathBuf) -> Result<Self, &'static str> {
        Self::of_solution(path)
            .ok()
            .filter(|export| export.format == PictureFormat::Svg)
            .ok_or("the name must end in .svg")
    }

    /// Saves the picture of a solution. Returns `exit`, unless the picture could not be made, or `cancel` stopped it.
    pub fn solution(
        &self,
        puzzle: &Puzzle,
        answer: &Answer,
        exit: Exit,
        cancel: &Cancel,
        console: &Console,
    ) -> Exit {
        if answer.solution().is_none() {
            console.note(&format!("there is no solution to show, so {} is not written", self.path.display()));
            return exit;
        }
        let picture = match self.format {
            PictureFormat::Svg => tilehop_draw::strip(puzzle, answer.into()).map(String::into_bytes),
            PictureFormat::Html => tilehop_draw::page(puzzle, answer.into()).map(String::into_bytes),
            PictureFormat::Gif => tilehop_draw::animation(puzzle, answer.into(), cancel).map(|animation| {
                if let Some(character) = animation.missing {
                    console.note(&format!("no installed font has `{character}`; install one, such as Noto Sans CJK, or export to .html"));
                }
                animation.bytes
            }),
        };
        if let Err(error @ DrawError::Cancelled) = &picture {
            console.note(&format!("{} is not written: {error}", self.path.display()));
            return Exit::Bounded;
        }
        let advised = |error: DrawError| match error {
            DrawError::TooLong { .. } | DrawError::TooLarge(_) if self.format != PictureFormat::Html => {
                anyhow!("{error}; export to .html instead")
            }
            _ => error.into(),
        };
        self.finish(picture.map_err(advised), exit, console)
    }

    /// Saves `picture`. The result is printed by now, so a failure is reported here and not returned as an
    /// error.
    pub fn finish(&self, picture: Result<Vec<u8>>, exit: Exit, console: &Console) -> Exit {
        let saved = picture.and_then(|bytes| Ok(save(&self.path, &bytes)?));
        let saved = saved.with_context(|| format!("{} is not written", self.path.display()));
        saved.inspect_err(|error| console.error(error)).map_or(Exit::Invalid, |()| exit)
    }
}

/// The new file takes the old one's name, and its permissions, only once it is completely written.
fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let old = fs::metadata(&path).ok();
    match &old {
        // A pipe or a device must not be replaced.
        Some(old) if !old.is_file() => return fs::write(&path, bytes),
        Some(old) if old.permissions().readonly() => return Err(io::Error::other("the file is read-only")),
        _ => {}
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut file =
        tempfile::Builder::new().prefix(".tilehop-").make_in(folder, |path| fs::File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
    file.as_file().sync_all()?;
    file.persist(&path).map_err(|error| error.error)?;
    tilehop::unstable::sync_folder_of(&path);
    Ok(())
}
