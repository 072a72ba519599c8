//! What a sample says of the iterations to come: their nodes, and where to split one that goes from both ends.

use crate::model::End;
use crate::runtime::MemoryBudget;

/// About this share of the nodes that a storing side generates are stored.
const STORED_SHARE: f64 = 0.25;
/// A filter is planned for at least this many nodes, since a sample says little of a small side.
const MIN_STORED: f64 = 4096.0;
/// A split must leave each stored node this many bytes. With fewer, false hits cost more than the split saves.
const MIN_FILTER_BYTES_PER_NODE: f64 = 1.5;
/// A filter may take this share of the free memory. The stacks and the improver need some too.
const FILTER_MEMORY_SHARE: f64 = 0.75;
/// A node of the storing side costs this many of the probing side, since it also has to be written.
const STORING_COST: f64 = 1.2;

/// Where an iteration from [both ends](super::lanes::BothEnds) is split, and about how many nodes it then stores.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KeySplit {
    pub storing: End,
    pub key: u32,
    pub stored: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct IterationForecast {
    pub bound: u64,
    pub nodes: f64,
    pub split: Option<KeySplit>,
}

impl IterationForecast {
    /// The cheapest split whose filter fits. For each end and each key, `nodes` has the nodes of a search that
    /// expands up to that key. Its keys go up to twice the bound.
    pub fn from_both_ends(bound: u64, nodes: [&[f64]; 2], memory: &MemoryBudget) -> Self {
        let (last, most_stored) = (2 * bound as usize, Forecast::filter_room(memory) / MIN_FILTER_BYTES_PER_NODE);
        let splits = [End::Start, End::Goal].into_iter().flat_map(|storing| (1..=last.max(1)).map(move |key| (storing, key)));
        let sides = |(storing, key): (End, usize)| {
            (nodes[storing as usize][key - 1], nodes[storing.other() as usize][last.saturating_sub(key)])
        };
        let cost = |split: &(End, usize)| match sides(*split) {
            (storing, _) if STORED_SHARE * storing > most_stored => f64::INFINITY,
            (storing, probing) => STORING_COST * storing + probing,
        };
        let (storing, key) = splits.min_by(|a, b| cost(a).total_cmp(&cost(b))).expect("there is a split");
        let (own, other) = sides((storing, key));
        let split = KeySplit { storing, key: key as u32, stored: MIN_STORED + STORED_SHARE * own };
        Self { bound, nodes: own + other, split: Some(split) }
    }
}

/// At least one iteration, in the order of their bounds. Later ones are taken to grow as the last did.
#[derive(Clone, Debug)]
pub(crate) struct Forecast(pub(super) Vec<IterationForecast>);

impl Forecast {
    /// The most bytes that a filter may take now.
    pub(super) fn filter_room(memory: &MemoryBudget) -> f64 {
        FILTER_MEMORY_SHARE * memory.free() as f64
    }

    /// The greatest bound that was sampled.
    pub fn horizon(&self) -> u64 {
        self.nearest(u64::MAX).bound
    }

    pub fn nodes(&self, bound: u64) -> f64 {
        let growth = match self.0[..] {
            [.., before, last] => (last.nodes / before.nodes.max(1.0)).max(1.0).powf(((last.bound - before.bound) as f64).recip()),
            _ => 1.0,
        };
        self.nearest(bound).nodes.max(1.0) * growth.powf(bound.saturating_sub(self.horizon()) as f64)
    }

    /// Any split is correct, so one for a bound that was not sampled need only be reasonable.
    pub(super) fn split(&self, bound: u64) -> KeySplit {
        let nearest = self.nearest(bound);
        let split = nearest.split.unwrap_or(KeySplit { storing: End::Start, key: 0, stored: MIN_STORED });
        KeySplit { key: (u64::from(split.key) + bound).saturating_sub(nearest.bound) as u32, ..split }
    }

    fn nearest(&self, bound: u64) -> &IterationForecast {
        &self.0[self.0.partition_point(|iteration| iteration.bound < bound).min(self.0.len() - 1)]
    }
}
