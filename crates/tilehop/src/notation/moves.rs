//! Moves as people write them: letters, tokens to push, or pairs of cells.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::position::plainness::tokens;
use super::text::Excerpt;
use super::text::lexer::{MAX_DEPTH, OPENING, is_bracket, is_quote, normalised, starts_ignoring_case};
use crate::error::{InputError, quoted};
use crate::model::{Board, Content, IllegalMove, Label, Move, Position, Puzzle, Shape, legal_moves};
use crate::runtime::MAX_MOVES;

/// The letters of the four directions. Opposite directions have indexes that differ in the lowest bit.
const LETTERS: [char; 4] = ['U', 'D', 'L', 'R'];
/// The other names of those directions. Where one begins with another, the longer comes first.
const DIRECTIONS: [[&str; 4]; 4] =
    [["up", "down", "left", "right"], ["u", "d", "l", "r"], ["上", "下", "左", "右"], ["↑", "↓", "←", "→"]];

/// Whose direction the letters U, D, L and R name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Letters {
    /// The token's.
    #[default]
    Tile,
    /// The blank's, which is the opposite.
    Blank,
}

impl Letters {
    /// The letter for `step`, on a grid or torus.
    #[inline]
    pub fn of(self, board: &Board, step: Move) -> Option<char> {
        let (from, to) = if self == Self::Tile { (step.from(), step.to()) } else { (step.to(), step.from()) };
        let (Shape::Grid { columns, .. } | Shape::Torus { columns, .. }) = board.shape() else { return None };
        // Steps within the rectangle first: on a torus two cells wide, both ways lead to the same cell.
        let direction = match to.abs_diff(from) {
            gap if gap == columns => usize::from(to > from),
            1 => 2 + usize::from(to > from),
            gap if gap < columns => 2 + usize::from(to < from),
            _ => usize::from(to < from),
        };
        Some(LETTERS[direction])
    }
}

/// The cell beside `cell` in one of the directions of [`LETTERS`].
fn beside(board: &Board, cell: usize, direction: usize) -> Option<usize> {
    let (rows, columns) = board.shape().rectangle()?;
    let (row, column) = (cell / columns, cell % columns);
    let (down, right) = [(rows - 1, 0), (1, 0), (0, columns - 1), (0, 1)][direction];
    let is_at_edge = [row == 0, row == rows - 1, column == 0, column == columns - 1][direction];
    (!is_at_edge || matches!(board.shape(), Shape::Torus { .. }))
        .then_some((row + down) % rows * columns + (column + right) % columns)
}

#[derive(Clone, Debug)]
enum Item {
    Slide { direction: usize, times: u64 },
    Push(Label),
    Cells(Move),
}

impl Item {
    /// How many moves the item stands for.
    fn times(&self) -> u64 {
        if let Self::Slide { times, .. } = self { *times } else { 1 }
    }

    /// Why the item names no legal move.
    fn why_not(&self, letters: Letters) -> String {
        let cannot = if letters == Letters::Tile { "no token can slide" } else { "the blank cannot go" };
        match self {
            Self::Slide { direction, .. } => format!("{cannot} {}", DIRECTIONS[0][*direction]),
            Self::Push(token) => format!("the token {} is not next to a blank", quoted(token)),
            Self::Cells(_) => "there is no such move".into(),
        }
    }
}

/// Moves read from text for one puzzle: `RDL` or `R2U3`, the tokens `8 5 6`, or `[[7,8],[4,7]]`, alone
/// or in a result in JSON.
#[derive(Clone, Debug)]
pub struct MoveList<'a> {
    puzzle: &'a Puzzle,
    text: Cow<'a, str>,
    items: Vec<(Item, Range<usize>)>,
}

impl<'a> MoveList<'a> {
    /// Reads `text`, without trying the moves.
    pub fn read(text: &'a str, puzzle: &'a Puzzle) -> Result<Self, InputError> {
        let text = normalised(text);
        let items = items(&moves_within(&Excerpt::whole(&text))?, puzzle)?;
        let list = Self { puzzle, text, items };
        if list.count() > MAX_MOVES as u64 {
            return Err(InputError::new(format!("there are more moves than the limit of {MAX_MOVES}")));
        }
        Ok(list)
    }

    /// The number of moves.
    pub fn count(&self) -> u64 {
        self.items.iter().map(|(item, _)| item.times()).fold(0, u64::saturating_add)
    }

    /// The position that the moves lead to, or the first that is illegal. It is an error if one of
    /// them could mean two different moves.
    pub fn play(&self, letters: Letters) -> Result<Result<Position, IllegalMove>, InputError> {
        let (board, mut position) = (self.puzzle.board(), self.puzzle.start().clone());
        let mut blanks: FxHashSet<usize> =
            (0..board.cells()).filter(|&cell| position.cells()[cell] == Content::Blank).collect();
        let mut index = 0;
        for (item, place) in &self.items {
            for _ in 0..item.times() {
                let label = |cell: usize| position.cells()[cell].label();
                let (first, second) = match item {
                    Item::Cells(step) => (Some(*step), None),
                    Item::Push(token) => {
                        let moves =
                            legal_moves(board.graph(), blanks.iter().copied(), |cell| label(cell).is_none());
                        first_two(moves.filter(|step| label(step.from()) == Some(token)))
                    }
                    Item::Slide { direction, .. } => first_two(blanks.iter().filter_map(|&to| {
                        let from = beside(board, to, direction ^ usize::from(letters == Letters::Tile))?;
                        label(from).map(|_| Move::new(from, to))
                    })),
                };
                if second.is_some() {
                    let doubt = format!("move {} could be made in two ways", index + 1);
                    let error = InputError::at(doubt, &self.text, place.clone());
                    return Err(error.advising("write the moves as cells: [[7,8],[4,7]]"));
                }
                let step = first.ok_or_else(|| item.why_not(letters));
                match step.and_then(|step| self.puzzle.play(position.cells_mut(), step).map(|()| step)) {
                    Ok(step) => (blanks.remove(&step.to()), blanks.insert(step.from())),
                    Err(reason) => return Ok(Err(IllegalMove { index, reason })),
                };
                index += 1;
            }
        }
        Ok(Ok(position))
    }
}

