//! From what is given for an option to its type. Each takes the text of the command line, and the values that a program
//! would give for it.

use std::path::PathBuf;
use std::str::FromStr;

use serde_json::Value;
use tilehop::{BoardKind, GraphFormat, InputError, Label, Metric, Size, Weights};
use tilehop_base::phrase;
use tilehop_base::words::{Phrase, Word};

use super::given::{Document, DocumentName, Given};

/// The type of an option.
pub trait OptionValue: Sized {
    /// Whether a path stands for the text of its file.
    const IS_TEXT: bool = false;

    /// The value of the option that has this `name`, or what is wrong with it.
    fn read(given: &Given, name: &str) -> Result<Self, Phrase>;

    /// A program says that it gives no option with `None` or `null`.
    fn is_given(given: &Given) -> bool {
        !matches!(given, Given::Value(Value::Null))
    }
}

/// A number or a word as text. A float that is whole loses its fraction, as one of NumPy or pandas should.
pub fn word_of(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) if number.is_f64() => number.as_f64().map(|float| float.to_string()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

/// What was given, as a message shows it.
pub fn shown(given: &Given) -> Word {
    match given {
        Given::Value(value) => shown_value(value),
        Given::Path(path) => Word::new(path.display()),
        Given::Document(document) => Word::new(&document.text),
    }
}

pub fn shown_value(value: &Value) -> Word {
    value.as_str().map_or_else(|| Word::new(value), Word::new)
}

pub fn refused(error: InputError) -> Phrase {
    phrase!([reason = error.reason()], "{reason}", "{reason}")
}

/// The text of a number, a word or, with `joint` between them, a pair.
pub fn text_of(given: &Given, joint: &str) -> String {
    match given {
        Given::Value(Value::Array(pair)) if pair.len() == 2 => pair
            .iter()
            .map(|item| word_of(item).unwrap_or_else(|| item.to_string()))
            .collect::<Vec<_>>()
            .join(joint),
        Given::Value(value) => word_of(value).unwrap_or_else(|| value.to_string()),
        Given::Path(path) => path.display().to_string(),
        Given::Document(document) => document.text.to_string(),
    }
}

fn parsed<T: FromStr<Err = InputError>>(given: &Given) -> Result<T, Phrase> {
    text_of(given, "x").parse().map_err(refused)
}

macro_rules! parsed_by_the_library {
    ($($kind:ty),*) => {$(
        impl OptionValue for $kind {
            fn read(given: &Given, _: &str) -> Result<Self, Phrase> {
                parsed(given)
            }
        }
    )*};
}

parsed_by_the_library!(BoardKind, GraphFormat, Metric, Size);

impl OptionValue for u64 {
    fn read(given: &Given, _: &str) -> Result<Self, Phrase> {
        text_of(given, ",").parse().map_err(|_| {
            phrase!(
                [text = shown(given)],
                "{text} is not a whole number from 0 to 2^64 - 1",
                "{text} 不是 0 到 2^64 - 1 之间的整数"
            )
        })
    }
}

impl OptionValue for usize {
    fn read(given: &Given, name: &str) -> Result<Self, Phrase> {
        u64::read(given, name).map(|number| number.try_into().unwrap_or(usize::MAX))
    }
}

/// A switch that is off is not given.
impl OptionValue for bool {
    fn read(given: &Given, _: &str) -> Result<Self, Phrase> {
        match given {
            Given::Value(value) if *value == true || *value == 1 => Ok(true),
            _ => Err(phrase!(
                [text = shown(given)],
                "{text} is neither true nor false",
                "{text} 既不是真也不是假"
            )),
        }
    }

    fn is_given(given: &Given) -> bool {
        !matches!(given, Given::Value(value) if value.is_null() || *value == false || *value == 0)
    }
}

impl OptionValue for String {
    fn read(given: &Given, _: &str) -> Result<Self, Phrase> {
        match given {
            Given::Value(value) if let Some(word) = word_of(value) => Ok(word),
            _ => Err(phrase!(
                [text = shown(given)],
                "{text} is neither a word nor a number",
                "{text} 既不是词也不是数"
            )),
        }
    }
}

impl OptionValue for PathBuf {
    fn read(given: &Given, _: &str) -> Result<Self, Phrase> {
        match given {
            Given::Path(path) => Ok(path.clone()),
            Given::Value(Value::String(path)) => Ok(path.into()),
            _ => Err(phrase!([text = shown(given)], "{text} is not a path", "{text} 不是路径")),
        }
    }
}

impl OptionValue for Document {
    const IS_TEXT: bool = true;

    fn read(given: &Given, name: &str) -> Result<Self, Phrase> {
        match given {
            Given::Document(document) => Ok(document.clone()),
            Given::Value(Value::String(text)) => Ok(Self::inline(name, text)),
            _ => Err(phrase!(
                [text = shown(given)],
                "{text} is not the text of a file",
                "{text} 不是文件的文本"
            )),
        }
    }
}

impl Document {
    /// The `text` that is the value of the option of this `name`.
    pub(super) fn inline(name: &str, text: &str) -> Self {
        Self { name: DocumentName::Inline(name.into()), text: text.into(), guessed_encoding: None }
    }
}

impl OptionValue for Weights {
    fn read(given: &Given, _: &str) -> Result<Self, Phrase> {
        let weights = match given {
            Given::Value(Value::Object(weights)) => weights,
            Given::Value(Value::String(_)) => return parsed(given),
            _ => {
                return Err(phrase!(
                    [text = shown(given)],
                    "{text} is not heavy, a list such as a=3,b=5, or a mapping from tokens to weights",
                    "{text} 不是 heavy、a=3,b=5 这样的列表，也不是从棋子到权重的映射"
                ));
            }
        };
        let weigh = |(token, weight): (&String, &Value)| {
            let label = Label::new(token).map_err(refused)?;
            let number = word_of(weight).and_then(|text| text.parse().ok()).ok_or_else(|| {
                phrase!(
                    [token = Word::new(token), text = shown_value(weight)],
                    "the weight of the token {token} is {text}, but a weight must be a positive whole number",
                    "棋子 {token} 的权重是 {text}，但权重必须是正整数"
                )
            })?;
            Ok((label, number))
        };
        Self::new(weights.iter().map(weigh).collect::<Result<Vec<_>, Phrase>>()?).map_err(refused)
    }
}
