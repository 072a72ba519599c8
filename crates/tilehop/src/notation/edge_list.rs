//! Graph files: lines of `u v`, lone names, and `#` comments.

use rustc_hash::FxHashMap;

use super::Excerpt;
use super::layout::pieces;
use crate::error::{InputError, quoted};
use crate::model::{Board, MAX_CELLS, MAX_EDGES};

/// Named cells and their edges, as a file mentions them.
#[derive(Default)]
pub(super) struct Mentions {
    names: Vec<String>,
    index: FxHashMap<String, usize>,
    edges: Vec<(usize, usize)>,
}

impl Mentions {
    pub fn cell(&mut self, name: &str) -> Result<usize, String> {
        // Integers are the same cell however they are padded.
        let number = name
            .starts_with(['0', '+'])
            .then(|| name.parse::<i128>().ok())
            .flatten()
            .map(|number| number.to_string());
        let name = number.as_deref().unwrap_or(name);
        if let Some(&cell) = self.index.get(name) {
            return Ok(cell);
        } else if self.names.len() == MAX_CELLS {
            return Err(format!("the graph has more cells than the limit of {MAX_CELLS}"));
        } else if name.contains(char::is_control) {
            return Err(format!("the name {} has a control character in it", quoted(name)));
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

    /// Cells are in numeric order when all names are integers, else in order of first mention.
    pub fn into_board(mut self) -> Result<Board, InputError> {
        if self.names.is_empty() {
            return Err(InputError::new("the graph has no cells; each line should be an edge such as `0 1`"));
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

    fn numbers(&self) -> Option<Vec<i128>> {
        self.names.iter().map(|name| name.parse().ok()).collect()
    }

    /// Returns whether the line was an edge.
    fn line(&mut self, line: &Excerpt) -> Result<bool, InputError> {
        let fail = |message: String| InputError::at(message, line.text, line.range.clone());
        let mut names = names(line);
        match [(); 4].map(|()| names.next().map(|name| name.as_str())) {
            _ if line.as_str().contains("->") => Err(fail(DIRECTED.into())),
            [Some(name), None, ..] => self.cell(name).map(|_| false).map_err(fail),
            [Some(a), Some(b), None, _] | [Some(a), Some("-" | "--"), Some(b), None] => {
                let (a, b) = (self.cell(a).map_err(fail)?, self.cell(b).map_err(fail)?);
                self.edge(a, b).map(|()| true).map_err(fail)
            }
            _ => Err(fail("a line is an edge of two names, or one name alone; edges have no weights".into())),
        }
    }
}

pub(super) const DIRECTED: &str =
    "this is a directed edge, but a token can always move back; write undirected edges";

fn names<'a>(line: &Excerpt<'a>) -> impl Iterator<Item = Excerpt<'a>> {
    pieces(line, |c| c.is_whitespace() || c == ',' || c == ';').filter(|name| !name.range.is_empty())
}

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Board, InputError> {
    let lines = || {
        let uncommented = pieces(&Excerpt::whole(text), |c| c == '\n' || c == '\r')
            .filter_map(|line| pieces(&line, |c| c == '#').next());
        uncommented.filter(|line| names(line).next().is_some())
    };
    let read_from = |first: usize| {
        let mut mentions = Mentions::default();
        let edges = lines()
            .skip(first)
            .try_fold(0, |edges, line| mentions.line(&line).map(|is_edge| edges + usize::from(is_edge)))?;
        Ok::<_, InputError>((mentions, edges))
    };
    let counts = lines()
        .next()
        .and_then(|line| names(&line).map(|name| name.as_str().parse().ok()).collect::<Option<Vec<usize>>>());
    if let Some(&[cells, edges]) = counts.as_deref() {
        let (mut below, edge_lines) = read_from(1)?;
        if edge_lines == edges && is_header(cells, edges, &mut below, notes) {
            return below.into_board();
        }
    }
    read_from(0)?.0.into_board()
}

/// Whether a first line `cells edges`, which counts the edge lines `below`, counts their cells too.
/// If it counts cells that no edge mentions, they are added.
fn is_header(cells: usize, edges: usize, below: &mut Mentions, notes: &mut Vec<String>) -> bool {
    let unmentioned =
        [cells, edges].iter().filter(|name| !below.index.contains_key(&name.to_string())).count();
    if below.names.len() == cells {
        if unmentioned == 0 && cells != edges {
            notes.push(format!(
                "the graph's first line, `{cells} {edges}`, is taken to count its cells and edges; if it is an edge, \
                 write it as `{edges} {cells}` or move it down"
            ));
        }
        return true;
    }
    let Some(numbers) = below.numbers().filter(|_| cells <= MAX_CELLS) else { return false };
    let first = usize::from(!numbers.contains(&0));
    let is_in_range =
        numbers.iter().all(|&number| (first as i128..(first + cells) as i128).contains(&number));
    if !is_in_range {
        return false;
    }
    let is_edge = cells != edges && below.names.len() + unmentioned == cells;
    notes.push(if is_edge {
        format!("the graph's first line, `{cells} {edges}`, is taken as an edge; if it counts cells and edges, list each cell that has no edge")
    } else {
        format!("the graph's first line, `{cells} {edges}`, is taken to count its cells and edges, so some cells have no edge")
    });
    !is_edge && (first..first + cells).all(|name| below.cell(&name.to_string()).is_ok())
}
