//! The board and the cost that a record gives for itself, in columns that are named as the options are.

use crate::error::{BatchFault, BoardFault, InputError, Subject, Word};
use crate::model::Board;
use crate::notation::boards::{BoardChoice, Size};
use crate::notation::text::Excerpt;
use crate::notation::text::json::{self, Json};
use crate::notation::text::lexer::whole_float;
use crate::notation::weights::CostChoice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingName {
    Board,
    Size,
    Rows,
    Columns,
    Reach,
    Blank,
    Metric,
    Weights,
}

impl SettingName {
    /// The setting of a `name` in lower case. A column `board` may as well hold the starts, so its values decide.
    pub fn of(name: &str) -> Option<Self> {
        match name {
            "size" | "shape" => Some(Self::Size),
            "rows" | "height" => Some(Self::Rows),
            "columns" | "cols" | "width" => Some(Self::Columns),
            "reach" => Some(Self::Reach),
            "blank" => Some(Self::Blank),
            "metric" => Some(Self::Metric),
            "weights" => Some(Self::Weights),
            _ => None,
        }
    }

    /// The name of the option or of the side.
    fn word(self) -> &'static str {
        match self {
            Self::Board => "board",
            Self::Size => "size",
            Self::Rows => "height",
            Self::Columns => "width",
            Self::Reach => "reach",
            Self::Blank => "blank",
            Self::Metric => "metric",
            Self::Weights => "weights",
        }
    }
}

/// The settings of one record, as it spells them. They take the place of the options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowSettings(pub(super) Vec<(SettingName, String)>);

impl RowSettings {
    fn text(&self, name: SettingName) -> Option<&str> {
        self.0.iter().find(|(other, _)| *other == name).map(|(_, text)| text.as_str())
    }

    /// What `read` makes of a setting, if the record has it. An error names its column.
    fn value<T>(
        &self,
        name: SettingName,
        read: impl Fn(&str) -> Result<T, InputError>,
    ) -> Result<Option<T>, InputError> {
        self.text(name)
            .map(read)
            .transpose()
            .map_err(|error| error.within(Subject::Column(Word::new(name.word()))))
    }

    fn side(&self, name: SettingName) -> Result<Option<usize>, InputError> {
        self.value(name, |text| {
            number(text).ok_or_else(|| InputError::new(BoardFault::NotSize { text: Word::new(text) }))
        })
    }

    fn size(&self) -> Result<Option<Size>, InputError> {
        match (self.side(SettingName::Rows)?, self.side(SettingName::Columns)?) {
            (Some(rows), Some(columns)) => Ok(Some(Size::Rectangle(rows, columns))),
            _ => self.value(SettingName::Size, size),
        }
    }

    pub fn blank(&self) -> Option<&str> {
        let text = self.text(SettingName::Blank)?;
        Some(text.strip_suffix(".0").filter(|whole| !whole.is_empty()).unwrap_or(text))
    }

    pub fn apply(&self, boards: &mut BoardChoice, cost: &mut CostChoice) -> Result<(), InputError> {
        let kind = self.value(SettingName::Board, str::parse)?;
        let not_reach = |text: &str| InputError::new(BoardFault::NotReach { text: Word::new(text) });
        let reach = self.value(SettingName::Reach, |text| number(text).ok_or_else(|| not_reach(text)))?;
        if boards.fixed.is_some() && (kind.is_some() || reach.is_some()) {
            return Err(InputError::new(BatchFault::TwoBoards));
        }
        boards.kind = kind.or(boards.kind);
        boards.reach = reach.or(boards.reach.filter(|_| kind.is_none() || !boards.has_rows()));
        match self.size()? {
            // One number may be a side, the cells or the tokens, so the position shows the shape.
            Some(Size::Cells(_)) if boards.has_rows() => {}
            size => boards.size = size.or(boards.size),
        }
        cost.metric = self.value(SettingName::Metric, str::parse)?.unwrap_or(cost.metric);
        cost.weights =
            self.value(SettingName::Weights, |text| weights(text).parse())?.or(cost.weights.take());
        Ok(())
    }

    /// An error unless `board` agrees with each number that the record gives for its size.
    pub fn check_size(&self, board: &Board) -> Result<(), InputError> {
        let (rows, columns) = board.shape().rectangle().unwrap_or((1, board.cells()));
        let check = |name: SettingName, stated: Option<usize>, fits: &[usize]| match stated {
            Some(stated) if !fits.contains(&stated) => {
                Err(InputError::new(BatchFault::OtherSize { name: name.word(), stated, rows, columns }))
            }
            _ => Ok(()),
        };
        check(SettingName::Rows, self.side(SettingName::Rows)?, &[rows])?;
        check(SettingName::Columns, self.side(SettingName::Columns)?, &[columns])?;
        let side = if rows == columns { rows } else { board.cells() };
        match self.value(SettingName::Size, size)? {
            Some(Size::Cells(stated)) => {
                check(SettingName::Size, Some(stated), &[side, board.cells(), board.cells() - 1])
            }
            Some(Size::Rectangle(stated_rows, stated_columns)) => {
                check(SettingName::Rows, Some(stated_rows), &[rows])?;
                check(SettingName::Columns, Some(stated_columns), &[columns])
            }
            None => Ok(()),
        }
    }

    /// The line that gives the same size above a position, if a size is all that there is.
    pub fn as_size_line(&self) -> Option<String> {
        let is_size =
            |name: &SettingName| matches!(name, SettingName::Size | SettingName::Rows | SettingName::Columns);
        match self.size().ok().filter(|_| self.0.iter().all(|(name, _)| is_size(name)))? {
            Some(Size::Rectangle(rows, columns)) => Some(format!("{rows}x{columns}\n")),
            _ => Some(String::new()),
        }
    }
}

/// pandas writes `2.0` in a column that has gaps.
fn number(text: &str) -> Option<usize> {
    text.parse().ok().or_else(|| whole_float(text)?.try_into().ok())
}

/// A size may also be a list, as in `[3, 4]`.
fn size(text: &str) -> Result<Size, InputError> {
    let as_list = || text.trim_matches(['[', ']', '(', ')']).replace(',', "x").parse();
    number(text).map_or_else(as_list, |cells| Ok(Size::Cells(cells)))
}

/// Weights may also be an object, as in `{"a": 3}`.
fn weights(text: &str) -> String {
    let Ok(Json::Object(entries)) = Json::parse(&Excerpt::whole(text)) else { return text.into() };
    entries.iter().map(|(token, weight)| format!("{token}={},", json::as_field(weight))).collect()
}
