//! Limits end in a true bound, whatever was under way.

use std::time::Duration;

use tilehop::{Answer, Cancel, Event, Limit, Method, Notation, Options, Puzzle, Solver};

/// Its shortest solution has 80 moves.
fn hard() -> Puzzle {
    Notation::new().puzzle("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1", None).unwrap()
}

fn assert_bounded(solver: &Solver, expected: Limit) {
    let Answer::Bounded(bounds) = solver.solve(&hard()).unwrap().answer else { panic!("not bounded") };
    assert_eq!(bounds.limit, expected);
    assert!((1..=80).contains(&bounds.lower));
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
fn little_memory_is_slower_but_right() {
    let puzzle =
        Notation::new().puzzle("14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15", Some("blank-first")).unwrap();
    for memory in [1 << 16, 1 << 20, 1 << 23] {
        let mut options = Options::default();
        options.memory = memory;
        assert_eq!(Solver::new(options).solve(&puzzle).unwrap().answer.solution().unwrap().length(), 45);
    }
}
