//! Lists of edges: a table with a header, or lines of `u v` and lone names, perhaps below their counts.

use rustc_hash::{FxHashMap, FxHashSet};

use super::counts::are_counts;
use super::header::{self, Columns, Ends, shown};
use super::mentions::{DIRECTED, Mentions, check_weight, is_integer, is_number, is_unit_weight};
use super::rows::{Row, Rows};
use crate::error::{InputError, counted, quoted};
use crate::model::MAX_CELLS;
use crate::notation::text::{At, Excerpt};

/// A shorter word is as likely a cell's name as a title, and `a` and `A` are often two cells.
const MIN_WORD: usize = 3;

/// This many rows show whether there is a third column. The first few may be counts or lone names.
const MAX_SAMPLED_ROWS: usize = 64;

/// The message for a line such as `1-2-3`.
const CHAIN: &str = "a line holds one edge, such as `1 2`, not a chain of them";

/// `is_chosen` says that the user has named this format, so that a third number is a weight.
pub fn read(text: &Excerpt, is_chosen: bool, notes: &mut Vec<String>) -> Result<Mentions, InputError> {
    let (below, columns) = header::find(text, notes)?;
    let rules = NameRules::of(&below, columns.as_ref(), notes)?;
    let mentions = match &columns {
        Some(columns) => table(&below, columns, rules, notes)?,
        None => lines(&below, rules, is_chosen, notes)?,
    };
    notes.extend(near_twins(&mentions).or_else(|| stray_name(&mentions)));
    Ok(mentions)
}

/// How the names of one file are to be taken.
#[derive(Clone, Copy)]
struct NameRules {
    /// Whether `07` is `7`. That is so only if all names are integers that a person may have aligned, and
    /// not strings of bits, in quotes or from NetworkX.
    ignores_padding: bool,
    /// Whether a line such as `(0, 1)` is an edge, and not a cell of that name.
    has_bracketed_edges: bool,
    /// Whether `a-b` is an edge, since no line would be one otherwise.
    has_dashed_edges: bool,
}

impl NameRules {
    fn of(text: &Excerpt, columns: Option<&Columns>, notes: &mut Vec<String>) -> Result<Self, InputError> {
        let (mut are_integers, mut padded, mut has_tuples) = (true, None, false);
        let (mut are_bits, mut are_alone) = (true, true);
        for row in Rows::new(text, columns.and_then(|columns| columns.delimiter)) {
            let row = row?;
            let is_end = |column: usize| columns.is_none_or(|columns| columns.ends.contains(&column));
            are_alone &= row.width() < 2;
            has_tuples |= row.width() > 1 && row.names().any(|name| name.starts_with(['(', '[']));
            for (_, field) in row.fields.iter().enumerate().filter(|&(column, _)| is_end(column)) {
                are_integers &=
                    !field.is_quoted && row.attributes.is_none() && !field.name.contains(char::is_alphabetic);
                are_bits &= field.name.bytes().all(|byte| matches!(byte, b'0' | b'1'));
                if padded.is_none() && unpadded(&field.name).is_some() {
                    padded = Some(field.name.to_string());
                }
            }
        }
        let ignores_padding = are_integers && !are_bits;
        if let Some(name) = padded.filter(|_| ignores_padding).map(quoted) {
            notes.push(format!(
                "a number such as {name} is read without its leading zeros; put names in quotes to keep them"
            ));
        }
        Ok(Self { ignores_padding, has_bracketed_edges: !has_tuples, has_dashed_edges: are_alone })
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
    let is_padded = name.len() > 1 && name.starts_with(['0', '+']);
    is_padded.then(|| name.parse::<i128>().ok())?.map(|number| number.to_string())
}

fn table(
    text: &Excerpt,
    columns: &Columns,
    rules: NameRules,
    notes: &mut Vec<String>,
) -> Result<Mentions, InputError> {
    let (mut mentions, mut lone) = (Mentions::default(), None);
    for row in Rows::new(text, columns.delimiter) {
        let row = row?;
        if row.names().eq(&columns.names) {
            continue;
        }
        let (first, second) = columns.ends_of(&row).at(&row.place)?;
        lone = lone.or_else(|| second.is_none().then(|| shown(&row)));
        rules.add(&mut mentions, first, second).at(&row.place)?;
    }
    notes.extend(lone.map(|line| format!("{line} has one end only, so it names a cell and is no edge")));
    Ok(mentions)
}

fn lines(
    text: &Excerpt,
    rules: NameRules,
    is_chosen: bool,
    notes: &mut Vec<String>,
) -> Result<Mentions, InputError> {
    let rows = || Rows::new(text, None);
    let has_thirds = rows().flatten().take(MAX_SAMPLED_ROWS).any(|row| row.width() == 3);
    let has_weights = is_chosen || has_thirds && has_weight_column(text);
    let read_from = |first: usize| {
        let (mut mentions, mut edges) = (Mentions::default(), 0);
        for row in rows().skip(first) {
            let row = row?;
            let (a, b) = ends(&row, rules, has_weights).at(&row.place)?;
            edges += usize::from(b.is_some());
            rules.add(&mut mentions, a, b).at(&row.place)?;
        }
        Ok::<_, InputError>((mentions, edges))
    };
    let has_unit_weight = |row: Row| row.width() == 3 && row.names().last().is_some_and(is_unit_weight);
    if has_weights && rows().flatten().any(has_unit_weight) {
        notes.push("the third number of each line is taken as a weight of 1".into());
    }
    let top: Vec<Row> = rows().take(2).collect::<Result<_, _>>()?;
    let numbers = |row: &Row| row.numbers().filter(|_| row.attributes.is_none());
    let numbers: Vec<Vec<usize>> = top.iter().map_while(numbers).collect();
    let counts = match numbers.iter().map(Vec::as_slice).collect::<Vec<_>>()[..] {
        _ if top.len() < 2 => None,
        // A graph with an edge has two cells or more.
        [&[0 | 1, _], &[_, _]] => None,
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
        } else if let Some(edges) = edges
            && below.names().len() == cells
            && [cells, edges].iter().any(|count| !below.has(&count.to_string()))
        {
            let (line, edges) = (shown(&top[0]), counted(edges, "edge"));
            notes.push(format!(
                "{line} is taken to name cells; if it counts them, it says {edges}, but {edge_lines} follow"
            ));
        }
    }
    let mentions = read_from(0)?.0;
    // pandas calls two columns without names `0` and `1`. On a path or a cycle these are as likely an edge.
    let may_be_header = top.first().is_some_and(|row| row.place.trim() == "0,1");
    if may_be_header && mentions.degree("0") == 1 && mentions.degree("1") > 2 {
        notes.push(
            "the first line, `0,1`, is taken as an edge; if it is a header, write `source,target`".into(),
        );
    }
    let last = text.filled_lines().next_back().filter(|_| top.len() > 1);
    let last = last.and_then(|line| Rows::new(&line, None).next()?.ok());
    for row in top.first().into_iter().chain(&last) {
        let words: Vec<&str> = row.names().collect();
        if mentions.names().len() > words.len() + 2
            && words.iter().all(|word| mentions.has(word))
            && mentions.are_apart(&words)
            && words.iter().any(|word| !is_integer(word) && (word.len() > MIN_WORD || words.len() > 1))
        {
            let advice = "if it is a title or a header, begin it with `#`";
            notes.push(format!("{} names cells that join no others; {advice}", shown(row)));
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
            let last = row.place.rsplit([' ', ',', '\t']).next();
            has_fraction |= is_number(third) && last.is_some_and(|last| last.contains('.'));
        }
    }
    has_fraction || are_units && !may_be_lists
}

