//! Which columns hold the start, the goal, the moves and the settings. The names decide, and where they leave a choice,
//! the values of one record do.

use std::sync::Arc;

use super::names::{Meaning, Names};
use super::series::Series;
use super::settings::SettingName;
use crate::error::{BatchFault, ColumnUse, Fault, InputError, Purpose, Remedy, Setting, Word};
use crate::notation::boards::BoardKind;
use crate::notation::goals::NamedGoal;
use crate::notation::position::plainness::{MIN_RECTANGLE, is_plain};
use crate::notation::position::{Context, Reading, choose};
use crate::notation::text::lexer::{is_digits, normalised, whole_float};
use crate::notation::text::roles::Role;
use crate::notation::text::{Excerpt, json};

/// How R, pandas and JSON write a missing value, besides leaving its field empty.
const MISSING: [&str; 5] = ["NA", "NaN", "nan", "null", "None"];
/// Cells under names that say nothing are looked for with up to this many other columns on each side.
const MAX_COLUMNS_BESIDE: usize = 3;
/// Fewer columns than this, among others, are a plain board by chance too often.
const MIN_CELLS_AMONG_OTHERS: usize = 9;

/// What the options say about the records.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub context: Context<'a>,
    pub has_goal: bool,
    /// Whether they give a graph or a map.
    pub has_fixed_board: bool,
    /// Whether each record has moves to review, and perhaps no start.
    pub has_games: bool,
}

/// Where a position is in a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum PositionSource {
    Column(usize),
    /// One column for each cell.
    Cells(Vec<usize>),
}

#[derive(Clone, Debug)]
pub struct ColumnRoles {
    pub names: Arc<Names>,
    /// Only a table of games may lack a start, and only it has moves.
    pub(super) start: Option<PositionSource>,
    pub(super) goal: Option<PositionSource>,
    pub(super) moves: Option<usize>,
    pub(super) id: Option<usize>,
    pub(super) settings: Vec<(SettingName, usize)>,
    pub(super) left_out: Vec<usize>,
    /// Whether the goal is the default one, because nothing gives another.
    pub(super) lacks_goal: bool,
}

impl PositionSource {
    pub(super) fn columns(&self) -> &[usize] {
        match self {
            Self::Column(column) => std::slice::from_ref(column),
            Self::Cells(columns) => columns,
        }
    }
}

impl Names {
    /// The roles of the columns of a table, whose first row is `sample`.
    pub fn roles(self: &Arc<Self>, sample: &[&str], setup: Setup) -> Result<ColumnRoles, InputError> {
        let finder = Finder { names: self, sample, setup };
        let moves = if setup.has_games { Some(finder.moves()?) } else { None };
        let start = finder.start()?;
        if start.is_none() && !setup.has_games {
            return Err(InputError::new(BatchFault::NoStartColumn));
        }
        let goal = finder.goal(start.as_ref())?;
        let settings = finder.settings(start.as_ref())?;
        let id = self.id_column(setup.has_games);
        let mut is_read = vec![false; self.len()];
        let positions = start.iter().chain(&goal).flat_map(PositionSource::columns).copied();
        let others = settings.iter().map(|&(_, column)| column).chain(moves).chain(id);
        for column in positions.chain(others) {
            is_read[column] = true;
        }
        let left_out = (0..self.len()).filter(|&column| !is_read[column]).collect();
        let lacks_goal = goal.is_none() && !setup.has_goal;
        let is_unread_board =
            |series: &&Series| lacks_goal && !is_read[series.columns[0]] && finder.are_plain(&series.columns);
        if let Some(series) = self.series.iter().find(is_unread_board) {
            return Err(unread_goal(self.name(series.columns[0])));
        }
        Ok(ColumnRoles { names: self.clone(), start, goal, moves, id, settings, left_out, lacks_goal })
    }

