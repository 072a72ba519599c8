//! The heuristic for slides that needs no tables.
//!
//! A slide to the right takes at most one token across each boundary between two columns, and each token one cell. So
//! there are at least as many of them as tokens must cross any one boundary, and as any one token has cells to go.
//! The same holds in each of the four directions, and no slide counts in two.

use std::sync::Arc;

use super::afresh::Afresh;
use super::interface::IncrementalHeuristic;
use crate::model::GridPlace;
use crate::model::{ANY, BLANK, Colour, Cost, Task};

/// The effort of an estimate, for each cell.
const CELL_EFFORT: f64 = 6.0;

pub(super) fn heuristic(task: Task<'_>) -> impl IncrementalHeuristic {
    let mut crossings = CrossingBound::new(task);
    let has_one_blank = task.blanks().count() == 1;
    Afresh::new(task, CELL_EFFORT * task.cells() as f64, move |position| {
        let [down, across] = crossings.by_axis(position);
        // With one blank, the slides of a shortest solution go along rows and columns in turn.
        let in_turn = if has_one_blank { (2 * down.max(across)).saturating_sub(1) } else { 0 };
        (down + across).max(in_turn)
    })
}

/// The rows, or the columns, that a token may end in.
#[derive(Clone, Copy)]
struct EndSpan {
    first: u16,
    last: u16,
}

impl EndSpan {
    const ANYWHERE: Self = Self { first: 0, last: u16::MAX };
    const NOWHERE: Self = Self { first: u16::MAX, last: 0 };
}

/// The tokens that must go in one direction.
#[derive(Clone)]
struct Traffic {
    /// How many more of them cross each boundary than the one before it.
    rises: Vec<i32>,
    /// The most cells that one of them must go.
    longest: u16,
}

impl Traffic {
    fn clear(&mut self) {
        self.rises.fill(0);
        self.longest = 0;
    }

    /// Adds a token that crosses the boundaries between `low` and `high`.
    #[inline(always)]
    fn add(&mut self, low: u16, high: u16) {
        self.rises[usize::from(low)] += 1;
        self.rises[usize::from(high)] -= 1;
        self.longest = self.longest.max(high - low);
    }

    fn fewest_slides(&self) -> u64 {
        let mut crossing = 0;
        let mut most = i32::from(self.longest);
        for rise in &self.rises {
            crossing += rise;
            most = most.max(crossing);
        }
        most as u64
    }
}

#[derive(Clone)]
pub(crate) struct CrossingBound<'a> {
    places: &'a [GridPlace],
    /// For each colour, the spans of rows and of columns.
    spans: Arc<[[EndSpan; 2]]>,
    /// Scratch space for each axis: onwards, and backwards.
    traffic: [[Traffic; 2]; 2],
}

impl<'a> CrossingBound<'a> {
    pub fn new(task: Task<'a>) -> Self {
        let places = if let Cost::Slides(places) = task.cost { &places[..] } else { &[] };
        let at_first = |&spare: &u32| [if spare > 0 { EndSpan::ANYWHERE } else { EndSpan::NOWHERE }; 2];
        let mut spans: Vec<[EndSpan; 2]> = task.spare_counts().iter().map(at_first).collect();
        let mut lengths = [0; 2];
        for (&colour, &GridPlace { row, column }) in task.goal.iter().zip(places) {
            for (axis, at) in [row, column].into_iter().enumerate() {
                lengths[axis] = lengths[axis].max(usize::from(at) + 1);
                if colour != ANY {
                    let span = &mut spans[colour as usize][axis];
                    span.first = span.first.min(at);
                    span.last = span.last.max(at);
                }
            }
        }
        spans[BLANK as usize] = [EndSpan::ANYWHERE; 2];
        let traffic = lengths.map(|length| [(); 2].map(|()| Traffic { rises: vec![0; length], longest: 0 }));
        Self { places, spans: spans.into(), traffic }
    }

    /// The fewest slides along the columns, and along the rows.
    pub fn by_axis(&mut self, position: &[Colour]) -> [u64; 2] {
        [0, 1].map(|axis| {
            let [onwards, backwards] = &mut self.traffic[axis];
            onwards.clear();
            backwards.clear();
            for (&colour, &GridPlace { row, column }) in position.iter().zip(self.places) {
                let at = [row, column][axis];
                let span = self.spans[colour as usize][axis];
                onwards.add(at, at.max(span.first));
                backwards.add(at.min(span.last), at);
            }
            onwards.fewest_slides() + backwards.fewest_slides()
        })
    }
}
