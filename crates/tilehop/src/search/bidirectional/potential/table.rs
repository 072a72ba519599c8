//! The tables of some abstractions. Each has a byte for every position, and is filled by a breadth-first search from the far end.
//! They serve one search, and are not saved.

use std::sync::Arc;

use super::abstractions::{ABSTRACTIONS_PER_END, Abstraction, Abstractions};
use super::estimates::Estimates;
use super::ranking::{Ranking, Rankings};
use super::sums::CellSums;
use crate::index::packing::Packing;
use crate::model::{Colour, End, Task};
use crate::runtime::cpu::{Instructions, prefetch};
use crate::runtime::{Budget, Limit, Reservation, Words};
use crate::search::bidirectional::successors::{PackedMoves, PackedNode};

/// Each table of each end has two codes.
const CODES: usize = 2 * 2 * ABSTRACTIONS_PER_END;
/// The effort of reading one entry.
const ABSTRACT_READ_EFFORT: f64 = 4.0;
/// A build expands this many positions at a time, so that the reads of their children overlap.
const BUILD_BATCH: usize = 256;
/// Groups have at most three bits, so those of the most cells fit this many words.
const MAX_ABSTRACT_WORDS: usize = 4;

struct AbstractTable {
    end: End,
    ranking: Arc<Ranking>,
    /// Each entry is 255 less its distance. So one that the build has not reached reads as far as any.
    nearness: Words,
}

pub(super) struct AbstractTables {
    tables: Vec<AbstractTable>,
    codes: CellSums<CODES>,
    _reserved: Reservation,
}

/// Scratch space: the codes of each position, and its entry in one table.
#[derive(Default)]
pub(super) struct TableCodes {
    codes: Vec<[i32; CODES]>,
    entries: Vec<u32>,
}

impl AbstractTables {
    /// The tables for positions in this `packing`.
    pub fn build(abstractions: &Abstractions, packing: &Packing, budget: Budget) -> Result<Self, Limit> {
        let Abstractions { task, all } = abstractions;
        let mut rankings = Rankings::default();
        let mut reserved = budget.memory.reservation();
        let mut tables = Vec::new();
        for abstraction in all {
            let ranking = rankings.of(abstraction.numbering, &abstraction.counts);
            reserved.grow(ranking.bytes())?;
            let nearness = Words::zeroed((abstraction.entries as usize).div_ceil(8), budget.memory)?;
            tables.push(AbstractTable { end: abstraction.end, ranking, nearness });
        }
        budget.threads.for_each(tables.iter_mut().zip(all), |(table, abstraction)| {
            table.fill(*task, abstraction, budget)
        })?;
        let terms = |cell: usize, colour: Colour| {
            let mut terms = [0; CODES];
            for ((own, table), abstraction) in terms.as_chunks_mut().0.iter_mut().zip(&tables).zip(all) {
                *own = table.ranking.terms(cell, abstraction.groups[colour as usize]);
            }
            terms
        };
        let codes = CellSums::new(packing, task.counts().len(), [0; CODES], terms);
        Ok(Self { tables, codes, _reserved: reserved })
    }

    pub fn node_effort(&self) -> f64 {
        self.codes.effort() + ABSTRACT_READ_EFFORT * self.tables.len() as f64
    }

    /// Raises the `estimates` of the `nodes` to the distances in each table.
    #[inline(always)]
    pub fn raise<const WORDS: usize>(
        &self,
        nodes: &[PackedNode<WORDS>],
        scratch: &mut TableCodes,
        estimates: &mut [Estimates],
    ) {
        let TableCodes { codes, entries } = scratch;
        codes.clear();
        for node in nodes {
            codes.push(self.codes.of(&node.position));
        }
        entries.resize(nodes.len(), 0);
        for (number, table) in self.tables.iter().enumerate() {
            let nearness: &[u8] = bytemuck::cast_slice(&table.nearness);
            for (entry, codes) in entries.iter_mut().zip(codes.iter()) {
                *entry = table.ranking.entry(codes.as_chunks().0[number]);
                prefetch(nearness, *entry as usize);
            }
            for (Estimates(estimates), &entry) in estimates.iter_mut().zip(entries.iter()) {
                let own = &mut estimates[table.end as usize];
                *own = i32::from(u8::MAX - nearness[entry as usize]).max(*own);
            }
        }
    }
}

impl AbstractTable {
    fn fill(&mut self, task: Task, abstraction: &Abstraction, budget: Budget) -> Result<(), Limit> {
        let merged = Task { start: &abstraction.goals[0], goal: &abstraction.goals[0], ..task };
        let packing = Packing::new(merged).expect("groups take no more bits than their colours");
        let successors = PackedMoves::new(merged, packing);
        Instructions::detect().run(
            #[inline(always)]
            || match successors.packing.words() {
                1 => self.search::<1>(&successors, abstraction, budget),
                _ => self.search::<MAX_ABSTRACT_WORDS>(&successors, abstraction, budget),
            },
        )
    }

    #[inline(always)]
    fn search<const WORDS: usize>(
        &mut self,
        successors: &PackedMoves,
        abstraction: &Abstraction,
        budget: Budget,
    ) -> Result<(), Limit> {
        let packing = &successors.packing;
        let ranking = &*self.ranking;
        let codes = CellSums::new(packing, abstraction.counts.len(), [0; 2], |cell, group| {
            ranking.terms(cell, group)
        });
        let table: &mut [u8] = bytemuck::cast_slice_mut(&mut self.nearness);
        let root = |goal: &Vec<Colour>| PackedNode::<WORDS>::root(packing.pack(goal.iter().copied()));
        let mut layer = Vec::from_iter(abstraction.goals.iter().map(root));
        for node in &layer {
            table[ranking.entry(codes.of(&node.position)) as usize] = u8::MAX;
        }
        let mut reserved = budget.memory.reservation();
        let mut next = Vec::new();
        let mut children = Vec::new();
        let mut entries = Vec::new();
        for nearness in (1..u8::MAX).rev() {
            for parents in layer.chunks(BUILD_BATCH) {
                children.clear();
                for parent in parents {
                    successors.expand(parent, &mut children);
                }
                entries.resize(children.len(), 0);
                for (entry, child) in entries.iter_mut().zip(&children) {
                    *entry = ranking.entry(codes.of(&child.position));
                    prefetch(table, *entry as usize);
                }
                // No branch depends on whether a child is new.
                let mut new = 0;
                for (at, &entry) in entries.iter().enumerate() {
                    let known = table[entry as usize];
                    table[entry as usize] = known.max(nearness);
                    children[new] = children[at];
                    new += usize::from(known == 0);
                }
                reserved.make_room(&mut next, new)?;
                next.extend_from_slice(&children[..new]);
                budget.deadline.check()?;
            }
            std::mem::swap(&mut layer, &mut next);
            next.clear();
        }
        Ok(())
    }
}
