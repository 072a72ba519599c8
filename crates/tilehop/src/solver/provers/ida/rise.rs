//! How the bound rises from one iteration to the next, which depends on the cost.
//!
//! With the unit cost or slides, each iteration is for the lower bound. With weights there are so many different costs
//! that this would add only a few nodes each time. So an iteration then rules out a range of costs, whose *width* is
//! doubled or halved to keep each iteration a few times as large as the last. A solution that it finds may not be the
//! cheapest, so it goes on with a bound just below that one's cost.

use crate::model::{Cost, Task};
use crate::solver::schedule::USUAL_GROWTH;

/// How many times larger an iteration is than the last with slides, of which a blank on 4x4 has three along a line.
/// With weights the width aims at the same.
const USUAL_COSTED_GROWTH: f64 = 3.0;
/// Observed growth counts up to twice the usual, since the first iterations grow erratically.
const MAX_GROWTH: f64 = 2.0 * USUAL_GROWTH;
/// The width is changed if the growth leaves this range. With less, the early iterations add up; with more, the last
/// one overshoots the cheapest solution by far.
const MIN_WEIGHTED_GROWTH: f64 = 2.0;
const MAX_WEIGHTED_GROWTH: f64 = 6.0;
/// The width stays below this, which is a thousand steps of the heaviest token, and far from overflowing.
const MAX_RISE_WIDTH: u64 = 1 << 40;

pub(super) struct Rise {
    /// The next iteration is for this many costs, from the lower bound on.
    pub width: u64,
    /// Whether the width may change.
    pub is_adaptive: bool,
    pub usual_growth: f64,
}

impl Rise {
    pub fn of(task: Task) -> Self {
        match task.cost {
            Cost::Unit => Self { width: 1, is_adaptive: false, usual_growth: USUAL_GROWTH },
            Cost::Slides(_) => Self { width: 1, is_adaptive: false, usual_growth: USUAL_COSTED_GROWTH },
            Cost::Weights(_) => {
                Self { width: task.lightest_weight(), is_adaptive: true, usual_growth: USUAL_COSTED_GROWTH }
            }
        }
    }

    /// Goes on from a finished iteration, which was so many times larger than the one before, if there was one. Returns
    /// how many times larger the next should be.
    pub fn after_growth(&mut self, growth: Option<f64>) -> f64 {
        let growth = growth.unwrap_or(self.usual_growth);
        if !self.is_adaptive {
            return growth.clamp(1.0, MAX_GROWTH);
        }
        self.width = match growth {
            ..MIN_WEIGHTED_GROWTH => self.width.saturating_mul(2).min(MAX_RISE_WIDTH),
            MAX_WEIGHTED_GROWTH.. => self.width.div_ceil(2),
            _ => self.width,
        };
        self.usual_growth
    }
}
