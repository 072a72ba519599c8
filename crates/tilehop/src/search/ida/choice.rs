//! Choosing the sums for one start, and forecasting its iterations.
//!
//! The nodes of one tree have much in common with its start, so a few sums of a catalogue cut far more of them than
//! the others do. Each sum also makes a node cost more. The choice is greedy, on a [`TreeSample`].

use super::lanes::node_cost;
use super::sample::TreeSample;
use crate::model::Task;
use crate::runtime::{Budget, Limit};
use crate::tables::{MAX_LOOKUPS, MAX_SUMS, TableSet};

/// The nodes of the iterations of one tree.
#[derive(Clone, Debug)]
pub(crate) struct Forecast {
    /// The nodes for each bound up to that of the sample.
    nodes: Vec<f64>,
}

impl Forecast {
    pub fn nodes(&self, bound: u64) -> f64 {
        let last = self.nodes.len() - 1;
        let growth = (self.nodes[last] / self.nodes[last.saturating_sub(2)].max(1.0)).sqrt();
        self.nodes.get(bound as usize).copied().unwrap_or_else(|| self.nodes[last] * growth.powf((bound - last as u64) as f64))
    }
}

/// A sample, with every lookup of a catalogue measured on it.
struct MeasuredSample<'a> {
    catalogue: &'a TableSet,
    bound: u16,
    /// For each node that is not yet cut: its depth, its weighted children, and the distance of each lookup.
    depths: Vec<u16>,
    children: Vec<f32>,
    distances: Vec<Vec<u16>>,
}

impl<'a> MeasuredSample<'a> {
    fn new(task: Task, catalogue: &'a TableSet, sums: &[usize], bound: u64, quota: usize, budget: Budget) -> Result<Self, Limit> {
        let sample = TreeSample::draw(task, &catalogue.with_sums(sums), bound, quota, budget.deadline)?;
        let measure = |lookup| budget.deadline.check().map(|()| sample.distances(task, catalogue, lookup));
        Ok(Self {
            catalogue,
            bound: bound as u16,
            distances: catalogue.plan.lookups.iter().map(measure).collect::<Result<_, _>>()?,
            depths: sample.depths.iter().map(|&depth| depth as u16).collect(),
            children: sample.children.iter().map(|&children| children as f32).collect(),
        })
    }

    /// Depth plus `sum`, for each node.
    fn costs(&self, sum: usize) -> Vec<u16> {
        let mut costs = self.depths.clone();
        for &lookup in &self.catalogue.plan.sums[sum] {
            costs.iter_mut().zip(&self.distances[lookup]).for_each(|(cost, distance)| *cost += distance);
        }
        costs
    }

    /// The nodes that the iteration generates if it cuts by `sum` too.
    fn nodes_with(&self, sum: usize) -> f64 {
        let mut totals = [0.0f32; 16];
        for (costs, children) in self.costs(sum).chunks(16).zip(self.children.chunks(16)) {
            for ((total, &cost), &children) in totals.iter_mut().zip(costs).zip(children) {
                *total += if cost <= self.bound { children } else { 0.0 };
            }
        }
        totals.iter().sum::<f32>().into()
    }

    fn cut_by(&mut self, sum: usize) {
        let kept: Vec<usize> = self.costs(sum).iter().enumerate().filter(|&(_, &cost)| cost <= self.bound).map(|(node, _)| node).collect();
        self.children = kept.iter().map(|&node| self.children[node]).collect();
        for column in self.distances.iter_mut().chain([&mut self.depths]) {
            *column = kept.iter().map(|&node| column[node]).collect();
        }
    }

    fn extend(&mut self, sums: &mut Vec<usize>, most: usize) {
        while sums.len() < most {
            let cost = |sums: &[usize], nodes: f64| {
                let mut lookups: Vec<usize> = sums.iter().flat_map(|&sum| &self.catalogue.plan.sums[sum]).copied().collect();
                lookups.sort_unstable();
                lookups.dedup();
                if lookups.len() > MAX_LOOKUPS { f64::INFINITY } else { nodes * node_cost(sums.len(), lookups.len()) }
            };
            let with = |sum: usize| (sum, cost(&[&sums[..], &[sum]].concat(), self.nodes_with(sum)));
            let best = (0..self.catalogue.plan.sums.len()).filter(|sum| !sums.contains(sum)).map(with).min_by(|a, b| a.1.total_cmp(&b.1));
            let Some((sum, _)) = best else { break };
            sums.push(sum);
            self.cut_by(sum);
            let plan = self.catalogue.plan.with_sums(sums);
            eprint!(" {}/{}:{:.1}", sums.len(), plan.lookups.len(), self.children.iter().sum::<f32>() / 1e6);
        }
        eprintln!();
    }
}

pub(crate) fn experiment(task: Task, tables: &TableSet, store: &crate::tables::Store, budget: Budget) {
    let t = || budget.deadline.elapsed().as_secs_f64();
    let quota = crate::knob("Q", 2000.0) as usize;
    let bound = super::tree(task, Some(tables), budget).unwrap().estimate() + crate::knob("EXP", 0.0) as u64;
    for k in [1, 2, 4, 8, 14] {
        let sums: Vec<usize> = (0..k.min(tables.plan.sums.len())).collect();
        let s = TreeSample::draw(task, &tables.with_sums(&sums), bound, quota, budget.deadline).unwrap();
        eprint!(" fixed {k}/{}: {:.1}", tables.with_sums(&sums).plan.lookups.len(), s.children.iter().sum::<f64>() / 1e6);
    }
    eprintln!();
    for task in [task, Task { start: task.goal, goal: task.start, ..task }] {
        let t0 = t();
        let catalogue = tables.catalogue(task, crate::knob("AL", 1e9), store, budget).unwrap();
        if catalogue.plan.sums.is_empty() { eprintln!("none"); continue; }
        let t1 = t();
        let roots: Vec<u32> = catalogue.plan.lookups.iter().map(|l| catalogue.measure(l, task).unwrap().1).collect();
        let first = (0..catalogue.plan.sums.len()).min_by_key(|&s| std::cmp::Reverse(catalogue.plan.sums[s].iter().map(|&l| roots[l]).sum::<u32>())).unwrap();
        let mut sums = vec![first];
        MeasuredSample::new(task, &catalogue, &sums, bound, quota / 4, budget).unwrap().extend(&mut sums, 3);
        sums.remove(0);
        let t2 = t();
        let mut m = MeasuredSample::new(task, &catalogue, &sums, bound, quota, budget).unwrap();
        let (t3, n) = (t(), m.depths.len());
        eprint!(" 2:{:.1}", m.children.iter().sum::<f32>() / 1e6);
        m.extend(&mut sums, MAX_SUMS.min(12));
        let s = TreeSample::draw(task, &catalogue.with_sums(&sums), bound, quota * 2, budget.deadline).unwrap();
        eprintln!("  check {:.1}; blank {:?} sums {} lookups {} tables {}; n {n}; times {:.3} {:.3} {:.3} {:.3}", s.children.iter().sum::<f64>() / 1e6, task.goal.iter().position(|&c| c == 0), catalogue.plan.sums.len(), catalogue.plan.lookups.len(), catalogue.plan.patterns.len(), t1 - t0, t2 - t1, t3 - t2, t() - t3);
    }
    std::process::exit(0);
}
