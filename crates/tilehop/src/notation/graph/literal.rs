//! A graph as JSON or a Python literal: pairs, a matrix, adjacency lists, or NetworkX's nodes and links.

use rustc_hash::FxHashSet;

use super::format::GraphFormat;
use super::matrix;
use super::mentions::{DIRECTED_GRAPH, Mentions, check_attributes, check_weight};
use super::rows::{Field, Row};
use crate::error::{InputError, quoted};
use crate::notation::text::json::{self, Json};
use crate::notation::text::lexer::{CLOSING, MAX_DEPTH, OPENING, whole_float};
use crate::notation::text::{Excerpt, foreign};

type Entries<'a> = [(String, Excerpt<'a>)];

/// `None` unless the text is one list or object. Lines such as `(0, 1)` are a list of edges.
pub fn read(
    text: &Excerpt,
    format: Option<GraphFormat>,
    advice: &str,
) -> Option<Result<Mentions, InputError>> {
    let literal = json::literal_in(text)?;
    let inside = literal.as_str()[1..].trim_start();
    let is_nested =
        literal.as_str().starts_with('{') || inside.starts_with(OPENING) || inside.starts_with(['#', '/']);
    let json = is_nested.then(|| json::in_place(&literal))?;
    // One edge between tuples on each line, as in `((0, 0), (0, 1))`, is not one list.
    let first_line = literal.lines().next()?;
    if first_line.as_str().starts_with("((")
        && first_line.as_str().matches(OPENING).count() == first_line.as_str().matches(CLOSING).count()
        && literal.filled_lines().nth(1).is_some()
    {
        return None;
    }
    let mut mentions = Mentions::default();
    let read = Json::parse(&Excerpt::whole(&json)).and_then(|value| match value {
        Json::Object(entries) => object(&entries, &mut mentions, advice),
        Json::List(items) => list(&items, format, &mut mentions),
        _ => Ok(()),
    });
    Some(read.map(|()| mentions))
}

fn object(entries: &Entries, mentions: &mut Mentions, advice: &str) -> Result<(), InputError> {
    let (nodes, links) = (find(entries, &["nodes", "vertices"]), find(entries, &["links", "edges"]));
    if let Some(flag) = find(entries, &["directed"]).filter(|flag| flag.as_str() == "true") {
        return Err(flag.error(format!("{DIRECTED_GRAPH}; make it undirected")));
    } else if let Some(elements) =
        find(entries, &["elements"]).filter(|value| value.as_str().starts_with('{'))
    {
        return Err(foreign::unread("Cytoscape's JSON", advice, elements));
    }
    let lists = find(entries, &["adjacency"]).filter(|_| nodes.is_some());
    if links.is_none() && lists.is_none() {
        let heads: Vec<usize> = entries
            .iter()
            .map(|(key, value)| mentions.cell(key).map_err(|message| value.error(message)))
            .collect::<Result<_, _>>()?;
        return heads
            .into_iter()
            .zip(entries)
            .try_for_each(|(head, (_, value))| neighbours(head, value, mentions));
    }
    if let Some(count) = nodes.filter(|nodes| !nodes.as_str().starts_with('[')) {
        return Err(count.error("the nodes must be a list of their names"));
    }
    let heads: Vec<usize> = nodes
        .map(items)
        .transpose()?
        .iter()
        .flatten()
        .map(|node| cell(node, mentions))
        .collect::<Result<_, _>>()?;
    for (head, list) in heads.iter().zip(lists.map(items).transpose()?.iter().flatten()) {
        neighbours(*head, list, mentions)?;
    }
    links.map(items).transpose()?.iter().flatten().try_for_each(|link| edge(link, mentions))?;
    // D3 has the places of nodes in its links, which would pass for more cells.
    match nodes.filter(|_| mentions.names().len() > heads.len()) {
        Some(nodes) => Err(nodes.error(format!(
            "an edge has the end {}, which is not among these nodes",
            quoted(&mentions.names()[heads.len()])
        ))),
        None => Ok(()),
    }
}

fn list(items: &[Excerpt], format: Option<GraphFormat>, mentions: &mut Mentions) -> Result<(), InputError> {
    let rows = || items.iter().map(row);
    match format {
        Some(GraphFormat::Matrix) => matrix::read(rows).map(|read| *mentions = read),
        None if matrix::shows_itself(rows) => matrix::read(rows).map(|read| *mentions = read),
        Some(GraphFormat::Adjacency) => {
            let first = usize::from(are_neighbours(items, 1));
            (first..first + items.len())
                .try_for_each(|head| mentions.cell(&head.to_string()).map(drop))
                .map_err(InputError::new)?;
            items.iter().enumerate().try_for_each(|(head, list)| neighbours(head, list, mentions))
        }
        None if are_neighbours(items, 0) || are_neighbours(items, 1) => Err(InputError::new(
            "these lists may be edges, or the neighbours of each cell; give --graph-format edges or --graph-format adjacency",
        )),
        _ => items.iter().try_for_each(|item| edge(item, mentions)),
    }
}

