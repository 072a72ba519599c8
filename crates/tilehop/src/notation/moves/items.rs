//! The text of some moves as a list of items, each of which names a move or several.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::letters::{DIRECTIONS, Letters, direction, has_directions};
use super::printed::{self, MoveForm};
use crate::error::{InputError, MoveFault, Remedy, Word, quoted};
use crate::model::{Label, Move, Puzzle};
use crate::notation::position::plainness::tokens;
use crate::notation::text::Excerpt;
use crate::notation::text::lexer::{OPENING, is_bracket, is_digits, is_line_end, is_quote};

#[derive(Clone, Debug)]
pub(super) enum Item {
    Slide { direction: usize, times: u64 },
    Push(Label),
    Cells(Move),
}

impl Item {
    /// How often the item is to be made.
    pub fn times(&self) -> u64 {
        if let Self::Slide { times, .. } = self { *times } else { 1 }
    }

    /// Why the item names no legal move.
    pub fn why_not(&self, letters: Letters) -> String {
        let cannot = if letters == Letters::Tile { "no token can slide" } else { "the blank cannot go" };
        match self {
            Self::Slide { direction, .. } => format!("{cannot} {}", DIRECTIONS[0][*direction]),
            Self::Push(token) => format!("the token {} cannot be pushed towards a blank", quoted(token)),
            Self::Cells(_) => "there is no such move".into(),
        }
    }
}

type Items = Result<Vec<(Item, Range<usize>)>, InputError>;

/// The moves of `text`. A first line may count them, as in the output of many contest programs.
pub(super) fn read(text: &Excerpt, form: Option<MoveForm>, puzzle: &Puzzle) -> Items {
    let whole = in_any_form(text, form, puzzle);

    let Some((first, below)) = text.as_str().split_once(is_line_end) else { return whole };
    let first = text.of(first.trim());
    let below = text.of(below.trim());
    let Ok(stated) = first.parse::<u64>() else { return whole };
    let Ok(items) = in_any_form(&below, form, puzzle) else { return whole };
    let moves = count(&items);
    // Where each line has one token, the first is like the others.
    let is_one_a_line = below.lines().count() == items.len();
    match whole {
        Ok(_) if stated == moves && !is_one_a_line => Err(first.error(MoveFault::CountOrMove)),
        Ok(whole) => Ok(whole),
        Err(_) if stated == moves => Ok(items),
        Err(_) => Err(first.error(MoveFault::WrongCount { line: first.shown(), moves })),
    }
}

/// The number of moves as they are written.
pub(super) fn count(items: &[(Item, Range<usize>)]) -> u64 {
    items.iter().map(|(item, _)| item.times()).fold(0, u64::saturating_add)
}

/// The moves of `text`, in whichever form they are.
fn in_any_form(text: &Excerpt, form: Option<MoveForm>, puzzle: &Puzzle) -> Items {
    if form == Some(MoveForm::Sentences) {
        let steps = printed::sentences(text, puzzle.board())?;
        return Ok(steps.into_iter().map(|(step, place)| (Item::Cells(step), place)).collect());
    } else if text.starts_with(OPENING) && text.matches(OPENING).nth(1).is_some() {
        return pairs(text);
    }
    let labels: FxHashSet<&Label> = tokens(puzzle.start()).collect();
    let words = words(text, &labels);
    match (form, pushes(&words, &labels), has_directions(puzzle.board()).then(|| slides(&words))) {
        (Some(MoveForm::Tokens), read, _) | (Some(MoveForm::Letters(_)), _, Some(read)) => read,
        (_, Ok(pushes), Some(Ok(_))) if !pushes.is_empty() => {
            Err(InputError::new(MoveFault::TokensOrLetters).advising(Remedy::WriteMovesAsCells))
        }
        (_, Ok(items), _) | (_, _, Some(Ok(items))) => Ok(items),
        (_, _, Some(error)) if words.first().is_some_and(|word| direction(word).is_some()) => error,
        (_, error, _) => error,
    }
}

