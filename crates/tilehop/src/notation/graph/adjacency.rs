//! Adjacency lists: a cell and its neighbours on each line, or NetworkX's lists of several lines.

use super::counts::{FirstLines, judge_counts};
use super::mentions::Mentions;
use super::rows::{Row, Rows};
use crate::error::{GraphFault, InputError, Note};
use crate::notation::text::lexer::is_separator;
use crate::notation::text::{At, Excerpt, Watch};

/// Whether every line is like `1: 2 5`, which can be nothing else.
pub fn has_colons(text: &Excerpt) -> bool {
    let is_list = |line: Excerpt| {
        let Some((head, rest)) = line.split_once(':') else { return false };
        let is_apart = rest.is_empty() || rest.starts_with([' ', '\t', '[']);
        !head.trim().contains(is_separator)
            && !head.contains('"')
            && (is_apart || !rest.contains(':') && rest.contains(','))
    };
    text.filled_lines().next().is_some() && text.filled_lines().all(is_list)
}

pub fn read(text: &Excerpt, watch: &Watch, notes: &mut Vec<Note>) -> Result<Mentions, InputError> {
    // Brackets around the neighbours, and a colon or an arrow before them, say nothing more.
    let unmarked = |line: &str| {
        let marked = line.split_once(':').or(line.split_once("->"));
        let marked = marked.filter(|(head, _)| !head.contains('"') || head.trim_end().ends_with('"'));
        marked.map_or(line.to_owned(), |(head, rest)| {
            format!("{head} {}", rest.replace(['[', ']', '{', '}', ','], " ").replace("->", " "))
        })
    };
    let text = text.lines().map(unmarked).collect::<Vec<_>>().join("\n");
    let rows = || Rows::new(&Excerpt::whole(&text), None, watch);
    let read_from = |first: usize| {
        let mut mentions = Mentions::new(watch);
        // The cells are in the order of their lines, as NetworkX has them.
        for row in rows().skip(first) {
            let row = row?;
            mentions.cell(row.head()).at(&row.place)?;
        }
        for row in rows().skip(first).flatten() {
            row.names().skip(1).try_for_each(|name| mentions.join(row.head(), name)).at(&row.place)?;
        }
        Ok::<_, InputError>(mentions)
    };
    if let Some(first) = rows().next().transpose()?.filter(|row| row.width() == 1)
        && let Ok(count) = first.head().parse::<usize>()
        && count == rows().count() - 1
        && let mut below = read_from(1)?
        && judge_counts(count, None, 1, &mut below, notes) == FirstLines::Counts
    {
        return Ok(below);
    }
    read_from(0)
}

/// NetworkX's multiline lists: a cell and its number of neighbours, then each neighbour with `{}`.
/// `None` if `text` is not of that form.
pub fn read_multiline(text: &Excerpt, watch: &Watch) -> Option<Result<Mentions, InputError>> {
    let is_neighbour = |row: &Row| row.attributes.is_some() && row.names().count() == 1;
    let mut rows = text.contains('{').then(|| Rows::new(text, None, watch).flatten())?;
    rows.find(|row| row.attributes.is_some()).filter(is_neighbour)?;
    let mut mentions = Mentions::new(watch);
    let mut head = None;
    let mut add = |row: &Row| match (head, row.attributes) {
        (_, None) if row.width() == 2 => mentions.cell(row.head()).map(|cell| head = Some(cell)),
        (Some(head), _) if is_neighbour(row) => {
            row.weigh(&mut mentions).and_then(|()| mentions.edge_to(head, row.head()))
        }
        _ => Err(InputError::new(GraphFault::NotMultiline)),
    };
    Some(
        Rows::new(text, None, watch)
            .try_for_each(|row| row.and_then(|row| add(&row).at(&row.place)))
            .map(|()| mentions),
    )
}
