//! The search with each potential against plain searches. [`crate::search::tests`] has it under every cost.

use proptest::prelude::*;

use super::*;
use crate::model::{BLANK, Cost, Movers};
use crate::testing::{puzzles, random, replayed, seeded, shortest, solved, unlimited, walk};
use crate::{Board, Content, Position, Puzzle};

/// Each search of `task`: without tables, and with those that each of the `efforts` gives.
pub(crate) fn searches<'a>(
    task: Task<'a>,
    efforts: &[f64],
    budget: Budget<'a>,
) -> Vec<Box<dyn BidirectionalSearch + 'a>> {
    let mut all = Vec::from_iter(search(task, None, GoalUse::Once, budget).unwrap());
    for abstractions in efforts.iter().filter_map(|&effort| Abstractions::within(task, effort, f64::INFINITY))
    {
        all.extend(search(task, Some(&abstractions), GoalUse::Once, budget).unwrap());
    }
    all
}

/// Takes a search to its end in small steps. Every bound and solution on the way must agree with the `least` cost.
pub(crate) fn assert_finds(search: &mut dyn BidirectionalSearch, task: Task, least: Option<u64>, most: u64) {
    loop {
        let step = search.extend(50, most).unwrap();
        assert!(least.is_none_or(|least| search.lower_bound() <= least));
        assert!(search.best().is_none_or(|best| task.is_solved_by(best) && task.cost_of(best) <= most));
        match step {
            Step::Found(moves) => return assert_eq!(Some(task.cost_of(&moves)), least),
            Step::Exhausted { .. } => return assert_eq!(least, None),
            Step::Deeper if search.lower_bound() > most => return,
            Step::Deeper => {}
        }
    }
}

/// Searches from each position of a walk, each time with the goal's side of the last search if that is taken. `least` gives the true
/// cost, and the searches look for solutions up to about that. Returns how many went on from another.
pub(crate) fn assert_resumes(task: Task, least: impl Fn(Task) -> Option<u64>, budget: Budget) -> usize {
    let mut random = random();
    let mut position = task.start.to_vec();
    let mut kept: Option<Box<dyn GoalSide>> = None;
    let mut resumed = 0;
    for number in 0..6 {
        let here = Task { start: &position, ..task };
        let Some(least) = least(here) else { break };
        let most = (least + number % 3).saturating_sub(1);
        let going_on = kept.take().and_then(|side| side.resume(here, most, budget).unwrap());
        resumed += usize::from(going_on.is_some());
        let abstractions = Abstractions::within(here, 2e5, f64::INFINITY).filter(|_| number % 2 == 0);
        let fresh = || search(here, abstractions.as_ref(), GoalUse::Again, budget).unwrap();
        let Some(mut search) = going_on.or_else(fresh) else { break };
        assert_finds(&mut *search, here, Some(least), most);
        kept = Some(search.into_goal_side(least));
        for _ in 0..=number % 2 {
            let moves = Vec::from_iter(task.legal_moves(&Movers::of(&position), &position));
            if !moves.is_empty() {
                task.play(&mut position, moves[random.random_range(0..moves.len())]);
            }
        }
    }
    resumed
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn it_agrees_with_breadth_first_search_under_any_ceiling(puzzle in puzzles()) {
        let task = puzzle.task();
        let least = shortest(task);
        let near = least.iter().flat_map(|&least| [least.saturating_sub(1), least, least + 2]);
        for most in near.chain([u64::MAX]) {
            unlimited(|budget| {
                for mut search in searches(task, &[2e5, 2e6], budget) {
                    assert_finds(&mut *search, task, least, most);
                }
            });
        }
    }

    #[test]
    fn it_agrees_when_it_goes_on_from_another_start(puzzle in puzzles()) {
        unlimited(|budget| assert_resumes(puzzle.task(), shortest, budget));
    }
}

