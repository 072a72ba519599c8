//! Lists of edges: a table with a header, or lines of `u v` and lone names, perhaps below their counts.

use rustc_hash::FxHashSet;

use super::counts::{FirstLines, judge_counts};
use super::doubts;
use super::header::{self, Columns, Ends};
use super::mentions::{Mentions, is_integer, is_number};
use super::rows::{Row, Rows};
use crate::error::{GraphDoubt, GraphFault, InputError, Note, Purpose, Remedy, Setting, Word};
use crate::model::MAX_CELLS;
use crate::notation::text::{At, Excerpt, Watch};

/// This many rows show whether there is a third column. The first few may be counts or lone names.
const MAX_SAMPLED_ROWS: usize = 64;

/// `is_chosen` says that the user has named this format, so that a third number is a weight.
pub fn read(
    text: &Excerpt,
    is_chosen: bool,
    watch: &Watch,
    notes: &mut Vec<Note>,
) -> Result<Mentions, InputError> {
    let (below, columns) = header::find(text, watch, notes)?;
    let rules = NameRules::of(&below, columns.as_ref(), watch, notes)?;
    let mut mentions = match &columns {
        Some(columns) => table(&below, columns, rules, watch, notes)?,
        None => lines(&below, rules, is_chosen, watch, notes)?,
    };
    if let Some(doubt) = doubts::about_names(&mentions) {
        mentions.suspect(doubt);
    }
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
    fn of(
        text: &Excerpt,
        columns: Option<&Columns>,
        watch: &Watch,
        notes: &mut Vec<Note>,
    ) -> Result<Self, InputError> {
        let mut are_integers = true;
        let mut padded = None;
        let mut has_tuples = false;
        let mut are_bits = true;
        let mut are_alone = true;
        for row in Rows::new(text, columns.and_then(|columns| columns.delimiter), watch) {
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
        if let Some(name) = padded.filter(|_| ignores_padding).map(Word::new) {
            notes.push(Note::LeadingZeros { name });
        }
        Ok(Self { ignores_padding, has_bracketed_edges: !has_tuples, has_dashed_edges: are_alone })
    }

    /// Adds an edge, or a lone cell.
    fn add(self, mentions: &mut Mentions, a: &str, b: Option<&str>) -> Result<(), InputError> {
        let mut cell = |name: &str| {
            mentions.cell(unpadded(name).filter(|_| self.ignores_padding).as_deref().unwrap_or(name))
        };
        let a = cell(a)?;
        let b = b.map(cell).transpose()?;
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
    watch: &Watch,
    notes: &mut Vec<Note>,
) -> Result<Mentions, InputError> {
    let mut mentions = Mentions::new(watch);
    let mut lone = None;
    for row in Rows::new(text, columns.delimiter, watch) {
        let row = row?;
        if row.names().eq(&columns.names) {
            continue;
        }
        let (first, second) = columns.ends_of(&row, &mut mentions).at(&row.place)?;
        lone = lone.or_else(|| second.is_none().then(|| row.place.shown()));
        rules.add(&mut mentions, first, second).at(&row.place)?;
    }
    notes.extend(lone.map(|line| Note::LoneEnd { line }));
    Ok(mentions)
}

fn lines(
    text: &Excerpt,
    rules: NameRules,
    is_chosen: bool,
    watch: &Watch,
    notes: &mut Vec<Note>,
) -> Result<Mentions, InputError> {
    let rows = || Rows::new(text, None, watch);
    let has_thirds = rows().flatten().take(MAX_SAMPLED_ROWS).any(|row| row.width() == 3);
    let has_weights = is_chosen || has_thirds && has_weight_column(text, watch);
    let read_from = |first: usize| {
        let mut mentions = Mentions::new(watch);
        let mut edges = 0;
        for row in rows().skip(first) {
            let row = row?;
            let (a, b) = ends(&row, rules, has_weights, &mut mentions).at(&row.place)?;
            edges += usize::from(b.is_some());
            rules.add(&mut mentions, a, b).at(&row.place)?;
        }
        Ok::<_, InputError>((mentions, edges))
    };
    if has_weights && has_thirds {
        notes.push(Note::ThirdNumberIsWeight);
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
    let mut doubt = None;
    if let Some((lines, cells, edges)) = counts {
        let (mut below, found) = read_from(lines)?;
        if found > 0 && edges.is_none_or(|edges| edges == found) {
            match judge_counts(cells, edges, lines, &mut below, notes) {
                FirstLines::Counts => return Ok(below),
                FirstLines::Either => {
                    doubt = Some(top[0].place.error(GraphDoubt::EdgeOrCounts).advising(Remedy::ListLoneCells))
                }
                FirstLines::Cells => {}
            }
        } else if let Some(stated) = edges
            && below.names().len() == cells
            && [cells, stated].iter().any(|count| !below.has(&count.to_string()))
        {
            doubt =
                Some(top[0].place.error(GraphDoubt::Miscount { stated, found }).advising(Remedy::Correct));
        }
    }
    let mut mentions = read_from(0)?.0;
    if let Some(doubt) = doubt.or_else(|| doubts::about_margins(text, &mentions)) {
        mentions.suspect(doubt);
    }
    Ok(mentions)
}

/// Whether every line of three names ends with 1, and the lines cannot be adjacency lists, in which no
/// cell heads two lines or is its own neighbour. Or whether a third name has a fraction, as only a weight has.
fn has_weight_column(text: &Excerpt, watch: &Watch) -> bool {
    let mut heads = FxHashSet::default();
    let mut are_units = true;
    let mut may_be_lists = true;
    let mut has_fraction = false;
    for row in Rows::new(text, None, watch).flatten() {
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

/// The one or two cells on a line without a header. Its weight is added to `mentions`.
fn ends<'r>(
    row: &'r Row,
    rules: NameRules,
    has_weights: bool,
    mentions: &mut Mentions,
) -> Result<Ends<'r>, InputError> {
    let bare = || row.fields.iter().filter(|field| !field.is_quoted);
    if row.place.contains(['>', '→'])
        && bare().any(|field| field.name.contains("->") || field.name.contains('→'))
    {
        return Err(InputError::new(GraphFault::DirectedEdge));
    }
    row.weigh(mentions)?;
    match row.names().take(4).collect::<Vec<_>>()[..] {
        [word] if bare().count() == row.fields.len() => split_edge(word, rules),
        [name] => Ok((name, None)),
        [a, b] | [a, "-" | "--" | "—" | "–", b] => Ok((a, Some(b))),
        [a, b, weight] if has_weights && is_number(weight) => {
            mentions.weigh(weight, &row.place);
            Ok((a, Some(b)))
        }
        _ if row.names().any(|name| matches!(name, "-" | "--")) => Err(InputError::new(GraphFault::Chain)),
        _ if row.names().all(|name| name.contains('-')) => Err(InputError::new(GraphFault::SeveralEdges)),
        _ => {
            let other = match row.head() {
                "0" if row.width() == 3 && row.place.contains(',') => Remedy::AddHeader(",source,target"),
                _ if row.names().all(is_number) => {
                    Remedy::GiveFor(Setting::new("graph-format", "matrix"), Purpose::Matrix)
                }
                _ => Remedy::QuoteName,
            };
            let remedies = [
                Remedy::GiveFor(Setting::new("graph-format", "adjacency"), Purpose::Neighbours),
                Remedy::GiveFor(Setting::new("graph-format", "edges"), Purpose::WeightedEdge),
                other,
            ];
            Err(InputError::new(GraphFault::NameCount { names: row.width() }).advising_all(remedies))
        }
    }
}

/// A word that is a whole edge, as `a--b`, `1-2` and `(1, 2)` are, or else a lone name.
fn split_edge(word: &str, rules: NameRules) -> Result<Ends<'_>, InputError> {
    if word.split('-').filter(|part| is_integer(part)).count() > 2 || word.matches("--").count() > 1 {
        return Err(InputError::new(GraphFault::Chain));
    }
    let inside = word.strip_prefix(['(', '[']).and_then(|inside| inside.strip_suffix([')', ']']));
    let is_edge =
        |&(a, b): &(&str, &str)| is_integer(a) && is_integer(b) || rules.has_dashed_edges && !b.contains('-');
    let halves = match inside.filter(|_| rules.has_bracketed_edges) {
        Some(pair) if pair.starts_with('(') => pair.find("),").map(|at| (&pair[..=at], &pair[at + 2..])),
        Some(pair) if pair.matches(',').count() > 1 => {
            return Err(InputError::new(GraphFault::BracketedEdge));
        }
        Some(pair) => pair.split_once(','),
        None => {
            word.split_once("--").or(word.split_once(['—', '–'])).or(word.split_once('-').filter(is_edge))
        }
    };
    let halves = halves.map(|(a, b)| [a, b].map(|name| name.trim().trim_matches('"')));
    Ok(halves.filter(|names| !names.contains(&"")).map_or((word, None), |[a, b]| (a, Some(b))))
}
