//! The rows of a batch that is a table, whatever separates its fields.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder};
use tilehop::unstable::Role;

use super::kinds::is_comment;

/// The delimiters, in the order in which they are tried. `，` and `；` come from a Chinese keyboard, and a
/// space separates aligned columns.
const DELIMITERS: [char; 7] = ['\t', ',', ';', '|', '，', '；', ' '];

/// Words that name a column which describes the board. Only the options can do that, so it gets a warning.
const SETTINGS: [&str; 9] = ["size", "rows", "cols", "columns", "width", "height", "reach", "blank", "edges"];
/// Words that name a column of moves, the likeliest first. A batch that does not read it gives a warning.
const MOVES: [&str; 8] = ["moves", "solution", "path", "answer", "步骤", "走法", "解法", "答案"];
/// The names of a column that stands for `id` in a table of games, the likeliest first.
const PLAYERS: [&str; 7] = ["student id", "student", "name", "player", "学号", "姓名", "学生"];

/// Which field holds what.
#[derive(Clone, Debug)]
pub struct Columns {
    pub delimiter: char,
    /// Whether the column that is needed is called `start` or `moves`, and not one of the other usual names.
    pub is_exact: bool,
    names: Vec<String>,
    /// Only a table of games may lack a start, and only it has moves.
    start: Option<usize>,
    goal: Option<usize>,
    id: Option<usize>,
    moves: Option<usize>,
}

pub struct TableRow<'a> {
    columns: &'a Columns,
    fields: Vec<Cow<'a, str>>,
}

impl Columns {
    /// The columns that `line` names, or `None` if it is not a header. A table that `has_games` must name the
    /// moves, and any other the start.
    pub fn of_header(line: &str, has_games: bool) -> Option<Self> {
        let with = |delimiter: char| {
            let names: Vec<String> = fields(line, delimiter).iter().map(|name| bare(name).into()).collect();
            let named = |wanted: &str| names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
            let with_role = |role: Role| {
                let mut columns = (0..names.len()).filter(|&column| Role::of(&names[column]) == Some(role));
                columns.next().filter(|_| columns.next().is_none())
            };
            // A row of puzzles may have an id such as `board`.
            let has_position =
                names.iter().any(|name| name.matches(|c: char| c.is_ascii_digit()).count() > 3);
            let start = named("start")
                .or_else(|| with_role(Role::Start).or(with_role(Role::Position)).filter(|_| !has_position));
            let of_games = |words: &[&str]| words.iter().find_map(|word| named(word)).filter(|_| has_games);
            let (goal, id, moves) = (named("goal"), named("id").or(of_games(&PLAYERS)), of_games(&MOVES));
            // A title may hold the word too.
            let known = [start, goal.or(with_role(Role::Goal)), id, moves].iter().flatten().count();
            let is_prose =
                delimiter == ' ' && known < names.len() && (known < 2 || !line.trim().contains("  "));
            let (needed, exact) = if has_games { (moves, "moves") } else { (start, "start") };
            let is_exact = named(exact).is_some();
            (needed.is_some() && !is_prose).then_some(Self {
                delimiter,
                is_exact,
                start,
                goal,
                id,
                moves,
                names,
            })
        };
        // With the wrong delimiter, `start,board` is one name of a start.
        DELIMITERS
            .into_iter()
            .filter_map(with)
            .min_by_key(|columns| (!columns.is_exact, columns.names.len() == 1))
    }

    pub fn has_start(&self) -> bool {
        self.start.is_some()
    }

    pub fn has_goal(&self) -> bool {
        self.goal.is_some()
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// If no column is called `goal`, a copy of `self` for each column whose name suggests that it holds the goals.
    pub fn guesses_for_goal(&self) -> Vec<Self> {
        let is_like_goal = |&column: &usize| {
            self.goal.is_none()
                && Some(column) != self.start
                && Role::of(&self.names[column]) == Some(Role::Goal)
        };
        (0..self.names.len())
            .filter(is_like_goal)
            .map(|column| Self { goal: Some(column), ..self.clone() })
            .collect()
    }

    pub fn goal_name(&self) -> &str {
        self.goal.map_or("goal", |goal| &self.names[goal])
    }

    /// Notes on the columns that bear on every result.
    pub fn remarks(&self) -> Vec<String> {
        let guess = |(column, exact, what): (Option<usize>, &str, &str)| {
            let name = Some(&self.names[column?]).filter(|name| !name.eq_ignore_ascii_case(exact))?;
            Some(format!("the column `{name}` is taken to hold the {what}"))
        };
        let read =
            [(self.start, "start", "starts"), (self.goal, "goal", "goals"), (self.moves, "moves", "moves")];
        let guessed = read.into_iter().filter_map(guess);
        guessed.chain(self.left_out().filter_map(|name| self.warning(name))).collect()
    }

    /// A note on the other columns that are left out.
    pub fn unread(&self) -> Option<String> {
        let names: Vec<String> = self
            .left_out()
            .filter(|name| self.warning(name).is_none())
            .map(|name| format!("`{name}`"))
            .collect();
        (!names.is_empty()).then(|| format!("these columns are left out: {}", names.join(", ")))
    }

    fn left_out(&self) -> impl Iterator<Item = &str> {
        let is_read = |column: usize| [self.start, self.goal, self.id, self.moves].contains(&Some(column));
        (0..self.names.len())
            .filter(move |&column| !is_read(column))
            .map(|column| &self.names[column][..])
            .filter(|name| !name.is_empty())
    }

    /// A warning if a column that is left out was likely meant to count.
    fn warning(&self, name: &str) -> Option<String> {
        let lower = name.to_lowercase();
        let has =
            |words: &[&str]| lower.split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word));
        let advice = if self.goal.is_none() && Role::mentioned_in(name) == Some(Role::Goal) {
            "if it holds the goals, call it `goal`"
        } else if has(&MOVES) && self.moves.is_some() {
            "if it holds the moves, call it `moves`"
        } else if has(&MOVES) {
            "the moves were not checked, as `tilehop review --batch` would"
        } else if has(&SETTINGS) || lower == "board" {
            "the board is that of the options, such as --size and --board"
        } else {
            return None;
        };
        Some(format!("the column `{name}` is left out; {advice}"))
    }

    pub fn row<'a>(&'a self, line: &'a str) -> TableRow<'a> {
        // Aligned columns are two spaces apart, if that tells them from the spaces in a position.
        let wide = || line.split("  ").map(str::trim).filter(|field| !field.is_empty()).map(Cow::Borrowed);
        let is_aligned = self.delimiter == ' ' && wide().count() == self.names.len();
        TableRow {
            columns: self,
            fields: if is_aligned { wide().collect() } else { fields(line, self.delimiter) },
        }
    }
}

