//! A census as an SVG bar chart.

use std::fmt::Write;

use tilehop::Board;
use tilehop_base::words::{Grouped, Noun, Say};
use tilehop_common::words::describe;

use crate::colours::{FAINT_TEXT_COLOUR, TEXT_COLOUR};
use crate::geometry::{Point, short};
use crate::svg::{document, heading, text};

/// The width and height in pixels, which fit a notebook's cell.
const CHART_SIZE: Point = Point::new(800.0, 460.0);
/// The plot leaves room above it for the heading, and at its left and below it for the axes' labels.
const PLOT_TOP_LEFT: Point = Point::new(92.0, 84.0);
const PLOT_BOTTOM_RIGHT: Point = Point::new(772.0, 396.0);
/// This leaves each bar two pixels. With more distances, a bar stands for several and shows the greatest
/// count.
const MAX_BARS: usize = 340;

/// The positions at each distance.
pub fn chart(board: &Board, counts: &[u64], is_complete: bool) -> String {
    let depth = counts.len().saturating_sub(1) as u64;
    let total =
        Noun::Position.grouped(counts.iter().fold(0, |sum, &count| count.saturating_add(sum))).in_english();
    let moves = Noun::Move.count(depth).in_english();
    let title = if is_complete {
        format!("{total}; the farthest need {moves}")
    } else {
        format!("Incomplete: {total} within {moves}")
    };
    let ink = format!(r#"fill="{TEXT_COLOUR}""#);
    let faint = format!(r#"fill="{FAINT_TEXT_COLOUR}""#);
    let mut svg = heading(&title, &describe(board).in_english());

    let max_count = counts.iter().copied().max().unwrap_or(1).max(1);
    let step = round_step(max_count, 6);
    let plot = PLOT_BOTTOM_RIGHT - PLOT_TOP_LEFT;
    let ticks = max_count.div_ceil(step);
    let x = |distance: f64| PLOT_TOP_LEFT.x + plot.x * distance / counts.len() as f64;
    let y = |count: f64| PLOT_BOTTOM_RIGHT.y - plot.y * count / (ticks as f64 * step as f64);
    for count in (0..=ticks).map(|tick| tick as f64 * step as f64) {
        let _ = write!(
            svg,
            r##"<path d="M{}H{}" stroke="#e1e5ec"/>"##,
            Point::new(PLOT_TOP_LEFT.x, y(count)),
            PLOT_BOTTOM_RIGHT.x
        );
        svg += &text(
            &abridged(count, step),
            Point::new(PLOT_TOP_LEFT.x - 8.0, y(count)),
            13.0,
            &format!(r#"text-anchor="end" {faint}"#),
        );
    }
    let joined = counts.len().div_ceil(MAX_BARS).max(1);
    for (counts, first) in counts.chunks(joined).zip((0..).step_by(joined)) {
        let count = counts.iter().copied().max().unwrap_or(0);
        let pitch = x(counts.len() as f64) - PLOT_TOP_LEFT.x;
        let height = (PLOT_BOTTOM_RIGHT.y - y(count as f64)).max(1.0);
        let gap = if pitch > 4.0 { 0.08 * pitch } else { 0.0 };
        let _ = write!(
            svg,
            "\n<rect x=\"{:.2}\" y=\"{}\" width=\"{:.2}\" height=\"{}\" fill=\"#3f7fd0\"><title>{}: {}</title></rect>",
            x(first as f64) + gap,
            short(PLOT_BOTTOM_RIGHT.y - height),
            pitch - 2.0 * gap,
            short(height),
            Noun::Move.count(first).in_english(),
            Noun::Position.grouped(count).in_english()
        );
    }
    let _ = write!(
        svg,
        "\n<path d=\"M{PLOT_TOP_LEFT}V{}H{}\" fill=\"none\" stroke=\"{FAINT_TEXT_COLOUR}\"/>",
        PLOT_BOTTOM_RIGHT.y, PLOT_BOTTOM_RIGHT.x
    );
    for distance in (0..=depth).step_by(round_step(depth, 11) as usize) {
        let foot = Point::new(x(distance as f64 + 0.5), PLOT_BOTTOM_RIGHT.y);
        let _ = write!(svg, r#"<path d="M{foot}v5" stroke="{FAINT_TEXT_COLOUR}"/>"#);
        svg += &text(&Grouped::Exact(distance).in_english(), foot + Point::new(0.0, 16.0), 13.0, &faint);
    }
    let middle = PLOT_TOP_LEFT.between(PLOT_BOTTOM_RIGHT, 0.5);
    svg += &text("Moves from the goal", Point::new(middle.x, CHART_SIZE.y - 22.0), 15.0, &ink);
    svg += &text(
        "Positions",
        Point::default(),
        15.0,
        &format!(r#"transform="translate(24 {}) rotate(-90)" {ink}"#, middle.y),
    );
    document(CHART_SIZE, &title, &(svg + "\n"))
}

/// The least of 1, 2, 5, 10, 20... that cuts `range` into no more than `parts`.
fn round_step(range: u64, parts: u64) -> u64 {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    steps.find(|&step| range.div_ceil(step) <= parts).unwrap_or(u64::MAX)
}

/// "25,000", or "1.5M" where the `step` between labels is large.
fn abridged(count: f64, step: u64) -> String {
    let units = [(1e15, "P"), (1e12, "T"), (1e9, "G"), (1e6, "M")];
    match units.into_iter().find(|&(unit, _)| count > 0.0 && step as f64 >= unit / 5.0) {
        Some((unit, letter)) => format!("{}{letter}", short(count / unit)),
        None => Grouped::Exact(count as u64).in_english(),
    }
}
