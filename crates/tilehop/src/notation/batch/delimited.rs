//! The fields of a table's rows, whatever separates them.

use std::borrow::Cow;
use std::ops::Range;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::chunk::RecordChunk;
use super::lines::{LineBuffer, MAX_RECORD_BYTES};
use crate::error::{InputError, TextFault, Word};
use crate::notation::text::Excerpt;

/// The delimiters, in the order in which they are tried. `，` and `；` come from a Chinese keyboard, and a
/// space separates aligned columns.
pub const DELIMITERS: [char; 7] = ['\t', ',', ';', '|', '，', '；', ' '];

/// Splits rows into fields.
pub struct Splitter {
    delimiter: char,
    /// The delimiter as `csv` takes it, which is one byte.
    byte: u8,
    csv: Reader,
    /// How many fields a row should have, if that is known.
    pub width: Option<usize>,
    /// Where the fields are in the last row without quotes.
    bare: Vec<Range<usize>>,
    /// What `csv` has made of the last row with quotes: its fields one after another, and where each ends.
    unquoted: Vec<u8>,
    ends: Vec<usize>,
    /// Whether an empty field of that row is only one more space between two others.
    is_padded: bool,
}

/// Where the row ends that begins at some line.
enum Extent {
    Lines(usize),
    /// Its first line opens a quotation by mistake, which spoils only that line.
    StrayQuote,
}

impl Splitter {
    pub fn new(delimiter: char) -> Self {
        let byte = u8::try_from(delimiter).unwrap_or(b',');
        let csv = ReaderBuilder::new().delimiter(byte).build();
        Self {
            delimiter,
            byte,
            csv,
            width: None,
            bare: Vec::new(),
            is_padded: false,
            unquoted: Vec::new(),
            ends: Vec::new(),
        }
    }

    pub fn delimiter(&self) -> char {
        self.delimiter
    }

    /// Takes the next row. `None` if it is not there.
    pub fn add_row(&mut self, lines: &mut LineBuffer, chunk: &mut RecordChunk) -> Option<()> {
        let number = lines.number(0);
        let line = lines.peek(0)?;
        if line.len() > MAX_RECORD_BYTES {
            return chunk.add_lines(lines, 1);
        } else if !line.contains('"') {
            self.split_bare(line);
            chunk.add(number, line, self.bare.iter().cloned());
            lines.take(1);
            return Some(());
        }
        match self.read(lines, 0)? {
            Extent::Lines(count) => {
                chunk.add(number, self.text(), self.places());
                lines.take(count);
            }
            Extent::StrayQuote => {
                chunk.refuse(number, InputError::new(TextFault::NeverClosed { mark: Word::new('"') }));
                lines.take(1);
            }
        }
        Some(())
    }

    /// The fields of one `line`, or none if it leaves a quotation open.
    pub fn split(&mut self, line: &str) -> Vec<String> {
        if !line.contains('"') {
            self.split_bare(line);
            return self.bare.iter().map(|field| line[field.clone()].into()).collect();
        }
        self.begin_row();
        if self.feed(line) { self.fields().map(String::from).collect() } else { Vec::new() }
    }

    /// The fields of the row that begins `first` lines ahead, or none if it is spoiled.
    pub fn peek(&mut self, lines: &mut LineBuffer, first: usize) -> Vec<String> {
        match lines.peek(first).filter(|line| line.len() <= MAX_RECORD_BYTES) {
            None => Vec::new(),
            Some(line) if !line.contains('"') => self.split(line),
            Some(_) => match self.read(lines, first) {
                Some(Extent::Lines(_)) => self.fields().map(String::from).collect(),
                _ => Vec::new(),
            },
        }
    }

