//! A graph as JSON or a Python literal: pairs, a matrix, adjacency lists, or NetworkX's nodes and links.

use rustc_hash::FxHashSet;

use super::format::GraphFormat;
use super::matrix;
use super::mentions::Mentions;
use super::rows::{Field, Row};
use crate::error::{GraphFault, InputError, Purpose, Remedy, Setting, Word};
use crate::notation::text::json::{self, Entries, Json};
use crate::notation::text::lexer::{CLOSING, MAX_DEPTH, OPENING, whole_float};
use crate::notation::text::{At, Excerpt, Watch, foreign};

/// `None` unless the text is one list or object. Lines such as `(0, 1)` are a list of edges.
pub fn read(
    text: &Excerpt,
    format: Option<GraphFormat>,
    watch: &Watch,
) -> Option<Result<Mentions, InputError>> {
    let literal = json::literal_in(text)?;
    let inside = literal[1..].trim_start();
    let is_nested = literal.starts_with('{') || inside.starts_with(OPENING) || inside.starts_with(['#', '/']);
    let json = is_nested.then(|| json::in_place(&literal))?;
    // One edge between tuples on each line, as in `((0, 0), (0, 1))`, is not one list.
    let first = literal.content_lines().next()?;
    let is_edge = first.starts_with("((") && first.matches(OPENING).count() == first.matches(CLOSING).count();
    if is_edge && literal.filled_lines().nth(1).is_some() {
        return None;
    }
    let mut mentions = Mentions::new(watch);
    let read = Json::parse(&Excerpt::whole(&json)).and_then(|value| match value {
        Json::Object(entries) => object(&entries, &mut mentions),
        Json::List(items) => list(&items, format, &mut mentions),
        _ => Ok(()),
    });
    Some(read.map(|()| mentions))
}

fn object(entries: &Entries, mentions: &mut Mentions) -> Result<(), InputError> {
    let nodes = find(entries, &["nodes", "vertices"]);
    let links = find(entries, &["links", "edges"]);
    if let Some(flag) = find(entries, &["directed"]).filter(|flag| flag.as_str() == "true") {
        return Err(flag.error(GraphFault::DirectedGraph));
    } else if let Some(elements) = find(entries, &["elements"]).filter(|value| value.starts_with('{')) {
        return Err(foreign::unread("Cytoscape's JSON", Remedy::SaveGraph, elements));
    }
    let lists = find(entries, &["adjacency"]).filter(|_| nodes.is_some());
    if links.is_none() && lists.is_none() {
        let heads = entries.iter().map(|(key, value)| mentions.cell(key).at(value));
        let heads: Vec<usize> = heads.collect::<Result<_, _>>()?;
        return heads.iter().zip(entries).try_for_each(|(&head, (_, list))| neighbours(head, list, mentions));
    } else if let Some(count) = nodes.filter(|nodes| !nodes.starts_with('[')) {
        return Err(count.error(GraphFault::NodesNotList));
    }
    let items_of = |list: Option<_>| list.map_or(Ok(Vec::new()), items);
    let heads: Vec<_> = items_of(nodes)?.iter().map(|node| cell(node, mentions)).collect::<Result<_, _>>()?;
    heads.iter().zip(items_of(lists)?).try_for_each(|(&head, list)| neighbours(head, &list, mentions))?;
    items_of(links)?.iter().try_for_each(|link| edge(link, mentions))?;
    // D3 has the places of nodes in its links, which would pass for more cells.
    if let (Some(nodes), Some(name)) = (nodes, mentions.names().get(heads.len()).map(Word::new)) {
        return Err(nodes.error(GraphFault::UnlistedEnd { name }));
    }
    Ok(())
}

fn list(items: &[Excerpt], format: Option<GraphFormat>, mentions: &mut Mentions) -> Result<(), InputError> {
    let rows = || items.iter().map(row);
    match format {
        Some(GraphFormat::Matrix) => matrix::read(rows, &mentions.watch).map(|read| *mentions = read),
        None if matrix::shows_itself(rows) => {
            matrix::read(rows, &mentions.watch).map(|read| *mentions = read)
        }
        Some(GraphFormat::Adjacency) => {
            let first = usize::from(are_neighbours(items, 1));
            mentions.add_numbered(first..first + items.len())?;
            items.iter().enumerate().try_for_each(|(head, list)| neighbours(head, list, mentions))
        }
        None if are_neighbours(items, 0) || are_neighbours(items, 1) => {
            let formats = ["edges", "adjacency"].map(|name| Remedy::Give(Setting::new("graph-format", name)));
            Err(InputError::new(GraphFault::EdgesOrNeighbours).advising_all(formats))
        }
        _ => items.iter().try_for_each(|item| edge(item, mentions)),
    }
}

