//! What stands above a list of edges: a title, and a header that names the columns.

use super::mentions::{is_integer, is_weight_name};
use super::rows::{Row, Rows};
use crate::error::{InputError, quoted};
use crate::notation::text::Excerpt;
use crate::notation::text::lexer::is_delimiter;

/// A title and a header take so many lines at most.
const MAX_HEADING_LINES: usize = 8;
/// What the columns of an edge's two ends are called, without case, spaces or underscores.
const FIRST_ENDS: [&str; 12] =
    ["source", "src", "from", "u", "start", "origin", "tail", "parent", "起点", "源", "起始", "始点"];
const SECOND_ENDS: [&str; 13] = [
    "target",
    "destination",
    "dest",
    "dst",
    "tgt",
    "to",
    "v",
    "end",
    "head",
    "child",
    "终点",
    "目标",
    "终止",
];
/// These are followed by `1` and `2` or by `a` and `b`, or stand beside the words above.
const NOUNS: [&str; 12] =
    ["node", "vertex", "cell", "end", "point", "city", "name", "id", "v", "x", "节点", "顶点"];
/// Columns that number the edges.
const INDEXES: [&str; 7] = ["", "id", "index", "edge", "edgeid", "no", "unnamed:0"];

/// Which field of a row holds what.
pub struct Columns {
    pub ends: [usize; 2],
    pub weights: Vec<usize>,
    /// Gephi's `Type`, which says whether an edge is directed.
    pub direction: Option<usize>,
    pub count: usize,
    /// `None` if spaces separate the fields.
    pub delimiter: Option<char>,
    /// The header itself, which comes again where two files were joined.
    pub names: Vec<String>,
}

pub struct Heading<'a> {
    pub below: Excerpt<'a>,
    pub columns: Option<Columns>,
}

/// A header is known by its names if no cell has them, or by an empty corner. Any lines of words above
/// lines of numbers are a heading too.
pub fn find<'a>(whole: &Excerpt<'a>, notes: &mut Vec<String>) -> Result<Heading<'a>, InputError> {
    let top: Vec<Row> = Rows::new(whole, None).take(MAX_HEADING_LINES + 1).collect::<Result<_, _>>()?;
    let below = |row: &Row| whole.from(row.place.range.end);
    let rows_below = |row: &Row| Rows::new(&below(row), None).flatten();
    let is_words = |row: &&Row| {
        !row.names().any(is_integer)
            || row.names().count() > 2 && !row.names().all(|name| name.parse::<f64>().is_ok())
    };
    let is_unused = |header: &Row| {
        let is_used = |row: Row| {
            !row.names().eq(header.names())
                && row.names().any(|name| header.names().any(|word| is_like(name, word)))
        };
        !rows_below(header).any(is_used)
    };
    let named = top.windows(2).enumerate().find_map(|(index, pair)| {
        let (header, next) = (&pair[0], &pair[1]);
        let ends = named_ends(header).filter(|_| header.names().count() > 2 || is_unused(header));
        let has_corner = INDEXES.contains(&&bare(header.get(0))[..])
            && header.fields.len() > 2
            && header.names().count() > 1
            && is_integer(next.get(0));
        // pandas numbers the columns that have no names.
        let is_numbered = index == 0
            && header.names().eq(["0", "1"])
            && header.place.as_str().contains(',')
            && !rows_below(header).any(|row| row.names().any(is_integer));
        Some((index, ends.or_else(|| (has_corner || is_numbered).then(|| unnamed_ends(header)).flatten())?))
    });
    let (last, ends) = match named {
        Some((index, ends)) => (index, Some(ends)),
        None => {
            let count = top.iter().take(MAX_HEADING_LINES).take_while(is_words).count();
            let is_numeric = |row: Row| {
                row.names().all(|name| name.parse::<f64>().is_ok() || !name.contains(char::is_alphabetic))
            };
            if count == 0 || count == top.len() || !rows_below(&top[count - 1]).all(is_numeric) {
                notes.extend(top.first().filter(|row| top.len() > 1 && named_ends(row).is_some() && row.get(0).len() > 1).map(|row| {
                    format!("{} is taken as an edge, since other lines have those cells; if it is a header, delete it", shown(row))
                }));
                return Ok(Heading { below: whole.clone(), columns: None });
            }
            let is_header =
                top[count - 1].fields.len() == top[count].fields.len() && top[count].names().count() > 2;
            (count - 1, is_header.then(|| unnamed_ends(&top[count - 1])).flatten())
        }
    };
    let header = &top[last];
    let titles = &top[..if ends.is_some() { last } else { last + 1 }];
    notes.extend(titles.iter().map(|row| {
        format!("{} is taken as a heading and left out; if it names cells, move it down", shown(row))
    }));
    let columns = ends.map(|ends| {
        // R writes no name above its column of row names.
        let shift = usize::from(
            top[last + 1].fields.len() == header.fields.len() + 1
                && top[last + 1].fields[0].is_quoted
                && top[last + 1].get(0) == "1",
        );
        let with_name = |is_named: fn(&str) -> bool| {
            (0..header.fields.len()).filter(move |&column| is_named(header.get(column)))
        };
        let (weights, direction) = (
            with_name(is_weight_name).filter(|column| !ends.contains(column)),
            with_name(|name| name.eq_ignore_ascii_case("type")).next(),
        );
        let weights: Vec<usize> = weights.collect();
        let is_read =
            |column: &usize| ends.contains(column) || weights.contains(column) || Some(*column) == direction;
        let left_out: Vec<String> = (0..header.fields.len())
            .filter(|column| {
                !is_read(column)
                    && (!header.get(*column).is_empty() || !top[last + 1].get(*column).is_empty())
            })
            .map(|column| {
                if header.get(column).is_empty() {
                    "the one without a name".into()
                } else {
                    quoted(header.get(column))
                }
            })
            .collect();
        if !left_out.is_empty() || named_ends(header).is_none() {
            let others = if left_out.is_empty() {
                String::new()
            } else {
                format!("; these columns are left out: {}", left_out.join(", "))
            };
            notes.push(format!(
                "the edges are read from the columns {} and {}{others}",
                quoted(header.get(ends[0])),
                quoted(header.get(ends[1]))
            ));
        }
        Columns {
            ends: ends.map(|column| column + shift),
            weights: weights.into_iter().map(|column| column + shift).collect(),
            direction: direction.map(|column| column + shift),
            delimiter: header.place.as_str().chars().find(|&c| is_delimiter(c)),
            count: header.fields.len() + shift,
            names: header.names().map(String::from).collect(),
        }
    });
    Ok(Heading { below: below(header), columns })
}

