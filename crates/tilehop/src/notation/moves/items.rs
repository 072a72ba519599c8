//! The text of some moves as a list of items, each of which names a move or several.
//!
//! An item takes forty times the memory of its letter. So the text is checked once, and read again whenever it is played.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::letters::{Letters, direction, has_directions};
use super::printed::{self, MoveForm};
use crate::error::{Illegality, InputError, MoveFault, Remedy, Way, Word};
use crate::model::{Label, Move, Puzzle};
use crate::notation::position::plainness::tokens;
use crate::notation::text::lexer::{OPENING, is_bracket, is_digits, is_line_end, is_quote};
use crate::notation::text::{Excerpt, Watch};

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
    pub fn why_not(&self, letters: Letters) -> Illegality {
        match self {
            Self::Slide { direction, .. } => {
                let way = [Way::Up, Way::Down, Way::Left, Way::Right][*direction];
                match letters {
                    Letters::Tile => Illegality::NothingSlides { way },
                    Letters::Blank => Illegality::BlankIsStuck { way },
                }
            }
            Self::Push(token) => Illegality::Unpushable { token: Word::new(token) },
            Self::Cells(_) => unreachable!("two cells always name a move, legal or not"),
        }
    }
}

/// An item and its place in the text.
pub(super) type PlacedItem = Result<(Item, Range<usize>), InputError>;

#[derive(Clone, Copy, Debug)]
enum Syntax {
    Sentences,
    Pairs,
    Tokens,
    Letters,
}

/// Some of a text, which has been found to hold items and nothing else.
#[derive(Clone, Debug)]
pub(super) struct Items {
    place: Range<usize>,
    syntax: Syntax,
    items: usize,
    /// The number of moves as they are written.
    pub moves: u64,
}

impl Items {
    /// The moves of `text`. A first line may count them, as in the output of many contest programs.
    pub fn find(
        text: &Excerpt,
        form: Option<MoveForm>,
        puzzle: &Puzzle,
        watch: &Watch,
    ) -> Result<Self, InputError> {
        let whole = Self::in_any_syntax(text, form, puzzle, watch);
        let Some((first, below)) = text.as_str().split_once(is_line_end) else { return whole };
        let first = text.of(first.trim());
        let below = text.of(below.trim());
        let Ok(stated) = first.parse::<u64>() else { return whole };
        let Ok(rest) = Self::in_any_syntax(&below, form, puzzle, watch) else { return whole };
        // Where each line has one token, the first is like the others.
        let is_one_a_line = below.lines().count() == rest.items;
        match whole {
            Ok(_) if stated == rest.moves && !is_one_a_line => Err(first.error(MoveFault::CountOrMove)),
            Ok(whole) => Ok(whole),
            Err(_) if stated == rest.moves => Ok(rest),
            Err(_) => Err(first.error(MoveFault::WrongCount { line: first.shown(), moves: rest.moves })),
        }
    }

    fn in_any_syntax(
        text: &Excerpt,
        form: Option<MoveForm>,
        puzzle: &Puzzle,
        watch: &Watch,
    ) -> Result<Self, InputError> {
        let read = |syntax: Syntax| Self::checked(text, syntax, puzzle, watch);
        let has_letters = has_directions(puzzle.board());
        match form {
            Some(MoveForm::Sentences) => return read(Syntax::Sentences),
            _ if text.starts_with(OPENING) && text.matches(OPENING).nth(1).is_some() => {
                return read(Syntax::Pairs);
            }
            Some(MoveForm::Letters(_)) if has_letters => return read(Syntax::Letters),
            Some(MoveForm::Tokens) => return read(Syntax::Tokens),
            _ if !has_letters => return read(Syntax::Tokens),
            _ => {}
        }
        let begins_with_letter = || words(text, puzzle).next().is_some_and(|word| direction(&word).is_some());
        match (read(Syntax::Tokens), read(Syntax::Letters)) {
            (Ok(pushes), Ok(_)) if pushes.items > 0 => {
                Err(InputError::new(MoveFault::TokensOrLetters).advising(Remedy::WriteMovesAsCells))
            }
            (Ok(items), _) | (_, Ok(items)) => Ok(items),
            (_, error) if begins_with_letter() => error,
            (error, _) => error,
        }
    }

    fn checked(text: &Excerpt, syntax: Syntax, puzzle: &Puzzle, watch: &Watch) -> Result<Self, InputError> {
        let mut found = Self { place: text.range.clone(), syntax, items: 0, moves: 0 };
        for item in found.clone().each(text.text, puzzle) {
            let (item, _) = item?;
            watch.add(1)?;
            found.items += 1;
            found.moves = found.moves.saturating_add(item.times());
        }
        Ok(found)
    }

    /// The items, from the `text` in which they were found.
    pub fn each<'a>(&self, text: &'a str, puzzle: &'a Puzzle) -> Box<dyn Iterator<Item = PlacedItem> + 'a> {
        let text = Excerpt { text, range: self.place.clone() };
        match self.syntax {
            Syntax::Sentences => {
                let steps = printed::sentences(text, puzzle.board());
                Box::new(steps.map(|step| step.map(|(step, place)| (Item::Cells(step), place))))
            }
            Syntax::Pairs => Box::new(pairs(text)),
            Syntax::Tokens => Box::new(pushes(words(&text, puzzle), puzzle)),
            Syntax::Letters => Box::new(words(&text, puzzle).flat_map(slides)),
        }
    }
}

