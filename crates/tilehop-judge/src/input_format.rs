//! How each problem writes a puzzle, and which puzzles it has.

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use tilehop::{Board, Content, InputError, Label, Position, Puzzle};
use tilehop_base::words::Word;
use tilehop_base::{message, phrase};
use tilehop_common::failure::Result;

use crate::scanner::{Scanner, Thing, Wanted};

/// How many puzzles one input holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BoardCount {
    One,
    /// The number of puzzles comes first.
    Counted,
    UntilTheEnd,
}

/// This is called with each puzzle of an input, and its number from 1.
pub type PuzzleVisitor<'a> = &'a mut dyn FnMut(usize, Puzzle) -> Result<()>;

/// A whole input.
pub trait InputFormat: Sync {
    fn read_all(&self, scanner: &mut Scanner, boards: BoardCount, visit: PuzzleVisitor) -> Result<()>;
    fn write_all(&self, puzzles: &[Puzzle], boards: BoardCount) -> String;
    /// Where the tests come from. `size` grows from 0 to 1, for problems whose boards vary.
    fn case_source(&self, random: &mut ChaCha8Rng, size: f64) -> Result<CaseSource>;

    fn has_input(&self) -> bool {
        true
    }
}

/// One puzzle of an input whose puzzles share nothing.
pub trait PuzzleFormat: Sync {
    const HAS_INPUT: bool = true;

    fn read(&self, scanner: &mut Scanner) -> Result<Puzzle>;
    fn write(&self, puzzle: &Puzzle) -> String;
    /// As [`InputFormat::case_source`].
    fn source(&self, random: &mut ChaCha8Rng, size: f64) -> Result<CaseSource>;
}

impl<F: PuzzleFormat> InputFormat for F {
    fn read_all(&self, scanner: &mut Scanner, boards: BoardCount, visit: PuzzleVisitor) -> Result<()> {
        let count = match boards {
            BoardCount::One => Some(1),
            BoardCount::Counted => Some(scanner.number(&Wanted::Boards, 0..=usize::MAX)?),
            BoardCount::UntilTheEnd => None,
        };
        let mut number = 0;
        while count.map_or(!scanner.is_at_end(), |count| number < count) {
            number += 1;
            visit(number, self.read(scanner)?)?;
        }
        Ok(())
    }

    fn write_all(&self, puzzles: &[Puzzle], boards: BoardCount) -> String {
        let count =
            if boards == BoardCount::Counted { format!("{}\n", puzzles.len()) } else { String::new() };
        puzzles.iter().fold(count, |input, puzzle| input + &self.write(puzzle))
    }

    fn case_source(&self, random: &mut ChaCha8Rng, size: f64) -> Result<CaseSource> {
        self.source(random, size)
    }

    fn has_input(&self) -> bool {
        F::HAS_INPUT
    }
}

pub enum CaseSource {
    /// A puzzle that starts at its goal. Any start with the same tokens is a test.
    Goal(Puzzle),
    /// Every test that there is.
    All(Vec<Puzzle>),
    /// The puzzles of one random input, for goals with wildcards, from which no start can be scrambled.
    Drawn(Vec<Puzzle>),
}

fn content(word: &str, blank: &str) -> Result<Content, InputError> {
    if word.trim().eq_ignore_ascii_case(blank.trim()) {
        Ok(Content::Blank)
    } else {
        Label::new(word).map(Content::Token)
    }
}

fn position<'a>(words: impl IntoIterator<Item = &'a str>, blank: &str) -> Result<Position, InputError> {
    words.into_iter().map(|word| content(word, blank)).collect::<Result<_, _>>().map(Position::new)
}

fn spelled(position: &Position, blank: &str) -> Vec<String> {
    position
        .cells()
        .iter()
        .map(|content| content.label().map_or_else(|| blank.into(), ToString::to_string))
        .collect()
}

fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.matches(|_| true)
}

/// The position of `words`, which must be the contents of `model` in some order.
fn rearranged(words: &[&str], model: &Position, blank: &str, scanner: &Scanner) -> Result<Position> {
    let mut left = model.cells().to_vec();
    for word in words {
        let found = content(word, blank).ok().filter(|content| model.cells().contains(content));
        match found.map(|content| left.iter().position(|other| *other == content)) {
            Some(Some(at)) => drop(left.swap_remove(at)),
            Some(None) => {
                return Err(scanner.error(
                    word,
                    phrase!([word = Word::new(word)], "there is one {word} too many", "多了一个 {word}"),
                ));
            }
            None => {
                let mut known = spelled(model, blank);
                known.sort_by_key(|word| (word.len(), word.clone()));
                known.dedup();
                return Err(scanner.unexpected(word, &Wanted::OneOf(known.iter().map(Word::new).collect())));
            }
        }
    }
    Ok(position(words.iter().copied(), blank)?)
}

fn solved(board: Board, goal: Position) -> Result<CaseSource> {
    Ok(CaseSource::Goal(Puzzle::new(board, goal.clone(), goal)?))
}