pub fn shown(row: &Row) -> String {
    format!("the line {}", quoted(row.place.as_str().trim().trim_end_matches([',', ';'])))
}

fn bare(name: &str) -> String {
    name.to_lowercase().replace([' ', '_', '-', '.', '*'], "")
}

/// Whether a cell's `name` is the header's `word`, or of its family, as `v3` is of `v1`'s.
fn is_like(name: &str, word: &str) -> bool {
    let stem = |word| str::trim_end_matches(word, |c: char| c.is_ascii_digit());
    name == word || stem(word) != word && stem(name) != name && stem(name) == stem(word)
}

/// The columns whose names say that they hold the ends of the edges.
fn named_ends(header: &Row) -> Option<[usize; 2]> {
    let names: Vec<String> = header.fields.iter().map(|field| bare(&field.name)).collect();
    let column = |words: &[&str], suffixes: [&str; 2]| {
        let is_named = |name: &String| {
            words.contains(&&name[..])
                || NOUNS.iter().any(|noun| {
                    let rest = name.strip_prefix(noun).or(name.strip_suffix(noun));
                    rest.is_some_and(|rest| {
                        rest.len() > 1 && words.contains(&rest)
                            || name.starts_with(noun) && suffixes.contains(&rest)
                    })
                })
        };
        names.iter().position(is_named)
    };
    let ends = [column(&FIRST_ENDS, ["1", "a"])?, column(&SECOND_ENDS, ["2", "b"])?];
    // The words of a title, such as `from here to there`, are no columns.
    let is_prose = !header.place.as_str().contains([',', ';', '\t', '|'])
        && names.len() > 2
        && ends[0].abs_diff(ends[1]) > 1;
    (!is_prose).then_some([ends[0].min(ends[1]), ends[0].max(ends[1])])
}

/// The first two columns that are neither an index nor a weight.
fn unnamed_ends(header: &Row) -> Option<[usize; 2]> {
    let is_end = |&column: &usize| {
        !INDEXES.contains(&&bare(header.get(column))[..]) && !is_weight_name(header.get(column))
    };
    let mut ends = (0..header.fields.len()).filter(is_end);
    let found = [ends.next()?, ends.next()?];
    (ends.next().is_none() || header.get(0).is_empty()).then_some(found)
}