fn labels(puzzle: &Puzzle) -> FxHashSet<&Label> {
    tokens(puzzle.start()).collect()
}

/// The words of `text` that are letters or tokens.
fn words<'a>(text: &Excerpt<'a>, puzzle: &'a Puzzle) -> impl Iterator<Item = Excerpt<'a>> + use<'a> {
    let labels = Rc::new(labels(puzzle));
    let is_token = move |word: &str| Label::new(word).is_ok_and(|label| labels.contains(&label));
    let is_number = {
        let is_token = is_token.clone();
        move |word: &Excerpt| word.strip_suffix('.').is_some_and(is_digits) && !is_token(word)
    };
    // A long list may be numbered, as in `1. RDLU 5. RDLU`. Each number then has moves after it.
    let mut numbering = unmarked_words(text, is_token.clone());
    let is_numbered = numbering.next().is_some_and(|first| first.as_str() == "1.")
        && numbering.map(|word| is_number(&word)).try_fold(true, |was, is| (!(was && is)).then_some(is))
            == Some(false);
    let mut words = unmarked_words(text, is_token.clone())
        .filter(move |word| !(is_numbered && is_number(word)))
        .peekable();
    std::iter::from_fn(move || {
        let word = words.next()?;
        // A full stop may end the list, as it does a sentence.
        if word.ends_with('.') && words.peek().is_none() && !is_token(&word) {
            return Some(word.head(word.len() - 1)).filter(|word| !word.is_empty());
        }
        Some(word)
    })
}

/// The words of `text`, without brackets, quotes and arrows.
fn unmarked_words<'a, F: Fn(&str) -> bool>(
    text: &Excerpt<'a>,
    is_token: F,
) -> impl Iterator<Item = Excerpt<'a>> + use<'a, F> {
    // Among letters or tokens an arrow only says what comes next.
    let are_arrows = !text.contains(char::is_alphanumeric) || text.contains(['↑', '↓', '←']);
    let is_mark = move |c| is_bracket(c) || is_quote(c) || c == '-' || c == '>' || c == '→' && !are_arrows;
    text.words(|c| c.is_whitespace() || matches!(c, ',' | ';')).flat_map(move |word| {
        // Marks that a label could hold are taken off a word only if it is no token as it stands.
        let is_whole = !word.contains(is_mark) || is_token(&word);
        word.words(move |c| !is_whole && is_mark(c))
    })
}

/// Reads labels, which may be run together where each is one character.
fn pushes<'a>(
    words: impl Iterator<Item = Excerpt<'a>>,
    puzzle: &'a Puzzle,
) -> impl Iterator<Item = PlacedItem> {
    let labels = labels(puzzle);
    let are_short = labels.iter().all(|label| label.to_string().chars().count() == 1);
    let has_zero = labels.contains(&Label::from(0));
    let each_label = move |mut rest: Excerpt<'a>| {
        // `08` is the token 8, unless 0 is a token too.
        if are_short && !has_zero && rest.len() > 1 && rest.starts_with('0') {
            rest.range.start += 1;
        }
        std::iter::from_fn(move || {
            let first = rest.chars().next()?;
            let label = rest.head(if are_short { first.len_utf8() } else { rest.len() });
            rest.range.start = label.range.end;
            Some(label)
        })
    };
    words.flat_map(each_label).map(move |word| match Label::new(word.as_str()) {
        Ok(label) if labels.contains(&label) => Ok((Item::Push(label), word.range)),
        _ => Err(word.error(MoveFault::NotToken { word: word.shown() })),
    })
}

/// Reads the letters of a word, each perhaps followed by how many times.
fn slides(mut rest: Excerpt) -> impl Iterator<Item = PlacedItem> {
    std::iter::from_fn(move || {
        let letter = rest.chars().next()?;
        let Some((direction, length)) = direction(&rest) else {
            let error = rest.head(letter.len_utf8()).error(MoveFault::NotLetter { word: Word::new(letter) });
            rest.range.start = rest.range.end;
            return Some(Err(error));
        };
        let end = length + rest[length..].bytes().take_while(u8::is_ascii_digit).count();
        let times = if end == length { 1 } else { rest[length..end].parse().unwrap_or(u64::MAX) };
        let place = rest.head(end).range;
        rest.range.start += end;
        Some(Ok((Item::Slide { direction, times }, place)))
    })
}

/// Reads `[[from,to],...]`.
fn pairs(text: Excerpt) -> impl Iterator<Item = PlacedItem> {
    let read = |pair: Excerpt| {
        let cells = pair.split_once(',').and_then(|(a, b)| a.trim().parse().ok().zip(b.trim().parse().ok()));
        let (from, to) = cells.ok_or_else(|| pair.error(MoveFault::NotPair))?;
        Ok((Item::Cells(Move::new(from, to)), pair.range))
    };
    text.pieces(is_bracket).filter(|piece| piece.contains(|c: char| c != ',' && !c.is_whitespace())).map(read)
}
