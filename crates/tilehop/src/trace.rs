//! Breadth-first search one step at a time, on positions as the user wrote them, and the numbers that a contest
//! program gives to positions. It is for showing a few steps, and is not how any puzzle is solved.

use std::collections::{HashSet, VecDeque};

use num_bigint::BigUint;

use crate::model::{Content, Label, Move, Position, Puzzle};
use crate::outcome::Count;

/// One step of BFS: it takes a position from the front of the queue, and tries its moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Expansion {
    /// The position that is taken.
    pub position: Position,
    /// Its distance from the start.
    pub depth: u64,
    /// Where its moves lead. They end early at a goal.
    pub children: Vec<Child>,
    /// How many positions wait in the queue afterwards.
    pub queued: usize,
}

/// A position that one move leads to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Child {
    /// The move.
    pub step: Move,
    /// The position.
    pub position: Position,
    /// Whether it had been seen before. If not, it joins the back of the queue.
    pub is_seen: bool,
}

/// A position as a number, in the two usual ways. Walls are left out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Code {
    /// A digit for each cell: 0 for a blank, and from 1 for the labels in their order.
    pub digits: Vec<u32>,
    /// One more than the number of labels.
    pub base: u32,
    /// The number that has those digits in that base.
    pub number: Count,
    /// The Cantor rank: how many other orders of the same digits come earlier in a dictionary.
    pub rank: Count,
}

impl Puzzle {
    /// The steps of [`Method::Bfs`](crate::Method::Bfs), until it sees the goal or its queue is empty. Every position
    /// is kept, with no limit on the memory, so take only a few.
    pub fn trace(&self) -> impl Iterator<Item = Expansion> + '_ {
        let mut seen = HashSet::from([self.start().clone()]);
        let mut queue = VecDeque::from_iter((!self.is_goal(self.start())).then(|| (self.start().clone(), 0)));
        let mut is_over = false;
        std::iter::from_fn(move || {
            let (position, depth) = queue.pop_front().filter(|_| !is_over)?;
            let here = self.with_start(position.clone()).ok()?;
            let mut children = Vec::new();
            for step in here.legal_moves() {
                let position = here.replay(&[step]).ok()?;
                let is_seen = !seen.insert(position.clone());
                queue.extend((!is_seen).then(|| (position.clone(), depth + 1)));
                is_over = self.is_goal(&position);
                children.push(Child { step, position, is_seen });
                if is_over {
                    break;
                }
            }
            Some(Expansion { position, depth, children, queued: queue.len() })
        })
    }
}

impl Position {
    /// The position as a number.
    ///
    /// ```
    /// let code = tilehop::Position::from_numbers(&[1, 2, 3, 4, 5, 6, 7, 8, 0]).code();
    /// assert_eq!((code.base, code.number.to_u64(), code.rank.to_u64()), (9, Some(54_480_996), Some(46_233)));
    /// ```
    pub fn code(&self) -> Code {
        let mut labels: Vec<&Label> = self.cells().iter().filter_map(Content::label).collect();
        labels.sort_unstable();
        labels.dedup();
        let digit = |content: &Content| {
            content.label().map_or(0, |label| labels.partition_point(|&other| other <= label) as u32)
        };
        let digits: Vec<u32> =
            self.cells().iter().filter(|&content| *content != Content::Wall).map(digit).collect();
        let base = labels.len() as u32 + 1;
        let number = digits.iter().fold(BigUint::ZERO, |number, &digit| number * base + digit);
        // From the last cell back: of the orders of the digits so far, a share begins with each digit.
        let mut counts = vec![0u32; base as usize];
        let mut orders = BigUint::from(1u8);
        let mut rank = BigUint::ZERO;
        for (&digit, length) in digits.iter().rev().zip(1u32..) {
            counts[digit as usize] += 1;
            orders = orders * length / counts[digit as usize];
            rank += &orders * counts[..digit as usize].iter().sum::<u32>() / length;
        }
        Code { digits, base, number: Count(number), rank: Count(rank) }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{arrangements, puzzles, seeded};
    use crate::{Method, Options, Solver};

    #[test]
    fn ranks_count_the_orders_in_a_dictionary() {
        for numbers in [vec![0, 1, 2, 3, 4], vec![0, 0, 5, 5, 5, 9]] {
            for (order, rank) in arrangements(numbers).iter().zip(0..) {
                assert_eq!(Position::from_numbers(order).code().rank.to_u64(), Some(rank));
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn a_trace_has_the_counts_of_bfs(puzzle in puzzles().prop_filter("partial", |puzzle| !puzzle.task().is_partial())) {
            let outcome = Solver::new(Options::default()).with_method(Method::Bfs).solve(&puzzle).unwrap();
            let counts = puzzle.trace().fold((0, 0), |(steps, nodes), step| (steps + 1, nodes + step.children.len() as u64));
            prop_assert_eq!(counts, (outcome.expanded.unwrap(), outcome.nodes));
        }
    }
}
