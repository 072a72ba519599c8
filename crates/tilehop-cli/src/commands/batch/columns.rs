//! The rows of a TSV or CSV batch. A row is one line, so a stray quote spoils only that row.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder};

/// Which field holds what.
#[derive(Clone, Copy, Debug)]
pub struct Columns {
    delimiter: u8,
    count: usize,
    start: usize,
    goal: Option<usize>,
    id: Option<usize>,
}

pub struct Row<'a> {
    columns: Columns,
    fields: Vec<Cow<'a, str>>,
}

impl Columns {
    /// `None` if `line` is no header.
    pub fn of_header(line: &str) -> Option<Self> {
        [b'\t', b',', b';'].into_iter().find_map(|delimiter| {
            let names = fields(line, delimiter);
            let find = |wanted: &str| names.iter().position(|name| name.trim().eq_ignore_ascii_case(wanted));
            Some(Self {
                delimiter,
                count: names.len(),
                start: find("start")?,
                goal: find("goal"),
                id: find("id"),
            })
        })
    }

    pub fn row(self, line: &str) -> Row<'_> {
        Row { columns: self, fields: fields(line, self.delimiter) }
    }
}

impl Row<'_> {
    /// Whether this is a comment, or an empty row such as spreadsheets end with. A whole row that
    /// begins with an id like `#12` is no comment.
    pub fn is_idle(&self) -> bool {
        let is_whole = self.columns.start > 0 && self.fields.len() == self.columns.count;
        self.fields.iter().all(|field| field.trim().is_empty())
            || self.fields[0].starts_with('#') && !is_whole
    }

    pub fn id(&self) -> Option<&str> {
        self.field(self.columns.id)
    }

    /// The start, and the goal unless its field is empty.
    pub fn positions(&self) -> Result<(&str, Option<&str>), String> {
        let Columns { count, start, goal, .. } = self.columns;
        let is_short = self.fields.len() <= start.max(goal.unwrap_or(0));
        if is_short || (count..self.fields.len()).any(|extra| self.field(Some(extra)).is_some()) {
            let advice =
                if is_short { "" } else { "; put a position that holds the delimiter in double quotes" };
            return Err(format!(
                "the header has {count} fields, but this row has {}{advice}",
                self.fields.len()
            ));
        }
        Ok((self.field(Some(start)).unwrap_or(""), self.field(goal)))
    }

    fn field(&self, index: Option<usize>) -> Option<&str> {
        self.fields.get(index?).map(|field| field.trim()).filter(|field| !field.is_empty())
    }
}

fn fields(line: &str, delimiter: u8) -> Vec<Cow<'_, str>> {
    if !line.contains('"') {
        return line.split(char::from(delimiter)).map(Cow::Borrowed).collect();
    }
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
