//! Bytes to text. `chardetng` names the encoding, `encoding_rs` decodes, following any byte-order mark, and `infer` names
//! a file that is not text.

use std::io::{self, ErrorKind, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use encoding_rs::Encoding;
use encoding_rs::UTF_8;

/// The size of one read. It holds thousands of lines, so that a line costs little in system calls.
const READ_BYTES: usize = 1 << 18;
/// The encoding is guessed from this many bytes. More would only take time.
const SAMPLE_BYTES: usize = 1 << 16;
/// The sample begins this far before the first byte that is not plain ASCII, which takes in the start of its line.
const CONTEXT_BYTES: usize = 256;
/// A file that is no text has such a byte this near its beginning, where its signature is.
const SIGNATURE_BYTES: usize = 32;
/// UTF-16 and most files that are no text at all have a NUL within this many bytes of their beginning.
const NUL_WITHIN: usize = 8;

/// The encoding of this `name`, such as `gbk`.
pub fn named(name: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or_else(|| format!("`{name}` is not an encoding such as utf-8, gbk, windows-1252 or utf-16le"))
}

/// The text of a whole file, and any note on its encoding.
pub fn decode(bytes: &[u8], encoding: Option<&'static Encoding>) -> io::Result<(String, Option<String>)> {
    let mut pieces = Pieces::new(bytes, encoding, |_| false);
    let text: String = pieces.by_ref().collect::<io::Result<_>>()?;
    if let (true, Some(decoder)) = (pieces.has_faults, &pieces.decoder) {
        let line =
            text.split(char::REPLACEMENT_CHARACTER).next().map_or(0, |above| above.matches('\n').count()) + 1;
        let name = decoder.encoding().name();
        return Err(invalid(format!("line {line} has bytes that are not {name}; give the right --encoding")));
    }
    Ok((text, pieces.note()))
}

/// The text of a stream, piece by piece as it arrives. It is the same however the bytes are cut.
///
/// The encoding is guessed once, at the first byte that is not plain ASCII.
pub struct Pieces<R, F> {
    input: R,
    given: Option<&'static Encoding>,
    /// Whether a line needs its answer at once. Then the guess is made from it alone.
    is_urgent: F,
    decoder: Option<encoding_rs::Decoder>,
    /// Some bytes that have been given out, and then those that have not.
    bytes: Vec<u8>,
    given_out: usize,
    /// Whether `bytes` begin where the input does.
    has_beginning: bool,
    is_at_end: bool,
    is_finished: bool,
    has_faults: bool,
}

impl<R: Read, F: Fn(&str) -> bool> Pieces<R, F> {
    /// The pieces of `input`, in the `given` encoding or else in the one that its bytes suggest.
    pub fn new(input: R, given: Option<&'static Encoding>, is_urgent: F) -> Self {
        Self {
            input,
            given,
            is_urgent,
            decoder: given.filter(|given| !given.is_ascii_compatible()).map(Encoding::new_decoder),
            bytes: Vec::new(),
            given_out: 0,
            has_beginning: true,
            is_at_end: false,
            is_finished: false,
            has_faults: false,
        }
    }

    /// What the user should be told about the text so far, if it is not all ASCII.
    pub fn note(&self) -> Option<String> {
        let encoding = self.decoder.as_ref()?.encoding();
        let is_guess = self.given.is_none() && !is_unicode(encoding);
        is_guess
            .then(|| format!("it is not UTF-8, and is read as {}; --encoding names another", encoding.name()))
    }

    fn piece(&mut self) -> io::Result<String> {
        if self.given_out == self.bytes.len() {
            let kept = if self.decoder.is_none() { CONTEXT_BYTES.min(self.bytes.len()) } else { 0 };
            self.has_beginning &= kept == self.bytes.len();
            self.bytes.drain(..self.bytes.len() - kept);
            self.given_out = kept;
            self.read()?;
        }
        if self.decoder.is_none() {
            let plain = plain_prefix(
                &self.bytes[self.given_out..],
                if self.has_beginning { SIGNATURE_BYTES.saturating_sub(self.given_out) } else { 0 },
            );
            if !plain.is_empty() || self.given_out == self.bytes.len() {
                self.given_out += plain.len();
                self.is_finished = plain.is_empty();
                return Ok(plain.into());
            }
            self.decoder = Some(self.choose()?.new_decoder());
        }
        let decoder = self.decoder.as_mut().expect("the encoding was chosen, now or before");
        let bytes = &self.bytes[std::mem::replace(&mut self.given_out, self.bytes.len())..];
        let room = decoder.max_utf8_buffer_length(bytes.len()).ok_or(ErrorKind::OutOfMemory)?;
        let mut text = String::with_capacity(room);
        let (_, _, has_faults) = decoder.decode_to_string(bytes, &mut text, self.is_at_end);
        self.has_faults |= has_faults;
        self.is_finished = self.is_at_end;
        Ok(text)
    }

    fn read(&mut self) -> io::Result<()> {
        let filled = self.bytes.len();
        self.bytes.resize(filled + READ_BYTES, 0);
        let count = loop {
            match self.input.read(&mut self.bytes[filled..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                count => break count?,
            }
        };
        self.bytes.truncate(filled + count);
        self.is_at_end = count == 0;
        Ok(())
    }

    /// The encoding, when the next byte is the first that is not plain. A line of Unicode shows it. A few letters in
    /// another encoding do not, so then more are read first.
    fn choose(&mut self) -> io::Result<&'static Encoding> {
        let odd = self.given_out;
        let start = odd.saturating_sub(CONTEXT_BYTES);
        let limit = start + SAMPLE_BYTES;
        let line_end = |bytes: &[u8]| (odd..bytes.len().min(limit)).find(|&at| is_line_end(bytes[at]));
        while line_end(&self.bytes).is_none() && self.bytes.len() < limit && !self.is_at_end {
            self.read()?;
        }
        if let Some(end) = line_end(&self.bytes) {
            let line_start = (start..odd).rfind(|&at| is_line_end(self.bytes[at])).map_or(start, |at| at + 1);
            let line = &self.bytes[line_start..=end];
            let (text, encoding, _) = self.guess(line).decode(line);
            let is_text = Encoding::for_bom(line).is_some() || !line.iter().any(|&byte| is_binary(byte));
            if is_text && (self.given.is_some() || is_unicode(encoding) || (self.is_urgent)(text.trim_end()))
            {
                return Ok(encoding);
            }
        }
        while self.bytes.len() < limit && !self.is_at_end {
            self.read()?;
        }
        let sample = &self.bytes[start..self.bytes.len().min(limit)];
        if self.has_beginning && odd < SIGNATURE_BYTES && Encoding::for_bom(sample).is_none() {
            refuse_binary(sample)?;
        }
        Ok(self.guess(sample))
    }

    fn guess(&self, sample: &[u8]) -> &'static Encoding {
        self.given.unwrap_or_else(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(sample, false);
            // A browser takes this hint from the site's domain.
            let is_chinese = sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh"));
            detector.guess(is_chinese.then_some(b"cn"), Utf8Detection::Allow)
        })
    }
}

