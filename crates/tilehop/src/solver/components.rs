//! Both bounds of a solvable puzzle. The connected components of its board take turns, so that each has a
//! solution and a bound when the time is up.

use std::sync::Mutex;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::core::Listener;
use super::finding::{Finding, replayed};
use super::options::Event;
use super::state::{Question, RunEvent};
use super::tasks::TaskSolver;
use crate::approximate::Improver;
use crate::error::Error;
use crate::model::{Component, Move, Puzzle, Solution, Task};
use crate::outcome::{Answer, Bounds, Shortest};
use crate::runtime::{Budget, Deadline, Limit, MAX_MOVES, lock};

/// Each component's first turn, which is enough for an easy proof.
const FIRST_TURN: Duration = Duration::from_millis(10);
/// Each turn is this many times as long as the last, so that little is lost by restarting the searches.
const TURN_GROWTH: u32 = 4;
/// This many components get a first solution even if the time is up, since small ones take microseconds.
const MIN_CONSTRUCTED: usize = 8;
/// On a component of more cells, construction may take longer than an easy proof, so the proof goes first.
const MAX_CELLS_CONSTRUCTED_FIRST: usize = 256;
/// Replaying more moves than this after the deadline would make a stop late.
const MAX_LATE_REPLAY: u64 = 3_000_000;

/// What is known of one connected component that is not at its goal.
#[derive(Default)]
struct ComponentBounds {
    /// It is `None` if the component is the whole board.
    component: Option<Component>,
    lower_bound: u64,
    improver: Improver,
    shortest: Option<Vec<Move>>,
    /// The limit, other than that of time, that stopped its proof.
    limit: Option<Limit>,
    proof_time: Option<Duration>,
}

impl ComponentBounds {
    fn of(component: Component) -> Self {
        let lower_bound = component.task().trivial_bound();
        Self { lower_bound, component: Some(component), ..Self::default() }
    }

    /// Whether another turn could help. Without a proof, only a time limit would end the turns.
    fn is_unproven(&self, deadline: &Deadline) -> bool {
        self.shortest.is_none()
            && (self.limit.is_none() || self.moves().is_some() && deadline.remaining().is_some())
    }

    fn moves(&self) -> Option<&[Move]> {
        self.shortest.as_deref().or(self.improver.best())
    }

    /// That of the best solution.
    fn size(&self) -> Option<SolutionSize> {
        let cost = self.shortest.as_ref().map(|_| self.lower_bound).or(self.improver.best_cost())?;
        Some(SolutionSize { steps: self.moves()?.len() as u64, cost })
    }
}

#[derive(Clone, Copy, Default)]
struct SolutionSize {
    steps: u64,
    cost: u64,
}

fn task_of<'a>(component: &'a Option<Component>, puzzle: &'a Puzzle) -> Task<'a> {
    component.as_ref().map_or(puzzle.task(), Component::task)
}

fn lifted(component: &Option<Component>, moves: &[Move]) -> impl Iterator<Item = Move> {
    moves.iter().map(move |&step| component.as_ref().map_or(step, |component| component.lift_move(step)))
}

/// The time that the proofs of all of `bounds` would take, if each that is not finished has an estimate.
fn proof_time<'a>(bounds: impl IntoIterator<Item = &'a ComponentBounds>) -> Option<Duration> {
    let mut unproven = bounds.into_iter().filter(|own| own.shortest.is_none());
    unproven.try_fold(Duration::ZERO, |sum, own| Some(sum.saturating_add(own.proof_time?)))
}

/// The best moves of each of `bounds`, one after another.
fn joined<'a>(bounds: impl IntoIterator<Item = &'a ComponentBounds>) -> impl Iterator<Item = Move> {
    bounds.into_iter().flat_map(|own| lifted(&own.component, own.moves().unwrap_or_default()))
}

/// The sums of some components' lower bounds and of their solutions' steps and costs, and how many have none.
#[derive(Clone, Copy, Default)]
struct TotalBounds {
    lower: u64,
    moves: u64,
    cost: u64,
    unsolved: u64,
}

impl TotalBounds {
    fn of(bounds: &[ComponentBounds]) -> Self {
        bounds.iter().fold(Self::default(), |totals, own| totals.with(own.lower_bound, own.size()))
    }

    fn with(self, lower: u64, size: Option<SolutionSize>) -> Self {
        let SolutionSize { steps, cost } = size.unwrap_or_default();
        Self {
            lower: self.lower + lower,
            moves: self.moves + steps,
            cost: self.cost + cost,
            unsolved: self.unsolved + u64::from(size.is_none()),
        }
    }

