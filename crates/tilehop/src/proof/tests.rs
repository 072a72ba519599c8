//! Proofs that are stopped, saved, resumed and spread.

use std::fs;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex};

use proptest::prelude::*;

use super::journal::SubtreeState;
use super::*;
use crate::model::End;
use crate::pruning::Pruning;
use crate::runtime::{Budget, Deadline, lock};
use crate::search::ida::{self, Halt, Meter, SearchTree};
use crate::testing::{SMALL_PATTERNS, puzzles, replayed, seeded, shortest, table_sets, unlimited};
use crate::{
    Answer, Board, Cancel, Error, Event, Method, Metric, Notation, Options, Puzzle, Solver, Weights,
};

/// Its last iterations take seconds with the tables that fit [`solver`].
fn hard() -> Puzzle {
    Notation::new().puzzle("1 6 5 13/3 2 9 14/0 7 10 11/4 8 12 15", None).unwrap()
}

fn solver() -> Solver {
    Solver::new(Options { threads: 1, memory: 12 << 20, cache: None })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_checkpoint_gives_the_answer_again(puzzle in puzzles(), method in prop::sample::select(vec![Method::Auto, Method::Bfs])) {
        let (folder, expected) = (tempfile::tempdir().unwrap(), shortest(puzzle.task()));
        for _ in 0..2 {
            let outcome = solver().with_method(method).prove(&puzzle, Some(&folder.path().join("proof")), None).unwrap();
            prop_assert_eq!(outcome.answer.lower_bound(), expected);
            prop_assert_eq!(outcome.answer.solution().map(|solution| solution.length() as u64), expected);
        }
    }

    /// Each run is cut off after a few nodes, and the next has other tables.
    #[test]
    fn subtrees_survive_stops_and_changes_of_tables(puzzle in puzzles(), has_tables: bool, is_reversed: bool) {
        let task = puzzle.task();
        let end = if is_reversed && !task.is_partial() { End::Goal } else { End::Start };
        let Some(length) = shortest(task).filter(|&length| length > 0 && length <= 14) else { return Ok(()) };
        unlimited(|budget| {
            let has_tables = has_tables && task.graph.is_connected();
            let sets = table_sets(end.task(task), if has_tables { SMALL_PATTERNS } else { &[] }, budget);
            let sets: Vec<_> = sets.filter(|tables| tables.as_additive().is_some()).collect();
            let choices = sets.iter().map(Some).chain(sets.is_empty().then_some(None));
            let trees: Vec<_> = choices.map(|tables| ida::tree(end.task(task), tables, budget).unwrap().unwrap()).collect();
            let journal = Journal::new(None);
            for bound in [length - 1, length] {
                let entry = journal.entry(task);
                entry.record(bound, None);
                let run = |(tree, allowed): (&dyn SearchTree, u64)| {
                    let iteration = Iteration { entry, task, end, tree, bound, effort: 0.0, worth: 0.0, budget };
                    Some(iteration.run(&Meter::new(&Deadline::never(), allowed, &|_| ()))).filter(|run| !matches!(run, Err(Halt::Enough)))
                };
                let runs = trees.iter().map(|tree| &**tree).cycle().zip((0..).map(|run| 1 << run));
                let found = { runs }.find_map(run).unwrap().unwrap();
                assert_eq!(found.map(|moves| replayed(&puzzle, &moves)), (bound == length).then_some(length));
            }
        });
    }
}

/// Searches parcels one at a time as reports are asked for. Each report comes twice.
struct Local {
    solver: Solver,
    parcels: Mutex<Vec<Vec<u8>>>,
    withdrawn: Mutex<Vec<Vec<u8>>>,
    searched: AtomicUsize,
    /// After so many parcels it fails.
    lasts: usize,
}

impl Local {
    fn lasting(lasts: usize) -> Arc<Self> {
        let (parcels, withdrawn, searched) = Default::default();
        Arc::new(Self { solver: solver(), parcels, withdrawn, searched, lasts })
    }
}

impl Workers for Local {
    fn threads(&self) -> Result<usize, String> {
        Ok(1)
    }

