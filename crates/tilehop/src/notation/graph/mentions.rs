//! The named cells and the edges that a graph file mentions, whatever its format.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::{InputError, quoted};
use crate::model::{Board, MAX_CELLS, MAX_EDGES};
use crate::notation::text::Excerpt;
use crate::notation::text::json::Json;

/// The readers of all formats share this advice and these refusals.
pub const ADVICE: &str = "save the graph as a list of edges, DOT or GraphML";
pub const DIRECTED: &str =
    "this is a directed edge, but a token can always move back; write undirected edges";
pub const DIRECTED_GRAPH: &str = "this is a directed graph, but a token can always move back";
/// What a column or an attribute that holds an edge's cost is called, with spaces between the names.
const WEIGHT_NAMES: &str = "weight weights cost length distance 权重 权值 长度 距离";

/// Whether a column or an attribute of this name holds what an edge costs.
pub fn is_weight_name(name: &str) -> bool {
    name.split(|c: char| !c.is_alphabetic())
        .any(|word| WEIGHT_NAMES.split(' ').any(|weight| weight.eq_ignore_ascii_case(word)))
}

/// Whether `weight` is 1, or is not given.
pub fn is_unit_weight(weight: &str) -> bool {
    weight.trim().is_empty() || weight.trim().replace(',', ".").parse() == Ok(1.0)
}

pub fn check_weight(weight: &str) -> Result<(), String> {
    if is_unit_weight(weight) {
        return Ok(());
    }
    let weight = quoted(weight.trim());
    Err(format!("this edge has the weight {weight}, but edges have no weights: every move counts as one"))
}

/// Refuses the attributes of an edge, in JSON, if they give it a weight.
pub fn check_attributes(attributes: &Excerpt) -> Result<(), String> {
    let unreadable = |_| "the edge's attributes cannot be read; write the file without them";
    let Json::Object(entries) = Json::parse(attributes).map_err(unreadable)? else { return Ok(()) };
    let mut weights = entries.iter().filter(|(key, value)| is_weight_name(key) && value.as_str() != "null");
    weights.try_for_each(|(_, weight)| check_weight(weight.trim_matches('"')))
}

pub fn is_integer(name: &str) -> bool {
    name.parse::<i128>().is_ok()
}

pub fn is_number(name: &str) -> bool {
    name.parse::<f64>().is_ok()
}

pub fn too_many_edges() -> String {
    format!("the graph has more edges than the limit of {MAX_EDGES}")
}

/// The cells and edges that have been read so far. An error is a message, to which the caller adds the place.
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
            let name = quoted(name);
            return Err(format!("the name {name} has a line end or another control character in it"));
        }
        self.index.insert(name.to_owned(), self.names.len());
        self.names.push(name.to_owned());
        Ok(self.names.len() - 1)
    }

    /// Adds a cell for each of `numbers`.
    pub fn add_numbered(&mut self, mut numbers: impl Iterator<Item = usize>) -> Result<(), String> {
        numbers.try_for_each(|number| self.cell(&number.to_string()).map(drop))
    }

    pub fn edge(&mut self, a: usize, b: usize) -> Result<(), String> {
        if a == b {
            let name = quoted(&self.names[a]);
            return Err(format!("the cell {name} is joined to itself, but a move must go to another cell"));
        }
        // Repeats are harmless, so they do not count towards the limit.
        if self.edges.len() == 2 * MAX_EDGES {
            self.edges.sort_unstable();
            self.edges.dedup();
            if self.edges.len() > MAX_EDGES {
                return Err(too_many_edges());
            }
        }
        self.edges.push((a.min(b), a.max(b)));
        Ok(())
    }

    /// Adds the edge between the cell `a` and the cell named `b`.
    pub fn edge_to(&mut self, a: usize, b: &str) -> Result<(), String> {
        self.cell(b).and_then(|b| self.edge(a, b))
    }

    /// Adds the edge between two named cells.
    pub fn join(&mut self, a: &str, b: &str) -> Result<(), String> {
        self.cell(a).and_then(|a| self.edge_to(a, b))
    }

    /// The names of the cells, in the order of first mention.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn has(&self, name: &str) -> bool {
        self.index.contains_key(name)
    }

    /// How often an edge has been given at the cell of this name.
    pub fn degree(&self, name: &str) -> usize {
        let Some(cell) = self.index.get(name) else { return 0 };
        self.edges.iter().filter(|(a, b)| a == cell || b == cell).count()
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