    /// Reads the row that begins `first` lines ahead. A quoted field may hold line ends.
    fn read(&mut self, lines: &mut LineBuffer, first: usize) -> Option<Extent> {
        let line = lines.peek(first)?;
        self.begin_row();
        if self.feed(line) {
            return Some(Extent::Lines(1));
        }
        let mut written = line.to_owned();
        for index in first + 1.. {
            let Some(line) = lines.peek(index) else {
                return lines.is_complete().then_some(Extent::StrayQuote);
            };
            written.extend(["\n", line]);
            if written.len() > MAX_RECORD_BYTES {
                break;
            } else if self.feed(line) {
                // `csv` lets a stray quote end at the quote that opens a later field.
                let is_quoted =
                    |field: &str| written.contains(&format!("\"{}\"", field.replace('"', "\"\"")));
                let is_row = self.delimiter != char::from(self.byte)
                    || self.fields().filter(|field| field.contains('\n')).all(is_quoted);
                return Some(if is_row { Extent::Lines(index - first + 1) } else { Extent::StrayQuote });
            }
        }
        Some(Extent::StrayQuote)
    }

    fn begin_row(&mut self) {
        self.csv.reset();
        self.unquoted.clear();
        self.ends.clear();
    }

    /// Gives `csv` a line and its end. Returns whether the row is complete.
    fn feed(&mut self, line: &str) -> bool {
        self.is_padded = self.delimiter == ' ' && !line.contains("\"\"");
        let line = self.as_csv(line);
        let mut bytes = self.unquoted.len();
        let mut fields = self.ends.len();
        self.unquoted.resize(bytes + line.len() + 1, 0);
        self.ends.resize(fields + line.len() + 1, 0);
        let mut is_complete = false;
        for input in [line.as_bytes(), b"\n"].into_iter().filter(|input| !input.is_empty()) {
            let (result, _, written, ended) =
                self.csv.read_record(input, &mut self.unquoted[bytes..], &mut self.ends[fields..]);
            bytes += written;
            fields += ended;
            is_complete = result == ReadRecordResult::Record;
        }
        self.unquoted.truncate(bytes);
        self.ends.truncate(fields);
        is_complete
    }

    /// Finds the fields of a `line` without quotes. Aligned columns are two spaces apart, if that tells them from the
    /// spaces in a position.
    #[inline]
    fn split_bare(&mut self, line: &str) {
        let whole = Excerpt::whole(line);
        let place = |field: &str| whole.of(field).range;
        let aligned = || line.split("  ").map(str::trim).filter(|field| !field.is_empty());
        self.bare.clear();
        match self.delimiter {
            ' ' if self.width == Some(aligned().count()) => self.bare.extend(aligned().map(place)),
            ' ' => self.bare.extend(line.split(' ').filter(|field| !field.is_empty()).map(place)),
            wide if !wide.is_ascii() => self.bare.extend(line.split(wide).map(place)),
            // `str::split` calls a search for each field, which costs more than a cell of one digit is worth.
            _ => {
                let mut start = 0;
                for (end, &byte) in line.as_bytes().iter().enumerate() {
                    if byte == self.byte {
                        self.bare.push(start..end);
                        start = end + 1;
                    }
                }
                self.bare.push(start..line.len());
            }
        }
    }

    /// In CSV a quote counts only at the very start of a field, but people put a space after a comma.
    fn as_csv<'a>(&self, line: &'a str) -> Cow<'a, str> {
        let narrow = char::from(self.byte);
        let is_spaced = |bytes: &[u8]| bytes == [self.byte, b' ', b'"'];
        if self.delimiter == narrow && !line.as_bytes().windows(3).any(is_spaced) {
            return line.into();
        }
        line.replace(self.delimiter, &narrow.to_string())
            .replace(&format!("{narrow} \""), &format!("{narrow}\""))
            .into()
    }

    fn text(&self) -> &str {
        str::from_utf8(&self.unquoted).expect("only ASCII bytes were taken out")
    }

    fn places(&self) -> impl Iterator<Item = Range<usize>> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts
            .zip(&self.ends)
            .map(|(start, &end)| start..end)
            .filter(|place| !self.is_padded || !place.is_empty())
    }

    fn fields(&self) -> impl Iterator<Item = &str> {
        let text = self.text();
        self.places().map(move |place| &text[place])
    }
}
