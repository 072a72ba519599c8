//! A breadth-first search that lists the positions of its last two layers. Its memory is proportional to the
//! widest layer, however many arrangements there are.

use super::bfs::GoalBfs;
use super::layer::{Branching, Children, Layer, Stored};
use crate::index::packing::{Packed, Packing};
use crate::model::{BLANK, Colour, Cost, Move, Movers, Task, legal_moves};
use crate::runtime::{Budget, Limit, MemoryBudget};

/// A position that needs more words than fill a cache line is stored as [`Changes`].
const MAX_LISTED_WORDS: usize = 8;
/// A typical allocator adds about this much to a small allocation.
const ALLOCATION_BYTES: usize = 16;
/// The slides of one position along a long line may fill any memory. The limits are checked after so many bytes of them.
const MAX_UNRESERVED_BYTES: usize = 1 << 20;

/// How positions are stored.
trait Coding: Sync {
    type Position: Stored;

    fn goal(&self) -> Self::Position;
    /// Shows `visit` each single step from `position`, and where it leads.
    fn for_each_step(&self, position: &Self::Position, visit: impl FnMut(Move, Self::Position));
    fn colours(&self, position: &Self::Position) -> Vec<Colour>;
}

/// Starts a search that works on any board, connected or not.
pub(crate) fn start<'a>(task: Task<'a>, memory: &MemoryBudget) -> Box<dyn GoalBfs + 'a> {
    match packing(task).map(|packing| (packing.words(), packing)) {
        Some((1, packing)) => ListedBfs::boxed(PackedCoding::<1> { packing, task }, task, memory),
        Some((2, packing)) => ListedBfs::boxed(PackedCoding::<2> { packing, task }, task, memory),
        Some((3 | 4, packing)) => ListedBfs::boxed(PackedCoding::<4> { packing, task }, task, memory),
        Some((_, packing)) => {
            ListedBfs::boxed(PackedCoding::<MAX_LISTED_WORDS> { packing, task }, task, memory)
        }
        None => start_by_changes(task, memory),
    }
}

pub(super) fn start_by_changes<'a>(task: Task<'a>, memory: &MemoryBudget) -> Box<dyn GoalBfs + 'a> {
    ListedBfs::boxed(ChangesCoding { task, movers: Movers::of(task.goal) }, task, memory)
}

/// Returns an upper bound on the bytes that one position takes.
pub(super) fn position_bytes(task: Task) -> usize {
    let commonest = task.counts().into_iter().max().unwrap_or(0) as usize;
    let changes =
        size_of::<Changes>() + ALLOCATION_BYTES + 4 * task.cells().min(2 * (task.cells() - commonest));
    packing(task).map_or(changes, |packing| 8 * packing.words().next_power_of_two())
}

fn packing(task: Task) -> Option<Packing> {
    Packing::new(task).filter(|packing| packing.words() <= MAX_LISTED_WORDS)
}

struct ListedBfs<'a, C: Coding> {
    coding: C,
    cost: &'a Cost,
    layers: Vec<Layer<C::Position>>,
    branching: Branching,
}

impl<'a, C: Coding> ListedBfs<'a, C> {
    fn boxed(coding: C, task: Task<'a>, memory: &MemoryBudget) -> Box<Self> {
        let layers = vec![Layer::first(vec![coding.goal()], memory)];
        Box::new(Self { coding, cost: task.cost, layers, branching: Branching::of(task) })
    }

    fn expand_by_slides(
        &self,
        position: &C::Position,
        children: &mut Children<C::Position>,
        budget: Budget,
    ) -> Result<(), Limit> {
        let mut reserved = budget.memory.reservation();
        let mut unreserved = 0;
        let mut expanded = Ok(());
        self.coding.for_each_step(position, |first, child| {
            let mut slide = Some((first, child));
            while let Some((last, child)) = slide.take().filter(|_| expanded.is_ok()) {
                self.coding.for_each_step(&child, |next, further| {
                    if self.cost.continues(last, next) {
                        slide = Some((next, further));
                    }
                });
                unreserved += child.heap_bytes();
                children.push(child);
                if unreserved >= MAX_UNRESERVED_BYTES {
                    expanded = reserved.grow(std::mem::take(&mut unreserved)).and(budget.deadline.check());
                }
            }
        });
        expanded
    }
}

