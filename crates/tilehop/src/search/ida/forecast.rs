//! What samples say of the iterations to come: their nodes, which of them go from both ends, and where those are split.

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
/// Both ends must be this many times cheaper than one. They order nothing, so they find a solution after about half of its
/// iteration, where one end finds it near the beginning.
const MIN_BOTH_ENDS_GAIN: f64 = 1.5;

/// Where an iteration from [both ends](super::lanes::BothEnds) is split, and about how many nodes it then stores.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KeySplit {
    pub storing: End,
    pub key: u32,
    pub stored: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct IterationForecast {
    pub bound: u64,
    pub nodes: f64,
    /// About what one node costs, in nanoseconds.
    pub node_cost: f64,
    /// There is one if the iteration goes from both ends.
    pub split: Option<KeySplit>,
}

impl IterationForecast {
    /// The cheapest split whose filter fits. For each end and each key, `nodes` has the nodes of a search that
    /// expands up to that key. Its keys go up to twice the bound.
    pub(super) fn from_both_ends(
        bound: u64,
        nodes: [&[f64]; 2],
        node_cost: f64,
        memory: &MemoryBudget,
    ) -> Self {
        let (last, most_stored) = (2 * bound as usize, filter_room(memory) / MIN_FILTER_BYTES_PER_NODE);
        let splits = [End::Start, End::Goal]
            .into_iter()
            .flat_map(|storing| (1..=last.max(1)).map(move |key| (storing, key)));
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
        Self { bound, nodes: own + other, node_cost, split: Some(split) }
    }

    pub fn cost(&self) -> f64 {
        self.nodes * self.node_cost
    }

    /// The cost by which ways to run an iteration are compared.
    fn weighed_cost(&self) -> f64 {
        self.cost() * self.split.map_or(1.0, |_| MIN_BOTH_ENDS_GAIN)
    }
}

/// The most bytes that a filter may take now.
pub(super) fn filter_room(memory: &MemoryBudget) -> f64 {
    FILTER_MEMORY_SHARE * memory.free() as f64
}

#[derive(Clone, Debug)]
pub(crate) struct Forecast {
    /// At least one, in the order of their bounds.
    iterations: Vec<IterationForecast>,
    /// The factor by which later ones grow with each move of their bound.
    growth: f64,
}

impl Forecast {
    /// The iterations from `one` end, of which the last go from `both` ends for as long as that is cheaper. The change
    /// is only ever that way, since an iteration from one end needs the fringe of the one before.
    pub(super) fn new(one: &[IterationForecast], both: &[IterationForecast]) -> Self {
        let pairs = one.iter().zip(both).rev();
        let first =
            one.len() - pairs.take_while(|(one, both)| both.weighed_cost() < one.weighed_cost()).count();
        let growth = match if first < one.len() { both } else { one } {
            [.., before, last] => {
                (last.nodes / before.nodes.max(1.0)).powf(((last.bound - before.bound) as f64).recip())
            }
            _ => 1.0,
        };
        Self {
            iterations: [&one[..first], both.get(first..).unwrap_or_default()].concat(),
            growth: growth.max(1.0),
        }
    }

    /// The cost by which forecasts for the same bounds are compared.
    pub(super) fn weighed_cost(&self) -> f64 {
        self.iterations.iter().map(IterationForecast::weighed_cost).sum()
    }

    /// The iteration for `bound`. Any split is correct, so one for a bound that was not sampled need only be reasonable.
    pub fn at(&self, bound: u64) -> IterationForecast {
        let later = self.iterations.partition_point(|iteration| iteration.bound < bound);
        let nearest = self.iterations[later.min(self.iterations.len() - 1)];
        let growth = self.growth.powf(bound.saturating_sub(nearest.bound) as f64);
        let moved = |split: KeySplit| KeySplit {
            key: (u64::from(split.key) + bound).saturating_sub(nearest.bound) as u32,
            ..split
        };
        IterationForecast {
            bound,
            nodes: nearest.nodes.max(1.0) * growth,
            split: nearest.split.map(moved),
            ..nearest
        }
    }
}
