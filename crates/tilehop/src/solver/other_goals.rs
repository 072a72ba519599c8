//! When a puzzle came without a goal and cannot reach the default one, its user often meant another of
//! the usual goals. This finds those that it can reach, and the nearest.

use std::sync::Arc;

use tilehop_base::words::{Message, Noun, Phrase, Setting};
use tilehop_base::{message, phrase};

use crate::feasibility::{self, orbit};
use crate::model::{Goal, Position, Puzzle};
use crate::notation::NamedGoal;
use crate::outcome::Reason;
use crate::runtime::Deadline;

/// A puzzle's fewest moves, if they are quick to find.
type QuickDistance<'a> = dyn Fn(&Puzzle) -> Option<u64> + 'a;

/// The usual goals that moves do not connect with one default goal. A batch finds them once.
pub(super) struct OtherGoals {
    default: Arc<Goal>,
    others: Vec<(&'static str, Arc<Goal>)>,
    /// Whether the positions fall into just two sets that moves connect, as on a grid of distinct tokens.
    /// Then whatever cannot reach the default goal can reach all of these.
    has_two_orbits: bool,
    /// The advice that is then right for every puzzle, if there is only one other goal.
    sole_advice: Option<Message>,
}

impl OtherGoals {
    /// Adds to the `reason` why `puzzle` is unsolvable the goals that it can reach. `known` is kept from the
    /// last call.
    pub fn advise(
        known: &mut Option<Self>,
        puzzle: &Puzzle,
        reason: &mut Reason,
        deadline: &Deadline,
        distance: Option<&QuickDistance>,
    ) {
        let Some(default) = puzzle.assumed_goal() else { return };
        known.take_if(|known| !Arc::ptr_eq(&known.default, default));
        let goals = known.get_or_insert_with(|| Self::new(puzzle, default, deadline));
        if goals.sole_advice.is_some() && distance.is_none() {
            return reason.other_goals.clone_from(&goals.sole_advice);
        }
        let reachable = goals.others.iter().filter_map(|(name, goal)| {
            let other = with_goal(puzzle, puzzle.start(), goal)?;
            let is_solvable =
                goals.has_two_orbits || matches!(feasibility::verdict(&other, deadline), Some(Ok(_)));
            is_solvable.then(|| (distance.and_then(|distance| distance(&other)), manhattan(&other), *name))
        });
        let mut reachable: Vec<_> = reachable.collect();
        reachable.sort_by_key(|&(moves, estimate, _)| (moves.unwrap_or(u64::MAX), estimate));
        let goals = match reachable[..] {
            [] => return,
            [(moves, _, name)] => goal_in(name, moves),
            [(moves, _, name), (other_moves, _, other), ..] => {
                let rank = match (moves, other_moves) {
                    (Some(moves), Some(other_moves)) if moves == other_moves => {
                        phrase!("is no farther", "不比另一个远")
                    }
                    (Some(_), Some(_)) => phrase!("is nearest", "最近"),
                    _ => phrase!("looks nearest", "看起来最近"),
                };
                phrase!(
                    [first = goal_in(name, moves), rank, second = goal_in(other, other_moves)],
                    "{first}, which {rank}, or with {second}",
                    "{first}，它{rank}；或者 {second}"
                )
            }
        };
        reason.other_goals = Some(advice(goals));
    }

    fn new(puzzle: &Puzzle, default: &Arc<Goal>, deadline: &Deadline) -> Self {
        let other = |(name, named): (&'static str, NamedGoal)| {
            let goal = Arc::new(Goal::new(named.arrange(puzzle.goal(), puzzle.board()).ok()?));
            let from_default = with_goal(puzzle, puzzle.goal(), &goal)?;
            matches!(feasibility::verdict(&from_default, deadline), Some(Err(_))).then_some((name, goal))
        };
        let task = puzzle.task();
        // The counts are floats, which tell a half from a third but overflow on large boards.
        let has_two_orbits = task.arrangements() / orbit::size(task.graph, task.goal) < 2.001;
        let others: Vec<_> = NamedGoal::OTHERS.into_iter().filter_map(other).collect();
        let sole_advice = match others[..] {
            [(name, _)] if has_two_orbits => Some(advice(goal_in(name, None))),
            _ => None,
        };
        Self { default: default.clone(), others, has_two_orbits, sole_advice }
    }
}

fn advice(goals: Phrase) -> Message {
    message!(
        "other-goal",
        [goals],
        "no goal was given, and it can be solved with {goals}",
        "没有给出目标，而换一个目标就有解：{goals}"
    )
}

/// The option that gives the goal of this `name`, and any number of `moves` to it.
fn goal_in(name: &str, moves: Option<u64>) -> Phrase {
    let goal = Setting::new("goal", name);
    match moves {
        Some(moves) => {
            phrase!([goal, moves = Noun::Move.count(moves)], "{goal} in {moves}", "{goal}（{moves}）")
        }
        None => phrase!([goal], "{goal}", "{goal}"),
    }
}

fn with_goal(puzzle: &Puzzle, start: &Position, goal: &Arc<Goal>) -> Option<Puzzle> {
    Some(Puzzle::painted(puzzle.board().clone(), start.clone(), goal.clone(), goal.paint(start).ok()?))
}

/// The rows and columns between each token and a cell that wants it, added up.
fn manhattan(puzzle: &Puzzle) -> usize {
    let task = puzzle.task();
    let targets = puzzle.targets();
    let columns = puzzle.board().columns().unwrap_or(1);
    let ends = task.tokens().map(|cell| (puzzle.board_cell(cell), targets[task.start[cell] as usize]));
    ends.map(|(from, to)| (from / columns).abs_diff(to / columns) + (from % columns).abs_diff(to % columns))
        .sum()
}
