//! Reading the text of a file that an option names.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use tilehop_base::words::Phrase;
use tilehop_base::{message, phrase};

use crate::encoding::{self, Encoding};
use crate::failure::{Result, Within};
use crate::request::{Document, DocumentName};

/// The most bytes in one puzzle or graph. The library reads no more, and an endless stream must not fill memory.
const MAX_DOCUMENT_BYTES: u64 = 64 << 20;

/// Opens a file, and says how many bytes it has if that is known.
pub fn open(path: &Path) -> Result<(File, Option<u64>)> {
    let file = File::open(path).within(|| unreadable(DocumentName::of(path)))?;
    let length = file.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());
    Ok((file, length))
}

/// All the text of `input`, which has any `length`.
pub fn read(
    input: impl Read,
    length: Option<u64>,
    name: DocumentName,
    encoding: Option<&'static Encoding>,
) -> Result<Document> {
    let mut bytes = Vec::new();
    if length.is_none_or(|length| length <= MAX_DOCUMENT_BYTES) {
        input.take(MAX_DOCUMENT_BYTES + 1).read_to_end(&mut bytes).within(|| unreadable(name.clone()))?;
    }
    if length.unwrap_or(0).max(bytes.len() as u64) > MAX_DOCUMENT_BYTES {
        let mebibytes = MAX_DOCUMENT_BYTES >> 20;
        let reason = message!(
            "bad-text",
            [name, mebibytes],
            "{name} is over the limit of {mebibytes} MiB",
            "{name} 超过了 {mebibytes} MiB 的上限"
        );
        return Err(reason.into());
    }
    let (text, guess) = encoding::decode(&bytes, encoding).within(|| unreadable(name.clone()))?;
    Ok(Document { name, text: text.into(), guessed_encoding: guess.map(String::from) })
}

/// The subject of a failure to read something.
pub fn unreadable(name: DocumentName) -> Phrase {
    phrase!([name], "cannot read {name}", "无法读取 {name}")
}