    /// The roles of the keys of an object with these `values`.
    pub fn keys(self: &Arc<Self>, values: &[&str], setup: Setup) -> Result<ColumnRoles, InputError> {
        self.roles(values, setup).map_err(|error| match error.fault() {
            Fault::Batch(BatchFault::NoStartColumn) => InputError::new(BatchFault::NoStartKey),
            _ => error,
        })
    }
}

struct Finder<'a> {
    names: &'a Names,
    sample: &'a [&'a str],
    setup: Setup<'a>,
}

impl Finder<'_> {
    fn value(&self, column: usize) -> &str {
        filled(self.sample, column).unwrap_or("")
    }

    /// The one source among `found`, if there is any. Two are refused.
    fn only(
        &self,
        found: impl IntoIterator<Item = PositionSource>,
        role: ColumnUse,
    ) -> Result<Option<PositionSource>, InputError> {
        let mut found = found.into_iter();
        match (found.next(), found.next()) {
            (Some(first), Some(second)) => {
                Err(self.two_columns(first.columns()[0], second.columns()[0], role))
            }
            (only, _) => Ok(only),
        }
    }

    fn two_columns(&self, first: usize, second: usize, role: ColumnUse) -> InputError {
        let [first, second] = [first, second].map(|column| Word::new(self.names.name(column)));
        InputError::new(BatchFault::TwoColumns { first, second, role }).advising(match role {
            ColumnUse::Start => Remedy::CallOne("start"),
            ColumnUse::Goal => Remedy::CallOne("goal"),
            ColumnUse::Moves => Remedy::RenameOther,
        })
    }

    fn named(&self, role: Role, is_exact: bool) -> impl Iterator<Item = usize> {
        self.names.columns(move |meaning| meaning == Meaning::Position { role, is_exact })
    }

    /// A column `target` may hold a number of moves, `end` a time, `solved` a word and `board` a kind.
    fn may_hold_position(&self, column: usize) -> bool {
        let value = self.value(column);
        let is_count = is_digits(value) && value.len() < MIN_RECTANGLE;
        let is_word = !value.is_empty()
            && value.chars().all(char::is_alphabetic)
            && !self.setup.context.hints.holds_blank(value)
            && NamedGoal::of(value).is_none();
        let is_time = value.starts_with(|c: char| c.is_ascii_digit()) && value.contains(':');
        !is_count && !is_word && !is_time
    }

    fn start(&self) -> Result<Option<PositionSource>, InputError> {
        let only = |columns: &mut dyn Iterator<Item = usize>| {
            self.only(columns.map(PositionSource::Column), ColumnUse::Start)
        };
        let loosely = |role: Role| self.named(role, false).filter(|&column| self.may_hold_position(column));
        let mut start = only(&mut self.named(Role::Start, true))?;
        for role in [Role::Start, Role::Position] {
            if start.is_none() {
                start = only(&mut loosely(role))?;
            }
        }
        if start.is_none() {
            start = self.start_in_series()?;
        }
        start = start.or_else(|| self.plain_cells());
        if start.is_none() {
            start = only(&mut self.whole_positions().into_iter())?;
        }
        // If the sample's start is spoiled, its name is all that there is to go by.
        let by_name = || {
            let mut named = self.named(Role::Start, false).chain(self.named(Role::Position, false));
            named
                .next()
                .filter(|_| named.next().is_none() && !self.setup.has_games)
                .map(PositionSource::Column)
        };
        Ok(start.or_else(by_name))
    }

    fn start_in_series(&self) -> Result<Option<PositionSource>, InputError> {
        let mut series: Vec<&Series> = self.names.series.iter().filter(|series| !series.is_goal).collect();
        if let Some(shuffled) = series.iter().find(|series| series.is_shuffled) {
            let first = shuffled.columns.iter().min().map_or("", |&column| self.names.name(column));
            return Err(InputError::new(BatchFault::NamesArePuzzle { first: Word::new(first) }));
        }
        if series.len() > 1 {
            // `A1` to `D4` are four series, and one board.
            if self
                .plain_cells()
                .is_some_and(|all| series.iter().all(|one| one.columns.len() < all.columns().len()))
            {
                return Ok(None);
            }
            // One that is as long as a board may be a goal with `?`.
            let boards: Vec<usize> = series
                .iter()
                .filter(|one| self.are_plain(&one.columns))
                .map(|one| one.columns.len())
                .collect();
            series.retain(|one| boards.is_empty() || boards.contains(&one.columns.len()));
        }
        self.only(series.iter().map(|series| PositionSource::Cells(series.columns.clone())), ColumnUse::Start)
    }

    /// The columns with unknown names that hold a plain board. A year such as 2013 is one too, but is much shorter than a
    /// real one beside it.
    fn whole_positions(&self) -> Vec<usize> {
        let unknown = self.names.columns(|meaning| meaning == Meaning::Unknown);
        let mut found: Vec<usize> =
            unknown.filter(|&column| is_whole_position(self.value(column), self.setup.context)).collect();
        let longest = found.iter().map(|&column| self.value(column).len()).max().unwrap_or(0);
        found.retain(|&column| self.value(column).len() > MIN_RECTANGLE || longest < MIN_CELLS_AMONG_OTHERS);
        found
    }

    fn are_plain(&self, columns: &[usize]) -> bool {
        is_whole_position(&list_of_cells(self.sample, columns), self.setup.context)
    }

    /// The columns with unknown names that are the cells of a plain board, if only one stretch of them is.
    fn plain_cells(&self) -> Option<PositionSource> {
        let unknown: Vec<usize> = self.names.columns(|meaning| meaning == Meaning::Unknown).collect();
        let mut plain = plain_stretches(self.sample, &unknown, self.setup.context);
        plain.next().filter(|_| plain.next().is_none()).map(|cells| PositionSource::Cells(cells.to_vec()))
    }

    fn goal(&self, start: Option<&PositionSource>) -> Result<Option<PositionSource>, InputError> {
        if let Some(goal) =
            self.only(self.named(Role::Goal, true).map(PositionSource::Column), ColumnUse::Goal)?
        {
            return Ok(Some(goal));
        }
        // A number that is much shorter than the start is a score or a time.
        let start_bytes: usize =
            start.iter().flat_map(|start| start.columns()).map(|&column| self.value(column).len()).sum();
        let is_score = |value: &str| 2 * value.len() <= start_bytes && value.parse::<f64>().is_ok();
        let named = self
            .named(Role::Goal, false)
            .filter(|&column| self.may_hold_position(column) && !is_score(self.value(column)));
        let series = self.names.series.iter().filter(|series| series.is_goal);
        let series = series.map(|series| PositionSource::Cells(series.columns.clone()));
        self.only(named.map(PositionSource::Column).chain(series), ColumnUse::Goal)
    }

    /// A column `moves` may count the moves that another column lists.
    fn moves(&self) -> Result<usize, InputError> {
        let rank = |column: usize| match self.names.meanings[column] {
            Meaning::Moves { rank } => Some((rank, column)),
            _ => None,
        };
        let mut ranked: Vec<(usize, usize)> = (0..self.names.len()).filter_map(rank).collect();
        ranked.sort_unstable();
        let is_number = |column: usize| self.value(column).parse::<f64>().is_ok();
        match ranked[..] {
            [] => {
                Err(InputError::new(BatchFault::NoMovesHeader).advising(Remedy::AddHeader("id,start,moves")))
            }
            [(rank, first), (next_rank, second), ..] if rank == next_rank || is_number(first) => {
                Err(self.two_columns(first, second, ColumnUse::Moves))
            }
            [(_, first), ..] => Ok(first),
        }
    }

    fn settings(&self, start: Option<&PositionSource>) -> Result<Vec<(SettingName, usize)>, InputError> {
        let mut settings: Vec<(SettingName, usize)> = Vec::new();
        for (column, &meaning) in self.names.meanings.iter().enumerate() {
            let name = self.names.name(column);
            let is_kind = || {
                start != Some(&PositionSource::Column(column))
                    || self.value(column).parse::<BoardKind>().is_ok()
            };
            let setting = match meaning {
                Meaning::Setting(setting) => setting,
                Meaning::Position { .. } if name.eq_ignore_ascii_case("board") && is_kind() => {
                    SettingName::Board
                }
                Meaning::Graph if !self.setup.has_fixed_board => {
                    let fault = BatchFault::GraphColumn { name: Word::new(name) };
                    return Err(InputError::new(fault)
                        .advising(Setting::named("graph"))
                        .advising(Remedy::RenameColumn));
                }
                _ => continue,
            };
            if settings.iter().any(|&(other, _)| other == setting) {
                return Err(InputError::new(BatchFault::RepeatedColumn { name: Word::new(name) }));
            }
            settings.push((setting, column));
        }
        Ok(settings)
    }
}

