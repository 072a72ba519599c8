//! Keeps the best solution of one task, and spends rounds of growing effort on a shorter one.

use std::time::Duration;

use super::beam::{NODE_EFFORT, Portfolio, ScoreWeights};
use super::construct::construct;
use super::routing::{ARRIVAL_EFFORT, RoutingRound};
use super::state::{ReservedMoves, SolveState, Stop};
use super::windows::WindowRound;
use crate::feasibility;
use crate::model::{Colour, Move, Task};
use crate::runtime::{Budget, Deadline, Limit, Stopwatch};
use crate::search::open::{Load, TurnCache};
use crate::tables::AdditiveTables;

/// The first round has this many nodes for each move of its solution: a narrow beam, which is soon done.
const FIRST_NODES_PER_MOVE: f64 = 24.0;
/// A round of whole solutions, and one of windows, takes this multiple of the effort so far. Whole solutions
/// start from nothing, so they grow fast enough that the discarded rounds cost little.
const FRESH_GROWTH: f64 = 3.0;
const WINDOWS_GROWTH: f64 = 0.5;
/// The next two rounds of whole solutions would take more than this multiple of the first one's effort.
const TWO_ROUNDS_EFFORT: f64 = 8.0;
/// Whole solutions leave this share of the remaining time, so that windows can still shorten their result.
const WINDOWS_SHARE: f32 = 0.15;
/// These are multiples of the time that the first construction took, which grows with the board. In order: the time
/// that any round needs, that a round of whole solutions needs, and that such a round leaves for construction.
const MIN_ROUND_TIME: f32 = 0.5;
const MIN_FRESH_TIME: f32 = 4.0;
const FALLBACK_TIME: u32 = 2;
/// A first beam solution is guessed to have this multiple of the lower bound's moves, and this many more.
const LENGTH_PER_BOUND: f64 = 3.0;
const EXTRA_LENGTH: f64 = 20.0;
/// The first round of routing has this many nodes for each move of the first solution, and each later one as much effort
/// as all before it.
const FIRST_ARRIVALS_PER_MOVE: f64 = 100.0;
/// Routing is tried where at least one cell in this many is blank. With fewer, a token seldom finds any route.
const MAX_CELLS_PER_BLANK: usize = 4;
/// Routing gets this multiple of the other rounds' effort if its result is the best so far, and else they get it of routing's.
const LEADER_SHARE: f64 = 6.0;
/// Where the score suits the task, a solution is seldom more than two moves too long once the rounds have taken this effort, and so many
/// times the effort at which it was found.
const MIN_SETTLING_EFFORT: f64 = 2e8;
const SETTLING_GROWTH: f64 = 3.0;

/// What ranks the positions of a beam.
#[derive(Clone, Copy)]
pub(crate) struct Guides<'a> {
    pub weights: &'a ScoreWeights,
    /// Those of the task's goal, if it has any yet.
    pub tables: Option<&'a AdditiveTables>,
}

/// The rounds that route tokens or a load.
#[derive(Default)]
struct Routing {
    rounds: u64,
    spent: f64,
    /// Whether a round of another kind has shortened the solution since routing last did.
    is_behind: bool,
}

#[derive(Default)]
pub(crate) struct Improver {
    best: Option<ReservedMoves>,
    /// The cost of `best`.
    cost: u64,
    /// The time that the first solution took, or why there is none. `None` until it is tried.
    first: Option<Result<Duration, Stop>>,
    /// The goal, with its wildcards filled.
    goal: Vec<Colour>,
    /// The rounds of whole solutions and of windows.
    pub rounds: u32,
    /// It is `None` for a task that routing does not suit.
    routing: Option<Routing>,
    /// The effort of the last round of whole solutions.
    last_fresh: f64,
    /// The effort that the rounds have taken.
    pub spent: f64,
    /// That when the best solution last got cheaper.
    last_gain: f64,
    /// Whether the task is one that the score suits. With a cost, several blanks or alike tokens, a beam may stay far from the best.
    pub is_accurate: bool,
}

impl Improver {
    pub fn best(&self) -> Option<&[Move]> {
        self.best.as_ref().map(|best| &best.list[..])
    }

