//! How the time is shared between proving and improving. Amounts are nanoseconds of one core.

/// Until the proof has taken this much, a puzzle may well need no other solution.
pub(super) const HEAD_START: f64 = 4e7;
/// How much dearer each iteration of IDA* is taken to be than the last, and how much cheaper
/// stronger tables may make the whole proof.
const GROWTH: f64 = 6.0;
const TABLES_GAIN: f64 = 1e5;
/// With no time limit, a proof is out of reach if it would take this many times the work so far.
const PATIENCE: f64 = 1000.0;
/// Estimates are rough, so a proof is hopeless only when it is this many times out of reach.
const HOPELESS: f64 = 1e4;
/// Improving gets this much for each unit of proving, where the proof is within reach, out of reach and hopeless.
const HOPEFUL_SHARE: f64 = 0.1;
const DOUBTFUL_SHARE: f64 = 0.5;
const HOPELESS_SHARE: f64 = 8.0;
/// Before a step that would take all the time left, improving gets this share of it; before a
/// smaller step, much less.
const LAST_SHARE: f64 = 0.15;

/// Where the proof stands before its next step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    pub spent: f64,
    pub next: f64,
    /// The iterations after the next that the best solution so far would need.
    pub later: u64,
    /// Whether stronger tables may come to bear.
    pub may_get_cheaper: bool,
    pub left: Option<f64>,
}

/// What improving should get before that step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Share {
    /// The rounds that fit within this much in all.
    Within(f64),
    /// Rounds until it has had this much in all.
    AtLeast(f64),
    TheRest,
}

impl Outlook {
    pub fn share(self) -> Share {
        let proof = self.next * GROWTH.powi(self.later.min(100) as i32)
            / if self.may_get_cheaper { TABLES_GAIN } else { 1.0 };
        let excess = proof / self.left.map_or(PATIENCE * (self.spent + self.next), |left| 3.0 * left);
        let due = if excess > HOPELESS { HOPELESS_SHARE } else { DOUBTFUL_SHARE } * (self.spent + self.next);
        match self.left {
            Some(left) if excess > 1.0 && due + self.next > left => Share::TheRest,
            _ if excess > 1.0 => Share::AtLeast(due),
            Some(left) => Share::Within(
                HOPEFUL_SHARE * self.spent + LAST_SHARE * left * (self.next / left).min(1.0).powi(2),
            ),
            None => Share::Within(HOPEFUL_SHARE * self.spent),
        }
    }

    /// How long the step may run past its estimate before improving must be thought of again.
    pub fn overrun(self) -> f64 {
        match self.share() {
            Share::Within(_) => self.left.map_or(f64::INFINITY, |left| LAST_SHARE * left),
            _ => 0.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn improving_gets_little_where_a_proof_is_in_reach_and_most_where_not() {
        let near = Outlook { spent: 1e9, next: 2e9, later: 1, may_get_cheaper: false, left: None };
        assert_eq!(near.share(), Share::Within(1e8));
        assert_eq!(Outlook { left: Some(8e9), ..near }.share(), Share::Within(1.75e8));
        let far = Outlook { later: 6, ..near };
        assert_eq!(far.share(), Share::AtLeast(1.5e9));
        assert_eq!(Outlook { later: 12, ..near }.share(), Share::AtLeast(2.4e10));
        assert_eq!(Outlook { left: Some(3e9), ..far }.share(), Share::TheRest);
        assert_eq!(Outlook { may_get_cheaper: true, ..far }.share(), Share::Within(1e8));
    }
}
