//! The two estimates of a position: to the goal, and to the start. Both are consistent, and are worked out for many packed
//! positions at a time.
//!
//! Each is the greater of these:
//!
//! | Estimate | For |
//! |---|---|
//! | [`linear`] | Any cost but slides |
//! | [`abstractions`], each with a [`table`] | Slides, and a few distinct tokens among alike ones |
//!
//! Either begins with [`sums`] over the cells.

mod abstractions;
mod estimates;
mod linear;
mod ranking;
mod sums;
mod table;

pub(crate) use self::abstractions::Abstractions;
pub(super) use self::estimates::Estimates;
use self::sums::CellSums;
use self::table::{AbstractTables, TableCodes};
use super::successors::PackedNode;
use crate::index::packing::Packing;
use crate::model::{Colour, Task};
use crate::runtime::{Budget, Limit};

pub(super) struct Potential {
    linear: Option<CellSums<2>>,
    tables: Option<AbstractTables>,
}

/// One thread's scratch space.
#[derive(Default)]
pub(super) struct PotentialScratch {
    estimates: Vec<Estimates>,
    codes: TableCodes,
}

impl Potential {
    /// That of `task`, for positions in this `packing`. It builds the tables of any `abstractions`. The
    /// `first_goal` is a position that the search from the goal begins at, if there is such a search.
    pub fn new(
        task: Task,
        first_goal: Option<&[Colour]>,
        packing: &Packing,
        abstractions: Option<&Abstractions>,
        budget: Budget,
    ) -> Result<Self, Limit> {
        // One slide moves many tokens, so their distances do not add up.
        let linear =
            (!task.cost.is_slides()).then(|| linear::sums(task, first_goal, packing, budget)).transpose()?;
        let tables = abstractions
            .map(|abstractions| AbstractTables::build(abstractions, packing, budget))
            .transpose()?;
        Ok(Self { linear, tables })
    }

    pub fn node_effort(&self) -> f64 {
        self.linear.as_ref().map_or(0.0, CellSums::effort)
            + self.tables.as_ref().map_or(0.0, AbstractTables::node_effort)
    }

    /// The estimates of one `node`.
    pub fn of<const WORDS: usize>(&self, node: PackedNode<WORDS>) -> Estimates {
        self.estimate(&[node], &mut PotentialScratch::default())[0]
    }

    #[inline(always)]
    pub fn estimate<'s, const WORDS: usize>(
        &self,
        nodes: &[PackedNode<WORDS>],
        scratch: &'s mut PotentialScratch,
    ) -> &'s [Estimates] {
        let PotentialScratch { estimates, codes } = scratch;
        estimates.clear();
        estimates.resize(nodes.len(), Estimates::default());
        if let Some(sums) = &self.linear {
            for (node, estimates) in nodes.iter().zip(estimates.iter_mut()) {
                *estimates = Estimates(sums.of(&node.position));
            }
        }
        if let Some(tables) = &self.tables {
            tables.raise(nodes, codes, estimates);
        }
        estimates
    }
}
