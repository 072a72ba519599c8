//! Positions drawn for a person.

use tilehop::{Board, Position, Puzzle};
use tilehop_base::say;
use tilehop_base::words::Wording;
use tilehop_common::games::{CheckStatus, Finding};
use tilehop_common::words::describe;
use unicode_width::UnicodeWidthStr;

/// Drawings stand side by side while they fit in this many columns.
const PAGE_WIDTH: usize = 100;
/// What separates drawings that stand side by side.
pub const GAP: &str = "    ";

pub fn start_title(wording: Wording) -> String {
    say!(wording, "start", "初始")
}

pub fn goal_title(wording: Wording) -> String {
    say!(wording, "goal", "目标")
}

/// What the board is, then the start beside the goal.
pub fn puzzle(puzzle: &Puzzle, wording: Wording) -> String {
    titled(puzzle.board(), &ends(puzzle, wording), wording)
}

/// The same, and where the moves of a `finding` end if that is not the goal.
pub fn finding(puzzle: &Puzzle, finding: &Finding, wording: Wording) -> String {
    let title = match finding.status {
        CheckStatus::Illegal => say!(wording, "after the legal moves", "走完合法的几步后"),
        _ => say!(wording, "after the moves", "走完后"),
    };
    let end = finding.end.as_ref().filter(|_| finding.status.holds() == Some(false)).map(|end| (title, end));
    let positions: Vec<_> = ends(puzzle, wording).into_iter().chain(end).collect();
    titled(puzzle.board(), &positions, wording)
}

fn ends(puzzle: &Puzzle, wording: Wording) -> [(String, &Position); 2] {
    [(start_title(wording), puzzle.start()), (goal_title(wording), puzzle.goal())]
}

/// What the board is, then each position under its title.
pub fn titled(board: &Board, positions: &[(String, &Position)], wording: Wording) -> String {
    let drawing = match board.shape().rectangle() {
        Some((_, columns)) => rectangles(positions, columns),
        None => lists(positions, board, wording),
    };
    format!("{}\n\n{drawing}", wording.of(&describe(board)))
}

fn words(position: &Position) -> Vec<String> {
    position.cells().iter().map(ToString::to_string).collect()
}

/// `word` at the right of a field. One long label must not widen every field without limit.
pub fn field(word: &str, width: usize) -> String {
    " ".repeat(width.min(PAGE_WIDTH).saturating_sub(word.width())) + word
}

/// The same, at the left.
pub fn padded(word: &str, width: usize) -> String {
    word.to_owned() + &" ".repeat(width.min(PAGE_WIDTH).saturating_sub(word.width()))
}

/// `rows` in aligned columns. Those for which `is_left` holds are text, and the others numbers.
pub fn table(rows: &[Vec<String>], is_left: impl Fn(usize) -> bool) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|word| word.width()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..columns).map(width).collect();
    let line = |row: &Vec<String>| {
        let cell = |(column, word): (usize, &String)| {
            if is_left(column) { padded(word, widths[column]) } else { field(word, widths[column]) }
        };
        row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

fn aligned<'a>(words: impl Iterator<Item = &'a String>, width: usize) -> String {
    words.map(|word| field(word, width)).collect::<Vec<_>>().join(" ")
}

fn widest(lists: &[Vec<String>]) -> usize {
    lists.iter().flatten().map(|word| word.width()).max().unwrap_or(1)
}

fn rectangles(positions: &[(String, &Position)], columns: usize) -> String {
    let lists: Vec<_> = positions.iter().map(|(_, position)| words(position)).collect();
    let width = widest(&lists);
    let block = |((title, _), words): (&(String, _), &Vec<String>)| -> Vec<String> {
        [title.clone()]
            .into_iter()
            .chain(words.chunks(columns).map(|row| aligned(row.iter(), width)))
            .collect()
    };
    let blocks: Vec<_> = positions.iter().zip(&lists).map(block).collect();
    let widths: Vec<_> = blocks.chunks(1).map(widest).collect();
    if widths.iter().map(|width| width + GAP.len()).sum::<usize>() > PAGE_WIDTH {
        return blocks.iter().map(|block| block.join("\n") + "\n").collect::<Vec<_>>().join("\n");
    }
    let line = |row: usize| {
        let padded = |(block, width): (&Vec<String>, &usize)| {
            block[row].clone() + &" ".repeat(width - block[row].width())
        };
        blocks.iter().zip(&widths).map(padded).collect::<Vec<_>>().join(GAP).trim_end().to_owned() + "\n"
    };
    (0..blocks[0].len()).map(line).collect()
}

/// A row for the cells' names and one for each position, wrapped at the width of the page.
fn lists(positions: &[(String, &Position)], board: &Board, wording: Wording) -> String {
    let names = (0..board.cells()).map(|cell| board.cell_name(cell)).collect();
    let lists: Vec<_> =
        [names].into_iter().chain(positions.iter().map(|(_, position)| words(position))).collect();
    let cell = say!(wording, "cell", "格子");
    let titles: Vec<_> = [&cell].into_iter().chain(positions.iter().map(|(title, _)| title)).collect();
    let width = widest(&lists);
    let margin = titles.iter().map(|title| title.width()).max().unwrap_or(0);
    let per_row = ((PAGE_WIDTH - margin - 2) / (width + 1)).max(1);
    let fold = |first: usize| -> String {
        let row = |(title, words): (&&String, &Vec<String>)| {
            format!("{}  {}\n", padded(title, margin), aligned(words[first..].iter().take(per_row), width))
        };
        titles.iter().zip(&lists).map(row).collect()
    };
    (0..board.cells()).step_by(per_row).map(fold).collect::<Vec<_>>().join("\n")
}
