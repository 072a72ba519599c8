//! An iteration of IDA* for any cost and any board: is there a solution that costs no more than the bound?

use rustc_hash::FxHashSet;

use super::heuristic::CostHeuristic;
use crate::model::{ANY, BLANK, Colour, Cost, Move, Task};
use crate::pruning::Pruning;
use crate::runtime::{Budget, Limit, Reservation};
use crate::search::ida::subtrees::Subtree;
use crate::search::ida::{Halt, IdaSearch, Meter, SearchTree, SubtreeSearcher, Unsplit};

/// The meter is told after about this many nanoseconds of work.
const WORK_PER_CHECK: f64 = 2e5;

pub(super) struct CostTree<'a, H> {
    task: Task<'a>,
    budget: Budget<'a>,
    /// The heuristic at the start, and its value there.
    heuristic: H,
    estimate: u64,
    /// With slides, how many a blank needs from each cell to one where the goal allows it: 0, 1, or 2 for any more.
    blank_slides: Vec<u8>,
}

impl<'a, H: CostHeuristic> CostTree<'a, H> {
    pub fn new(task: Task<'a>, mut heuristic: H, budget: Budget<'a>) -> Self {
        Self {
            task,
            budget,
            estimate: heuristic.estimate(task.start),
            heuristic,
            blank_slides: blank_slides(task),
        }
    }
}

fn blank_slides(task: Task) -> Vec<u8> {
    let Cost::Slides(places) = task.cost else { return Vec::new() };
    let is_allowed = |cell: &usize| [BLANK, ANY].contains(&task.goal[*cell]);
    let (rows, columns): (FxHashSet<u16>, FxHashSet<u16>) =
        (0..task.cells()).filter(is_allowed).map(|cell| places[cell]).unzip();
    let slides = |cell: usize| match places[cell] {
        _ if is_allowed(&cell) => 0,
        (row, column) if rows.contains(&row) || columns.contains(&column) => 1,
        _ => 2,
    };
    (0..task.cells()).map(slides).collect()
}

impl<H: CostHeuristic + Clone> SearchTree for CostTree<'_, H> {
    fn estimate(&self) -> u64 {
        self.estimate
    }

    fn node_cost(&self) -> f64 {
        self.heuristic.node_cost()
    }

    fn pruning(&self) -> Pruning {
        Pruning::Costs
    }

    fn iterations(&self) -> Box<dyn IdaSearch + '_> {
        Box::new(Unsplit(self))
    }

    fn subtree_searcher(&self, bound: u64) -> Box<dyn SubtreeSearcher + '_> {
        let (position, blanks, path, stack, deepest, nodes, work) = Default::default();
        let (heuristic, reserved) = (self.heuristic.clone(), self.budget.memory.reservation());
        let stride = (WORK_PER_CHECK / self.node_cost()) as usize;
        Box::new(CostSearcher {
            tree: self,
            bound,
            heuristic,
            position,
            blanks,
            path,
            stack,
            deepest,
            nodes,
            work,
            stride,
            reserved,
        })
    }
}

/// A move that is not cut, with the moves before it, its blank's number, and the cost and the estimate after it.
#[derive(Clone, Copy)]
struct Branch {
    next: Move,
    depth: u32,
    blank: u32,
    spent: u64,
    estimate: u64,
}

/// One thread's search, on one position that is changed in place.
struct CostSearcher<'a, H> {
    tree: &'a CostTree<'a, H>,
    bound: u64,
    heuristic: H,
    position: Vec<Colour>,
    blanks: Vec<usize>,
    /// The moves so far, each with its blank's number.
    path: Vec<(Move, u32)>,
    /// The moves that are still to be tried.
    stack: Vec<Branch>,
    deepest: u32,
    /// Since the meter was told: the nodes, and those with the blanks that were looked at. It is told at the `stride`.
    nodes: u64,
    work: usize,
    stride: usize,
    reserved: Reservation,
}

