//! The score on a whole grid, where the offset from a token to its target has a direction.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::incremental::{Basis, MoveDelta, Score};
use super::pairs::{
    ALL_PARTNERS, BLANK_SYMBOL, FREE_SYMBOL, OUTSIDE_SYMBOL, Offset, PARTNER_COUNT, PARTNERS, PairRow, symbol,
};
use super::penalties::{GoalInfo, Penalties, PenaltyTerms};
use super::weights::ScoreWeights;
use crate::approximate::beam::subtask::{ByteMap, NO_TOKEN, OUTSIDE, Subtask};
use crate::model::Graph;
use crate::model::GridPlace;

/// Longer offsets share their corrections. With 7 the last class would take the weight of the drift.
const MAX_GRID_CLASS: u32 = 6;
/// This leaves a map of a subtask's cells sparse, and it never has to grow.
const NAMES_CAPACITY: usize = 400;

fn penalty_terms(offset: Offset, goal: &GoalInfo) -> PenaltyTerms {
    let down = offset.down.unsigned_abs();
    let across = offset.across.unsigned_abs();
    let class = 8 * down.max(across).min(MAX_GRID_CLASS) + down.min(across).min(MAX_GRID_CLASS);
    let length = (down as f32 * down as f32 + across as f32 * across as f32).sqrt();
    goal.terms(0, (down + across) as f32, length, class as usize)
}

pub struct GridScorer<'a> {
    columns: usize,
    coordinates: Vec<GridPlace>,
    goal: GoalInfo,
    /// The penalties of each offset, indexed by the cell at that offset from the top left.
    penalties: Vec<Penalties>,
    pub weights: &'a ScoreWeights,
}

impl<'a> GridScorer<'a> {
    pub fn new(graph: &Graph, columns: usize, goal: GoalInfo, weights: &'a ScoreWeights) -> Self {
        let coordinates = graph.coordinates();
        let penalties =
            |&place: &GridPlace| Penalties::new(weights, penalty_terms(from_corner(place), &goal));
        Self { columns, penalties: coordinates.iter().map(penalties).collect(), coordinates, goal, weights }
    }

    #[inline]
    pub fn distance(&self, a: usize, b: usize) -> u32 {
        manhattan(between(self.place(a), self.place(b))) as u32
    }

    #[inline]
    fn place(&self, cell: usize) -> Offset {
        from_corner(self.coordinates[cell])
    }

    #[inline(always)]
    fn penalties(&self, offset: Offset) -> Penalties {
        self.penalties
            [offset.down.unsigned_abs() as usize * self.columns + offset.across.unsigned_abs() as usize]
    }

