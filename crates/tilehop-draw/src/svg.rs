//! The pieces of SVG that every picture is made of. Their colours are attributes, which any program
//! can show; their classes let the page restyle them.

use std::fmt::Write;

use tilehop::{Content, Move, Position, Puzzle, Shape};
use unicode_width::UnicodeWidthStr;

use crate::colours::{ACCENT, Colours, FAINT_TEXT_COLOUR, TEXT_COLOUR};
use crate::geometry::{CELL, Point, short};
use crate::layout::BoardLayout;
use crate::text_size::{NAME_SIZE, name, text_width};
use crate::words::cut;

/// A picture embeds no font, so it names those that common systems have.
const FONTS: &str = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif";
const CHINESE_FONTS: &str =
    "'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', 'WenQuanYi Micro Hei', sans-serif";
/// Half the width of a token.
const TOKEN_RADIUS: f64 = 0.45 * CELL;

/// `text` as it must be written in XML or HTML, between tags or in quotes, to stay text.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            _ if tilehop_base::words::is_unprintable(c) || matches!(c, '\u{fffe}' | '\u{ffff}') => {
                escaped.push('\u{fffd}')
            }
            _ => escaped.push(c),
        }
    }
    escaped
}

/// Text whose middle is at `centre`, unless `attributes` anchor it otherwise.
pub fn text(words: &str, centre: Point, size: f64, attributes: &str) -> String {
    let x = short(centre.x);
    let y = short(centre.y + 0.35 * size);
    let size = short(size);
    let fonts = if words.width() > words.chars().count() {
        format!(r#" font-family="{CHINESE_FONTS}""#)
    } else {
        String::new()
    };
    format!(r#"<text x="{x}" y="{y}" font-size="{size}"{fonts} {attributes}>{}</text>"#, escape(words))
}

/// What stands at the top left of a document: its title, and below that what the board is.
pub fn heading(title: &str, board: &str) -> String {
    text(
        title,
        Point::new(20.0, 28.0),
        20.0,
        &format!(r#"text-anchor="start" font-weight="bold" fill="{TEXT_COLOUR}""#),
    ) + &text(
        board,
        Point::new(20.0, 50.0),
        13.0,
        &format!(r#"text-anchor="start" fill="{FAINT_TEXT_COLOUR}""#),
    )
}

/// A whole SVG file, on white.
pub fn document(size: Point, title: &str, body: &str) -> String {
    let width = size.x.ceil();
    let height = size.y.ceil();
    let title = escape(title);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="{FONTS}" text-anchor="middle">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="#ffffff"/>
{body}</svg>
"##
    )
}

/// The size that a [`document`] was given.
#[cfg(feature = "files")]
pub fn size_of_document(document: &str) -> Option<Point> {
    let (_, rest) = document.split_once("viewBox=\"0 0 ")?;
    let (width, height) = rest.split('"').next()?.split_once(' ')?;
    Some(Point::new(width.parse().ok()?, height.parse().ok()?))
}

/// Draws the board, the tokens and the moves of one puzzle.
pub struct Painter<'a> {
    pub layout: BoardLayout<'a>,
    puzzle: &'a Puzzle,
    colours: Colours<'a>,
    has_tiles: bool,
    /// The size of the labels, except those that need to be smaller still.
    font_size: f64,
}

impl<'a> Painter<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let shape = puzzle.board().shape();
        let colours = Colours::new(puzzle.start(), matches!(shape, Shape::Knight { .. }));
        let has_tiles = matches!(shape, Shape::Grid { .. } | Shape::Torus { .. });
        let mut painter =
            Self { layout: BoardLayout::new(puzzle.board()), puzzle, colours, has_tiles, font_size: 27.0 };
        let labels = puzzle.start().cells().iter().filter_map(Content::label);
        painter.font_size =
            labels.map(|label| painter.fitting_size(&label.to_string())).fold(27.0, f64::min).max(18.0);
        painter
    }

    fn fitting_size(&self, label: &str) -> f64 {
        self.font_size.min(if self.has_tiles { 1.7 } else { 1.55 } * TOKEN_RADIUS / text_width(label, 1.0))
    }

    /// A tile or a disc.
    fn shape(&self, centre: Point, half: f64, attributes: &str) -> String {
        let x = short(centre.x);
        let y = short(centre.y);
        if self.has_tiles {
            return square(centre, half, 0.26 * half, attributes);
        }
        format!(r#"<circle cx="{x}" cy="{y}" r="{}" {attributes}/>"#, short(half))
    }

    /// The board without its tokens.
    pub fn backdrop(&self) -> String {
        let layout = &self.layout;
        let board = self.layout.board;
        let mut svg = if board.shape().rectangle().is_some() { self.frame() } else { self.edges() };
        let columns = board.shape().rectangle().map(|(_, columns)| columns);
        for (cell, (&centre, content)) in layout.centres.iter().zip(self.puzzle.start().cells()).enumerate() {
            let is_wall = *content == Content::Wall;
            svg += &match columns {
                Some(_) if is_wall && !self.has_tiles => square(centre, CELL / 2.0, 0.0, r##"class="wall" fill="#59606e""##),
                _ if is_wall => self.shape(centre, TOKEN_RADIUS, r##"class="wall" fill="#59606e""##),
                Some(_) if self.has_tiles => self.shape(centre, TOKEN_RADIUS, r##"class="cell" fill="#eef1f5""##),
                Some(columns) if (cell / columns + cell % columns) % 2 == 0 => {
                    square(centre, CELL / 2.0, 0.0, r##"fill="#f1e3c6""##)
                }
                Some(_) => square(centre, CELL / 2.0, 0.0, r##"fill="#c4a27a""##),
                None => self.shape(
                    centre,
                    TOKEN_RADIUS - 1.5,
                    r##"class="plate" fill="#f4f6f9" stroke="#a9b1bf" stroke-width="1.5" stroke-dasharray="5 4""##,
                ),
            };
        }
        for (cell, place) in layout.name_places().into_iter().enumerate() {
            svg += &text(
                &name(board, cell),
                place,
                NAME_SIZE,
                &format!(r#"class="name" fill="{FAINT_TEXT_COLOUR}""#),
            );
        }
        svg
    }

    /// The frame around a rectangular board. A torus has stubs where its edges leave and come back.
    fn frame(&self) -> String {
        let board = self.layout.board;
        let centres = &self.layout.centres;
        let reach = CELL / 2.0 + 4.0;
        let mut stubs = String::new();
        for (a, b) in board.edges().filter(|_| matches!(board.shape(), Shape::Torus { .. })) {
            let way = (centres[a] - centres[b]).unit() * (0.8 * CELL);
            if self.layout.route(a, b).0.len() == 2 {
                let _ = write!(stubs, "M{}l{way}M{}l{}", centres[a], centres[b], way * -1.0);
            }
        }
        let Point { x: width, y: height } = centres[centres.len() - 1] + Point::new(reach, reach) * 2.0;
        let (class, fill) = if self.has_tiles { ("tray", "#d3d9e2") } else { ("rim", "#8a6b48") };
        let stubs =
            if stubs.is_empty() { stubs } else { line(&stubs, r#"stroke-width="3" stroke-dasharray="4 3""#) };
        format!(
            r#"{stubs}<rect class="{class}" x="-{reach}" y="-{reach}" width="{width}" height="{height}" rx="{}" fill="{fill}"/>"#,
            if self.has_tiles { 11 } else { 4 }
        )
    }

    fn edges(&self) -> String {
        let is_jump = |&(a, b): &(usize, usize)| match self.layout.board.shape() {
            Shape::Ring { cells, .. } => b - a != 1 && b - a != cells - 1,
            shape => matches!(shape, Shape::Line { .. }) && b - a != 1,
        };
        let (jumps, steps): (Vec<_>, Vec<_>) = self.layout.drawn_edges().into_iter().partition(is_jump);
        let path = |edges: &[(usize, usize)]| {
            edges.iter().map(|&(a, b)| self.layout.route(a, b).path()).collect::<String>()
        };
        let kinds = [(jumps, r#"stroke-width="1.5""#), (steps, r#"stroke-width="3""#)];
        kinds
            .iter()
            .filter(|(edges, _)| !edges.is_empty())
            .map(|(edges, width)| line(&path(edges), width))
            .collect()
    }

    /// A token or a wildcard, around the origin. Other contents are part of the backdrop.
    pub fn piece(&self, content: &Content) -> String {
        let origin = Point::default();
        let half = if matches!(self.layout.board.shape(), Shape::Knight { .. }) {
            TOKEN_RADIUS - 3.0
        } else {
            TOKEN_RADIUS
        };
        match content {
            Content::Token(label) => {
                let (fill, ink) = self.colours.of(label);
                let words = cut(&label.to_string(), 24);
                let body = self.shape(
                    origin,
                    half,
                    &format!(r#"fill="{fill}" stroke="{ink}" stroke-opacity="0.5""#),
                );
                body + &text(
                    &words,
                    origin,
                    self.fitting_size(&words),
                    &format!(r#"font-weight="bold" fill="{ink}""#),
                )
            }
            Content::Any => text("?", origin, 24.0, &format!(r#"class="name" fill="{FAINT_TEXT_COLOUR}""#)),
            _ => String::new(),
        }
    }

    /// Every piece of `position`, in its place.
    pub fn pieces(&self, position: &Position) -> String {
        let pieces = position.cells().iter().map(|content| self.piece(content)).enumerate();
        let placed = |(cell, piece): (usize, String)| {
            format!(
                r#"<g class="token" data-cell="{cell}" transform="translate({})">{piece}</g>"#,
                self.layout.centres[cell]
            )
        };
        pieces.filter(|(_, piece)| !piece.is_empty()).map(placed).collect()
    }

    /// The outline that marks the token that moves next, around the origin.
    pub fn outline(&self) -> String {
        self.shape(
            Point::default(),
            TOKEN_RADIUS,
            &format!(r#"class="accent" fill="none" stroke="{ACCENT}" stroke-width="4""#),
        )
    }

    /// An arrow with this path data.
    pub fn arrow(path: &str) -> String {
        format!(
            r#"<path class="accent" d="{path}" fill="none" stroke="{ACCENT}" stroke-width="4" stroke-linecap="round" stroke-linejoin="round"/>"#
        )
    }

    /// The outline of each token of a `slide`, and the arrow into its blank, in their places.
    pub fn hint(&self, slide: &[Move]) -> String {
        let outline = |step: &Move| {
            format!(
                r#"<g transform="translate({})">{}</g>"#,
                self.layout.centres[step.from()],
                self.outline()
            )
        };
        let arrow = |step: &Move| Self::arrow(&self.layout.route(step.from(), step.to()).arrow());
        slide.iter().map(outline).chain(slide.first().map(arrow)).collect()
    }
}

fn square(centre: Point, half: f64, rounding: f64, attributes: &str) -> String {
    let x = short(centre.x - half);
    let y = short(centre.y - half);
    let side = short(2.0 * half);
    let rounding = short(rounding);
    format!(r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="{rounding}" {attributes}/>"#)
}

fn line(path: &str, attributes: &str) -> String {
    format!(r##"<path class="edge" d="{path}" fill="none" stroke="#b4bcc9" {attributes}/>"##)
}
