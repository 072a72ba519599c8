//! `solve --steps`: every position of a solution, as many side by side as fit.

use anstyle::Style;
use tilehop::{Content, Metric, Move, Puzzle};
use tilehop_base::words::Wording;
use tilehop_common::words::{has_letters, way};
use unicode_width::UnicodeWidthStr;

use super::drawing::{GAP, field, start_title};

/// The columns that a row of steps may fill: the width of a standard terminal.
const STEPS_WIDTH: usize = 80;
/// How much longer a caption can be if it names a cell, as in "to row 10 column 10", and not a direction.
const CELL_NAME_WIDTH: usize = 15;
/// The style of the token that has just moved.
const MOVED: Style = Style::new().invert();

/// The text, a row of positions at a time. In each, the token that has just moved stands out.
pub fn rows<'a>(
    puzzle: &'a Puzzle,
    moves: &'a [Move],
    wording: Wording,
) -> impl Iterator<Item = String> + 'a {
    let board = puzzle.board();
    let mut cells = puzzle.start().cells().iter().collect::<Vec<&Content>>();
    let width = cells.iter().map(|content| content.to_string().width()).max().unwrap_or(1);
    let columns = board.shape().rectangle().map(|(_, columns)| columns);
    let steps = [None].into_iter().chain(puzzle.slides(moves).map(Some)).enumerate();
    // Each line of a position's drawing, with its width on the screen.
    let mut blocks = steps.map(move |(number, slide)| {
        let caption = slide.map_or_else(
            || start_title(wording),
            |slide| {
                for step in slide.iter() {
                    cells.swap(step.from(), step.to());
                }
                format!("{number}. {} {}", cells[slide[slide.len() - 1].to()], wording.of(&way(board, slide)))
            },
        );
        let columns = columns.unwrap_or(cells.len());
        let lines = cells.chunks(columns).zip((0..).step_by(columns)).map(|(row, first)| {
            let fields: Vec<String> = row.iter().map(|content| field(&content.to_string(), width)).collect();
            let styled = |(field, cell): (&String, usize)| match slide {
                Some(slide) if slide.iter().any(|step| step.to() == cell) => {
                    format!("{MOVED}{field}{MOVED:#}")
                }
                _ => field.clone(),
            };
            (fields.iter().zip(first..).map(styled).collect::<Vec<_>>().join(" "), fields.join(" ").width())
        });
        let caption = (caption.clone(), caption.width());
        [caption].into_iter().chain(lines).collect::<Vec<_>>()
    });
    // These are no narrower than their Chinese.
    let way_width = if puzzle.metric() == Metric::Multi { " right, 10 tokens".len() } else { " right".len() };
    let caption_width = moves.len().to_string().len() + ". ".len() + width + way_width;
    let pitch = columns.map_or(STEPS_WIDTH, |columns| {
        (columns * (width + 1) - 1).max(if has_letters(board) {
            caption_width
        } else {
            caption_width + CELL_NAME_WIDTH
        })
    });
    std::iter::from_fn(move || {
        let row: Vec<_> =
            blocks.by_ref().take(((STEPS_WIDTH + GAP.len()) / (pitch + GAP.len())).max(1)).collect();
        let padded =
            |(text, shown): &(String, usize)| text.clone() + &" ".repeat(pitch.saturating_sub(*shown));
        Some(match &row.first()?[..] {
            // Without rows, each position is one line, above the next.
            [(caption, _), (cells, _)] if columns.is_none() => format!("{cells}{GAP}{caption}\n"),
            first => (0..first.len()).fold("\n".into(), |text: String, line| {
                text + row.iter().map(|block| padded(&block[line])).collect::<Vec<_>>().join(GAP).trim_end()
                    + "\n"
            }),
        })
    })
}
