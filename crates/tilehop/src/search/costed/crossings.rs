//! The heuristic for slides that needs no tables.
//!
//! A slide to the right takes at most one token across each boundary between two columns, and each token one cell. So
//! there are at least as many of them as tokens must cross any one boundary, and as any one token has cells to go.
//! The same holds in each of the four directions, and no slide counts in two.

use std::sync::Arc;

use super::heuristic::CostHeuristic;
use crate::model::{ANY, BLANK, Colour, Cost, Move, Task};
use crate::runtime::Limit;

/// About the nanoseconds of an estimate, for each cell.
const CELL_COST: f64 = 6.0;

/// The first and the last row, or column, that a token may end in.
type Span = (u16, u16);

#[derive(Clone)]
pub(crate) struct CrossingBound<'a> {
    task: Task<'a>,
    places: &'a [(u16, u16)],
    /// For each colour, the spans of rows and of columns.
    spans: Arc<[[Span; 2]]>,
    has_one_blank: bool,
    /// For each axis and each of its two directions: how many more tokens cross each boundary than the one before it.
    rises: [[Vec<i32>; 2]; 2],
}

impl<'a> CrossingBound<'a> {
    pub fn new(task: Task<'a>) -> Self {
        let places = if let Cost::Slides(places) = task.cost { &places[..] } else { &[] };
        let anywhere = |&spare: &u32| if spare > 0 { [(0, u16::MAX); 2] } else { [(u16::MAX, 0); 2] };
        let mut spans: Vec<[Span; 2]> = task.spare_counts().iter().map(anywhere).collect();
        let mut ends = [0; 2];
        for (&colour, &(row, column)) in task.goal.iter().zip(places) {
            for (axis, at) in [row, column].into_iter().enumerate() {
                ends[axis] = ends[axis].max(usize::from(at) + 1);
                if colour != ANY {
                    let (first, last) = &mut spans[colour as usize][axis];
                    (*first, *last) = (at.min(*first), at.max(*last));
                }
            }
        }
        spans[BLANK as usize] = [(0, u16::MAX); 2];
        let (has_one_blank, rises) =
            (task.blanks().count() == 1, ends.map(|end| [vec![0; end], vec![0; end]]));
        Self { task, places, spans: spans.into(), has_one_blank, rises }
    }

    /// The fewest slides along the columns, and along the rows.
    pub fn by_axis(&mut self, position: &[Colour]) -> [u64; 2] {
        [0, 1].map(|axis| {
            let ([onwards, backwards], mut longest) = (&mut self.rises[axis], [0; 2]);
            onwards.fill(0);
            backwards.fill(0);
            for (&colour, &(row, column)) in position.iter().zip(self.places) {
                let (at, (first, last)) = ([row, column][axis], self.spans[colour as usize][axis]);
                let (ahead, behind) = (at.max(first), at.min(last));
                onwards[usize::from(at)] += 1;
                onwards[usize::from(ahead)] -= 1;
                backwards[usize::from(behind)] += 1;
                backwards[usize::from(at)] -= 1;
                longest = [longest[0].max(ahead - at), longest[1].max(at - behind)];
            }
            let most = |(rises, longest): (&Vec<i32>, u16)| {
                let add =
                    |(crossing, most): (i32, i32), &rise: &i32| (crossing + rise, most.max(crossing + rise));
                rises.iter().fold((0, longest.into()), add).1 as u64
            };
            self.rises[axis].iter().zip(longest).map(most).sum()
        })
    }
}

impl CostHeuristic for CrossingBound<'_> {
    fn node_cost(&self) -> f64 {
        CELL_COST * self.places.len() as f64
    }

    /// With one blank, the slides of a shortest solution go along rows and columns in turn.
    fn estimate(&mut self, position: &[Colour]) -> u64 {
        let [down, across] = self.by_axis(position);
        let in_turn = if self.has_one_blank { (2 * down.max(across)).saturating_sub(1) } else { 0 };
        (down + across).max(in_turn)
    }

    fn after(&mut self, position: &mut [Colour], slide: Move) -> Result<u64, Limit> {
        self.task.play(position, slide);
        let estimate = self.estimate(position);
        self.task.play(position, slide.reversed());
        Ok(estimate)
    }

    fn follow(&mut self, _: &[Colour], _: Move) -> Result<(), Limit> {
        Ok(())
    }

    fn jump(&mut self, _: &[Colour], _: &[Colour]) -> Result<(), Limit> {
        Ok(())
    }
}
