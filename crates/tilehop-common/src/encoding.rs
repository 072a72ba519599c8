//! Bytes to text. `chardetng` names the encoding, and `encoding_rs` decodes, following any byte-order mark.

use std::io::{self, ErrorKind};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use encoding_rs::Encoding;
use encoding_rs::UTF_8;

/// The encoding is guessed from this many bytes, starting at the first that is not ASCII. More would only
/// take time.
const SAMPLE_BYTES: usize = 1 << 16;
/// UTF-16 and most files that are no text at all have a NUL within this many bytes of their beginning.
const NUL_WITHIN: usize = 8;

/// The encoding of this `name`, such as `gbk`.
pub fn named(name: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or_else(|| format!("`{name}` is not an encoding such as utf-8, gbk, windows-1252 or utf-16le"))
}

/// The text of a whole file, and any notes on its encoding.
pub fn decode(bytes: &[u8], encoding: Option<&'static Encoding>) -> io::Result<(String, Vec<String>)> {
    let mut decoder = Decoder::new(encoding);
    Ok((decoder.decode(bytes, true)?, decoder.notes()))
}

/// Decodes one file as it arrives. Its encoding is guessed once, from the first piece that is not ASCII.
pub struct Decoder {
    decoder: Option<encoding_rs::Decoder>,
    guess: Option<&'static Encoding>,
    has_begun: bool,
    has_faults: bool,
}

impl Decoder {
    /// A decoder of `encoding`, or else of the one that the bytes suggest.
    pub fn new(encoding: Option<&'static Encoding>) -> Self {
        Self {
            decoder: encoding.map(Encoding::new_decoder),
            guess: None,
            has_begun: false,
            has_faults: false,
        }
    }

    /// The text of the next `bytes`.
    pub fn decode(&mut self, bytes: &[u8], is_last: bool) -> io::Result<String> {
        let ascii = Encoding::ascii_valid_up_to(bytes);
        if self.decoder.is_none() && ascii < bytes.len() {
            let sample = &bytes[..bytes.len().min(ascii + SAMPLE_BYTES)];
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(sample, is_last && sample.len() == bytes.len());
            // Most of our users whose files are not UTF-8 write Chinese, and a puzzle is too short to show
            // that.
            self.decoder =
                Some(self.guess.insert(detector.guess(Some(b"cn"), Utf8Detection::Allow)).new_decoder());
        }
        let text = match &mut self.decoder {
            Some(decoder) => {
                let room = decoder.max_utf8_buffer_length(bytes.len()).ok_or(ErrorKind::OutOfMemory)?;
                let mut text = String::with_capacity(room);
                self.has_faults |= decoder.decode_to_string(bytes, &mut text, is_last).2;
                text.shrink_to_fit();
                text
            }
            // So far the file is all ASCII, which needs no room to grow.
            None => UTF_8.decode_without_bom_handling(bytes).0.into_owned(),
        };
        if !std::mem::replace(&mut self.has_begun, true)
            && text.bytes().take(NUL_WITHIN).any(|byte| byte == 0)
        {
            let message = "it has NUL bytes; if it is UTF-16, give --encoding utf-16le or --encoding utf-16be, \
                and if it is a workbook, save it as CSV";
            return Err(io::Error::new(ErrorKind::InvalidData, message));
        }
        Ok(text)
    }

    /// What the user should be told about the text so far.
    pub fn notes(&self) -> Vec<String> {
        let Some(encoding) = self.decoder.as_ref().map(|decoder| decoder.encoding()) else {
            return Vec::new();
        };
        let (name, mut notes) = (encoding.name(), Vec::new());
        if self.guess == Some(encoding) && encoding != UTF_8 {
            notes.push(format!("the encoding is taken to be {name}; if that is wrong, give --encoding"));
        }
        if self.has_faults {
            notes.push(format!(
                "some bytes are not {name}, and are read as \u{fffd}; give the right --encoding"
            ));
        }
        notes
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::GB18030;

    use super::*;

    const TEXT: &str = "1，2 红 😀\r\n";

    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn unicode_needs_no_note() {
        let marked = format!("\u{feff}{TEXT}");
        for bytes in [
            TEXT.into(),
            marked.clone().into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes, None).unwrap(), (TEXT.into(), vec![]));
        }
    }

    #[test]
    fn a_guess_is_noted_and_a_name_settles_it() {
        let (text, notes) = decode(&GB18030.encode(TEXT).0, None).unwrap();
        assert!(text == TEXT && notes[0].contains("GBK"), "{text} {notes:?}");
        assert_eq!(decode(b"Z\xfcrich", named("windows-1252").ok()).unwrap(), ("Zürich".into(), vec![]));
        assert!(decode(b"Z\xfcrich", named("utf-8").ok()).unwrap().1[0].contains("not UTF-8"));
        let unmarked = utf16(TEXT, u16::to_le_bytes);
        assert_eq!(decode(&unmarked, named("utf-16le").ok()).unwrap().0, TEXT);
        assert!(decode(&unmarked, None).unwrap_err().to_string().contains("--encoding utf-16le"));
    }

    #[test]
    fn a_character_may_lie_across_two_pieces() {
        for cut in 0..TEXT.len() {
            let (mut decoder, (first, second)) = (Decoder::new(None), TEXT.as_bytes().split_at(cut));
            assert_eq!(decoder.decode(first, false).unwrap() + &decoder.decode(second, true).unwrap(), TEXT);
        }
    }
}
