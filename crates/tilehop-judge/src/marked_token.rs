//! 华容道: one marked token among alike ones, with one blank. An input has one board and many queries.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use tilehop::{Board, Content, Label, Position, Puzzle};
use tilehop_base::phrase;
use tilehop_common::failure::Result;

use crate::input_format::{BoardCount, CaseSource, InputFormat, PuzzleVisitor};
use crate::scanner::{Scanner, Thing, Wanted};

/// The problem's limits, which its own tests reach. A larger input is answered too.
const MAX_SIDE: usize = 30;
const MAX_QUERIES: usize = 500;
/// The smallest board of a generated case has room for a token to be walled in.
const MIN_SIDE: usize = 3;
/// Up to this share of a generated board is fixed. With more, hardly any query has a solution.
const MAX_FIXED_SHARE: f64 = 0.3;
/// This share of the cases of full size has the most queries, which tests a program's speed. The others have a few.
const LONG_CASE_SHARE: f64 = 0.1;
const FEW_QUERIES: usize = 4;

pub struct MarkedToken;

/// A board, and which of its cells are free.
struct Maze {
    board: Board,
    columns: usize,
    is_free: Vec<bool>,
}

impl Maze {
    fn query(&self, [blank, start, target]: [usize; 3]) -> Result<Puzzle> {
        let [marked, other] = [Label::new("X")?, Label::new("o")?].map(Content::Token);
        let filled = |content: &Content| -> Vec<Content> {
            self.is_free
                .iter()
                .map(|&is_free| if is_free { content.clone() } else { Content::Wall })
                .collect()
        };
        let mut first = filled(&other);
        let mut last = filled(&Content::Any);
        first[blank] = Content::Blank;
        first[start] = marked.clone();
        last[target] = marked;
        Ok(Puzzle::new(self.board.clone(), Position::new(first), Position::new(last))?)
    }

    /// A row and a column, which must be those of a free cell other than that of the `blank`.
    fn read_cell(&self, scanner: &mut Scanner, thing: Thing, blank: Option<usize>) -> Result<usize> {
        let rows = self.is_free.len() / self.columns;
        let columns = self.columns;
        let place = scanner.place();
        let row = scanner.number(&Wanted::Row { thing, rows }, 1..=rows)?;
        let column = scanner.number(&Wanted::Column { thing, columns }, 1..=columns)?;
        match (row - 1) * columns + column - 1 {
            cell if !self.is_free[cell] => {
                Err(scanner
                    .error(place, phrase!([thing], "{thing} is on a fixed cell", "{thing}在固定的格子上")))
            }
            cell if Some(cell) == blank => Err(scanner.error(
                place,
                phrase!([thing], "{thing} is on the blank's cell", "{thing}在空格所在的格子上"),
            )),
            cell => Ok(cell),
        }
    }
}

impl InputFormat for MarkedToken {
    fn read_all(&self, scanner: &mut Scanner, _: BoardCount, visit: PuzzleVisitor) -> Result<()> {
        let rows = scanner.number(&Wanted::Rows, 1..=usize::MAX)?;
        let columns = scanner.number(&Wanted::Columns, 1..=usize::MAX)?;
        let board = Board::grid(rows, columns)?;
        let queries = scanner.number(&Wanted::Queries, 0..=usize::MAX)?;
        let is_free = (0..board.cells()).map(|_| Ok(scanner.number(&Wanted::Bit, 0..=1)? == 1));
        let maze = Maze { is_free: is_free.collect::<Result<_>>()?, board, columns };
        for number in 1..=queries {
            let blank = maze.read_cell(scanner, Thing::Blank, None)?;
            let start = maze.read_cell(scanner, Thing::MarkedToken, Some(blank))?;
            visit(number, maze.query([blank, start, maze.read_cell(scanner, Thing::Target, None)?])?)?;
        }
        Ok(())
    }

    fn write_all(&self, puzzles: &[Puzzle], _: BoardCount) -> String {
        let Some((first, (rows, columns))) =
            puzzles.first().and_then(|first| Some((first, first.board().shape().rectangle()?)))
        else {
            return String::new();
        };
        let digits: Vec<&str> = first
            .start()
            .cells()
            .iter()
            .map(|content| if *content == Content::Wall { "0" } else { "1" })
            .collect();
        let board: String = digits.chunks(columns).map(|row| row.join(" ") + "\n").collect();
        let query = |puzzle: &Puzzle| {
            let start = puzzle.start().cells();
            let goal = puzzle.goal().cells();
            let target = goal.iter().position(|content| content.label().is_some());
            let find = |wanted: &Content| start.iter().position(|content| content == wanted);
            let cells = [find(&Content::Blank), target.and_then(|target| find(&goal[target])), target]
                .into_iter()
                .flatten();
            cells
                .map(|cell| format!("{} {}", cell / columns + 1, cell % columns + 1))
                .collect::<Vec<_>>()
                .join(" ")
                + "\n"
        };
        format!(
            "{rows} {columns} {}\n{board}{}",
            puzzles.len(),
            puzzles.iter().map(query).collect::<String>()
        )
    }

    fn case_source(&self, random: &mut ChaCha8Rng, size: f64) -> Result<CaseSource> {
        let is_long = size == 1.0 && random.random_bool(LONG_CASE_SHARE);
        let largest = MIN_SIDE + (size * (MAX_SIDE - MIN_SIDE) as f64) as usize;
        let [rows, columns] =
            [(); 2].map(|()| if is_long { MAX_SIDE } else { random.random_range(MIN_SIDE..=largest) });
        let fixed_share = random.random_range(0.0..MAX_FIXED_SHARE);
        // A query needs two free cells.
        let is_free: Vec<bool> =
            (0..rows * columns).map(|cell| cell < 2 || !random.random_bool(fixed_share)).collect();
        let free: Vec<usize> = (0..is_free.len()).filter(|&cell| is_free[cell]).collect();
        let maze = Maze { board: Board::grid(rows, columns)?, columns, is_free };
        let count = if is_long { MAX_QUERIES } else { random.random_range(1..=FEW_QUERIES) };
        let query = |_| {
            let pair: Vec<usize> = free.sample(random, 2).copied().collect();
            maze.query([pair[0], pair[1], free[random.random_range(0..free.len())]])
        };
        (0..count).map(query).collect::<Result<_>>().map(CaseSource::Drawn)
    }
}
