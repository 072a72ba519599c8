//! GraphML.

use roxmltree::{Document, Node};

use super::mentions::{DIRECTED, DIRECTED_GRAPH, Mentions, check_weight, is_weight_name};
use crate::error::{InputError, quoted};
use crate::notation::text::json::MAX_PARTS;
use crate::notation::text::{Excerpt, foreign};

/// `None` if the text does not begin as XML does. `advice` is for XML of another kind.
pub fn read(text: &Excerpt, advice: &str) -> Option<Result<Mentions, InputError>> {
    let fenced = text
        .lines()
        .next()
        .zip(text.lines().next_back())
        .map(|(first, last)| text.part(first.range.start..last.end_of_line()))?;
    let xml = fenced.of(fenced.as_str().trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}'));
    ["<?xml", "<graphml", "<gexf", "<!--"]
        .iter()
        .any(|start| xml.as_str().starts_with(start))
        .then(|| graph(&xml, advice))
}

fn graph(xml: &Excerpt, advice: &str) -> Result<Mentions, InputError> {
    if xml.as_str().matches(['<', '=']).count() > MAX_PARTS {
        return Err(InputError::new(format!(
            "there are more tags and attributes than the limit of {MAX_PARTS}"
        )));
    }
    let document = Document::parse(xml.as_str())
        .map_err(|error| InputError::new(format!("this is not valid XML: {error}")))?;
    let place = |node: Node| xml.of(&xml.as_str()[node.range()]);
    let root = document.root_element();
    match root.tag_name().name() {
        "graphml" => {}
        "gexf" => return Err(foreign::unread("GEXF", advice, &place(root))),
        name => {
            return Err(foreign::unread(&format!("XML of the kind {}", quoted(name)), advice, &place(root)));
        }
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
        attribute(node, "id")
            .and_then(|name| mentions.cell(name))
            .map_err(|message| place(node).error(message))?;
    }
    for edge in tagged("edge") {
        let fail = |message: String| place(edge).error(message);
        match (edge.attribute("directed"), directed) {
            (Some("true"), _) => return Err(fail(DIRECTED.into())),
            (None, Some(graph)) => {
                return Err(place(graph).error(format!("{DIRECTED_GRAPH}; write edgedefault=\"undirected\"")));
            }
            _ => {}
        }
        let mut weights = edge
            .children()
            .filter(|data| data.attribute("key").is_some_and(|key| weight_keys.contains(&key)));
        weights.try_for_each(|weight| check_weight(weight.text().unwrap_or(""))).map_err(fail)?;
        let (source, target) =
            (attribute(edge, "source").map_err(fail)?, attribute(edge, "target").map_err(fail)?);
        mentions.join(source, target).map_err(fail)?;
    }
    Ok(mentions)
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Result<&'a str, String> {
    node.attribute(name).ok_or_else(|| format!("this {} has no `{name}`", node.tag_name().name()))
}
