//! Choosing tables for a goal: a list of plans, from the cheapest to the strongest.
//!
//! Patterns are chosen and stored in a standard *frame*, the least of the board's symmetric images.
//! So goals that are mirror images get the same plans, and mirrored patterns share one table.

use std::sync::Arc;

use super::blocks::{Adjacency, MAX_BLOCKS, binomial};
use super::build::build;
use super::key::TableKey;
use super::known;
use super::loader::{Loader, TableFile};
use super::needs::TableNeeds;
use super::partition::Partitioner;
use super::pattern::Pattern;
use super::table::{Placement, Table};
use crate::error::Error;
use crate::index::orders::MAX_ORDERS;
use crate::index::{MAX_SET_CELLS, members, set_of};
use crate::model::{ANY, BLANK, Colour, Graph, arrangements, automorphisms};
use crate::runtime::cpu::Instructions;

/// The most patterns that a search follows at once. Each node holds a placement for each.
pub(crate) const MAX_LOOKUPS: usize = 48;
/// The most sums that a search takes a maximum of. More never save what they cost.
pub(crate) const MAX_SUMS: usize = 16;

/// The most placements in one pattern, for each plan of the general rule. Each is about ten times the last,
/// so the weaker plans together cost little beside the one that a puzzle ends up with.
const PLACEMENTS: [f64; 7] = [1.5e4, 1.2e5, 1.5e6, 2e7, 2e8, 3e9, 3e10];
/// From this size on, each plan is followed by one with more partitions of the same size.
const SEVERAL_FROM: f64 = 2e7;

/// One use of a table by a plan. Patterns that are mirror images are separate lookups in one table.
#[derive(Clone, Debug)]
pub(crate) struct PatternLookup {
    /// Which of the plan's patterns.
    pub pattern: usize,
    /// The table's number for each cell of the puzzle, and the reverse.
    pub frame: [u8; MAX_SET_CELLS],
    pub cells: [u8; MAX_SET_CELLS],
    /// The colour of each of the pattern's classes, and the reverse.
    pub colours: Vec<Colour>,
    pub classes: Vec<Option<u8>>,
    /// The tokens' goal cells, as the puzzle numbers them.
    pub targets: u64,
}

impl PatternLookup {
    /// Where its tokens stand in `position`, and a blank's cell, in the frame of its `table`.
    #[inline(always)]
    pub(super) fn place(&self, table: &Table, position: &[Colour]) -> (Placement, usize) {
        let mut classes = [0; MAX_SET_CELLS];
        let mut occupied = 0;
        let mut blank = 0;
        for (&colour, &image) in position.iter().zip(&self.frame) {
            let class = self.classes[colour as usize];
            classes[usize::from(image) % MAX_SET_CELLS] = class.unwrap_or(0);
            occupied |= u64::from(class.is_some()) << image;
            blank = if colour == BLANK { image.into() } else { blank };
        }
        (table.place(occupied, members(occupied).map(|cell| classes[cell]), blank), blank)
    }
}

/// A pattern with the estimates for its table, which take a while to make.
#[derive(Clone, Debug)]
pub(crate) struct PlannedPattern {
    pub pattern: Pattern,
    pub needs: TableNeeds,
}

impl PlannedPattern {
    pub(super) fn new(pattern: Pattern) -> Self {
        Self { needs: pattern.needs(), pattern }
    }

    pub(super) fn file(&self) -> TableFile {
        TableFile { identity: self.pattern.identity(), needs: self.needs }
    }

    pub(super) fn load(&self, loader: &mut Loader) -> Result<Table, Error> {
        let layout = loader.store.layout(&self.pattern, loader.budget)?;
        let words = loader.words(
            self.file(),
            |words| words.len() == layout.words(),
            |budget, progress| build(&layout, Instructions::detect(), budget, progress),
        )?;
        Ok(Table { layout, targets: self.pattern.targets, words })
    }
}

/// A choice of tables. The estimate is the greatest of the sums.
#[derive(Clone, Debug, Default)]
pub(crate) struct TablePlan {
    pub patterns: Vec<PlannedPattern>,
    pub lookups: Vec<PatternLookup>,
    /// Each is a list of lookups that share no token.
    pub sums: Vec<Vec<usize>>,
}

impl TablePlan {
    /// The lookups of some `sums`, each once.
    pub fn lookups_of(&self, sums: &[usize]) -> Vec<usize> {
        let mut lookups: Vec<usize> = sums.iter().flat_map(|&sum| &self.sums[sum]).copied().collect();
        lookups.sort_unstable();
        lookups.dedup();
        lookups
    }

    /// The plan of some of the `sums`, with the same patterns. Its lookups are in the order of the sums that first
    /// have them, as in every plan.
    pub fn with_sums(&self, sums: &[usize]) -> Self {
        let mut kept = Vec::new();
        let mut renumbered = |&lookup: &usize| usize::from(number(&mut kept, lookup));
        let sums = sums.iter().map(|&sum| self.sums[sum].iter().map(&mut renumbered).collect()).collect();
        let lookups = kept.iter().map(|&lookup| self.lookups[lookup].clone()).collect();
        Self { patterns: self.patterns.clone(), lookups, sums }
    }
}

