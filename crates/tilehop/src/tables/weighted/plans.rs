//! Choosing the patterns for weighted tokens. They are compact, as those for the unit cost are: drawing heavy tokens
//! together leaves more nodes.

use std::sync::Arc;

use super::pattern::{WeightedPattern, WeightedToken};
use crate::error::Error;
use crate::index::{MAX_SET_CELLS, members};
use crate::model::{ANY, BLANK, Colour};
use crate::runtime::Payload;
use crate::tables::key::TableKey;
use crate::tables::loader::{Loader, Plan, TableFile};
use crate::tables::partition::Partitioner;

/// The most entries in a table of each plan, and the partitions that it has. On 4x4 they are for 3 to 6 tokens.
const WEIGHTED_PLAN_SIZES: [(usize, usize); 6] =
    [(1 << 12, 2), (1 << 16, 2), (1 << 20, 1), (1 << 20, 3), (1 << 24, 1), (1 << 24, 3)];

pub(in crate::tables) struct WeightedPlan {
    patterns: Vec<WeightedPattern>,
    sums: Vec<Vec<usize>>,
}

#[derive(Debug)]
pub(crate) struct WeightedTables {
    pub tables: Vec<WeightedTable>,
    /// Each is a list of tables that share no token.
    pub sums: Vec<Vec<usize>>,
}

#[derive(Debug)]
pub(crate) struct WeightedTable {
    /// The colour of the token of each digit, from the lowest.
    pub colours: Vec<Colour>,
    /// The cost that 1 in an entry stands for.
    pub unit: u64,
    words: Arc<Payload>,
}

impl WeightedTable {
    pub fn entries(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }
}

impl Plan for WeightedPlan {
    type Tables = WeightedTables;

    fn files(&self) -> Vec<TableFile> {
        self.patterns.iter().map(WeightedPattern::file).collect()
    }

    fn assemble(&self, loader: &mut Loader) -> Result<WeightedTables, Error> {
        let mut tables = Vec::new();
        for pattern in &self.patterns {
            let fits = |words: &[u64]| words.len() == pattern.words();
            let words =
                loader.words(pattern.file(), fits, |budget, progress| pattern.build(budget, progress))?;
            let colours = pattern.tokens.iter().map(|token| token.colour).collect();
            tables.push(WeightedTable { colours, unit: pattern.unit(), words });
        }
        Ok(WeightedTables { tables, sums: self.sums.clone() })
    }
}

/// The plans for `key`, weakest first.
pub(in crate::tables) fn plans(key: &TableKey) -> Vec<WeightedPlan> {
    let cells = key.graph.cells();
    if cells > MAX_SET_CELLS || key.blanks() == 0 {
        return Vec::new();
    }
    // A colour that has tokens to spare has no one goal, and is in no pattern.
    let placed_homes = |colour: usize| {
        let homes = key.cells_wanting(colour as Colour);
        (homes != 0 && homes.count_ones() == key.counts[colour]).then_some(homes)
    };
    let classes = (1..key.counts.len()).filter_map(placed_homes).collect();
    let blank = match key.cells_wanting(BLANK) {
        0 => key.cells_wanting(ANY),
        fixed => fixed,
    };
    let partitioner = Partitioner::new(classes, blank, &key.graph);
    let token = |cell: usize| {
        let colour = key.goal[cell];
        WeightedToken { colour, weight: key.cost.weight(colour), homes: key.cells_wanting(colour) }
    };
    let pattern = |&targets: &u64| WeightedPattern {
        graph: key.graph.clone(),
        tokens: members(targets).map(token).collect(),
        blank: if key.blanks() == 1 { blank } else { 0 },
    };
    let mut plans = Vec::new();
    let mut last = Vec::new();
    for (entries, wanted) in WEIGHTED_PLAN_SIZES {
        let fits = |sets: &[u64]| sets.iter().sum::<u64>().count_ones() <= entries.ilog(cells.max(2));
        let partitions = partitioner.partitions(wanted, &fits);
        let mut targets = partitions.concat();
        targets.sort_unstable();
        targets.dedup();
        if targets != last {
            let number = |own: &u64| targets.partition_point(|other| other < own);
            let sums = partitions.iter().map(|partition| partition.iter().map(number).collect()).collect();
            plans.push(WeightedPlan { patterns: targets.iter().map(pattern).collect(), sums });
            last = targets;
        }
    }
    plans
}
