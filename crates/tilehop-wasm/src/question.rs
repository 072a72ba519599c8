//! From a request to its puzzle. Each step adds to the `notes` what the command would print as notes.

use anyhow::{Context, Result, anyhow, bail};
use tilehop::unstable::with_seen_graph;
use tilehop::{Letters, Notation, Puzzle};
use tilehop_common::arguments::{self, letters_named};
use tilehop_common::games;

use crate::request::Request;

impl Request {
    pub fn letters(&self) -> Result<Letters> {
        self.text("letters").map_or(Ok(Letters::Tile), letters_named).map_err(|why| anyhow!(why))
    }

    /// The reader of positions on the board.
    pub fn notation(&self, notes: &mut Vec<String>) -> Result<Notation> {
        let mut notation = Notation::new().with_unweighted(self.flag("unweighted")?);
        if self.flag("seen")? {
            notation = with_seen_graph(notation);
        }
        if let Some(kind) = self.parsed("board")? {
            notation = notation.with_kind(kind);
        }
        if let Some(metric) = self.parsed("metric")? {
            notation = notation.with_metric(metric);
        }
        if let Some(weights) = self.parsed("weights")? {
            notation = notation.with_weights(weights);
        }
        if let Some(size) = self.parsed("size")? {
            notation = notation.with_size(size);
        }
        if let Some(reach) = self.parsed("reach")? {
            notation = notation.with_reach(reach);
        }
        if let Some(blank) = self.text("blank") {
            notation = notation.with_blank(blank);
        }
        if let Some(format) = self.parsed("graphFormat")? {
            notation = notation.with_graph_format(format);
        }
        if let Some(graph) = self.text("graph") {
            notation = notation.with_graph(graph).context("graph")?;
            notes.extend(notation.take_notes().iter().map(|note| format!("graph: {note}")));
        }
        match self.text("map") {
            Some(map) => notation.with_map(map).context("map"),
            None => Ok(notation),
        }
    }

    /// The puzzle, once any moves of `after` are made.
    pub fn puzzle(&self, notes: &mut Vec<String>) -> Result<Puzzle> {
        let (mut notation, goal, after) = (self.notation(notes)?, self.text("goal"), self.text("after"));
        let puzzle = match (self.text("start"), self.text("scenario")) {
            (Some(start), _) => arguments::puzzle(&mut notation, start, goal).map_err(Into::into),
            (None, Some(scenario)) => notation.scenario(scenario, self.parsed("agents")?).context("scenario"),
            (None, None) if after.is_some() => notation.solved(goal).map_err(Into::into),
            (None, None) => bail!("give a start, such as \"1 2 3/4 5 6/7 0 8\""),
        };
        // How the start was read may be what explains an error.
        notes.extend(notation.take_notes());
        let puzzle = puzzle?;
        let Some(moves) = after else { return Ok(puzzle) };
        games::after(&puzzle, moves, self.letters()?).context("--after")
    }

    /// The puzzle that starts at the goal.
    pub fn solved(&self, notes: &mut Vec<String>) -> Result<Puzzle> {
        let mut notation = self.notation(notes)?;
        let puzzle = notation.solved(self.text("goal"));
        notes.extend(notation.take_notes());
        Ok(puzzle?)
    }
}