/// A column's name without the marks that Markdown or a quotation puts around it.
fn bare(field: &str) -> &str {
    field.trim_matches(|c: char| c.is_whitespace() || matches!(c, '*' | '`' | '\''))
}

impl TableRow<'_> {
    /// Whether this is a comment, or the header again, as where two files were joined. A whole row
    /// that begins with an id like `#12` is no comment.
    pub fn is_skipped(&self) -> bool {
        let Columns { names, start, moves, .. } = self.columns;
        let needed = start.or(*moves).unwrap_or(0);
        let is_whole = needed > 0 && self.fields.len() == names.len();
        self.fields.first().is_some_and(|first| is_comment(first)) && !is_whole
            || self.field(Some(needed)).is_some_and(|field| bare(field).eq_ignore_ascii_case(&names[needed]))
    }

    /// A game without moves may have lost its empty last field.
    pub fn moves(&self) -> &str {
        self.field(self.columns.moves).unwrap_or("")
    }

    pub fn id(&self) -> Option<&str> {
        self.field(self.columns.id).map(str::trim)
    }

    /// The start, and the goal unless its field is empty.
    pub fn positions(&self) -> Result<(&str, Option<&str>), String> {
        let (count, Columns { start, goal, .. }) = (self.columns.names.len(), self.columns);
        let (start, goal) = (*start, *goal);
        let is_short = self.fields.len() <= start.max(goal).unwrap_or(0);
        if is_short || (count..self.fields.len()).any(|extra| self.field(Some(extra)).is_some()) {
            let advice =
                if is_short { "" } else { "; put a field that holds the delimiter in double quotes" };
            return Err(format!(
                "the header has {count} fields, but this row has {}{advice}",
                self.fields.len()
            ));
        }
        Ok((self.field(start).unwrap_or(""), self.field(goal)))
    }

    fn field(&self, index: Option<usize>) -> Option<&str> {
        self.fields.get(index?).map(|field| field.trim_matches(' ')).filter(|field| !field.trim().is_empty())
    }
}

fn fields(line: &str, delimiter: char) -> Vec<Cow<'_, str>> {
    let mut fields = if line.contains('"') {
        // A quote counts only at the very start of a field, and a delimiter must be one byte.
        let byte = u8::try_from(delimiter).unwrap_or(b',');
        let narrow = char::from(byte).to_string();
        quoted_fields(
            &line.replace(delimiter, &narrow).replace(&format!("{narrow} \""), &format!("{narrow}\"")),
            byte,
        )
    } else {
        line.split(delimiter).map(Cow::Borrowed).collect()
    };
    fields.retain(|field| delimiter != ' ' || !field.is_empty());
    fields
}

fn quoted_fields(line: &str, delimiter: u8) -> Vec<Cow<'static, str>> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let (mut rest, mut buffer, mut filled, mut fields) =
        (line.as_bytes(), vec![0; line.len() + 1], 0, Vec::new());
    loop {
        let (result, read, written) = reader.read_field(rest, &mut buffer[filled..]);
        (rest, filled) = (&rest[read..], filled + written);
        match result {
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::Field { .. } => {
                fields.push(
                    String::from_utf8_lossy(&buffer[..std::mem::take(&mut filled)]).into_owned().into(),
                );
            }
            ReadFieldResult::OutputFull | ReadFieldResult::End => return fields,
        }
    }
}

/// How far a row goes whose first line leaves a quote open.
pub enum Extent {
    /// A field holds line ends, and the row has so many bytes.
    Row(usize),
    /// The quote is a typing mistake, which spoils only its own line.
    Stray,
    /// The bytes end before the quote is closed.
    Unknown,
}

pub fn extent(bytes: &[u8], delimiter: u8) -> Extent {
    let (mut is_quoted, is_border) = (false, |byte: u8| [delimiter, b'"', b'\n'].contains(&byte));
    for at in memchr::memchr2_iter(b'"', b'\n', bytes) {
        if bytes[at] == b'"' {
            is_quoted = !is_quoted;
            let beside = if is_quoted {
                at.checked_sub(1).map(|before| bytes[before])
            } else {
                bytes.get(at + 1).copied()
            };
            if !beside.is_none_or(is_border) {
                return Extent::Stray;
            }
        } else if !is_quoted {
            return Extent::Row(at + 1);
        }
    }
    Extent::Unknown
}
