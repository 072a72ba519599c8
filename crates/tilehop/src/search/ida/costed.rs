//! An iteration of IDA* for weights or slides, on any board.
//!
//! It differs from the [plain](super::plain) form in three ways. A solution may cost less than the bound. A move may be
//! several steps. And its order of moves is another, which checkpoints depend on.

use rustc_hash::FxHashSet;

use super::engine::{Branch, IdaSearch, SearchTree, SubtreeSearcher, Unsplit};
use super::meter::{Halt, Meter};
use crate::model::{ANY, BLANK, Colour, Cost, Move, Task};
use crate::pruning::Pruning;
use crate::runtime::{Budget, Limit, Reservation};
use crate::search::heuristics::IncrementalHeuristic;

/// The meter is told after about this much effort.
const EFFORT_PER_REPORT: f64 = 2e5;

pub(super) struct CostTree<'a, H> {
    task: Task<'a>,
    budget: Budget<'a>,
    /// The heuristic at the start.
    heuristic: H,
    /// With slides, how many a blank needs from each cell to one where the goal allows it: 0, 1, or 2 for any more.
    blank_slides: Vec<u8>,
}

impl<'a, H> CostTree<'a, H> {
    pub fn new(task: Task<'a>, heuristic: H, budget: Budget<'a>) -> Self {
        Self { task, budget, heuristic, blank_slides: blank_slides(task) }
    }
}

fn blank_slides(task: Task) -> Vec<u8> {
    let Cost::Slides(places) = task.cost else { return Vec::new() };
    let is_allowed = |cell: &usize| [BLANK, ANY].contains(&task.goal[*cell]);
    let allowed = || (0..task.cells()).filter(is_allowed).map(|cell| places[cell]);
    let rows: FxHashSet<u16> = allowed().map(|place| place.row).collect();
    let columns: FxHashSet<u16> = allowed().map(|place| place.column).collect();
    let slides = |cell: usize| match places[cell] {
        _ if is_allowed(&cell) => 0,
        place if rows.contains(&place.row) || columns.contains(&place.column) => 1,
        _ => 2,
    };
    (0..task.cells()).map(slides).collect()
}

impl<H: IncrementalHeuristic> SearchTree for CostTree<'_, H> {
    fn estimate(&self) -> u64 {
        self.heuristic.estimate()
    }

    fn node_effort(&self) -> f64 {
        self.heuristic.node_effort()
    }

    fn pruning(&self) -> Pruning {
        Pruning::Costs
    }

    fn iterations(&self) -> Box<dyn IdaSearch + '_> {
        Box::new(Unsplit(self))
    }

    fn subtree_searcher(&self, bound: u64) -> Box<dyn SubtreeSearcher + '_> {
        Box::new(CostSearcher {
            tree: self,
            bound,
            heuristic: self.heuristic.clone(),
            position: Vec::new(),
            blanks: Vec::new(),
            path: Vec::new(),
            stack: Vec::new(),
            deepest: 0,
            nodes: 0,
            work: 0,
            stride: (EFFORT_PER_REPORT / self.node_effort()) as usize,
            reserved: self.budget.memory.reservation(),
        })
    }
}

/// A move, the number of the blank that it fills, and its change to the heuristic.
#[derive(Clone, Copy)]
struct BlankMove<Change> {
    whole: Move,
    blank: u32,
    change: Change,
}

/// A move that is not cut, with the number of moves before it, and the cost and the estimate after it.
#[derive(Clone, Copy)]
struct UntriedMove<Change> {
    next: BlankMove<Change>,
    depth: u32,
    spent: u64,
    estimate: u64,
}

/// One thread's search, on one position that is changed in place.
struct CostSearcher<'a, H: IncrementalHeuristic> {
    tree: &'a CostTree<'a, H>,
    bound: u64,
    heuristic: H,
    position: Vec<Colour>,
    blanks: Vec<usize>,
    /// For each move so far, the one that takes it back.
    path: Vec<BlankMove<H::Change>>,
    stack: Vec<UntriedMove<H::Change>>,
    deepest: u32,
    /// Since the meter was told: the nodes, and those with the blanks that were looked at. It is told at the `stride`.
    nodes: u64,
    work: usize,
    stride: usize,
    reserved: Reservation,
}

