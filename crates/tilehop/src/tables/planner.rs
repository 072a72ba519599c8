//! Choosing tables for a goal: a list of plans, from the cheapest to the strongest.
//!
//! Patterns are chosen and stored in a standard *frame*, the least of the board's symmetric images.
//! So goals that are mirror images get the same plans, and mirrored patterns share one table.

use std::sync::Arc;

use super::blocks::{Adjacency, MAX_BLOCKS, binomial};
use super::every_move::{Counted, EveryMovePattern};
use super::key::TableKey;
use super::known;
use super::partition::Partitioner;
use super::pattern::Pattern;
use super::plan::{
    MAX_LOOKUPS, MAX_SUMS, PatternLookup, PlanStep, PlannedEveryMove, PlannedPattern, TablePlan, number,
};
use crate::index::orders::MAX_ORDERS;
use crate::index::{MAX_SET_CELLS, members, set_of};
use crate::model::{ANY, BLANK, Colour, Graph, arrangements, automorphisms};

/// The most placements in one pattern, for each plan of the general rule. Each is about ten times the last,
/// so the weaker plans together cost little beside the one that a puzzle ends up with.
const PLACEMENTS: [f64; 7] = [1.5e4, 1.2e5, 1.5e6, 2e7, 2e8, 3e9, 3e10];
/// From this size on, each plan is followed by one with more partitions of the same size.
const SEVERAL_FROM: f64 = 2e7;
/// Where the patterns of a partition hold no more than this share of the tokens, its sum misses most of the moves. Patterns
/// that overlap, each with its full distance, do better.
const MAX_SHARE_FOR_OVERLAPPING: f64 = 0.67;
/// The plans of one size have so many overlapping patterns, besides their mirror images.
const FEW_OVERLAPPING: usize = 2;
const MANY_OVERLAPPING: usize = 6;
/// Overlapping patterns have no more placements than this. On 5x5 that is six tokens, in 600 MB.
const MAX_OVERLAPPING_PLACEMENTS: f64 = 2e8;
/// A lane numbers the bytes of a table that counts every move in 32 bits.
const MAX_EVERY_MOVE_BYTES: f64 = u32::MAX as f64;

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
    let fits_search = |plan: &TablePlan| {
        let fits_lanes = |planned: &PlannedEveryMove| planned.pattern.needs().bytes < MAX_EVERY_MOVE_BYTES;
        !plan.sums.is_empty() && plan.every_move.iter().all(fits_lanes)
    };
    steps.iter().map(|step| planner.plan(step)).filter(fits_search).collect()
}

/// Whether a pattern whose classes have these `sizes` can have a table on so many `cells`, with at `most` so many placements.
pub(super) fn fits_table(cells: usize, sizes: &[usize], most: f64) -> bool {
    let sets = binomial(cells, sizes.iter().sum());
    let orders = arrangements(sizes.iter().copied());
    // A block costs as much as a few hundred orders, however few it has.
    orders <= MAX_ORDERS && sets * 4.0 <= MAX_BLOCKS as f64 && sets * orders.max(24.0) <= most
}

/// What a [`picture`] shows in place of a class. The blank's number is least, so it comes first.
const BLANK_CLASS: u8 = 0;
const UNTRACKED_CLASS: u8 = 254;
const ANY_CLASS: u8 = 255;

