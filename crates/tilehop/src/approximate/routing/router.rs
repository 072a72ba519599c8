//! One thread's routes, and the two ways to change them: all tokens afresh, or a few that are in each other's way.

use super::path::{Errand, PathFinder};
use super::timeline::{Route, Stay, Timeline};
use crate::model::{ANY, Colour, Distances, Move, Task};
use crate::runtime::{Budget, Limit, SeededRng};
use crate::search::open::alike;

/// A step routes from one token up to this many. More seldom all find routes as short as they had.
const MAX_REROUTED: usize = 8;
/// So many tokens are drawn in search of one that takes a detour, before any will do.
const SEED_DRAWS: usize = 64;
/// Times crowd together as routes are put between others, so they are spaced evenly again after this many steps for each token.
const STEPS_PER_RESPACING: usize = 8;
/// Routing all tokens afresh gives up after this many searches for each token.
const FRESH_SEARCHES: usize = 8;

/// A token to route, and the cell that it must end on, if the goal names one.
#[derive(Clone, Copy)]
struct TokenTarget {
    token: usize,
    target: Option<usize>,
}

/// Tokens are numbered in the order of the cells on which they start.
pub struct Router<'a> {
    task: Task<'a>,
    budget: Budget<'a>,
    starts: Vec<usize>,
    /// A token without a target may end on any wildcard.
    targets: Vec<Option<usize>>,
    pub timeline: Timeline,
    pub finder: PathFinder<'a>,
    distances: Distances<'a>,
}

impl<'a> Router<'a> {
    pub fn new(task: Task<'a>, solution: &[Move], random: SeededRng, budget: Budget<'a>) -> Self {
        let starts: Vec<usize> = task.tokens().collect();
        let timeline = Timeline::new(task.cells(), &starts, solution);
        let targets = timeline.routes.iter().map(|route| target_of(task, route)).collect();
        let finder = PathFinder::new(task.graph, random);
        let distances = Distances::between_cells(task.graph);
        Self { task, budget, starts, targets, timeline, finder, distances }
    }

    /// Routes every token again. Alike ones go where their cheapest matching sends them.
    pub fn route_afresh(&mut self) -> Result<(), Limit> {
        let task = self.task;
        let mut targets = self.targets.clone();
        for (colour, _) in (0..).zip(task.counts()).skip(1).filter(|&(_, count)| count > 1) {
            let Some(moves) = alike::solve(task, colour, self.budget)? else {
                continue;
            };
            let tokens: Vec<usize> =
                (0..targets.len()).filter(|&token| self.colour(token) == colour).collect();
            let starts: Vec<usize> = tokens.iter().map(|&token| self.starts[token]).collect();
            let routes = Timeline::new(task.cells(), &starts, &moves).routes;
            for (token, route) in tokens.into_iter().zip(routes) {
                targets[token] = target_of(task, &route);
            }
        }
        let mut waiting: Vec<usize> = (0..targets.len()).collect();
        self.shuffle(&mut waiting);
        let mut old = std::mem::replace(&mut self.timeline, Timeline::empty(task.cells(), targets.len()));
        let routed = self.route_all(waiting, &targets);
        if routed == Ok(true) && self.timeline.length() <= old.length() {
            self.targets = targets;
        } else {
            std::mem::swap(&mut self.timeline, &mut old);
        }
        routed.map(drop)
    }

    /// Returns whether all the `waiting` tokens found routes. One that finds none is mostly hemmed in at one of its
    /// ends. So the first token to come to its start, and the last to leave its target, wait again, or else some
    /// that come near.
    fn route_all(&mut self, mut waiting: Vec<usize>, targets: &[Option<usize>]) -> Result<bool, Limit> {
        for _ in 0..FRESH_SEARCHES * targets.len() {
            let Some(token) = waiting.pop() else { break };
            if self.route_one(token, targets[token], usize::MAX)?.is_none() {
                let start = self.starts[token];
                for (end, is_start) in [(start, true), (targets[token].unwrap_or(start), false)] {
                    let around = self.task.graph.adjacent(end);
                    let near = usize::from(around[self.finder.random.below(around.len())]);
                    let stays = [end, near].map(|cell| &self.timeline.stays[cell]);
                    let stay = stays
                        .into_iter()
                        .find_map(|stays| if is_start { stays.first() } else { stays.last() });
                    if let Some(&Stay { token: other, .. }) = stay {
                        self.timeline.remove(other);
                        waiting.push(other);
                    }
                }
                waiting.push(token);
            }
        }
        Ok(waiting.is_empty())
    }

    /// Takes steps until the searches have had so many more `nodes`, or the solution is as short as `lower_bound`.
    pub fn improve(&mut self, nodes: u64, lower_bound: usize) -> Result<(), Limit> {
        let end = self.finder.nodes + nodes;
        let tokens = self.starts.len();
        for step in 1.. {
            if self.finder.nodes >= end || self.timeline.length() <= lower_bound {
                break;
            } else if step % (STEPS_PER_RESPACING * tokens) == 0 {
                self.timeline = Timeline::new(self.task.cells(), &self.starts, &self.timeline.moves());
            }
            let errands = self.neighbourhood()?;
            self.reroute(&errands)?;
            self.finder.nodes += 1;
        }
        Ok(())
    }

