//! Which picture a file's name asks for, and saving it without harm to what was there.

use std::io;
use std::path::Path;

use tilehop::{Cancel, Puzzle};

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
    /// The format of a solution's or a review's picture, by the extension of its file. The error says what to write.
    pub fn for_moves(path: &Path) -> Result<Self, &'static str> {
        match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
            Some("html" | "htm") => Ok(Self::Html),
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some("gif") => Ok(Self::Gif),
            _ => Err("the name must end in .html, .svg, .png or .gif"),
        }
    }

    /// The same for a picture that is drawn once, as a chart is.
    pub fn for_drawing(path: &Path) -> Result<Self, &'static str> {
        let format = Self::for_moves(path).ok().filter(|format| matches!(format, Self::Svg | Self::Png));
        format.ok_or("the name must end in .svg or .png")
    }

    /// The same for a sheet of scrambles.
    pub fn for_sheet(path: &Path) -> Result<Self, &'static str> {
        Self::for_moves(path).ok().filter(|&format| format == Self::Html).ok_or("the name must end in .html")
    }

    /// The picture of the moves of `summary`, unless it takes more than so much `memory`, or `cancel` is set meanwhile.
    pub fn moves(
        self,
        puzzle: &Puzzle,
        summary: AnswerSummary,
        memory: u64,
        cancel: &Cancel,
    ) -> Result<Picture, DrawError> {
        match self {
            Self::Html => self.document(page(puzzle, summary)?, memory),
            Self::Png if strip::least_pixels(puzzle, summary) > MAX_PNG_PIXELS => Err(too_many_pixels()),
            Self::Svg | Self::Png => self.document(strip(puzzle, summary)?, memory),
            Self::Gif => animation(puzzle, summary, memory, cancel),
        }
    }

    /// The file of a page, or of a drawing in SVG.
    pub fn document(self, text: String, memory: u64) -> Result<Picture, DrawError> {
        if self == Self::Png {
            png(&text, memory)
        } else {
            Ok(Picture { bytes: text.into_bytes(), missing: None })
        }
    }

    /// Why there is no picture of some moves, and what to do instead.
    pub fn explain(self, error: &DrawError) -> String {
        match error {
            DrawError::TooLong { .. } | DrawError::TooLarge(_) if self != Self::Html => {
                format!("{error}; export to .html instead")
            }
            _ => error.to_string(),
        }
    }
}

impl Picture {
    /// What the user should be told about the picture.
    pub fn note(&self) -> Option<String> {
        let character = self.missing.as_ref()?;
        Some(format!(
            "no installed font has `{character}`; install one, such as Noto Sans CJK, or export to .html"
        ))
    }

    /// The new file takes the old one's name, and its permissions, only once it is completely written.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        tilehop::unstable::save_file(path, &self.bytes)
    }
}