/// Each stretch of `columns` whose `fields` are the cells of a plain board.
pub fn plain_stretches<'a>(
    fields: &[&str],
    columns: &'a [usize],
    context: Context,
) -> impl Iterator<Item = &'a [usize]> {
    let margins =
        (0..=MAX_COLUMNS_BESIDE).flat_map(|left| (0..=MAX_COLUMNS_BESIDE).map(move |right| (left, right)));
    let is_board = move |cells: &&[usize]| {
        cells.len() >= MIN_CELLS_AMONG_OTHERS.min(columns.len())
            && is_whole_position_that(&list_of_cells(fields, cells), context, |reading| reading.is_as_written)
    };
    margins.filter_map(|(left, right)| columns.get(left..columns.len().checked_sub(right)?)).filter(is_board)
}

/// The error for a column that would be left out, although it may hold the goals.
pub(super) fn unread_goal(name: &str) -> InputError {
    let leave_out = Remedy::GiveFor(Setting::new("goal", "blank-last"), Purpose::LeaveOut);
    InputError::new(BatchFault::UnreadGoal { name: Word::new(name) })
        .advising(Remedy::CallGoal)
        .advising(leave_out)
}

/// The field in `column`, unless its value is missing. A space at its end may be a blank.
pub(super) fn filled<'a>(fields: &[&'a str], column: usize) -> Option<&'a str> {
    let field = fields.get(column)?.trim_matches(' ');
    let is_missing = || field.trim_start().is_empty() || MISSING.contains(&field);
    (field.starts_with(|c: char| c.is_ascii_digit()) || !is_missing()).then_some(field)
}

