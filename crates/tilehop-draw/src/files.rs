//! Which picture a file's name asks for, and saving it without harm to what was there.

use std::io;
use std::path::Path;

use tilehop::{Cancel, Message, Puzzle};
use tilehop_base::words::{Listed, Phrase, Word};
use tilehop_base::{message, phrase};

use crate::animation::animation;
pub use crate::raster::Picture;
use crate::raster::{MAX_PNG_PIXELS, png, too_many_pixels};
use crate::{AnswerSummary, DrawError, page, strip};

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are the extensions")]
pub enum PictureFormat {
    Html,
    Svg,
    Png,
    Gif,
}

impl PictureFormat {
    /// The format of a solution's or a review's picture, by the extension of its file.
    pub fn for_moves(path: &Path) -> Result<Self, Message> {
        match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
            Some("html" | "htm") => Ok(Self::Html),
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some("gif") => Ok(Self::Gif),
            _ => Err(wrong_name(&[".html", ".svg", ".png"], ".gif")),
        }
    }

    /// The same for a picture that is drawn once, as a chart is.
    pub fn for_drawing(path: &Path) -> Result<Self, Message> {
        let format = Self::for_moves(path).ok().filter(|format| matches!(format, Self::Svg | Self::Png));
        format.ok_or_else(|| wrong_name(&[".svg"], ".png"))
    }

    /// The same for a sheet of scrambles.
    pub fn for_sheet(path: &Path) -> Result<Self, Message> {
        Self::for_moves(path)
            .ok()
            .filter(|&format| format == Self::Html)
            .ok_or_else(|| wrong_name(&[], ".html"))
    }

    /// The picture of the moves of `summary`, unless it takes more than so much `memory`, or `cancel` is set meanwhile.
    pub fn moves(
        self,
        puzzle: &Puzzle,
        summary: AnswerSummary,
        memory: u64,
        cancel: &Cancel,
    ) -> Result<Picture, DrawError> {
        summary.moves.ok_or(DrawError::NoSolution)?;
        let picture = match self {
            Self::Html => return self.document(page(puzzle, summary)?, memory),
            Self::Png if strip::least_pixels(puzzle, summary) > MAX_PNG_PIXELS => Err(too_many_pixels()),
            Self::Svg | Self::Png => strip(puzzle, summary).and_then(|strip| self.document(strip, memory)),
            Self::Gif => animation(puzzle, summary, memory, cancel),
        };
        picture.map_err(|error| match error {
            DrawError::TooLong { .. } | DrawError::TooLarge(_) => DrawError::TryPage(Box::new(error)),
            _ => error,
        })
    }

    /// The file of a page, or of a drawing in SVG.
    pub fn document(self, text: String, memory: u64) -> Result<Picture, DrawError> {
        if self == Self::Png {
            png(&text, memory)
        } else {
            Ok(Picture { bytes: text.into_bytes(), missing: None })
        }
    }
}

fn wrong_name(extensions: &'static [&'static str], last: &'static str) -> Message {
    let wanted = match extensions {
        [] => phrase!([last], "{last}", "{last}"),
        _ => phrase!([others = Listed::new(extensions), last], "{others} or {last}", "{others} 或 {last}"),
    };
    message!("bad-option", [wanted], "the name must end in {wanted}", "文件名必须以 {wanted} 结尾")
}

/// The subject of a failure to save a picture at `path`.
pub fn unwritten(path: &Path) -> Phrase {
    phrase!([path = path.display().to_string()], "{path} is not written", "没有写出 {path}")
}

impl Picture {
    /// What the user should be told about the picture.
    pub fn note(&self) -> Option<Message> {
        Some(message!(
            "picture",
            [character = Word::new(self.missing.as_ref()?)],
            "no installed font has {character}; install one, such as Noto Sans CJK, or export to .html",
            "已安装的字体里都没有 {character}；请安装 Noto Sans CJK 之类的字体，或导出 .html"
        ))
    }

    /// The new file takes the old one's name, and its permissions, only once it is completely written.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        tilehop_base::partial::save_file(path, &self.bytes)
    }
}
