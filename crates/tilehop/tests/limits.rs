//! Limits end in a true bound, whatever was under way.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tilehop::{Answer, Board, Cancel, Event, Limit, Method, Notation, Options, Position, Puzzle, Solver};

/// Its shortest solution has 80 moves.
fn hard() -> Puzzle {
    Notation::new().puzzle("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1", None).unwrap()
}

fn assert_bounded(solver: &Solver, expected: Limit) {
    let Answer::Bounded(bounds) = solver.solve(&hard()).unwrap().answer else { panic!("not bounded") };
    assert_eq!(bounds.limit, expected);
    assert!((1..=80).contains(&bounds.lower));
    assert_eq!(bounds.best.is_some_and(|best| best.length() >= 80), expected != Limit::Memory);
}

#[test]
fn no_time_gives_a_bound() {
    assert_bounded(&Solver::new(Options::default()).with_time_limit(Some(Duration::ZERO)), Limit::Time);
}

#[test]
fn plain_search_stops_at_the_memory_limit() {
    let mut options = Options::default();
    options.memory = 1 << 20;
    assert_bounded(&Solver::new(options).with_method(Method::Bfs), Limit::Memory);
}

#[test]
fn cancelling_stops_a_search_and_a_build() {
    let moments: [fn(Event) -> bool; 2] =
        [|event| matches!(event, Event::Searching { .. }), |event| matches!(event, Event::Building { .. })];
    for is_the_moment in moments {
        let cancel = Cancel::new();
        let solver =
            Solver::new(Options::default()).with_cancel(cancel.clone()).with_listener(move |event| {
                if is_the_moment(event) {
                    cancel.cancel();
                }
            });
        assert_bounded(&solver, Limit::Cancelled);
    }
}

#[test]
fn a_stopped_proof_says_how_long_the_rest_would_take() {
    let cancel = Cancel::new();
    let mut options = Options::default();
    options.memory = 12 << 20;
    let solver = Solver::new(options).with_cancel(cancel.clone()).with_listener(move |event| {
        if matches!(event, Event::Searching { proof_time: Some(_), .. }) {
            cancel.cancel();
        }
    });
    let Answer::Bounded(bounds) = solver.solve(&hard()).unwrap().answer else { panic!("not bounded") };
    assert!(bounds.proof_time > Some(Duration::ZERO) && bounds.best.is_some());
}

#[test]
fn little_memory_is_slower_but_right() {
    let puzzle =
        Notation::new().puzzle("14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15", Some("blank-first")).unwrap();
    for memory in [1 << 16, 1 << 20, 1 << 23] {
        let mut options = Options::default();
        options.memory = memory;
        assert_eq!(Solver::new(options).solve(&puzzle).unwrap().answer.solution().unwrap().length(), 45);
    }
}

/// A grid whose tokens are in reverse order, or two of them with a wall between.
fn reversed(side: usize, copies: usize) -> Puzzle {
    let position = |is_reversed: bool| {
        let token = |cell: usize| if is_reversed { side * side - 1 - cell } else { cell };
        let row = |row: usize| {
            (0..side).map(|column| token(row * side + column).to_string()).collect::<Vec<_>>().join(" ")
        };
        (0..side).map(|at| vec![row(at); copies].join(" @ ")).collect::<Vec<_>>().join("/")
    };
    Notation::new().puzzle(&position(true), Some(&position(false))).unwrap()
}

#[test]
fn each_improvement_is_told_and_cancelling_keeps_the_best() {
    for puzzle in [reversed(9, 1), reversed(9, 2)] {
        let cancel = Cancel::new();
        let heard = Arc::new(Mutex::new(Vec::new()));
        let list = heard.clone();
        let copy = puzzle.clone();
        let solver =
            Solver::new(Options::default()).with_cancel(cancel.clone()).with_listener(move |event| {
                if let Event::Improved { solution, lower_bound, .. } = event {
                    assert!(copy.is_goal(&copy.replay(solution.moves()).unwrap()));
                    let mut list = list.lock().unwrap();
                    list.push((lower_bound, solution.length()));
                    if list.len() == 3 {
                        cancel.cancel();
                    }
                }
            });
        let Answer::Bounded(bounds) = solver.solve(&puzzle).unwrap().answer else { panic!("not bounded") };
        let heard = heard.lock().unwrap();
        assert!(heard.is_sorted_by(|a, b| a.0 <= b.0 && a.1 > b.1), "{heard:?}");
        assert!(bounds.lower >= heard[2].0 && bounds.limit == Limit::Cancelled);
        assert_eq!(bounds.best.unwrap().length(), heard[2].1);
    }
}

#[test]
fn a_solution_that_is_too_long_or_too_large_is_not_built() {
    let swapped = |columns: u32| {
        let goal: Vec<u32> = (0..2 * columns).collect();
        let half = columns as usize / 2;
        let mut start = goal.clone();
        for row in start.chunks_mut(2 * half) {
            row.rotate_left(half);
        }
        Puzzle::new(
            Board::grid(2, 2 * half).unwrap(),
            Position::from_numbers(&start),
            Position::from_numbers(&goal),
        )
        .unwrap()
    };
    for (columns, memory, expected) in [(16_000, 1 << 30, Limit::Length), (400, 1 << 20, Limit::Memory)] {
        let mut options = Options::default();
        let cancel = Cancel::new();
        options.memory = memory;
        let solver = Solver::new(options).with_cancel(cancel.clone()).with_listener(move |event| {
            if matches!(event, Event::Searching { nodes: 1_000_000.., .. }) {
                cancel.cancel();
            }
        });
        let Answer::Bounded(bounds) = solver.solve(&swapped(columns)).unwrap().answer else {
            panic!("not bounded")
        };
        assert_eq!((bounds.limit, bounds.best), (expected, None));
        assert!(bounds.lower >= u64::from(columns * (columns - 1)));
    }
}

#[test]
fn a_cancelled_census_keeps_its_finished_layers() {
    let puzzle = Notation::new().solved(Some("1234/5678/9AB.")).unwrap();
    let cancel = Cancel::new();
    let solver = Solver::new(Options::default()).with_cancel(cancel.clone()).with_listener(move |event| {
        if let Event::Counting { depth: 5, done, .. } = event {
            assert_eq!(done, 73.0 / 239_500_800.0);
            cancel.cancel();
        }
    });
    let census = solver.census(&puzzle, None).unwrap();
    assert_eq!((&census.counts[..], census.hardest.len()), (&[1, 2, 4, 9, 20, 37][..], 37));
    assert_eq!((census.complete, census.limit), (false, Some(Limit::Cancelled)));
}