/// A rectangle of tiles.
pub struct Tiles {
    pub board: fn() -> Result<Board, InputError>,
    /// The goal's cells, with spaces between them and `.` for the blank.
    pub goal: &'static str,
    /// Whether the input gives another goal after the start.
    pub reads_goal: bool,
    pub blank: &'static str,
    pub format: TileFormat,
}

#[derive(Clone, Copy)]
pub enum TileFormat {
    /// On one line, with this between the cells.
    Line(&'static str),
    /// A line for each row, with this between its cells.
    Rows(&'static str),
    /// `[[1,2,3],[4,0,5]]`.
    Array,
}

impl Tiles {
    fn model(&self) -> Result<Position, InputError> {
        position(self.goal.split(' '), ".")
    }

    fn read_one(&self, board: &Board, scanner: &mut Scanner) -> Result<Position> {
        let mut words = Vec::new();
        while words.len() < board.cells() {
            match self.format {
                _ if self.blank == " " => words.extend(scanner.row(columns(board))?),
                TileFormat::Line("") | TileFormat::Rows("") => words.push(scanner.character(&Wanted::Cell)?),
                _ => words.push(scanner.word(&Wanted::Cell)?),
            }
        }
        rearranged(&words, &self.model()?, self.blank, scanner)
    }

    fn write_one(&self, board: &Board, position: &Position) -> String {
        let words = spelled(position, self.blank);
        let rows = |gap: &str| words.chunks(columns(board)).map(|row| row.join(gap)).collect::<Vec<_>>();
        match self.format {
            TileFormat::Line(gap) => words.join(gap) + "\n",
            TileFormat::Rows(gap) => rows(gap).join("\n") + "\n",
            TileFormat::Array => format!("[[{}]]\n", rows(",").join("],[")),
        }
    }
}

fn columns(board: &Board) -> usize {
    board.shape().rectangle().map_or(board.cells(), |(_, columns)| columns)
}

impl PuzzleFormat for Tiles {
    fn read(&self, scanner: &mut Scanner) -> Result<Puzzle> {
        let board = (self.board)()?;
        let start = self.read_one(&board, scanner)?;
        let goal = if self.reads_goal { self.read_one(&board, scanner)? } else { self.model()? };
        Ok(Puzzle::new(board, start, goal)?)
    }

    fn write(&self, puzzle: &Puzzle) -> String {
        let goal = self.reads_goal.then(|| self.write_one(puzzle.board(), puzzle.goal()));
        self.write_one(puzzle.board(), puzzle.start()) + &goal.unwrap_or_default()
    }

    fn source(&self, random: &mut ChaCha8Rng, size: f64) -> Result<CaseSource> {
        let mut goal = self.model()?.cells().to_vec();
        if self.reads_goal && size > 0.0 {
            goal.shuffle(random);
        }
        solved((self.board)()?, Position::new(goal))
    }
}

/// Two cards change places on 2x3, and the rest may end anywhere.
pub struct Cards;

impl Cards {
    const TILES: Tiles = Tiles {
        board: || Board::grid(2, 3),
        goal: "A B * * * .",
        reads_goal: false,
        blank: " ",
        format: TileFormat::Rows(""),
    };

    fn puzzle(start: Position) -> Result<Puzzle> {
        let wanted = |word: &String| match &word[..] {
            "A" => content("B", " "),
            "B" => content("A", " "),
            _ => Ok(Content::Any),
        };
        let goal = spelled(&start, " ").iter().map(wanted).collect::<Result<_, _>>()?;
        Ok(Puzzle::new((Self::TILES.board)()?, start, Position::new(goal))?)
    }
}

impl PuzzleFormat for Cards {
    fn read(&self, scanner: &mut Scanner) -> Result<Puzzle> {
        Self::puzzle(Self::TILES.read(scanner)?.start().clone())
    }

    fn write(&self, puzzle: &Puzzle) -> String {
        Self::TILES.write(puzzle)
    }

    fn source(&self, _: &mut ChaCha8Rng, _: f64) -> Result<CaseSource> {
        let start = |code: usize| {
            let mut words = vec!["*"; 3];
            for (at, word) in [(code % 4, "A"), (code / 4 % 5, "B"), (code / 20, " ")] {
                words.insert(at, word);
            }
            Self::puzzle(position(words, " ")?)
        };
        (0..4 * 5 * 6).map(start).collect::<Result<_>>().map(CaseSource::All)
    }
}

/// Black and white frogs in a line of cups. One leaps over up to two others.
pub struct Frogs;

impl Frogs {
    /// A leap over two frogs is a move of three cups.
    const REACH: usize = 3;
    /// The longest line in a generated case, as in the problem's own tests.
    const MAX_CUPS: usize = 15;
}

impl PuzzleFormat for Frogs {
    fn read(&self, scanner: &mut Scanner) -> Result<Puzzle> {
        let start = scanner.word(&Wanted::Thing(Thing::Start))?;
        let goal = scanner.word(&Wanted::Thing(Thing::Goal))?;
        if let Some(other) = characters(start).find(|cup| !["W", "B", "*"].contains(cup)) {
            return Err(scanner.unexpected(other, &Wanted::Cup));
        } else if start.matches('*').count() != 1 {
            return Err(scanner.error(
                start,
                phrase!("exactly one cup must be empty, as `*`", "必须恰有一个空杯子，写作 `*`"),
            ));
        } else if goal.chars().count() != start.len() {
            return Err(scanner.unexpected(goal, &Wanted::Cups(start.len())));
        }
        let board = Board::line(start.len(), Self::REACH)?;
        let start = position(characters(start), "*")?;
        let goal = rearranged(&characters(goal).collect::<Vec<_>>(), &start, "*", scanner)?;
        Ok(Puzzle::new(board, start, goal)?)
    }

    fn write(&self, puzzle: &Puzzle) -> String {
        [puzzle.start(), puzzle.goal()].map(|position| spelled(position, "*").concat() + "\n").concat()
    }

    fn source(&self, random: &mut ChaCha8Rng, size: f64) -> Result<CaseSource> {
        let cups = 3 + (size * (Self::MAX_CUPS - 3) as f64).round() as usize;
        let mut goal: Vec<&str> = (1..cups).map(|_| if random.random() { "W" } else { "B" }).collect();
        // The farthest starts are those of frogs that are sorted by colour.
        if random.random() {
            goal.sort_unstable();
        }
        goal.insert(random.random_range(0..cups), "*");
        solved(Board::line(cups, Self::REACH)?, position(goal, "*")?)
    }
}

/// Eight grasshoppers reverse their order on a ring of nine plates. There is no input.
pub struct Grasshoppers;

impl PuzzleFormat for Grasshoppers {
    const HAS_INPUT: bool = false;

    fn read(&self, _: &mut Scanner) -> Result<Puzzle> {
        let [start, goal] = ["012345678", "087654321"].map(|plates| position(characters(plates), "0"));
        Ok(Puzzle::new(Board::ring(9, 2)?, start?, goal?)?)
    }

    fn write(&self, _: &Puzzle) -> String {
        String::new()
    }

    fn source(&self, _: &mut ChaCha8Rng, _: f64) -> Result<CaseSource> {
        Ok(CaseSource::All(vec![self.read(&mut Scanner::new(""))?]))
    }
}

/// Edges between the vertices 1 to 9, and then the vertex of each of the tokens 1 to 8.
pub struct OnGraph;

impl OnGraph {
    const GOAL: [u32; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 0];
}

impl PuzzleFormat for OnGraph {
    fn read(&self, scanner: &mut Scanner) -> Result<Puzzle> {
        let count = scanner.number(&Wanted::Edges, 0..=36)?;
        let mut vertex = || scanner.number(&Wanted::Vertex, 1..=9).map(|vertex| vertex - 1);
        let mut edges = Vec::new();
        let mut start = [0; 9];
        for number in 1..=count {
            if let (a, b) = *edges.push_mut((vertex()?, vertex()?))
                && a == b
            {
                let vertex = a + 1;
                return Err(message!(
                    "bad-input",
                    [number, vertex],
                    "edge {number} joins the vertex {vertex} to itself",
                    "第 {number} 条边把顶点 {vertex} 连到了它自己"
                )
                .into());
            }
        }
        for token in 1..=8 {
            let at = vertex()?;
            if let other @ 1.. = std::mem::replace(&mut start[at], token) {
                return Err(message!(
                    "bad-input",
                    [other = other.to_string(), token = token.to_string(), vertex = at + 1],
                    "the tokens {other} and {token} are both on the vertex {vertex}",
                    "棋子 {other} 和 {token} 都在顶点 {vertex} 上"
                )
                .into());
            }
        }
        Ok(Puzzle::new(
            Board::from_edges(9, &edges)?,
            Position::from_numbers(&start),
            Position::from_numbers(&Self::GOAL),
        )?)
    }

    fn write(&self, puzzle: &Puzzle) -> String {
        let edges: Vec<String> =
            puzzle.board().edges().map(|(a, b)| format!("{} {}\n", a + 1, b + 1)).collect();
        let vertex =
            |token: &Content| puzzle.start().cells().iter().take_while(|&other| other != token).count() + 1;
        let vertices: Vec<String> =
            puzzle.goal().cells()[..8].iter().map(|token| vertex(token).to_string()).collect();
        format!("{}\n{}{}\n", edges.len(), edges.concat(), vertices.join(" "))
    }

    fn source(&self, random: &mut ChaCha8Rng, size: f64) -> Result<CaseSource> {
        let mut edges: Vec<(usize, usize)> = (0..9).flat_map(|b| (0..b).map(move |a| (a, b))).collect();
        edges.shuffle(random);
        // Sparse graphs have the long solutions, and the unsolvable starts.
        let count = if random.random_bool(0.7) {
            random.random_range(9..=14)
        } else {
            random.random_range(0..=6 + (30.0 * size) as usize)
        };
        solved(Board::from_edges(9, &edges[..count])?, Position::from_numbers(&Self::GOAL))
    }
}
