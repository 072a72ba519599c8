//! How promising a position looks: a sum of fitted weights, lower being better. It is no bound.
//!
//! Each token adds a term that grows faster than its distance from home, so that none is left
//! behind, and faster still if its home is far from the blank's. Each two neighbours add a term that
//! sees whether they are in each other's way or can travel together.

mod drift;
mod graph;
mod grid;
mod pairs;

use std::sync::OnceLock;

use self::drift::Shapes;
pub(super) use self::drift::drift;
use self::graph::GraphTerrain;
use self::grid::GridTerrain;
use self::pairs::Pairs;
use super::patch::{Bytes, Layout};
use crate::model::{BLANK, FAR, Task};
use crate::runtime::{Budget, Limit};

/// Weights are stored as multiples of one over this. A position that scores this much lower is
/// e times as likely to lead to the solution.
pub(super) const UNIT: f32 = 256.0;

/// A weight's number, and what it is multiplied by.
pub(super) type Term = (usize, f32);

/// The terms of whole grids, then those of other boards.
#[derive(Debug)]
pub(crate) struct Weights {
    all: Vec<i16>,
    pairs: OnceLock<Pairs>,
}

impl Weights {
    pub(super) const COUNT: usize = graph::END;

    /// Those that `examples/fit.rs` wrote.
    pub fn fitted() -> Self {
        let stored: &[u8; 2 * Self::COUNT] = include_bytes!("weights.bin");
        Self::new(stored.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect())
    }

    pub(super) fn new(all: Vec<i16>) -> Self {
        Self { all, pairs: OnceLock::new() }
    }

    #[cfg(feature = "unstable-fit")]
    pub(super) fn bytes(&self) -> Vec<u8> {
        self.all.iter().flat_map(|weight| weight.to_le_bytes()).collect()
    }

    #[cfg(feature = "unstable-fit")]
    pub(super) fn rounded(all: &[f32]) -> Self {
        Self::new(all.iter().map(|weight| (weight * UNIT).round() as i16).collect())
    }

    /// Weights for distances, and none for pairs. Fitting starts from them.
    #[cfg(feature = "unstable-fit")]
    pub(super) fn guessed() -> Vec<f32> {
        let mut all = vec![0.0; Self::COUNT];
        for first in [0, pairs::END] {
            all[first..][..4].copy_from_slice(&[0.8, 0.3, 0.7, 1.0]);
            all[first + Costs::DRIFT] = 1.0;
        }
        all
    }

    pub(super) fn sum(&self, terms: impl IntoIterator<Item = Term>) -> f32 {
        terms.into_iter().map(|(weight, factor)| f32::from(self.all[weight]) * factor).sum()
    }
}

/// What a move does.
pub(super) struct Change {
    pub score: i32,
    /// The token's step away from its home: 1, 0 or -1.
    pub farther: i8,
    /// For [`Score::make`].
    pub symbol: u8,
}

/// The score on one patch, kept up move by move.
pub(super) trait Score<const N: usize> {
    /// The patch's start, and the sum of its tokens' distances from home.
    fn start(&self) -> (Layout<N>, i32);
    /// What a token's way home from a cell costs.
    fn cost(&self, token: u8, cell: u8) -> i32;
    fn shapes(&self) -> &Bytes<N, Shapes>;
    /// `layout` is left as it was.
    fn change(&self, layout: &mut Layout<N>, from: u8, to: u8) -> Change;
    fn make(&self, layout: &mut Layout<N>, from: u8, to: u8, symbol: u8);
}

