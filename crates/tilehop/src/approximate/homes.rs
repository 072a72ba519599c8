//! Which cell each token is heading for. Like tokens may trade homes.

use super::play::Play;
use super::score::Terrain;
use crate::model::{ANY, BLANK, Move, Task};

/// Each token's home, by the cell on which it starts. A token that may end anywhere has none.
pub(super) struct Homes {
    pub of: Vec<Option<u16>>,
    /// Whether the number of trades must be even, lest the homes be of the wrong parity.
    keeps_parity: bool,
    has_twins: bool,
}

impl Homes {
    /// Where the `solution` takes each token.
    pub fn after(task: Task, solution: impl Iterator<Item = Move>) -> Self {
        let mut token_on: Vec<usize> = (0..task.cells()).collect();
        solution.for_each(|step| token_on.swap(step.from(), step.to()));
        let mut of = vec![None; task.cells()];
        for (cell, &token) in
            token_on.iter().enumerate().filter(|&(cell, _)| ![ANY, BLANK].contains(&task.goal[cell]))
        {
            of[token] = Some(cell as u16);
        }
        let counts = task.counts();
        Self {
            of,
            keeps_parity: counts[0] == 1 && task.graph.sides().is_some() && !task.is_partial(),
            has_twins: counts[1..].iter().any(|&count| count > 1),
        }
    }

    /// Lets the like tokens on `cells` trade homes for as long as that shortens their ways.
    pub fn settle(&mut self, play: &Play, cells: &[usize], terrain: &Terrain) {
        if !self.has_twins {
            return;
        }
        let mut cells: Vec<usize> = cells.iter().copied().filter(|&cell| !play.is_blank(cell)).collect();
        let (token, mut trades) = (|cell: usize| play.token_on[cell] as usize, 0);
        for &cell in &cells {
            // A like token may have been locked on its home.
            while let Some(home) = self.of[token(cell)].map(usize::from)
                && play.is_locked[home]
                && play.colours[home] == play.colours[cell]
                && self.of[token(home)] != Some(home as u16)
            {
                self.of.swap(token(cell), token(home));
                trades += 1;
            }
        }
        cells.sort_by_key(|&cell| play.colours[cell]);
        let cost = |cell: usize, home: Option<u16>| {
            home.map_or(0, |home| i64::from(terrain.distance(cell, home.into())).pow(2))
        };
        loop {
            let (before, mut mildest) = (trades, None);
            for twins in cells.chunk_by(|&a, &b| play.colours[a] == play.colours[b]) {
                for (a, b) in
                    (1..twins.len()).flat_map(|at| twins[..at].iter().map(move |&other| (twins[at], other)))
                {
                    let homes = (self.of[token(a)], self.of[token(b)]);
                    let loss = cost(a, homes.1) + cost(b, homes.0) - cost(a, homes.0) - cost(b, homes.1);
                    if loss < 0 {
                        self.of.swap(token(a), token(b));
                        trades += 1;
                    } else if mildest.is_none_or(|(least, _, _)| loss < least) {
                        mildest = Some((loss, a, b));
                    }
                }
            }
            if trades == before {
                if let Some((_, a, b)) = mildest.filter(|_| self.keeps_parity && trades % 2 == 1) {
                    self.of.swap(token(a), token(b));
                }
                return;
            }
        }
    }
}