/// The list of the cells that are in these `columns`.
pub(super) fn list_of_cells(fields: &[&str], columns: &[usize]) -> String {
    let mut list = String::with_capacity(4 * columns.len());
    for &column in columns {
        list.push(if list.is_empty() { '[' } else { ',' });
        match filled(fields, column) {
            None => list.push_str("null"),
            Some(cell) if is_digits(cell) => list.push_str(cell),
            Some(cell) if let Some(number) = whole_float(cell) => list.push_str(&number.to_string()),
            Some(cell) => list.push_str(&json::string(cell)),
        }
    }
    list + "]"
}

/// Whether `text` by itself is a plain position of the right size, and no fraction.
pub fn is_whole_position(text: &str, context: Context) -> bool {
    is_whole_position_that(text, context, |_| true)
}

fn is_whole_position_that(text: &str, context: Context, is_wanted: impl Fn(&Reading) -> bool) -> bool {
    let is_whole = |reading: &Reading| {
        context.fits(reading) && reading.cell_count() >= MIN_RECTANGLE && is_plain(&reading.position)
    };
    text.len() >= MIN_RECTANGLE
        && !text.starts_with("0.")
        && choose(&Excerpt::whole(&normalised(text)), context)
            .is_ok_and(|reading| is_whole(&reading) && is_wanted(&reading))
}
