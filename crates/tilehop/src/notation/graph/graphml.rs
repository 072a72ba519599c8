//! GraphML.

use roxmltree::{Document, Node, ParsingOptions};

use super::mentions::{Mentions, is_weight_name};
use crate::error::{GraphFault, InputError, Remedy, TextFault, Word};
use crate::notation::text::json::MAX_PARTS;
use crate::notation::text::{At, Excerpt, Watch, foreign};

/// `None` if the text does not begin as XML does.
pub fn read(text: &Excerpt, watch: &Watch) -> Option<Result<Mentions, InputError>> {
    let first = text.content_lines().next()?;
    let last = text.content_lines().next_back()?;
    let fenced = &text.text[first.range.start..last.end_of_line()];
    let xml = text.of(fenced.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}'));
    ["<?xml", "<graphml", "<gexf", "<!--", "<!DOCTYPE graphml"]
        .iter()
        .any(|start| xml.starts_with(start))
        .then(|| graph(&xml, watch))
}

fn graph(xml: &Excerpt, watch: &Watch) -> Result<Mentions, InputError> {
    if xml.matches(['<', '=']).count() > MAX_PARTS {
        return Err(InputError::new(TextFault::TooManyTags { limit: MAX_PARTS }));
    }
    // A DOCTYPE only names its DTD, which is not fetched. Entities could grow without bound, and no graph needs them.
    let options = ParsingOptions { allow_dtd: !xml.contains("<!ENTITY"), ..ParsingOptions::default() };
    let document = Document::parse_with_options(xml.as_str(), options)
        .map_err(|error| InputError::new(TextFault::NotXml { cause: error.to_string() }))?;
    let place = |node: Node| xml.of(&xml.as_str()[node.range()]);
    let root = document.root_element();
    match root.tag_name().name() {
        "graphml" => {}
        "gexf" => return Err(foreign::unread("GEXF", Remedy::SaveGraph, &place(root))),
        name => {
            return Err(place(root)
                .error(TextFault::ForeignXml { root: Word::new(name) })
                .advising(Remedy::SaveGraph));
        }
    }
    let tagged = |name: &'static str| root.descendants().filter(move |node| node.tag_name().name() == name);
    if let Some(extra) = tagged("graph").nth(1).or(tagged("hyperedge").next()) {
        return Err(place(extra).error(GraphFault::Nested));
    }
    let is_weight_key = |key: &Node| {
        matches!(key.attribute("for"), None | Some("edge" | "all"))
            && key.attribute("attr.name").is_some_and(is_weight_name)
    };
    let weight_keys: Vec<Node> = tagged("key").filter(is_weight_key).collect();
    let directed = tagged("graph").find(|graph| graph.attribute("edgedefault") == Some("directed"));

    let mut mentions = Mentions::new(watch);
    for node in tagged("node") {
        attribute(node, "id").and_then(|name| mentions.cell(name)).at(&place(node))?;
    }
    for edge in tagged("edge") {
        let here = place(edge);
        match (edge.attribute("directed"), directed) {
            (Some("true" | "1"), _) => return Err(here.error(GraphFault::DirectedEdge)),
            (None, Some(graph)) => {
                return Err(place(graph).error(GraphFault::DirectedGraph));
            }
            _ => {}
        }
        for key in &weight_keys {
            let own = edge
                .children()
                .find(|data| data.is_element() && data.attribute("key") == key.attribute("id"));
            let weight = own.or_else(|| key.children().find(|child| child.tag_name().name() == "default"));
            mentions.weigh(weight.and_then(|weight| weight.text()).unwrap_or(""), &here);
        }
        mentions
            .join(attribute(edge, "source").at(&here)?, attribute(edge, "target").at(&here)?)
            .at(&here)?;
    }
    Ok(mentions)
}

fn attribute<'a>(node: Node<'a, '_>, name: &'static str) -> Result<&'a str, InputError> {
    let missing =
        || InputError::new(GraphFault::NoAttribute { tag: node.tag_name().name().into(), attribute: name });
    node.attribute(name).ok_or_else(missing)
}
