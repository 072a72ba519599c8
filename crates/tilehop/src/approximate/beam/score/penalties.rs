//! The terms of the score for each token's distance from its target, and for the blank's.

use super::weights::{ScoreWeights, Term};
use crate::model::{BLANK, FAR, Task};

/// The remoteness of the farthest cell. It is a power of two, so that dividing by it is cheap.
const FULL_REMOTENESS: i32 = 256;
/// The next three constants only scale the terms, and the weights were fitted with them. A board whose farthest
/// cell is `USUAL_RADIUS` steps from the blank's goal has a smallness of 1.
const DISTANCE_SCALE: f32 = 0.3;
const USUAL_RADIUS: f32 = 10.0;
const MAX_SMALLNESS: f32 = 2.0;
/// Four penalties of this size still fit an `i32`, which matters on a very long board.
const MAX_PENALTY: f32 = 5e8;

/// The terms of each field of [`Penalties`], in order.
pub type PenaltyTerms = [[Term; 4]; 3];

/// What the score needs to know about the goal.
pub struct GoalInfo {
    /// Where the blank must end, if there is only one and the goal places it.
    pub blank_target: Option<usize>,
    /// How far each cell is from a blank's goal, up to about [`FULL_REMOTENESS`].
    pub remoteness: Vec<i32>,
    /// This is less on a larger board, where a long distance is less unusual.
    smallness: f32,
}

impl GoalInfo {
    /// `emphasis` is about 1, and says how strongly tokens with remote targets are preferred.
    pub fn new(task: Task, emphasis: f32) -> Self {
        let root = task.goal.iter().rposition(|&colour| colour == BLANK);
        let blank_target = root.filter(|_| task.blanks().count() == 1);
        let from_root = root.map_or(vec![0; task.cells()], |root| task.graph.distances([root]));
        let from_root = from_root.iter().map(|&distance| if distance == FAR { 0.0 } else { distance as f32 });
        let radius = from_root.clone().fold(1.0, f32::max);
        let remoteness = from_root.map(|steps| (steps / radius * emphasis * FULL_REMOTENESS as f32) as i32);
        Self {
            blank_target,
            remoteness: remoteness.collect(),
            smallness: (USUAL_RADIUS / radius).min(MAX_SMALLNESS),
        }
    }

    /// Returns the terms for a distance of so many `steps`, whose straight-line `length` is given. Distances of
    /// one `class`, below 64, share a correction. The weights begin at `first`.
    pub fn terms(&self, first: usize, steps: f32, length: f32, class: usize) -> PenaltyTerms {
        let linear = DISTANCE_SCALE * steps;
        let steep = DISTANCE_SCALE * length * length.sqrt();
        let own = |table: usize| (first + 5 + 64 * table + class, 1.0);
        let none = (first, 0.0);
        [
            [(first, linear), (first + 1, steep), (first + 3, steep * self.smallness.sqrt()), own(0)],
            [(first + 2, steep * self.smallness), own(1), none, none],
            [(first + 4, linear), own(2), none, none],
        ]
    }

    /// Lists the terms of a token, given its entry among a subtask's targets, or of the blank, which has no entry.
    #[cfg(any(test, feature = "unstable-fit"))]
    pub fn list(&self, target: Option<&Option<u16>>, terms_to: impl Fn(usize) -> PenaltyTerms) -> Vec<Term> {
        let token_symbols = |target: usize| {
            let [token, remote, _] = terms_to(target);
            let share = self.remoteness[target] as f32;
            [token, remote.map(|(weight, factor)| (weight, factor * share / FULL_REMOTENESS as f32))].concat()
        };
        match target {
            Some(target) => target.map_or(Vec::new(), |target| token_symbols(target.into())),
            None => self.blank_target.map_or(Vec::new(), |target| terms_to(target)[2].into()),
        }
    }
}

/// The penalty for one distance: to a token, to it besides if its target is the remotest, and to the blank.
#[derive(Clone, Copy, Default)]
pub struct Penalties {
    token: i32,
    remote: i32,
    pub blank: i32,
}

impl Penalties {
    pub fn new(weights: &ScoreWeights, terms: PenaltyTerms) -> Self {
        let penalty = |terms| weights.sum(terms).clamp(-MAX_PENALTY, MAX_PENALTY) as i32;
        let [token, remote, blank] = terms.map(penalty);
        Self { token, remote, blank }
    }

    #[inline(always)]
    pub fn of_token(self, remoteness: i32) -> i32 {
        self.token + (i64::from(self.remote) * i64::from(remoteness) / i64::from(FULL_REMOTENESS)) as i32
    }
}
