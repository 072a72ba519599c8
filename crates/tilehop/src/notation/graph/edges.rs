//! Lists of edges: a table with a header, or lines of `u v` and lone names, perhaps below their counts.

use rustc_hash::{FxHashMap, FxHashSet};

use super::counts::are_counts;
use super::header::{self, Columns, shown};
use super::mentions::{DIRECTED, Mentions, check_attributes, check_weight, is_integer, is_unit_weight};
use super::rows::{Row, Rows};
use crate::error::{InputError, counted, quoted};
use crate::model::MAX_CELLS;
use crate::notation::text::Excerpt;
use crate::notation::text::json;

/// A shorter word is as likely a cell's name as a title, and `a` and `A` are often two cells.
const MIN_WORD: usize = 3;

/// So many lines show whether there is a third column. The first may be counts or lone names.
const LOOKED_AT: usize = 64;

/// `is_chosen` says that the user has named this format, so that a third number is a weight.
pub fn read(text: &Excerpt, is_chosen: bool, notes: &mut Vec<String>) -> Result<Mentions, InputError> {
    let heading = header::find(text, notes)?;
    let spelling = Spelling::of(&heading.below, heading.columns.as_ref(), notes)?;
    let mentions = match &heading.columns {
        Some(columns) => table(&heading.below, columns, spelling, notes)?,
        None => lines(&heading.below, spelling, is_chosen, notes)?,
    };
    notes.extend(near_twins(&mentions).or_else(|| stray_name(&mentions)));
    Ok(mentions)
}

/// How the names of one file are to be taken.
#[derive(Clone, Copy)]
struct Spelling {
    /// Whether `07` is `7`. That is so only if all names are integers that a person may have aligned, and
    /// not strings of bits, in quotes or from NetworkX.
    ignores_padding: bool,
    /// Whether a line such as `(0, 1)` is an edge, and not a cell of that name.
    has_bracketed_edges: bool,
    /// Whether `a-b` is an edge, since no line would be one otherwise.
    has_dashed_edges: bool,
}

impl Spelling {
    fn of(text: &Excerpt, columns: Option<&Columns>, notes: &mut Vec<String>) -> Result<Self, InputError> {
        let (mut are_integers, mut padded, mut has_tuples) = (true, None, false);
        let (mut are_bits, mut are_alone) = (true, true);
        for row in Rows::new(text, columns.and_then(|columns| columns.delimiter)) {
            let row = row?;
            let is_end = |column: usize| columns.is_none_or(|columns| columns.ends.contains(&column));
            are_alone &= row.names().nth(1).is_none();
            has_tuples |=
                row.names().nth(1).is_some() && row.names().any(|name| name.starts_with(['(', '[']));
            for (_, field) in row.fields.iter().enumerate().filter(|&(column, _)| is_end(column)) {
                are_integers &=
                    !field.is_quoted && row.attributes.is_none() && !field.name.contains(char::is_alphabetic);
                are_bits &= field.name.bytes().all(|byte| matches!(byte, b'0' | b'1'));
                if padded.is_none() && unpadded(&field.name).is_some() {
                    padded = Some(field.name.to_string());
                }
            }
        }
        let are_integers = are_integers && !are_bits;
        if let Some(name) = padded.filter(|_| are_integers) {
            notes.push(format!(
                "a number such as {} is read without its leading zeros; put names in quotes to keep them",
                quoted(name)
            ));
        }
        Ok(Self {
            ignores_padding: are_integers,
            has_bracketed_edges: !has_tuples,
            has_dashed_edges: are_alone,
        })
    }

    /// Adds an edge, or a lone cell.
    fn add(self, mentions: &mut Mentions, a: &str, b: Option<&str>) -> Result<(), String> {
        let mut cell = |name: &str| {
            mentions.cell(unpadded(name).filter(|_| self.ignores_padding).as_deref().unwrap_or(name))
        };
        let (a, b) = (cell(a)?, b.map(cell).transpose()?);
        b.map_or(Ok(()), |b| mentions.edge(a, b))
    }
}

/// The usual spelling of an integer that has a leading `0` or `+`.
fn unpadded(name: &str) -> Option<String> {
    name.parse::<i128>()
        .ok()
        .filter(|_| name.len() > 1 && name.starts_with(['0', '+']))
        .map(|number| number.to_string())
}

