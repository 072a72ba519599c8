//! Choosing the abstractions of a task. An *abstraction* is the same puzzle with its colours merged into a few groups. Any solution
//! solves it too, so its distances are estimates that count every move.

use super::ranking::EntryNumbering;
use crate::index::MAX_SET_CELLS;
use crate::model::{ANY, BLANK, Colour, Cost, End, GridPlace, Task};
use crate::tables::colours_by_strips;

/// The abstractions for each end. With more, the last would raise too few estimates to repay its reads.
pub(super) const ABSTRACTIONS_PER_END: usize = 4;
/// The effort of a build for each move of each position.
const ABSTRACT_MOVE_EFFORT: f64 = 6.0;
/// An entry takes a byte, and its build up to eight more, for the positions of two layers.
const PEAK_BYTES_PER_ENTRY: f64 = 9.0;
/// Entries are numbered in 31 bits.
const MAX_ABSTRACT_ENTRIES: f64 = i32::MAX as f64;
/// With slides there are up to this many groups, which with the blank fill two bits.
const MAX_SLIDE_GROUPS: usize = 3;
/// With fewer distinct tokens than this, an abstraction says less than the distances of all of them.
const MIN_SINGLE_TOKENS: usize = 2;
/// The groups of those, the blank and the other tokens fill three bits.
const MAX_SINGLE_TOKENS: usize = 6;

pub(super) struct Abstraction {
    /// The search whose estimate it gives begins here.
    pub end: End,
    /// The group of each colour. The blank is its own.
    pub groups: Vec<Colour>,
    /// How many cells hold each group.
    pub counts: Vec<u32>,
    pub numbering: EntryNumbering,
    pub entries: f64,
    /// The positions at the far end, in groups.
    pub goals: Vec<Vec<Colour>>,
}

/// The abstractions for both ends of a task.
pub(crate) struct Abstractions<'a> {
    pub(super) task: Task<'a>,
    pub(super) all: Vec<Abstraction>,
}

impl<'a> Abstractions<'a> {
    /// Whether they say more about `task` than the tokens' distances do: with slides, or where most moves are those of alike tokens.
    pub fn suit(task: Task) -> bool {
        match task.cost {
            _ if task.cells() > MAX_SET_CELLS => false,
            Cost::Slides(_) => true,
            Cost::Unit => task.blanks().count() == 1 && task.has_background(),
            Cost::Weights(_) => false,
        }
    }

    /// The largest that take at most about this `effort` and these `bytes` to build, if there are any.
    pub fn within(task: Task<'a>, effort: f64, bytes: f64) -> Option<Self> {
        let all_entries = (effort / entry_effort(task)).min(bytes / PEAK_BYTES_PER_ENTRY);
        let entries = all_entries / (2 * ABSTRACTIONS_PER_END) as f64;
        let chooser = |end: End, far_end: &'a [Colour]| GroupChooser {
            task,
            end,
            far_end,
            counts: task.counts(),
            max_entries: entries.min(MAX_ABSTRACT_ENTRIES),
        };
        let mut all = chooser(End::Start, task.goal).abstractions();
        if all.is_empty() {
            return None;
        }
        if task.goal_positions().is_some() {
            all.extend(chooser(End::Goal, task.start).abstractions());
        }
        Some(Self { task, all })
    }

    pub fn entries(&self) -> f64 {
        self.all.iter().map(|abstraction| abstraction.entries).sum()
    }

    pub fn build_effort(&self) -> f64 {
        Self::effort_of(self.task, self.entries())
    }

    /// The effort of building so many `entries`.
    pub fn effort_of(task: Task, entries: f64) -> f64 {
        entries * entry_effort(task)
    }
}

fn entry_effort(task: Task) -> f64 {
    ABSTRACT_MOVE_EFFORT * task.max_branching() as f64
}

/// What the abstractions for a search from one `end` are chosen by.
struct GroupChooser<'a> {
    task: Task<'a>,
    end: End,
    far_end: &'a [Colour],
    counts: Vec<u32>,
    max_entries: f64,
}