/// The one or two cells on a line without a header.
fn ends<'r>(row: &'r Row, rules: NameRules, has_weights: bool) -> Result<Ends<'r>, String> {
    let bare = || row.fields.iter().filter(|field| !field.is_quoted);
    if row.place.contains(['>', '→'])
        && bare().any(|field| field.name.contains("->") || field.name.contains('→'))
    {
        return Err(DIRECTED.into());
    }
    row.check_attributes()?;
    match row.names().take(4).collect::<Vec<_>>()[..] {
        [word] if bare().count() == row.fields.len() => split_edge(word, rules),
        [name] => Ok((name, None)),
        [a, b] | [a, "-" | "--" | "—" | "–", b] => Ok((a, Some(b))),
        [a, b, weight] if has_weights && is_number(weight) => check_weight(weight).and(Ok((a, Some(b)))),
        _ if row.names().any(|name| matches!(name, "-" | "--")) => Err(CHAIN.into()),
        ["0", _, _] if row.place.contains(',') => Err(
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

/// A word that is a whole edge, as `a--b`, `1-2` and `(1, 2)` are, or else a lone name.
fn split_edge(word: &str, rules: NameRules) -> Result<Ends<'_>, String> {
    if word.split('-').filter(|part| is_integer(part)).count() > 2 || word.matches("--").count() > 1 {
        return Err(CHAIN.into());
    }
    let inside = word.strip_prefix(['(', '[']).and_then(|inside| inside.strip_suffix([')', ']']));
    let is_edge =
        |&(a, b): &(&str, &str)| is_integer(a) && is_integer(b) || rules.has_dashed_edges && !b.contains('-');
    let halves = match inside.filter(|_| rules.has_bracketed_edges) {
        Some(pair) if pair.starts_with('(') => pair.find("),").map(|at| (&pair[..=at], &pair[at + 2..])),
        Some(pair) if pair.matches(',').count() > 1 => {
            return Err("an edge in brackets is a pair of names, such as `(1, 2)`".into());
        }
        Some(pair) => pair.split_once(','),
        None => {
            word.split_once("--").or(word.split_once(['—', '–'])).or(word.split_once('-').filter(is_edge))
        }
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
    if let Some(name) = mentions.names().iter().find(is_edge).map(quoted) {
        return Some(format!(
            "{name} is taken as a cell's name; if it is an edge, put it on a line of its own"
        ));
    }
    let mut words = mentions.names().iter().filter(|name| !is_integer(name));
    let word = words.next()?;
    let is_stray = word.len() >= MIN_WORD && words.next().is_none() && mentions.names().len() > MIN_WORD;
    is_stray.then(|| format!("{} stands among numbers, and is taken as a cell's name", quoted(word)))
}
