//! Labels and captions that must be short. The words of pictures are English, since only a Latin font is built in.

use tilehop::Content;

/// A label that is short enough for a caption.
pub(crate) fn brief(content: &Content) -> String {
    cut(&content.to_string(), 12)
}

pub(crate) fn cut(text: &str, max_characters: usize) -> String {
    if text.chars().nth(max_characters).is_some() {
        text.chars().take(max_characters - 1).chain(['…']).collect()
    } else {
        text.into()
    }
}
