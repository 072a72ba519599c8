//! The score on any other board, from distances alone. Seen along an edge, a token's *symbol* is
//! its distance from home, up to 3, and whether the edge leads nearer or farther. There is a weight
//! for each two symbols on an edge and each distance between their homes, up to 4.

use super::{Change, Costs, Goal, Score, Shapes, Term, Weights, pairs};
use crate::approximate::patch::{BLANK, Bytes, Layout, OUTSIDE, Patch};
use crate::model::{FAR, Graph};
use crate::runtime::{Budget, Limit, Reservation};

/// The distances of a board with more cells, or more cells times edges, would take too long and too much memory.
const MOST_CELLS: usize = 4096;
const MOST_STEPS: usize = 100_000_000;
/// A cell with more neighbours has too many pairs to sum, and too many ways out for them to matter.
const MOST_NEIGHBOURS: usize = 8;

/// The symbols of a blank, and of a token with no home.
const EMPTY: usize = 12;
const FREE: usize = 13;
const APARTS: usize = 5;

const FIRST_PAIR: usize = pairs::END + Costs::WEIGHTS;
pub(super) const END: usize = FIRST_PAIR + APARTS * 16 * 16;

fn way_terms(steps: usize, goal: &Goal) -> [[Term; 4]; 3] {
    Costs::terms(pairs::END, steps as f32, steps as f32, steps.min(7), goal)
}

fn pair_weight(apart: usize, a: usize, b: usize) -> usize {
    FIRST_PAIR + (apart * 16 + a.min(b)) * 16 + a.max(b)
}

pub(in crate::approximate) struct GraphTerrain<'a> {
    graph: &'a Graph,
    goal: Goal,
    pub(super) weights: &'a Weights,
    /// From each cell to each, or 0 if there is no way.
    distances: Vec<u16>,
    costs: Vec<Costs>,
    /// By the distance between homes and the two symbols: the weight, less what it would be if the
    /// first were a blank.
    pairs: Box<[[[i16; 16]; 16]; 8]>,
    _reserved: Reservation,
}

impl<'a> GraphTerrain<'a> {
    pub(super) fn new(
        graph: &'a Graph,
        goal: Goal,
        weights: &'a Weights,
        budget: Budget,
    ) -> Result<Option<Self>, Limit> {
        let cells = graph.cells();
        let Some(Ok(reserved)) = (cells <= MOST_CELLS && cells * graph.edge_count() <= MOST_STEPS)
            .then(|| budget.memory.reserve(2 * cells * cells))
        else {
            return Ok(None);
        };
        let mut distances = Vec::with_capacity(cells * cells);
        for cell in 0..cells {
            budget.deadline.check()?;
            distances.extend(
                graph.distances([cell]).iter().map(|&steps| if steps == FAR { 0 } else { steps as u16 }),
            );
        }
        let farthest = distances.iter().copied().max().map_or(0, usize::from);
        let costs = (0..=farthest).map(|steps| Costs::new(weights, way_terms(steps, &goal))).collect();
        let pair = |apart: usize, a, b| {
            weights.all[pair_weight(apart.min(APARTS - 1), a, b)] - weights.all[pair_weight(0, EMPTY, b)]
        };
        let pairs =
            std::array::from_fn(|apart| std::array::from_fn(|a| std::array::from_fn(|b| pair(apart, a, b))));
        Ok(Some(Self { graph, goal, weights, distances, costs, pairs: Box::new(pairs), _reserved: reserved }))
    }

    #[inline]
    pub fn distance(&self, a: usize, b: usize) -> u32 {
        self.distances[b * self.graph.cells() + a].into()
    }

    pub fn on<'p, const N: usize>(&'p self, patch: &'p Patch) -> GraphScore<'p, N> {
        let (mut steps, mut apart) = (vec![Bytes([0; N]); N], vec![Bytes([0; N]); N]);
        for (token, home) in
            patch.homes.iter().enumerate().filter_map(|(token, &home)| Some((token, usize::from(home?))))
        {
            steps[token] = Bytes::new(patch.cells.iter().map(|&cell| self.distance(cell, home) as u16), 0);
            let from_home = |other: &Option<u16>| {
                other.map_or(0, |other| self.distance(other.into(), home).min(APARTS as u32 - 1) as u8)
            };
            apart[token] = Bytes::new(patch.homes.iter().map(from_home), 0);
        }
        let mut fixed_symbols =
            Bytes::new(patch.homes.iter().map(|home| if home.is_some() { 0 } else { FREE as u8 }), 0);
        fixed_symbols[BLANK] = EMPTY as u8;
        let blank_cost = |&cell: &usize| {
            self.goal.blank_home.map_or(0, |home| self.costs[self.distance(cell, home) as usize].blank)
        };
        let shapes = |(&cell, own): (&usize, u8)| {
            let sum: f32 =
                steps.iter().map(|steps| f32::from(steps[own]) * f32::from(steps[own]).sqrt()).sum();
            [sum / N as f32, self.goal.remoteness[cell] as f32, 0.0, 0.0]
        };
        GraphScore {
            shapes: Bytes::new(patch.cells.iter().zip(0..).map(shapes), [0.0; 4]),
            terrain: self,
            patch,
            has_pairs: (0..patch.cells.len()).all(|cell| patch.adjacent(cell as u8).len() <= MOST_NEIGHBOURS),
            steps,
            apart,
            fixed_symbols,
            remoteness: Bytes::new(
                patch.homes.iter().map(|home| home.map_or(0, |home| self.goal.remoteness[usize::from(home)])),
                0,
            ),
            blank_costs: Bytes::new(patch.cells.iter().map(blank_cost), 0),
        }
    }

