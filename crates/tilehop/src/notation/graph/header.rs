//! What stands above a list of edges: a title, and a header that names the columns.

use super::mentions::{Mentions, is_integer, is_number, is_weight_name};
use super::rows::{Row, Rows};
use crate::error::{GraphFault, InputError, Note, Remedy, Word};
use crate::notation::position::title::MAX_HEADING_LINES;
use crate::notation::text::lexer::is_delimiter;
use crate::notation::text::{Excerpt, Watch};

/// What the columns of an edge's two ends are called, without case, spaces or underscores. Spaces separate
/// the names, as they do in the lists of roles.
const FIRST_ENDS: &str = "source src from u start origin tail parent 起点 源 起始 始点";
const SECOND_ENDS: &str = "target destination dest dst tgt to v end head child 终点 目标 终止";
/// These are followed by `1` and `2` or by `a` and `b`, or stand beside the words above.
const NOUNS: &str = "node vertex cell end point city name id v x 节点 顶点";
/// A column with one of these names numbers the edges.
const INDEXES: [&str; 7] = ["", "id", "index", "edge", "edgeid", "no", "unnamed:0"];

/// The two cells of an edge, or a lone cell.
pub type Ends<'a> = (&'a str, Option<&'a str>);

/// Which field of a row holds what.
pub struct Columns {
    pub ends: [usize; 2],
    weights: Vec<usize>,
    /// Gephi's `Type`, which says whether an edge is directed.
    direction: Option<usize>,
    count: usize,
    /// `None` if spaces separate the fields.
    pub delimiter: Option<char>,
    /// The header itself, which comes again where two files were joined.
    pub names: Vec<String>,
}

impl Columns {
    /// The columns of `header`, of which `ends` hold the edges. `next` is the row below it.
    fn new(header: &Row, next: &Row, ends: [usize; 2], notes: &mut Vec<Note>) -> Self {
        let all = || 0..header.fields.len();
        let is_weight = |column: &usize| is_weight_name(header.get(*column)) && !ends.contains(column);
        let direction = all().find(|&column| header.get(column).eq_ignore_ascii_case("type"));
        let is_unread =
            |column: &usize| !ends.contains(column) && !is_weight(column) && Some(*column) != direction;
        let is_filled = |column: &usize| !header.get(*column).is_empty() || !next.get(*column).is_empty();
        let names: Vec<Word> =
            all().filter(is_unread).filter(is_filled).map(|column| Word::new(header.get(column))).collect();
        if !names.is_empty() {
            notes.push(Note::ColumnsLeftOut { names });
        }
        if named_ends(header).is_none() {
            let [first, second] = ends.map(|column| Word::new(header.get(column)));
            notes.push(Note::EdgeColumns { first, second });
        }
        // R writes no name above its column of row names.
        let is_longer = next.fields.len() == header.fields.len() + 1;
        let shift = usize::from(is_longer && next.fields[0].is_quoted && next.get(0) == "1");
        Self {
            ends: ends.map(|column| column + shift),
            weights: all().filter(is_weight).map(|column| column + shift).collect(),
            direction: direction.map(|column| column + shift),
            delimiter: header.place.chars().find(|&c| is_delimiter(c)),
            count: header.fields.len() + shift,
            names: header.names().map(String::from).collect(),
        }
    }

    /// The one or two cells that a row below the header names. Its weight is added to `mentions`.
    pub fn ends_of<'r>(&self, row: &'r Row, mentions: &mut Mentions) -> Result<Ends<'r>, InputError> {
        if (self.count..row.fields.len()).any(|extra| !row.get(extra).is_empty()) {
            let fault = GraphFault::FieldCount { has: row.fields.len(), needs: self.count };
            return Err(InputError::new(fault).advising(Remedy::QuoteField));
        } else if self.direction.is_some_and(|column| row.get(column).eq_ignore_ascii_case("directed")) {
            return Err(InputError::new(GraphFault::DirectedEdge));
        }
        for &column in self.weights.iter() {
            mentions.weigh(row.get(column), &row.place);
        }
        let mut ends = self.ends.iter().map(|&column| row.get(column)).filter(|name| !name.is_empty());
        Ok((ends.next().ok_or_else(|| InputError::new(GraphFault::NoEnds))?, ends.next()))
    }
}

