//! The search in lanes against breadth-first search: in each form, from both ends, and for several tasks together.

use proptest::prelude::*;

use super::{BothEnds, LanePlan, LaneTree, SpareSearches, search_together};
use crate::model::{End, Task};
use crate::runtime::Budget;
use crate::runtime::lanes::LaneForm;
use crate::search::ida::forecast::KeySplit;
use crate::search::ida::patterns::PatternHeuristic;
use crate::search::ida::plain::PlainTree;
use crate::search::ida::tests::{EXPECTED_NODES, deepen};
use crate::search::ida::{Meter, SearchTree};
use crate::tables::{MAX_SUMS, Store, TableSet};
use crate::testing::{
    SMALL_PATTERNS, distances, puzzles, random, seeded, shortest, solved, table_sets, unlimited, walk,
};
use crate::{Board, Notation};

fn tree<'a>(tables: &'a TableSet, task: Task<'a>, form: LaneForm, budget: Budget<'a>) -> LaneTree<'a> {
    let plain =
        PlainTree::new(task, PatternHeuristic::new(tables, task).unwrap(), tables.pruner(task.graph), budget);
    LaneTree::new(plain, LanePlan::new(tables, None, task, form).unwrap())
}

/// The first few sums of the catalogue for each end, unless one of them is empty.
fn for_each_end(tables: &TableSet, task: Task, budget: Budget) -> Option<[TableSet; 2]> {
    let [start, goal] = [End::Start, End::Goal].map(|end| {
        let catalogue =
            tables.catalogue(task, end, f64::INFINITY, &Store::new(None), budget, &|_| ()).unwrap();
        let sums = Vec::from_iter(0..catalogue.plan.sums.len().min(MAX_SUMS / 4));
        (!sums.is_empty()).then(|| catalogue.with_sums(&sums))
    });
    Some([start?, goal?])
}

