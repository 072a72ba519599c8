//! Every command, under every cost and on large boards, sees a request to stop within a bounded amount of work.
//!
//! The solver asks a flag of this test's own. The work between two questions, and after the one that stops it, is
//! measured in bytes allocated, which is the same on any machine. Most of the calls would never end by themselves.

use std::alloc::System;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use tilehop::{
    Answer, Board, Cancel, Error, Letters, Limit, Metric, Move, MoveList, Notation, Options, Position,
    Puzzle, Solver, Weights,
};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The stop is requested at each of these questions in turn, so that it meets different phases.
const MOMENTS: [usize; 3] = [1, 20, 300];
const MEMORY: usize = 32 << 20;
/// One step may take a table or a layer that fills the memory, and a few copies of the board besides.
const MAX_WORK: usize = 3 * MEMORY;
/// Each loop that is left asks once more.
const MAX_LATE_QUESTIONS: usize = 100;

static STOPS_AT: AtomicUsize = AtomicUsize::new(0);
static QUESTIONS: AtomicUsize = AtomicUsize::new(0);
static WORK_BEFORE: AtomicUsize = AtomicUsize::new(0);
static MOST_WORK: AtomicUsize = AtomicUsize::new(0);

fn end_stretch() {
    let work = ALLOCATOR.stats().bytes_allocated;
    MOST_WORK.fetch_max(work - WORK_BEFORE.swap(work, Relaxed), Relaxed);
}

fn is_asked_to_stop() -> bool {
    let question = QUESTIONS.fetch_add(1, Relaxed) + 1;
    if question <= STOPS_AT.load(Relaxed) {
        end_stretch();
    }
    question >= STOPS_AT.load(Relaxed)
}

/// `work` returns whether it was cut short.
fn assert_stops(name: &str, work: impl Fn(Cancel) -> bool) {
    for moment in MOMENTS {
        STOPS_AT.store(moment, Relaxed);
        QUESTIONS.store(0, Relaxed);
        end_stretch();
        MOST_WORK.store(0, Relaxed);
        let was_cut_short = work(Cancel::when(is_asked_to_stop));
        end_stretch();
        let questions = QUESTIONS.load(Relaxed);
        assert!(MOST_WORK.load(Relaxed) <= MAX_WORK, "{name} at {moment}: {MOST_WORK:?} bytes");
        assert!(questions <= moment + MAX_LATE_QUESTIONS, "{name} at {moment}: {questions} questions");
        assert!(was_cut_short || questions <= moment, "{name} at {moment}: the result hides the stop");
    }
}

/// A grid whose tokens are in reverse order, but for two that are exchanged if that makes it solvable.
fn reversed(rows: usize, columns: usize) -> Puzzle {
    let goal: Vec<u32> = (0..(rows * columns) as u32).collect();
    let mut start: Vec<u32> = goal.iter().rev().copied().collect();
    if (rows * columns / 2 + rows + columns) % 2 == 1 {
        start.swap(0, 1);
    }
    let [start, goal] = [start, goal].map(|numbers| Position::from_numbers(&numbers));
    Puzzle::new(Board::grid(rows, columns).unwrap(), start, goal).unwrap()
}

/// 30,000 steps of the last row's tokens, to and fro.
fn game(puzzle: &Puzzle) -> Vec<Move> {
    let last = puzzle.board().cells() - 1;
    let there = (0..4).map(|step| Move::new(last - step - 1, last - step));
    let back = (0..4).rev().map(|step| Move::new(last - step, last - step - 1));
    there.chain(back).cycle().take(30_000).collect()
}

fn is_bounded(answer: &Answer) -> bool {
    matches!(answer, Answer::Bounded(_))
}

type Command = fn(&Solver, &Puzzle) -> Result<bool, Error>;