    pub fn on<const N: usize>(&self, subtask: &Subtask) -> GridScore<'_, N> {
        let beside = |cell: usize, offset: Offset| {
            let row = self.place(cell).down + offset.down;
            let column = self.place(cell).across + offset.across;
            let is_inside = row >= 0 && (0..self.columns as i32).contains(&column);
            is_inside.then(|| row as usize * self.columns + column as usize)
        };
        let name = local_names(subtask.cells.iter().copied().map(Some), None);
        let blank_target = self.goal.blank_target.map(|target| self.place(target));
        let cells = subtask.by_cell(|cell| GridCell {
            place: self.place(cell),
            blank_penalty: blank_target
                .map_or(0, |target| self.penalties(between(self.place(cell), target)).blank),
            partners: std::array::from_fn(|partner| name(beside(cell, PARTNERS[partner]))),
        });
        let targets = subtask.targets.iter().map(|target| target.map(usize::from));
        let owner = local_names(targets, self.goal.blank_target);
        let tokens = subtask.by_target(|target| {
            let partners = std::array::from_fn(|at| owner(beside(target, PARTNERS[at])));
            Some(GridToken { target: self.place(target), remoteness: self.goal.remoteness[target], partners })
        });
        let centre = self.place(subtask.cells[subtask.cells.len() / 2]);
        let across = subtask.cells.iter().map(|&cell| self.place(cell).across).sum::<i32>()
            / subtask.cells.len() as i32;
        let basis = |cell: &GridCell| {
            let Offset { down, across } = between(Offset { down: centre.down, across }, cell.place);
            [down as f32, across as f32, down as f32 * down as f32, across as f32 * across as f32]
        };
        let basis = ByteMap::new(cells.0.iter().map(basis), [0.0; 4]);
        let pairs = self.weights.pairs().0.first_chunk().unwrap_or(&[[[0; 64]; ALL_PARTNERS]; 64]);
        GridScore { scorer: self, basis, pairs, cells, tokens }
    }

    #[cfg(any(test, feature = "unstable-fit"))]
    pub fn terms(&self, subtask: &Subtask, token_on: &[u8]) -> Vec<super::weights::Term> {
        let score = self.on::<256>(subtask);
        let index = super::pairs::PairIndex::new();
        let position = score.position(token_on);
        let mut terms = Vec::new();
        for (&token, cell) in token_on.iter().zip(0..) {
            let GridCell { place, partners, .. } = score.cells[cell];
            let own = position.cell_symbols[cell];
            let mut pair = |partner: usize, other: u8, is_seen_twice: bool| {
                let weight = super::weights::PENALTY_WEIGHTS + index.weight(partner, own, other);
                terms.push((weight, if is_seen_twice { 0.5 } else { 1.0 }));
            };
            for (at, other) in partners.into_iter().enumerate() {
                pair(at, position.cell_symbols[other], other != OUTSIDE);
            }
            let beside_target = score.tokens[token].iter().flat_map(|token| token.partners);
            for (other, at) in beside_target.zip(PARTNER_COUNT..) {
                pair(at, position.token_symbols[other], other < NO_TOKEN);
            }
            let terms_to = |target| penalty_terms(between(place, self.place(target)), &self.goal);
            terms.extend(self.goal.list(subtask.targets.get(usize::from(token)), terms_to));
        }
        terms
    }
}

/// Returns a function from a cell of the task to its index among `cells`. It gives [`NO_TOKEN`] for the `blank`
/// cell, and [`OUTSIDE`] for any other.
fn local_names(
    cells: impl Iterator<Item = Option<usize>>,
    blank: Option<usize>,
) -> impl Fn(Option<usize>) -> u8 {
    let mut names = FxHashMap::with_capacity_and_hasher(NAMES_CAPACITY, FxBuildHasher);
    names.extend(cells.zip(0..).chain([(blank, NO_TOKEN)]).filter_map(|(cell, name)| Some((cell?, name))));
    move |cell| cell.and_then(|cell| names.get(&cell)).copied().unwrap_or(OUTSIDE)
}

#[inline(always)]
fn from_corner(place: GridPlace) -> Offset {
    Offset { down: place.row.into(), across: place.column.into() }
}

#[inline(always)]
fn between(from: Offset, to: Offset) -> Offset {
    Offset { down: to.down - from.down, across: to.across - from.across }
}

#[inline(always)]
fn manhattan(offset: Offset) -> i32 {
    offset.down.abs() + offset.across.abs()
}

#[derive(Clone, Copy, Default)]
struct GridCell {
    place: Offset,
    blank_penalty: i32,
    partners: [u8; PARTNER_COUNT],
}

#[derive(Clone, Copy)]
struct GridToken {
    target: Offset,
    remoteness: i32,
    partners: [u8; PARTNER_COUNT],
}

/// A position on a subtask of at most `N - 2` cells, with the symbol of each cell and of each token.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct GridPosition<const N: usize> {
    token_on: ByteMap<N>,
    cell_symbols: ByteMap<N>,
    token_symbols: ByteMap<N>,
}

pub struct GridScore<'a, const N: usize> {
    scorer: &'a GridScorer<'a>,
    pairs: &'a [PairRow; 64],
    cells: ByteMap<N, GridCell>,
    tokens: ByteMap<N, Option<GridToken>>,
    basis: ByteMap<N, Basis>,
}