    fn submit(&self, parcels: Vec<Vec<u8>>) -> Result<(), String> {
        assert!(std::mem::replace(&mut *lock(&self.parcels), parcels).is_empty());
        Ok(())
    }

    fn reports(&self) -> Result<Vec<Vec<u8>>, String> {
        if self.searched.fetch_add(1, Relaxed) == self.lasts {
            return Err("gone".into());
        }
        let parcel = lock(&self.parcels).pop().unwrap();
        assert!(self.solver.search_parcel(&parcel[1..]).is_err());
        Ok(vec![self.solver.search_parcel(&parcel).unwrap(); 2])
    }

    fn withdraw(&self) {
        lock(&self.withdrawn).append(&mut lock(&self.parcels));
    }
}

/// The lower bound in a checkpoint of `puzzle`, the end of its subtrees, and how many of them are finished.
fn saved(path: &std::path::Path, puzzle: &Puzzle) -> (u64, End, usize) {
    let journal = Journal::new(None);
    checkpoint::Checkpoint::open(path, puzzle, &journal).unwrap();
    let entry = journal.entry(puzzle.task());
    let end = entry.saved_split().map_or(End::Start, |saved| saved.end);
    entry.at(end).read(|record| {
        let subtrees = record.split.iter().flat_map(|split| &split.subtrees);
        (record.lower_bound, end, subtrees.filter(|subtree| subtree.state == SubtreeState::Finished).count())
    })
}

/// Saves a checkpoint of `puzzle` whose iteration for `bound` is split at `end`, and has hardly begun.
fn save_split(path: &std::path::Path, puzzle: &Puzzle, end: End, bound: u64) {
    let journal = Journal::new(None);
    let task = puzzle.task();
    let checkpoint = checkpoint::Checkpoint::open(path, puzzle, &journal).unwrap();
    let entry = journal.entry(task);
    let begin = |budget: Budget| {
        let tables = table_sets(end.task(task), &[1e5], budget).next().unwrap();
        let tree = &*ida::tree(end.task(task), Some(&tables), budget).unwrap().unwrap();
        entry.record(bound, None);
        Iteration { entry, task, end, tree, bound, effort: 0.0, worth: 0.0, budget }.run(&Meter::new(
            budget.deadline,
            0,
            &|_| (),
        ))
    };
    assert!(matches!(checkpoint.saving(|_| (), || unlimited(begin)), Ok(Err(Halt::Enough))));
}

#[test]
fn a_proof_from_either_end_goes_on_from_its_checkpoint_on_workers_or_threads() {
    let puzzle = hard();
    let length = solver().solve(&puzzle).unwrap().answer.lower_bound().unwrap();
    for end in [End::Start, End::Goal] {
        let folder = tempfile::tempdir().unwrap();
        let solver = solver();
        let path = folder.path().join("proof");
        save_split(&path, &puzzle, end, length - 2);
        let (_, _, before) = saved(&path, &puzzle);

        assert!(matches!(
            solver.prove(&puzzle, Some(&path), Some(Local::lasting(3))),
            Err(Error::Workers(_))
        ));
        let (bound, saved_end, finished) = saved(&path, &puzzle);
        assert_eq!((bound, saved_end), (length - 2, end));
        assert!(finished > before);

        let workers = (end == End::Goal).then(|| Local::lasting(usize::MAX) as Arc<dyn Workers>);
        let rest = solver.prove(&puzzle, Some(&path), workers).unwrap();
        assert!(rest.answer.lower_bound() == Some(length) && matches!(rest.answer, Answer::Optimal(_)));
        assert_eq!(solver.prove(&puzzle, Some(&path), None).unwrap().nodes, 0);
    }
}

