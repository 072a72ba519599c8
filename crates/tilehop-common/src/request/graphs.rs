//! Graphs, as the text of a file or as values.

use serde_json::Value;
use tilehop::{GraphFormat, Notation};
use tilehop_base::words::{Phrase, Setting, Word};
use tilehop_base::{message, phrase};

use super::given::{Document, Given};
use super::values::{OptionValue, shown, shown_value, word_of};
use crate::failure::{Result, Within};

/// A graph.
#[derive(Clone, Debug)]
pub enum GraphValue {
    /// A file.
    Document(Document),
    /// Some `nodes`, and lists: `edges`, unless a format says that they are the rows of a matrix or lists of neighbours.
    #[allow(missing_docs)]
    Lists { nodes: Vec<Value>, lists: Vec<Value> },
}

impl OptionValue for GraphValue {
    const IS_TEXT: bool = true;

    fn read(given: &Given, name: &str) -> Result<Self, Phrase> {
        let list = |key: &str| match given {
            Given::Value(graph) => graph.get(key)?.as_array().cloned(),
            _ => None,
        };
        match given {
            Given::Value(Value::Array(lists)) => Ok(Self::Lists { nodes: Vec::new(), lists: lists.clone() }),
            _ if let Some((nodes, lists)) = list("nodes").zip(list("edges")) => {
                Ok(Self::Lists { nodes, lists })
            }
            _ if given.text().is_some() => Document::read(given, name).map(Self::Document),
            _ => Err(phrase!(
                [text = shown(given)],
                "{text} is no graph; give a list of edges",
                "{text} 不是图；请给出边的列表"
            )),
        }
    }
}

impl GraphValue {
    /// `notation` on this graph.
    pub(crate) fn give_to(
        &self,
        notation: Notation,
        format: Option<GraphFormat>,
        is_unweighted: bool,
    ) -> Result<Notation> {
        let option = || Setting::named("graph");
        match self {
            Self::Document(document) => notation.with_graph(&document.text).within(|| document.name.clone()),
            // The format says what the lists are, so their JSON can be read in only one way.
            Self::Lists { lists, .. }
                if matches!(format, Some(GraphFormat::Matrix | GraphFormat::Adjacency)) =>
            {
                notation.with_graph(&Value::from(lists.clone()).to_string()).within(option)
            }
            Self::Lists { nodes, lists } => {
                let cells = nodes.iter().map(cell_name).collect::<Result<Vec<_>>>().within(option)?;
                let edges = lists.iter().map(|list| edge(list, is_unweighted)).collect::<Result<Vec<_>>>();
                notation.with_edges(cells, edges.within(option)?).within(option)
            }
        }
    }
}

fn cell_name(node: &Value) -> Result<String> {
    let refusal = || {
        message!(
            "bad-graph",
            [text = shown_value(node)],
            "{text} cannot be the name of a cell",
            "{text} 不能作格子的名字"
        )
    };
    Ok(word_of(node).ok_or_else(refusal)?)
}

/// The ends of an edge, after which any weight must be 1.
fn edge(list: &Value, is_unweighted: bool) -> Result<[String; 2]> {
    let reason = match list.as_array().map(Vec::as_slice) {
        Some([from, to]) => return Ok([cell_name(from)?, cell_name(to)?]),
        Some([from, to, _]) if is_unweighted => return Ok([cell_name(from)?, cell_name(to)?]),
        Some([from, to, weight]) => message!(
            "ambiguous",
            [
                edge = Word::new(format_args!("{} {}", cell_name(from)?, cell_name(to)?)),
                weight = shown_value(weight),
                unweighted = Setting::on("unweighted"),
                format = Setting::named("graph-format"),
            ],
            "the edge {edge} has the weight {weight}, but the edges of a board have no weights; give {unweighted} to \
             count every move as one, or {format} for a matrix or lists of neighbours",
            "边 {edge} 的权是 {weight}，但棋盘的边没有权；若每一步都只算一步，请指定 {unweighted}；若是矩阵或邻接表，请指定 {format}"
        ),
        _ => message!(
            "bad-graph",
            [text = shown_value(list), format = Setting::named("graph-format")],
            "an edge is a pair of cells, not {text}; for a matrix or lists of neighbours give {format}",
            "一条边应是一对格子，而不是 {text}；若是矩阵或邻接表，请指定 {format}"
        ),
    };
    Err(reason.into())
}
