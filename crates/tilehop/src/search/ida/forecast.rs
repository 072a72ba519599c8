//! What a sample says of the iterations to come.

#[derive(Clone, Debug)]
pub(crate) struct Forecast {
    /// The bounds that were sampled, in order, each with the nodes of its iteration. There is at least one.
    sampled: Vec<(u64, f64)>,
    /// The factor by which later iterations grow with each move of their bound.
    growth: f64,
    /// About what one node costs, in nanoseconds.
    pub node_cost: f64,
}

impl Forecast {
    pub(super) fn new(sampled: Vec<(u64, f64)>, node_cost: f64) -> Self {
        let growth = match sampled[..] {
            [.., (before, fewer), (last, more)] => {
                (more / fewer.max(1.0)).powf(((last - before) as f64).recip())
            }
            _ => 1.0,
        };
        Self { sampled, growth: growth.max(1.0), node_cost }
    }

    /// The cost of all the iterations that were sampled, by which forecasts for the same bounds are compared.
    pub(super) fn cost(&self) -> f64 {
        self.sampled.iter().map(|&(_, nodes)| nodes).sum::<f64>() * self.node_cost
    }

    /// The nodes of the iteration for `bound`.
    pub fn nodes(&self, bound: u64) -> f64 {
        let later = self.sampled.partition_point(|&(sampled, _)| sampled < bound);
        let (nearest, nodes) = self.sampled[later.min(self.sampled.len() - 1)];
        nodes.max(1.0) * self.growth.powf(bound.saturating_sub(nearest) as f64)
    }
}
