//! Finding the moves in what the command prints: a result in JSON, a page of text, or a line of either.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tilehop_base::words::{CellName, ListWords, Wording};

use super::letters::Letters;
use crate::error::{InputError, MoveFault, TextFault};
use crate::model::{Board, Move};
use crate::notation::text::Excerpt;
use crate::notation::text::lexer::{MAX_DEPTH, OPENING, is_bracket, is_digits, is_line_end, normalised};

/// What the text around some moves says that they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MoveForm {
    Tokens,
    Letters(Letters),
    /// Lines such as `1. token 8 from row 3 column 2 to row 3 column 3`.
    Sentences,
}

/// The part of `text` that holds the moves, with its brackets checked.
pub(super) fn moves_within<'a>(text: &Excerpt<'a>) -> Result<(Excerpt<'a>, Option<MoveForm>), InputError> {
    let mut moves = first_list(text).unwrap_or(text.clone()).trimmed();
    let mut form = None;
    if moves.starts_with('{')
        && let Some((_, value)) = moves.split_once("\"moves\"")
    {
        let value = value.trim_start().trim_start_matches(':');
        moves = moves.of(value.split(['"', '}']).next().unwrap_or(value)).trimmed();
        if !moves.starts_with('[') {
            return Err(moves.error(MoveFault::NoneInResult));
        }
    } else if moves.pieces(is_line_end).any(|line| sentence(&line).is_some()) {
        return Ok((moves, Some(MoveForm::Sentences)));
    } else if moves.pieces(is_line_end).any(|line| says_no_moves(&line)) {
        moves = moves.head(0);
    } else if let Some((colon, _)) =
        moves.rmatch_indices(':').find(|&(at, _)| moves[at + 1..].starts_with(char::is_whitespace))
    {
        form = form_after(&moves[..colon]);
        moves = moves.of(&moves[colon + 1..]).trimmed();
    }
    check_brackets(&moves).and(Ok((moves, form)))
}

/// The first list of a page, with its heading. It runs on over the lines that are indented.
fn first_list<'a>(text: &Excerpt<'a>) -> Option<Excerpt<'a>> {
    let headings =
        ListWords::ALL.map(|words| [words.tokens_heading, words.letters_heading, words.cells_heading]);
    let is_heading = |line: &Excerpt| headings.as_flattened().iter().any(|heading| line.starts_with(heading));
    let mut lines = text.pieces(|c| c == '\n').skip_while(|line| !is_heading(line));
    let first = lines.next()?;
    let goes_on = |line: &Excerpt| {
        line.starts_with(' ') || line.split_once(". ").is_some_and(|(number, _)| is_digits(number))
    };
    let last = lines.take_while(goes_on).last().unwrap_or(first.clone());
    Some(text.part(first.range.start..last.range.end))
}

fn form_after(heading: &str) -> Option<MoveForm> {
    let endings = |words: &ListWords| {
        [
            (words.tokens_heading, MoveForm::Tokens),
            (words.tokens, MoveForm::Tokens),
            (words.way_of_tiles, MoveForm::Letters(Letters::Tile)),
            (words.way_of_blank, MoveForm::Letters(Letters::Blank)),
        ]
    };
    let is_at_end = |ending: &str| heading.trim_end_matches(')').ends_with(ending.trim_end_matches(':'));
    ListWords::ALL.into_iter().flat_map(endings).find(|(ending, _)| is_at_end(ending)).map(|(_, form)| form)
}

fn says_no_moves(line: &str) -> bool {
    let said = line.trim().rsplit([':', '.']).next().unwrap_or(line).trim();
    ListWords::ALL.iter().any(|words| said == words.no_moves || words.solved.contains(&said))
}

fn check_brackets(moves: &Excerpt) -> Result<(), InputError> {
    let mut open = Vec::new();
    for bracket in moves.as_str().matches(is_bracket).take_while(|_| moves.starts_with(OPENING)) {
        if !bracket.starts_with(OPENING) {
            open.pop().ok_or_else(|| moves.of(bracket).error(TextFault::NeverOpened))?;
        } else if open.len() < MAX_DEPTH {
            open.push(bracket);
        } else {
            return Err(moves.of(bracket).too_deep());
        }
    }
    open.pop().map_or(Ok(()), |bracket| Err(moves.of(bracket).never_closed()))
}

/// What follows `from` in a line that is a sentence, and the words of its language.
fn sentence(line: &str) -> Option<(&str, &'static ListWords)> {
    ListWords::ALL.into_iter().find_map(|words| {
        let (number, rest) = line.trim().split_once(words.token)?;
        let (_, places) = rest.split_once(words.from).filter(|_| is_digits(number))?;
        Some((places, words))
    })
}

/// The move of each line of `text` that is a sentence.
pub(super) fn sentences<'a>(
    text: Excerpt<'a>,
    board: &Board,
) -> impl Iterator<Item = Result<(Move, Range<usize>), InputError>> + use<'a> {
    let sentences = text.as_str().split(is_line_end).filter_map(sentence);
    let language = sentences.clone().next().map(|(_, words)| words.language).unwrap_or_default();
    let wording = Wording { language, ..Wording::default() };
    let name = |cell: usize| wording.text(&CellName::new(cell, board.columns(), || board.cell_name(cell)));
    let cells: FxHashMap<String, usize> =
        (0..board.cells()).map(|cell| (normalised(&name(cell)).into_owned(), cell)).collect();
    sentences.map(move |(places, words)| {
        // A cell's name may hold the word too.
        let mut ways =
            places.match_indices(words.to).map(|(at, word)| (&places[..at], &places[at + word.len()..]));
        let step = ways.find_map(|(from, to)| Some(Move::new(*cells.get(from)?, *cells.get(to)?)));
        let places = text.of(places);
        Ok((step.ok_or_else(|| places.error(MoveFault::NotCells))?, places.range))
    })
}
