//! Bytes to text. `chardetng` names the encoding, `encoding_rs` decodes, following any byte-order mark, and `infer` names
//! a file that is not text.

use std::io::{self, ErrorKind, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use encoding_rs::Encoding;
use encoding_rs::UTF_8;
use tilehop::{Language, Message};
use tilehop_base::message;
use tilehop_base::words::{Setting, Word};

use crate::failure::about;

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

/// The encoding of any `name`, such as `gbk`.
pub fn named(name: Option<&str>) -> Result<Option<&'static Encoding>, Message> {
    let Some(name) = name else { return Ok(None) };
    Encoding::for_label_no_replacement(name.as_bytes()).map(Some).ok_or_else(|| {
        let why = message!(
            "bad-option",
            [name = Word::new(name)],
            "{name} is not an encoding such as utf-8, gbk, windows-1252 or utf-16le",
            "{name} 不是 utf-8、gbk、windows-1252、utf-16le 这样的编码"
        );
        about(Setting::named("encoding"), why)
    })
}

/// The text of a whole file, and the name of its encoding if that was a guess.
pub fn decode(
    bytes: &[u8],
    encoding: Option<&'static Encoding>,
) -> io::Result<(String, Option<&'static str>)> {
    let mut pieces = Pieces::new(bytes, encoding, |_| false);
    let text: String = pieces.by_ref().collect::<io::Result<_>>()?;
    if pieces.has_faults
        && let Some(decoder) = &pieces.decoder
    {
        let line =
            text.split(char::REPLACEMENT_CHARACTER).next().map_or(0, |above| above.matches('\n').count()) + 1;
        let name = decoder.encoding().name();
        return Err(invalid(message!(
            "bad-text",
            [line, name, option = Setting::named("encoding")],
            "line {line} has bytes that are not {name}; give the right {option}",
            "第 {line} 行有不属于 {name} 的字节；请用 {option} 指定正确的编码"
        )));
    }
    Ok((text, pieces.guessed()))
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

    /// The name of the encoding, once one that is not Unicode has been guessed.
    pub fn guessed(&self) -> Option<&'static str> {
        let encoding = self.decoder.as_ref()?.encoding();
        (self.given.is_none() && !is_unicode(encoding)).then(|| encoding.name())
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
            let is_chinese = system_language() == Language::Chinese;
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

/// The language of the user's system, or else English.
pub fn system_language() -> Language {
    let is_chinese = sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh"));
    if is_chinese { Language::Chinese } else { Language::English }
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
        if !head.iter().take(NUL_WITHIN).any(|&byte| byte == 0) {
            return Ok(());
        }
        let [little, big] = ["utf-16le", "utf-16be"].map(|name| Setting::new("encoding", name));
        return Err(invalid(message!(
            "bad-text",
            [little, big],
            "it has NUL bytes, and is no text; if it is UTF-16, give {little} or {big}",
            "它含有 NUL 字节，不是文本；如果它是 UTF-16，请指定 {little} 或 {big}"
        )));
    };
    let extension = kind.extension();
    let format = kind.mime_type();
    Err(invalid(match kind.matcher_type() {
        infer::MatcherType::Custom => message!(
            "bad-text",
            [format, extension],
            "its format is {format} (.{extension}), which is no text; save it as CSV",
            "它的格式是 {format}（.{extension}），不是文本；请另存为 CSV"
        ),
        infer::MatcherType::Image => message!(
            "bad-text",
            [format, extension],
            "it is a picture (.{extension}, {format}), and no text; type the board",
            "它是图片（.{extension}，{format}），不是文本；请把棋盘打出来"
        ),
        infer::MatcherType::Doc => message!(
            "bad-text",
            [extension],
            "it is a workbook or a document (.{extension}), and no text; save it as CSV",
            "它是工作簿或文档（.{extension}），不是文本；请另存为 CSV"
        ),
        _ if matches!(extension, "gz" | "zip" | "xz" | "bz2" | "zst" | "7z" | "tar" | "rar") => message!(
            "bad-text",
            [format, extension],
            "it is an archive (.{extension}, {format}), and no text; unpack it first",
            "它是压缩包（.{extension}，{format}），不是文本；请先解压"
        ),
        _ => message!(
            "bad-text",
            [format, extension],
            "it is a .{extension} file ({format}), and no text",
            "它是 .{extension} 文件（{format}），不是文本"
        ),
    }))
}

fn invalid(why: Message) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, why)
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
        assert_eq!(
            decode(b"Z\xfcrich", named(Some("windows-1252")).unwrap()).unwrap(),
            ("Zürich".into(), None)
        );
        let error = decode(b"a\nZ\xfcrich", named(Some("utf-8")).unwrap()).unwrap_err();
        assert!(error.to_string().contains("line 2 has bytes that are not UTF-8"));
        let unmarked = utf16(TEXT, u16::to_le_bytes);
        assert_eq!(decode(&unmarked, named(Some("utf-16le")).unwrap()).unwrap().0, TEXT);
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
