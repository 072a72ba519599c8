//! An excerpt that can be edited. An edit never moves a byte, so a place in the draft is the same
//! place in the user's text.

use std::borrow::Cow;
use std::ops::Range;

use super::excerpt::Excerpt;
use crate::model::MAX_CELLS;

/// An edit copies the text, so none is made in a text that is longer than any start and goal need be:
/// two of the largest boards, as NumPy writes floats, with room to spare.
pub const MAX_EDITED_BYTES: usize = 64 * MAX_CELLS;

#[derive(Clone, Debug)]
pub struct Draft<'a> {
    text: Cow<'a, str>,
    range: Range<usize>,
}

impl Draft<'_> {
    pub fn excerpt(&self) -> Excerpt<'_> {
        Excerpt { text: &self.text, range: self.range.clone() }
    }

    /// A copy in which each place holds its replacement, and then spaces. The places are in
    /// ascending order and hold no line end, and no replacement is longer than its place.
    pub fn edited<S: AsRef<str>>(&self, edits: impl IntoIterator<Item = (Range<usize>, S)>) -> Self {
        let mut text = String::with_capacity(self.text.len());
        for (place, replacement) in edits {
            text.push_str(&self.text[text.len()..place.start]);
            text.push_str(replacement.as_ref());
            text.extend(std::iter::repeat_n(' ', place.end - text.len()));
        }
        text.push_str(&self.text[text.len()..]);
        Self { text: text.into(), range: self.range.clone() }
    }

    /// A copy with spaces in these places.
    pub fn without(&self, places: impl IntoIterator<Item = Range<usize>>) -> Self {
        self.edited(places.into_iter().map(|place| (place, "")))
    }
}

impl<'a> From<Excerpt<'a>> for Draft<'a> {
    fn from(excerpt: Excerpt<'a>) -> Self {
        Self { text: excerpt.text.into(), range: excerpt.range }
    }
}

impl From<String> for Draft<'_> {
    fn from(text: String) -> Self {
        Self { range: 0..text.len(), text: text.into() }
    }
}
