//! A solution as an SVG of numbered steps.

use std::collections::HashMap;
use std::fmt::Write;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use tilehop::{Content, Move, Puzzle};
use tilehop_base::words::Say;
use tilehop_common::words::{describe, way};

use crate::colours::TEXT_COLOUR;
use crate::geometry::{CELL, Point};
use crate::svg::{Painter, document, heading, text};
use crate::text_size::text_width;
use crate::words::{brief, cut};
use crate::{AnswerSummary, DrawError, PictureKind};

/// A strip of more moves is too long to read; the page is for those.
const MAX_STRIP_MOVES: usize = 300;
/// The most cells in all the steps together. Each is an element of the SVG, so this bounds the size of the
/// file.
const MAX_STRIP_CELLS: usize = 100_000;
/// A cell is drawn between these sizes, in pixels.
const MIN_STRIP_CELL: f64 = 30.0;
const MAX_STRIP_CELL: f64 = 40.0;
/// Rows of steps are about this wide.
const STRIP_WIDTH: f64 = 1100.0;
/// The space, in pixels, around the strip, between steps, for the heading, and for each caption.
const STRIP_MARGIN: f64 = 20.0;
const PANEL_GAP: f64 = 18.0;
const STRIP_HEADING_HEIGHT: f64 = 62.0;
const PANEL_CAPTION_HEIGHT: f64 = 24.0;

/// One position, the steps of the move that is made from it, and its caption.
struct Panel<'a> {
    cells: Vec<&'a Content>,
    slide: &'a [Move],
    caption: String,
}

/// Each position of the solution with its next move marked, and then the goal.
pub fn strip(puzzle: &Puzzle, summary: AnswerSummary) -> Result<String, DrawError> {
    if summary.moves.is_none() {
        return Ok(ends(puzzle, &summary.verdict(puzzle)));
    }
    let moves = summary.moves_for(
        puzzle,
        PictureKind::Strip,
        MAX_STRIP_MOVES.min(MAX_STRIP_CELLS / puzzle.board().cells()),
    )?;
    let mut cells: Vec<&Content> = puzzle.start().cells().iter().collect();
    let mut steps = Vec::<Panel>::new();
    for (slide, number) in moves.zip(1..) {
        let caption = format!(
            "Move {number}: {} {}{}",
            brief(cells[slide[slide.len() - 1].from()]),
            cut(&way(puzzle.board(), slide).in_english(), 22),
            summary.mark(number)
        );
        steps.push(Panel { cells: cells.clone(), slide, caption });
        for step in slide.iter() {
            cells.swap(step.from(), step.to());
        }
    }
    steps.push(Panel { cells, slide: &[], caption: summary.ending(puzzle).into() });
    Ok(draw_panels(puzzle, &summary.verdict(puzzle), &steps))
}

/// The area that the cells alone take in a [`strip`], which is known without making it.
#[cfg(feature = "files")]
pub(crate) fn least_pixels(puzzle: &Puzzle, summary: AnswerSummary) -> f64 {
    let panels = summary.moves.map_or(2, |moves| puzzle.slides(moves).count() + 1);
    (panels * puzzle.board().cells()) as f64 * MIN_STRIP_CELL * MIN_STRIP_CELL
}

/// The start beside the goal.
pub fn ends(puzzle: &Puzzle, title: &str) -> String {
    let steps = [(puzzle.start(), "Start"), (puzzle.goal(), "Goal")];
    draw_panels(
        puzzle,
        title,
        &steps.map(|(position, caption)| Panel {
            cells: position.cells().iter().collect(),
            slide: &[],
            caption: caption.into(),
        }),
    )
}

/// An SVG file with the panels in rows, below a heading.
fn draw_panels(puzzle: &Puzzle, title: &str, steps: &[Panel]) -> String {
    let painter = Painter::new(puzzle);
    let board = describe(puzzle.board()).in_english();
    let layout = &painter.layout;
    let scale =
        (200.0 / layout.size.x.min(layout.size.y)).clamp(MIN_STRIP_CELL / CELL, MAX_STRIP_CELL / CELL);
    let captions = steps.iter().map(|step| text_width(&step.caption, 11.5)).fold(0.0, f64::max);
    let pitch = Point::new(
        (layout.size.x * scale).max(captions) + PANEL_GAP,
        layout.size.y * scale + PANEL_CAPTION_HEIGHT + PANEL_GAP,
    );
    let rows = steps.len().div_ceil(((STRIP_WIDTH / pitch.x) as usize).max(2));
    let columns = steps.len().div_ceil(rows);

    // A notebook puts several pictures in one document, where ids must differ unless what they name is alike.
    let backdrop = painter.backdrop();
    let id = format!(
        "t{:x}",
        BuildHasherDefault::<DefaultHasher>::new().hash_one((
            &backdrop,
            puzzle.start().cells(),
            puzzle.goal().cells()
        )) >> 32
    );
    let mut numbers = HashMap::new();
    let mut definitions = format!(r#"<g id="{id}">{backdrop}</g>"#);
    let mut body = heading(title, &board);
    for (index, Panel { cells, slide, caption }) in steps.iter().enumerate() {
        let top = Point::new(
            STRIP_MARGIN + (index % columns) as f64 * pitch.x + (pitch.x - PANEL_GAP) / 2.0,
            STRIP_HEADING_HEIGHT + 8.0 + (index / columns) as f64 * pitch.y,
        );
        let origin =
            top + Point::new(-layout.size.x * scale / 2.0, PANEL_CAPTION_HEIGHT) - layout.corner * scale;
        let caption = text(
            caption,
            top + Point::new(0.0, PANEL_CAPTION_HEIGHT / 2.0),
            13.0,
            &format!(r#"fill="{TEXT_COLOUR}""#),
        );
        let _ = write!(
            body,
            "\n{caption}<g transform=\"translate({origin}) scale({scale:.4})\"><use xlink:href=\"#{id}\"/>"
        );
        for (&content, centre) in cells
            .iter()
            .zip(&layout.centres)
            .filter(|(content, _)| !matches!(content, Content::Blank | Content::Wall))
        {
            let unused = numbers.len();
            let number = *numbers.entry(content).or_insert_with(|| {
                let _ = write!(definitions, "\n<g id=\"{id}-{unused}\">{}</g>", painter.piece(content));
                unused
            });
            let _ = write!(body, r##"<use xlink:href="#{id}-{number}" transform="translate({centre})"/>"##);
        }
        let _ = write!(body, "{}</g>", painter.hint(slide));
    }
    let width =
        (columns as f64 * pitch.x - PANEL_GAP).max(text_width(title, 19.0)).max(text_width(&board, 12.0));
    let size = Point::new(width + 2.0 * STRIP_MARGIN, STRIP_HEADING_HEIGHT + 8.0 + rows as f64 * pitch.y);
    document(size, &format!("{board}: {title}"), &format!("<defs>{definitions}</defs>\n{body}\n"))
}
