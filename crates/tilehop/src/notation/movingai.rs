//! The maps and scenarios of the MovingAI benchmarks (Sturtevant, 2012).

use std::sync::Arc;

use super::text::Excerpt;
use super::text::lexer::is_line_end;
use crate::error::{InputError, MapFault, Word};
use crate::model::{Board, Content, Position, Puzzle};

/// Ground and swamp are cells. What is out of bounds, trees and water are walls.
const PASSABLE: &str = ".GS";
const IMPASSABLE: &str = "@OTW";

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
        let mut lines = lines.filter(|line| !line.is_empty());
        let mut size = [None; 2];

        let last = loop {
            let line = lines.next().ok_or_else(|| InputError::new(MapFault::NoHeader))?;
            match line.to_ascii_lowercase().split_whitespace().take(3).collect::<Vec<_>>()[..] {
                ["map"] => break line,
                ["type", _] => {}
                [name @ ("height" | "width"), number] if size[usize::from(name == "width")].is_none() => {
                    let field = if name == "width" { "width" } else { "height" };
                    let wanted = || line.error(MapFault::NotNumber { field, text: Word::new(number) });
                    size[usize::from(name == "width")] = Some(number.parse().map_err(|_| wanted())?);
                }
                _ => return Err(line.error(MapFault::NoHeader)),
            }
        };
        let [Some(rows), Some(columns)] = size else { return Err(last.error(MapFault::NoHeader)) };
        let board = Board::grid(rows, columns)?;
        let mut is_wall = Vec::new();
        for line in lines {
            if is_wall.len() == board.cells() {
                return Err(line.error(MapFault::TooManyRows { height: rows }));
            } else if let Some(other) =
                line.matches(|c| !PASSABLE.contains(c) && !IMPASSABLE.contains(c)).next()
            {
                let fault =
                    MapFault::NotTerrain { text: Word::new(other), cells: PASSABLE, walls: IMPASSABLE };
                return Err(line.of(other).error(fault));
            } else if line.len() != columns {
                return Err(line.error(MapFault::RowLength { width: columns, cells: line.len() }));
            }
            is_wall.extend(line.chars().map(|c| IMPASSABLE.contains(c)));
        }
        if is_wall.len() < board.cells() {
            return Err(InputError::new(MapFault::TooFewRows {
                height: rows,
                rows: is_wall.len() / columns,
            }));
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
        let mut ends = [self.empty(), self.empty()];
        let mut found = 0;
        for line in lines.take(agents.unwrap_or(usize::MAX)) {
            found += 1;
            for ((position, (cell, place)), is_start) in
                ends.iter_mut().zip(self.agent(&line)?).zip([true, false])
            {
                match std::mem::replace(&mut position[cell], Content::Token((found as u32).into())) {
                    Content::Blank => {}
                    Content::Token(other) => {
                        return Err(place.error(MapFault::SharedCell {
                            agent: found,
                            is_start,
                            other: other.to_string(),
                        }));
                    }
                    _ => return Err(place.error(MapFault::OnWall { agent: found, is_start })),
                }
            }
        }
        if agents == Some(0) {
            return Err(InputError::new(MapFault::NoAgentsWanted));
        } else if found == 0 {
            return Err(InputError::new(MapFault::NoAgents));
        } else if found < agents.unwrap_or(found) {
            return Err(InputError::new(MapFault::TooFewAgents { agents: found }));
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
            return Err(line.error(MapFault::FieldCount));
        };
        let number = |text: &Excerpt, field: &'static str| {
            text.parse::<usize>().map_err(|_| text.error(MapFault::NotNumber { field, text: text.shown() }))
        };
        let place = width;
        let width = number(width, "width")?;
        let height = number(height, "height")?;
        if width != self.columns || height != self.rows {
            return Err(place.error(MapFault::OtherMap {
                width,
                height,
                map_width: self.columns,
                map_height: self.rows,
            }));
        }
        let cell = |x: &Excerpt<'a>, y: &Excerpt, [x_name, y_name]: [&'static str; 2]| {
            let column = number(x, x_name)?;
            let row = number(y, y_name)?;
            let place = x.part(x.range.start..y.range.end);
            if column < width && row < height {
                Ok((row * width + column, place))
            } else {
                Err(place.error(MapFault::Outside))
            }
        };
        Ok([cell(x, y, ["start x", "start y"])?, cell(goal_x, goal_y, ["goal x", "goal y"])?])
    }
}
