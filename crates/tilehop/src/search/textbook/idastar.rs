//! IDA*: depth-first searches that each turn back where f = g + h passes a bound. The first bound is the start's
//! estimate, and each later one is the least f that passed the last. So the first solution found is a shortest one.
//!
//! It keeps only one position, which it changes in place, and the path to it. With no visited set it meets
//! positions many times, and avoids only taking the last move back.

use super::heuristics::Estimator;
use super::visited::{Counts, Textbook};
use crate::model::{BLANK, Colour, Move, Task};
use crate::runtime::{Budget, Limit};
use crate::search::{Layered, Step};

/// The clock is read after the search has finished with this many blanks, which takes about a millisecond at most.
const BLANKS_PER_CHECK: u64 = 1 << 10;

pub(crate) struct PlainIdaStar<'a> {
    task: Task<'a>,
    estimator: Estimator,
    bound: u64,
    counts: Counts,
}

/// A move on the path, and where the search was when it made it.
struct PathFrame<'a> {
    step: Move,
    /// Which of the blanks it filled, and the neighbours of that blank that are still to be tried.
    blank: usize,
    untried: &'a [u16],
    /// The estimate before it.
    h: u64,
}

impl<'a> PlainIdaStar<'a> {
    pub fn new(task: Task<'a>, mut estimator: Estimator) -> Self {
        Self { task, bound: estimator.estimate(task.start), estimator, counts: Counts::default() }
    }
}

/// One depth-first search from a start whose estimate is `h`. It returns a solution, or else the next bound. A solution
/// can be too long for recursion, so the path holds what the calls would.
#[inline(never)]
fn depth_first(
    (task, budget): (Task, Budget),
    (bound, mut h): (u64, u64),
    mut h_after: impl FnMut(&[Colour], u64, Move) -> u64,
    counts: &mut Counts,
) -> Result<Result<Vec<Move>, u64>, Limit> {
    let (position, blanks) = (&mut task.start.to_vec()[..], &mut Vec::from_iter(task.blanks())[..]);
    let neighbours = Vec::from_iter((0..task.cells()).map(|cell| task.graph.adjacent(cell)));
    let (mut path, mut reserved) = (Vec::<PathFrame>::new(), budget.memory.reservation());
    let (mut next_bound, mut finished) = (u64::MAX, 0);
    counts.expanded += 1;
    let Some(mut to) = blanks.first().copied() else { return Ok(Err(next_bound)) };
    let (mut blank, mut untried, mut back) = (0, neighbours[to], Move::new(to, to));
    loop {
        // 1. Try the next move into this blank. Unless f passes the bound, make it and go deeper.
        while let [from, rest @ ..] = untried {
            let step = Move::new((*from).into(), to);
            untried = rest;
            if step == back || position[step.from()] == BLANK {
                continue;
            }
            counts.generated += 1;
            let child_h = h_after(position, h, step);
            let f = path.len() as u64 + 1 + child_h;
            if f > bound {
                next_bound = next_bound.min(f);
                continue;
            }
            reserved.make_room(&mut path, 1)?;
            path.push(PathFrame { step, blank, untried, h });
            position[to] = std::mem::replace(&mut position[step.from()], BLANK);
            blanks[blank] = step.from();
            counts.stored = counts.stored.max(path.len() as u64 + 1);
            if child_h == 0 && task.is_goal(position) {
                return Ok(Ok(path.iter().map(|made| made.step).collect()));
            }
            counts.expanded += 1;
            (h, back, blank, to, untried) = (child_h, step.reversed(), 0, blanks[0], neighbours[blanks[0]]);
        }
        finished += 1;
        if finished % BLANKS_PER_CHECK == 0 {
            budget.deadline.check()?;
        }
        // 2. Go on to the next blank, or else take the last move back.
        if let Some(&next) = blanks.get(blank + 1) {
            (blank, to, untried) = (blank + 1, next, neighbours[next]);
        } else if let Some(last) = path.pop() {
            (h, blank, to, untried) = (last.h, last.blank, last.step.to(), last.untried);
            position[last.step.from()] = std::mem::replace(&mut position[to], BLANK);
            blanks[blank] = to;
            back = path.last().map_or(Move::new(to, to), |made| made.step.reversed());
        } else {
            return Ok(Err(next_bound));
        }
    }
}

impl Layered for PlainIdaStar<'_> {
    fn step(&mut self, budget: Budget) -> Result<Step, Limit> {
        let Self { task, estimator, bound, counts } = self;
        let (within, start, expanded_before) =
            ((*task, budget), (*bound, estimator.estimate(task.start)), counts.expanded);
        counts.stored = counts.stored.max(1);
        if task.is_goal(task.start) {
            return Ok(Step::Found(Vec::new()));
        }
        let searched = estimator.tabulated().map(|h_after| depth_first(within, start, h_after, counts));
        let searched = searched.unwrap_or_else(|| {
            depth_first(within, start, |position, h, step| estimator.after(position, h, step), counts)
        });
        Ok(match searched? {
            Ok(moves) => Step::Found(moves),
            // No move was cut, so every path has come to a dead end, and each position was met once.
            Err(u64::MAX) => {
                Step::Exhausted { positions: counts.expanded - expanded_before, from_start: true }
            }
            Err(next_bound) => {
                *bound = next_bound;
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

impl Textbook for PlainIdaStar<'_> {
    fn counts(&self) -> Counts {
        self.counts
    }
}