/// A pattern, the colours of its classes, and the frame in which it is read.
pub(super) struct FramedPattern<'a> {
    pub pattern: Pattern,
    colours: Vec<Colour>,
    pub frame: &'a [u8],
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

    pub fn known_steps(&self) -> Option<Vec<PlanStep>> {
        let (rows, columns) = self.graph.as_grid()?;
        self.picture
            .iter()
            .zip(0..)
            .all(|(&class, cell)| class == cell)
            .then(|| known::steps(rows, columns))?
    }

    fn general_steps(&self, placements: &[f64]) -> Vec<PlanStep> {
        let cells = self.graph.cells();
        let showing = |class: u8| set_of((0..cells).filter(|&cell| self.picture[cell] == class));
        let classes: Vec<u64> = (1..UNTRACKED_CLASS).map(showing).take_while(|&class| class != 0).collect();
        let target_sets = Partitioner::new(classes, showing(BLANK_CLASS), &self.graph);
        let mut steps = Vec::new();
        for &most in placements {
            let fits = |classes: &[u64]| {
                fits_table(
                    cells,
                    &Vec::from_iter(classes.iter().map(|class| class.count_ones() as usize)),
                    most,
                )
            };
            let partitions = target_sets.partitions(if most < SEVERAL_FROM { 1 } else { 4 }, &fits);
            let held: u32 = partitions.iter().take(1).flatten().map(|group| group.count_ones()).sum();
            let misses_most = f64::from(held) <= MAX_SHARE_FOR_OVERLAPPING * (cells - 1) as f64;
            let of_this_size = if self.key.blanks() > 1 {
                self.additive_steps(&partitions)
            } else if !misses_most {
                self.steps_for_one_blank(&partitions, most, steps.last())
            } else if most <= MAX_OVERLAPPING_PLACEMENTS {
                self.overlapping_steps(&target_sets, most, steps.last(), &fits)
            } else {
                break;
            };
            for step in of_this_size {
                if !step.sums.is_empty() && !steps.contains(&step) {
                    steps.push(step);
                }
            }
        }
        steps.extend(self.with_own_optimal_totals(&steps));
        steps
    }

    /// The steps for `partitions` into patterns of at `most` so many placements, which come after the `last` step.
    ///
    /// Once two patterns hold all the tokens, one can only grow at the other's expense, and their sum gains little. Their full
    /// distances gain several times over, and again with each further token.
    fn steps_for_one_blank(
        &self,
        partitions: &[Vec<u64>],
        most: f64,
        last: Option<&PlanStep>,
    ) -> Vec<PlanStep> {
        let additive = self.additive_steps(partitions);
        if most < SEVERAL_FROM || partitions[0].len() != 2 {
            return additive;
        }
        let counted =
            PlanStep { every_move: Some((usize::MAX, Counted::FullDistance)), ..additive[0].clone() };
        let is_first_size = last.is_none_or(|last| last.every_move.is_none());
        if is_first_size { [additive, vec![counted]].concat() } else { vec![counted] }
    }

    /// The step with the fewest sums of the largest size, if that has two patterns, with their own-optimal totals too. On a board that is
    /// not bipartite there is none: an entry has little room for the total, and a detour is only one move.
    fn with_own_optimal_totals(&self, steps: &[PlanStep]) -> Option<PlanStep> {
        let last = steps.last().filter(|_| self.key.blanks() == 1 && self.graph.sides().is_some())?;
        let first_of_size = steps.iter().find(|step| step.sums[0] == last.sums[0])?;
        let is_two_patterns = last.sums[0].len() == 2;
        is_two_patterns
            .then(|| PlanStep { every_move: Some((usize::MAX, Counted::Both)), ..first_of_size.clone() })
    }

    /// A step with a few of the `partitions`, and one with all.
    fn additive_steps(&self, partitions: &[Vec<u64>]) -> Vec<PlanStep> {
        let few = if self.views.len() > 1 { 1 } else { 2 };
        let is_single = partitions.first().is_some_and(|groups| groups.len() == 1);
        let counts = if is_single { [1, 1] } else { [few, partitions.len()] };
        let step =
            |count| PlanStep { sums: partitions.iter().take(count).cloned().collect(), every_move: None };
        counts.map(step).to_vec()
    }

    /// The steps whose overlapping patterns have at `most` so many placements. The first few of those cover too few tokens, so they
    /// keep the patterns of the `last` step beside them.
    fn overlapping_steps(
        &self,
        target_sets: &Partitioner,
        most: f64,
        last: Option<&PlanStep>,
        fits: &dyn Fn(&[u64]) -> bool,
    ) -> Vec<PlanStep> {
        let standard = &self.views[0];
        let image = |group: u64, view: &[u8]| {
            set_of(
                (0..view.len())
                    .filter(|&cell| group >> view[cell] & 1 == 1)
                    .map(|cell| standard[cell].into()),
            )
        };
        let images = |group: u64| self.views.iter().map(|view| image(group, view)).collect();
        let groups = target_sets.overlapping(MANY_OVERLAPPING, fits, &images);
        let step = |count: usize| {
            let mut sums = Vec::from_iter(groups.iter().take(count).map(|&group| vec![group]));
            let smaller = last.iter().flat_map(|last| &last.sums).take(FEW_OVERLAPPING);
            sums.extend(
                smaller.filter(|_| most >= MAX_OVERLAPPING_PLACEMENTS && count <= FEW_OVERLAPPING).cloned(),
            );
            PlanStep { sums, every_move: Some((usize::MAX, Counted::FullDistance)) }
        };
        match most < MAX_OVERLAPPING_PLACEMENTS {
            true => vec![step(FEW_OVERLAPPING)],
            false => [1, FEW_OVERLAPPING, MANY_OVERLAPPING].map(step).to_vec(),
        }
    }

    /// The plan that takes the maximum over the sums of `step` and their symmetric images.
    fn plan(&self, step: &PlanStep) -> TablePlan {
        let partitions = &step.sums;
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
                self.add_sum(&mut plan, &target_sets);
            }
        }
        if let Some((max_tokens, counted)) = step.every_move {
            self.count_every_move(&mut plan, |pattern, _| {
                (pattern.tokens() <= max_tokens).then_some(counted)
            });
        }
        plan
    }

    /// Gives each lookup of `plan` a table that counts every move, if something is to be `counted` for its pattern and the
    /// blank's ends.
    pub fn count_every_move(&self, plan: &mut TablePlan, counted: impl Fn(&Pattern, u64) -> Option<Counted>) {
        for lookup in &mut plan.lookups {
            let pattern = &plan.patterns[lookup.pattern].pattern;
            let ends = image_of(self.key.blank_ends(), &lookup.frame);
            if let Some(counted) = counted(pattern, ends).filter(|_| ends != 0) {
                let pattern = EveryMovePattern { pattern: pattern.clone(), ends, counted };
                let planned = PlannedEveryMove { pattern, additive: lookup.pattern };
                lookup.every_move = Some(number(&mut plan.every_move, planned).into());
            }
        }
    }

    /// The pattern whose table serves the tokens with the goal cells `targets`.
    pub fn standard_pattern(&self, targets: u64) -> FramedPattern<'_> {
        let blank = self.blank_regions(targets);
        let images = self.frames.iter().map(|frame| self.pattern(frame, targets, blank));
        let order = |image: &FramedPattern| {
            let ends = image_of(self.key.blank_ends(), image.frame);
            (image.pattern.targets, image.pattern.blank, image.pattern.classes.clone(), ends)
        };
        images.min_by_key(order).expect("the identity is a frame")
    }

    /// Adds the sum of these `groups` of goal cells, unless `plan` has it.
    pub fn add_sum(&self, plan: &mut TablePlan, groups: &[u64]) {
        let mut sum = Vec::from_iter(groups.iter().map(|&targets| self.add_lookup(plan, targets)));
        sum.sort_unstable();
        if !plan.sums.contains(&sum) {
            plan.sums.push(sum);
        }
    }

    fn add_lookup(&self, plan: &mut TablePlan, targets: u64) -> usize {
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
        plan.lookups.push(PatternLookup {
            pattern,
            every_move: None,
            frame,
            cells,
            colours,
            classes,
            targets,
        });
        plan.lookups.len() - 1
    }

    /// The regions around `targets` in which the only blank may end.
    fn blank_regions(&self, targets: u64) -> u64 {
        let ends = self.key.blank_ends();
        Adjacency::new(&self.key.graph).regions(targets).filter(|region| region & ends != 0).sum()
    }

    /// The pattern of the tokens whose goal is `targets`, in `frame`.
    fn pattern<'f>(&self, frame: &'f [u8], targets: u64, blank: u64) -> FramedPattern<'f> {
        let image = |set: u64| image_of(set, frame);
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

fn image_of(cells: u64, frame: &[u8]) -> u64 {
    set_of(members(cells).map(|cell| usize::from(frame[cell])))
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