    /// A token that takes a detour and some that it would meet on a shortest path, each with a target.
    fn neighbourhood(&mut self) -> Result<Vec<TokenTarget>, Limit> {
        let mut seed = 0;
        for _ in 0..SEED_DRAWS {
            seed = self.finder.random.below(self.starts.len());
            if self.timeline.routes[seed].len() - 1 > self.distance(seed, self.targets[seed])? {
                break;
            }
        }
        let mut cells: Vec<usize> = self.timeline.routes[seed].iter().map(|stop| stop.cell).collect();
        if let Some(target) = self.targets[seed] {
            let distance = self.distances.within(target, &self.budget)?;
            cells.truncate(1);
            while let cell = cells[cells.len() - 1]
                && cell != target
            {
                let nearer: Vec<_> = self
                    .task
                    .graph
                    .neighbours(cell)
                    .filter(|&next| distance.of(next) < distance.of(cell))
                    .collect();
                cells.push(nearer[self.finder.random.below(nearer.len())]);
            }
        }
        // Those that start or end on that path, and those that pass its ends, are the likeliest to be in the way.
        let mut met: Vec<usize> = Vec::new();
        for (at, &cell) in cells.iter().enumerate() {
            let stays = &self.timeline.stays[cell];
            let is_end = at == 0 || at == cells.len() - 1;
            let likely = stays.iter().filter(|stay| is_end || stay.is_first_or_last());
            let any = stays.get(self.finder.random.below(2 * stays.len() + 1));
            met.extend(likely.chain(any).map(|stay| stay.token));
        }
        self.shuffle(&mut met);
        let mut errands = vec![TokenTarget { token: seed, target: self.targets[seed] }];
        let most = 1 + self.finder.random.below(MAX_REROUTED);
        for token in met {
            if errands.len() < most && errands.iter().all(|other| other.token != token) {
                errands.push(TokenTarget { token, target: self.targets[token] });
            }
        }
        // Alike tokens may trade targets, and the first token is not always routed first.
        let other = self.finder.random.below(errands.len());
        if self.colour(errands[other].token) == self.colour(seed) && self.finder.random.below(2) == 0 {
            let target = errands[0].target;
            errands[0].target = std::mem::replace(&mut errands[other].target, target);
        }
        if self.finder.random.below(2) == 0 {
            self.shuffle(&mut errands);
        }
        Ok(errands)
    }

    /// Routes these tokens to these targets, in this order, unless that would take more moves than they have.
    fn reroute(&mut self, errands: &[TokenTarget]) -> Result<(), Limit> {
        let old: Vec<Route> = errands.iter().map(|errand| self.timeline.remove(errand.token)).collect();
        let routed = self.route_within(errands, old.iter().map(|route| route.len() - 1).sum());
        if routed == Ok(true) {
            for &TokenTarget { token, target } in errands.iter() {
                self.targets[token] = target;
            }
        } else {
            for &TokenTarget { token, .. } in errands.iter() {
                drop(self.timeline.remove(token));
            }
            for (&TokenTarget { token, .. }, route) in errands.iter().zip(old) {
                self.timeline.insert(token, route);
            }
        }
        routed.map(drop)
    }

    /// Returns whether all of `errands` found routes, of so many `moves` in all.
    fn route_within(&mut self, errands: &[TokenTarget], moves: usize) -> Result<bool, Limit> {
        let least = errands
            .iter()
            .map(|&TokenTarget { token, target }| self.distance(token, target))
            .sum::<Result<usize, _>>()?;
        let mut spare = moves.checked_sub(least);
        for &TokenTarget { token, target } in errands {
            let Some(allowed) = spare else { break };
            spare = self.route_one(token, target, allowed)?.map(|detour| allowed - detour);
        }
        Ok(spare.is_some())
    }

    /// Puts a token on the board, if it has a route with a detour of at most so many moves, and returns the detour.
    fn route_one(
        &mut self,
        token: usize,
        target: Option<usize>,
        max_detour: usize,
    ) -> Result<Option<usize>, Limit> {
        self.budget.deadline.check()?;
        let goal = self.task.goal;
        let least = self.distance(token, target)?;
        let distance = target.map(|target| self.distances.within(target, &self.budget)).transpose()?;
        let errand = Errand {
            start: self.starts[token],
            distance: |cell| distance.map_or(0, |distance| distance.of(cell)),
            may_end: |cell| target.map_or(goal[cell] == ANY, |target| cell == target),
            max_moves: u32::try_from(least.saturating_add(max_detour)).unwrap_or(u32::MAX),
        };
        let Some(route) = self.finder.find(&self.timeline, errand) else { return Ok(None) };
        let detour = route.len() - 1 - least;
        self.timeline.insert(token, route);
        Ok(Some(detour))
    }

    fn colour(&self, token: usize) -> Colour {
        self.task.start[self.starts[token]]
    }

    fn distance(&mut self, token: usize, target: Option<usize>) -> Result<usize, Limit> {
        target.map_or(Ok(0), |target| {
            Ok(self.distances.within(target, &self.budget)?.of(self.starts[token]) as usize)
        })
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for at in 1..items.len() {
            items.swap(at, self.finder.random.below(at + 1));
        }
    }
}

/// The last cell of `route`, unless that is a wildcard.
fn target_of(task: Task, route: &Route) -> Option<usize> {
    route.last().map(|stop| stop.cell).filter(|&cell| task.goal[cell] != ANY)
}
