//! Every search for a cost, against a uniform-cost search that shares no code with them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::ops::ControlFlow;

use proptest::prelude::*;

use crate::approximate::{Guides, Improver, ScoreWeights};
use crate::model::{Movers, Task};
use crate::search::Step;
use crate::search::astar::{self, SparsePacking};
use crate::search::bidirectional::finish;
use crate::search::bidirectional::tests::{assert_finds, assert_resumes, searches};
use crate::search::ida::{Meter, subtrees, tree};
use crate::search::open::GroupBound;
use crate::tables::{TableKey, TableSetSpec};
use crate::testing::{assembled, few_tokens, open_puzzles, puzzles, random, seeded, unlimited, walk};
use crate::{
    Answer, Board, Content, Heuristic, Method, Metric, Move, Notation, Options, Position, Puzzle, Solver,
    Weights,
};

/// A puzzle, and the weight of each numbered token. With none, it is in the multi-tile metric.
#[derive(Clone, Debug)]
pub(super) struct Case {
    pub puzzle: Puzzle,
    weights: Option<Vec<u64>>,
}

impl Case {
    fn new(puzzle: Puzzle, weights: Option<Vec<u64>>) -> Self {
        let Some(listed) = &weights else {
            return Self { puzzle: puzzle.with_metric(Metric::Multi).unwrap(), weights };
        };
        let tokens = puzzle.start().cells().iter().filter_map(Content::label);
        let tokens: HashMap<_, _> =
            tokens.map(|token| (token.clone(), listed[token.number().unwrap() as usize])).collect();
        Self { puzzle: puzzle.with_weights(&Weights::new(tokens).unwrap()).unwrap(), weights }
    }

    /// Each move from `position`, with its cost and where it leads.
    fn moves(&self, position: &[Content]) -> Vec<(Move, u64, Vec<Content>)> {
        let board = self.puzzle.board();
        let mut moves = Vec::new();
        for blank in (0..position.len()).filter(|&cell| position[cell] == Content::Blank) {
            for first in board.neighbours(blank) {
                let mut after = position.to_vec();
                let mut from = first;
                let mut to = blank;
                while let Some(token) = position[from].label() {
                    after.swap(from, to);
                    let cost =
                        self.weights.as_ref().map_or(1, |weights| weights[token.number().unwrap() as usize]);
                    moves.push((Move::new(from, blank), cost, after.clone()));
                    match board
                        .neighbours(from)
                        .find(|&behind| behind + to == 2 * from && self.weights.is_none())
                    {
                        Some(behind) => {
                            to = from;
                            from = behind;
                        }
                        None => break,
                    }
                }
            }
        }
        moves
    }

    /// The least cost from the nearest of `sources` to each position.
    fn costs_from(&self, sources: Vec<Vec<Content>>) -> HashMap<Vec<Content>, u64> {
        let mut queue = BinaryHeap::from_iter((0..sources.len()).map(|at| (Reverse(0), at)));
        let mut found = sources;
        let mut costs = HashMap::new();
        while let Some((Reverse(cost), at)) = queue.pop() {
            if !costs.contains_key(&found[at]) {
                costs.insert(found[at].clone(), cost);
                for (_, own, after) in
                    self.moves(&found[at]).into_iter().filter(|next| !costs.contains_key(&next.2))
                {
                    queue.push((Reverse(cost + own), found.len()));
                    found.push(after);
                }
            }
        }
        costs
    }

    /// The distance of each position that moves lead to, unless the puzzle is unsolvable.
    fn distances(&self) -> Option<HashMap<Vec<Content>, u64>> {
        let reached = self.costs_from(vec![self.start()]).into_keys();
        let goals: Vec<_> =
            reached.filter(|cells| self.puzzle.is_goal(&Position::new(cells.clone()))).collect();
        (!goals.is_empty()).then(|| self.costs_from(goals))
    }

    fn start(&self) -> Vec<Content> {
        self.puzzle.start().cells().to_vec()
    }

