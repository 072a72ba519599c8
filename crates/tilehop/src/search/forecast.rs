//! The nodes that a search will take for each bound to come, from a sample of its tree or from its growth so far.

#[derive(Clone, Debug)]
pub(crate) struct Forecast {
    /// In order of their bounds. There is at least one.
    sampled: Vec<SampledIteration>,
    /// The factor by which the nodes grow when the bound rises by 1.
    pub growth: f64,
    /// The effort of one node.
    pub node_effort: f64,
}

#[derive(Clone, Copy, Debug)]
struct SampledIteration {
    bound: u64,
    nodes: f64,
}

impl Forecast {
    pub fn new(bounds: &[u64], nodes_for: impl Fn(u64) -> f64, node_effort: f64) -> Self {
        let sampled =
            Vec::from_iter(bounds.iter().map(|&bound| SampledIteration { bound, nodes: nodes_for(bound) }));
        let growth = match sampled[..] {
            [.., before, last] => {
                let rise = (last.bound - before.bound) as f64;
                (last.nodes / before.nodes.max(1.0)).powf(rise.recip())
            }
            _ => 1.0,
        };
        Self { sampled, growth: growth.max(1.0), node_effort }
    }

    /// The effort of all the iterations that were sampled, by which forecasts for the same bounds are compared.
    pub fn effort(&self) -> f64 {
        self.sampled.iter().map(|iteration| iteration.nodes).sum::<f64>() * self.node_effort
    }

    /// The nodes of the iteration for `bound`.
    pub fn nodes(&self, bound: u64) -> f64 {
        let later = self.sampled.partition_point(|iteration| iteration.bound < bound);
        let nearest = self.sampled[later.min(self.sampled.len() - 1)];
        nearest.nodes.max(1.0) * self.growth.powf(bound as f64 - nearest.bound as f64)
    }
}