    #[cfg(any(test, feature = "unstable-fit"))]
    pub fn terms(&self, patch: &Patch, token_on: &[u8]) -> Vec<Term> {
        let (score, mut terms) = (self.on::<256>(patch), Vec::new());
        for (&token, cell) in token_on.iter().zip(0..) {
            for &next in patch.adjacent(cell).iter().filter(|&&next| score.has_pairs && next > cell) {
                let other = token_on[usize::from(next)];
                let apart = score.apart[usize::from(token)][other].into();
                terms.push((
                    pair_weight(apart, score.symbol(token, cell, next), score.symbol(other, next, cell)),
                    1.0,
                ));
            }
            let home = if token == BLANK {
                self.goal.blank_home
            } else {
                patch.homes[usize::from(token)].map(usize::from)
            };
            if let Some(home) = home {
                let steps = self.distance(patch.cells[usize::from(cell)], home) as usize;
                Costs::list(
                    way_terms(steps, &self.goal),
                    (token != BLANK).then(|| score.remoteness[token]),
                    &mut terms,
                );
            }
        }
        terms
    }
}

pub(in crate::approximate) struct GraphScore<'a, const N: usize> {
    terrain: &'a GraphTerrain<'a>,
    patch: &'a Patch,
    has_pairs: bool,
    /// For each token: each cell's distance from its home, and that of each token's home.
    steps: Vec<Bytes<N, u16>>,
    apart: Vec<Bytes<N>>,
    /// 0 for a token that has a home.
    fixed_symbols: Bytes<N>,
    remoteness: Bytes<N, i32>,
    blank_costs: Bytes<N, i32>,
    shapes: Bytes<N, Shapes>,
}

impl<const N: usize> GraphScore<'_, N> {
    #[inline(always)]
    fn symbol(&self, token: u8, cell: u8, towards: u8) -> usize {
        let steps = &self.steps[usize::from(token) % N];
        let own = 3 * steps[cell].min(3) + steps[towards] + 1 - steps[cell];
        usize::from(own).max(self.fixed_symbols[token].into()) % 16
    }

    /// The weights of the pairs that `token` makes on `cell`, with a blank on `empty`.
    #[inline(always)]
    fn pairs(&self, layout: &Layout<N>, token: u8, cell: u8, empty: u8) -> i32 {
        let apart = &self.apart[usize::from(token) % N];
        let pair = |&next: &u8| {
            let other = if next == empty { BLANK } else { layout.token_on[next] };
            i32::from(
                self.terrain.pairs[usize::from(apart[other]) % 8][self.symbol(token, cell, next)]
                    [self.symbol(other, next, cell)],
            )
        };
        self.patch.adjacent(cell).iter().map(pair).sum()
    }
}

impl<const N: usize> Score<N> for GraphScore<'_, N> {
    fn start(&self) -> (Layout<N>, i32) {
        let (token_on, unused) = (Bytes::new(self.patch.start.iter().copied(), OUTSIDE), Bytes([0; N]));
        let distance =
            self.patch.start.iter().map(|&token| i32::from(self.steps[usize::from(token) % N][token])).sum();
        (Layout { token_on, of_cell: unused, of_token: unused }, distance)
    }

    #[inline(always)]
    fn cost(&self, token: u8, cell: u8) -> i32 {
        self.terrain.costs[usize::from(self.steps[usize::from(token) % N][cell])]
            .of_token(self.remoteness[token])
    }

    fn shapes(&self) -> &Bytes<N, Shapes> {
        &self.shapes
    }

    #[inline(always)]
    fn change(&self, layout: &mut Layout<N>, from: u8, to: u8) -> Change {
        let token = layout.token_on[from];
        let steps = &self.steps[usize::from(token) % N];
        let cost = |cell: u8| self.cost(token, cell) - self.blank_costs[cell];
        let pairs = if self.has_pairs {
            self.pairs(layout, token, to, from) - self.pairs(layout, token, from, to)
        } else {
            0
        };
        Change {
            score: cost(to) - cost(from) + pairs,
            farther: steps[to].wrapping_sub(steps[from]) as i8,
            symbol: 0,
        }
    }

    #[inline(always)]
    fn make(&self, layout: &mut Layout<N>, from: u8, to: u8, _: u8) {
        layout.token_on[to] = std::mem::replace(&mut layout.token_on[from], BLANK);
    }
}
