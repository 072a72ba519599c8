//! The named cells and the edges that a graph file mentions, whatever its format.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::{InputError, quoted};
use crate::model::{Board, MAX_CELLS, MAX_EDGES};
use crate::notation::text::Excerpt;
use crate::notation::text::json::Json;

pub const DIRECTED: &str =
    "this is a directed edge, but a token can always move back; write undirected edges";
pub const DIRECTED_GRAPH: &str = "this is a directed graph, but a token can always move back";
const WEIGHT_NAMES: [&str; 9] =
    ["weight", "weights", "cost", "length", "distance", "权重", "权值", "长度", "距离"];

/// Whether a column or an attribute of this name holds what an edge costs.
pub fn is_weight_name(name: &str) -> bool {
    name.split(|c: char| !c.is_alphabetic())
        .any(|word| WEIGHT_NAMES.iter().any(|weight| weight.eq_ignore_ascii_case(word)))
}

/// Whether `weight` is 1, or is not given.
pub fn is_unit_weight(weight: &str) -> bool {
    weight.trim().is_empty() || weight.trim().replace(',', ".").parse() == Ok(1.0)
}

pub fn check_weight(weight: &str) -> Result<(), String> {
    if is_unit_weight(weight) {
        return Ok(());
    }
    Err(format!(
        "this edge has the weight {}, but edges have no weights: every move counts as one",
        quoted(weight.trim())
    ))
}

/// Refuses the attributes of an edge, in JSON, if they give it a weight.
pub fn check_attributes(attributes: &Excerpt) -> Result<(), String> {
    let Json::Object(entries) = Json::parse(attributes)
        .map_err(|_| "the edge's attributes cannot be read; write the file without them")?
    else {
        return Ok(());
    };
    let mut weights = entries.iter().filter(|(key, value)| is_weight_name(key) && value.as_str() != "null");
    weights.try_for_each(|(_, weight)| check_weight(weight.as_str().trim_matches('"')))
}

pub fn is_integer(name: &str) -> bool {
    name.parse::<i128>().is_ok()
}

/// An error is a message, to which the caller adds the place.
#[derive(Default)]
pub struct Mentions {
    names: Vec<String>,
    index: FxHashMap<String, usize>,
    edges: Vec<(usize, usize)>,
}

impl Mentions {
    /// The cell of this name, exactly as it is written.
    pub fn cell(&mut self, name: &str) -> Result<usize, String> {
        if let Some(&cell) = self.index.get(name) {
            return Ok(cell);
        } else if self.names.len() == MAX_CELLS {
            return Err(format!("the graph has more cells than the limit of {MAX_CELLS}"));
        } else if name.contains(char::is_control) {
            return Err(format!(
                "the name {} has a line end or another control character in it",
                quoted(name)
            ));
        }
        self.index.insert(name.to_owned(), self.names.len());
        self.names.push(name.to_owned());
        Ok(self.names.len() - 1)
    }

    pub fn edge(&mut self, a: usize, b: usize) -> Result<(), String> {
        if a == b {
            return Err(format!(
                "the cell {} is joined to itself, but a move must go to another cell",
                quoted(&self.names[a])
            ));
        }
        // Repeats are harmless, so they do not count towards the limit.
        if self.edges.len() == 2 * MAX_EDGES {
            self.edges.sort_unstable();
            self.edges.dedup();
            if self.edges.len() > MAX_EDGES {
                return Err(format!("the graph has more edges than the limit of {MAX_EDGES}"));
            }
        }
        self.edges.push((a.min(b), a.max(b)));
        Ok(())
    }

    /// The edge between two named cells.
    pub fn join(&mut self, a: &str, b: &str) -> Result<(), String> {
        let (a, b) = (self.cell(a)?, self.cell(b)?);
        self.edge(a, b)
    }

    /// In the order of first mention.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn has(&self, name: &str) -> bool {
        self.index.contains_key(name)
    }

    /// How often an edge has been given at the cell of this name.
    pub fn degree(&self, name: &str) -> usize {
        self.index
            .get(name)
            .map_or(0, |cell| self.edges.iter().filter(|(a, b)| a == cell || b == cell).count())
    }

    /// Whether no edge joins one of these cells to another cell.
    pub fn are_apart(&self, names: &[&str]) -> bool {
        let cells: Vec<usize> = names.iter().filter_map(|&name| self.index.get(name).copied()).collect();
        self.edges.iter().all(|(a, b)| cells.contains(a) == cells.contains(b))
    }

    /// The names as numbers, if they are all different integers, as `1` and `01` are not.
    pub fn numbers(&self) -> Option<Vec<i128>> {
        let numbers: Vec<i128> = self.names.iter().map(|name| name.parse().ok()).collect::<Option<_>>()?;
        (numbers.iter().collect::<FxHashSet<_>>().len() == numbers.len()).then_some(numbers)
    }

    /// Cells are in numeric order when all names are integers, else in order of first mention.
    pub fn into_board(mut self, notes: &mut Vec<String>) -> Result<Board, InputError> {
        if self.names.is_empty() {
            return Err(InputError::new("the graph has no cells; each line should be an edge such as `0 1`"));
        } else if self.edges.is_empty() {
            notes.push(format!("the graph has no edges, only cells such as {}", quoted(&self.names[0])));
        }
        let mut order: Vec<usize> = (0..self.names.len()).collect();
        if let Some(numbers) = self.numbers() {
            order.sort_by_key(|&cell| numbers[cell]);
        }
        let mut place = vec![0; order.len()];
        order.iter().enumerate().for_each(|(new, &old)| place[old] = new);
        self.edges.iter_mut().for_each(|(a, b)| (*a, *b) = (place[*a], place[*b]));
        let names = order.iter().map(|&cell| std::mem::take(&mut self.names[cell])).collect();
        Ok(Board::from_edges(order.len(), &self.edges)?.with_names(names))
    }
}
