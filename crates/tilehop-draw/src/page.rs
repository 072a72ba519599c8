//! A solution, or the moves of a review, as one web page that needs nothing else.
//!
//! Users' text reaches the page only as escaped markup, and as JSON in an attribute. The script never
//! writes markup.

use std::collections::HashMap;

use serde_json::json;
use tilehop::{Move, Puzzle};

use crate::geometry::{CELL, Point, short};
use crate::svg::{Painter, escape};
use crate::words::{describe, way};
use crate::{AnswerSummary, DrawError};

const TEMPLATE: &str = include_str!("page/page.html");
/// The page lists every move, so with this many it already takes tens of megabytes.
const MAX_PAGE_MOVES: usize = 10_000_000;

/// A page that plays the solution.
pub fn page(puzzle: &Puzzle, summary: AnswerSummary) -> Result<String, DrawError> {
    let (moves, painter) = (summary.moves_for(puzzle, "a page", MAX_PAGE_MOVES)?, Painter::new(puzzle));
    let (layout, backdrop, pair) =
        (&painter.layout, painter.backdrop(), |point: Point| [short(point.0), short(point.1)]);
    let (mut numbers, mut routes) = (HashMap::new(), Vec::new());
    let step = |step: &Move| {
        let route = layout.route(step.from(), step.to());
        let legs: Vec<_> = route.0.iter().map(|leg| leg.map(pair)).collect();
        json!([step.from(), step.to(), legs, route.arrow()])
    };
    let number = |slide| {
        *numbers.entry(slide).or_insert_with(|| {
            routes.push(json!([way(puzzle.board(), slide), Vec::from_iter(<[Move]>::iter(slide).map(step))]));
            routes.len() - 1
        })
    };
    let moves = json!(moves.map(number).collect::<Vec<usize>>()).to_string();
    let centres: Vec<_> = layout.centres.iter().copied().map(pair).collect();
    let fill = |name: &str| match name {
        "style" => include_str!("page/page.css").into(),
        "script" => include_str!("page/page.js").into(),
        "verdict" => escape(&summary.verdict(puzzle)),
        "status" => if summary.is_proven(puzzle) { "proven" } else { "unproven" }.into(),
        "board" => escape(&describe(puzzle.board())),
        "view" => format!("{} {}", layout.corner, layout.size),
        "shape" if layout.size.0 > 2.0 * layout.size.1 => "wide".into(),
        "shape" if layout.size.0 > 6.5 * CELL => "large".into(),
        "shape" => "small".into(),
        "cells" => format!("{:.1}", layout.size.0 / CELL),
        "aspect" => format!("{:.4}", layout.size.0 / layout.size.1),
        "backdrop" => backdrop.clone(),
        "start" => painter.pieces(puzzle.start()),
        "goal" => painter.pieces(puzzle.goal()),
        "halo" => painter.outline(),
        "arrow" => Painter::arrow(""),
        "centres" => json!(centres).to_string(),
        "routes" => escape(&json!(routes).to_string()),
        "moves" => moves.clone(),
        "wasted" => json!(summary.review.map_or(&[][..], |review| review.wasted)).to_string(),
        "distances" => json!(summary.review.map_or(&[][..], |review| review.distances)).to_string(),
        "ending" => match summary.ending(puzzle) {
            "Goal" => "Goal reached",
            other => other,
        }
        .into(),
        _ => unreachable!("the template has no field `{name}`"),
    };
    Ok(filled(TEMPLATE, fill))
}

/// `template` with the value of each `%%field%%`. It takes one pass, so that a value is never taken for a field.
pub(crate) fn filled(template: &str, value: impl Fn(&str) -> String) -> String {
    let parts = template.split("%%").enumerate();
    parts
        .map(|(index, part)| if index % 2 == 0 { part.into() } else { value(part) })
        .collect::<Vec<String>>()
        .concat()
}
