//! Positions and moves, as text or as lists.

use std::sync::Arc;

use serde_json::Value;
use tilehop::{CellList, Written};
use tilehop_base::phrase;
use tilehop_base::words::Phrase;

use super::given::{Document, Given};
use super::values::{OptionValue, shown, shown_value, word_of};

/// A start or a goal.
#[derive(Clone, Debug)]
pub enum PositionValue {
    /// Text in any notation. An object, which is a record or names the cells of a graph, is its JSON.
    Text(Arc<str>),
    /// A list of cells or of rows.
    Cells(CellList),
    /// A file, which may have a goal after its start.
    Document(Document),
}

impl PositionValue {
    /// What the library reads it from.
    pub fn written(&self) -> Written<'_> {
        match self {
            Self::Text(text) | Self::Document(Document { text, .. }) => Written::Text(text),
            Self::Cells(cells) => Written::Cells(cells),
        }
    }
}

impl OptionValue for PositionValue {
    const IS_TEXT: bool = true;

    fn read(given: &Given, _: &str) -> Result<Self, Phrase> {
        match given {
            Given::Document(document) => Ok(Self::Document(document.clone())),
            Given::Value(Value::String(text)) => Ok(Self::Text(text.as_str().into())),
            Given::Value(object @ Value::Object(_)) => Ok(Self::Text(object.to_string().into())),
            Given::Value(Value::Array(items)) => cells(items).map(Self::Cells),
            _ => Err(phrase!(
                [text = shown(given)],
                "a position is text or a list, not {text}",
                "局面应是文本或列表，而不是 {text}"
            )),
        }
    }
}

/// A list of cells, or of rows. A row may be a list, or text such as `"1 2 3"`.
fn cells(items: &[Value]) -> Result<CellList, Phrase> {
    let is_gap = |c: char| c == ' ' || c == ',';
    let is_row =
        |item: &Value| item.is_array() || item.as_str().is_some_and(|text| text.trim().contains(is_gap));
    let mut list = CellList::new();
    match items {
        // An array may have a dimension to spare, as one board taken from a batch has.
        [Value::Array(rows)] if rows.first().is_some_and(is_row) => return cells(rows),
        _ if !items.iter().any(is_row) => items.iter().try_for_each(|item| add_cell(item, &mut list))?,
        _ => {
            for row in items {
                match row {
                    Value::Array(cells) if cells.is_empty() => {
                        return Err(phrase!("a row is empty", "有一行是空的"));
                    }
                    Value::Array(cells) => cells.iter().try_for_each(|cell| add_cell(cell, &mut list))?,
                    Value::String(text) if is_row(row) => text
                        .split(is_gap)
                        .filter(|word| !word.is_empty())
                        .for_each(|word| list.push_word(word)),
                    _ => {
                        return Err(phrase!(
                            "a list holds cells or rows, not both",
                            "列表里要么都是格子，要么都是行，不能混用"
                        ));
                    }
                }
                list.end_row();
            }
        }
    }
    Ok(list)
}

fn add_cell(cell: &Value, list: &mut CellList) -> Result<(), Phrase> {
    let is_whole = |float: &f64| float.fract() == 0.0 && float.abs() <= f64::from(u32::MAX);
    let number = cell.as_i64().or_else(|| cell.as_f64().filter(is_whole).map(|float| float as i64));
    match (cell, number) {
        (_, Some(number)) => list.push_number(number),
        (Value::Null, _) => list.push_blank(),
        (Value::String(word), _) => list.push_word(word),
        _ if let Some(word) = word_of(cell) => list.push_word(&word),
        _ => {
            let text = shown_value(cell);
            return Err(phrase!(
                [text],
                "a cell is a number or a word, not {text}",
                "格子应是数或词，而不是 {text}"
            ));
        }
    }
    Ok(())
}

/// Some moves, in the notation of moves.
#[derive(Clone, Debug)]
pub enum MovesValue {
    /// Letters, tokens or pairs of cells.
    Text(Arc<str>),
    /// A file of those, or of a whole result.
    Document(Document),
}

impl OptionValue for MovesValue {
    const IS_TEXT: bool = true;

    fn read(given: &Given, _: &str) -> Result<Self, Phrase> {
        match given {
            Given::Document(document) => Ok(Self::Document(document.clone())),
            Given::Value(Value::String(text)) => Ok(Self::Text(text.as_str().into())),
            Given::Value(list @ (Value::Array(_) | Value::Object(_))) => {
                Ok(Self::Text(list.to_string().into()))
            }
            _ => Err(phrase!(
                [text = shown(given)],
                "moves are text or a list, not {text}",
                "走法应是文本或列表，而不是 {text}"
            )),
        }
    }
}
