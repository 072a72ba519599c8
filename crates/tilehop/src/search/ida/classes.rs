//! The fast iteration of IDA* for slides, on a small grid with one blank. Its nodes are the classes of positions
//! that [`Lines`] describes, and its bound is always the lower bound.
//!
//! It is depth first by the batch. A few hundred nodes of one depth are expanded together, one lookup at a time, so
//! that their reads wait for memory together and no cut is a branch. Only the survivors of a lookup go on to the next.

use super::engine::{Branch, IdaSearch, SearchTree, SubtreeSearcher, Unsplit};
use super::meter::{Halt, Meter};
use crate::model::{BLANK, Move, Task};
use crate::pruning::Pruning;
use crate::runtime::cpu::Instructions;
use crate::runtime::{Budget, Reservation};
use crate::tables::{CROSSINGS, Lines, SlideTable, SlideTables};

/// The most nodes of one depth that are held at once. More would not fit the first cache.
const BATCH: usize = 512;
/// The effort of a node, and what each lookup adds to that.
const CLASS_NODE_EFFORT: f64 = 6.0;
const CLASS_LOOKUP_EFFORT: f64 = 5.0;

/// The distance of a class, by that of a neighbour and by its own code.
static DISTANCES: [[u8; 4]; 256] = {
    let mut distances = [[0; 4]; 256];
    let mut at = 0;
    while at < 3 * 256 {
        let near = at / 3;
        let own = at / 3 + at % 3;
        // The distance is `own - 1`, so its code is `own` mod 3, with 3 for 0.
        distances[near][(own + 2) % 3 + 1] = own.saturating_sub(1) as u8;
        at += 1;
    }
    distances
};

struct ClassLookup<'a> {
    table: &'a SlideTable,
    /// The first entry of the line that each crossing leads into.
    first_entries: [u32; CROSSINGS],
    /// The start's class along each axis.
    roots: [RootClass; 2],
}

#[derive(Clone, Copy, Default)]
struct RootClass {
    word: u32,
    distance: u8,
}

impl ClassLookup<'_> {
    fn code(&self, word: u32, crossing: usize) -> u8 {
        SlideTable::code(&self.table.words, self.first_entries[crossing] + self.table.ranks.rank(word))
    }

    /// The distance of a class, by following neighbours that are nearer. It is `None` if no slides lead to a goal.
    fn distance(&self, mut word: u32, mut crossing: usize) -> Option<u8> {
        let lines = &self.table.ranks.lines;
        let mut code = Some(self.code(word, crossing)).filter(|&code| code > 0)?;
        for distance in 0..u8::MAX {
            code = (code + 1) % 3 + 1;
            let mut exits =
                lines.onward[crossing].iter().map(|&exit| usize::from(exit)).chain([crossing ^ 1]);
            let word_after = |exit: usize| lines.turn(word, lines.crossings[exit]);
            let Some(exit) = exits.find(|&exit| self.code(word_after(exit), exit) == code) else {
                return Some(distance);
            };
            word = word_after(exit);
            crossing = exit;
        }
        None
    }
}

pub(super) struct ClassTree<'a> {
    task: Task<'a>,
    budget: Budget<'a>,
    lines: &'a Lines,
    blank: usize,
    /// Those that are greatest at the start come first, since they are likely to cut most.
    lookups: Vec<ClassLookup<'a>>,
}

impl<'a> ClassTree<'a> {
    /// It is `None` if a table shows that there is no solution.
    pub fn new(task: Task<'a>, tables: &'a SlideTables, budget: Budget<'a>) -> Option<Self> {
        let lines = &*tables.tables.first()?.ranks.lines;
        let blank = task.blanks().next()?;
        let mut lookups = Vec::new();
        for planned in &tables.lookups {
            let table = &tables.tables[planned.table];
            let first_entries =
                lines.crossings.map(|crossing| table.first_entry(crossing, planned.is_mirrored));
            let lookup = lookups.push_mut(ClassLookup { table, first_entries, roots: Default::default() });
            for axis in 0..2 {
                let group_on = |cell: usize| {
                    (task.start[cell] != BLANK).then(|| planned.groups[task.start[cell] as usize])
                };
                let word = lines.word(axis, group_on);
                lookup.roots[axis] = RootClass { word, distance: lookup.distance(word, 2 * blank + axis)? };
            }
        }
        lookups.sort_by_key(|lookup| {
            std::cmp::Reverse(lookup.roots.iter().map(|root| u32::from(root.distance)).sum::<u32>())
        });
        Some(Self { task, budget, lines, blank, lookups })
    }
}