impl GroupChooser<'_> {
    fn abstractions(&self) -> Vec<Abstraction> {
        let mut chosen: Vec<Abstraction> = Vec::new();
        let candidates = match self.task.cost {
            Cost::Slides(places) if let Some(sizes) = self.group_sizes() => self.by_strips(places, sizes),
            _ => self.by_single_tokens(),
        };
        for candidate in candidates {
            if chosen.len() < ABSTRACTIONS_PER_END
                && chosen.iter().all(|other| other.groups != candidate.groups)
            {
                chosen.push(candidate);
            }
        }
        chosen
    }

    /// The sizes of the groups of the largest abstraction that is numbered by cell. From one group, each next size takes a
    /// token of the largest for the newest.
    fn group_sizes(&self) -> Option<Vec<u32>> {
        let mut sizes = vec![self.counts[1..].iter().sum::<u32>()];
        let mut fitting = None;
        loop {
            let newest = sizes.len() - 1;
            let largest = (0..=newest).max_by_key(|&group| sizes[group])?;
            if sizes[largest] > sizes[newest] + 1 {
                sizes[largest] -= 1;
                sizes[newest] += 1;
            } else if sizes.len() < MAX_SLIDE_GROUPS && sizes[largest] > 1 {
                sizes[largest] -= 1;
                sizes.push(1);
            } else {
                return fitting;
            }
            let counts = [&self.counts[..1], &sizes].concat();
            if EntryNumbering::ByCell.entries(&counts).is_none_or(|entries| entries > self.max_entries) {
                return fitting;
            }
            fitting = Some(sizes.clone());
        }
    }

    /// Abstractions that each go through the cells of the far end in strips, and cut the tokens into groups of these `sizes` on the way.
    fn by_strips(&self, places: &[GridPlace], mut sizes: Vec<u32>) -> Vec<Abstraction> {
        // The colours that may end anywhere are listed first, and add least to the largest group.
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        let cut = |colours: Vec<usize>| {
            let mut groups = vec![BLANK; self.counts.len()];
            let mut group = 0;
            let mut size = 0;
            for colour in colours {
                if size >= sizes[group] && group + 1 < sizes.len() {
                    group += 1;
                    size = 0;
                }
                groups[colour] = group as Colour + 1;
                size += self.counts[colour];
            }
            self.abstraction(groups, EntryNumbering::ByCell)
        };
        colours_by_strips(self.far_end, self.counts.len(), places).filter_map(cut).collect()
    }

    /// Abstractions that each keep a few distinct tokens apart, and merge all the others. Together they go evenly through the goal.
    fn by_single_tokens(&self) -> Vec<Abstraction> {
        let is_single =
            |colour: &Colour| ![BLANK, ANY].contains(colour) && self.counts[*colour as usize] == 1;
        let singles = Vec::from_iter(self.task.goal.iter().copied().filter(is_single));
        let fitting_digits = self.max_entries.log(self.task.cells() as f64) as usize;
        let others = self.task.tokens().count().saturating_sub(1);
        let kept = fitting_digits.saturating_sub(1).min(singles.len()).min(others).min(MAX_SINGLE_TOKENS);
        if kept < MIN_SINGLE_TOKENS {
            return Vec::new();
        }
        let keep = |number: usize| {
            let first = number * singles.len() / ABSTRACTIONS_PER_END;
            let mut colours = Vec::from_iter(singles.iter().cycle().skip(first).take(kept));
            colours.sort_unstable();
            let mut groups = vec![kept as Colour + 1; self.counts.len()];
            groups[BLANK as usize] = BLANK;
            for (&colour, group) in colours.into_iter().zip(1..) {
                groups[colour as usize] = group;
            }
            self.abstraction(groups, EntryNumbering::ByToken)
        };
        (0..ABSTRACTIONS_PER_END).filter_map(keep).collect()
    }

    /// It is `None` if the `groups` have too many positions, or too many goals.
    fn abstraction(&self, groups: Vec<Colour>, numbering: EntryNumbering) -> Option<Abstraction> {
        let merged = |position: &[Colour]| {
            Vec::from_iter(
                position.iter().map(|&colour| if colour == ANY { ANY } else { groups[colour as usize] }),
            )
        };
        let task = Task { start: &merged(self.task.start), goal: &merged(self.far_end), ..self.task };
        let counts = task.counts();
        let entries = numbering.entries(&counts).filter(|&entries| entries <= self.max_entries)?;
        let goals = task.goal_positions()?;
        Some(Abstraction { end: self.end, groups, counts, numbering, entries, goals })
    }
}