/// The words of `text` that are letters or tokens.
fn words<'a>(text: &Excerpt<'a>, labels: &FxHashSet<&Label>) -> Vec<Excerpt<'a>> {
    let is_token = |word: &str| Label::new(word).is_ok_and(|label| labels.contains(&label));
    // Among letters or tokens an arrow only says what comes next.
    let are_arrows = !text.contains(char::is_alphanumeric) || text.contains(['↑', '↓', '←']);
    let is_mark = |c| is_bracket(c) || is_quote(c) || c == '-' || c == '>' || c == '→' && !are_arrows;
    let words = text.pieces(|c| c.is_whitespace() || matches!(c, ',' | ';')).flat_map(|word| {
        // Marks that a label could hold are taken off a word only if it is no token as it stands.
        let is_whole = is_token(&word);
        word.words(move |c| !is_whole && is_mark(c))
    });
    let mut words: Vec<Excerpt> = words.collect();
    // A long list may be numbered, as in `1. RDLU 5. RDLU`. Each number then has moves after it.
    let is_number = |word: &Excerpt| word.strip_suffix('.').is_some_and(is_digits) && !is_token(word);
    let is_numbered = words.first().is_some_and(|first| first.as_str() == "1.")
        && words.split(is_number).skip(1).all(|moves| !moves.is_empty());
    words.retain(|word| !(is_numbered && is_number(word)));
    // A full stop may end the list, as it does a sentence.
    if let Some(last) = words.pop_if(|last| last.ends_with('.') && !is_token(last)) {
        words.extend(Some(last.head(last.len() - 1)).filter(|word| !word.is_empty()));
    }
    words
}

/// Reads labels, which may be run together where each is one character.
fn pushes(words: &[Excerpt], labels: &FxHashSet<&Label>) -> Items {
    let are_short = labels.iter().all(|label| label.to_string().chars().count() == 1);
    let push = |word: Excerpt| match Label::new(word.as_str()) {
        Ok(label) if labels.contains(&label) => Ok((Item::Push(label), word.range)),
        _ => Err(word.error(MoveFault::NotToken { word: word.shown() })),
    };
    if !are_short {
        return words.iter().cloned().map(push).collect();
    }
    let characters = words.iter().flat_map(|word| {
        // `08` is the token 8, unless 0 is a token too.
        let is_padded = word.len() > 1 && word.starts_with('0') && !labels.contains(&Label::from(0));
        word.matches(|_| true).skip(usize::from(is_padded)).map(|character| word.of(character))
    });
    characters.map(push).collect()
}

/// Reads letters, each perhaps followed by how many times.
fn slides(words: &[Excerpt]) -> Items {
    let mut items = Vec::new();
    for word in words {
        let mut rest = word.clone();
        while let Some(letter) = rest.chars().next() {
            let Some((direction, length)) = direction(&rest) else {
                return Err(rest
                    .head(letter.len_utf8())
                    .error(MoveFault::NotLetter { word: Word::new(letter) }));
            };
            let end = length + rest[length..].bytes().take_while(u8::is_ascii_digit).count();
            let times = if end == length { 1 } else { rest[length..end].parse().unwrap_or(u64::MAX) };
            items.push((Item::Slide { direction, times }, rest.head(end).range));
            rest.range.start += end;
        }
    }
    Ok(items)
}

/// Reads `[[from,to],...]`.
fn pairs(text: &Excerpt) -> Items {
    let read = |pair: Excerpt| {
        let cells = pair.split_once(',').and_then(|(a, b)| a.trim().parse().ok().zip(b.trim().parse().ok()));
        let (from, to) = cells.ok_or_else(|| pair.error(MoveFault::NotPair))?;
        Ok((Item::Cells(Move::new(from, to)), pair.range))
    };
    text.pieces(is_bracket)
        .filter(|piece| piece.contains(|c: char| c != ',' && !c.is_whitespace()))
        .map(read)
        .collect()
}