impl SearchTree for ClassTree<'_> {
    fn estimate(&self) -> u64 {
        let along =
            |axis: usize| self.lookups.iter().map(|lookup| lookup.roots[axis].distance).max().unwrap_or(0);
        u64::from(along(0).min(along(1))) + u64::from(!self.task.is_goal(self.task.start))
    }

    fn node_effort(&self) -> f64 {
        CLASS_NODE_EFFORT + CLASS_LOOKUP_EFFORT * self.lookups.len() as f64
    }

    fn pruning(&self) -> Pruning {
        Pruning::Costs
    }

    fn iterations(&self) -> Box<dyn IdaSearch + '_> {
        Box::new(Unsplit(self))
    }

    fn subtree_searcher(&self, bound: u64) -> Box<dyn SubtreeSearcher + '_> {
        let levels = Vec::new();
        let reserved = self.budget.memory.reservation();
        let entries = [0; BATCH];
        Box::new(ClassSearcher { tree: self, bound, levels, entries, deepest: 0, nodes: 0, reserved })
    }
}

/// The nodes that so many slides lead to. Each has a slot, and is the class in which its next slide will be made.
struct ClassBatch {
    /// The slots of the nodes that are not cut. Those from `expanded` to `count` are still to be expanded.
    survivors: [u16; BATCH],
    expanded: usize,
    count: usize,
    /// By slot: the parent's slot, the crossing that led here, and what each lookup has.
    parents: [u16; BATCH],
    crossings: [u8; BATCH],
    lookups: Vec<LookupBatch>,
}

#[derive(Clone)]
struct LookupBatch {
    words: [u32; BATCH],
    distances: [u8; BATCH],
}

impl ClassBatch {
    fn waiting(&self) -> impl Iterator<Item = usize> {
        self.survivors[self.expanded..self.count].iter().map(|&slot| slot.into())
    }

    fn keep(&mut self, is_kept: impl Fn(&Self, usize) -> bool) {
        let mut kept = 0;
        for at in self.expanded..self.count {
            let slot = self.survivors[at];
            if is_kept(self, slot.into()) {
                self.survivors[kept] = slot;
                kept += 1;
            }
        }
        self.expanded = 0;
        self.count = kept;
    }

    fn estimate(&self, slot: usize) -> u64 {
        self.lookups.iter().map(|lookup| lookup.distances[slot]).max().map_or(0, u64::from) + 1
    }

    fn blank(&self, slot: usize) -> usize {
        usize::from(self.crossings[slot] / 2)
    }
}

struct ClassSearcher<'a> {
    tree: &'a ClassTree<'a>,
    bound: u64,
    levels: Vec<ClassBatch>,
    /// The entries that one lookup is about to read.
    entries: [u32; BATCH],
    deepest: usize,
    /// The nodes that have not yet been added to the meter.
    nodes: u64,
    reserved: Reservation,
}