#[test]
fn the_goal_side_serves_starts_nearby_and_no_others() {
    let puzzle = solved(Board::grid(3, 3).unwrap(), &[1, 2, 3, 4, 5, 6, 7, 8, 0]);
    let far = Task { start: &[8, 6, 7, 2, 5, 4, 3, 0, 1], ..puzzle.task() };
    unlimited(|budget| {
        assert!(assert_resumes(far, shortest, budget) >= 3);
        let near = Task { start: &[1, 2, 3, 4, 5, 6, 7, 0, 8], ..far };
        let side = search(near, None, GoalUse::Again, budget).unwrap().unwrap().into_goal_side(1);
        assert!(side.resume(far, 31, budget).unwrap().is_none());
    });
}

#[test]
fn tables_of_a_few_tokens_raise_the_bound_and_keep_the_length() {
    let numbers = Vec::from_iter((1..16).chain([0]));
    let whole = solved(Board::grid(4, 4).unwrap(), &numbers);
    let mut goal = whole.goal().cells().to_vec();
    goal[4..].fill(Content::Any);
    let mut random = random();
    for _ in 0..5 {
        let start = Position::from_numbers(&walk(whole.task(), 200, &mut random));
        let puzzle = Puzzle::new(whole.board().clone(), start, Position::new(goal.clone())).unwrap();
        let task = puzzle.task();
        assert!(Abstractions::suit(task));
        unlimited(|budget| {
            let [plain, tabled] = &mut searches(task, &[2e7], budget)[..] else { panic!("no tables") };
            assert!(tabled.lower_bound() > plain.lower_bound());
            for search in [plain, tabled] {
                assert_eq!(
                    finish(&mut **search).unwrap().map(|moves| replayed(&puzzle, &moves)),
                    shortest(task)
                );
            }
        });
    }
}

#[test]
fn a_goal_that_allows_too_many_positions_is_searched_for_from_the_start_alone() {
    let board = Board::grid(5, 5).unwrap();
    let start =
        Position::from_numbers(&Vec::from_iter((0..25).map(|cell| if cell == 0 { 1 } else { cell % 3 * 2 })));
    let mut goal = vec![Content::Any; 25];
    goal[7] = start.cells()[0].clone();
    let puzzle = Puzzle::new(board, start, Position::new(goal)).unwrap();
    let task = puzzle.task();
    assert!(task.goal_positions().is_none());
    unlimited(|budget| {
        assert_finds(
            &mut *search(task, None, GoalUse::Once, budget).unwrap().unwrap(),
            task,
            shortest(task),
            u64::MAX,
        )
    });
}

/// Each size of position is compiled apart. The longer walks also fill the closed sets several times over, on two threads.
#[test]
fn positions_of_every_size_get_the_length_that_ida_star_finds() {
    let mut random = random();
    for (side, length) in [(4, 70), (5, 50), (6, 30), (8, 24), (12, 20)] {
        let numbers = Vec::from_iter((1..side * side).chain([BLANK]));
        let puzzle = solved(Board::grid(side as usize, side as usize).unwrap(), &numbers);
        let task = Task { start: &walk(puzzle.task(), length, &mut random), ..puzzle.task() };
        unlimited(|budget| {
            let moves =
                finish(&mut *search(task, None, GoalUse::Once, budget).unwrap().unwrap()).unwrap().unwrap();
            let tree = crate::search::ida::tree(task, None, budget).unwrap().unwrap();
            assert!(task.is_solved_by(&moves));
            assert_eq!(moves.len() as u64, crate::search::ida::tests::deepen(&*tree, task, 1.0).0);
        });
    }
}

#[test]
fn weights_that_differ_widely_are_left_to_other_searches() {
    let puzzle = solved(Board::grid(2, 2).unwrap(), &[1, 2, 3, 0]);
    let packs =
        |weights: [u32; 4]| packing(Task { cost: &Cost::Weights(weights.into()), ..puzzle.task() }).is_some();
    assert!(packs([1, 2, 50, 100]));
    assert!(!packs([1, 1, 1, 100_000]));
    assert!(!packs([1, 1_000_000_000, 1_000_000_000, 1_000_000_000]));
}
