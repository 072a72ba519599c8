//! What can be wrong with any text, whatever it describes.

use derive_more::Display;

use crate::error::words::Word;

#[derive(Clone, Debug, PartialEq, Eq, Display)]
pub(crate) enum TextFault {
    #[display("the input is over the limit of {mebibytes} MiB")]
    TooLong { mebibytes: usize },
    #[display("this word is over the limit of {mebibytes} MiB")]
    LongWord { mebibytes: usize },
    #[display("the reading was cancelled")]
    Cancelled,
    #[display("brackets are nested deeper than the limit of {limit}")]
    TooDeep { limit: usize },
    #[display("there are more values than the limit of {limit}")]
    TooManyValues { limit: usize },
    #[display("there are more tags and attributes than the limit of {limit}")]
    TooManyTags { limit: usize },
    #[display("this {mark} is never closed")]
    NeverClosed { mark: Word },
    #[display("this bracket was never opened")]
    NeverOpened,
    #[display("expected {wanted}, not {found}")]
    WrongBracket { wanted: Word, found: Word },
    #[display("this is not valid JSON: {cause}")]
    NotJson { cause: String },
    #[display("this is not valid XML: {cause}")]
    NotXml { cause: String },
    #[display("this is {format}, which tilehop does not read")]
    Foreign { format: &'static str },
    #[display("this is XML of the kind {root}, which tilehop does not read")]
    ForeignXml { root: Word },
    #[display("{code} is a spreadsheet's error in place of a value; mend it there")]
    SheetError { code: Word },
}
