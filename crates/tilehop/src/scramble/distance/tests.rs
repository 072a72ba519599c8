//! Scrambles against a plain search of the whole space.

use std::collections::HashMap;

use super::*;
use crate::testing::{distances, goals, solved, unlimited};
use crate::{Board, Notation, Options, Solver};

/// Pearson's statistic, in standard deviations above its mean.
fn unevenness<T>(drawn: &HashMap<T, usize>, kinds: usize) -> f64 {
    let expected = drawn.values().sum::<usize>() as f64 / kinds as f64;
    let seen: f64 = drawn.values().map(|&times| (times as f64 - expected).powi(2) / expected).sum();
    let freedom = (kinds as f64 - 1.0).max(1.0);
    (seen + (kinds - drawn.len()) as f64 * expected - freedom) / (2.0 * freedom).sqrt()
}

#[test]
fn samples_are_uniform_over_the_positions_that_reach_the_goal() {
    let mut rng = SeededRng::new(1, 0);
    for puzzle in goals(300).into_iter().chain([solved(Board::grid(2, 3).unwrap(), &[1, 2, 3, 4, 5, 0])]) {
        let task = puzzle.task();
        let distances = distances(puzzle.task());
        let mut drawn = HashMap::new();
        for _ in 0..if distances.len() <= 1000 { 20 * distances.len() } else { 200 } {
            let position = orbit::sample(task.graph, task.goal, &mut |count| rng.below(count));
            assert!(distances.contains_key(&position), "{position:?} cannot reach the goal of {puzzle:?}");
            *drawn.entry(position).or_insert(0) += 1;
        }
        assert!(distances.len() > 1000 || unevenness(&drawn, distances.len()) < 6.0, "{puzzle:?}");
    }
}

#[test]
fn a_small_board_is_uniform_at_one_distance_too() {
    let puzzle = Notation::new().solved(Some("12345678.")).unwrap();
    let mut drawn = HashMap::new();
    let scrambles = Solver::new(Options::default()).scrambles(&puzzle, 1, Some(30)).unwrap();
    assert!(scrambles.is_uniform());
    for position in scrambles.take(10_000) {
        *drawn.entry(position.unwrap().to_string()).or_insert(0) += 1;
    }
    assert!(drawn.len() == 221 && unevenness(&drawn, 221) < 4.0);
}

/// Small boards are listed, so the sampler is told that they are not small.
#[test]
fn every_way_of_drawing_gives_the_distance_or_names_the_maximum() {
    for (case, puzzle) in goals(120).iter().enumerate() {
        let task = puzzle.task();
        let distances = distances(puzzle.task());
        let most = *distances.values().max().unwrap() as u64;
        let mut oracle = |position: &[Colour], lengths: RangeInclusive<u64>| {
            assert!(*lengths.start() <= distances[position] as u64);
            Ok(Some(distances[position] as u64).filter(|distance| lengths.contains(distance)))
        };
        unlimited(|budget| {
            for distance in [0, most / 3, most / 2, most, most + 1] {
                let mut samplers = vec![DistanceSampler::new(task, distance, budget)];
                let walking = |size| {
                    Ok(DistanceSampler { distance, size, layer: None, is_near: false, is_counted: false })
                };
                samplers.extend((most > 0).then(|| walking(distances.len() as f64)));
                samplers.extend((most > 0 && distance <= most / 2).then(|| walking(f64::INFINITY)));
                for sampler in samplers {
                    match sampler.and_then(|mut sampler| {
                        sampler.draw(task, SeededRng::new(3, case as u64), &mut oracle, budget)
                    }) {
                        Ok(position) => assert_eq!(distances[&position] as u64, distance),
                        Err(error) => assert!(
                            distance > most && error.to_string().ends_with(&format!("maximum is {most}"))
                        ),
                    }
                }
            }
        });
    }
}

#[test]
fn the_published_maximum_is_for_distinct_tokens_and_one_blank() {
    let farthest = |goal: &str| published::farthest(Notation::new().solved(Some(goal)).unwrap().task());
    assert_eq!(farthest("123/456/789/ABC/DE."), Some(Farthest::Exactly(84)));
    assert_eq!(farthest("12345/67.89/ABCDE"), Some(Farthest::AtMost(87)));
    assert_eq!(farthest("1234/5.67/89AB/CDEF"), Some(Farthest::Exactly(80)));
    assert_eq!(
        [farthest("1 2 3 4/5 6 7 8/9 A B C/D E . ."), farthest("1 2 3 4/5 6 7 8/9 A B C/D E E .")],
        [None, None]
    );
}
