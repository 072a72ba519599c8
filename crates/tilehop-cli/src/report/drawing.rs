//! Positions drawn for a person.

use tilehop::{Board, Position, Puzzle};
use tilehop_common::status::Finding;
use tilehop_draw::words::describe;
use unicode_width::UnicodeWidthStr;

/// Drawings stand side by side while they fit in this many columns.
const PAGE_WIDTH: usize = 100;
/// What separates drawings that stand side by side.
pub const GAP: &str = "    ";

/// What the board is, then the start beside the goal.
pub fn puzzle(puzzle: &Puzzle) -> String {
    titled(puzzle.board(), &[("start", puzzle.start()), ("goal", puzzle.goal())])
}

/// The same, and where the moves of a `finding` end if that is not the goal.
pub fn finding(puzzle: &Puzzle, finding: &Finding) -> String {
    let title = if finding.status == "illegal" { "after the legal moves" } else { "after the moves" };
    let end = finding.end.as_ref().filter(|_| finding.holds == Some(false)).map(|end| (title, end));
    let positions: Vec<_> =
        [("start", puzzle.start()), ("goal", puzzle.goal())].into_iter().chain(end).collect();
    titled(puzzle.board(), &positions)
}

/// What the board is, then each position under its title.
pub fn titled(board: &Board, positions: &[(&str, &Position)]) -> String {
    let drawing = match board.shape().rectangle() {
        Some((_, columns)) => rectangles(positions, columns),
        None => lists(positions, board),
    };
    format!("{}\n\n{drawing}", describe(board))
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

fn rectangles(positions: &[(&str, &Position)], columns: usize) -> String {
    let lists: Vec<_> = positions.iter().map(|(_, position)| words(position)).collect();
    let width = widest(&lists);
    let block = |((title, _), words): (&(&str, _), &Vec<String>)| -> Vec<String> {
        [title.to_string()]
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
fn lists(positions: &[(&str, &Position)], board: &Board) -> String {
    let names = (0..board.cells()).map(|cell| board.cell_name(cell)).collect();
    let lists: Vec<_> =
        [names].into_iter().chain(positions.iter().map(|(_, position)| words(position))).collect();
    let titles: Vec<_> = ["cell"].into_iter().chain(positions.iter().map(|&(title, _)| title)).collect();
    let (width, margin) = (widest(&lists), titles.iter().map(|title| title.len()).max().unwrap_or(0));
    let per_row = ((PAGE_WIDTH - margin - 2) / (width + 1)).max(1);
    let fold = |first: usize| -> String {
        let row = |(title, words): (&&str, &Vec<String>)| {
            format!("{title:margin$}  {}\n", aligned(words[first..].iter().take(per_row), width))
        };
        titles.iter().zip(&lists).map(row).collect()
    };
    (0..board.cells()).step_by(per_row).map(fold).collect::<Vec<_>>().join("\n")
}
