//! IDA* as the textbooks have it, for boards of any size: a depth-first search on one position that is
//! changed in place. The search itself is [`DepthFirst::search`].

use super::engine::{Branch, IdaSearch, SearchTree, SubtreeSearcher};
use super::meter::{Halt, Meter};
use super::subtrees::{self, search_in_parallel};
use crate::model::{BLANK, Colour, Move, Movers, Task};
use crate::pruning::{Pruner, Pruning};
use crate::runtime::{Budget, Limit, Reservation};
use crate::search::heuristics::IncrementalHeuristic;

/// Threads take subtrees of about this many nodes, which last about a millisecond.
const PLAIN_SUBTREE_NODES: f64 = 40_000.0;
/// An iteration of fewer subtrees than this is not worth starting threads for.
const MIN_PLAIN_SUBTREES: usize = 8;

pub(super) struct PlainTree<'a, H, P> {
    pub task: Task<'a>,
    pub budget: Budget<'a>,
    pub pruner: P,
    /// The heuristic and the movers at the start.
    pub heuristic: H,
    movers: Movers,
}

impl<'a, H: IncrementalHeuristic, P: Pruner> PlainTree<'a, H, P> {
    pub fn new(task: Task<'a>, heuristic: H, pruner: P, budget: Budget<'a>) -> Self {
        Self { task, budget, pruner, heuristic, movers: Movers::of(task.start) }
    }

    pub fn depth_first(&self, bound: u64) -> DepthFirst<'_, H, P> {
        DepthFirst {
            tree: self,
            bound,
            position: Vec::new(),
            movers: Vec::new(),
            heuristic: self.heuristic.clone(),
            path: Vec::new(),
            deepest: 0,
            nodes: 0,
            reserved: self.budget.memory.reservation(),
        }
    }
}

impl<H: IncrementalHeuristic, P: Pruner> SearchTree for PlainTree<'_, H, P> {
    fn estimate(&self) -> u64 {
        self.heuristic.estimate()
    }

    fn node_effort(&self) -> f64 {
        self.heuristic.node_effort()
    }

    fn pruning(&self) -> Pruning {
        P::PRUNING
    }

    fn iterations(&self) -> Box<dyn IdaSearch + '_> {
        Box::new(self)
    }

    fn has_parallel_iterations(&self) -> bool {
        true
    }

    fn subtree_searcher(&self, bound: u64) -> Box<dyn SubtreeSearcher + '_> {
        Box::new(self.depth_first(bound))
    }
}

impl<H: IncrementalHeuristic, P: Pruner> IdaSearch for &PlainTree<'_, H, P> {
    fn iterate(&mut self, bound: u64, expected: f64, meter: &Meter) -> Result<Option<Vec<Move>>, Halt> {
        let threads = self.budget.threads;
        let searcher = || self.subtree_searcher(bound);
        let wanted = subtrees::wanted(expected, PLAIN_SUBTREE_NODES, threads);
        if threads.count() == 1 || wanted < MIN_PLAIN_SUBTREES {
            return searcher().search(&[], meter);
        }
        let roots = subtrees::split(&mut *searcher(), Vec::new(), bound, wanted, meter)?;
        search_in_parallel(threads, meter, roots.iter(), searcher, |searcher, root| {
            searcher.search(root, meter)
        })
    }
}

/// A move, as a mover and which of its neighbours it trades places with.
#[derive(Clone, Copy, Default)]
struct Choice {
    mover: u32,
    neighbour: u32,
}

impl Choice {
    fn next(self) -> Self {
        Self { neighbour: self.neighbour + 1, ..self }
    }
}

/// A move and its change to the heuristic. Once the move is on the path, the change is the one that undoes it.
#[derive(Clone, Copy)]
struct PathMove<Change, History> {
    choice: Choice,
    step: Move,
    change: Change,
    /// The pruner's history after the move.
    history: History,
}

/// A move that is neither pruned nor cut.
struct Candidate<H: IncrementalHeuristic, P: Pruner> {
    next: PathMove<H::Change, P::History>,
    slack: u64,
}

/// One thread's search. The stack is `path`, since a solution can be too long for recursion.
pub(super) struct DepthFirst<'a, H: IncrementalHeuristic, P: Pruner> {
    tree: &'a PlainTree<'a, H, P>,
    bound: u64,
    pub position: Vec<Colour>,
    /// The cell of each mover. A mover keeps the number that it had at the start.
    movers: Vec<usize>,
    pub heuristic: H,
    path: Vec<PathMove<H::Change, P::History>>,
    deepest: usize,
    /// The nodes that have not yet been added to the meter.
    nodes: u64,
    reserved: Reservation,
}