/// The plans for `key`, weakest first. A large board has none.
pub(crate) fn plans(key: &TableKey) -> Vec<TablePlan> {
    plans_of_size(key, &PLACEMENTS)
}

/// As [`plans`], with these sizes for the steps of the general rule.
pub(crate) fn plans_of_size(key: &TableKey, placements: &[f64]) -> Vec<TablePlan> {
    if key.graph.cells() > MAX_SET_CELLS || key.blanks() == 0 {
        return Vec::new();
    }
    let planner = Planner::new(key);
    let steps = planner.known_steps().unwrap_or_else(|| planner.general_steps(placements));
    // A partition into very many small patterns does not fit a search, and gives no plan.
    steps.iter().map(|partitions| planner.plan(partitions)).filter(|plan| !plan.sums.is_empty()).collect()
}

/// What a [`picture`] shows in place of a class. The blank's number is least, so it comes first.
const BLANK_CLASS: u8 = 0;
const UNTRACKED_CLASS: u8 = 254;
const ANY_CLASS: u8 = 255;

/// A pattern, the colours of its classes, and the frame in which it is read.
pub(super) struct FramedPattern<'a> {
    pub pattern: Pattern,
    colours: Vec<Colour>,
    frame: &'a [u8],
}

pub(super) struct Planner<'a> {
    pub key: &'a TableKey,
    /// The board as its tables see it.
    graph: Arc<Graph>,
    /// The ways to lay the puzzle's board on `graph`.
    pub frames: Vec<Vec<u8>>,
    /// The goal's canonical form under the board's symmetries, and the frames that give it.
    picture: Vec<u8>,
    views: Vec<Vec<u8>>,
}

impl<'a> Planner<'a> {
    pub fn new(key: &'a TableKey) -> Self {
        let cells = key.graph.cells();
        // Short rows keep a move from passing many tokens, so a wide grid is transposed.
        let (graph, upright): (_, Vec<usize>) = match key.graph.as_grid() {
            Some((rows, columns)) if rows < columns => (
                Arc::new(Graph::grid(columns, rows)),
                (0..cells).map(|cell| cell % columns * rows + cell / columns).collect(),
            ),
            _ => (key.graph.clone(), (0..cells).collect()),
        };
        let frames: Vec<Vec<u8>> =
            automorphisms(&graph).iter().map(|map| upright.iter().map(|&cell| map[cell]).collect()).collect();
        let pictures: Vec<Vec<u8>> = frames.iter().map(|frame| picture(key, frame)).collect();
        let picture = pictures.iter().min().cloned().unwrap_or_default();
        let views = frames
            .iter()
            .zip(&pictures)
            .filter(|(_, seen)| **seen == picture)
            .map(|(frame, _)| frame.clone());
        Self { key, graph, views: views.collect(), frames, picture }
    }

    fn known_steps(&self) -> Option<Vec<Vec<Vec<u64>>>> {
        let (rows, columns) = self.graph.as_grid()?;
        self.picture
            .iter()
            .zip(0..)
            .all(|(&class, cell)| class == cell)
            .then(|| known::steps(rows, columns))?
    }

    fn general_steps(&self, placements: &[f64]) -> Vec<Vec<Vec<u64>>> {
        let cells = self.graph.cells();
        let showing = |class: u8| set_of((0..cells).filter(|&cell| self.picture[cell] == class));
        let classes: Vec<u64> = (1..UNTRACKED_CLASS).map(showing).take_while(|&class| class != 0).collect();
        let target_sets = Partitioner::new(classes, showing(BLANK_CLASS), &self.graph);
        let mut steps: Vec<Vec<Vec<u64>>> = Vec::new();
        for &most in placements {
            let fits = |classes: &[u64]| {
                let sizes = classes.iter().map(|class| class.count_ones() as usize);
                let sets = binomial(cells, sizes.clone().sum());
                let orders = arrangements(sizes);
                // A block costs as much as a few hundred orders, however few it has.
                orders <= MAX_ORDERS && sets * 4.0 <= MAX_BLOCKS as f64 && sets * orders.max(24.0) <= most
            };
            let partitions = target_sets.partitions(if most < SEVERAL_FROM { 1 } else { 4 }, &fits);
            let few = if self.views.len() > 1 { 1 } else { 2 };
            let is_single = partitions.first().is_some_and(|groups| groups.len() == 1);
            for count in if is_single { [1, 1] } else { [few, 4] } {
                let step = partitions[..count.min(partitions.len())].to_vec();
                if !step.is_empty() && !steps.contains(&step) {
                    steps.push(step);
                }
            }
        }
        steps
    }

