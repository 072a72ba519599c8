//! Positions and meanings of letters that are given as arguments.

use tilehop::{InputError, Letters, Notation, Puzzle};

/// The meaning of U, D, L and R that has this `name`.
pub fn letters_named(name: &str) -> Result<Letters, String> {
    match name {
        "tile" => Ok(Letters::Tile),
        "blank" => Ok(Letters::Blank),
        _ => Err(format!("letters: `{name}` is neither tile nor blank")),
    }
}

/// Without a `goal`, the `start` may hold one too, as a file or a line of a batch does.
pub fn puzzle(notation: &mut Notation, start: &str, goal: Option<&str>) -> Result<Puzzle, InputError> {
    match goal {
        Some(_) => notation.puzzle(start, goal),
        None if start.contains('\n') => notation.document(start),
        None => notation.line(start),
    }
}
