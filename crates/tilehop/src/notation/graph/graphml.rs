//! GraphML.

use roxmltree::{Document, Node};

use super::mentions::{ADVICE, DIRECTED, DIRECTED_GRAPH, Mentions, check_weight, is_weight_name};
use crate::error::{InputError, quoted};
use crate::notation::text::json::MAX_PARTS;
use crate::notation::text::{At, Excerpt, foreign};

/// `None` if the text does not begin as XML does.
pub fn read(text: &Excerpt) -> Option<Result<Mentions, InputError>> {
    let (first, last) = (text.content_lines().next()?, text.content_lines().next_back()?);
    let fenced = &text.text[first.range.start..last.end_of_line()];
    let xml = text.of(fenced.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}'));
    ["<?xml", "<graphml", "<gexf", "<!--"].iter().any(|start| xml.starts_with(start)).then(|| graph(&xml))
}

fn graph(xml: &Excerpt) -> Result<Mentions, InputError> {
    if xml.matches(['<', '=']).count() > MAX_PARTS {
        let message = format!("there are more tags and attributes than the limit of {MAX_PARTS}");
        return Err(InputError::new(message));
    }
    let document = Document::parse(xml.as_str())
        .map_err(|error| InputError::new(format!("this is not valid XML: {error}")))?;
    let place = |node: Node| xml.of(&xml.as_str()[node.range()]);
    let root = document.root_element();
    let unread = |name: &str| Err(foreign::unread(name, ADVICE, &place(root)));
    match root.tag_name().name() {
        "graphml" => {}
        "gexf" => return unread("GEXF"),
        name => return unread(&format!("XML of the kind {}", quoted(name))),
    }
    let tagged = |name: &'static str| root.descendants().filter(move |node| node.tag_name().name() == name);
    if let Some(extra) = tagged("graph").nth(1).or(tagged("hyperedge").next()) {
        return Err(place(extra).error("a board is one graph, with no graph inside it and no hyperedge"));
    }
    let is_weight_key = |key: &Node| {
        key.attribute("for") != Some("node") && key.attribute("attr.name").is_some_and(is_weight_name)
    };
    let weight_keys: Vec<&str> =
        tagged("key").filter(is_weight_key).filter_map(|key| key.attribute("id")).collect();
    let directed = tagged("graph").find(|graph| graph.attribute("edgedefault") == Some("directed"));

    let mut mentions = Mentions::default();
    for node in tagged("node") {
        attribute(node, "id").and_then(|name| mentions.cell(name)).at(&place(node))?;
    }
    for edge in tagged("edge") {
        let here = place(edge);
        match (edge.attribute("directed"), directed) {
            (Some("true"), _) => return Err(here.error(DIRECTED)),
            (None, Some(graph)) => {
                return Err(place(graph).error(format!("{DIRECTED_GRAPH}; write edgedefault=\"undirected\"")));
            }
            _ => {}
        }
        let is_weight = |data: &Node| data.attribute("key").is_some_and(|key| weight_keys.contains(&key));
        let mut weights = edge.children().filter(is_weight).filter_map(|data| data.text());
        weights.try_for_each(check_weight).at(&here)?;
        mentions
            .join(attribute(edge, "source").at(&here)?, attribute(edge, "target").at(&here)?)
            .at(&here)?;
    }
    Ok(mentions)
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Result<&'a str, String> {
    node.attribute(name).ok_or_else(|| format!("this {} has no `{name}`", node.tag_name().name()))
}
