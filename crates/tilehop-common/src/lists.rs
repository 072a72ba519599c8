//! Moves written out for a person to follow. `MoveList` reads every form here, and none is used where it
//! could be taken for other moves.

use std::collections::HashSet;
use std::fmt::Write;

use tilehop::{Content, Letters, Metric, Move, Puzzle};
use tilehop_base::words::{ListWords, Wording};

use crate::words::place;

/// A list is cut into groups of as many moves as a person keeps in mind, unless it has no more than two of those.
const GROUP_SIZE: usize = 5;
/// A list of up to this many stays on the line of its heading. That holds every shortest solution of 3x3.
const MAX_ON_ONE_LINE: usize = 35;
/// A longer list has numbered lines of this many.
const LINE_SIZE: usize = 4 * GROUP_SIZE;
/// A line has this many pairs of cells, which fit a standard terminal.
const PAIRS_PER_LINE: usize = 8;

/// How letters are written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spelling {
    /// Whose direction they name.
    pub letters: Letters,
    /// Whether a letter that repeats gets a count.
    pub has_runs: bool,
}

impl Spelling {
    /// The letters of `moves`, if they are unambiguous. In the multi-tile metric each slide is a run.
    pub fn of(self, puzzle: &Puzzle, moves: &[Move]) -> Option<String> {
        if self.has_runs || puzzle.metric() == Metric::Multi {
            self.letters.runs(puzzle, moves)
        } else {
            self.letters.spell(puzzle, moves)
        }
    }

    /// The moves on one line, in the shortest form.
    pub fn brief(self, puzzle: &Puzzle, moves: &[Move], wording: Wording) -> String {
        let words = ListWords::of(wording);
        if moves.is_empty() {
            words.no_moves.into()
        } else if let Some(letters) = self.of(puzzle, moves) {
            [self.meaning(words), ": ", &letters].concat()
        } else if let Some(tokens) = puzzle.tokens_to_push(moves) {
            format!("{} {tokens}", words.tokens)
        } else {
            format!("{} [{}]", words.cells, pairs(moves))
        }
    }

    fn meaning(self, words: &ListWords) -> &'static str {
        match self.letters {
            Letters::Tile => words.way_of_tiles,
            Letters::Blank => words.way_of_blank,
        }
    }

    /// The moves as tokens and as letters, or else as cells. Where there are no letters, a sentence for each follows.
    pub fn lists(self, puzzle: &Puzzle, moves: &[Move], wording: Wording) -> String {
        let words = ListWords::of(wording);
        let tokens = puzzle.tokens_to_push(moves);
        let count = puzzle.slides(moves).count();
        let is_multi = puzzle.metric() == Metric::Multi;
        let mut text = String::new();
        if let Some(tokens) = &tokens {
            text += words.tokens_heading;
            grouped(&mut text, tokens.split(' ').map(|token| (token, 1)), " ", count);
        }
        if let Some(letters) = &self.of(puzzle, moves) {
            let _ = write!(text, "{}{}):", words.letters_heading, self.meaning(words));
            let run = |(at, _): (usize, &str)| {
                let digits = letters[at + 1..].bytes().take_while(u8::is_ascii_digit).count();
                let times = letters[at + 1..=at + digits].parse().ok().filter(|_| !is_multi);
                (&letters[at..=at + digits], times.unwrap_or(1))
            };
            grouped(&mut text, letters.match_indices(char::is_alphabetic).map(run), "", count);
            return text;
        }
        if tokens.is_none() {
            let lines: Vec<String> = moves.chunks(PAIRS_PER_LINE).map(pairs).collect();
            let _ = writeln!(
                text,
                "{}{}[{}]",
                words.cells_heading,
                if lines.len() > 1 { "\n " } else { " " },
                lines.join(",\n  ")
            );
        }
        text.push('\n');
        // The steps of one slide have the same number.
        let numbers =
            puzzle.slides(moves).zip(1..).flat_map(|(slide, number)| slide.iter().map(move |_| number));
        let digits = count.to_string().len();
        for ((step, token), number) in pushes(puzzle, moves).zip(numbers) {
            let [first, second] =
                [step.from(), step.to()].map(|cell| wording.text(&place(puzzle.board(), cell)));
            let ListWords { token: noun, from, to, .. } = words;
            let _ = writeln!(text, "{number:>digits$}{noun}{token}{from}{first}{to}{second}");
        }
        text
    }
}

/// Writes `words`, each with the moves that it stands for, and ends the line. The `gap` is that within a group, and
/// groups are a space further apart. A line of a long list begins with the number of its first move.
fn grouped<'a>(
    text: &mut String,
    words: impl Iterator<Item = (&'a str, usize)> + Clone,
    gap: &str,
    moves: usize,
) {
    let count = words.clone().take(MAX_ON_ONE_LINE + 1).count();
    let digits = moves.to_string().len();
    let mut number = 1;
    for (index, (word, times)) in words.enumerate() {
        let _ = match index {
            _ if count > MAX_ON_ONE_LINE && index % LINE_SIZE == 0 => write!(text, "\n  {number:>digits$}. "),
            0 => text.write_str(" "),
            _ if count > 2 * GROUP_SIZE && index % GROUP_SIZE == 0 => write!(text, "{gap} "),
            _ => text.write_str(gap),
        };
        text.push_str(word);
        number += times;
    }
    text.push('\n');
}

fn pairs(moves: &[Move]) -> String {
    moves.iter().map(|step| format!("[{},{}]", step.from(), step.to())).collect::<Vec<_>>().join(",")
}

/// Each move of the puzzle's metric, with its last token.
pub fn slides<'a>(puzzle: &'a Puzzle, moves: &'a [Move]) -> impl Iterator<Item = (&'a [Move], &'a Content)> {
    let mut pushes = pushes(puzzle, moves);
    puzzle.slides(moves).filter_map(move |slide| Some((slide, pushes.nth(slide.len() - 1)?.1)))
}

/// Each step, with the token that makes it.
fn pushes<'a>(puzzle: &'a Puzzle, moves: &'a [Move]) -> impl Iterator<Item = (Move, &'a Content)> {
    let mut cells: Vec<&Content> = puzzle.start().cells().iter().collect();
    moves.iter().map(move |&step| {
        cells.swap(step.from(), step.to());
        (step, cells[step.to()])
    })
}

/// Whether a token's label says which token it is.
pub fn has_distinct_tokens(puzzle: &Puzzle) -> bool {
    let mut seen = HashSet::new();
    puzzle.start().cells().iter().filter_map(Content::label).all(|label| seen.insert(label))
}