impl<R: Read, F: Fn(&str) -> bool> Iterator for Pieces<R, F> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<io::Result<String>> {
        if self.is_finished {
            return None;
        }
        let piece = self.piece();
        self.is_finished |= piece.is_err();
        Some(piece)
    }
}

fn is_unicode(encoding: &'static Encoding) -> bool {
    encoding.output_encoding() == UTF_8
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Whether `byte` is a control that text does not have. Terminals and DOS leave their escapes and their end mark in text.
fn is_binary(byte: u8) -> bool {
    byte < b'\t' || (0x0e..0x1a).contains(&byte) || (0x1c..0x20).contains(&byte)
}

/// The ASCII text that begins `bytes`. A control ends it too, among the first few that are the file's `signature`.
fn plain_prefix(bytes: &[u8], signature: usize) -> &str {
    let ascii = &bytes[..Encoding::ascii_valid_up_to(bytes)];
    let control = ascii.iter().take(signature).position(|&byte| is_binary(byte));
    str::from_utf8(&ascii[..control.unwrap_or(ascii.len())]).expect("ASCII is UTF-8")
}

/// An error if `head` begins a file that is no text. A signature alone does not show that, since `ID3` and `BM` are ones.
fn refuse_binary(head: &[u8]) -> io::Result<()> {
    let mut kinds = infer::Infer::new();
    kinds.add("Parquet", "parquet", |head| head.starts_with(b"PAR1"));
    kinds.add("Arrow", "feather", |head| head.starts_with(b"ARROW1"));
    kinds.add("NumPy", "npy", |head| head.starts_with(b"\x93NUMPY"));
    kinds.add("pickle", "pkl", |head| matches!(head, [0x80, 2..=5, ..]));
    let kind = kinds.get(head).filter(|_| head.iter().any(|&byte| is_binary(byte)));
    let Some(kind) = kind else {
        let advice = "it has NUL bytes, and is no text; if it is UTF-16, give --encoding utf-16le or --encoding utf-16be";
        return if head.iter().take(NUL_WITHIN).any(|&byte| byte == 0) {
            Err(invalid(advice.into()))
        } else {
            Ok(())
        };
    };
    let extension = kind.extension();
    Err(invalid(match kind.matcher_type() {
        infer::MatcherType::Custom => {
            format!("its format is {} (.{extension}), which is no text; save it as CSV", kind.mime_type())
        }
        infer::MatcherType::Image => {
            format!("it is a picture (.{extension}, {}), and no text; type the board", kind.mime_type())
        }
        infer::MatcherType::Doc => {
            format!("it is a workbook or a document (.{extension}), and no text; save it as CSV")
        }
        _ if matches!(extension, "gz" | "zip" | "xz" | "bz2" | "zst" | "7z" | "tar" | "rar") => {
            format!("it is an archive (.{extension}, {}), and no text; unpack it first", kind.mime_type())
        }
        _ => format!("it is a .{extension} file ({}), and no text", kind.mime_type()),
    }))
}

fn invalid(message: String) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, message)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GB18030, WINDOWS_1252};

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
            assert_eq!(decode(&bytes, None).unwrap(), (TEXT.into(), None));
        }
    }

    #[test]
    fn a_guess_is_noted_and_a_name_settles_it() {
        let chinese = "编号,初始状态,目标状态\n第一题,152483076,123456780\n";
        let (text, note) = decode(&GB18030.encode(chinese).0, None).unwrap();
        assert!(text == chinese && note.unwrap().contains("GBK"), "{text}");
        assert_eq!(decode(b"Z\xfcrich", named("windows-1252").ok()).unwrap(), ("Zürich".into(), None));
        let error = decode(b"a\nZ\xfcrich", named("utf-8").ok()).unwrap_err();
        assert!(error.to_string().contains("line 2 has bytes that are not UTF-8"));
        let unmarked = utf16(TEXT, u16::to_le_bytes);
        assert_eq!(decode(&unmarked, named("utf-16le").ok()).unwrap().0, TEXT);
        assert!(decode(&unmarked, None).unwrap_err().to_string().contains("--encoding utf-16le"));
    }

    #[test]
    fn text_that_begins_with_a_signature_is_text() {
        for text in ["ID3,start\né,123.\n", "BM é\n", "PAR1é\n"] {
            assert_eq!(decode(text.as_bytes(), None).unwrap().0, text);
        }
    }

    #[test]
    fn the_text_is_the_same_wherever_the_bytes_are_cut() {
        let late = format!("{}Müller\nJosé\n", "id\n".repeat(100));
        let files = [
            TEXT.into(),
            utf16(&format!("\u{feff}{TEXT}"), u16::to_le_bytes),
            GB18030.encode("id\n甲\n乙，丙\n").0.into(),
            WINDOWS_1252.encode(&late).0.into(),
            b"PAR1\x15\x04\n\x00".to_vec(),
            format!("{}\0\n\u{e9}", "1".repeat(40)).into_bytes().into_iter().chain([0xe9, b'\n']).collect(),
        ];
        for file in files {
            let read = |cut: usize| {
                let pieces = Pieces::new(file[..cut].chain(&file[cut..]), None, |_| false);
                pieces.collect::<io::Result<String>>().map_err(|error| error.to_string())
            };
            assert!((0..file.len()).all(|cut| read(cut) == read(0)), "{:?}", read(0));
        }
    }
}