#[test]
fn short_runs_add_up_to_a_proof() {
    let folder = tempfile::tempdir().unwrap();
    let puzzle = hard();
    let solver = solver();
    let whole = solver.prove(&puzzle, None, None).unwrap();
    let mut nodes = 0;
    let mut bounds = Vec::new();
    let last = loop {
        let cancel = Cancel::new();
        let first = AtomicU64::new(0);
        let short = solver.clone().with_cancel(cancel.clone()).with_listener(move |event| {
            if let Event::Searching { nodes, .. } = event
                && first.fetch_max(nodes, Relaxed) > whole.nodes / 6
            {
                cancel.cancel();
            }
        });
        let outcome = short.prove(&puzzle, Some(&folder.path().join("proof")), None).unwrap();
        nodes += outcome.nodes;
        bounds.push(outcome.answer.lower_bound());
        assert!(bounds.is_sorted() && nodes < 3 * whole.nodes, "{bounds:?}: {nodes} of {}", whole.nodes);
        if let Answer::Optimal(shortest) = outcome.answer {
            break shortest.0.length() as u64;
        }
    };
    assert!(bounds.len() > 2 && Some(last) == whole.answer.lower_bound());
}

#[test]
fn another_puzzles_file_or_a_damaged_one_is_refused_and_left() {
    let folder = tempfile::tempdir().unwrap();
    let read = |start| Notation::new().line(start).unwrap();
    let path = folder.path().join("proof");
    let parts = "2.@4./13@65 -> 12@45/3.@6.";
    let prove = |start| solver().prove(&read(start), Some(&path), None);
    let length = prove(parts).unwrap().answer.solution().unwrap().length();
    let whole = fs::read(&path).unwrap();
    let again = prove(parts).unwrap();
    assert_eq!((again.answer.solution().unwrap().length(), again.nodes), (length, 0));
    assert!(prove("1234567.8").unwrap_err().to_string().contains("for another"));
    assert_eq!(fs::read(&path).unwrap(), whole);
    let flipped = (0..whole.len()).map(|at| [&whole[..at], &[whole[at] ^ 1], &whole[at + 1..]].concat());
    for bytes in flipped.chain((0..whole.len()).map(|end| whole[..end].to_vec())) {
        fs::write(&path, &bytes).unwrap();
        assert!(matches!(prove(parts), Err(Error::Checkpoint { .. })) && fs::read(&path).unwrap() == bytes);
    }
    assert!(solver().prove(&read(parts), Some(&folder.path().join("absent/proof")), None).is_err());
}

/// The first release wrote these with `--threads 1 --memory 12M`, and stopped part of the way through the last
/// iteration that has no solution. Beside each is the length, and the nodes that its whole proof took.
#[test]
fn released_checkpoints_go_on_without_redoing_finished_subtrees() {
    let mut wide: Vec<u32> = (1..72).chain([0]).collect();
    let corner = [[52, 45, 70, 42], [62, 51, 63, 54], [53, 43, 60, 61], [44, 71, 69, 0]];
    for (row, end) in wide.chunks_mut(9).skip(4).zip(corner) {
        row[5..].copy_from_slice(&end);
    }
    let wide =
        Notation::new().with_board(Board::grid(8, 9).unwrap()).puzzle(&format!("{wide:?}"), None).unwrap();
    let cases = [
        (
            &include_bytes!("../../tests/released/with-tables.ckpt")[..],
            hard(),
            Pruning::Tables,
            64,
            12_053_212,
        ),
        (include_bytes!("../../tests/released/without-tables.ckpt"), wide, Pruning::Plain, 54, 99_406_786),
    ];
    for (bytes, puzzle, pruning, length, whole_nodes) in cases {
        let file = tempfile::NamedTempFile::new().unwrap();
        let journal = Journal::new(None);
        let workers = Local::lasting(0);
        fs::write(&file, bytes).unwrap();
        checkpoint::Checkpoint::open(file.path(), &puzzle, &journal).unwrap();
        let split = journal.entry(puzzle.task()).read(|record| record.split.clone()).unwrap();
        let (finished, left): (Vec<_>, Vec<_>) =
            split.subtrees.iter().partition(|subtree| subtree.state == SubtreeState::Finished);
        assert!(split.pruning == pruning && finished.len() > 50 && left.len() > 50);

        assert!(matches!(
            solver().prove(&puzzle, Some(file.path()), Some(workers.clone())),
            Err(Error::Workers(_))
        ));
        assert!(!lock(&workers.withdrawn).is_empty());
        for (parcel, _) in lock(&workers.withdrawn).iter().map(|bytes| parcel::Parcel::open(bytes).unwrap()) {
            assert_eq!((parcel.bound, parcel.pruning), (length - 2, pruning));
            assert!(
                parcel
                    .subtrees()
                    .all(|sent| left.iter().any(|subtree| stored::steps(&sent).starts_with(&subtree.root)))
            );
        }

        fs::write(&file, bytes).unwrap();
        let rest = solver().prove(&puzzle, Some(file.path()), None).unwrap();
        assert_eq!((bytes[8], fs::read(&file).unwrap()[8]), (1, 2));
        assert!(matches!(rest.answer, Answer::Optimal(_)) && rest.answer.lower_bound() == Some(length));
        assert!(rest.nodes < whole_nodes / 2, "{} nodes", rest.nodes);
    }
}

