//! Keeping users' text from giving a terminal commands, or from reordering what stands around it.

use std::borrow::Cow;

use tilehop_base::words::is_unprintable;

/// Our own output, whose line ends and colours stay, with any other control characters replaced. In JSON they are
/// escaped instead, so that a program reads the text as it was.
pub fn harmless(output: &[u8], is_json: bool) -> Cow<'_, [u8]> {
    if output.is_ascii() {
        return output.into();
    }
    let mut text = String::with_capacity(output.len());
    for c in String::from_utf8_lossy(output).chars() {
        match c {
            _ if c.is_ascii() || !is_unprintable(c) => text.push(c),
            _ if is_json => text += &format!("\\u{:04x}", u32::from(c)),
            _ => text.push(char::REPLACEMENT_CHARACTER),
        }
    }
    text.into_bytes().into()
}
