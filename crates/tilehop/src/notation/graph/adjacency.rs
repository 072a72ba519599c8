//! Adjacency lists: a cell and its neighbours on each line, or NetworkX's lists of several lines.

use super::mentions::{Mentions, check_attributes};
use super::rows::{Row, Rows};
use crate::error::InputError;
use crate::notation::text::lexer::is_separator;
use crate::notation::text::{Excerpt, json};

/// Whether every line is like `1: 2 5`, which can be nothing else.
pub fn has_colons(text: &Excerpt) -> bool {
    let is_list = |line: Excerpt| {
        line.as_str().split_once(':').is_some_and(|(head, rest)| {
            !head.trim().contains(is_separator)
                && !head.contains('"')
                && (rest.is_empty()
                    || rest.starts_with([' ', '\t', '['])
                    || !rest.contains(':') && rest.contains(','))
        })
    };
    text.filled_lines().next().is_some() && text.filled_lines().all(is_list)
}

pub fn read(text: &Excerpt, notes: &mut Vec<String>) -> Result<Mentions, InputError> {
    // Brackets around the neighbours, and a colon or an arrow before them, say nothing more.
    let unmarked = |line: &str| {
        let marked = line
            .split_once(':')
            .or(line.split_once("->"))
            .filter(|(head, _)| !head.contains('"') || head.trim_end().ends_with('"'));
        marked.map_or(line.to_owned(), |(head, rest)| {
            format!("{head} {}", rest.replace(['[', ']', '{', '}'], " ").replace("->", " ").replace(',', " "))
        })
    };
    let lines: Vec<String> = text.as_str().lines().map(unmarked).collect();
    let text = lines.join("\n");
    let rows = || Rows::new(&Excerpt::whole(&text), None);
    let read_from = |first: usize| {
        let mut mentions = Mentions::default();
        // The cells are in the order of their lines, as NetworkX has them.
        for (row, has_neighbours) in
            rows().skip(first).map(|row| (row, false)).chain(rows().skip(first).map(|row| (row, true)))
        {
            let row = row?;
            let mut names = row.names();
            let head = names.next().unwrap_or_default();
            let added = if has_neighbours {
                names.try_for_each(|name| mentions.join(head, name))
            } else {
                mentions.cell(head).map(drop)
            };
            added.map_err(|message| row.place.error(message))?;
        }
        Ok::<_, InputError>(mentions)
    };
    let first = rows().next().transpose()?;
    let count = first
        .filter(|row| row.names().count() == 1)
        .and_then(|row| row.names().next()?.parse::<usize>().ok());
    if count.is_some_and(|count| count + 1 == rows().count())
        && let below = read_from(1)?
        && Some(below.names().len()) == count
    {
        notes.push(format!(
            "the first line, `{}`, is taken to count the cells; if that is wrong, move the line down",
            below.names().len()
        ));
        return Ok(below);
    }
    read_from(0)
}

/// NetworkX's multiline lists: a cell and its number of neighbours, then each neighbour with `{}`.
/// `None` if `text` is not of that form.
pub fn read_multiline(text: &Excerpt) -> Option<Result<Mentions, InputError>> {
    let is_neighbour = |row: &Row| row.attributes.is_some() && row.names().count() == 1;
    Rows::new(text, None).flatten().find(|row| row.attributes.is_some()).filter(is_neighbour)?;
    let (mut mentions, mut head) = (Mentions::default(), None);
    let mut add = |row: Row| {
        let name = row.names().next().unwrap_or_default();
        match (&head, row.attributes) {
            (_, None) if row.names().count() == 2 => mentions.cell(name).map(|cell| head = Some(cell)),
            (Some(head), Some(attributes)) if is_neighbour(&row) => {
                check_attributes(&Excerpt::whole(&json::from_literal(attributes)))
                    .and_then(|()| mentions.cell(name))
                    .and_then(|cell| mentions.edge(*head, cell))
            }
            _ => Err(
                "a line of a multiline adjacency list is a cell and its number of neighbours, or a neighbour"
                    .into(),
            ),
        }
        .map_err(|message| row.place.error(message))
    };
    Some(Rows::new(text, None).try_for_each(|row| add(row?)).map(|()| mentions))
}
