//! What moves cost, as the searches see it.
//!
//! A *step* takes one token along one edge. A *move* is what is paid for: one step, or in the multi-tile metric a
//! *slide*, which is the steps of a run of tokens towards a blank. Either is held as a [`Move`] from the cell that
//! it leaves blank to the blank that it fills. Solutions are always lists of steps.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::GridPlace;
use super::{Colour, Graph, Move};

/// With this weight on each of the most cells, the sum of all the tokens' distances still fits an `i64`.
pub(crate) const MAX_TOKEN_WEIGHT: u32 = 1_000_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Cost {
    /// Each step costs 1.
    Unit,
    /// A step costs the weight of its token's colour.
    Weights(Vec<u32>),
    /// Each slide costs 1. These are each cell's row and column, in ascending order.
    Slides(Vec<GridPlace>),
}

impl Cost {
    #[inline]
    pub fn is_unit(&self) -> bool {
        matches!(self, Self::Unit)
    }

    #[inline]
    pub fn is_slides(&self) -> bool {
        matches!(self, Self::Slides(_))
    }

    /// The cost of a move whose token has this `colour`.
    #[inline]
    pub fn weight(&self, colour: Colour) -> u64 {
        match self {
            Self::Weights(weights) => weights.get(colour as usize).map_or(1, |&weight| weight.into()),
            _ => 1,
        }
    }

    /// Whether the step `next` belongs to the same slide as the `last`.
    #[inline]
    pub fn continues(&self, last: Move, next: Move) -> bool {
        next.from() != last.to() && self.is_along(last, next)
    }

    /// Whether the move `next` undoes the `last`, or makes a single move together with it. No cheapest solution
    /// has two such moves in a row.
    #[inline]
    pub fn merges(&self, last: Move, next: Move) -> bool {
        next == last.reversed() || self.is_along(last, next)
    }

    #[inline]
    fn is_along(&self, last: Move, next: Move) -> bool {
        let Self::Slides(places) = self else { return false };
        next.to() == last.from() && places[last.to()].is_in_line_with(places[next.from()])
    }

    /// Whether this could be the cost of a task on `graph`.
    pub fn fits(&self, graph: &Graph) -> bool {
        match self {
            Self::Unit => true,
            Self::Weights(weights) => weights.iter().all(|weight| (1..=MAX_TOKEN_WEIGHT).contains(weight)),
            Self::Slides(places) => {
                let onward = |(cell, &place): (usize, &GridPlace)| {
                    let right = place.column.checked_add(1).map(|column| GridPlace { column, ..place });
                    let below = place.row.checked_add(1).map(|row| GridPlace { row, ..place });
                    [right, below]
                        .into_iter()
                        .filter_map(move |next| Some((cell, places.binary_search(&next?).ok()?)))
                };
                places.len() == graph.cells()
                    && places.is_sorted_by(|a, b| a < b)
                    && places.iter().enumerate().flat_map(onward).eq(graph.edges())
            }
        }
    }

    /// The cost on some ascending `cells` alone, whose colours get new `numbers`.
    pub(super) fn restricted(&self, cells: &[usize], numbers: &FxHashMap<Colour, Colour>) -> Self {
        match self {
            Self::Unit => Self::Unit,
            Self::Slides(places) => Self::Slides(cells.iter().map(|&cell| places[cell]).collect()),
            Self::Weights(_) => {
                let mut weights = vec![1; numbers.len() - 1];
                for (&old, &new) in numbers.iter().filter(|(_, new)| (**new as usize) < numbers.len() - 1) {
                    weights[new as usize] = self.weight(old) as u32;
                }
                Self::Weights(weights)
            }
        }
    }
}