    pub fn best_cost(&self) -> Option<u64> {
        self.best.as_ref().map(|_| self.cost)
    }

    /// Keeps `moves` if they cost no more than the best.
    fn offer(&mut self, task: Task, moves: ReservedMoves) {
        let cost = task.cost_of(&moves.list);
        if self.best_cost().is_none_or(|best| cost <= best) {
            self.best = Some(moves);
            self.cost = cost;
        }
    }

    pub fn take_best(&mut self) -> Option<Vec<Move>> {
        self.best.take().map(|best| best.list)
    }

    /// Returns the limit on memory or length that prevented a first solution.
    pub fn obstacle(&self) -> Option<Limit> {
        match self.first {
            Some(Err(Stop::Limit(limit))) => Some(limit),
            _ => None,
        }
    }

    /// Whether the best solution is most likely a shortest one, or the next best.
    pub fn is_settled(&self) -> bool {
        self.is_accurate && self.spent >= (SETTLING_GROWTH * self.last_gain).max(MIN_SETTLING_EFFORT)
    }

    pub fn has_begun(&self) -> bool {
        self.first.is_some()
    }

    /// Constructs the first solution of a solvable, connected task, unless that has been tried. Here and below, the
    /// `lower_bound` is a rough number of moves, whatever the task's cost.
    pub fn begin(&mut self, task: Task, lower_bound: u64, budget: Budget) {
        if self.has_begun() {
            return;
        }
        self.routing = (has_room(task) || Load::of(task).is_some()).then(Routing::default);
        self.is_accurate = task.cost.is_unit() && task.counts().iter().all(|&count| count == 1);
        let started = Stopwatch::start();
        let state = SolveState::new(task, budget);
        let constructed = if lower_bound > state.max_moves as u64 {
            Err(Stop::Limit(Limit::Length))
        } else if let Some(goal) = feasibility::filled_goal(task, budget.deadline) {
            self.goal = goal;
            construct(state, &self.goal, &mut |_| Ok(()))
        } else {
            return;
        };
        match constructed {
            Ok(moves) => {
                self.offer(task, moves);
                self.first = Some(Ok(started.elapsed()));
            }
            Err(Stop::Limit(Limit::Time | Limit::Cancelled)) => {}
            Err(stop) => {
                debug_assert_ne!(stop, Stop::Stuck);
                self.first = Some(Err(stop));
            }
        }
    }

    /// Goes on from a solution that was found elsewhere, if that is the best.
    pub fn adopt(&mut self, task: Task, moves: Vec<Move>, budget: Budget) {
        if self.best_cost().is_none_or(|best| task.cost_of(&moves) < best) {
            self.offer(task, ReservedMoves::of(moves, budget));
        }
    }

    /// Whether a round could achieve anything before the time is up.
    pub fn has_time(&self, deadline: &Deadline) -> bool {
        self.has_time_for(MIN_ROUND_TIME, deadline)
    }

    fn has_time_for(&self, constructions: f32, deadline: &Deadline) -> bool {
        let Some(Ok(first)) = self.first else { return false };
        deadline.remaining().is_none_or(|left| left > first.mul_f32(constructions))
    }

    /// The effort that the next round will take.
    pub fn next_effort(&self, lower_bound: u64) -> f64 {
        if let Some(routing) = self.due_routing() {
            return routing
                .spent
                .max(FIRST_ARRIVALS_PER_MOVE * ARRIVAL_EFFORT * self.expected_length(lower_bound));
        }
        let growth = if self.rounds.is_multiple_of(2) { FRESH_GROWTH } else { WINDOWS_GROWTH };
        let spent = self.spent - self.routing.as_ref().map_or(0.0, |routing| routing.spent);
        (growth * spent).max(FIRST_NODES_PER_MOVE * NODE_EFFORT * self.expected_length(lower_bound))
    }

    /// The routing so far, if the next round is to be one of routing.
    fn due_routing(&self) -> Option<&Routing> {
        self.routing.as_ref().filter(|routing| {
            let share = if routing.is_behind { 1.0 / LEADER_SHARE } else { LEADER_SHARE };
            routing.spent <= share * (self.spent - routing.spent)
        })
    }

