//! Every search of a census against a plain search of the whole space.

use std::collections::{HashMap, HashSet};

use super::bfs::GoalBfs;
use super::ranked::RankedBfs;
use super::*;
use crate::feasibility::orbit;
use crate::runtime::cpu::Instructions;
use crate::testing::{distances, goals, solved, unlimited};
use crate::{Board, Notation};

fn request(max_depth: Option<u64>, is_plain: bool) -> CensusRequest<'static> {
    CensusRequest { max_depth, keep: 100, keeps_every_layer: true, is_plain, progress: &|_, _| () }
}

fn counts(distances: &HashMap<Vec<u32>, usize>) -> Vec<u64> {
    let mut counts = vec![0; distances.values().max().unwrap() + 1];
    for &distance in distances.values() {
        counts[distance] += 1;
    }
    counts
}

#[test]
fn a_census_equals_plain_search() {
    for (case, puzzle) in goals(400).iter().enumerate() {
        let task = puzzle.task();
        let distances = distances(puzzle.task());
        let expected = counts(&distances);
        assert_eq!(orbit::size(task.graph, task.goal), distances.len() as f64, "{puzzle:?}");
        for (max_depth, is_plain) in [(None, false), (Some(case as u64 % 9), false), (None, true)] {
            let layers = unlimited(|budget| take(task, &request(max_depth, is_plain), budget)).unwrap();
            let depth = max_depth.map_or(usize::MAX, |most| most as usize).min(expected.len() - 1);
            assert_eq!(layers.counts, expected[..=depth], "{puzzle:?}");
            assert_eq!((layers.is_complete, layers.limit), (depth + 1 == expected.len(), None));
            assert!(!layers.deepest.is_empty());
            assert!(layers.deepest.iter().all(|position| distances[position] == depth));
            let different = layers.deepest.iter().collect::<HashSet<_>>().len();
            assert!(!layers.is_complete || different as u64 == expected[depth].min(100), "{puzzle:?}");
        }
    }
}

#[test]
fn every_search_finds_every_position_at_its_distance() {
    // Blocks of 1, 2, 30, 120, 210 and 5,040 orders; many blanks; and a position too large to pack.
    let larger = [
        solved(Board::grid(3, 4).unwrap(), &[1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0]),
        solved(Board::grid(2, 5).unwrap(), &[1, 2, 2, 3, 3, 0, 0, 0, 0, 0]),
        solved(Board::ring(8, 2).unwrap(), &[1, 2, 3, 4, 5, 0, 0, 0]),
        solved(Board::grid(2, 4).unwrap(), &[1, 1, 1, 2, 2, 3, 3, 0]),
        solved(Board::grid(3, 3).unwrap(), &[1, 2, 3, 4, 0, 5, 6, 7, 8]),
        solved(Board::grid(9, 9).unwrap(), &[&[1, 2][..], &[0; 79]].concat()),
        solved(Board::torus(9, 9).unwrap(), &[&[1, 0][..], &[2; 79]].concat()),
    ];
    for puzzle in goals(100).iter().chain(&larger) {
        let task = puzzle.task();
        let distances = distances(puzzle.task());
        if task.blanks().count() % task.cells() == 0 {
            continue;
        }
        unlimited(|budget| {
            let ranked = |instructions| Box::new(RankedBfs::new(task, instructions, budget.memory).unwrap());
            let searches: [Box<dyn GoalBfs>; 4] = [
                ranked(Instructions::PORTABLE),
                ranked(Instructions::detect()),
                listed::start(task, budget.memory),
                listed::start_by_changes(task, budget.memory),
            ];
            for mut search in searches {
                for (depth, &count) in counts(&distances).iter().chain(&[0]).enumerate().skip(1) {
                    assert_eq!(search.step(usize::MAX, budget), Ok(count), "{puzzle:?}");
                    let layer: HashSet<_> = search.last_layer().collect();
                    assert_eq!(layer.len() as u64, count);
                    assert!(layer.iter().all(|position| distances[position] == depth));
                }
            }
        });
    }
}

#[test]
fn two_colours_are_counted_without_inner_ones() {
    let puzzle = Notation::new().solved(Some("aaaaaa/aabbbb/bbbbb.")).unwrap();
    assert!(numbering::inner_colours(&puzzle.task().counts()).is_empty());
    let layers = unlimited(|budget| take(puzzle.task(), &request(None, false), budget)).unwrap();
    assert_eq!(layers.counts, counts(&distances(puzzle.task())));
}

#[test]
fn a_grid_takes_at_most_two_bits_a_position() {
    for (goal, max_bits) in [
        ("1234/5678/9AB.", 1.1),
        ("1234567/89ABCD.", 1.1),
        ("1234/5678/9A..", 1.1),
        ("1122/3344/5566/777.", 1.1),
        ("aaaaaa/aaaaaa/aabbbb/bbbbbb/bbbbb.", 2.01),
        ("aaaaaa/aaaaaa/aaaaaa/....../....../......", 2.01),
        ("ABCDEFGHIJKLMNOPQR..................", 2.01),
    ] {
        let puzzle = Notation::new().with_size(shape_of(goal)).solved(Some(goal)).unwrap();
        let plan = ComponentCensus::new(puzzle.task());
        let bits = 8.0 * plan.bytes() / plan.size;
        assert!(bits <= max_bits, "{goal}: {bits} bits a position");
    }
}

fn shape_of(goal: &str) -> crate::Size {
    crate::Size::Rectangle(goal.split('/').count(), goal.find('/').unwrap_or(goal.len()))
}