impl<H: IncrementalHeuristic> CostSearcher<'_, H> {
    /// Returns to the start, makes the steps of `subtree`, and gives their cost.
    fn go_to(&mut self, subtree: &[Move]) -> Result<u64, Limit> {
        let task = self.tree.task;
        task.start.clone_into(&mut self.position);
        self.heuristic.clone_from(&self.tree.heuristic);
        self.blanks = task.blanks().collect();
        self.path.clear();
        self.stack.clear();
        for whole in task.moves_in(subtree) {
            let blank = self.blanks.iter().position(|&cell| cell == whole.to()).unwrap_or(0) as u32;
            let change = self.heuristic.after(&mut self.position, whole)?.change;
            self.make(BlankMove { whole, blank, change })?;
        }
        Ok(task.cost_of(subtree))
    }

    #[inline(always)]
    fn make(&mut self, next: BlankMove<H::Change>) -> Result<(), Limit> {
        self.reserved.make_room(&mut self.path, 1)?;
        let back = self.play(next);
        self.path.push(back);
        Ok(())
    }

    /// Returns the move that takes `next` back.
    #[inline(always)]
    fn play(&mut self, next: BlankMove<H::Change>) -> BlankMove<H::Change> {
        self.tree.task.play(&mut self.position, next.whole);
        self.blanks[next.blank as usize] = next.whole.from();
        BlankMove {
            whole: next.whole.reversed(),
            blank: next.blank,
            change: self.heuristic.apply(next.change),
        }
    }

    /// Stacks the moves from the present position, which it has cost so much to reach, that are not pruned or cut.
    #[inline(always)]
    fn expand(&mut self, spent: u64, meter: &Meter) -> Result<(), Halt> {
        let task = self.tree.task;
        let last = self.path.last().map(|back| back.whole.reversed());
        for blank in 0..self.blanks.len() {
            let to = self.blanks[blank];
            for from in task.graph.neighbours(to) {
                let mut further = Some(Move::new(from, to)).filter(|_| self.position[from] != BLANK);
                while let Some(step) = further {
                    let whole = Move::new(step.from(), to);
                    if !self.strands_blank(whole, spent)
                        && !last.is_some_and(|last| is_pruned(task, last, whole))
                    {
                        self.stack_unless_cut(whole, blank as u32, spent)?;
                        self.nodes += 1;
                        self.add_work(meter)?;
                    }
                    further = task.next_step(step, &self.position);
                }
            }
            self.add_work(meter)?;
        }
        Ok(())
    }

    /// Whether the bound leaves too few slides after `whole` to bring its blank home. This spares an estimate for
    /// each token of a long line.
    #[inline(always)]
    fn strands_blank(&self, whole: Move, spent: u64) -> bool {
        let needed = self.tree.blank_slides.get(whole.from());
        needed.is_some_and(|&more| more > 0 && spent + 1 + u64::from(more) > self.bound)
    }

    #[inline(always)]
    fn stack_unless_cut(&mut self, whole: Move, blank: u32, spent: u64) -> Result<(), Limit> {
        let spent = spent + self.tree.task.cost.weight(self.position[whole.from()]);
        let successor = self.heuristic.after(&mut self.position, whole)?;
        if spent + successor.estimate <= self.bound {
            let next = BlankMove { whole, blank, change: successor.change };
            let depth = self.path.len() as u32;
            self.reserved.make_room(&mut self.stack, 1)?;
            self.stack.push(UntriedMove { next, depth, spent, estimate: successor.estimate });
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
        self.path.iter().flat_map(|back| self.tree.task.steps_of(back.whole.reversed())).collect()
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

impl<H: IncrementalHeuristic> SubtreeSearcher for CostSearcher<'_, H> {
    fn search(&mut self, subtree: &[Move], meter: &Meter) -> Result<Option<Vec<Move>>, Halt> {
        let mut spent = self.go_to(subtree)?;
        let mut estimate = self.heuristic.estimate();
        self.deepest = 0;
        let solution = loop {
            if estimate == 0 && spent <= self.bound && self.tree.task.is_goal(&self.position) {
                break Some(self.steps());
            }
            self.expand(spent, meter)?;
            let Some(untried) = self.stack.pop() else { break None };
            while self.path.len() > untried.depth as usize
                && let Some(back) = self.path.pop()
            {
                self.play(back);
            }
            self.make(untried.next)?;
            spent = untried.spent;
            estimate = untried.estimate;
            self.deepest = self.deepest.max(untried.depth);
        };
        meter.count(std::mem::take(&mut self.nodes));
        Ok(solution)
    }

    fn branches(&mut self, subtree: &[Move], meter: &Meter) -> Result<Vec<Branch>, Halt> {
        let task = self.tree.task;
        let spent = self.go_to(subtree)?;
        if task.is_goal(&self.position) {
            return Ok(vec![Branch { subtree: subtree.into(), slack: 0 }]);
        }
        self.expand(spent, meter)?;
        meter.count(std::mem::take(&mut self.nodes));
        let branch = |untried: &UntriedMove<H::Change>| Branch {
            subtree: subtree.iter().copied().chain(task.steps_of(untried.next.whole)).collect(),
            slack: self.bound - untried.spent - untried.estimate,
        };
        Ok(self.stack.iter().map(branch).collect())
    }

    fn deepest(&self) -> u32 {
        self.deepest
    }
}