    /// The plan that takes the maximum over `partitions` and their symmetric images.
    fn plan(&self, partitions: &[Vec<u64>]) -> TablePlan {
        let mut plan = TablePlan::default();
        let max_sums = (4 * partitions.len()).min(MAX_SUMS);
        for (view, groups) in
            self.views.iter().flat_map(|view| partitions.iter().map(move |groups| (view, groups)))
        {
            let targets = |group: &u64| set_of((0..view.len()).filter(|&cell| group >> view[cell] & 1 == 1));
            let target_sets: Vec<u64> = groups.iter().map(targets).collect();
            let new_lookups = target_sets
                .iter()
                .filter(|&&targets| plan.lookups.iter().all(|lookup| lookup.targets != targets))
                .count();
            if plan.sums.len() < max_sums && plan.lookups.len() + new_lookups <= MAX_LOOKUPS {
                let mut sum: Vec<usize> =
                    target_sets.iter().map(|&targets| self.add_lookup(&mut plan, targets)).collect();
                sum.sort_unstable();
                if !plan.sums.contains(&sum) {
                    plan.sums.push(sum);
                }
            }
        }
        plan
    }

    /// The pattern whose table serves the tokens with the goal cells `targets`.
    pub fn standard_pattern(&self, targets: u64) -> FramedPattern<'_> {
        let blank = self.blank_regions(targets);
        let images = self.frames.iter().map(|frame| self.pattern(frame, targets, blank));
        let order = |image: &FramedPattern| {
            (image.pattern.targets, image.pattern.blank, image.pattern.classes.clone())
        };
        images.min_by_key(order).expect("the identity is a frame")
    }

    pub fn add_lookup(&self, plan: &mut TablePlan, targets: u64) -> usize {
        if let Some(index) = plan.lookups.iter().position(|lookup| lookup.targets == targets) {
            return index;
        }
        let FramedPattern { pattern, colours, frame: map } = self.standard_pattern(targets);
        let pattern = plan.patterns.iter().position(|known| known.pattern == pattern).unwrap_or_else(|| {
            plan.patterns.push(PlannedPattern::new(pattern));
            plan.patterns.len() - 1
        });
        let mut frame = [0; MAX_SET_CELLS];
        frame[..map.len()].copy_from_slice(map);
        let mut cells = [0; MAX_SET_CELLS];
        let mut classes = vec![None; self.key.counts.len()];
        for (&image, cell) in map.iter().zip(0..) {
            cells[usize::from(image)] = cell;
        }
        for (&colour, class) in colours.iter().zip(0..) {
            classes[colour as usize] = Some(class);
        }
        plan.lookups.push(PatternLookup { pattern, frame, cells, colours, classes, targets });
        plan.lookups.len() - 1
    }

    /// The regions around `targets` in which the only blank may end.
    fn blank_regions(&self, targets: u64) -> u64 {
        let ends = match self.key.cells_wanting(BLANK) {
            _ if self.key.blanks() > 1 => 0,
            0 => self.key.cells_wanting(ANY),
            fixed => fixed,
        };
        Adjacency::new(&self.key.graph).regions(targets).filter(|region| region & ends != 0).sum()
    }

    /// The pattern of the tokens whose goal is `targets`, in `frame`.
    fn pattern<'f>(&self, frame: &'f [u8], targets: u64, blank: u64) -> FramedPattern<'f> {
        let image = |set: u64| set_of(members(set).map(|cell| usize::from(frame[cell])));
        let mut reading: Vec<(u8, Colour)> =
            members(targets).map(|cell| (frame[cell], self.key.goal[cell])).collect();
        reading.sort_unstable();
        let mut colours = Vec::new();
        let classes = reading.iter().map(|&(_, colour)| number(&mut colours, colour)).collect();
        let pattern =
            Pattern { graph: self.graph.clone(), targets: image(targets), classes, blank: image(blank) };
        FramedPattern { pattern, colours, frame }
    }
}

/// The goal as seen in `frame`, with classes numbered from 1 by first appearance. Tokens that a
/// partial goal has more of than it places are not tracked: their table would have no one goal.
fn picture(key: &TableKey, frame: &[u8]) -> Vec<u8> {
    let mut goal = vec![ANY; frame.len()];
    for (&cell, &colour) in frame.iter().zip(&key.goal) {
        goal[usize::from(cell)] = colour;
    }
    let mut colours = Vec::new();
    let class = |&colour: &Colour| match colour {
        BLANK => BLANK_CLASS,
        ANY => ANY_CLASS,
        _ if key.cells_wanting(colour).count_ones() < key.counts[colour as usize] => UNTRACKED_CLASS,
        _ => 1 + number(&mut colours, colour),
    };
    goal.iter().map(class).collect()
}

/// The place of `item` in `known`, to which it is added if new.
fn number<T: Copy + PartialEq>(known: &mut Vec<T>, item: T) -> u8 {
    if !known.contains(&item) {
        known.push(item);
    }
    known.iter().position(|&other| other == item).unwrap_or(0) as u8
}