    fn count(
        &self,
        position: &[Content],
        distances: &HashMap<Vec<Content>, u64>,
        known: &mut HashMap<Vec<Content>, u128>,
    ) -> u128 {
        if let Some(count) = (distances[position] == 0).then_some(1).or(known.get(position).copied()) {
            return count;
        }
        let best = self
            .moves(position)
            .into_iter()
            .filter(|(_, own, after)| own + distances[after] == distances[position]);
        let count = best.map(|(_, _, after)| self.count(&after, distances, known)).sum();
        known.insert(position.into(), count);
        count
    }
}

/// Grids with walls, several blanks, repeated tokens and wildcards, of at most seven tokens.
fn grids() -> impl Strategy<Value = Puzzle> {
    let sizes = prop::sample::select(vec![(2, 3), (3, 2), (1, 5), (4, 1), (2, 4), (4, 2), (3, 3), (3, 4)]);
    let blanks = prop_oneof![2 => Just(1usize), 1 => 2..=3usize];
    let wildcards = prop_oneof![2 => Just(0u16), 1 => any::<u16>()];
    (sizes, 0..=1usize, blanks, 2..=7u32, wildcards).prop_flat_map(
        |((rows, columns), walls, blanks, kinds, wildcards)| {
            let cells: usize = rows * columns;
            let walls = walls.max(cells.saturating_sub(8));
            let kinds = if blanks > 1 { kinds.min(4) } else { kinds };
            let tokens = (0..(cells - walls).saturating_sub(blanks) as u32).map(|token| token % kinds + 1);
            let numbers: Vec<u32> = tokens.chain(std::iter::repeat(0)).take(cells - walls).collect();
            let shuffled = || Just(numbers.clone()).prop_shuffle();
            (shuffled(), shuffled(), prop::sample::subsequence(Vec::from_iter(0..cells), walls)).prop_map(
                move |(start, goal, walls)| {
                    let [mut start, mut goal] =
                        [start, goal].map(|numbers| Position::from_numbers(&numbers).cells().to_vec());
                    for cell in (0..goal.len()).filter(|cell| wildcards >> cell & 1 == 1) {
                        goal[cell] = Content::Any;
                    }
                    for &wall in &walls {
                        start.insert(wall, Content::Wall);
                        goal.insert(wall, Content::Wall);
                    }
                    Puzzle::new(
                        Board::grid(rows, columns).unwrap(),
                        Position::new(start),
                        Position::new(goal),
                    )
                    .unwrap()
                },
            )
        },
    )
}

pub(super) fn cases(weight: impl Strategy<Value = u64>) -> impl Strategy<Value = Case> {
    let weighted = (prop_oneof![puzzles(), grids()], prop::collection::vec(weight, 13));
    prop_oneof![
        grids().prop_map(|puzzle| Case::new(puzzle, None)),
        weighted.prop_map(|(puzzle, weights)| Case::new(puzzle, Some(weights)))
    ]
}

fn any_cases() -> impl Strategy<Value = Case> {
    cases(prop_oneof![6 => 1..=9u64, 2 => 1..=1000u64, 1 => Just(1_000_000_000)])
}