impl<H: CostHeuristic + Clone> CostSearcher<'_, H> {
    /// Returns to the start, makes the steps of `subtree`, and gives their cost.
    fn go_to(&mut self, subtree: &[Move]) -> Result<u64, Limit> {
        let task = self.tree.task;
        task.start.clone_into(&mut self.position);
        self.heuristic.clone_from(&self.tree.heuristic);
        self.blanks = task.blanks().collect();
        self.path.clear();
        self.stack.clear();
        for next in task.moves_in(subtree) {
            let blank = self.blanks.iter().position(|&cell| cell == next.to()).unwrap_or(0) as u32;
            self.play(next, blank)?;
            self.path.push((next, blank));
        }
        Ok(task.cost_of(subtree))
    }

    #[inline(always)]
    fn play(&mut self, next: Move, blank: u32) -> Result<(), Limit> {
        self.heuristic.follow(&self.position, next)?;
        if self.tree.task.cost.is_slides() {
            self.tree.task.play(&mut self.position, next);
        } else {
            self.position.swap(next.from(), next.to());
        }
        self.blanks[blank as usize] = next.from();
        Ok(())
    }

    /// Stacks the moves from the present position, which it has cost so much to reach, that are not pruned or cut.
    #[inline(always)]
    fn expand(&mut self, spent: u64, meter: &Meter) -> Result<(), Halt> {
        let (task, last) = (self.tree.task, self.path.last().map(|&(last, _)| last));
        for blank in 0..self.blanks.len() {
            let to = self.blanks[blank];
            for from in task.graph.neighbours(to) {
                let mut further = Some(Move::new(from, to)).filter(|_| self.position[from] != BLANK);
                while let Some(step) = further {
                    let next = Move::new(step.from(), to);
                    // The last slides that the bound allows must bring the blank home. This spares an estimate for
                    // each token of a long line.
                    let blank_slides = self.tree.blank_slides.get(next.from());
                    let is_hopeless = blank_slides
                        .is_some_and(|&more| more > 0 && spent + 1 + u64::from(more) > self.bound);
                    if !is_hopeless && !last.is_some_and(|last| is_pruned(task, last, next)) {
                        let spent = spent + task.cost.weight(self.position[next.from()]);
                        let estimate = self.heuristic.after(&mut self.position, next)?;
                        self.nodes += 1;
                        self.add_work(meter)?;
                        if spent + estimate <= self.bound {
                            self.reserved.make_room(&mut self.stack, 1)?;
                            self.stack.push(Branch {
                                next,
                                depth: self.path.len() as u32,
                                blank: blank as u32,
                                spent,
                                estimate,
                            });
                        }
                    }
                    further = task.next_step(step, &self.position);
                }
            }
            self.add_work(meter)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn add_work(&mut self, meter: &Meter) -> Result<(), Halt> {
        self.work += 1;
        if self.work >= self.stride {
            self.work = 0;
            meter.add(std::mem::take(&mut self.nodes))?;
        }
        Ok(())
    }

    fn steps(&self) -> Vec<Move> {
        self.path.iter().flat_map(|&(made, _)| self.tree.task.steps_of(made)).collect()
    }
}

/// Of two moves that share no cell, the one into the lower blank comes first. **That order is part of the checkpoint format.**
#[inline(always)]
fn is_pruned(task: Task, last: Move, next: Move) -> bool {
    if next.to() == last.from() {
        return task.cost.merges(last, next);
    }
    let cells = |whole: Move| task.steps_of(whole).map(Move::from).chain([whole.to()]);
    next.to() < last.to() && !cells(last).any(|cell| cells(next).any(|other| other == cell))
}

impl<H: CostHeuristic + Clone> SubtreeSearcher for CostSearcher<'_, H> {
    fn search(&mut self, subtree: &[Move], meter: &Meter) -> Result<Option<Vec<Move>>, Halt> {
        let (mut spent, mut estimate) = (self.go_to(subtree)?, self.heuristic.estimate(&self.position));
        self.deepest = 0;
        let solution = loop {
            if estimate == 0 && spent <= self.bound && self.tree.task.is_goal(&self.position) {
                break Some(self.steps());
            }
            self.expand(spent, meter)?;
            let Some(branch) = self.stack.pop() else { break None };
            while self.path.len() > branch.depth as usize
                && let Some((last, blank)) = self.path.pop()
            {
                self.play(last.reversed(), blank)?;
            }
            self.play(branch.next, branch.blank)?;
            self.reserved.make_room(&mut self.path, 1)?;
            self.path.push((branch.next, branch.blank));
            (spent, estimate, self.deepest) = (branch.spent, branch.estimate, self.deepest.max(branch.depth));
        };
        meter.count(std::mem::take(&mut self.nodes));
        Ok(solution)
    }

    fn branches(&mut self, subtree: &[Move], meter: &Meter) -> Result<Vec<(Subtree, u64)>, Halt> {
        let (task, spent) = (self.tree.task, self.go_to(subtree)?);
        if task.is_goal(&self.position) {
            return Ok(vec![(subtree.into(), 0)]);
        }
        self.expand(spent, meter)?;
        let longer = |branch: &Branch| subtree.iter().copied().chain(task.steps_of(branch.next)).collect();
        Ok(self
            .stack
            .iter()
            .map(|branch| (longer(branch), self.bound - branch.spent - branch.estimate))
            .collect())
    }

    fn deepest(&self) -> u32 {
        self.deepest
    }
}