/// The text below any heading, and the columns of any header. A header is known by its names if no cell has
/// them, or by an empty corner. Any lines of words above lines of numbers are a heading too.
pub fn find<'a>(
    whole: &Excerpt<'a>,
    watch: &Watch,
    notes: &mut Vec<Note>,
) -> Result<(Excerpt<'a>, Option<Columns>), InputError> {
    let top: Vec<Row> =
        Rows::new(whole, None, watch).take(MAX_HEADING_LINES + 1).collect::<Result<_, _>>()?;
    let below = |row: &Row| whole.from(row.place.range.end);
    let rows_below = |row: &Row| Rows::new(&below(row), None, watch).flatten();
    let is_words =
        |row: &&Row| !row.names().any(is_integer) || row.width() > 2 && !row.names().all(is_number);
    let is_numeric =
        |row: Row| row.names().all(|name| is_number(name) || !name.contains(char::is_alphabetic));
    let is_unused = |header: &Row| {
        let is_in_header = |name: &str| header.names().any(|word| is_like(name, word));
        rows_below(header).all(|row| row.names().eq(header.names()) || !row.names().any(is_in_header))
    };
    let named = top.windows(2).enumerate().find_map(|(index, pair)| {
        let header = &pair[0];
        let next = &pair[1];
        let ends = named_ends(header).filter(|_| header.width() > 2 || is_unused(header));
        let has_corner = is_index(header.get(0))
            && header.fields.len() > 2
            && header.width() > 1
            && is_integer(next.get(0));
        // pandas numbers the columns that have no names.
        let is_numbered = index == 0
            && header.names().eq(["0", "1"])
            && header.place.contains(',')
            && !rows_below(header).any(|row| row.names().any(is_integer));
        Some((index, ends.or_else(|| unnamed_ends(header).filter(|_| has_corner || is_numbered))?))
    });
    let count = top.iter().take(MAX_HEADING_LINES).take_while(is_words).count();
    let (last, ends) = if let Some((index, ends)) = named {
        (index, Some(ends))
    } else if (1..top.len()).contains(&count) && rows_below(&top[count - 1]).all(is_numeric) {
        let is_header = top[count - 1].fields.len() == top[count].fields.len() && top[count].width() > 2;
        (count - 1, unnamed_ends(&top[count - 1]).filter(|_| is_header))
    } else {
        return Ok((whole.clone(), None));
    };
    let titles = &top[..if ends.is_some() { last } else { last + 1 }];
    notes.extend(titles.iter().map(|title| Note::GraphHeading { line: title.place.shown() }));
    Ok((below(&top[last]), ends.map(|ends| Columns::new(&top[last], &top[last + 1], ends, notes))))
}

/// Whether `row` has the usual names of an edge's ends. Letters such as `u v` are as usual for cells.
pub fn looks_like_header(row: &Row) -> bool {
    named_ends(row).is_some() && row.get(0).len() > 1
}

fn bare(name: &str) -> String {
    name.to_lowercase().replace([' ', '_', '-', '.', '*'], "")
}

fn is_index(name: &str) -> bool {
    INDEXES.contains(&&bare(name)[..])
}

/// Whether a cell's `name` is the header's `word`, or differs only in its last digits, as `v3` does from `v1`.
fn is_like(name: &str, word: &str) -> bool {
    let stem = |word| str::trim_end_matches(word, |c: char| c.is_ascii_digit());
    name == word || stem(word) != word && stem(name) != name && stem(name) == stem(word)
}

/// The columns whose names say that they hold the ends of the edges.
fn named_ends(header: &Row) -> Option<[usize; 2]> {
    let names: Vec<String> = header.fields.iter().map(|field| bare(&field.name)).collect();
    let column = |words: &str, suffixes: [&str; 2]| {
        let is_word = |name: &str| words.split(' ').any(|word| word == name);
        let has_noun = |name: &str, noun: &str| {
            let Some(rest) = name.strip_prefix(noun).or(name.strip_suffix(noun)) else { return false };
            rest.len() > 1 && is_word(rest) || name.starts_with(noun) && suffixes.contains(&rest)
        };
        names.iter().position(|name| is_word(name) || NOUNS.split(' ').any(|noun| has_noun(name, noun)))
    };
    let a = column(FIRST_ENDS, ["1", "a"])?;
    let b = column(SECOND_ENDS, ["2", "b"])?;
    // The words of a title, such as `from here to there`, are no columns.
    let is_prose = !header.place.contains([',', ';', '\t', '|']) && names.len() > 2 && a.abs_diff(b) > 1;
    (!is_prose).then_some([a.min(b), a.max(b)])
}

/// The first two columns that are neither an index nor a weight.
fn unnamed_ends(header: &Row) -> Option<[usize; 2]> {
    let is_end = |&column: &usize| !is_index(header.get(column)) && !is_weight_name(header.get(column));
    let mut ends = (0..header.fields.len()).filter(is_end);
    let found = [ends.next()?, ends.next()?];
    (ends.next().is_none() || header.get(0).is_empty()).then_some(found)
}