impl<const N: usize> GridScore<'_, N> {
    /// Sums the weights of the pairs that `own` makes with `partners`, whose numbers start at `first`.
    #[inline(always)]
    fn pairs(&self, own: u8, first: usize, partners: &[u8; PARTNER_COUNT], symbols: &ByteMap<N>) -> i32 {
        let row = &self.pairs[usize::from(own) % 64][first..][..PARTNER_COUNT];
        // WebAssembly is compiled for size, and the compiler then unrolls no loop of its own.
        macro_rules! sum {
            ($($at:literal)*) => {{
                const { assert!([$($at),*].len() == PARTNER_COUNT) };
                0 $(+ i32::from(row[$at][usize::from(symbols[partners[$at]]) % 64]))*
            }};
        }
        sum!(0 1 2 3 4 5 6 7 8 9 10 11)
    }
}

impl<const N: usize> Score<N> for GridScore<'_, N> {
    type Position = GridPosition<N>;

    #[inline(always)]
    fn tokens(position: &GridPosition<N>) -> &ByteMap<N> {
        &position.token_on
    }

    fn position(&self, token_on: &[u8]) -> GridPosition<N> {
        let mut position = GridPosition {
            token_on: ByteMap::new(token_on.iter().copied(), OUTSIDE),
            cell_symbols: ByteMap([OUTSIDE_SYMBOL; N]),
            token_symbols: ByteMap([OUTSIDE_SYMBOL; N]),
        };
        for (&token, cell) in token_on.iter().zip(0..) {
            let offset = self.tokens[token].map(|token| between(self.cells[cell].place, token.target));
            let own = if token == NO_TOKEN { BLANK_SYMBOL } else { offset.map_or(FREE_SYMBOL, symbol) };
            position.cell_symbols[cell] = own;
            position.token_symbols[token] = own;
        }
        position
    }

    #[inline(always)]
    fn penalty(&self, token: u8, cell: u8) -> i32 {
        self.tokens[token].map_or(0, |token| {
            self.scorer.penalties(between(self.cells[cell].place, token.target)).of_token(token.remoteness)
        })
    }

    fn basis(&self) -> &ByteMap<N, Basis> {
        &self.basis
    }

    #[inline(always)]
    fn change(&self, position: &mut GridPosition<N>, from: u8, to: u8) -> MoveDelta {
        let old_cell = &self.cells[from];
        let new_cell = &self.cells[to];
        let old = position.cell_symbols[from];
        let mut change = MoveDelta {
            score: old_cell.blank_penalty - new_cell.blank_penalty,
            farther: 0,
            symbol: FREE_SYMBOL,
        };
        if let Some(token) = &self.tokens[position.token_on[from]] {
            let before = between(old_cell.place, token.target);
            let after = between(new_cell.place, token.target);
            let penalty = |offset: Offset| self.scorer.penalties(offset).of_token(token.remoteness);
            change.symbol = symbol(after);
            change.farther = (manhattan(after) - manhattan(before)) as i8;
            let beside_target =
                |own: u8| self.pairs(own, PARTNER_COUNT, &token.partners, &position.token_symbols);
            change.score +=
                penalty(after) - penalty(before) + beside_target(change.symbol) - beside_target(old);
        }
        change.score -= self.pairs(old, 0, &old_cell.partners, &position.cell_symbols);
        position.cell_symbols[from] = BLANK_SYMBOL;
        change.score += self.pairs(change.symbol, 0, &new_cell.partners, &position.cell_symbols);
        position.cell_symbols[from] = old;
        change
    }

    #[inline(always)]
    fn make(&self, position: &mut GridPosition<N>, from: u8, to: u8, symbol: u8) {
        let token = std::mem::replace(&mut position.token_on[from], NO_TOKEN);
        position.token_on[to] = token;
        position.token_symbols[token] = symbol;
        position.cell_symbols[from] = BLANK_SYMBOL;
        position.cell_symbols[to] = symbol;
    }
}