    fn without(self, own: &ComponentBounds) -> Self {
        let own = Self::default().with(own.lower_bound, own.size());
        Self {
            lower: self.lower - own.lower,
            moves: self.moves - own.moves,
            cost: self.cost - own.cost,
            unsolved: self.unsolved - own.unsolved,
        }
    }

    fn upper(self) -> Option<u64> {
        (self.unsolved == 0 && self.moves <= MAX_MOVES as u64).then_some(self.cost)
    }
}

/// Tells the listener of each better solution.
struct Notifier<'a> {
    puzzle: &'a Puzzle,
    deadline: &'a Deadline,
    listener: Listener,
    /// The last solution that it told of. If it is also the answer, it need not be replayed once the time is up.
    last: Mutex<Option<Solution>>,
}

impl Notifier<'_> {
    fn announce(&self, totals: TotalBounds, moves: impl Iterator<Item = Move>) {
        let mut last = lock(&self.last);
        last.take_if(|last| self.is_outdated(last, totals));
        // Moves that do not replay are a bug, which the answer will report.
        if last.is_none()
            && let Ok(Some(solution)) = self.replay(totals, moves)
        {
            (self.listener)(Event::Improved { solution: last.insert(solution), lower_bound: totals.lower });
        }
    }

    fn answer(&self, totals: TotalBounds, bounds: &[ComponentBounds]) -> Result<Option<Solution>, Error> {
        match lock(&self.last).take().filter(|last| !self.is_outdated(last, totals)) {
            None => self.replay(totals, joined(bounds)),
            last => Ok(last),
        }
    }

    fn is_outdated(&self, last: &Solution, totals: TotalBounds) -> bool {
        totals.cost < last.cost() && (totals.moves < MAX_LATE_REPLAY || self.deadline.check().is_ok())
    }

    fn replay(
        &self,
        totals: TotalBounds,
        moves: impl Iterator<Item = Move>,
    ) -> Result<Option<Solution>, Error> {
        let Some(mut all) = totals.upper().map(|_| Vec::with_capacity(totals.moves as usize)) else {
            return Ok(None);
        };
        // The moves come from nested iterators, which are far faster to fold than to step.
        moves.for_each(|step| all.push(step));
        replayed(self.puzzle, all).map(Some)
    }
}

/// The components of one puzzle, and the work on them so far.
struct Turns<'a> {
    tasks: &'a mut TaskSolver,
    notifier: &'a Notifier<'a>,
    bounds: Vec<ComponentBounds>,
    totals: TotalBounds,
    nodes: u64,
}

/// What is known of a puzzle before it is solved.
#[derive(Default)]
pub(super) struct KnownBounds {
    pub lower_bound: u64,
    pub solution: Option<Vec<Move>>,
}

/// The answer, and the nodes that it took. The work goes on from what is `known` of the puzzle's task.
pub(super) fn solve(
    tasks: &mut TaskSolver,
    puzzle: &Puzzle,
    known: KnownBounds,
    deadline: &Deadline,
) -> Result<(Answer, u64), Error> {
    let notifier =
        &Notifier { puzzle, deadline, listener: tasks.core.listener.clone(), last: Mutex::new(None) };
    let whole = puzzle.task();
    let is_connected = puzzle.task().graph.is_connected();
    let known_bound = known.lower_bound;
    let mut bounds = if is_connected {
        vec![ComponentBounds { lower_bound: known_bound, ..ComponentBounds::default() }]
    } else {
        whole.unsolved_components().map(ComponentBounds::of).collect()
    };
    if let Some(moves) = known.solution {
        share_out(whole, moves, &mut bounds, tasks.core.budget(deadline));
    }
    let mut turns = Turns { tasks, notifier, totals: TotalBounds::of(&bounds), bounds, nodes: 0 };
    if is_connected { turns.take(0, deadline) } else { turns.take_all(deadline) }?;

    let Turns { bounds, totals, nodes, .. } = turns;
    let totals = TotalBounds { lower: totals.lower.max(known_bound), ..totals };
    let answer = match notifier.answer(totals, &bounds)? {
        Some(solution) if solution.cost() == totals.lower => Answer::Optimal(Shortest(solution)),
        best => {
            let too_long = (totals.moves > MAX_MOVES as u64).then_some(Limit::Length);
            let obstacle = too_long.or(bounds.iter().find_map(|own| own.improver.obstacle()));
            let cancelled = deadline.check().err().filter(|&limit| limit == Limit::Cancelled);
            let limit = obstacle.or(cancelled).or(bounds.iter().find_map(|own| own.limit));
            let limit = limit.unwrap_or(Limit::Time);
            let proof_time = best.as_ref().and(proof_time(&bounds));
            Answer::Bounded(Bounds { lower: totals.lower, best, limit, proof_time })
        }
    };
    Ok((answer, nodes))
}

