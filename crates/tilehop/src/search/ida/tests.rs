//! IDA* with each heuristic against plain breadth-first search, and the order of moves that checkpoints rely on.

use proptest::prelude::*;

use super::{Meter, SearchTree, tree};
use crate::model::{Move, Movers, Task};
use crate::pruning::Pruning;
use crate::runtime::Deadline;
use crate::testing::{SMALL_PATTERNS, distances, puzzles, seeded, shortest, table_sets, unlimited};

/// An iteration is split among threads if it is expected to have the second of these numbers of nodes.
pub const EXPECTED_NODES: &[f64] = &[1.0, 1e6];

/// The length of the solution that IDA* finds, and its nodes.
pub fn deepen(tree: &dyn SearchTree, task: Task, expected: f64) -> (u64, u64) {
    let (mut search, deadline) = (tree.iterations(), Deadline::never());
    let meter = Meter::new(&deadline, u64::MAX, &|_| ());
    let moves =
        (tree.estimate()..).find_map(|bound| search.iterate(bound, expected, &meter).unwrap()).unwrap();
    assert!(task.is_solved_by(&moves));
    (moves.len() as u64, meter.nodes())
}

/// The first shortest solution in the order of `pruning`, as docs/checkpoints.md defines it.
fn first_solution(task: Task, pruning: Pruning) -> Vec<Move> {
    let (distances, mut position, mut movers) =
        (distances(task), task.start.to_vec(), Movers::of(task.start));
    let mut moves = Vec::new();
    while position != task.goal {
        let is_closer = |step: &Move| {
            let mut next = position.clone();
            next.swap(step.from(), step.to());
            distances[&next] < distances[&position]
        };
        let rank = |step: &Move| match pruning {
            Pruning::Tables => (step.from().min(step.to()), step.from().max(step.to())),
            Pruning::Plain => (0, 0),
        };
        let step = movers.moves(task.graph, &position).filter(is_closer).min_by_key(rank).unwrap();
        position.swap(step.from(), step.to());
        // A mover keeps its place in the order wherever it goes.
        *movers.cells.iter_mut().find(|cell| [step.from(), step.to()].contains(cell)).unwrap() ^=
            step.from() ^ step.to();
        moves.push(step);
    }
    moves
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_distance_heuristic_finds_the_shortest(puzzle in puzzles(), expected in prop::sample::select(EXPECTED_NODES)) {
        let task = puzzle.task();
        if let Some(length) = shortest(task) {
            unlimited(|budget| assert_eq!(deepen(&*tree(task, None, budget).unwrap(), task, expected).0, length));
        }
    }

    #[test]
    fn the_first_shortest_solution_is_never_pruned(puzzle in puzzles()) {
        let task = puzzle.task();
        prop_assume!(!task.is_partial() && task.graph.is_connected() && shortest(task).is_some());
        unlimited(|budget| {
            let meter = Meter::new(budget.deadline, u64::MAX, &|_| ());
            let sets: Vec<_> = table_sets(task, SMALL_PATTERNS, budget).filter(|tables| !tables.is_complete()).collect();
            for tables in sets.iter().map(Some).chain([None]) {
                let tree = tree(task, tables, budget).unwrap();
                let first = first_solution(task, tree.pruning());
                let mut searcher = tree.subtree_searcher(first.len() as u64);
                for (made, next) in first.iter().enumerate() {
                    let branches = searcher.branches(&first[..made], &meter).unwrap();
                    assert!(branches.iter().any(|(step, _)| step == next), "move {made} of {first:?} is pruned");
                }
            }
        });
    }
}