impl ClassSearcher<'_> {
    fn add_level(&mut self, depth: usize) -> Result<(), Halt> {
        if depth == self.levels.len() {
            let lookups =
                vec![LookupBatch { words: [0; BATCH], distances: [0; BATCH] }; self.tree.lookups.len()];
            self.reserved.grow(2 * size_of::<ClassBatch>() + size_of_val(&lookups[..]))?;
            let survivors = [0; BATCH];
            let parents = [0; BATCH];
            let crossings = [0; BATCH];
            self.levels.push(ClassBatch { survivors, expanded: 0, count: 0, parents, crossings, lookups });
        }
        Ok(())
    }

    /// Makes the level after `depth` from as many of its waiting nodes as fit. The bound leaves two slides or more.
    #[inline(always)]
    fn expand(&mut self, depth: usize) -> Result<(), Halt> {
        self.add_level(depth + 1)?;
        let [level, next, ..] = &mut self.levels[depth..] else { return Ok(()) };
        let lines = self.tree.lines;
        let mut count = 0;
        while level.expanded < level.count {
            let parent = level.survivors[level.expanded % BATCH];
            let onward = &lines.onward[usize::from(level.crossings[usize::from(parent) % BATCH]) % CROSSINGS];
            if count + onward.len() > BATCH {
                break;
            }
            for &crossing in onward {
                let slot = count % BATCH;
                next.survivors[slot] = slot as u16;
                next.parents[slot] = parent;
                next.crossings[slot] = crossing;
                count += 1;
            }
            level.expanded += 1;
        }
        self.nodes += count as u64;
        let room = (self.bound - depth as u64 - 2).min(u8::MAX.into()) as u8;
        for ((lookup, old), new) in self.tree.lookups.iter().zip(&level.lookups).zip(&mut next.lookups) {
            let table = &lookup.table.words[..];
            let ranks = &lookup.table.ranks;
            for (&slot, entry) in next.survivors[..count].iter().zip(&mut self.entries) {
                let slot = usize::from(slot) % BATCH;
                let parent = usize::from(next.parents[slot]) % BATCH;
                let crossing = usize::from(next.crossings[slot]) % CROSSINGS;
                let word = lines.turn(old.words[parent], lines.crossings[crossing]);
                new.words[slot] = word;
                new.distances[slot] = old.distances[parent];
                *entry = lookup.first_entries[crossing] + ranks.rank(word);
                SlideTable::prefetch(table, *entry);
            }
            let mut kept = 0;
            for (at, &entry) in self.entries[..count].iter().enumerate() {
                let slot = next.survivors[at % BATCH];
                let code = SlideTable::code(table, entry);
                let distance = &mut new.distances[usize::from(slot) % BATCH];
                *distance = DISTANCES[usize::from(*distance)][usize::from(code)];
                next.survivors[kept % BATCH] = slot;
                kept += usize::from(*distance <= room);
            }
            count = kept;
        }
        next.expanded = 0;
        next.count = count;
        Ok(())
    }

    /// Leaves the nodes of `subtree` waiting, and returns their depth. The last slide within the bound has no node,
    /// so a subtree that goes as far as that is searched as a whole from the one before.
    fn go_to(&mut self, subtree: &[Move]) -> Result<usize, Halt> {
        let tree = self.tree;
        let bound = self.bound;
        self.add_level(0)?;
        let root = &mut self.levels[0];
        for axis in 0..2 {
            root.survivors[axis] = axis as u16;
            root.crossings[axis] = (2 * tree.blank + axis) as u8;
            for (lookup, own) in tree.lookups.iter().zip(&mut root.lookups) {
                own.words[axis] = lookup.roots[axis].word;
                own.distances[axis] = lookup.roots[axis].distance;
            }
        }
        root.expanded = 0;
        root.count = 2;
        root.keep(|root, slot| root.estimate(slot) <= bound);
        let mut depth = 0;
        for slide in tree.task.moves_in(subtree).take(bound.saturating_sub(1) as usize) {
            self.expand(depth)?;
            depth += 1;
            self.levels[depth].keep(|level, slot| level.blank(slot) == slide.from());
        }
        Ok(depth)
    }

    /// The steps that lead to a node.
    fn steps_to(&self, depth: usize, mut slot: usize) -> Vec<Move> {
        let mut slides = Vec::new();
        for pair in self.levels[..=depth].windows(2).rev() {
            let parent = pair[1].parents[slot].into();
            slides.push(Move::new(pair[1].blank(slot), pair[0].blank(parent)));
            slot = parent;
        }
        slides.into_iter().rev().flat_map(|slide| self.tree.task.steps_of(slide)).collect()
    }

    /// Tries each last slide from the nodes that wait at `depth`. Their groups can be sorted, but perhaps not their tokens.
    fn finish(&mut self, depth: usize) -> Option<Vec<Move>> {
        let task = self.tree.task;
        let level = &self.levels[depth];
        let solution = level.waiting().find_map(|slot| {
            let before = self.steps_to(depth, slot);
            let ends = self.tree.lines.onward[usize::from(level.crossings[slot])].iter();
            let slides = ends.map(|&crossing| Move::new((crossing / 2).into(), level.blank(slot)));
            let mut whole =
                slides.map(|slide| Vec::from_iter(before.iter().copied().chain(task.steps_of(slide))));
            whole.find(|steps| task.is_solved_by(steps))
        });
        self.levels[depth].expanded = self.levels[depth].count;
        solution
    }
}

impl SubtreeSearcher for ClassSearcher<'_> {
    fn search(&mut self, subtree: &[Move], meter: &Meter) -> Result<Option<Vec<Move>>, Halt> {
        let top = self.go_to(subtree)?;
        self.deepest = top;
        let solution = Instructions::detect().run(
            #[inline(always)]
            || {
                let mut depth = top;
                loop {
                    if self.levels[depth].expanded == self.levels[depth].count {
                        if depth == top {
                            return Ok::<_, Halt>(None);
                        }
                        depth -= 1;
                    } else if depth as u64 + 1 < self.bound {
                        self.expand(depth)?;
                        self.deepest = self.deepest.max(depth);
                        depth += 1;
                    } else if let Some(solution) = self.finish(depth) {
                        return Ok(Some(solution));
                    }
                    if self.nodes >= Meter::STRIDE {
                        meter.add(std::mem::take(&mut self.nodes))?;
                    }
                }
            },
        )?;
        meter.count(std::mem::take(&mut self.nodes));
        Ok(solution)
    }

    fn branches(&mut self, subtree: &[Move], meter: &Meter) -> Result<Vec<Branch>, Halt> {
        let depth = self.go_to(subtree)?;
        if depth as u64 + 1 >= self.bound {
            return Ok(vec![Branch { subtree: subtree.into(), slack: 0 }]);
        }
        self.nodes = 0;
        self.expand(depth)?;
        meter.count(std::mem::take(&mut self.nodes));
        let level = &self.levels[depth + 1];
        let room = self.bound - depth as u64 - 1;
        let branch =
            |slot| Branch { subtree: self.steps_to(depth + 1, slot), slack: room - level.estimate(slot) };
        Ok(level.waiting().map(branch).collect())
    }

    fn deepest(&self) -> u32 {
        self.deepest as u32
    }
}
