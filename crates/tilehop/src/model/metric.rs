//! What moves cost, as a user says it: a metric, or the weights of tokens.

use std::borrow::Borrow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::GridPlace;
use super::{Board, Colour, Content, Cost, Label, MAX_TOKEN_WEIGHT, Move, Position, Shape};
use crate::error::{CostFault, InputError, NoGrid, Word};

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// One token's step into a blank.
    #[default]
    Single,
    /// On a grid, the slide of any run of tokens in line with a blank, by one cell.
    Multi,
}

/// What one step of each token costs. It can be parsed from `heavy` or `a=3,b=5`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// With none, each token costs its number.
    listed: Option<ListedWeights>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct ListedWeights {
    /// In the order in which they were given.
    tokens: Vec<Label>,
    weights: FxHashMap<Label, u32>,
}

impl Weights {
    /// Each token costs its number.
    pub fn heavy() -> Self {
        Self { listed: None }
    }

    /// These tokens cost from 1 to 1,000,000,000, and any other costs 1.
    pub fn new(weights: impl IntoIterator<Item = (Label, u64)>) -> Result<Self, InputError> {
        let mut tokens = Vec::new();
        let mut listed = FxHashMap::default();
        for (token, weight) in weights {
            if listed.insert(token.clone(), checked_weight(&token, weight)?).is_some() {
                return Err(InputError::new(CostFault::TwoWeights { token: Word::new(&token) }));
            }
            tokens.push(token);
        }
        Ok(Self { listed: Some(ListedWeights { tokens, weights: listed }) })
    }

    /// The weight of a token of a start that has been checked.
    fn of(&self, token: &Label) -> u32 {
        self.listed.as_ref().map_or(token.number(), |listed| listed.weights.get(token).copied()).unwrap_or(1)
    }

    fn check(&self, start: &Position) -> Result<(), InputError> {
        let mut tokens = start.cells().iter().filter_map(Content::label);
        let Some(listed) = &self.listed else {
            return tokens.try_for_each(|token| match token.number() {
                Some(number) => checked_weight(token, number.into()).map(drop),
                None => Err(InputError::new(CostFault::HeavyWord { token: Word::new(token) })),
            });
        };
        let tokens: FxHashSet<&Label> = tokens.collect();
        match listed.tokens.iter().find(|token| !tokens.contains(token)) {
            Some(token) => Err(InputError::new(CostFault::AbsentToken { token: Word::new(token) })),
            None => Ok(()),
        }
    }
}

fn checked_weight(token: &Label, weight: u64) -> Result<u32, InputError> {
    let fault = match u32::try_from(weight) {
        Ok(weight @ 1..=MAX_TOKEN_WEIGHT) => return Ok(weight),
        Ok(0) => CostFault::ZeroWeight { token: Word::new(token) },
        _ => CostFault::HugeWeight { token: Word::new(token), limit: MAX_TOKEN_WEIGHT },
    };
    Err(InputError::new(fault))
}

/// How a puzzle's moves are paid for, where they do not each cost 1.
#[derive(Debug)]
pub(super) enum CostRule {
    Slides,
    Weights(Weights),
}

impl CostRule {
    /// The cost for the searches. The goal gives one colour to all the tokens that it does not name, so those of
    /// them that differ in weight get `colours` of their own here, from `spare` on.
    pub fn apply(
        &self,
        board: &Board,
        start: &Position,
        colours: &mut [Colour],
        spare: Colour,
    ) -> Result<Cost, InputError> {
        let Self::Weights(weights) = self else { return slides_on(board) };
        weights.check(start)?;
        let tokens = || start.cells().iter().enumerate().filter_map(|(cell, has)| Some((cell, has.label()?)));
        let unnamed = tokens().filter(|&(cell, _)| colours[cell] >= spare);
        let mut spare_weights: Vec<u32> = unnamed.map(|(_, token)| weights.of(token)).collect();
        spare_weights.sort_unstable();
        spare_weights.dedup();
        let mut by_colour = vec![1; spare as usize + spare_weights.len()];
        for (cell, token) in tokens() {
            let weight = weights.of(token);
            if colours[cell] >= spare {
                colours[cell] = spare + spare_weights.partition_point(|&other| other < weight) as Colour;
            }
            by_colour[colours[cell] as usize] = weight;
        }
        Ok(if by_colour.iter().all(|&weight| weight == 1) { Cost::Unit } else { Cost::Weights(by_colour) })
    }

    /// What a `step` costs that has just led to `cells`, after any `last` one. It shares no code with the searches.
    pub fn charge(&self, cells: &[impl Borrow<Content>], last: Option<Move>, step: Move) -> u64 {
        match self {
            Self::Slides => u64::from(!last.is_some_and(|last| is_same_slide(last, step))),
            Self::Weights(weights) => {
                cells[step.to()].borrow().label().map_or(0, |token| weights.of(token).into())
            }
        }
    }
}

/// On a grid, whether the step `next` follows the `last` in the same direction.
pub(super) fn is_same_slide(last: Move, next: Move) -> bool {
    next.to() == last.from() && next.from() as u64 + last.to() as u64 == 2 * last.from() as u64
}

fn slides_on(board: &Board) -> Result<Cost, InputError> {
    let kind = match board.shape() {
        Shape::Grid { columns, .. } => {
            let place = |cell: usize| GridPlace::of(cell, columns);
            return Ok(Cost::Slides((0..board.cells()).map(place).collect()));
        }
        Shape::Torus { .. } => NoGrid::Torus,
        Shape::Knight { .. } => NoGrid::Knight,
        Shape::Ring { .. } => NoGrid::Ring,
        Shape::Line { .. } => NoGrid::Line,
        Shape::Graph => NoGrid::Graph,
    };
    Err(InputError::new(CostFault::SlidesWithoutGrid { kind }))
}