/// Commit 792483c wrote this version 2 with `--threads 1 --memory 2M`, late in the last iteration.
#[test]
fn a_released_checkpoint_of_a_cost_goes_on_from_its_subtrees() {
    const WHOLE_NODES: u64 = 19_030_830;
    let puzzle =
        Notation::new().puzzle("14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3", Some("blank-first")).unwrap();
    let puzzle = puzzle.with_weights(&Weights::heavy()).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, include_bytes!("../../tests/released/with-weights.ckpt")).unwrap();
    let (lower_bound, _, finished) = saved(file.path(), &puzzle);
    assert!(lower_bound == 453 && finished > 0);

    let solver = Solver::new(Options { threads: 1, memory: 2 << 20, cache: None });
    let rest = solver.prove(&puzzle, Some(file.path()), None).unwrap();
    assert!(matches!(rest.answer, Answer::Optimal(_)) && rest.answer.cost() == Some(461));
    assert!(rest.nodes < WHOLE_NODES / 2, "{} nodes", rest.nodes);
}

fn costed_puzzles() -> [(Puzzle, u64); 2] {
    let puzzle = |start: &str, goal| Notation::new().puzzle(start, goal).unwrap();
    let slides = puzzle("5 3 8 12/1 11 10 9/4 14 0 7/15 13 6 2", None).with_metric(Metric::Multi);
    let heavy =
        puzzle("13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6", Some("blank-first")).with_weights(&Weights::heavy());
    [(slides.unwrap(), 30), (heavy.unwrap(), 389)]
}

#[test]
fn a_proof_of_a_cost_goes_on_from_its_checkpoint_on_workers_or_threads() {
    for (puzzle, cost) in costed_puzzles() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("proof");
        // With so little memory the tables are weak, and the iterations long enough to be split.
        let weak = || Solver::new(Options { threads: 1, memory: 1 << 20, cache: None });
        let workers = Arc::new(Local { solver: weak(), ..Arc::into_inner(Local::lasting(3)).unwrap() });
        assert!(matches!(weak().prove(&puzzle, Some(&path), Some(workers)), Err(Error::Workers(_))));
        let journal = Journal::new(None);
        super::checkpoint::Checkpoint::open(&path, &puzzle, &journal).unwrap();
        let entry = journal.entry(puzzle.task());
        assert!(entry.saved_split().unwrap().bound >= entry.lower_bound() && saved(&path, &puzzle).2 > 0);
        assert_eq!(std::fs::read(&path).unwrap()[8], 2);

        let plain =
            Puzzle::new(puzzle.board().clone(), puzzle.start().clone(), puzzle.goal().clone()).unwrap();
        assert!(
            solver().prove(&plain, Some(&path), None).unwrap_err().to_string().contains("another metric")
        );
        let strong = Solver::new(Options::default());
        for has_searched in [true, false] {
            let outcome = strong.prove(&puzzle, Some(&path), None).unwrap();
            assert!(matches!(outcome.answer, Answer::Optimal(_)));
            assert_eq!((outcome.answer.lower_bound(), outcome.nodes > 0), (Some(cost), has_searched));
        }
    }
}
