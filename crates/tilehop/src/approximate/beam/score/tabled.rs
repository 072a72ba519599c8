//! A score that also reads additive tables. A token that is in the way of several others, as in a corridor, shows only there.

use super::incremental::{Basis, MoveDelta, Score};
use crate::approximate::beam::subtask::{ByteMap, Subtask};
use crate::tables::{AdditiveTables, PatternLookup, Placement, TableReader};

/// A sum of more patterns than this has such small ones that they add little to the pairs.
const MAX_SCORED_LOOKUPS: usize = 12;
/// A sum is read only if it is this many times the tokens' distances at the start, as among walls or on two rows. On a square it is
/// less, and finds no shorter solutions for the third more time that a node takes.
const MIN_SCORED_EXCESS: f64 = 1.12;
/// What each move of a sum beyond the tokens' distances adds to the score. Half or twice as much finds longer solutions among walls.
const EXCESS_WEIGHT: i32 = 320;

/// Another score's position, and where the tokens of each pattern stand.
#[derive(Clone, Copy)]
pub struct TabledPosition<P> {
    inner: P,
    placements: [Placement; MAX_SCORED_LOOKUPS],
}

/// One sum of some tables, on a subtask that is the whole task.
pub struct ScoredSum<'a> {
    lookups: Vec<(&'a PatternLookup, TableReader<'a>)>,
    /// For each token, its place among those.
    holders: Vec<Option<u8>>,
    at_start: [Placement; MAX_SCORED_LOOKUPS],
}

/// What a move does to the pattern that holds its token.
struct PatternStep {
    holder: usize,
    placement: Placement,
    /// The change in its distance.
    rise: i32,
}

impl<'a> ScoredSum<'a> {
    /// The sum that is greatest at the start of `subtask`, where the tokens have this total `distance`. It is `None` if none is of use.
    pub fn new(tables: &'a AdditiveTables, subtask: &Subtask, distance: u64) -> Option<Self> {
        let measured = tables.measure(&subtask.colours)?;
        let value = |sum: &&Vec<usize>| sum.iter().map(|&lookup| measured[lookup].distance).sum::<u32>();
        let sums = tables.plan.sums.iter().filter(|sum| (2..=MAX_SCORED_LOOKUPS).contains(&sum.len()));
        let sum = sums
            .max_by_key(value)
            .filter(|sum| f64::from(value(sum)) >= MIN_SCORED_EXCESS * distance as f64)?;
        let mut at_start = [Placement::default(); MAX_SCORED_LOOKUPS];
        let mut lookups = Vec::new();
        for (&number, placement) in sum.iter().zip(&mut at_start) {
            let lookup = &tables.plan.lookups[number];
            *placement = measured[number].placement;
            lookups.push((lookup, tables.table(lookup).reader()));
        }
        let holder = |colour| {
            lookups.iter().position(|(lookup, _)| lookup.colours.contains(colour)).map(|at| at as u8)
        };
        let holders = subtask.colours.iter().map(holder).collect();
        Some(Self { lookups, holders, at_start })
    }

    /// It is `None` if no pattern holds the `token`.
    #[inline(always)]
    fn step(
        &self,
        placements: &[Placement; MAX_SCORED_LOOKUPS],
        token: u8,
        from: u8,
        to: u8,
    ) -> Option<PatternStep> {
        let holder = usize::from(self.holders[usize::from(token)]?);
        let (lookup, reader) = &self.lookups[holder];
        let from = lookup.frame[usize::from(from)].into();
        let (mut placement, row) =
            reader.step(placements[holder], from, lookup.frame[usize::from(to)].into());
        let rise = reader.read_change(&mut placement.phase, reader.entry(row, from, placement.order));
        Some(PatternStep { holder, placement, rise: i32::from(rise) - 1 })
    }
}

pub struct TabledScore<'a, S> {
    pub inner: S,
    pub sum: ScoredSum<'a>,
}

impl<S: Score<N>, const N: usize> Score<N> for TabledScore<'_, S> {
    type Position = TabledPosition<S::Position>;

    fn position(&self, token_on: &[u8]) -> Self::Position {
        TabledPosition { inner: self.inner.position(token_on), placements: self.sum.at_start }
    }

    #[inline(always)]
    fn tokens(position: &Self::Position) -> &ByteMap<N> {
        S::tokens(&position.inner)
    }

    fn penalty(&self, token: u8, cell: u8) -> i32 {
        self.inner.penalty(token, cell)
    }

    fn basis(&self) -> &ByteMap<N, Basis> {
        self.inner.basis()
    }

    #[inline(always)]
    fn change(&self, position: &mut Self::Position, from: u8, to: u8) -> MoveDelta {
        let mut change = self.inner.change(&mut position.inner, from, to);
        if let Some(PatternStep { rise, .. }) =
            self.sum.step(&position.placements, Self::tokens(position)[from], from, to)
        {
            change.score += EXCESS_WEIGHT * (rise - i32::from(change.farther));
        }
        change
    }

    #[inline(always)]
    fn make(&self, position: &mut Self::Position, from: u8, to: u8, symbol: u8) {
        if let Some(PatternStep { holder, placement, .. }) =
            self.sum.step(&position.placements, Self::tokens(position)[from], from, to)
        {
            position.placements[holder] = placement;
        }
        self.inner.make(&mut position.inner, from, to, symbol);
    }
}