impl<H: IncrementalHeuristic, P: Pruner> SubtreeSearcher for DepthFirst<'_, H, P> {
    fn search(&mut self, subtree: &[Move], meter: &Meter) -> Result<Option<Vec<Move>>, Halt> {
        self.deepest = 0;
        if !self.go_to(subtree)? {
            return Ok(None);
        }
        let mut choice = Choice::default();
        let solution = loop {
            // No solution is shorter than the bound, so only nodes at that depth can be goals.
            if self.path.len() as u64 == self.bound && self.tree.task.is_goal(&self.position) {
                break Some(self.path.iter().map(|made| made.step).collect());
            }
            if let Some(candidate) = self.next_move(choice, meter)? {
                self.make(candidate.next)?;
                choice = Choice::default();
                self.deepest = self.deepest.max(self.path.len());
            } else if self.path.len() > subtree.len()
                && let Some(last) = self.path.pop()
            {
                self.play(last);
                choice = last.choice.next();
            } else {
                break None;
            }
        };
        meter.count(std::mem::take(&mut self.nodes));
        Ok(solution)
    }

    fn branches(&mut self, subtree: &[Move], meter: &Meter) -> Result<Vec<Branch>, Halt> {
        if !self.go_to(subtree)? {
            return Ok(Vec::new());
        }
        let mut branches = Vec::new();
        let mut choice = Choice::default();
        while let Some(Candidate { next, slack }) = self.next_move(choice, meter)? {
            branches.push(Branch { subtree: [subtree, &[next.step]].concat(), slack });
            choice = next.choice.next();
        }
        meter.count(std::mem::take(&mut self.nodes));
        Ok(branches)
    }

    fn deepest(&self) -> u32 {
        self.deepest as u32
    }
}

impl<H: IncrementalHeuristic, P: Pruner> DepthFirst<'_, H, P> {
    #[inline(always)]
    pub fn history(&self) -> P::History {
        self.path.last().map_or_else(|| self.tree.pruner.start(self.tree.task), |last| last.history)
    }

    /// The first move from `choice` on that is not pruned or cut.
    #[inline(always)]
    fn next_move(&mut self, mut choice: Choice, meter: &Meter) -> Result<Option<Candidate<H, P>>, Halt> {
        let tree = self.tree;
        let history = self.history();
        let spent = self.path.len() as u64 + 1;
        while let Some(&cell) = self.movers.get(choice.mover as usize) {
            let Some(&other) = tree.task.graph.adjacent(cell).get(choice.neighbour as usize) else {
                choice = Choice { mover: choice.mover + 1, neighbour: 0 };
                continue;
            };
            let outwards = Move::new(cell, other.into());
            let step = if tree.movers.are_blanks { outwards.reversed() } else { outwards };
            self.nodes += 1;
            if self.nodes >= Meter::STRIDE {
                meter.add(std::mem::take(&mut self.nodes))?;
            }
            let is_legal = self.position[step.from()] != BLANK && self.position[step.to()] == BLANK;
            if is_legal
                && let Some(history) = tree.pruner.after(history, choice.mover, choice.neighbour, step)
            {
                let successor = self.heuristic.after(&mut self.position, step)?;
                if let Some(slack) = self.bound.checked_sub(spent + successor.estimate) {
                    let next = PathMove { choice, step, change: successor.change, history };
                    return Ok(Some(Candidate { next, slack }));
                }
            }
            choice = choice.next();
        }
        Ok(None)
    }

    /// Returns to the start, and makes `moves`. It is false if the pruner refuses one: they may come from a search
    /// with a weaker automaton.
    pub fn go_to(&mut self, moves: &[Move]) -> Result<bool, Limit> {
        let tree = self.tree;
        tree.task.start.clone_into(&mut self.position);
        self.movers.clone_from(&tree.movers.cells);
        self.heuristic.clone_from(&tree.heuristic);
        self.path.clear();
        for &step in moves {
            let outwards = if tree.movers.are_blanks { step.reversed() } else { step };
            let mover = self.movers.iter().position(|&cell| cell == outwards.from()).unwrap_or(0) as u32;
            let mut neighbours = tree.task.graph.neighbours(outwards.from());
            let neighbour = neighbours.position(|cell| cell == outwards.to()).unwrap_or(0) as u32;
            let Some(history) = tree.pruner.after(self.history(), mover, neighbour, step) else {
                return Ok(false);
            };
            let change = self.heuristic.after(&mut self.position, step)?.change;
            self.make(PathMove { choice: Choice { mover, neighbour }, step, change, history })?;
        }
        Ok(true)
    }

    #[inline(always)]
    fn make(&mut self, next: PathMove<H::Change, P::History>) -> Result<(), Limit> {
        self.reserved.make_room(&mut self.path, 1)?;
        let change = self.play(next);
        self.path.push(PathMove { change, ..next });
        Ok(())
    }

    /// Exchanges the two cells of a move, which makes it or takes it back. Returns the opposite change.
    #[inline(always)]
    fn play(&mut self, PathMove { choice, step, change, .. }: PathMove<H::Change, P::History>) -> H::Change {
        self.position.swap(step.from(), step.to());
        self.movers[choice.mover as usize] ^= step.from() ^ step.to();
        self.heuristic.apply(change)
    }
}
