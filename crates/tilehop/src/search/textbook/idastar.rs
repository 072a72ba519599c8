//! IDA*: depth-first searches that each turn back where f = g + h passes a bound. The first bound is the start's
//! estimate, and each later one is the least f that passed the last. So the first solution found is a shortest one.
//!
//! It keeps only one position, which it changes in place, and the path to it. With no visited set it meets
//! positions many times, and avoids only taking the last move back.

use super::visited::{Counts, Textbook};
use crate::model::{BLANK, Colour, Move, Task};
use crate::runtime::{Budget, Limit};
use crate::search::heuristics::IncrementalHeuristic;
use crate::search::{Layered, Step};

/// The clock is read after the search has finished with this many blanks, which takes about a millisecond at most.
const BLANKS_PER_CHECK: u64 = 1 << 10;

pub(super) struct PlainIdaStar<'a, H> {
    task: Task<'a>,
    /// The heuristic at the start.
    heuristic: H,
    bound: u64,
    counts: Counts,
}

/// The steps into one blank that are still to be tried.
#[derive(Clone, Copy)]
struct UntriedSteps<'a> {
    /// Which of the blanks.
    blank: usize,
    neighbours: &'a [u16],
}

/// A move on the path, and what it takes to go back to where the search was when it made it.
struct PathFrame<'a, Change> {
    made: Move,
    untried: UntriedSteps<'a>,
    change: Change,
}

/// How one depth-first search ended.
enum IterationEnd {
    Solved(Vec<Move>),
    /// The least f that passed the bound.
    Cut(u64),
    /// No move was cut, so every path has come to a dead end, and each position was met once.
    Exhausted,
}

impl<'a, H: IncrementalHeuristic> PlainIdaStar<'a, H> {
    pub fn new(task: Task<'a>, heuristic: H) -> Self {
        Self { task, bound: heuristic.estimate(), heuristic, counts: Counts::default() }
    }

    /// One depth-first search. A solution can be too long for recursion, so the path holds what the calls would.
    ///
    /// It is compiled once more for the case that the cost `IS_UNIT`, where no move then asks what the cost is.
    #[inline(never)]
    fn depth_first<const IS_UNIT: bool>(
        &self,
        counts: &mut Counts,
        budget: Budget,
    ) -> Result<IterationEnd, Limit> {
        let Self { task, bound, .. } = *self;
        let has_slides = !IS_UNIT && task.cost.is_slides();
        let mut heuristic = self.heuristic.clone();
        let position = &mut task.start.to_vec()[..];
        let blanks = &mut Vec::from_iter(task.blanks())[..];
        let neighbours = Vec::from_iter((0..task.cells()).map(|cell| task.graph.adjacent(cell)));
        let mut path = Vec::<PathFrame<H::Change>>::new();
        let mut reserved = budget.memory.reservation();
        let mut least_cut = u64::MAX;
        let mut finished = 0;
        counts.expanded += 1;
        let Some(mut to) = blanks.first().copied() else { return Ok(IterationEnd::Exhausted) };
        let mut untried = UntriedSteps { blank: 0, neighbours: neighbours[to] };
        // With slides, the step that would make the last one that was tried a token longer.
        let mut longer = None;
        let no_move = Move::new(to, to);
        let mut last = no_move;
        let mut g = 0;
        loop {
            // 1. Try the next move into this blank. Unless f passes the bound, make it and go deeper.
            while let Some(step) = longer
                .take()
                .or_else(|| untried.neighbours.split_off_first().map(|&from| Move::new(from.into(), to)))
            {
                let next = Move::new(step.from(), to);
                let is_redundant = if has_slides {
                    last != no_move && task.cost.merges(last, next)
                } else {
                    next == last.reversed()
                };
                if is_redundant || position[next.from()] == BLANK {
                    continue;
                } else if has_slides {
                    longer = task.next_step(step, position);
                    counts.generate(position.len(), budget)?;
                } else {
                    counts.generated += 1;
                }
                let child_g =
                    if IS_UNIT { path.len() as u64 + 1 } else { g + task.cost.weight(position[next.from()]) };
                let child = heuristic.after(position, next)?;
                let f = child_g + child.estimate;
                if f > bound {
                    least_cut = least_cut.min(f);
                    continue;
                }
                reserved.make_room(&mut path, 1)?;
                path.push(PathFrame { made: next, untried, change: heuristic.apply(child.change) });
                play(has_slides, task, position, next);
                blanks[untried.blank] = next.from();
                counts.stored = counts.stored.max(path.len() as u64 + 1);
                if child.estimate == 0 && task.is_goal(position) {
                    return Ok(IterationEnd::Solved(
                        path.iter().flat_map(|frame| task.steps_of(frame.made)).collect(),
                    ));
                }
                counts.expanded += 1;
                g = child_g;
                last = next;
                to = blanks[0];
                untried = UntriedSteps { blank: 0, neighbours: neighbours[to] };
                longer = None;
            }
            finished += 1;
            if finished % BLANKS_PER_CHECK == 0 {
                budget.deadline.check()?;
            }
            // 2. Go on to the next blank, or else take the last move back.
            if let Some(&cell) = blanks.get(untried.blank + 1) {
                to = cell;
                untried = UntriedSteps { blank: untried.blank + 1, neighbours: neighbours[to] };
            } else if let Some(frame) = path.pop() {
                play(has_slides, task, position, frame.made.reversed());
                heuristic.apply(frame.change);
                if !IS_UNIT {
                    g -= task.cost.weight(position[frame.made.from()]);
                }
                to = frame.made.to();
                untried = frame.untried;
                blanks[untried.blank] = to;
                last = path.last().map_or(no_move, |frame| frame.made);
                if has_slides {
                    longer = task.steps_of(frame.made).last().and_then(|step| task.next_step(step, position));
                }
            } else {
                return Ok(if least_cut == u64::MAX {
                    IterationEnd::Exhausted
                } else {
                    IterationEnd::Cut(least_cut)
                });
            }
        }
    }
}

/// As [`Task::play`], which would have to ask whether the task `has_slides`.
#[inline(always)]
fn play(has_slides: bool, task: Task, position: &mut [Colour], next: Move) {
    if has_slides {
        task.play(position, next);
    } else {
        position[next.to()] = std::mem::replace(&mut position[next.from()], BLANK);
    }
}

impl<H: IncrementalHeuristic> Layered for PlainIdaStar<'_, H> {
    fn step(&mut self, budget: Budget) -> Result<Step, Limit> {
        let expanded_before = self.counts.expanded;
        self.counts.stored = self.counts.stored.max(1);
        if self.task.is_goal(self.task.start) {
            return Ok(Step::Found(Vec::new()));
        }
        let mut counts = self.counts;
        let end = match self.task.cost.is_unit() {
            true => self.depth_first::<true>(&mut counts, budget),
            false => self.depth_first::<false>(&mut counts, budget),
        };
        self.counts = counts;
        Ok(match end? {
            IterationEnd::Solved(moves) => Step::Found(moves),
            IterationEnd::Exhausted => {
                Step::Exhausted { positions: self.counts.expanded - expanded_before, from_start: true }
            }
            IterationEnd::Cut(next_bound) => {
                self.bound = next_bound;
                Step::Deeper
            }
        })
    }

    fn lower_bound(&self) -> u64 {
        self.bound
    }

    fn nodes(&self) -> u64 {
        self.counts.generated
    }
}

impl<H: IncrementalHeuristic> Textbook for PlainIdaStar<'_, H> {
    fn counts(&self) -> Counts {
        self.counts
    }
}
