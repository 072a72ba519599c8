//! The test of plainness. A position is plain if its tokens are a run of integers or of letters, each
//! once, with one blank, on more than one row and column. A wall may take the place of a number. A position with a header or stray marks is
//! not plain, and leaving out real cells hardly ever makes one plain.

use crate::model::{Content, Label, Position};

/// One token and a blank are plain by chance, so a plain reading counts only with this many cells.
pub const MIN_PLAIN_CELLS: usize = 3;
/// The smallest board with rows and columns, 2x2, has this many cells.
pub const MIN_RECTANGLE: usize = 4;

/// Tokens that follow each other with no gap and no repeat.
#[derive(Clone, Copy, Debug)]
pub struct TokenRun {
    /// Whether the run begins at 0, 1 or `a`. What is left of a run that has lost its first row does not.
    pub is_from_first: bool,
    /// Whether letters follow 9, as in hexadecimal.
    pub is_mixed: bool,
}

/// The labels of the tokens of `position`, in the order of its cells.
pub fn tokens(position: &Position) -> impl Iterator<Item = &Label> + Clone {
    position.cells().iter().filter_map(Content::label)
}

/// Whether `label` is neither a number nor a Latin letter.
pub fn is_word(label: &Label) -> bool {
    label.number().is_none() && letter(label).is_none()
}

/// The only character of `label`, if that is a Latin letter.
pub fn letter(label: &Label) -> Option<char> {
    match label.word()?.as_bytes() {
        &[byte] if byte.is_ascii_alphabetic() => Some(char::from(byte)),
        _ => None,
    }
}

/// The run that `labels` are in some order, if they are one.
pub fn run_of<'a>(labels: impl Iterator<Item = &'a Label> + Clone) -> Option<TokenRun> {
    // Letters count on from 10.
    let value = |label: &Label| label.number().or_else(|| letter(label)?.to_digit(36));
    let mut count = 0;
    let mut letters = 0;
    let mut capitals = 0;
    let mut first = u32::MAX;
    let mut last = 0;
    let mut last_number = 0;
    for label in labels.clone() {
        let value = value(label)?;
        let letter = letter(label);
        count += 1;
        first = first.min(value);
        last = last.max(value);
        letters += u32::from(letter.is_some());
        capitals += u32::from(letter.is_some_and(|letter| letter.is_ascii_uppercase()));
        last_number = last_number.max(label.number().unwrap_or(0));
    }
    let is_mixed = letters > 0 && letters < count;
    let is_one_case = [0, letters].contains(&capitals);
    if count == 0 || last - first != count - 1 || !is_one_case || is_mixed && last_number > 9 {
        return None;
    }
    let mut offsets = labels.filter_map(value).map(|value| (value - first) as usize);
    // Every line of a batch comes here, so a small board allocates nothing.
    let is_each_once = if count <= u64::BITS {
        offsets.fold(0u64, |seen, offset| seen | 1 << offset).count_ones() == count
    } else {
        let mut seen = vec![false; count as usize];
        offsets.all(|offset| !std::mem::replace(&mut seen[offset], true))
    };
    let is_from_first = if letters == count { first == 10 } else { first <= 1 };
    is_each_once.then_some(TokenRun { is_from_first, is_mixed })
}

/// The run of the tokens of `position`, however many blanks it has.
pub fn tokens_run(position: &Position) -> Option<TokenRun> {
    run_of(tokens(position)).or_else(|| run_around_walls(position))
}

/// The run of the tokens together with the numbers of the walls' cells, which count from 1 or from 0.
fn run_around_walls(position: &Position) -> Option<TokenRun> {
    let walls = || (0u32..).zip(position.cells()).filter(|(_, content)| **content == Content::Wall);
    walls().next()?;
    let last = tokens(position).try_fold(0, |last, token| Some(token.number()?.max(last)))?;
    [1, 0].into_iter().find_map(|first| {
        let numbers = walls().map(|(cell, _)| first + cell).filter(|&number| number < last);
        let numbers: Vec<Label> = numbers.map(Label::from).collect();
        run_of(tokens(position).chain(&numbers))
    })
}

/// Whether each token has the number of a different cell, as the pieces of a picture do, whichever is missing.
pub fn are_cell_numbers(position: &Position) -> bool {
    let mut is_taken = vec![false; position.cells().len()];
    tokens(position).all(|token| {
        let cell = token.number().and_then(|number| is_taken.get_mut((number as usize).checked_sub(1)?));
        cell.is_some_and(|is_taken| !std::mem::replace(is_taken, true))
    })
}

/// The run of a plain position, whose rows and columns are `shape` if its text shows them.
pub fn plain_run(position: &Position, shape: Option<(usize, usize)>) -> Option<TokenRun> {
    let cells = position.cells();
    if shape.is_some_and(|(rows, columns)| rows.min(columns) < 2)
        || cells.iter().filter(|&content| *content == Content::Blank).count() != 1
        || cells.contains(&Content::Any)
    {
        return None;
    }
    // A header `A B C D E` above the tokens 1 to 9 only happens to continue them.
    let is_lettered_margin = |(_, columns): (usize, usize)| {
        let letters = || (0..cells.len()).filter(|&cell| cells[cell].label().and_then(letter).is_some());
        letters().map(|cell| cells[cell].label()).is_sorted()
            && (letters().eq(0..columns) || letters().eq((0..cells.len()).step_by(columns)))
    };
    tokens_run(position).filter(|run| !(run.is_mixed && shape.is_some_and(is_lettered_margin)))
}

/// Whether `position` has one blank, and as its tokens the integers from 0 or 1, or the letters from `a`.
pub fn is_plain(position: &Position) -> bool {
    plain_run(position, None).is_some_and(|run| run.is_from_first)
}

/// The label that stands out from `labels`: without it the others are a run from their first.
pub fn odd_one_out(labels: &[Label]) -> Option<&Label> {
    // Fewer tokens than a 2x2 board has would be a run by chance.
    if labels.len() < MIN_RECTANGLE || run_of(labels.iter()).is_some() {
        return None;
    }
    let suspects = [
        labels.iter().find(|label| is_word(label)),
        labels.iter().filter(|label| letter(label).is_some()).max(),
        labels.iter().filter(|label| label.number().is_some()).max(),
    ];
    suspects.into_iter().flatten().find(|&odd| {
        labels.iter().filter(|&label| label == odd).count() == 1
            && run_of(labels.iter().filter(|&label| label != odd)).is_some_and(|run| run.is_from_first)
    })
}