    /// Beam search does far better than construction, so the first solution says little about the next one's length.
    fn expected_length(&self, lower_bound: u64) -> f64 {
        let best = self.best().map_or(1, <[Move]>::len) as f64;
        if self.rounds == 0 { best.min(LENGTH_PER_BOUND * lower_bound as f64 + EXTRA_LENGTH) } else { best }
    }

    /// Runs one round, and returns its nodes. If the improver `has_the_rest` of the time, and that is too little for
    /// two more rounds, a round of whole solutions uses all of it.
    pub fn improve(
        &mut self,
        task: Task,
        lower_bound: u64,
        has_the_rest: bool,
        guides: Guides,
        budget: Budget,
    ) -> u64 {
        let before = self.best_cost();
        let is_routing = self.due_routing().is_some();
        let nodes = if is_routing {
            self.route(task, lower_bound, budget)
        } else {
            self.search(task, lower_bound, has_the_rest, guides, budget)
        };
        if self.best_cost() != before {
            self.last_gain = self.spent;
            if let Some(routing) = &mut self.routing {
                routing.is_behind = !is_routing;
            }
        }
        nodes
    }

    /// A load is routed just once, since that always gives the same.
    fn route(&mut self, task: Task, lower_bound: u64, budget: Budget) -> u64 {
        let effort = self.next_effort(lower_bound);
        let (Some(routing), Some(best)) = (&mut self.routing, &mut self.best) else { return 0 };
        let round = RoutingRound { task, budget, round: routing.rounds, effort, lower_bound };
        routing.rounds += 1;
        routing.spent += effort;
        self.spent += effort;
        let (moves, nodes) = match Load::of(task) {
            Some(load) if round.round == 0 => {
                let route = load.solve(&mut TurnCache::default(), budget).unwrap_or_default();
                (route.moves, route.nodes)
            }
            _ if has_room(task) => round.run(&best.list),
            _ => (None, 0),
        };
        if let Some(moves) = moves {
            self.offer(task, ReservedMoves::of(moves, budget));
        }
        self.routing.take_if(|_| !has_room(task));
        nodes
    }

    /// A round of whole solutions or of windows, in turn.
    fn search(
        &mut self,
        task: Task,
        lower_bound: u64,
        has_the_rest: bool,
        guides: Guides,
        budget: Budget,
    ) -> u64 {
        let Guides { weights, tables } = guides;
        let left = budget.effort_left().unwrap_or(f64::INFINITY);
        let mut effort = self.next_effort(lower_bound);
        let expected = self.expected_length(lower_bound);
        // A narrower beam than the last would hardly do better.
        let is_fresh = self.rounds.is_multiple_of(2)
            && self.has_time_for(MIN_FRESH_TIME, budget.deadline)
            && left > self.last_fresh / 2.0;
        let nodes = match (self.first, &mut self.best) {
            (Some(Ok(first)), Some(best)) if is_fresh => {
                effort = if has_the_rest && TWO_ROUNDS_EFFORT * effort > left { left } else { effort };
                self.last_fresh = effort;
                let for_windows = budget.deadline.remaining().unwrap_or_default().mul_f32(WINDOWS_SHARE);
                let round = self.rounds / 2;
                let margin = FALLBACK_TIME * first + for_windows;
                let (found, nodes) = Portfolio {
                    task,
                    weights,
                    tables,
                    budget,
                    goal: &self.goal,
                    round,
                    effort,
                    expected,
                    margin,
                }
                .run(&best.list);
                if let Some(moves) = found {
                    self.offer(task, moves);
                }
                nodes
            }
            (Some(Ok(first)), Some(best)) => {
                effort = effort.min(left / 2.0);
                let round = self.rounds;
                let margin = first / 2;
                let nodes = WindowRound { task, weights, budget, round, effort, margin }.run(&mut best.list);
                self.cost = task.cost_of(&best.list);
                nodes
            }
            _ => 0,
        };
        self.rounds += 1;
        // With many blanks even the narrowest beam may take more than it was given.
        self.spent += effort.max(nodes as f64 * NODE_EFFORT);
        nodes
    }
}

fn has_room(task: Task) -> bool {
    MAX_CELLS_PER_BLANK * task.blanks().count() >= task.cells()
}
