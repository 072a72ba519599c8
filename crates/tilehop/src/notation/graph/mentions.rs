//! The named cells and the edges that a graph file mentions, whatever its format.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::{GraphDoubt, GraphFault, InputError, Purpose, Remedy, Setting, Word};
use crate::model::{Board, MAX_CELLS, MAX_EDGES};
use crate::notation::text::json::Json;
use crate::notation::text::{At, Excerpt, Watch};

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

/// The weight that the attributes of an edge give it, which are in JSON, unless that is 1.
fn weight_among<'a>(attributes: &Excerpt<'a>) -> Result<Option<&'a str>, InputError> {
    let unreadable = |_| InputError::new(GraphFault::UnreadableAttributes);
    let Json::Object(entries) = Json::parse(attributes).map_err(unreadable)? else { return Ok(None) };
    let weights = entries.iter().filter(|(key, value)| is_weight_name(key) && value.as_str() != "null");
    Ok(weights.map(|(_, weight)| weight.as_str().trim_matches('"')).find(|weight| !is_unit_weight(weight)))
}

pub fn is_integer(name: &str) -> bool {
    name.parse::<i128>().is_ok()
}

pub fn is_number(name: &str) -> bool {
    name.parse::<f64>().is_ok()
}

pub fn too_many_edges() -> InputError {
    InputError::new(GraphFault::TooManyEdges { limit: MAX_EDGES })
}

pub fn too_many_cells() -> InputError {
    InputError::new(GraphFault::TooManyCells { limit: MAX_CELLS })
}

/// The cells and edges that have been read so far. The caller adds the place to an error.
#[derive(Default)]
pub struct Mentions {
    names: Vec<String>,
    index: FxHashMap<String, usize>,
    edges: Vec<(usize, usize)>,
    /// The refusal of the first edge that has a weight other than 1.
    pub weight: Option<InputError>,
    /// The first reason to think that the file means another graph than this.
    pub doubt: Option<InputError>,
    pub watch: Watch,
}

impl Mentions {
    pub fn new(watch: &Watch) -> Self {
        Self { watch: watch.clone(), ..Self::default() }
    }

    /// Records the `weight` of the edge at `place`.
    pub fn weigh(&mut self, weight: &str, place: &Excerpt) {
        if self.weight.is_none() && !is_unit_weight(weight) {
            let error = place.error(GraphDoubt::Weight { weight: Word::new(weight.trim()) });
            self.weight =
                Some(error.advising(Remedy::GiveFor(Setting::on("unweighted"), Purpose::IgnoreWeights)));
        }
    }

    /// Records any weight among the `attributes` of the edge at `place`, which are in JSON.
    pub fn weigh_attributes(&mut self, attributes: &Excerpt, place: &Excerpt) -> Result<(), InputError> {
        if let Some(weight) = weight_among(attributes).at(place)? {
            self.weigh(weight, place);
        }
        Ok(())
    }

    /// Records a doubt about a list of edges, which naming that format settles.
    pub fn suspect(&mut self, doubt: InputError) {
        let as_edges = Remedy::GiveFor(Setting::new("graph-format", "edges"), Purpose::Confirm);
        self.doubt.get_or_insert_with(|| doubt.advising(as_edges));
    }

    /// The cell of this name, exactly as it is written.
    pub fn cell(&mut self, name: &str) -> Result<usize, InputError> {
        self.watch.add(name.len())?;
        if let Some(&cell) = self.index.get(name) {
            return Ok(cell);
        } else if self.names.len() == MAX_CELLS {
            return Err(too_many_cells());
        } else if name.contains(char::is_control) {
            return Err(InputError::new(GraphFault::ControlInName { name: Word::new(name) }));
        }
        self.index.insert(name.to_owned(), self.names.len());
        self.names.push(name.to_owned());
        Ok(self.names.len() - 1)
    }

    /// Adds a cell for each of `numbers`.
    pub fn add_numbered(&mut self, mut numbers: impl Iterator<Item = usize>) -> Result<(), InputError> {
        numbers.try_for_each(|number| self.cell(&number.to_string()).map(drop))
    }

    pub fn edge(&mut self, a: usize, b: usize) -> Result<(), InputError> {
        self.watch.add(1)?;
        if a == b {
            return Err(InputError::new(GraphFault::Loop { name: Word::new(&self.names[a]) }));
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
    pub fn edge_to(&mut self, a: usize, b: &str) -> Result<(), InputError> {
        self.cell(b).and_then(|b| self.edge(a, b))
    }

    /// Adds the edge between two named cells.
    pub fn join(&mut self, a: &str, b: &str) -> Result<(), InputError> {
        self.cell(a).and_then(|a| self.edge_to(a, b))
    }

    /// The names of the cells, in the order of first mention.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn has_edges(&self) -> bool {
        !self.edges.is_empty()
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
    pub fn into_board(mut self) -> Result<Board, InputError> {
        if self.names.is_empty() {
            return Err(InputError::new(GraphFault::NoCells));
        }
        let mut order: Vec<usize> = (0..self.names.len()).collect();
        if let Some(numbers) = self.numbers() {
            order.sort_by_key(|&cell| numbers[cell]);
        }
        let mut place = vec![0; order.len()];
        for (new, &old) in order.iter().enumerate() {
            place[old] = new;
        }
        for (a, b) in self.edges.iter_mut() {
            *a = place[*a];
            *b = place[*b];
        }
        let names = order.iter().map(|&cell| std::mem::take(&mut self.names[cell])).collect();
        Ok(Board::from_edges(order.len(), &self.edges)?.with_names(names))
    }
}
