//! What the provers tell the schedule, and what it tells the one whose turn it is.

/// What a step would bring. The schedule has a rule for each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gain {
    /// The step is sure to lead to the answer, so nothing else is tried.
    Answer,
    /// The prover must take it before it can say more.
    Setup,
    /// It raises the lower bound, or finds a shortest solution. The prover has `spent` so much on such steps. The
    /// effort `is_guess` while its tables are untried, or it is to make stronger ones. Each further move of the bound
    /// multiplies the effort by the `growth`.
    Bound { spent: f64, is_guess: bool, growth: f64 },
    /// The prover cannot tell. It gets so large a `share` of the lead's effort, of which it has `spent` so much. If it
    /// `is_favourite`, it is likelier than the lead to end the run. It has no turn until the lead has had a
    /// [`FIRST_SLICE`](super::FIRST_SLICE), so an easy puzzle never gives it one.
    Unknown { spent: f64, share: f64, is_favourite: bool },
    /// It may find a shortest solution early, which would spare a build of tables.
    Chance,
    /// It makes the prover's later steps cheaper.
    Speed,
}

impl Gain {
    /// Whether the step searches, rather than prepares a search or reads an answer off.
    pub fn is_search(self) -> bool {
        matches!(self, Self::Bound { .. } | Self::Unknown { .. } | Self::Chance)
    }
}

/// A step that a prover could take next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Proposal {
    /// Its place in the list of provers.
    pub prover: usize,
    pub effort: f64,
    pub gain: Gain,
}

/// A step that a prover is to take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub prover: usize,
    /// What it has proposed.
    pub effort: f64,
    pub gain: Gain,
    /// A step that turns out to take more should give way after this much effort.
    pub allowance: f64,
    /// Whether stronger tables are to come, in this run or in a later one that goes on from its journal.
    pub expects_tables: bool,
}

impl Proposal {
    pub fn turn(self) -> Turn {
        let Self { prover, effort, gain } = self;
        Turn { prover, effort, gain, allowance: effort, expects_tables: true }
    }
}

/// The proposals of all the provers, in the order of their list. The first prover to make one is the *lead*.
#[derive(Debug, Default)]
pub struct Agenda {
    proposals: Vec<Proposal>,
    /// The prover that is proposing.
    prover: usize,
}

impl Agenda {
    /// Says that the prover could take a step of about this `effort`. It may propose several, with different gains.
    pub fn propose(&mut self, effort: f64, gain: Gain) {
        self.proposals.push(Proposal { prover: self.prover, effort, gain });
    }

    /// The effort of the first prover that offers a bound, up to and with that step. The others keep pace with it.
    pub fn pace(&self) -> f64 {
        let pace = |proposal: &Proposal| match proposal.gain {
            Gain::Bound { spent, .. } => Some(spent + proposal.effort),
            _ => None,
        };
        self.proposals.iter().find_map(pace).unwrap_or(0.0)
    }

    pub fn lead_prover(&self) -> Option<usize> {
        self.proposals.first().map(|proposal| proposal.prover)
    }

    pub fn next_prover(&mut self) {
        self.prover += 1;
    }

    pub fn clear(&mut self) {
        self.proposals.clear();
        self.prover = 0;
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Proposal> {
        self.proposals.iter().copied()
    }

    pub(super) fn first(&self, gain: Gain) -> Option<Proposal> {
        self.iter().find(|proposal| proposal.gain == gain)
    }

    pub(super) fn has_favourite(&self) -> bool {
        self.iter().any(|proposal| matches!(proposal.gain, Gain::Unknown { is_favourite: true, .. }))
    }
}