fn solver() -> Solver {
    Solver::new(Options::default().with_threads(2))
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn the_solver_finds_the_least_cost(case in any_cases()) {
        let least = case.distances().map(|distances| distances[&case.start()]);
        for method in [Method::Auto, Method::Bfs] {
            let answer = solver().with_method(method).solve(&case.puzzle).unwrap().answer;
            prop_assert!(!matches!(answer, Answer::Bounded(_)));
            prop_assert_eq!((answer.lower_bound(), answer.cost()), (least, least));
        }
    }

    #[test]
    fn the_textbook_methods_find_the_least_cost(case in cases(2..=7u64)) {
        let least = case.distances().map(|distances| distances[&case.start()]);
        // IDA* meets a position once for each path to it.
        let is_near = least.is_some_and(|least| least <= if case.weights.is_some() { 24 } else { 7 });
        let heuristics = [Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::LinearConflict];
        for heuristic in heuristics.into_iter().filter(|heuristic| heuristic.check(&case.puzzle).is_ok()) {
            let solver = solver().with_heuristic(heuristic);
            prop_assert!(solver.estimate(&case.puzzle).unwrap() <= least.unwrap_or(u64::MAX));
            for method in [Method::AStar].into_iter().chain(is_near.then_some(Method::IdaStar)) {
                let answer = solver.clone().with_method(method).solve(&case.puzzle).unwrap().answer;
                prop_assert_eq!((answer.lower_bound(), answer.cost()), (least, least));
            }
        }
    }

    #[test]
    fn hints_reviews_and_counts_go_by_the_cost(case in any_cases(), choices in prop::collection::vec(0..100usize, 8)) {
        let (Some(distances), puzzle, solver) = (case.distances(), &case.puzzle, solver()) else { return Ok(()) };
        let (moves, hint) = (case.moves(&case.start()), solver.hint(puzzle).unwrap());
        prop_assert_eq!(hint.next.len(), moves.len());
        for (step, own, after) in moves {
            let next = hint.next.iter().find(|next| next.step == step).unwrap();
            let is_best = own + distances[&after] == distances[&case.start()];
            prop_assert_eq!((next.cost, next.lower_bound, next.best), (Some(distances[&after]), distances[&after], Some(is_best)));
        }

        let (mut position, mut steps) = (case.start(), Vec::new());
        for choice in choices {
            let moves = case.moves(&position);
            let Some((step, _, after)) = moves.get(choice % moves.len().max(1)) else { break };
            steps.extend(puzzle.steps_of(*step));
            position = after.clone();
        }
        let (mut here, mut expected, mut wasted) = (puzzle.clone(), vec![distances[&case.start()]], Vec::new());
        for (slide, number) in puzzle.slides(&steps).zip(1..) {
            let own = here.cost_of(slide).unwrap();
            here = here.after(slide).unwrap();
            expected.push(distances[here.start().cells()]);
            wasted.extend((expected[number] + own > expected[number - 1]).then_some(number));
        }
        let review = solver.review(puzzle, &steps).unwrap();
        prop_assert_eq!((review.distances, review.wasted), (expected.into_iter().map(Some).collect(), wasted));

        let count = case.count(&case.start(), &distances, &mut HashMap::new());
        prop_assert_eq!(solver.count(puzzle).unwrap().solutions.unwrap().to_string(), count.to_string());
        let mut listed = Vec::new();
        solver.for_each_shortest(puzzle, |outcome| {
            listed.push(outcome.answer.cost());
            if listed.len() < 20 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        }).unwrap();
        prop_assert_eq!(listed, vec![Some(distances[&case.start()]); count.min(20) as usize]);
    }

    #[test]
    fn the_bidirectional_search_finds_the_least_cost(case in cases(prop_oneof![1..=9u64, 20..=200u64])) {
        let task = case.puzzle.task();
        let least = case.distances().map(|distances| distances[&case.start()]);
        for most in least.into_iter().flat_map(|least| [least.saturating_sub(1), least]).chain([u64::MAX]) {
            unlimited(|budget| {
                for mut search in searches(task, &[2e4, 2e5, 2e6], budget) {
                    assert_finds(&mut *search, task, least, most);
                }
            });
        }
        unlimited(|budget| {
            let afresh = |here: Task| finish(&mut *searches(here, &[], budget).pop()?).unwrap().map(|moves| here.cost_of(&moves));
            assert_resumes(task, afresh, budget)
        });
    }

    #[test]
    fn each_tree_has_a_solution_just_within_the_least_cost(case in cases(2..=7u64)) {
        let task = case.puzzle.task();
        let Some(least) = case.distances().map(|distances| distances[&case.start()]) else { return Ok(()) };
        if least == 0 || !task.graph.is_connected() || task.cost.is_unit() {
            return Ok(());
        }
        unlimited(|budget| {
            let mut astar = astar::on_any_board(task, budget).unwrap();
            assert!(matches!(astar.extend(f64::INFINITY, u64::MAX), Ok(Step::Found(moves)) if task.cost_of(&moves) == least));
            let specs = TableSetSpec::all(&TableKey::of(task));
            let sets: Vec<_> = specs.iter().take(3).map(|spec| assembled(spec, budget)).collect();
            for tables in sets.iter().map(Some).chain([None]) {
                let tree = tree(task, tables, budget).unwrap().unwrap();
                assert!(tree.estimate() <= least);
                for (bound, wanted) in [(least - 1, 1), (least, 1), (least, 50)] {
                    // A weak heuristic may need too long, and then shows nothing.
                    let (meter, mut searcher) = (Meter::new(budget.deadline, 200_000, &|_| ()), tree.subtree_searcher(bound));
                    let subtrees = subtrees::split(&mut *searcher, Vec::new(), bound, wanted, &meter).unwrap();
                    let found = subtrees.iter().find_map(|subtree| searcher.search(subtree, &meter).transpose());
                    if let Ok(found) = found.transpose() {
                        assert!(found.iter().all(|moves| task.is_solved_by(moves)));
                        assert_eq!(found.map(|moves| task.cost_of(&moves)), Some(least).filter(|_| bound == least));
                    }
                }
            }
        });
    }

    #[test]
    fn censuses_and_scrambles_count_slides(puzzle in grids()) {
        let solved = Puzzle::new(puzzle.board().clone(), puzzle.start().clone(), puzzle.start().clone()).unwrap();
        let case = Case::new(solved, None);
        let distances = case.distances().unwrap();
        let mut counts = vec![0; *distances.values().max().unwrap() as usize + 1];
        distances.values().for_each(|&distance| counts[distance as usize] += 1);
        for method in [Method::Auto, Method::Bfs] {
            let census = solver().with_method(method).census(&case.puzzle, None).unwrap();
            prop_assert_eq!(&census.counts, &counts);
            prop_assert!(census.hardest.iter().all(|position| distances[position.cells()] + 1 == counts.len() as u64));
        }
        let distance = counts.len() as u64 / 2;
        prop_assert_eq!(distances[solver().scrambles(&case.puzzle, 1, Some(distance)).unwrap().draw().unwrap().cells()], distance);
    }
}

