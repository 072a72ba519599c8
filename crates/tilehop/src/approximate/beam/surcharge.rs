//! What a step adds to a beam's score for its cost. The steps to a layer are equally many, so with the unit cost
//! nothing is needed; with another, positions that were dearer to reach must score worse.

use super::move_tree::BeamStep;
use crate::model::GridPlace;
use crate::model::{Colour, Cost, Task};

/// What a slide adds, and what a step of the mean weight does. Each lies between the two best of several that were
/// tried on random boards of 5x5 to 20x20. Three times as much makes the beam lose its way.
const SLIDE_SURCHARGE: i32 = 640;
const STEP_SURCHARGE: f64 = 96.0;

/// A task's cost on one subtask.
pub enum Surcharge {
    None,
    /// The row and the column of each cell.
    Slides(Vec<GridPlace>),
    /// How much more than the mean one step of each token adds.
    Weights(Vec<i32>),
}

impl Surcharge {
    /// The subtask has these `cells` of `task`, whose tokens have these `colours`.
    pub fn new(task: Task, cells: &[usize], colours: &[Colour]) -> Self {
        match task.cost {
            Cost::Unit => Self::None,
            Cost::Slides(places) => Self::Slides(cells.iter().map(|&cell| places[cell]).collect()),
            Cost::Weights(_) => {
                let weights = || colours.iter().map(|&colour| task.cost.weight(colour) as f64);
                let mean = weights().sum::<f64>() / colours.len() as f64;
                Self::Weights(
                    weights().map(|weight| (STEP_SURCHARGE * (weight / mean - 1.0)) as i32).collect(),
                )
            }
        }
    }

    /// That of a `step` of `token`, after the `last` one. Any step that takes the token no
    /// `farther` from its target must be made anyway, so only a detour shows its weight.
    #[inline(always)]
    pub fn of(&self, last: BeamStep, step: BeamStep, token: u8, farther: i8) -> i32 {
        match self {
            Self::None => 0,
            Self::Slides(places) => {
                let is_in_line = places[usize::from(last.to)].is_in_line_with(places[usize::from(step.from)]);
                let continues = (step.to == last.from) & (last.from != last.to) & is_in_line;
                i32::from(!continues) * SLIDE_SURCHARGE
            }
            Self::Weights(more) => more[usize::from(token)] * (1 + i32::from(farther)),
        }
    }
}
