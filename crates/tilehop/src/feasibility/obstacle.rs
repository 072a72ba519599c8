//! What makes a puzzle unsolvable, in words that a student can check. Tokens are named by the
//! cells on which they start.

use tilehop_base::phrase;
use tilehop_base::words::{Coded, Listed, Noun, Phrase, Say, Word};

use super::parity::{self, OddToken};
use crate::error::CellPlace;
use crate::model::{Content, Puzzle};
use crate::outcome::Reason;

/// A list in a reason is cut short after this many items, so that the reason stays readable.
const MAX_LISTED_ITEMS: usize = 12;

/// Only `tokens` can ever fill `cells`, and they have too few of what the goal wants on `cell`.
pub(super) struct Shortage {
    pub cell: usize,
    pub has: usize,
    pub wants: usize,
    pub cells: Vec<usize>,
    pub tokens: Vec<usize>,
}

pub(super) enum Obstacle {
    /// No edge leaves the cells.
    CutOff(Shortage),
    /// The shortage holds whenever the blanks stand as in the goal.
    Confined(Shortage),
    /// This cell must change, but its component of the board has no blank.
    NoBlank(usize),
    /// These tokens are an odd number of swaps from the goal.
    Parity(Vec<OddToken>),
    CyclicOrder {
        tokens: Vec<usize>,
        cells: Vec<usize>,
    },
    Hexagon {
        cells: Vec<usize>,
    },
    /// Every choice of wildcards for the blanks fails, and this is why one does.
    WhereverBlanksEnd(Vec<usize>, Box<Obstacle>),
}

/// Why no way to fill the goal was found.
pub(super) enum Failure {
    Never(Obstacle),
    /// The effort or the time ran out.
    Unknown,
}

impl From<Obstacle> for Failure {
    fn from(obstacle: Obstacle) -> Self {
        Self::Never(obstacle)
    }
}

impl Obstacle {
    /// `board_cell` gives the board's number for each of the obstacle's cells.
    pub fn reason(&self, puzzle: &Puzzle, board_cell: &dyn Fn(usize) -> usize) -> Reason {
        Reason::new(Explainer { puzzle, board_cell }.explain(self).with_code(self.code()))
    }

    fn code(&self) -> &'static str {
        match self {
            Self::CutOff(_) => "cut-off",
            Self::Confined(_) => "confined",
            Self::NoBlank(_) => "no-blank",
            Self::Parity(_) => "parity",
            Self::CyclicOrder { .. } => "cyclic-order",
            Self::Hexagon { .. } => "hexagon",
            Self::WhereverBlanksEnd(_, obstacle) => obstacle.code(),
        }
    }
}

struct Explainer<'a> {
    puzzle: &'a Puzzle,
    board_cell: &'a dyn Fn(usize) -> usize,
}