/// The nodes of one iteration from both ends, and whether it has a solution.
fn meet(
    task: Task,
    [start, goal]: &[TableSet; 2],
    form: LaneForm,
    (bound, split): (u64, KeySplit),
) -> (u64, bool) {
    unlimited(|budget| {
        let meter = Meter::new(budget.deadline, u64::MAX, &|_| ());
        let search = BothEnds::new(task, [start, goal], form, budget).unwrap();
        let moves = search.iterate(bound, split, 1e6, &meter).unwrap();
        assert!(moves.as_ref().is_none_or(|moves| task.is_solved_by(moves) && moves.len() as u64 == bound));
        (meter.nodes(), moves.is_some())
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn each_form_finds_the_shortest_from_each_end(
        puzzle in puzzles(),
        expected in prop::sample::select(EXPECTED_NODES),
        min_fringe_bytes in prop::sample::select(vec![0.0, 2e3, 2e4, 1e6]),
    ) {
        let (task, length) = (puzzle.task(), shortest(puzzle.task()));
        unlimited(|budget| {
            for tables in table_sets(task, SMALL_PATTERNS, budget) {
                if tables.is_complete() {
                    let moves = tables.look_up(task).inspect(|moves| assert!(task.is_solved_by(moves)));
                    assert_eq!(moves.map(|moves| moves.len() as u64), length);
                } else if let Some(length) = length {
                    let ends = (!task.is_partial()).then(|| for_each_end(&tables, task, budget)).flatten();
                    let ends = ends.iter().flat_map(|ends| [End::Start, End::Goal].into_iter().zip(ends));
                    for (end, tables) in ends.chain([(End::Start, &tables)]) {
                        for form in LaneForm::available() {
                            let tree = LaneTree { min_fringe_bytes, ..tree(tables, end.task(task), form, budget) };
                            assert_eq!(deepen(&tree, end.task(task), expected).0, length, "{form:?} from {end:?}");
                        }
                    }
                }
            }
        });
    }

    /// A filter for no nodes has one word.
    #[test]
    fn both_ends_find_the_shortest_at_any_split(
        puzzle in puzzles().prop_filter("one blank and a whole goal", |puzzle| {
            puzzle.task().blanks().count() == 1 && !puzzle.task().is_partial()
        }),
        stored in prop::sample::select(vec![0.0, 1e4]),
        share in 0.0..2.2,
    ) {
        let task = puzzle.task();
        let Some(length) = shortest(task).filter(|&length| length > 0) else { return Ok(()) };
        unlimited(|budget| {
            let sets = table_sets(task, SMALL_PATTERNS, budget).filter(|tables| !tables.is_complete());
            for tables in sets.filter_map(|tables| for_each_end(&tables, task, budget)) {
                for (form, storing) in LaneForm::available().flat_map(|form| [(form, End::Start), (form, End::Goal)]) {
                    for bound in length.saturating_sub(2).max(1)..=length {
                        let split = KeySplit { storing, key: (share * bound as f64) as u32, stored };
                        assert_eq!(meet(task, &tables, form, (bound, split)).1, bound == length, "{form:?} {split:?}");
                    }
                }
            }
        });
    }

    #[test]
    fn tasks_that_share_the_lanes_each_get_their_shortest(puzzle in puzzles(), count in 1..40usize) {
        let (task, mut random) = (puzzle.task(), random());
        if task.is_partial() || !task.graph.is_connected() || task.blanks().count() == task.cells() {
            return Ok(());
        }
        let mut reachable = Vec::from_iter(distances(task));
        reachable.sort_unstable();
        let chosen: Vec<_> = (0..count).map(|_| &reachable[random.random_range(0..reachable.len())]).collect();
        let tasks: Vec<_> = chosen.iter().map(|(start, _)| Task { start, ..task }).collect();
        unlimited(|budget| {
            let mut spare = SpareSearches::default();
            for tables in table_sets(task, SMALL_PATTERNS, budget).filter(|tables| !tables.is_complete()) {
                for form in LaneForm::available() {
                    let (attempts, _) = search_together(&tasks, (&tables, form), &mut spare, budget).unwrap();
                    for ((attempt, task), &&(_, distance)) in attempts.iter().zip(&tasks).zip(&chosen) {
                        // A task that is at its goal is left to the caller, and so is one with a large fringe.
                        if attempt.moves.is_none() && attempt.nodes > 20_000 {
                            continue;
                        }
                        let moves = attempt.moves.clone().unwrap_or_default();
                        assert!(task.is_solved_by(&moves) && moves.len() == distance, "{form:?}");
                    }
                }
            }
        });
    }
}

#[test]
fn every_form_has_the_same_nodes_on_complete_iterations() {
    let boards =
        [Board::grid(4, 4), Board::grid(3, 5), Board::grid(5, 5), Board::grid(4, 8), Board::ring(13, 2)];
    for (board, blanks) in
        boards.map(Result::unwrap).into_iter().flat_map(|board| [(board.clone(), 1), (board, 2)])
    {
        let goal: Vec<u32> = (1..=board.cells() as u32).map(|cell| cell.saturating_sub(blanks)).collect();
        let puzzle = solved(board, &goal);
        let task = Task { start: &walk(puzzle.task(), 2000, &mut random()), ..puzzle.task() };
        unlimited(|budget| {
            let tables = &table_sets(task, &[2e5], budget).next().unwrap();
            let counts = |form: LaneForm| {
                let (tree, meter) =
                    (tree(tables, task, form, budget), Meter::new(budget.deadline, u64::MAX, &|_| ()));
                let mut search = tree.iterations();
                let iteration =
                    |bound: u64| search.iterate(bound, 1.0, &meter).unwrap().is_none().then(|| meter.nodes());
                let counts = (tree.estimate()..).map_while(iteration).take_while(|&nodes| nodes < 100_000);
                counts.collect::<Vec<_>>()
            };
            let expected = counts(LaneForm::fastest());
            assert!(expected.last() > Some(&1000), "{expected:?}");
            LaneForm::available().for_each(|form| assert_eq!(counts(form), expected, "{form:?}"));
        });
    }
}

#[test]
fn false_hits_cost_nodes_and_nothing_else() {
    let puzzle =
        Notation::new().puzzle("13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6", Some("blank-first")).unwrap();
    let task = puzzle.task();
    unlimited(|budget| {
        let tables = table_sets(task, &[], budget).nth(1).unwrap();
        let (length, _) = deepen(&tree(&tables, task, LaneForm::fastest(), budget), task, 1.0);
        let tables = for_each_end(&tables, task, budget).unwrap();
        let nodes = |form: LaneForm| {
            [0.0, 1e6].map(|stored| {
                let split = |bound: u64| (bound, KeySplit { storing: End::Goal, key: bound as u32, stored });
                let (nodes, is_solved) = meet(task, &tables, form, split(length - 2));
                assert!(!is_solved && meet(task, &tables, form, split(length)).1);
                nodes
            })
        };
        let [crowded, roomy] = nodes(LaneForm::fastest());
        assert!(crowded > roomy, "{crowded} nodes, and {roomy} with room");
        LaneForm::available().for_each(|form| assert_eq!(nodes(form), [crowded, roomy], "{form:?}"));
    });
}
