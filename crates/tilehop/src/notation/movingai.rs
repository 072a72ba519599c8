//! The maps and scenarios of the MovingAI benchmarks (Sturtevant, 2012).

use std::sync::Arc;

use super::text::Excerpt;
use super::text::lexer::is_line_end;
use crate::error::{InputError, counted, quoted};
use crate::model::{Board, Content, Position, Puzzle};

/// Ground and swamp are cells. What is out of bounds, trees and water are walls.
const PASSABLE: &str = ".GS";
const IMPASSABLE: &str = "@OTW";
/// A row of a scenario has a bucket and the map's name, and then these.
const SCENARIO_FIELDS: [&str; 7] = ["width", "height", "start x", "start y", "goal x", "goal y", "length"];

#[derive(Clone, Debug)]
pub struct GridMap {
    pub board: Board,
    rows: usize,
    columns: usize,
    is_wall: Arc<[bool]>,
}

impl GridMap {
    pub fn read(text: &str) -> Result<Self, InputError> {
        let lines = Excerpt::whole(text).pieces(is_line_end).map(|line| line.trimmed());
        let (mut lines, mut size) = (lines.filter(|line| !line.is_empty()), [None; 2]);
        let header = "a MovingAI map begins with the lines `type octile`, `height N`, `width N` and `map`";
        let last = loop {
            let line = lines.next().ok_or_else(|| InputError::new(header))?;
            match line.to_ascii_lowercase().split_whitespace().take(3).collect::<Vec<_>>()[..] {
                ["map"] => break line,
                ["type", _] => {}
                [name @ ("height" | "width"), number] if size[usize::from(name == "width")].is_none() => {
                    let wanted = || line.error(format!("the {name} must be a whole number"));
                    size[usize::from(name == "width")] = Some(number.parse().map_err(|_| wanted())?);
                }
                _ => return Err(line.error(header)),
            }
        };
        let [Some(rows), Some(columns)] = size else { return Err(last.error(header)) };
        let (board, mut is_wall) = (Board::grid(rows, columns)?, Vec::new());
        for line in lines {
            if is_wall.len() == board.cells() {
                return Err(line.error(format!("the height is {rows}, but the map has more rows")));
            } else if let Some(other) =
                line.matches(|c| !PASSABLE.contains(c) && !IMPASSABLE.contains(c)).next()
            {
                let known = format!("one of `{PASSABLE}` for a cell or of `{IMPASSABLE}` for a wall");
                return Err(line.of(other).error(format!("{} is not {known}", quoted(other))));
            } else if line.len() != columns {
                return Err(line.error(format!(
                    "the width is {columns}, but this row has {}",
                    counted(line.len(), "cell")
                )));
            }
            is_wall.extend(line.chars().map(|c| IMPASSABLE.contains(c)));
        }
        if is_wall.len() < board.cells() {
            let found = counted(is_wall.len() / columns, "row");
            return Err(InputError::new(format!("the height is {rows}, but the map has {found}")));
        }
        Ok(Self { board, rows, columns, is_wall: is_wall.into() })
    }

    /// The map with nothing on it.
    pub fn empty(&self) -> Vec<Content> {
        self.is_wall.iter().map(|&is_wall| if is_wall { Content::Wall } else { Content::Blank }).collect()
    }

    /// Puts the walls on a position of the map's size. The error is a cell on which a token is in their place.
    pub fn add_walls(&self, position: &mut Position) -> Result<(), usize> {
        if position.cells().len() == self.is_wall.len() {
            for (cell, content) in
                position.cells_mut().iter_mut().enumerate().filter(|&(cell, _)| self.is_wall[cell])
            {
                std::mem::replace(content, Content::Wall).label().map_or(Ok(()), |_| Err(cell))?;
            }
        }
        Ok(())
    }

    /// The puzzle of a scenario's first rows, or of all, as tokens from 1.
    pub fn scenario(&self, text: &str, agents: Option<usize>) -> Result<Puzzle, InputError> {
        let is_version =
            |line: &Excerpt| line.trim_start_matches([' ', '"']).to_ascii_lowercase().starts_with("version");
        let mut lines = Excerpt::whole(text).filled_lines().peekable();
        lines.next_if(is_version);
        let (mut ends, mut found) = ([self.empty(), self.empty()], 0);
        for line in lines.take(agents.unwrap_or(usize::MAX)) {
            found += 1;
            for ((position, (cell, place)), verb) in
                ends.iter_mut().zip(self.agent(&line)?).zip(["starts", "ends"])
            {
                match std::mem::replace(&mut position[cell], Content::Token((found as u32).into())) {
                    Content::Blank => {}
                    Content::Token(other) => {
                        return Err(place.error(format!("agent {found} {verb} where agent {other} does")));
                    }
                    _ => return Err(place.error(format!("agent {found} {verb} on a wall of the map"))),
                }
            }
        }
        if agents == Some(0) {
            return Err(InputError::new("--agents must be at least 1"));
        } else if found == 0 {
            return Err(InputError::new("the scenario has no agents"));
        } else if found < agents.unwrap_or(found) {
            return Err(InputError::new(format!("the scenario has only {}", counted(found, "agent"))));
        }
        let [start, goal] = ends.map(Position::new);
        Puzzle::new(self.board.clone(), start, goal)
    }

    /// The cells on which the agent of `line` starts and ends, each with its place in the text.
    fn agent<'a>(&self, line: &Excerpt<'a>) -> Result<[(usize, Excerpt<'a>); 2], InputError> {
        // A spreadsheet may have written the length with a decimal comma.
        let separator = ['\t', ';', ','].into_iter().find(|&mark| line.contains(mark)).unwrap_or(' ');
        let fields =
            line.pieces(|c| c == separator).map(|field| field.of(field.as_str().trim().trim_matches('"')));
        let fields: Vec<Excerpt> = fields.filter(|field| !field.is_empty()).collect();
        let [_, _, width, height, x, y, goal_x, goal_y, _] = &fields[..] else {
            return Err(line.error(format!(
                "a row of a scenario has nine fields: bucket, map, {}",
                SCENARIO_FIELDS.join(", ")
            )));
        };
        let number = |field: &Excerpt, name: &str| {
            field.parse::<usize>().map_err(|_| {
                field.error(format!("the {name} must be a whole number, not {}", quoted(field.as_str())))
            })
        };
        let [width_name, height_name, names @ ..] = SCENARIO_FIELDS;
        let (rows, columns, size) =
            (self.rows, self.columns, (number(width, width_name)?, number(height, height_name)?));
        if size != (columns, rows) {
            let sizes =
                format!("{} wide and {} high, but the map is {columns} wide and {rows} high", size.0, size.1);
            return Err(width.error(format!("the scenario is for a map {sizes}")));
        }
        let cell = |x: &Excerpt<'a>, y: &Excerpt, names: &[&str]| {
            let (column, row, place) =
                (number(x, names[0])?, number(y, names[1])?, x.part(x.range.start..y.range.end));
            if column < columns && row < rows {
                Ok((row * columns + column, place))
            } else {
                Err(place.error("this is outside the map, whose x and y count from 0"))
            }
        };
        Ok([cell(x, y, &names)?, cell(goal_x, goal_y, &names[2..])?])
    }
}
