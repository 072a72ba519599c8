//! When a puzzle came without a goal and cannot reach the default one, its user often meant another of
//! the usual goals. This finds those that it can reach, and the nearest.

use std::sync::Arc;

use crate::error::counted;
use crate::feasibility::{self, orbit};
use crate::model::{Goal, Position, Puzzle};
use crate::notation::NamedGoal;
use crate::outcome::Reason;
use crate::runtime::Deadline;

/// How the advice begins in a [`Reason`].
pub const GOAL_ADVICE: &str = "no goal was given, and it can be solved with ";

/// A puzzle's fewest moves, if they are quick to find.
type QuickDistance<'a> = dyn Fn(&Puzzle) -> Option<u64> + 'a;

/// The usual goals that moves do not connect with one default goal. A batch finds them once.
pub(super) struct OtherGoals {
    default: Arc<Goal>,
    others: Vec<(&'static str, Arc<Goal>)>,
    /// Whether the positions fall into just two sets that moves connect, as on a grid of distinct tokens.
    /// Then whatever cannot reach the default goal can reach all of these.
    has_two_orbits: bool,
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
        if let ([(name, _)], true, None) = (&goals.others[..], goals.has_two_orbits, distance) {
            return reason.0.extend(["; ", GOAL_ADVICE, "--goal ", name]);
        }
        let reachable = goals.others.iter().filter_map(|(name, goal)| {
            let other = with_goal(puzzle, puzzle.start(), goal)?;
            let is_solvable =
                goals.has_two_orbits || matches!(feasibility::verdict(&other, deadline), Some(Ok(_)));
            is_solvable.then(|| (distance.and_then(|distance| distance(&other)), manhattan(&other), *name))
        });
        let mut reachable: Vec<_> = reachable.collect();
        reachable.sort_by_key(|&(moves, estimate, _)| (moves.unwrap_or(u64::MAX), estimate));
        let flag = |(moves, name): (Option<u64>, &str)| {
            format!(
                "--goal {name}{}",
                moves.map_or(String::new(), |moves| format!(" in {}", counted(moves, "move")))
            )
        };
        let advice = match reachable[..] {
            [] => return,
            [(moves, _, name)] => flag((moves, name)),
            [(moves, _, name), (other_moves, _, other), ..] => {
                let rank = match (moves, other_moves) {
                    (Some(moves), Some(other_moves)) if moves == other_moves => "is no farther",
                    (Some(_), Some(_)) => "is nearest",
                    _ => "looks nearest",
                };
                format!("{}, which {rank}, or with {}", flag((moves, name)), flag((other_moves, other)))
            }
        };
        reason.0.extend(["; ", GOAL_ADVICE, &advice]);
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
        let others = NamedGoal::OTHERS.into_iter().filter_map(other).collect();
        Self { default: default.clone(), others, has_two_orbits }
    }
}

fn with_goal(puzzle: &Puzzle, start: &Position, goal: &Arc<Goal>) -> Option<Puzzle> {
    Some(Puzzle::painted(puzzle.board().clone(), start.clone(), goal.clone(), goal.paint(start).ok()?))
}

/// The rows and columns between each token and a cell that wants it, added up.
fn manhattan(puzzle: &Puzzle) -> usize {
    let (task, targets, columns) = (puzzle.task(), puzzle.targets(), puzzle.board().columns().unwrap_or(1));
    let ends = task.tokens().map(|cell| (puzzle.board_cell(cell), targets[task.start[cell] as usize]));
    ends.map(|(from, to)| (from / columns).abs_diff(to / columns) + (from % columns).abs_diff(to % columns))
        .sum()
}
