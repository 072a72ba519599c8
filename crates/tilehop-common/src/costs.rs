//! The words for what moves cost.

use std::fmt::{self, Display};

use tilehop::{Metric, Move, Puzzle};

use crate::words::counted;

/// Moves are held back until there are this many, so that a long list is priced in constant memory.
const MAX_UNPRICED_STEPS: usize = 1 << 18;

fn has_weights(puzzle: &Puzzle) -> bool {
    puzzle.has_cost() && puzzle.metric() == Metric::Single
}

/// "22 moves", "16 slides" or "a cost of 389".
pub fn amount(puzzle: &Puzzle, cost: u64) -> impl Display {
    fmt::from_fn(move |f| match puzzle.metric() {
        Metric::Multi => counted(cost, "slide").fmt(f),
        _ if has_weights(puzzle) => write!(f, "a cost of {cost}"),
        _ => counted(cost, "move").fmt(f),
    })
}

/// What some moves come to: "22 moves", "16 slides (31 single moves)" or "55 moves costing 389".
pub fn extent(puzzle: &Puzzle, cost: u64, steps: usize) -> impl Display {
    fmt::from_fn(move |f| match puzzle.metric() {
        _ if steps == 0 || !puzzle.has_cost() => counted(steps as u64, "move").fmt(f),
        Metric::Multi => write!(f, "{} ({})", counted(cost, "slide"), counted(steps as u64, "single move")),
        _ => write!(f, "{} costing {cost}", counted(steps as u64, "move")),
    })
}

/// What the best solution is called.
pub fn best(puzzle: &Puzzle) -> &'static str {
    if has_weights(puzzle) { "cheapest" } else { "shortest" }
}

/// The words before the cost of that solution: "the shortest has".
pub fn the_best_has(puzzle: &Puzzle) -> &'static str {
    if has_weights(puzzle) { "the cheapest costs" } else { "the shortest has" }
}

/// "any solution has at least 20 moves".
pub fn at_least(puzzle: &Puzzle, cost: u64) -> String {
    match has_weights(puzzle) {
        true => format!("any solution costs at least {cost}"),
        false => format!("any solution has at least {}", amount(puzzle, cost)),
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
                (self.cost, self.puzzle) = (self.cost + cost, after);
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
            there_and_back.repeat(100_000).into_iter().for_each(|step| counter.add(step));
            assert_eq!(counter.total(), 100_000 * each);
        }
    }
}
