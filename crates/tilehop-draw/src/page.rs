//! A solution, or the moves of a review, as one web page that needs nothing else.
//!
//! Users' text reaches the page only as escaped markup, and as JSON in an attribute. The script never
//! writes markup.

use std::collections::HashMap;

use serde::Serialize;
use tilehop::{Move, Puzzle};
use tilehop_base::words::Say;
use tilehop_common::words::describe;

use crate::scene::{Places, Scene, StepPath};
use crate::svg::{Painter, escape};
use crate::{AnswerSummary, DrawError, PictureKind};

const TEMPLATE: &str = include_str!("page/page.html");
const STYLES: [&str; 2] = [include_str!("page/theme.css"), include_str!("page/player.css")];
/// The modules of the script, each after those that it imports. The site imports all but the last.
const MODULES: [&str; 7] = [
    include_str!("page/words.js"),
    include_str!("page/board.js"),
    include_str!("page/controls.js"),
    include_str!("page/keys.js"),
    include_str!("page/history.js"),
    include_str!("page/player.js"),
    include_str!("page/page.js"),
];
/// The page lists every move, so with this many it already takes tens of megabytes.
const MAX_PAGE_MOVES: usize = 10_000_000;

/// What `page/page.js` plays. Each different slide is one of the `routes`, and a move is its number there.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ReplayJson<'a> {
    places: &'a Places,
    routes: Vec<Vec<StepPath>>,
    moves: Vec<usize>,
    reaches_goal: bool,
    distances: &'a [Option<u64>],
    wasted: &'a [usize],
}

/// A page that plays the solution.
pub fn page(puzzle: &Puzzle, summary: AnswerSummary) -> Result<String, DrawError> {
    let moves = summary.moves_for(puzzle, PictureKind::Page, MAX_PAGE_MOVES)?;
    let painter = Painter::new(puzzle);
    let scene = Scene::of(&painter, puzzle.start(), puzzle.goal());
    let mut numbers = HashMap::new();
    let mut routes = Vec::new();
    let number = |slide| {
        *numbers.entry(slide).or_insert_with(|| {
            routes.push(<[Move]>::iter(slide).map(|&step| StepPath::of(&painter, step)).collect());
            routes.len() - 1
        })
    };
    let replay = ReplayJson {
        places: &scene.places,
        moves: moves.map(number).collect(),
        routes,
        reaches_goal: summary.reaches_goal(puzzle),
        distances: summary.review.map_or(&[], |review| review.distances),
        wasted: summary.review.map_or(&[], |review| review.wasted),
    };
    let replay = serde_json::to_string(&replay).map_err(DrawError::failed)?;
    let fill = |name: &str| match name {
        "style" => STYLES.concat(),
        "script" => script(),
        "verdict" => escape(&summary.verdict(puzzle)),
        "status" => if summary.is_proven(puzzle) { "proven" } else { "unproven" }.into(),
        "board" => escape(&describe(puzzle.board()).in_english()),
        "view" => scene.view.clone(),
        "shape" => scene.shape.into(),
        "sizes" => scene.sizes.clone(),
        "start" => scene.start.clone(),
        "goal" => scene.goal.clone(),
        "replay" => escape(&replay),
        _ => unreachable!("the template has no field `{name}`"),
    };
    Ok(filled(TEMPLATE, fill))
}

/// The modules as one, so each import must be a line of its own, and no two may define the same name.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}

/// `template` with the value of each `%%field%%`. It takes one pass, so that a value is never taken for a field.
pub(crate) fn filled(template: &str, value: impl Fn(&str) -> String) -> String {
    let parts = template.split("%%").enumerate();
    parts
        .map(|(index, part)| if index % 2 == 0 { part.into() } else { value(part) })
        .collect::<Vec<String>>()
        .concat()
}
