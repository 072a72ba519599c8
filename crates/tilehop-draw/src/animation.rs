//! A solution as an animated GIF.

mod frames;

use std::collections::HashMap;

use resvg::tiny_skia::Pixmap;
use tilehop::{Cancel, Content, Puzzle};

use self::frames::Frames;
use crate::colours::{FAINT_TEXT_COLOUR, TEXT_COLOUR};
use crate::geometry::{CELL, Point};
use crate::raster::{Picture, Rasteriser, SPARE_BYTES, stamp};
use crate::svg::{Painter, text};
use crate::text_size::text_width;
use crate::{AnswerSummary, DrawError, PictureKind};

/// A GIF cannot be paused or skipped through, and one of this many moves already plays for ten minutes.
const MAX_GIF_MOVES: usize = 1000;
/// The longer side of a board is given this many pixels, unless its cells would be too large or too small.
const USUAL_BOARD_PIXELS: f64 = 300.0;
/// A board with a longer side than this would not fit on a screen.
const MAX_BOARD_PIXELS: f64 = 1000.0;
/// A cell is smaller than this only where the board would exceed [`MAX_BOARD_PIXELS`].
const USUAL_CELL_PIXELS: f64 = 46.0;
/// In a smaller cell a label cannot be read.
const MIN_CELL_PIXELS: f64 = 20.0;
/// This keeps a board of few cells from being enlarged out of proportion to its captions.
const MAX_CELL_PIXELS: f64 = 90.0;
/// The space, in pixels, beside the board, above it for the heading, and below it for the caption.
const GIF_MARGIN: f64 = 12.0;
const GIF_HEADING_HEIGHT: f64 = 34.0;
const GIF_CAPTION_HEIGHT: f64 = 32.0;
/// The frames in which a moving token is between two cells.
const SLIDE_FRAMES: usize = 5;
/// How long each kind of frame is shown, in hundredths of a second.
const SLIDE_DELAY: u16 = 4;
const POSITION_DELAY: u16 = 40;
const START_DELAY: u16 = 120;
const GOAL_DELAY: u16 = 250;

/// Four bytes in each of five bitmaps: the backdrop, the tokens' sprites, the position, this frame and the last.
const HELD_BYTES_PER_PIXEL: f64 = 20.0;
/// The frames of one move add a byte to the file for each so many pixels, at most. They are mostly transparent.
const PIXELS_PER_BYTE_OF_MOVE: f64 = 40.0;