#[test]
fn the_methods_for_open_boards_take_weights() {
    let load = |blanks: usize| {
        move |cells: usize, _: &mut _| [vec![1], vec![0; blanks], vec![2; cells]].concat()[..cells].to_vec()
    };
    let alike = |cells: usize, _: &mut _| (0..cells).map(|cell| u32::from(cell < 3)).collect();
    let puzzles = [
        open_puzzles(300, 16, load(1)),
        open_puzzles(150, 11, load(2)),
        open_puzzles(50, 10, alike),
        open_puzzles(150, 8, few_tokens),
    ];
    let mut random = random();
    for puzzle in puzzles.concat() {
        let case = Case::new(puzzle, Some(Vec::from_iter((0..5).map(|_| random.random_range(1..=9)))));
        let Some(least) = case.distances().map(|distances| distances[&case.start()]) else { continue };
        let answer = solver().solve(&case.puzzle).unwrap().answer;
        assert_eq!((answer.lower_bound(), answer.cost()), (Some(least), Some(least)), "{case:?}");
        let task = case.puzzle.task();
        unlimited(|budget| {
            let mut astar =
                astar::on_open_board(SparsePacking::new(task, task.commonest_colour()), budget).unwrap();
            assert!(astar.lower_bound() <= least, "{case:?}");
            let Ok(Step::Found(best)) = astar.extend(f64::INFINITY, u64::MAX) else { panic!("{case:?}") };
            assert_eq!(task.cost_of(&best), least, "{case:?}");
            let mut groups = GroupBound::new(task, budget).unwrap();
            groups.raise(&best, 1e8).unwrap();
            assert!(groups.lower_bound <= least, "{case:?}");
        });
    }
}

#[test]
fn a_weighted_load_on_a_large_board_needs_no_search() {
    let start = format!("L.{}", "b".repeat(40 * 40 - 2));
    let puzzle = Notation::new().puzzle(&start, Some(&format!("{}L", "?".repeat(40 * 40 - 1)))).unwrap();
    let heavy = puzzle.with_weights(&"L=2".parse().unwrap()).unwrap();
    let outcome = solver().solve(&heavy).unwrap();
    // The load takes 78 steps, and the blank goes round it in two moves before each but the first.
    assert!(matches!(outcome.answer, Answer::Optimal(_)) && outcome.nodes < 40 * 40 * 4);
    assert_eq!(outcome.answer.cost(), Some(2 * 78 + 2 * 77));
}