impl<C: Coding> GoalBfs for ListedBfs<'_, C> {
    fn step(&mut self, _: usize, budget: Budget) -> Result<u64, Limit> {
        if self.layers.last().is_some_and(|last| last.is_crowded(self.branching)) {
            for layer in &mut self.layers {
                layer.split();
            }
        }
        let expand = |position: &_, children: &mut Children<_>| match self.cost.is_slides() {
            true => self.expand_by_slides(position, children, budget),
            false => {
                self.coding.for_each_step(position, |_, child| children.push(child));
                Ok(())
            }
        };
        let next = Layer::after(&self.layers, self.branching, expand, budget)?;
        self.layers.drain(..self.layers.len() - 1);
        Ok(self.layers.push_mut(next).size as u64)
    }

    fn last_layer(&self) -> Box<dyn Iterator<Item = Vec<Colour>> + '_> {
        let positions = self.layers.last().into_iter().flat_map(Layer::iter);
        Box::new(positions.map(|position| self.coding.colours(position)))
    }
}

/// Stores every cell, packed into words.
struct PackedCoding<'a, const WORDS: usize> {
    packing: Packing<'a>,
    task: Task<'a>,
}

impl<const WORDS: usize> Coding for PackedCoding<'_, WORDS> {
    type Position = Packed<WORDS>;

    fn goal(&self) -> Self::Position {
        self.packing.pack(self.task.goal.iter().copied())
    }

    #[inline(always)]
    fn for_each_step(&self, position: &Self::Position, visit: impl FnMut(Move, Self::Position)) {
        self.packing.for_each_step(*position, visit);
    }

    fn colours(&self, position: &Self::Position) -> Vec<Colour> {
        self.packing.unpack(position)
    }
}

/// The cells that differ from the goal, ascending, with their colours. Near the goal they are few.
type Changes = Box<[ChangedCell]>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ChangedCell {
    cell: u16,
    colour: u16,
}

impl Stored for Changes {
    fn words(&self) -> impl Iterator<Item = u64> {
        self.iter().map(|&ChangedCell { cell, colour }| u64::from(cell) << 16 | u64::from(colour))
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&**self).next_multiple_of(ALLOCATION_BYTES) + ALLOCATION_BYTES
    }
}

/// Stores only the [`Changes`] from the goal.
struct ChangesCoding<'a> {
    task: Task<'a>,
    movers: Movers,
}

impl Coding for ChangesCoding<'_> {
    type Position = Changes;

    fn goal(&self) -> Changes {
        Changes::default()
    }

    fn for_each_step(&self, position: &Changes, mut visit: impl FnMut(Move, Changes)) {
        let goal = self.task.goal;
        let find = |changes: &[ChangedCell], cell: usize| {
            changes.binary_search_by_key(&cell, |change| change.cell.into())
        };
        let colour = |cell: usize| find(position, cell).map_or(goal[cell], |at| position[at].colour.into());
        let is_mover = |colour: Colour| (colour == BLANK) == self.movers.are_blanks;
        let arrivals =
            position.iter().map(|change| usize::from(change.cell)).filter(|&cell| !is_mover(goal[cell]));
        let mut child = Vec::with_capacity(position.len() + 2);
        let movers = self.movers.cells.iter().copied().chain(arrivals).filter(|&cell| is_mover(colour(cell)));
        for step in legal_moves(self.task.graph, movers, |cell| colour(cell) == BLANK) {
            position[..].clone_into(&mut child);
            for (cell, new) in [(step.from(), BLANK), (step.to(), colour(step.from()))] {
                match find(&child, cell) {
                    Ok(at) if new == goal[cell] => drop(child.remove(at)),
                    Ok(at) => child[at].colour = new as u16,
                    Err(at) => child.insert(at, ChangedCell { cell: cell as u16, colour: new as u16 }),
                }
            }
            visit(step, child[..].into());
        }
    }

    fn colours(&self, position: &Changes) -> Vec<Colour> {
        let mut colours = self.task.goal.to_vec();
        for &ChangedCell { cell, colour } in position.iter() {
            colours[usize::from(cell)] = colour.into();
        }
        colours
    }
}
