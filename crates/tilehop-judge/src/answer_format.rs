//! What a problem wants printed for a puzzle, and whether a contestant's line is right.

use tilehop::{Answer, Batch, Content, Error, Letters, Message, Move, MoveList, Puzzle};
use tilehop_base::phrase;
use tilehop_base::words::{Phrase, Word};
use tilehop_common::failure::Result;

/// How an answer is printed. Letters name the way that the blank goes.
#[derive(Clone, Copy)]
pub enum AnswerFormat {
    /// The fewest moves, or -1.
    Length,
    /// The fewest moves if they are at most `cap`, with words `around` them.
    Within { cap: u64, around: [&'static str; 2], beyond: &'static str },
    /// Any solution, of up to `max_moves` moves.
    AnyPath { letters: &'static str, unsolvable: &'static str, max_moves: Option<usize> },
    /// `Case k: d`, and the shortest solution that comes first in the alphabet.
    FirstPath,
}

impl AnswerFormat {
    pub fn cap(self) -> Option<u64> {
        if let Self::Within { cap, .. } = self { Some(cap) } else { None }
    }

    /// A shortest solution, or `None` if there is none within the cap. Where the answer shows the moves,
    /// they are the alphabetically first, so that the answer is the same in every run.
    pub fn solve(self, puzzle: &Puzzle, batch: &mut Batch) -> Result<Option<Vec<Move>>> {
        let shortest = match self.cap() {
            Some(cap) => batch.solve_within(puzzle, cap)?,
            None => match batch.solve(puzzle)?.answer {
                Answer::Optimal(shortest) => Some(shortest),
                Answer::Unsolvable(_) => None,
                Answer::Bounded(bounds) => return Err(Error::Stopped(bounds.limit).into()),
            },
        };
        let moves = shortest.map(|shortest| shortest.solution().moves().to_vec());
        match self {
            Self::Length | Self::Within { .. } => Ok(moves),
            _ => moves.map(|moves| alphabetically_first(puzzle, moves, batch)).transpose(),
        }
    }

    pub fn print(self, number: usize, puzzle: &Puzzle, moves: Option<&[Move]>) -> String {
        let path = || moves.unwrap_or_default().iter().map(|&step| letter(puzzle, step)).collect::<String>();
        let length = moves.map_or(-1, |moves| moves.len() as i64);
        match (self, moves) {
            (Self::Length, _) => format!("{length}\n"),
            (Self::Within { around: [before, after], .. }, Some(_)) => format!("{before}{length}{after}\n"),
            (Self::Within { beyond: words, .. } | Self::AnyPath { unsolvable: words, .. }, None) => {
                format!("{words}\n")
            }
            (Self::AnyPath { letters, .. }, _) if letters.contains('U') => path() + "\n",
            (Self::AnyPath { .. }, _) => path().to_lowercase() + "\n",
            (Self::FirstPath, _) => format!("Case {number}: {length}\n{}\n", path().to_lowercase()),
        }
    }

    /// The number of moves that a program's `output` claims for its only puzzle, if it gives one.
    pub fn claimed(self, output: &str) -> Option<u64> {
        let line = output.lines().next()?.trim();
        match self {
            Self::AnyPath { letters, .. } => {
                line.chars().all(|c| letters.contains(c)).then_some(line.len() as u64)
            }
            Self::Within { around: [before, after], .. } => {
                line.strip_prefix(before)?.strip_suffix(after)?.parse().ok()
            }
            Self::Length | Self::FirstPath => line.rsplit(' ').next()?.parse().ok(),
        }
    }

    /// What is wrong with `line`, where the right answer is `expected`.
    pub fn mistake(self, puzzle: &Puzzle, line: &str, expected: &str) -> Option<Phrase> {
        match self {
            _ if line == expected => None,
            Self::AnyPath { letters, unsolvable, max_moves }
                if expected != unsolvable && line != unsolvable =>
            {
                if let Some(other) = line.chars().find(|&c| !letters.contains(c)) {
                    Some(phrase!(
                        [other = Word::new(other), letters],
                        "holds {other}, which is not one of the letters `{letters}`",
                        "含有 {other}，它不是字母 `{letters}` 之一"
                    ))
                } else if let Some(max_moves) = max_moves.filter(|&max_moves| line.len() > max_moves) {
                    Some(phrase!(
                        [moves = line.len(), max_moves],
                        "has {moves} moves, and the limit is {max_moves}",
                        "有 {moves} 步，而上限是 {max_moves}"
                    ))
                } else {
                    path_mistake(puzzle, line)
                }
            }
            _ if expected.is_empty() => Some(phrase!("should be empty", "应是空行")),
            _ => {
                Some(phrase!([expected = expected.to_owned()], "should be `{expected}`", "应是 `{expected}`"))
            }
        }
    }
}

fn path_mistake(puzzle: &Puzzle, line: &str) -> Option<Phrase> {
    let play = |letters| match MoveList::read(line, puzzle).and_then(|moves| moves.play(letters)) {
        Ok(Ok(end)) => (!puzzle.is_goal(&end)).then(|| phrase!("does not reach the goal", "没有到达目标")),
        Ok(Err(illegal)) => Some(phrase!(
            [illegal = Message::from(illegal)],
            "is no solution, as {illegal}",
            "不是解，因为{illegal}"
        )),
        Err(error) => Some(phrase!([error], "cannot be read: {error}", "无法读取：{error}")),
    };
    let mistake = play(Letters::Blank)?;
    if play(Letters::Tile).is_some() {
        return Some(mistake);
    }
    Some(phrase!(
        [mistake],
        "{mistake}; its letters follow the tiles, and must follow the blank",
        "{mistake}；它的字母表示的是棋子的方向，而题目要求空格的方向"
    ))
}

fn letter(puzzle: &Puzzle, step: Move) -> char {
    Letters::Blank.of(puzzle.board(), step).unwrap_or('?')
}

/// At each step of the shortest `moves`, an earlier letter is taken if it leaves a solution as short.
fn alphabetically_first(puzzle: &Puzzle, mut moves: Vec<Move>, batch: &mut Batch) -> Result<Vec<Move>> {
    let board = puzzle.board();
    let mut here = puzzle.clone();
    for made in 0..moves.len() {
        let undoing = made.checked_sub(1).map(|last| Move::new(moves[last].to(), moves[last].from()));
        let mut earlier: Vec<Move> =
            board.edges().flat_map(|(a, b)| [Move::new(a, b), Move::new(b, a)]).collect();
        earlier.retain(|&step| here.start().cells()[step.to()] == Content::Blank && Some(step) != undoing);
        earlier.retain(|&step| letter(puzzle, step) < letter(puzzle, moves[made]));
        earlier.sort_by_key(|&step| letter(puzzle, step));
        for step in earlier {
            if let Some(rest) = batch.solve_within(&here.after(&[step])?, (moves.len() - made - 1) as u64)? {
                moves.splice(made.., [step].iter().chain(rest.solution().moves()).copied());
                break;
            }
        }
        here = here.after(&[moves[made]])?;
    }
    Ok(moves)
}