impl Explainer<'_> {
    fn explain(&self, obstacle: &Obstacle) -> Phrase {
        match obstacle {
            Obstacle::CutOff(shortage) => phrase!(
                [area = self.area(&shortage.cells), lack = self.lack(shortage, false)],
                "no edge joins {area} to the rest of the board, so {lack}",
                "{area} 与棋盘的其余部分之间没有边，所以{lack}"
            ),
            Obstacle::NoBlank(cell) => phrase!(
                [place = self.place(*cell), token = self.token(*cell)],
                "no blank can get to {place}, so the token {token} stays there",
                "没有空格能到达{place}，所以棋子 {token} 只能留在那里"
            ),
            Obstacle::Confined(Shortage { cell, tokens, .. }) if tokens.len() == 1 => phrase!(
                [
                    place = self.place(*cell),
                    token = self.token(tokens[0]),
                    wanted = Word::new(self.wanted(*cell))
                ],
                "tokens have no room to pass each other at {place}: whenever the goal's blank cells are blank it \
                 holds the token {token}, and the token {wanted} can never take its place",
                "棋子在{place} 没有错身的余地：每当空格都在目标的位置，那里总是棋子 {token}，棋子 {wanted} 永远换不过去"
            ),
            Obstacle::Confined(shortage) => phrase!(
                [
                    area = self.area(&shortage.cells),
                    tokens = listed(&shortage.tokens, |cell| self.token(cell)),
                    lack = self.lack(shortage, true),
                ],
                "there are too few blanks for tokens to pass each other on the way to {area}: whenever the goal's \
                 blank cells are blank those hold the tokens {tokens} in some order, so {lack}",
                "空格太少，棋子在去{area} 的路上无法错身：每当空格都在目标的位置，那里总是棋子 {tokens} 的某种排列，所以{lack}"
            ),
            Obstacle::Parity(tokens) => parity::explain(tokens, self.puzzle, self.board_cell),
            Obstacle::CyclicOrder { tokens, cells } => phrase!(
                [
                    area = self.area(cells),
                    has = listed(tokens, |cell| self.token(cell)),
                    wants = listed(cells, |cell| Word::new(self.wanted(cell))),
                ],
                "tokens on a cycle cannot pass each other, so on {area} their cyclic order is always {has}, but the \
                 goal's is {wants}",
                "环上的棋子不能互相超越，所以在{area} 上，它们的环形顺序总是 {has}，目标却是 {wants}"
            ),
            Obstacle::Hexagon { cells } => phrase!(
                [area = self.area(cells)],
                "{area} form a hexagon whose centre joins two opposite corners; on that one board a blank can bring \
                 about only 120 of the 720 orders of six tokens, and the goal's is not among them",
                "{area} 构成一个六边形，其中心连着两个相对的顶点；唯独在这种棋盘上，六个棋子的 720 种排列只有 120 种能到达，目标不在其中"
            ),
            Obstacle::WhereverBlanksEnd(cells, obstacle) => phrase!(
                [area = self.area(cells), why = self.explain(obstacle)],
                "no way of filling the goal's wildcards can be reached; for one, with {area} blank, {why}",
                "无论怎样填目标里的 `?` 都无法到达；例如{area} 为空格时，{why}"
            ),
        }
    }

    fn place(&self, cell: usize) -> CellPlace {
        self.puzzle.board().describe_cell((self.board_cell)(cell))
    }

    fn token(&self, cell: usize) -> Word {
        Word::new(&self.puzzle.start().cells()[(self.board_cell)(cell)])
    }

    fn wanted(&self, cell: usize) -> &Content {
        &self.puzzle.goal().cells()[(self.board_cell)(cell)]
    }

    fn area(&self, cells: &[usize]) -> Phrase {
        let board = self.puzzle.board();
        let mut cells: Vec<usize> = cells.iter().map(|&cell| (self.board_cell)(cell)).collect();
        cells.sort_unstable();
        let noun =
            if cells.len() == 1 { phrase!("the cell", "格子") } else { phrase!("the cells", "格子") };
        let Some(columns) = board.columns() else {
            return phrase!(
                [noun, names = listed(&cells, |cell| board.cell_name(cell))],
                "{noun} {names}",
                "{noun} {names}"
            );
        };
        let names = listed(&cells, |cell| format!("({}, {})", cell / columns + 1, cell % columns + 1));
        phrase!([noun, names], "{noun} at (row, column) {names}", "{noun}（行, 列）{names}")
    }

    /// A token that is only confined `may_visit` its cell, but cannot end there.
    fn lack(&self, &Shortage { cell, has, wants, .. }: &Shortage, may_visit: bool) -> Phrase {
        let token = Word::new(self.wanted(cell));
        let place = self.place(cell);
        match (self.wanted(cell), has) {
            (Content::Blank, _) => phrase!(
                [blanks = Noun::Blank.count(wants), has],
                "the goal wants {blanks} there, and the start has {has}",
                "目标要求那里有 {blanks}，初始局面却有 {has} 个"
            ),
            (_, 0) if may_visit => {
                phrase!(
                    [token, place],
                    "the token {token} can never end on {place}",
                    "棋子 {token} 最终不可能停在{place}"
                )
            }
            (_, 0) => phrase!(
                [token, place],
                "the token {token} can never get to {place}",
                "棋子 {token} 永远到不了{place}"
            ),
            _ => phrase!(
                [wants, token, has],
                "the goal wants {wants} of the token {token} there, and only {has} can be",
                "目标要求那里有 {wants} 个棋子 {token}，却最多只能有 {has} 个"
            ),
        }
    }
}

fn listed<Name: Say + Send + Sync + 'static>(items: &[usize], name: impl Fn(usize) -> Name) -> Phrase {
    let names = Listed::new(items.iter().take(MAX_LISTED_ITEMS).map(|&item| name(item)));
    match items.len().saturating_sub(MAX_LISTED_ITEMS) {
        0 => phrase!([names], "{names}", "{names}"),
        more => phrase!([names, more], "{names} and {more} more", "{names} 及另外 {more} 个"),
    }
}