fn table(
    text: &Excerpt,
    columns: &Columns,
    spelling: Spelling,
    notes: &mut Vec<String>,
) -> Result<Mentions, InputError> {
    let (mut mentions, mut lone) = (Mentions::default(), None);
    for row in Rows::new(text, columns.delimiter) {
        let row = row?;
        let fail = |message: String| row.place.error(message);
        if row.names().eq(&columns.names) {
            continue;
        } else if (columns.count..row.fields.len()).any(|extra| !row.get(extra).is_empty()) {
            let (has, needs) = (row.fields.len(), counted(columns.count, "field"));
            return Err(fail(format!(
                "the header has {needs}, but this row has {has}; put a name that holds the delimiter in double quotes"
            )));
        } else if columns.direction.is_some_and(|column| row.get(column).eq_ignore_ascii_case("directed")) {
            return Err(fail(DIRECTED.into()));
        }
        columns.weights.iter().try_for_each(|&column| check_weight(row.get(column))).map_err(fail)?;
        let mut ends = columns.ends.iter().map(|&column| row.get(column)).filter(|name| !name.is_empty());
        let first =
            ends.next().ok_or_else(|| fail("this row names no cell in the columns of the edges".into()))?;
        let second = ends.next();
        lone = lone.or_else(|| second.is_none().then(|| shown(&row)));
        spelling.add(&mut mentions, first, second).map_err(fail)?;
    }
    notes.extend(lone.map(|line| format!("{line} has one end only, so it names a cell and is no edge")));
    Ok(mentions)
}

fn lines(
    text: &Excerpt,
    spelling: Spelling,
    is_chosen: bool,
    notes: &mut Vec<String>,
) -> Result<Mentions, InputError> {
    let has_thirds = Rows::new(text, None).flatten().take(LOOKED_AT).any(|row| row.names().count() == 3);
    let has_weights = is_chosen || has_thirds && has_weight_column(text);
    let read_from = |first: usize| {
        let (mut mentions, mut edges) = (Mentions::default(), 0);
        for row in Rows::new(text, None).skip(first) {
            let row = row?;
            let (a, b) = ends(&row, spelling, has_weights).map_err(|message| row.place.error(message))?;
            edges += usize::from(b.is_some());
            spelling.add(&mut mentions, a, b).map_err(|message| row.place.error(message))?;
        }
        Ok::<_, InputError>((mentions, edges))
    };
    if has_weights
        && Rows::new(text, None)
            .flatten()
            .any(|row| row.names().count() == 3 && is_unit_weight(row.names().last().unwrap_or("")))
    {
        notes.push("the third number of each line is taken as a weight of 1".into());
    }
    let top: Vec<Row> = Rows::new(text, None).take(2).collect::<Result<_, _>>()?;
    let numbers = |row: &Row| {
        row.names()
            .map(|name| name.parse().ok().filter(|_| row.attributes.is_none()))
            .collect::<Option<Vec<usize>>>()
    };
    let numbers: Vec<Vec<usize>> = top.iter().map_while(numbers).collect();
    let counts = match numbers.iter().map(Vec::as_slice).collect::<Vec<_>>()[..] {
        _ if top.len() < 2 => None,
        [&[cells, edges], ..] => Some((1, cells, Some(edges))),
        [&[cells], &[edges]] => Some((2, cells, Some(edges))),
        [&[cells], ..] => Some((1, cells, None)),
        _ => None,
    };
    if let Some((lines, cells, edges)) = counts {
        let (mut below, edge_lines) = read_from(lines)?;
        if edge_lines > 0
            && edges.is_none_or(|edges| edges == edge_lines)
            && are_counts(cells, edges, lines, &mut below, notes)
        {
            return Ok(below);
        } else if let Some(edges) = edges.filter(|&edges| {
            below.names().len() == cells && [cells, edges].iter().any(|count| !below.has(&count.to_string()))
        }) {
            notes.push(format!(
                "{} is taken to name cells; if it counts them, it says {}, but {edge_lines} follow",
                shown(&top[0]),
                counted(edges, "edge")
            ));
        }
    }
    let mentions = read_from(0)?.0;
    // pandas calls two columns without names `0` and `1`. On a path or a cycle these are as likely an edge.
    if top.first().is_some_and(|row| row.place.as_str().trim() == "0,1")
        && mentions.degree("0") == 1
        && mentions.degree("1") > 2
    {
        notes.push(
            "the first line, `0,1`, is taken as an edge; if it is a header, write `source,target`".into(),
        );
    }
    let last = text
        .filled_lines()
        .next_back()
        .filter(|_| top.len() > 1)
        .and_then(|line| Rows::new(&line, None).next()?.ok());
    for row in top.first().into_iter().chain(&last) {
        let words: Vec<&str> = row.names().collect();
        if mentions.names().len() > words.len() + 2
            && words.iter().all(|word| mentions.has(word))
            && mentions.are_apart(&words)
            && words.iter().any(|word| !is_integer(word) && (word.len() > MIN_WORD || words.len() > 1))
        {
            notes.push(format!(
                "{} names cells that join no others; if it is a title or a header, begin it with `#`",
                shown(row)
            ));
        }
    }
    Ok(mentions)
}

/// Whether every line of three names ends with 1, and the lines cannot be adjacency lists, in which no
/// cell heads two lines or is its own neighbour. Or whether a third name has a fraction, as only a weight has.
fn has_weight_column(text: &Excerpt) -> bool {
    let (mut heads, mut are_units, mut may_be_lists, mut has_fraction) =
        (FxHashSet::default(), true, true, false);
    for row in Rows::new(text, None).flatten() {
        if let [head, next, third] = row.names().collect::<Vec<_>>()[..] {
            are_units &= third == "1";
            may_be_lists &= is_integer(head)
                && head != third
                && next != third
                && heads.len() < MAX_CELLS
                && heads.insert(head.to_owned());
            has_fraction |= third.parse::<f64>().is_ok()
                && row.place.as_str().rsplit([' ', ',', '\t']).next().is_some_and(|last| last.contains('.'));
        }
    }
    has_fraction || are_units && !may_be_lists
}

