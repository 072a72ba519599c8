//! Moves as letters or as tokens, where the reader would get the same moves back from them.

use std::fmt::Write;

use tilehop_base::words::is_unprintable;

use super::letters::{Letters, has_directions};
use super::list::MoveList;
use crate::model::{Content, Move, Puzzle};

/// So many moves are read back before all are. A list that is ambiguous nearly always shows it that early.
const FIRST_MOVES_READ_BACK: usize = 1000;

impl Letters {
    /// The letters of legal `moves` from the start, such as `RRRUU`. There are none off a grid or torus, or if
    /// they could be taken for other moves, as is usual with several blanks.
    pub fn spell(self, puzzle: &Puzzle, moves: &[Move]) -> Option<String> {
        self.written(puzzle, moves, |letters| letters)
    }

    /// As [`Self::spell`], with a count for a letter that repeats: `R3U2`.
    pub fn runs(self, puzzle: &Puzzle, moves: &[Move]) -> Option<String> {
        self.written(puzzle, moves, |letters| {
            letters.as_bytes().chunk_by(PartialEq::eq).fold(String::new(), |mut text, run| {
                text.push(run[0].into());
                if run.len() > 1 {
                    text += &run.len().to_string();
                }
                text
            })
        })
    }

    fn written(self, puzzle: &Puzzle, moves: &[Move], shorten: impl Fn(String) -> String) -> Option<String> {
        let board = Some(puzzle.board()).filter(|board| has_directions(board))?;
        let write = |moves: &[Move]| shorten(moves.iter().filter_map(|&step| self.of(board, step)).collect());
        if has_one_blank_among_numbers(puzzle) {
            Some(write(moves))
        } else {
            read_back(puzzle, moves, self, write)
        }
    }
}

impl Puzzle {
    /// The tokens that make legal `moves` from the start, with spaces between them, unless they could be taken for other
    /// moves. A slide of the multi-tile metric has its last token, which is the one to tap.
    pub fn tokens_to_push(&self, moves: &[Move]) -> Option<String> {
        let write = |moves: &[Move]| {
            let mut cells: Vec<&Content> = self.start().cells().iter().collect();
            let mut text = String::new();
            for slide in self.slides(moves) {
                let _ = write!(text, "{} ", cells[slide[slide.len() - 1].from()]);
                for step in slide.iter() {
                    cells.swap(step.from(), step.to());
                }
            }
            text.pop();
            text
        };
        if has_one_blank_among_numbers(self) && self.task().counts().iter().all(|&count| count <= 1) {
            return Some(write(moves));
        }
        read_back(self, moves, Letters::Tile, write).filter(|text| !text.contains(is_unprintable))
    }
}

/// Whether a letter can mean only one move, and no token looks like a letter.
fn has_one_blank_among_numbers(puzzle: &Puzzle) -> bool {
    let mut labels = puzzle.start().cells().iter().filter_map(Content::label);
    labels.all(|label| label.number().is_some()) && puzzle.task().blanks().count() == 1
}

/// What `write` makes of `moves`, if that is read as the same moves.
fn read_back(
    puzzle: &Puzzle,
    moves: &[Move],
    letters: Letters,
    write: impl Fn(&[Move]) -> String,
) -> Option<String> {
    let checked = |moves: &[Move]| {
        let text = write(moves);
        let mut expected = moves.iter();
        let mut is_same = true;
        let compare = |step: Move| is_same &= expected.next() == Some(&step);
        MoveList::read(&text, puzzle).ok()?.play_with(letters, compare).ok()?;
        (is_same && expected.next().is_none()).then_some(text)
    };
    if moves.len() > FIRST_MOVES_READ_BACK {
        checked(&moves[..FIRST_MOVES_READ_BACK])?;
    }
    checked(moves)
}
