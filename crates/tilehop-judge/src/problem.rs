//! A contest problem: a description of how it writes a puzzle and its answer, over the one solver.

use tilehop::{Batch, Puzzle};
use tilehop_common::failure::Result;

use crate::answer_format::AnswerFormat;
use crate::input_format::{BoardCount, InputFormat};
use crate::scanner::Scanner;

/// A problem of an online judge or a contest.
pub struct Problem<'a> {
    /// What the command line calls the problem.
    pub name: &'static str,
    /// The problem's own title, and where it was set.
    pub title: &'static str,
    pub(crate) boards: BoardCount,
    pub(crate) input_format: &'a dyn InputFormat,
    pub(crate) answer_format: AnswerFormat,
    /// Whether the problem's tests may be unsolvable.
    pub(crate) allows_unsolvable: bool,
    /// The most moves that a solvable test needs, if the problem states that.
    pub(crate) max_moves: Option<u64>,
}

impl Problem<'_> {
    /// The problem's own title, if that is Chinese. It serves as a name too.
    pub fn chinese_name(&self) -> Option<&'static str> {
        self.title.split(" (").next().filter(|title| !title.is_ascii())
    }

    /// Whether a contestant's program is given any input.
    pub fn has_input(&self) -> bool {
        self.input_format.has_input()
    }

    /// Calls `visit` with each puzzle of `input`, with its number from 1.
    pub fn read(&self, input: &str, mut visit: impl FnMut(usize, Puzzle) -> Result<()>) -> Result<()> {
        // LeetCode's examples begin with the name of the argument.
        let mut scanner = Scanner::new(input.strip_prefix("board = ").unwrap_or(input));
        self.input_format.read_all(&mut scanner, self.boards, &mut visit)?;
        scanner.finish()
    }

    /// The text of an input that holds `puzzles`.
    pub fn input(&self, puzzles: &[Puzzle]) -> String {
        self.input_format.write_all(puzzles, self.boards)
    }

    /// What the judge expects for the puzzle of this `number`, and whether the problem allows that puzzle.
    pub fn answer(&self, number: usize, puzzle: &Puzzle, batch: &mut Batch) -> Result<(String, bool)> {
        let moves = self.answer_format.solve(puzzle, batch)?;
        let is_short = |length: usize| self.max_moves.is_none_or(|max_moves| length as u64 <= max_moves);
        let is_legal =
            moves.as_ref().map_or(self.allows_unsolvable || self.answer_format.cap().is_some(), |moves| {
                is_short(moves.len())
            });
        Ok((self.answer_format.print(number, puzzle, moves.as_deref()), is_legal))
    }

    /// The answer to each of `puzzles`.
    pub fn answers(&self, puzzles: &[Puzzle], batch: &mut Batch) -> Result<Vec<String>> {
        puzzles.iter().zip(1..).map(|(puzzle, number)| Ok(self.answer(number, puzzle, batch)?.0)).collect()
    }
}