/// Whether each list holds the places of other lists, which all hold its place too. Places count from `first`.
fn are_neighbours(items: &[Excerpt], first: usize) -> bool {
    let mut arcs = FxHashSet::default();
    for (head, item) in items.iter().enumerate() {
        let places = row(item).ok().and_then(|row| {
            row.names()
                .map(|name| {
                    name.parse::<usize>()
                        .ok()?
                        .checked_sub(first)
                        .filter(|&place| place < items.len() && place != head)
                })
                .collect::<Option<Vec<_>>>()
        });
        let Some(places) = places else { return false };
        arcs.extend(places.into_iter().map(|place| (head, place)));
    }
    // A triangle is the same either way.
    arcs.iter().all(|&(a, b)| arcs.contains(&(b, a)))
        && !arcs.is_empty()
        && (items.len(), arcs.len()) != (3, 6)
}

fn edge(item: &Excerpt, mentions: &mut Mentions) -> Result<(), InputError> {
    let fail = |message: String| item.error(message);
    let (a, b) = match Json::parse(item)? {
        Json::List(parts) if parts.len() == 2 => (parts[0].clone(), parts[1].clone()),
        Json::List(parts) if parts.len() == 3 => {
            let check = if parts[2].as_str().starts_with('{') { check_attributes(&parts[2]) } else { check_weight(parts[2].as_str()) };
            check.map_err(fail)?;
            (parts[0].clone(), parts[1].clone())
        }
        Json::Object(entries) => {
            check_attributes(item).map_err(fail)?;
            let ends = find(&entries, &["source", "from", "src", "u"]).zip(find(&entries, &["target", "to", "dst", "v"]));
            ends.map(|(a, b)| (a.clone(), b.clone())).ok_or_else(|| item.error("an edge needs the keys `source` and `target`"))?
        }
        _ => return Err(item.error("an edge is a pair of cells; for the neighbours of the cells 0, 1, 2... give --graph-format adjacency")),
    };
    let (a, b) = (cell(&a, mentions)?, cell(&b, mentions)?);
    mentions.edge(a, b).map_err(fail)
}

/// Joins `head` to the cells of a list, or to the keys of an object whose values are attributes or weights.
fn neighbours(head: usize, value: &Excerpt, mentions: &mut Mentions) -> Result<(), InputError> {
    let check =
        |value: &Excerpt| if value.as_str().starts_with('{') { check_attributes(value) } else { Ok(()) };
    match Json::parse(value)? {
        Json::List(items) => items.iter().try_for_each(|item| {
            let other = cell(item, mentions)?;
            check(item).and_then(|()| mentions.edge(head, other)).map_err(|message| item.error(message))
        }),
        Json::Object(entries) => entries.iter().try_for_each(|(name, data)| {
            let weight = if data.as_str().starts_with('{') { check(data) } else { check_weight(data.as_str()) };
            weight.and_then(|()| mentions.cell(name)).and_then(|other| mentions.edge(head, other)).map_err(|message| data.error(message))
        }),
        _ => Err(value.error("a graph is a list of edges, an object with `edges`, or an object with a list of neighbours for each cell")),
    }
}

fn cell(value: &Excerpt, mentions: &mut Mentions) -> Result<usize, InputError> {
    mentions.cell(&name(value, 0)?).map_err(|message| value.error(message))
}

/// A string or a number, a list as Python prints a tuple, or the `id` of an object.
fn name(value: &Excerpt, depth: usize) -> Result<String, InputError> {
    match Json::parse(value)? {
        _ if depth == MAX_DEPTH => Err(value.too_deep()),
        Json::Text(name) => Ok(name),
        Json::Word(word) => Ok(whole_float(word).map_or(word.into(), |number| number.to_string())),
        Json::List(parts) => Ok(format!(
            "({})",
            parts.iter().map(|part| name(part, depth + 1)).collect::<Result<Vec<_>, _>>()?.join(", ")
        )),
        Json::Object(entries) => name(
            find(&entries, &["id", "name"]).ok_or_else(|| value.error("a node needs the key `id`"))?,
            depth + 1,
        ),
        Json::Null => Err(value.error("a cell needs a name")),
    }
}

fn row<'a>(item: &Excerpt<'a>) -> Result<Row<'a>, InputError> {
    let field = |value: &Excerpt| Ok(Field { name: name(value, 0)?.into(), is_quoted: false });
    Ok(Row {
        place: item.clone(),
        fields: items(item)?.iter().map(field).collect::<Result<_, _>>()?,
        attributes: None,
    })
}

fn items<'a>(value: &Excerpt<'a>) -> Result<Vec<Excerpt<'a>>, InputError> {
    match Json::parse(value)? {
        Json::List(items) => Ok(items),
        _ => Err(value.error("expected a list here")),
    }
}

fn find<'e, 'a>(entries: &'e Entries<'a>, keys: &[&str]) -> Option<&'e Excerpt<'a>> {
    keys.iter()
        .find_map(|wanted| entries.iter().find(|(key, _)| key.eq_ignore_ascii_case(wanted)))
        .map(|(_, value)| value)
}