fn solved(rows: usize, columns: usize) -> Puzzle {
    crate::testing::solved(
        Board::grid(rows, columns).unwrap(),
        &Vec::from_iter((1..(rows * columns) as u32).chain([0])),
    )
}

fn scrambled(goal: &Puzzle, steps: usize) -> Puzzle {
    goal.with_start(goal.position_of(&walk(goal.task(), steps, &mut random()))).unwrap()
}

/// On these boards a word has a high half, and on the square its table has a mirror image.
#[test]
fn the_tables_for_slides_agree_with_astar_on_larger_boards() {
    for (rows, columns, steps) in [(3, 4, 24), (4, 4, 21), (2, 7, 30), (5, 3, 22), (3, 3, 200)] {
        let puzzle = scrambled(&solved(rows, columns), steps).with_metric(Metric::Multi).unwrap();
        let task = puzzle.task();
        unlimited(|budget| {
            let mut astar = astar::on_any_board(task, budget).unwrap();
            let Ok(Step::Found(moves)) = astar.extend(f64::INFINITY, u64::MAX) else {
                panic!("it is solvable")
            };
            let least = task.cost_of(&moves);
            let meter = Meter::new(budget.deadline, u64::MAX, &|_| ());
            for spec in TableSetSpec::all(&TableKey::of(task)).iter().filter(|spec| spec.bytes() < 4e6) {
                let tables = assembled(spec, budget);
                let tree = tree(task, Some(&tables), budget).unwrap().unwrap();
                let has_solution =
                    |&bound: &u64| tree.iterations().iterate(bound, 1.0, &meter).unwrap().is_some();
                assert_eq!((tree.estimate()..=least).find(has_solution), Some(least));
            }
        });
    }
}

#[test]
fn walks_give_scrambles_at_an_exact_number_of_slides() {
    for (side, distance) in [(4, 16), (6, 12)] {
        let goal = solved(side, side).with_metric(Metric::Multi).unwrap();
        let solver = solver();
        let mut scrambles = solver.scrambles(&goal, 5, Some(distance)).unwrap();
        assert!(!scrambles.is_uniform());
        let puzzle = goal.with_start(scrambles.draw().unwrap()).unwrap();
        assert_eq!(solver.solve(&puzzle).unwrap().answer.lower_bound(), Some(distance));
    }
}

#[test]
fn a_slide_is_taken_back_by_its_reverse() {
    let puzzle = scrambled(&solved(4, 5), 9).with_metric(Metric::Multi).unwrap();
    let task = puzzle.task();
    let mut position = puzzle.task().start.to_vec();
    let slides: Vec<Move> = task.legal_moves(&Movers::of(task.start), task.start).collect();
    assert_eq!(slides.len(), 3 + 4);
    for slide in slides {
        task.play(&mut position, slide);
        assert_eq!(task.after(&puzzle.steps_of(slide)).as_ref(), Some(&position));
        task.play(&mut position, slide.reversed());
        assert_eq!(position, task.start);
    }
}

#[test]
fn the_improver_lowers_the_cost_that_was_asked_for() {
    let plain = scrambled(&solved(6, 6), 5000);
    let weights = ScoreWeights::fitted();
    let improved = |puzzle: &Puzzle| {
        let mut improver = Improver::default();
        let task = puzzle.task();
        unlimited(|budget| {
            improver.begin(task, 100, budget);
            for _ in 0..7 {
                let before = improver.best_cost();
                improver.improve(task, 100, false, Guides { weights: &weights, tables: None }, budget);
                assert!(improver.best_cost() <= before);
                assert_eq!(improver.best_cost(), puzzle.cost_of(improver.best().unwrap()).ok());
            }
        });
        improver.take_best().unwrap()
    };
    let few_heavy = Weights::new((1..=6).map(|token| ((5 * token).into(), 30))).unwrap();
    for puzzle in
        [plain.clone().with_metric(Metric::Multi).unwrap(), plain.clone().with_weights(&few_heavy).unwrap()]
    {
        assert!(puzzle.cost_of(&improved(&puzzle)).unwrap() < puzzle.cost_of(&improved(&plain)).unwrap());
    }
}
