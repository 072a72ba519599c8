//! A choice of tables for a cost, before and after they are built.

use std::sync::Arc;

use super::colouring::{Colouring, SlideLookup, SlideTable};
use super::slide_build;
use super::weights::WeightedPattern;
use crate::runtime::{Budget, Limit, Payload, Words};
use crate::tables::cache::Identity;
use crate::tables::pattern::TableCost;

/// What one table is for.
#[derive(Clone, Debug)]
pub(in crate::tables) enum CostPattern {
    Weighted(WeightedPattern),
    Slides(Colouring),
}

impl CostPattern {
    pub fn identity(&self) -> Identity {
        match self {
            Self::Weighted(pattern) => pattern.identity(),
            Self::Slides(colouring) => colouring.identity(),
        }
    }

    pub fn cost(&self) -> TableCost {
        match self {
            Self::Weighted(pattern) => pattern.cost(),
            Self::Slides(colouring) => colouring.cost(),
        }
    }

    /// The length of the table.
    pub fn words(&self) -> usize {
        match self {
            Self::Weighted(pattern) => pattern.words(),
            Self::Slides(colouring) => colouring.words(),
        }
    }

    pub fn build(&self, budget: Budget, progress: &dyn Fn(f64)) -> Result<Words, Limit> {
        match self {
            Self::Weighted(pattern) => pattern.build(budget, progress),
            Self::Slides(colouring) => slide_build::build(colouring, budget, progress),
        }
    }
}

/// A choice of tables. The unit cost has the empty one.
#[derive(Clone, Debug, Default)]
pub(in crate::tables) struct CostPlan {
    pub patterns: Vec<CostPattern>,
    /// With weights: lists of patterns that share no token.
    pub(super) sums: Vec<Vec<usize>>,
    /// With slides: the uses of the tables.
    pub(super) lookups: Vec<SlideLookup>,
}

impl CostPlan {
    /// The plan with the `tables` of its patterns.
    pub fn with_tables(&self, tables: Vec<Arc<Payload>>) -> CostTables {
        let mut all =
            CostTables { sums: self.sums.clone(), lookups: self.lookups.clone(), ..Default::default() };
        for (pattern, words) in self.patterns.iter().zip(tables) {
            match pattern {
                CostPattern::Weighted(pattern) => all.weighted.push((pattern.clone(), words)),
                CostPattern::Slides(colouring) => all.slides.push(SlideTable::new(colouring, words)),
            }
        }
        all
    }
}

/// The tables of a [`CostPlan`].
#[derive(Debug, Default)]
pub(crate) struct CostTables {
    pub weighted: Vec<(WeightedPattern, Arc<Payload>)>,
    pub sums: Vec<Vec<usize>>,
    pub slides: Vec<SlideTable>,
    pub lookups: Vec<SlideLookup>,
}
