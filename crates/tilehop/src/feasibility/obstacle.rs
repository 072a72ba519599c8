//! What makes a puzzle unsolvable, in words that a student can check. Tokens are named by the
//! cells on which they start.

use super::parity::{self, OddToken};
use crate::error::{counted, quoted};
use crate::model::{Content, Puzzle};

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
    /// Every choice of open cells for the blanks fails, and this is why one does.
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
    pub fn explain(&self, puzzle: &Puzzle, board_cell: &dyn Fn(usize) -> usize) -> String {
        let place = |cell: usize| puzzle.board().describe_cell(board_cell(cell));
        let token = |cell: usize| quoted(&puzzle.start().cells()[board_cell(cell)]);
        let wanted = |cell: usize| &puzzle.goal().cells()[board_cell(cell)];
        let area = |cells: &[usize]| {
            let mut cells: Vec<usize> = cells.iter().map(|&cell| board_cell(cell)).collect();
            cells.sort_unstable();
            let name = |cell: usize| match puzzle.board().shape().rectangle() {
                Some((_, columns)) => format!("({}, {})", cell / columns + 1, cell % columns + 1),
                None => puzzle.board().cell_name(cell),
            };
            let heading = if puzzle.board().shape().rectangle().is_some() { " at (row, column)" } else { "" };
            format!("the cell{}{heading} {}", if cells.len() == 1 { "" } else { "s" }, listed(&cells, name))
        };
        let lack = |&Shortage { cell, has, wants, .. }: &Shortage| match (wanted(cell), has) {
            (Content::Blank, _) => {
                format!("the goal wants {} there, and the start has {has}", counted(wants, "blank"))
            }
            (label, 0) => format!("the token {} can never get to {}", quoted(label), place(cell)),
            (label, _) => {
                format!("the goal wants {wants} of the token {} there, and only {has} can be", quoted(label))
            }
        };
        match self {
            Self::CutOff(shortage @ Shortage { cells, .. }) => {
                format!("no edge joins {} to the rest of the board, so {}", area(cells), lack(shortage))
            }
            Self::NoBlank(cell) => {
                format!("no blank can get to {}, so the token {} stays there", place(*cell), token(*cell))
            }
            Self::Confined(Shortage { cell, tokens, .. }) if tokens.len() == 1 => format!(
                "tokens have no room to pass each other at {}: whenever the goal's blank cells are blank it holds the \
                 token {}, and the token {} can never take its place",
                place(*cell),
                token(tokens[0]),
                quoted(wanted(*cell))
            ),
            Self::Confined(shortage) => format!(
                "there are too few blanks for tokens to pass each other on the way to {}: whenever the goal's blank \
                 cells are blank those hold the tokens {} in some order, so {}",
                area(&shortage.cells),
                listed(&shortage.tokens, token),
                lack(shortage).replace("never get to", "never end on")
            ),
            Self::Parity(tokens) => parity::explain(tokens, puzzle, board_cell),
            Self::CyclicOrder { tokens, cells } => format!(
                "tokens on a cycle cannot pass each other, so on {} their cyclic order is always {}, but the goal's is {}",
                area(cells),
                listed(tokens, token),
                listed(cells, |cell| quoted(wanted(cell)))
            ),
            Self::Hexagon { cells } => format!(
                "{} form a hexagon whose centre joins two opposite corners; on that one board a blank can bring about \
                 only 120 of the 720 orders of six tokens, and the goal's is not among them",
                area(cells)
            ),
            Self::WhereverBlanksEnd(cells, obstacle) => format!(
                "no way of filling the goal's open cells can be reached; for one, with {} blank, {}",
                area(cells),
                obstacle.explain(puzzle, board_cell)
            ),
        }
    }
}

fn listed(items: &[usize], name: impl Fn(usize) -> String) -> String {
    let names: Vec<String> = items.iter().take(MAX_LISTED_ITEMS).map(|&item| name(item)).collect();
    match items.len() - names.len() {
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}