fn first_two(mut moves: impl Iterator<Item = Move>) -> (Option<Move>, Option<Move>) {
    (moves.next(), moves.next())
}

type Items = Result<Vec<(Item, Range<usize>)>, InputError>;

/// The moves of `text`, in whichever of the three forms they are.
fn items(text: &Excerpt, puzzle: &Puzzle) -> Items {
    if text.starts_with(OPENING) && text.matches(OPENING).nth(1).is_some() {
        return pairs(text);
    }
    let labels: FxHashSet<&Label> = tokens(puzzle.start()).collect();
    // Among letters or tokens an arrow only says what comes next.
    let are_arrows = !text.contains(char::is_alphanumeric) || text.contains(['↑', '↓', '←']);
    let is_mark = |c| is_bracket(c) || is_quote(c) || c == '-' || c == '>' || c == '→' && !are_arrows;
    let words = text.pieces(|c| c.is_whitespace() || matches!(c, ',' | ';')).flat_map(|word| {
        // Marks that a label could hold are taken off a word only if it is no token as it stands.
        let is_token = Label::new(&word).is_ok_and(|label| labels.contains(&label));
        word.words(move |c| !is_token && is_mark(c))
    });
    let words: Vec<Excerpt> = words.collect();
    let has_directions = matches!(puzzle.board().shape(), Shape::Grid { .. } | Shape::Torus { .. });
    match (pushes(&words, &labels), has_directions.then(|| slides(&words))) {
        (Ok(pushes), Some(Ok(_))) if !pushes.is_empty() => Err(InputError::new(
            "these moves could be tokens or directions; write them as cells: [[7,8],[4,7]]",
        )),
        (Ok(items), _) | (_, Some(Ok(items))) => Ok(items),
        (_, Some(error)) if words.first().is_some_and(|word| direction(word).is_some()) => error,
        (error, _) => error,
    }
}

/// The moves in a whole result of ours, or in one line of it, with their brackets checked.
fn moves_within<'a>(text: &Excerpt<'a>) -> Result<Excerpt<'a>, InputError> {
    let mut moves = text.trimmed();
    if moves.starts_with('{')
        && let Some((_, value)) = moves.split_once("\"moves\"")
    {
        let value = value.trim_start().trim_start_matches(':');
        moves = moves.of(value.split(['"', '}']).next().unwrap_or(value)).trimmed();
        if !moves.starts_with('[') {
            return Err(moves.error("this result has no moves"));
        }
    } else if let Some((_, rest)) = moves.rsplit_once(": ") {
        moves = moves.of(rest).trimmed();
    }
    let mut open = Vec::new();
    for bracket in moves.as_str().matches(is_bracket).take_while(|_| moves.starts_with(OPENING)) {
        if !bracket.starts_with(OPENING) {
            open.pop().ok_or_else(|| moves.of(bracket).error("this bracket was never opened"))?;
        } else if open.len() < MAX_DEPTH {
            open.push(bracket);
        } else {
            return Err(moves.of(bracket).too_deep());
        }
    }
    open.pop().map_or(Ok(moves), |bracket| Err(text.of(bracket).error("this bracket is never closed")))
}

/// The direction whose name begins `text`, and the length of the name.
fn direction(text: &str) -> Option<(usize, usize)> {
    let mut names = DIRECTIONS.iter().flat_map(|names| names.iter().enumerate());
    names.find(|(_, name)| starts_ignoring_case(text, name)).map(|(direction, name)| (direction, name.len()))
}

/// Reads labels, which may be run together where each is one character.
fn pushes(words: &[Excerpt], labels: &FxHashSet<&Label>) -> Items {
    let are_short = labels.iter().all(|label| label.to_string().chars().count() == 1);
    let push = |word: Excerpt| match Label::new(word.as_str()) {
        Ok(label) if labels.contains(&label) => Ok((Item::Push(label), word.range)),
        _ => Err(word.error(format!("{} is not a token of this puzzle", quoted(word.as_str())))),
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
                    .error(format!("{} is not U, D, L or R", quoted(letter))));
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
        let (from, to) =
            cells.ok_or_else(|| pair.error("a move in brackets is two cell numbers: [from,to]"))?;
        Ok((Item::Cells(Move::new(from, to)), pair.range))
    };
    text.pieces(is_bracket)
        .filter(|piece| piece.contains(|c: char| c != ',' && !c.is_whitespace()))
        .map(read)
        .collect()
}