/// Whether each list holds the places of other lists, which all hold its place too. Places count from `first`.
fn are_neighbours(items: &[Excerpt], first: usize) -> bool {
    let mut arcs = FxHashSet::default();
    for (head, item) in items.iter().enumerate() {
        let Some(numbers) = row(item).ok().and_then(|row| row.numbers()) else { return false };
        if numbers
            .iter()
            .any(|&number| !(first..first + items.len()).contains(&number) || number == first + head)
        {
            return false;
        }
        arcs.extend(numbers.into_iter().map(|number| (head, number - first)));
    }
    // A triangle is the same either way.
    let is_triangle = (items.len(), arcs.len()) == (3, 6);
    !is_triangle && !arcs.is_empty() && arcs.iter().all(|&(a, b)| arcs.contains(&(b, a)))
}

fn edge(item: &Excerpt, mentions: &mut Mentions) -> Result<(), InputError> {
    let value = Json::parse(item)?;
    let (a, b) = match &value {
        Json::List(parts) if matches!(parts.len(), 2 | 3) => {
            parts.get(2).map_or(Ok(()), |data| weigh(data, mentions))?;
            (&parts[0], &parts[1])
        }
        Json::Object(entries) => {
            mentions.weigh_attributes(item, item)?;
            let source = find(entries, &["source", "from", "src", "u"]);
            let ends = source.zip(find(entries, &["target", "to", "dst", "v"]));
            ends.ok_or_else(|| item.error(GraphFault::EdgeWithoutEnds))?
        }
        _ => {
            let as_lists = Remedy::GiveFor(Setting::new("graph-format", "adjacency"), Purpose::Neighbours);
            return Err(item.error(GraphFault::NotPair).advising(as_lists));
        }
    };
    let a = cell(a, mentions)?;
    let b = cell(b, mentions)?;
    mentions.edge(a, b).at(item)
}

/// Records the weight in an edge's `data`, which is its attributes or that weight.
fn weigh(data: &Excerpt, mentions: &mut Mentions) -> Result<(), InputError> {
    if data.starts_with('{') {
        return mentions.weigh_attributes(data, data);
    }
    mentions.weigh(data, data);
    Ok(())
}

/// Joins `head` to the cells of a list, or to the keys of an object whose values are attributes or weights.
fn neighbours(head: usize, value: &Excerpt, mentions: &mut Mentions) -> Result<(), InputError> {
    match Json::parse(value)? {
        Json::List(items) => items.iter().try_for_each(|item| {
            let other = cell(item, mentions)?;
            mentions.weigh_attributes(item, item)?;
            mentions.edge(head, other).at(item)
        }),
        Json::Object(entries) => entries.iter().try_for_each(|(name, data)| {
            weigh(data, mentions)?;
            mentions.edge_to(head, name).at(data)
        }),
        _ => Err(value.error(GraphFault::NotGraphValue)),
    }
}

fn cell(value: &Excerpt, mentions: &mut Mentions) -> Result<usize, InputError> {
    mentions.cell(&name(value, 0)?).at(value)
}

/// The name of a cell, which is a string or a number, a list as Python prints a tuple, or an object's `id`.
fn name(value: &Excerpt, depth: usize) -> Result<String, InputError> {
    let inner = |part: &Excerpt| name(part, depth + 1);
    match Json::parse(value)? {
        _ if depth == MAX_DEPTH => Err(value.too_deep()),
        Json::Text(name) => Ok(name),
        Json::Word(word) => Ok(whole_float(word).map_or(word.into(), |number| number.to_string())),
        Json::List(parts) => {
            Ok(format!("({})", parts.iter().map(inner).collect::<Result<Vec<_>, _>>()?.join(", ")))
        }
        Json::Object(entries) => {
            inner(find(&entries, &["id", "name"]).ok_or_else(|| value.error(GraphFault::NodeWithoutId))?)
        }
        Json::Null => Err(value.error(GraphFault::NullName)),
    }
}

fn row<'a>(item: &Excerpt<'a>) -> Result<Row<'a>, InputError> {
    let field = |value: &Excerpt| Ok(Field { name: name(value, 0)?.into(), is_quoted: false });
    let fields = items(item)?.iter().map(field).collect::<Result<_, _>>()?;
    Ok(Row { place: item.clone(), fields, attributes: None })
}

fn items<'a>(value: &Excerpt<'a>) -> Result<Vec<Excerpt<'a>>, InputError> {
    match Json::parse(value)? {
        Json::List(items) => Ok(items),
        _ => Err(value.error(GraphFault::NotList)),
    }
}

fn find<'e, 'a>(entries: &'e Entries<'a>, keys: &[&str]) -> Option<&'e Excerpt<'a>> {
    let entry = |wanted: &&str| entries.iter().find(|(key, _)| key.eq_ignore_ascii_case(wanted));
    keys.iter().find_map(entry).map(|(_, value)| value)
}