/// What the scores of all patches of one task share.
pub(super) enum Terrain<'a> {
    Grid(GridTerrain<'a>),
    Graph(GraphTerrain<'a>),
}

impl<'a> Terrain<'a> {
    /// `None` if the board is too large to keep all its distances. `tilt` is about 1, and says how
    /// strongly remote homes come first.
    pub fn new(
        task: Task<'a>,
        weights: &'a Weights,
        tilt: f32,
        budget: Budget,
    ) -> Result<Option<Self>, Limit> {
        let root = task.goal.iter().rposition(|&colour| colour == BLANK);
        let blank_home = root.filter(|_| task.blanks().count() == 1);
        let from_root = root.map_or(vec![0; task.cells()], |root| task.graph.distances([root]));
        let from_root = from_root.iter().map(|&distance| if distance == FAR { 0.0 } else { distance as f32 });
        let farthest = from_root.clone().fold(1.0, f32::max);
        let remoteness =
            from_root.map(|distance| (distance / farthest * tilt * REMOTEST as f32) as i32).collect();
        let goal = Goal { blank_home, remoteness, smallness: (10.0 / farthest).min(2.0) };
        Ok(match task.graph.as_grid() {
            Some(size) => Some(Self::Grid(GridTerrain::new(size, task.graph.coordinates(), goal, weights))),
            None => GraphTerrain::new(task.graph, goal, weights, budget)?.map(Self::Graph),
        })
    }

    /// How much of the [`drift`] counts.
    pub fn drift_share(&self) -> f32 {
        let (Self::Grid(GridTerrain { weights, .. }) | Self::Graph(GraphTerrain { weights, .. })) = self;
        weights.sum([self.drift_term(1.0)])
    }

    #[inline]
    pub fn distance(&self, a: usize, b: usize) -> u32 {
        match self {
            Self::Grid(grid) => grid.distance(a, b),
            Self::Graph(graph) => graph.distance(a, b),
        }
    }

    /// The term of the [`drift`], which is this much.
    pub fn drift_term(&self, drift: f32) -> Term {
        (Costs::DRIFT + if let Self::Grid(_) = self { 0 } else { pairs::END }, drift / UNIT)
    }

    /// The score of a position afresh, term by term.
    #[cfg(any(test, feature = "unstable-fit"))]
    pub fn terms(&self, patch: &super::patch::Patch, token_on: &[u8]) -> Vec<Term> {
        match self {
            Self::Grid(grid) => grid.terms(patch, token_on),
            Self::Graph(graph) => graph.terms(patch, token_on),
        }
    }
}

const REMOTEST: i32 = 256;

struct Goal {
    /// Where the only blank must end, if there is one and it must.
    blank_home: Option<usize>,
    /// How far each cell is from a blank's goal, up to about [`REMOTEST`].
    remoteness: Vec<i32>,
    /// 1 for a board 10 steps across, and less for a larger one, where a long way is less unusual.
    smallness: f32,
}

/// What a distance from home costs a token, a token with the remotest home besides, and the blank.
#[derive(Clone, Copy, Default)]
struct Costs {
    token: i32,
    remote: i32,
    blank: i32,
}

impl Costs {
    /// The weights that [`Self::terms`] uses.
    const WEIGHTS: usize = 5 + 3 * 64;
    /// One of them that no shape needs, which is the share of the [`drift`] to count.
    const DRIFT: usize = Self::WEIGHTS - 1;

    /// For a way of so many `steps`, whose `length` as the crow flies is given. Ways of one `shape`,
    /// below 64, share a correction. The weights begin at `first`.
    fn terms(first: usize, steps: f32, length: f32, shape: usize, goal: &Goal) -> [[Term; 4]; 3] {
        const SCALE: f32 = 0.3;
        let (steep, none) = (SCALE * length * length.sqrt(), (first, 0.0));
        let own = |table: usize| (first + 5 + 64 * table + shape, 1.0);
        [
            [(first, SCALE * steps), (first + 1, steep), (first + 3, steep * goal.smallness.sqrt()), own(0)],
            [(first + 2, steep * goal.smallness), own(1), none, none],
            [(first + 4, SCALE * steps), own(2), none, none],
        ]
    }

    fn new(weights: &Weights, terms: [[Term; 4]; 3]) -> Self {
        // The limit keeps sums in range on a very long board.
        let [token, remote, blank] = terms.map(|terms| weights.sum(terms).clamp(-5e8, 5e8) as i32);
        Self { token, remote, blank }
    }

    #[inline(always)]
    fn of_token(self, remoteness: i32) -> i32 {
        self.token + (i64::from(self.remote) * i64::from(remoteness) / i64::from(REMOTEST)) as i32
    }

    /// Those of the terms that a token's or the blank's cost is the sum of.
    #[cfg(any(test, feature = "unstable-fit"))]
    fn list([token, remote, blank]: [[Term; 4]; 3], remoteness: Option<i32>, list: &mut Vec<Term>) {
        match remoteness {
            Some(share) => list.extend(
                token
                    .into_iter()
                    .chain(remote.map(|(weight, factor)| (weight, factor * share as f32 / REMOTEST as f32))),
            ),
            None => list.extend(blank),
        }
    }
}
