//! The score on a whole grid, where a way home has a direction.

#[cfg(any(test, feature = "unstable-fit"))]
use super::pairs::Mirrors;
use super::pairs::{CELL_PARTNERS, EMPTY, FREE, Offset, PARTNERS, Pairs, WALL, symbol};
use super::{Change, Costs, Goal, Score, Shapes, Term, Weights};
use crate::approximate::patch::{BLANK, Bytes, Layout, OUTSIDE, Patch};

fn way_terms(down: u32, across: u32, goal: &Goal) -> [[Term; 4]; 3] {
    let shape = 8 * down.max(across).min(6) + down.min(across).min(6);
    let length = (down as f32 * down as f32 + across as f32 * across as f32).sqrt();
    Costs::terms(0, (down + across) as f32, length, shape as usize, goal)
}

pub(in crate::approximate) struct GridTerrain<'a> {
    columns: usize,
    coordinates: Vec<(u16, u16)>,
    goal: Goal,
    /// For each way home, as the cell to which it leads from the first.
    costs: Vec<Costs>,
    pub(super) weights: &'a Weights,
    pairs: &'a Pairs,
}

impl<'a> GridTerrain<'a> {
    pub(super) fn new(
        (_, columns): (usize, usize),
        coordinates: Vec<(u16, u16)>,
        goal: Goal,
        weights: &'a Weights,
    ) -> Self {
        let costs = coordinates
            .iter()
            .map(|&(down, across)| Costs::new(weights, way_terms(down.into(), across.into(), &goal)))
            .collect();
        Self {
            columns,
            coordinates,
            goal,
            costs,
            weights,
            pairs: weights.pairs.get_or_init(|| Pairs::new(weights)),
        }
    }

    #[inline]
    pub fn distance(&self, a: usize, b: usize) -> u32 {
        let (down, across) = between(self.place(a), self.place(b));
        down.unsigned_abs() + across.unsigned_abs()
    }

    #[inline]
    fn place(&self, cell: usize) -> Offset {
        (self.coordinates[cell].0.into(), self.coordinates[cell].1.into())
    }

    #[inline(always)]
    fn costs(&self, (down, across): Offset) -> Costs {
        self.costs[down.unsigned_abs() as usize * self.columns + across.unsigned_abs() as usize]
    }

    pub fn on<const N: usize>(&self, patch: &Patch) -> GridScore<'_, N> {
        let beside = |cell: usize, (down, across): Offset| {
            let (row, column) = self.place(cell);
            let is_inside = row + down >= 0 && (0..self.columns as i32).contains(&(column + across));
            is_inside.then(|| (row + down) as usize * self.columns + (column + across) as usize)
        };
        let names = Names::new(patch.cells.iter().copied().zip(0..));
        let cell = |&cell: &usize| Cell {
            place: self.place(cell),
            blank_cost: self
                .goal
                .blank_home
                .map_or(0, |home| self.costs(between(self.place(cell), self.place(home))).blank),
            partners: std::array::from_fn(|partner| names.of(beside(cell, PARTNERS[partner]))),
        };
        let cells = Bytes::new(patch.cells.iter().map(cell), Cell::default());
        let homes =
            patch.homes.iter().zip(0..).filter_map(|(&home, token)| Some((usize::from(home?), token)));
        let owners = Names::new(homes.chain(self.goal.blank_home.map(|home| (home, BLANK))));
        let token = |home: &Option<u16>| {
            home.map(usize::from).map(|home| Token {
                home: self.place(home),
                remoteness: self.goal.remoteness[home],
                partners: std::array::from_fn(|partner| {
                    owners.of(beside(home, PARTNERS[CELL_PARTNERS + partner]))
                }),
            })
        };
        let (tokens, start) = (
            Bytes::new(patch.homes.iter().map(token), None),
            Bytes::new(patch.start.iter().copied(), OUTSIDE),
        );
        let centre = self.place(patch.cells[patch.cells.len() / 2]);
        let across =
            patch.cells.iter().map(|&cell| self.place(cell).1).sum::<i32>() / patch.cells.len() as i32;
        let shapes = |cell: &Cell| {
            let (down, across) = between((centre.0, across), cell.place);
            [down as f32, across as f32, down as f32 * down as f32, across as f32 * across as f32]
        };
        let shapes = Bytes::new(cells.0.iter().map(shapes), [0.0; 4]);
        GridScore {
            terrain: self,
            shapes,
            pairs: self.pairs.0.first_chunk().unwrap_or(&[[[0; 64]; 12]; 64]),
            cells,
            tokens,
            start,
        }
    }

    #[cfg(any(test, feature = "unstable-fit"))]
    pub fn terms(&self, patch: &Patch, token_on: &[u8]) -> Vec<Term> {
        let (mut score, mirrors, mut terms) = (self.on::<256>(patch), Mirrors::new(), Vec::new());
        score.start = Bytes::new(token_on.iter().copied(), OUTSIDE);
        let (layout, _) = score.start();
        for (&token, cell) in token_on.iter().zip(0..) {
            let (Cell { place, partners, .. }, own) = (score.cells[cell], layout.of_cell[cell]);
            let mut pair = |partner: usize, other: u8, is_seen_twice: bool| {
                terms.push((mirrors.weight(partner, own, other), if is_seen_twice { 0.5 } else { 1.0 }));
            };
            partners
                .iter()
                .enumerate()
                .for_each(|(at, &other)| pair(at, layout.of_cell[other], other != OUTSIDE));
            let way = match score.tokens[token] {
                Some(Token { home, remoteness, partners }) => {
                    partners
                        .iter()
                        .zip(CELL_PARTNERS..)
                        .for_each(|(&other, at)| pair(at, layout.of_token[other], other < BLANK));
                    Some((home, Some(remoteness)))
                }
                None => self.goal.blank_home.filter(|_| token == BLANK).map(|home| (self.place(home), None)),
            };
            if let Some((home, remoteness)) = way {
                let (down, across) = between(place, home);
                Costs::list(
                    way_terms(down.unsigned_abs(), across.unsigned_abs(), &self.goal),
                    remoteness,
                    &mut terms,
                );
            }
        }
        terms
    }
}