/// The one or two cells on a line without a header.
fn ends<'r>(
    row: &'r Row,
    spelling: Spelling,
    has_weights: bool,
) -> Result<(&'r str, Option<&'r str>), String> {
    let is_bare = row.fields.iter().all(|field| !field.is_quoted);
    if row
        .fields
        .iter()
        .any(|field| !field.is_quoted && ["->", "→"].iter().any(|arrow| field.name.contains(arrow)))
    {
        return Err(DIRECTED.into());
    } else if let Some(attributes) = row.attributes {
        check_attributes(&Excerpt::whole(&json::from_literal(attributes)))?;
    }
    match row.names().take(4).collect::<Vec<_>>()[..] {
        [word] if is_bare => split_edge(word, spelling),
        [name] => Ok((name, None)),
        [a, b] | [a, "-" | "--" | "—" | "–", b] => Ok((a, Some(b))),
        [a, b, weight] if has_weights && weight.parse::<f64>().is_ok() => {
            check_weight(weight).and(Ok((a, Some(b))))
        }
        _ if row.names().any(|name| matches!(name, "-" | "--")) => Err(CHAIN.into()),
        ["0", _, _] if row.place.as_str().contains(',') => Err(
            "this line has 3 names, but an edge has two; if the first numbers the rows, add the header `,source,target`, \
             and otherwise give --graph-format adjacency or --graph-format edges".into(),
        ),
        _ if row.names().all(|name| name.contains('-')) => {
            Err("this line holds several edges; put each on a line of its own".into())
        }
        _ => Err(format!(
            "this line has {} names, but an edge has two; for a cell and its neighbours give --graph-format adjacency, \
             for an edge and a weight of 1 give --graph-format edges, and put a name that holds spaces in double quotes",
            row.names().count()
        )),
    }
}

const CHAIN: &str = "a line holds one edge, such as `1 2`, not a chain of them";

/// A word that is a whole edge, as `a--b`, `1-2` and `(1, 2)` are, or else a lone name.
fn split_edge(word: &str, spelling: Spelling) -> Result<(&str, Option<&str>), String> {
    if word.split('-').filter(|part| is_integer(part)).count() > 2 || word.matches("--").count() > 1 {
        return Err(CHAIN.into());
    }
    let inside = word
        .strip_prefix(['(', '['])
        .and_then(|inside| inside.strip_suffix([')', ']']))
        .filter(|_| spelling.has_bracketed_edges);
    let halves =
        match inside {
            Some(inside) if inside.starts_with('(') => {
                inside.find("),").map(|at| (&inside[..=at], &inside[at + 2..]))
            }
            Some(inside) if inside.matches(',').count() > 1 => {
                return Err("an edge in brackets is a pair of names, such as `(1, 2)`".into());
            }
            Some(inside) => inside.split_once(','),
            None => word.split_once("--").or(word.split_once(['—', '–'])).or(word.split_once('-').filter(
                |(a, b)| is_integer(a) && is_integer(b) || spelling.has_dashed_edges && !b.contains('-'),
            )),
        };
    let halves = halves.map(|(a, b)| [a, b].map(|name| name.trim().trim_matches('"')));
    Ok(halves.filter(|names| !names.contains(&"")).map_or((word, None), |[a, b]| (a, Some(b))))
}

/// A note on two names that differ only in case or in a full stop, as when one was mistyped.
fn near_twins(mentions: &Mentions) -> Option<String> {
    let mut seen = FxHashMap::default();
    mentions.names().iter().filter(|name| name.len() >= MIN_WORD).find_map(|name| {
        let twin = seen.insert(name.trim_end_matches('.').to_lowercase(), name)?;
        Some(format!("{} and {} are taken as two cells", quoted(twin), quoted(name)))
    })
}

/// A note on the only word among numbers, or on a name that looks like an edge.
fn stray_name(mentions: &Mentions) -> Option<String> {
    let is_edge = |name: &&String| name.split_once('-').is_some_and(|(a, b)| is_integer(a) && is_integer(b));
    if let Some(name) = mentions.names().iter().find(is_edge) {
        return Some(format!(
            "{} is taken as a cell's name; if it is an edge, put it on a line of its own",
            quoted(name)
        ));
    }
    let mut words = mentions.names().iter().filter(|name| !is_integer(name));
    let word = words.next().filter(|word| {
        word.len() >= MIN_WORD && words.next().is_none() && mentions.names().len() > MIN_WORD
    })?;
    Some(format!("{} stands among numbers, and is taken as a cell's name", quoted(word)))
}
