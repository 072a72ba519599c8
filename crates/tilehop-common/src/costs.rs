//! The words for what moves cost.

use std::fmt;

use tilehop::{Metric, Move, Puzzle};
use tilehop_base::words::{Noun, Phrase, Say, Wording};
use tilehop_base::{messages, phrase, write_in};

/// Moves are held back until there are this many, so that a long list is priced in constant memory.
const MAX_UNPRICED_STEPS: usize = 1 << 18;

/// What the cost of a puzzle's moves is a count of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CostUnit {
    /// Single moves.
    Move,
    /// The slides of the multi-tile metric.
    Slide,
    /// The weights of the tokens that move.
    Weight,
}

messages! {
    /// What the best solution is called.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[allow(missing_docs)]
    pub enum Best {
        Shortest => "shortest", "最短";
        Cheapest => "cheapest", "代价最小";
    }
}

impl CostUnit {
    /// The unit of `puzzle`.
    pub fn of(puzzle: &Puzzle) -> Self {
        match puzzle.metric() {
            Metric::Multi => Self::Slide,
            _ if puzzle.has_cost() => Self::Weight,
            _ => Self::Move,
        }
    }

    /// "22 moves", "16 slides" or "a cost of 389".
    pub fn amount(self, cost: u64) -> Phrase {
        match self {
            Self::Move => phrase!([moves = Noun::Move.count(cost)], "{moves}", "{moves}"),
            Self::Slide => phrase!([slides = Noun::Slide.count(cost)], "{slides}", "{slides}"),
            Self::Weight => phrase!([cost], "a cost of {cost}", "{cost} 的代价"),
        }
    }

    /// What the best solution is called.
    pub fn best(self) -> Best {
        if self == Self::Weight { Best::Cheapest } else { Best::Shortest }
    }

    /// The words before the cost of that solution: "the shortest has".
    pub fn the_best_has(self) -> Phrase {
        match self {
            Self::Weight => phrase!("the cheapest costs", "最小代价是"),
            _ => phrase!("the shortest has", "最少步数是"),
        }
    }

    /// "any solution has at least 20 moves".
    pub fn at_least(self, cost: u64) -> Phrase {
        match self {
            Self::Weight => {
                phrase!([cost], "any solution costs at least {cost}", "任何解的代价都至少是 {cost}")
            }
            _ => phrase!(
                [moves = self.amount(cost)],
                "any solution has at least {moves}",
                "任何解都至少有 {moves}"
            ),
        }
    }
}

/// What some moves come to: "22 moves", "16 slides (31 single moves)" or "55 moves costing 389".
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    unit: CostUnit,
    cost: u64,
    steps: usize,
}

impl Extent {
    /// So many single `steps` on `puzzle`, and their `cost`.
    pub fn new(puzzle: &Puzzle, cost: u64, steps: usize) -> Self {
        Self { unit: if steps == 0 { CostUnit::Move } else { CostUnit::of(puzzle) }, cost, steps }
    }
}

impl Say for Extent {
    fn say(&self, wording: Wording, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = Noun::Move.count(self.steps);
        match self.unit {
            CostUnit::Move => moves.say(wording, f),
            CostUnit::Slide => write_in!(
                f,
                wording,
                [slides = Noun::Slide.count(self.cost), steps = Noun::SingleMove.count(self.steps)],
                "{slides} ({steps})",
                "{slides}（{steps}）"
            ),
            CostUnit::Weight => write_in!(
                f,
                wording,
                [moves, cost = self.cost],
                "{moves} costing {cost}",
                "{moves}（代价 {cost}）"
            ),
        }
    }
}

/// Adds up the cost of legal steps as they come.
pub(crate) struct CostCounter {
    /// It starts where the steps that have been priced end.
    puzzle: Puzzle,
    unpriced: Vec<Move>,
    cost: u64,
}

impl CostCounter {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { puzzle: puzzle.clone(), unpriced: Vec::new(), cost: 0 }
    }

    pub fn add(&mut self, step: Move) {
        if self.unpriced.len() == MAX_UNPRICED_STEPS {
            // The last slide may go on.
            let whole =
                self.unpriced.len() - self.puzzle.slides(&self.unpriced).last().map_or(0, <[Move]>::len);
            let steps: Vec<Move> = self.unpriced.drain(..whole).collect();
            if let (Ok(cost), Ok(after)) = (self.puzzle.cost_of(&steps), self.puzzle.after(&steps)) {
                self.cost += cost;
                self.puzzle = after;
            }
        }
        self.unpriced.push(step);
    }

    pub fn total(&self) -> u64 {
        self.cost + self.puzzle.cost_of(&self.unpriced).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_costs_the_same_in_pieces() {
        let row = tilehop::Notation::new().with_size("1x4".parse().unwrap()).puzzle("123.", None).unwrap();
        let there_and_back =
            [(2, 3), (1, 2), (0, 1), (1, 0), (2, 1), (3, 2)].map(|(from, to)| Move::new(from, to));
        for (puzzle, each) in
            [(row.clone().with_metric(Metric::Multi), 2), (row.with_weights(&tilehop::Weights::heavy()), 12)]
        {
            let mut counter = CostCounter::new(&puzzle.unwrap());
            for step in there_and_back.repeat(100_000) {
                counter.add(step);
            }
            assert_eq!(counter.total(), 100_000 * each);
        }
    }
}