/// The patch's names for some of the task's cells.
struct Names(rustc_hash::FxHashMap<usize, u8>);

impl Names {
    fn new(names: impl Iterator<Item = (usize, u8)>) -> Self {
        let mut map = rustc_hash::FxHashMap::with_capacity_and_hasher(400, Default::default());
        map.extend(names);
        Self(map)
    }

    fn of(&self, cell: Option<usize>) -> u8 {
        cell.and_then(|cell| self.0.get(&cell)).copied().unwrap_or(OUTSIDE)
    }
}

#[inline(always)]
fn between(from: Offset, to: Offset) -> Offset {
    (to.0 - from.0, to.1 - from.1)
}

#[derive(Clone, Copy, Default)]
struct Cell {
    place: Offset,
    blank_cost: i32,
    partners: [u8; CELL_PARTNERS],
}

#[derive(Clone, Copy)]
struct Token {
    home: Offset,
    remoteness: i32,
    partners: [u8; 4],
}

pub(in crate::approximate) struct GridScore<'a, const N: usize> {
    terrain: &'a GridTerrain<'a>,
    pairs: &'a [[[i16; 64]; 12]; 64],
    cells: Bytes<N, Cell>,
    tokens: Bytes<N, Option<Token>>,
    start: Bytes<N>,
    shapes: Bytes<N, Shapes>,
}

impl<const N: usize> GridScore<'_, N> {
    /// The weights of the pairs that `own` makes with `partners`, the first of which has this number.
    #[inline(always)]
    fn pairs<const K: usize>(&self, own: u8, first: usize, partners: &[u8; K], symbols: &Bytes<N>) -> i32 {
        let row = &self.pairs[usize::from(own) % 64];
        (0..K).map(|at| i32::from(row[first + at][usize::from(symbols[partners[at]]) % 64])).sum()
    }
}

impl<const N: usize> Score<N> for GridScore<'_, N> {
    fn start(&self) -> (Layout<N>, i32) {
        let (mut layout, mut distance) =
            (Layout { token_on: self.start, of_cell: Bytes([WALL; N]), of_token: Bytes([WALL; N]) }, 0);
        for (&token, cell) in self.start.0.iter().take_while(|&&token| token != OUTSIDE).zip(0..) {
            let way = self.tokens[token].map(|token| between(self.cells[cell].place, token.home));
            distance += way.map_or(0, |(down, across)| down.abs() + across.abs());
            let own = if token == BLANK { EMPTY } else { way.map_or(FREE, symbol) };
            (layout.of_cell[cell], layout.of_token[token]) = (own, own);
        }
        (layout, distance)
    }

    #[inline(always)]
    fn cost(&self, token: u8, cell: u8) -> i32 {
        self.tokens[token].map_or(0, |token| {
            self.terrain.costs(between(self.cells[cell].place, token.home)).of_token(token.remoteness)
        })
    }

    fn shapes(&self) -> &Bytes<N, Shapes> {
        &self.shapes
    }

    #[inline(always)]
    fn change(&self, layout: &mut Layout<N>, from: u8, to: u8) -> Change {
        let (old_cell, new_cell, old) = (&self.cells[from], &self.cells[to], layout.of_cell[from]);
        let mut change =
            Change { score: old_cell.blank_cost - new_cell.blank_cost, farther: 0, symbol: FREE };
        if let Some(token) = &self.tokens[layout.token_on[from]] {
            let (before, after) = (between(old_cell.place, token.home), between(new_cell.place, token.home));
            let cost = |way: Offset| self.terrain.costs(way).of_token(token.remoteness);
            change.symbol = symbol(after);
            change.farther = (after.0.abs() + after.1.abs() - before.0.abs() - before.1.abs()) as i8;
            let beside_home = |own: u8| self.pairs(own, CELL_PARTNERS, &token.partners, &layout.of_token);
            change.score += cost(after) - cost(before) + beside_home(change.symbol) - beside_home(old);
        }
        change.score -= self.pairs(old, 0, &old_cell.partners, &layout.of_cell);
        layout.of_cell[from] = EMPTY;
        change.score += self.pairs(change.symbol, 0, &new_cell.partners, &layout.of_cell);
        layout.of_cell[from] = old;
        change
    }

    #[inline(always)]
    fn make(&self, layout: &mut Layout<N>, from: u8, to: u8, symbol: u8) {
        let token = std::mem::replace(&mut layout.token_on[from], BLANK);
        (layout.token_on[to], layout.of_token[token]) = (token, symbol);
        (layout.of_cell[from], layout.of_cell[to]) = (EMPTY, symbol);
    }
}
