//! Why a file is no MovingAI map, or no scenario for it.

use derive_more::Display;

use crate::error::words::{Word, counted};

#[derive(Clone, Debug, PartialEq, Eq, Display)]
pub(crate) enum MapFault {
    #[display("a MovingAI map begins with the lines `type octile`, `height N`, `width N` and `map`")]
    NoHeader,
    #[display("the {field} must be a whole number, not {text}")]
    NotNumber { field: &'static str, text: Word },
    #[display("the height is {height}, but the map has more rows")]
    TooManyRows { height: usize },
    #[display("the height is {height}, but the map has {}", counted(*rows, "row"))]
    TooFewRows { height: usize, rows: usize },
    #[display("the width is {width}, but this row has {}", counted(*cells, "cell"))]
    RowLength { width: usize, cells: usize },
    #[display("{text} is not one of `{cells}` for a cell or of `{walls}` for a wall")]
    NotTerrain { text: Word, cells: &'static str, walls: &'static str },
    #[display("a scenario needs its map")]
    NoMap,
    #[display(
        "a row of a scenario has nine fields: bucket, map, width, height, start x, start y, goal x, goal y, length"
    )]
    FieldCount,
    #[display(
        "the scenario is for a map {width} wide and {height} high, but the map is {map_width} wide and {map_height} high"
    )]
    OtherMap { width: usize, height: usize, map_width: usize, map_height: usize },
    #[display("this is outside the map, whose x and y count from 0")]
    Outside,
    #[display("agent {agent} {} where agent {other} does", verb(*is_start))]
    SharedCell { agent: usize, is_start: bool, other: String },
    #[display("agent {agent} {} on a wall of the map", verb(*is_start))]
    OnWall { agent: usize, is_start: bool },
    #[display("--agents must be at least 1")]
    NoAgentsWanted,
    #[display("the scenario has no agents")]
    NoAgents,
    #[display("the scenario has only {}", counted(*agents, "agent"))]
    TooFewAgents { agents: usize },
}

fn verb(is_start: bool) -> &'static str {
    if is_start { "starts" } else { "ends" }
}
