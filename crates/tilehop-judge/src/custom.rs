//! A problem of the user's own, on any board. A case is a start and a goal, each on one line.

use std::collections::HashSet;

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use tilehop::{Content, Label, Position, Puzzle};
use tilehop_base::phrase;
use tilehop_base::words::{Setting, Word};
use tilehop_common::failure::Result;

use crate::answer_format::AnswerFormat;
use crate::input_format::{BoardCount, CaseSource, PuzzleFormat};
use crate::problem::Problem;
use crate::scanner::{Scanner, Thing, Wanted};

/// The name of such a problem.
pub const CUSTOM: &str = "custom";
/// The usual spellings of a blank, in the order in which the notation prefers them.
const BLANKS: [&str; 8] = [".", "_", "*", "-1", "x", "X", "0", "空"];

/// How the cases of a custom problem are written.
pub struct CustomFormat {
    /// It starts at the goal that was given.
    solved: Puzzle,
    labels: HashSet<Label>,
    blank: String,
    /// Whether some label is longer than one character, so that spaces stand between the cells.
    is_spaced: bool,
}

impl CustomFormat {
    /// The blank is spelled as `blank` says, or else as in the text of the `goal`, or else as in the canonical form.
    pub fn new(solved: Puzzle, blank: Option<&str>, goal: Option<&str>) -> Self {
        let labels: HashSet<Label> =
            solved.goal().cells().iter().filter_map(Content::label).cloned().collect();
        let is_long = |word: &str| word.chars().count() > 1;
        let is_free = |word: &&str| !Label::new(word).is_ok_and(|label| labels.contains(&label));
        // The `0` of `10` is no blank.
        let is_written = |word: &&str| {
            let inside =
                labels.iter().map(|label| label.to_string().matches(word).count()).max().unwrap_or(0);
            goal.is_some_and(|goal| {
                goal.contains(word) && (inside == 0 || goal.split([' ', ',', '/']).any(|own| own == *word))
            })
        };
        let spellings = BLANKS.into_iter().filter(is_written).chain(["0", "."]);
        let blank = blank.or(spellings.into_iter().find(is_free)).unwrap_or(".").to_owned();
        let is_spaced = is_long(&blank) || labels.iter().any(|label| is_long(&label.to_string()));
        Self { solved, labels, blank, is_spaced }
    }

    /// The problem, whose answer is the fewest moves, or -1.
    pub fn problem(&self) -> Problem<'_> {
        Problem {
            name: CUSTOM,
            title: "",
            boards: BoardCount::One,
            input_format: self,
            answer_format: AnswerFormat::Length,
            allows_unsolvable: true,
            max_moves: None,
        }
    }

    /// Any usual spelling of a blank is read, unless it is a token's.
    fn content(&self, word: &str) -> Option<Content> {
        match word {
            "@" => Some(Content::Wall),
            "?" => Some(Content::Any),
            _ if let Some(label) = Label::new(word).ok().filter(|label| self.labels.contains(label)) => {
                Some(Content::Token(label))
            }
            _ => (word == self.blank || BLANKS.contains(&word)).then_some(Content::Blank),
        }
    }

    fn read_position(&self, scanner: &mut Scanner, thing: Thing) -> Result<Position> {
        let wanted = Wanted::Cells { cells: self.solved.board().cells(), thing };
        let line = scanner.line(&wanted)?;
        let is_spaced = self.is_spaced || line.contains(char::is_whitespace);
        let words: Vec<&str> =
            if is_spaced { line.split_whitespace().collect() } else { line.matches(|_| true).collect() };
        if words.len() != self.solved.board().cells() {
            return Err(scanner.unexpected(line, &wanted));
        }
        let unknown = |word| scanner.unexpected(word, &Wanted::TokenOfGoal(Word::new(&self.blank)));
        words
            .into_iter()
            .map(|word| self.content(word).ok_or_else(|| unknown(word)))
            .collect::<Result<_>>()
            .map(Position::new)
    }
}

impl PuzzleFormat for CustomFormat {
    fn read(&self, scanner: &mut Scanner) -> Result<Puzzle> {
        let place = scanner.place();
        let start = self.read_position(scanner, Thing::Start)?;
        let goal = self.read_position(scanner, Thing::Goal)?;
        self.solved.with_start(start.clone()).map_err(|error| {
            scanner.error(
                place,
                phrase!(
                    [goal = Setting::named("goal"), error],
                    "the start does not fit {goal}: {error}",
                    "初始局面与 {goal} 不符：{error}"
                ),
            )
        })?;
        Ok(Puzzle::new(self.solved.board().clone(), start, goal)?)
    }

    fn write(&self, puzzle: &Puzzle) -> String {
        let word = |content: &Content| {
            if *content == Content::Blank { self.blank.clone() } else { content.to_string() }
        };
        let line = |position: &Position| {
            position.cells().iter().map(word).collect::<Vec<_>>().join(if self.is_spaced { " " } else { "" })
                + "\n"
        };
        line(puzzle.start()) + &line(puzzle.goal())
    }

    /// The first cases have the goal that was given, and later ones another order of it. Walls stay.
    fn source(&self, random: &mut ChaCha8Rng, size: f64) -> Result<CaseSource> {
        let mut goal = self.solved.goal().cells().to_vec();
        let mut movable: Vec<Content> =
            goal.iter().filter(|&content| *content != Content::Wall).cloned().collect();
        if size > 0.0 {
            movable.shuffle(random);
        }
        for (cell, content) in goal.iter_mut().filter(|content| **content != Content::Wall).zip(movable) {
            *cell = content;
        }
        let goal = Position::new(goal);
        Ok(CaseSource::Goal(Puzzle::new(self.solved.board().clone(), goal.clone(), goal)?))
    }
}