/// Gives each component its own of the `moves` of a solution.
fn share_out(task: Task, moves: Vec<Move>, bounds: &mut [ComponentBounds], budget: Budget) {
    if let [whole @ ComponentBounds { component: None, .. }] = bounds {
        return whole.improver.adopt(task, moves, budget);
    }
    let components = || bounds.iter().filter_map(|own| own.component.as_ref());
    let owners: FxHashMap<usize, (usize, &Component)> = components()
        .enumerate()
        .flat_map(|(at, component)| component.cells.iter().map(move |&cell| (cell, (at, component))))
        .collect();
    let mut shares = vec![Vec::new(); bounds.len()];
    for step in moves {
        if let Some(&(at, component)) = owners.get(&step.from()) {
            shares[at].push(component.own_move(step));
        }
    }
    for (own, share) in bounds.iter_mut().zip(shares) {
        own.improver.adopt(own.component.as_ref().map_or(task, Component::task), share, budget);
    }
}

impl Turns<'_> {
    /// Every component gets a first solution, so that none is left without. Then they take turns.
    fn take_all(&mut self, deadline: &Deadline) -> Result<(), Error> {
        for at in (0..self.bounds.len()).take_while(|&at| at < MIN_CONSTRUCTED || deadline.check().is_ok()) {
            if task_of(&self.bounds[at].component, self.notifier.puzzle).cells() > MAX_CELLS_CONSTRUCTED_FIRST
            {
                self.take(at, &deadline.slice(FIRST_TURN))?;
            }
            let own = &mut self.bounds[at];
            if own.shortest.is_none() {
                let others = self.totals.without(own);
                let budget = self.tasks.core.budget(deadline);
                let task = task_of(&own.component, self.notifier.puzzle);
                own.improver.begin(task, own.lower_bound / task.mean_weight(), budget);
                self.totals = others.with(own.lower_bound, own.size());
            }
        }
        self.notifier.announce(self.totals, joined(&self.bounds));
        let mut turn = FIRST_TURN;
        while deadline.check().is_ok() {
            let unproven: Vec<usize> =
                (0..self.bounds.len()).filter(|&at| self.bounds[at].is_unproven(deadline)).collect();
            match unproven[..] {
                [] => break,
                [last] => return self.take(last, deadline),
                _ => unproven
                    .into_iter()
                    .take_while(|_| deadline.check().is_ok())
                    .try_for_each(|at| self.take(at, &deadline.slice(turn)))?,
            }
            turn = turn.saturating_mul(TURN_GROWTH);
        }
        Ok(())
    }

    /// Gives one component a turn.
    fn take(&mut self, at: usize, deadline: &Deadline) -> Result<(), Error> {
        let (before, rest) = self.bounds.split_at_mut(at);
        let Some((own, after)) = rest.split_first_mut() else { return Ok(()) };
        let notifier = self.notifier;
        let others = self.totals.without(own);
        let earlier_nodes = self.nodes;
        let task = task_of(&own.component, notifier.puzzle);
        let notify = |event: RunEvent| match event {
            RunEvent::Searching { lower_bound, upper_bound, nodes, proof_time: own_time } => {
                let totals =
                    others.with(lower_bound, upper_bound.map(|cost| SolutionSize { steps: 0, cost }));
                let nodes = earlier_nodes + nodes;
                (notifier.listener)(Event::Searching {
                    lower_bound: totals.lower,
                    upper_bound: totals.upper(),
                    nodes,
                    proof_time: own_time.and_then(|time| {
                        Some(time.saturating_add(proof_time(before.iter().chain(&*after))?))
                    }),
                });
            }
            RunEvent::Improved { moves, lower_bound } => {
                let all = joined(&*before).chain(lifted(&own.component, moves)).chain(joined(&*after));
                let size = SolutionSize { steps: moves.len() as u64, cost: task.cost_of(moves) };
                notifier.announce(others.with(lower_bound, Some(size)), all);
            }
        };
        let question = Question {
            costs: own.lower_bound..=u64::MAX,
            improver: Some(&mut own.improver),
            notify: &notify,
        };
        let searched = self.tasks.run(task, question, deadline)?;
        match searched.result {
            Finding::Shortest(moves) => {
                own.lower_bound = task.cost_of(&moves);
                own.shortest = Some(moves);
            }
            Finding::Nothing(why) => {
                return Err(Error::Internal(format!("the puzzle is solvable, but {why:?}")));
            }
            Finding::Stopped { lower_bound, limit, proof_time } => {
                own.proof_time = proof_time;
                own.lower_bound = lower_bound;
                own.limit = own.limit.or(Some(limit).filter(|&limit| limit != Limit::Time));
            }
        }
        self.totals = others.with(own.lower_bound, own.size());
        self.nodes = earlier_nodes + searched.nodes;
        Ok(())
    }
}