/// A GIF that plays the solution in a loop, unless it would take more than so much `memory`, or `cancel` is set meanwhile.
pub fn animation(
    puzzle: &Puzzle,
    summary: AnswerSummary,
    memory: u64,
    cancel: &Cancel,
) -> Result<Picture, DrawError> {
    let moves = Vec::from_iter(summary.moves_for(puzzle, PictureKind::Gif, MAX_GIF_MOVES)?);
    let painter = Painter::new(puzzle);
    let title = summary.verdict(puzzle);
    let layout = &painter.layout;
    let longest = layout.size.x.max(layout.size.y) / CELL;
    let cell = (USUAL_BOARD_PIXELS / longest)
        .clamp(USUAL_CELL_PIXELS, MAX_CELL_PIXELS)
        .min(MAX_BOARD_PIXELS / longest)
        .floor();
    if cell < MIN_CELL_PIXELS {
        return Err(DrawError::TooLarge(PictureKind::Gif));
    }
    let scale = cell / CELL;
    let board = layout.size * (cell / CELL);
    let size = Point::new(
        board.x.max(text_width(&title, 14.0)) + 2.0 * GIF_MARGIN,
        GIF_HEADING_HEIGHT + board.y + GIF_CAPTION_HEIGHT,
    );
    let bytes_per_pixel = HELD_BYTES_PER_PIXEL + moves.len() as f64 / PIXELS_PER_BYTE_OF_MOVE;
    if size.x * size.y * bytes_per_pixel > memory as f64 + SPARE_BYTES {
        return Err(DrawError::TooLarge(PictureKind::GifInMemory));
    }
    let origin = Point::new((size.x - board.x) / 2.0, GIF_HEADING_HEIGHT) - layout.corner * scale;
    let origin = Point::new(origin.x.round(), origin.y.round());
    let on_board = |svg: &str| format!(r#"<g transform="translate({origin}) scale({scale})">{svg}</g>"#);

    let check = || if cancel.is_cancelled() { Err(DrawError::Cancelled) } else { Ok(()) };
    let mut rasteriser = Rasteriser::new();
    let heading = text(
        &title,
        Point::new(size.x / 2.0, GIF_HEADING_HEIGHT / 2.0 + 2.0),
        15.0,
        &format!(r#"font-weight="bold" fill="{TEXT_COLOUR}""#),
    );
    let mut backdrop = rasteriser.blank(size)?;
    backdrop.fill(resvg::tiny_skia::Color::WHITE);
    rasteriser.draw(&(heading + &on_board(&painter.backdrop())), &mut backdrop)?;
    let mut sprites = HashMap::new();
    let reach = (cell / 2.0).ceil();
    for content in puzzle.start().cells().iter().filter(|content| content.label().is_some()) {
        if !sprites.contains_key(content) {
            check()?;
            let mut sprite = rasteriser.blank(Point::new(reach, reach) * 2.0)?;
            let piece = format!(
                r#"<g transform="translate({reach} {reach}) scale({scale})">{}</g>"#,
                painter.piece(content)
            );
            rasteriser.draw(&piece, &mut sprite)?;
            sprites.insert(content, sprite);
        }
    }
    let put = |content: &Content, centre: Point, picture: &mut Pixmap| {
        if let Some(sprite) = sprites.get(content) {
            stamp(sprite, origin + centre * scale - Point::new(reach, reach), picture);
        }
    };

    let mut cells: Vec<&Content> = puzzle.start().cells().iter().collect();
    let mut frames = Frames::default();
    for (made, slide) in moves.iter().copied().map(Some).chain([None]).enumerate() {
        let mut still = backdrop.clone();
        let staying = cells
            .iter()
            .zip(&layout.centres)
            .enumerate()
            .filter(|&(cell, _)| slide.into_iter().flatten().all(|step| step.from() != cell));
        for (_, (content, &centre)) in staying {
            put(content, centre, &mut still);
        }
        let caption = match slide {
            Some(_) => format!("move {} of {}{}", made + 1, moves.len(), summary.mark(made + 1)),
            None => summary.ending(puzzle).to_lowercase(),
        };
        let caption = text(
            &caption,
            Point::new(size.x / 2.0, size.y - GIF_CAPTION_HEIGHT / 2.0 - 2.0),
            14.0,
            &format!(r#"fill="{FAINT_TEXT_COLOUR}""#),
        );
        rasteriser.draw(&caption, &mut still)?;
        let Some(slide) = slide else {
            frames.add(&still, GOAL_DELAY)?;
            break;
        };
        for frame in 0..=SLIDE_FRAMES {
            check()?;
            let mut picture = still.clone();
            let share = frame as f64 / (SLIDE_FRAMES + 1) as f64;
            for step in slide {
                let route = layout.route(step.from(), step.to());
                put(cells[step.from()], route.at(share * share * (3.0 - 2.0 * share)), &mut picture);
            }
            if frame == 0 {
                rasteriser.draw(&on_board(&painter.hint(slide)), &mut picture)?;
            }
            let delay = match (made, frame) {
                (0, 0) => START_DELAY,
                (_, 0) => POSITION_DELAY,
                _ => SLIDE_DELAY,
            };
            frames.add(&picture, delay)?;
        }
        for step in slide.iter() {
            cells.swap(step.from(), step.to());
        }
    }
    Ok(Picture { bytes: frames.finish()?, missing: rasteriser.missing })
}
