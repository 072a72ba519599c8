//! The heuristic for open boards, which looks only at the cells that do not hold the background. It is the greatest of
//! the tokens' distances added up, the blanks' distances added up, and for each token a bound that knows that it needs
//! a blank ahead of it.
//!
//! Call a cell's distance from that token's goal its *level*. To reach each lower level the token uses a blank there,
//! and leaves it one level up. So that blank must fall two levels before it is of use again, and a level takes three
//! moves. Only a blank's first use can take fewer.
//!
//! With weights, a token's own steps count with its weight, and every other step with the lightest.

use std::sync::Arc;

use super::interface::{CellWrite, IncrementalHeuristic, Successor};
use crate::model::{BLANK, Colour, DistanceMap, Distances, Move, Task};
use crate::runtime::{Budget, Limit};

/// The moves for each level: the token's, and two of a blank.
pub(crate) const MOVES_PER_LEVEL: u32 = 3;
/// The effort of an estimate with a handful of tokens and blanks.
const BLANK_BOUND_EFFORT: f64 = 30.0;

/// How many of its two moves a blank on level `blank` can save at its first use by a token on level `token`.
#[inline]
pub(crate) fn saving(blank: u32, token: u32) -> u32 {
    u32::from(blank <= token) + u32::from(blank < token)
}

#[derive(Clone)]
pub(crate) struct BlankBound<'a> {
    task: Task<'a>,
    budget: Budget<'a>,
    background: Colour,
    lightest: u64,
    levels: Arc<Distances<'a>>,
    /// There are none if the blank is the background, or there is no blank.
    between: Option<Arc<Distances<'a>>>,
    /// What does not belong to the background.
    tokens: Vec<PlacedToken>,
    blanks: Vec<usize>,
    estimate: u64,
}

#[derive(Clone, Copy)]
struct PlacedToken {
    cell: usize,
    colour: Colour,
    weight: u64,
}

/// A step of a token of some colour, and the estimate after it.
#[derive(Clone, Copy)]
pub(crate) struct BlankChange {
    step: Move,
    colour: Colour,
    estimate: u64,
}

impl<'a> BlankBound<'a> {
    /// The task is connected, and its moves are single steps.
    pub fn new(task: Task<'a>, background: Colour, budget: Budget<'a>) -> Result<Self, Limit> {
        let mut heuristic = Self {
            task,
            budget,
            background,
            lightest: task.lightest_weight(),
            levels: Arc::new(Distances::to_goal(task)),
            between: (background != BLANK && task.start.contains(&BLANK))
                .then(|| Arc::new(Distances::between_cells(task.graph))),
            tokens: Vec::new(),
            blanks: Vec::new(),
            estimate: 0,
        };
        for (cell, &colour) in task.start.iter().enumerate() {
            heuristic.put(cell, colour);
        }
        heuristic.estimate = heuristic.measure()?;
        Ok(heuristic)
    }

    fn put(&mut self, cell: usize, colour: Colour) {
        match colour {
            _ if colour == self.background => {}
            BLANK => self.blanks.push(cell),
            _ => self.tokens.push(PlacedToken { cell, colour, weight: self.task.cost.weight(colour) }),
        }
    }

    fn take(&mut self, cell: usize, colour: Colour) {
        match colour {
            _ if colour == self.background => {}
            BLANK => self.blanks.retain(|&own| own != cell),
            _ => self.tokens.retain(|token| token.cell != cell),
        }
    }

    #[inline]
    fn play(&mut self, step: Move, colour: Colour) {
        if colour != self.background
            && let Some(token) = self.tokens.iter_mut().find(|token| token.cell == step.from())
        {
            token.cell = step.to();
        }
        if let Some(blank) = self.blanks.iter_mut().find(|blank| **blank == step.to()) {
            *blank = step.from();
        }
    }

    fn measure(&self) -> Result<u64, Limit> {
        let mut of_tokens = 0;
        let mut estimate = 0;
        for token in &self.tokens {
            let levels = self.levels.within(token.colour as usize, &self.budget)?;
            let level = levels.of(token.cell);
            of_tokens += u64::from(level) * token.weight;
            if level > 0
                && let Some(between) = self.between.as_deref()
            {
                estimate = estimate.max(self.with_blanks_ahead(token, levels, between)?);
            }
        }
        if !self.blanks.is_empty() {
            let levels = self.levels.within(BLANK as usize, &self.budget)?;
            let of_blanks: u64 = self.blanks.iter().map(|&blank| u64::from(levels.of(blank))).sum();
            estimate = estimate.max(of_blanks * self.lightest);
        }
        Ok(estimate.max(of_tokens))
    }

    /// The least, over each cell that `token` may go to first and each blank that may meet it there, of the
    /// cost up to then and of that of the levels that are left.
    #[inline(always)]
    fn with_blanks_ahead(
        &self,
        token: &PlacedToken,
        levels: DistanceMap,
        between: &Distances,
    ) -> Result<u64, Limit> {
        let own_level = levels.of(token.cell);
        let mut least = u64::MAX;
        for next in self.task.graph.neighbours(token.cell) {
            let left = levels.of(next);
            let to_next = between.within(next, &self.budget)?;
            let saved_by = |blank: usize| saving(levels.of(blank), left);
            let savings =
                saving(own_level, left) + self.blanks.iter().map(|&blank| saved_by(blank)).sum::<u32>();
            let mut fewest = u32::MAX;
            for &blank in &self.blanks {
                let later = ((MOVES_PER_LEVEL - 1) * left).saturating_sub(savings - saved_by(blank));
                fewest = fewest.min(to_next.of(blank) + later);
            }
            least = least.min(token.weight * u64::from(1 + left) + self.lightest * u64::from(fewest));
        }
        Ok(least)
    }
}

impl IncrementalHeuristic for BlankBound<'_> {
    type Change = BlankChange;

    fn node_effort(&self) -> f64 {
        BLANK_BOUND_EFFORT
    }

    fn estimate(&self) -> u64 {
        self.estimate
    }

    #[inline]
    fn after(&mut self, position: &mut [Colour], step: Move) -> Result<Successor<BlankChange>, Limit> {
        let colour = position[step.from()];
        self.play(step, colour);
        let measured = self.measure();
        self.play(step.reversed(), colour);
        let estimate = measured?;
        Ok(Successor { estimate, change: BlankChange { step, colour, estimate } })
    }

    fn apply(&mut self, change: BlankChange) -> BlankChange {
        self.play(change.step, change.colour);
        let estimate = std::mem::replace(&mut self.estimate, change.estimate);
        BlankChange { step: change.step.reversed(), colour: change.colour, estimate }
    }

    fn jump(&mut self, _: &[Colour], writes: &[CellWrite]) -> Result<(), Limit> {
        for write in writes {
            self.take(write.cell, write.old);
            self.put(write.cell, write.new);
        }
        self.estimate = self.measure()?;
        Ok(())
    }
}