const COMMANDS: [(&str, Command); 11] = [
    ("solve", |solver, puzzle| Ok(is_bounded(&solver.solve(puzzle)?.answer))),
    ("prove", |solver, puzzle| Ok(is_bounded(&solver.prove(puzzle, None, None)?.answer))),
    ("count", |solver, puzzle| Ok(solver.count(puzzle)?.solutions.is_err())),
    ("batch", |solver, puzzle| {
        let outcomes = solver.solve_many(&[puzzle.clone(), puzzle.clone()]);
        Ok(outcomes
            .iter()
            .all(|outcome| outcome.as_ref().ok().is_none_or(|outcome| is_bounded(&outcome.answer))))
    }),
    // A rule may settle it without a look at the flag, or in spite of one.
    ("check", |solver, puzzle| solver.check(puzzle).map(|_| true)),
    ("hint", |solver, puzzle| Ok(is_bounded(&solver.hint(puzzle)?.outcome.answer))),
    ("review", |solver, puzzle| Ok(solver.review(puzzle, &game(puzzle))?.limit.is_some())),
    ("explain", |solver, puzzle| Ok(is_bounded(&solver.explain(puzzle)?.outcome.answer))),
    ("census", |solver, puzzle| Ok(solver.census(puzzle, Some(1000))?.limit.is_some())),
    ("scramble", |solver, puzzle| {
        let mut scrambles = solver.scrambles(puzzle, 1, Some(80))?;
        scrambles.try_for_each(|position| position.map(drop)).map(|()| false)
    }),
    ("tables build", |solver, puzzle| solver.build_tables(puzzle).map(|()| false)),
];

#[test]
fn a_stop_is_seen_within_bounded_work() {
    for (rows, columns) in [(5, 5), (100, 100), (2, 16_000)] {
        let plain = reversed(rows, columns);
        let costs = [
            ("moves", plain.clone()),
            ("slides", plain.clone().with_metric(Metric::Multi).unwrap()),
            ("weights", plain.with_weights(&Weights::heavy()).unwrap()),
        ];
        for (cost, puzzle) in costs {
            for (command, run) in COMMANDS {
                assert_stops(&format!("{command}, {rows}x{columns}, {cost}"), |cancel| {
                    let options = Options::default().with_threads(1).with_memory(MEMORY as u64);
                    match run(&Solver::new(options).with_cancel(cancel), &puzzle) {
                        Ok(was_cut_short) => was_cut_short,
                        Err(Error::Stopped(Limit::Cancelled | Limit::Memory)) => true,
                        Err(Error::Refused(_)) => false,
                        Err(error) => panic!("{command}: {error}"),
                    }
                });
            }
        }
    }

    let torus = Notation::new().with_board(Board::torus(3, 3).unwrap()).solved(None).unwrap();
    for moves in ["R100000000".to_owned(), "RL".repeat(1 << 20)] {
        assert_stops(&moves[..10], |cancel| {
            let played =
                MoveList::read_until(&moves, &torus, &cancel).and_then(|list| list.play(Letters::Tile));
            played.is_err_and(|error| error.is_cancelled())
        });
    }

    let edges = || (0..600).flat_map(|a| (0..a).map(move |b| (a, b)));
    let written = |edge: fn((u32, u32)) -> String| edges().map(edge).collect::<String>();
    let graphs = [
        written(|(a, b)| format!("{a} {b}\n")),
        written(|(a, b)| format!("{a}: {b}\n")),
        format!(
            "p edge 600 {}\n{}",
            edges().count(),
            written(|(a, b)| format!("e {} {}\n", a + 1, b + 1)).repeat(2)
        ),
        format!("graph {{{}}}", written(|(a, b)| format!("{a} -- {b};"))),
        format!("[{}]", written(|(a, b)| format!("[{a},{b}],"))),
        format!("<graphml>{}</graphml>", written(|(a, b)| format!("<edge source='{a}' target='{b}'/>"))),
    ];
    for graph in graphs {
        let read = |cancel| Notation::new().with_cancel(cancel).with_graph(&graph);
        assert!(read(Cancel::after(std::time::Duration::ZERO)).is_err_and(|error| error.is_cancelled()));
        assert_stops(&graph[..10], |cancel| read(cancel).is_err_and(|error| error.is_cancelled()));
    }
}
