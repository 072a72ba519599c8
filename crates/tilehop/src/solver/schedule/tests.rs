//! The schedule, case by case. Each case changes a little of one ordinary situation.

use super::ImproverEstimate::{Absent, Ready, Unstarted};
use super::*;

const WEAK: Offer =
    Offer { rank: 0, effort: 1e8, saving: 1.0, peak_bytes: 0.0, is_saved: true, growth: 10.0 };
const STRONG: Offer =
    Offer { rank: 1, effort: 1e9, saving: 1.0, peak_bytes: 0.0, is_saved: true, growth: 10.0 };
const BOUND: Gain = Gain::Bound { spent: 2e6, is_guess: false, growth: 2.45 };

/// A [`Situation`] with the effort of the lead's bound, its other proposals, and one for each other prover.
struct Scene {
    progress: RunProgress,
    tables: TableEstimate,
    is_stream: bool,
    effort: f64,
    own: Vec<(f64, Gain)>,
    others: Vec<(f64, Gain)>,
}

impl Scene {
    /// A lead with tables, whose next step takes 1e7, with no other prover and no limit.
    fn new() -> Self {
        let progress = RunProgress {
            lower_bound: 50,
            upper_bound: None,
            proving: 0.0,
            improver: Absent,
            time: None,
            threads: 1,
            has_tables: true,
            favours_rival: false,
            has_journal: false,
        };
        let tables = TableEstimate {
            spent: 0.0,
            puzzles: 0,
            to_come: 0,
            cells: 16,
            own_table_bytes: None,
            offers: Some([].into()),
        };
        Self { progress, tables, is_stream: false, effort: 1e7, own: Vec::new(), others: Vec::new() }
    }

    fn own(&mut self, effort: f64, gain: Gain) -> &mut Self {
        self.own.push((effort, gain));
        self
    }

    fn other(&mut self, effort: f64, gain: Gain) -> &mut Self {
        self.others.push((effort, gain));
        self
    }

    /// Offers two table sets, after searches that have `spent` so much.
    fn offering(&mut self, spent: f64) -> &mut Self {
        self.tables.offers = Some([WEAK, STRONG].into());
        self.tables.spent = spent;
        self
    }

    /// A proof that has taken 1e9 faces a step of 2e9, and has a solution of `length` moves.
    fn improving(&mut self, length: u64, spent: f64) -> &mut Self {
        self.effort = 2e9;
        self.progress.proving = 1e9;
        self.progress.upper_bound = Some(length);
        self.progress.improver = Ready { spent, next_round: 1e6, is_accurate: true };
        self
    }

    fn timed(&mut self, elapsed: f64, left: f64) -> &mut Self {
        self.progress.time = Some(RunTime { elapsed, left });
        self
    }

    fn with(&mut self, change: impl FnOnce(&mut Self)) -> &mut Self {
        change(self);
        self
    }

    fn action(&self) -> Action {
        let mut agenda = Agenda::default();
        agenda.propose(self.effort, BOUND);
        for &(effort, gain) in &self.own {
            agenda.propose(effort, gain);
        }
        for &(effort, gain) in &self.others {
            agenda.next_prover();
            agenda.propose(effort, gain);
        }
        let Self { progress, is_stream, .. } = *self;
        next(&Situation { progress, agenda: &agenda, tables: self.tables.clone(), is_stream })
    }

    #[track_caller]
    fn turn(&self) -> Turn {
        let Action::Take(turn) = self.action() else { panic!("{:?}", self.action()) };
        turn
    }

    /// That of the lead's bound, which must be the next step.
    #[track_caller]
    fn allowance(&self) -> f64 {
        let turn = self.turn();
        assert_eq!((turn.prover, turn.gain), (0, BOUND));
        turn.allowance
    }
}

fn unknown(spent: f64, share: f64) -> Gain {
    Gain::Unknown { spent, share, is_favourite: true }
}

#[test]
fn the_cheaper_bound_goes_next() {
    assert_eq!(Scene::new().allowance(), f64::INFINITY);
    assert_eq!(Scene::new().other(7e6, BOUND).turn().prover, 1);
    assert_eq!(Scene::new().other(7e6, BOUND).other(6e6, BOUND).turn().prover, 2);
    assert_eq!(Scene::new().other(7e7, BOUND).allowance(), 7e7);
    // The lead has spent twice what the rival would take.
    assert_eq!(Scene::new().with(|now| now.effort = 1e3).other(1e6, BOUND).turn().prover, 1);
}

#[test]
fn an_answer_or_a_set_up_comes_first_but_for_a_solution_in_case_it_is_stopped() {
    assert_eq!(Scene::new().own(1.0, Gain::Setup).other(1e12, Gain::Answer).turn().gain, Gain::Answer);
    let unstarted = |now: &mut Scene| now.progress.improver = Unstarted;
    assert_eq!(Scene::new().with(unstarted).own(1e6, Gain::Setup).turn().gain, Gain::Setup);
    assert_eq!(Scene::new().with(unstarted).own(1e9, Gain::Setup).action(), Action::Construct);
    assert_eq!(Scene::new().with(unstarted).own(1e9, Gain::Answer).turn().gain, Gain::Answer);
    assert_eq!(
        Scene::new().with(unstarted).own(1e9, Gain::Answer).timed(0.0, 1e8).action(),
        Action::Construct
    );
}

#[test]
fn a_chance_is_taken_without_tables_or_before_a_build() {
    assert_eq!(Scene::new().own(1e5, Gain::Chance).turn().gain, BOUND);
    assert_eq!(
        Scene::new().own(1e5, Gain::Chance).with(|now| now.progress.has_tables = false).turn().gain,
        Gain::Chance
    );
    assert_eq!(Scene::new().own(1e5, Gain::Chance).offering(1e9).turn().gain, Gain::Chance);
}

#[test]
fn the_lead_is_sped_up_unless_a_rival_is_cheaper_than_both_that_and_its_step() {
    assert_eq!(Scene::new().own(2e7, Gain::Speed).turn().gain, Gain::Speed);
    assert_eq!(Scene::new().own(2e7, Gain::Speed).other(1e6, BOUND).turn().prover, 1);
    assert_eq!(Scene::new().own(5e5, Gain::Speed).other(1e6, BOUND).turn().gain, Gain::Speed);
    assert_eq!(Scene::new().own(2e7, Gain::Speed).offering(9e7).action(), Action::Build(WEAK));
}

#[test]
fn a_rival_that_has_won_nearby_goes_first() {
    let favoured = |now: &mut Scene| now.progress.favours_rival = true;
    assert_eq!(Scene::new().other(1e9, BOUND).turn().prover, 0);
    assert_eq!(Scene::new().other(1e9, BOUND).with(favoured).turn().prover, 1);
    assert_eq!(Scene::new().with(favoured).turn().prover, 0);
}

#[test]
fn tables_that_will_not_be_saved_wait_longer() {
    let unsaved = |now: &mut Scene| now.tables.offers = Some([Offer { is_saved: false, ..WEAK }].into());
    assert_eq!(Scene::new().offering(9e7).with(unsaved).turn().gain, BOUND);
    assert!(matches!(Scene::new().offering(2e8).with(unsaved).action(), Action::Build(_)));
}

#[test]
fn tables_are_built_once_the_searches_have_taken_as_much() {
    let unplanned = |now: &mut Scene| now.tables.offers = None;
    assert_eq!(Scene::new().with(unplanned).action(), Action::PlanTables);
    assert_eq!(Scene::new().with(unplanned).with(|now| now.tables.cells = 65).allowance(), f64::INFINITY);
    assert_eq!(Scene::new().offering(1e7).allowance(), 9e7);
    assert_eq!(Scene::new().offering(9e7).action(), Action::Build(WEAK));
    assert_eq!(Scene::new().offering(1e9).action(), Action::Build(STRONG));
    assert!(Scene::new().offering(1e7).turn().expects_tables && !Scene::new().turn().expects_tables);
}

#[test]
fn tables_that_save_little_wait_until_that_little_would_pay_for_them() {
    let slight = Offer { saving: 0.2, ..WEAK };
    let offering_that = |now: &mut Scene| now.tables.offers = Some([slight].into());
    assert_eq!(Scene::new().offering(4e8).with(offering_that).turn().gain, BOUND);
    assert_eq!(Scene::new().offering(5e8).with(offering_that).action(), Action::Build(slight));
}

#[test]
fn tables_wait_longer_where_a_rival_is_far_ahead() {
    let behind = |now: &mut Scene| now.effort = 1e12;
    assert_eq!(Scene::new().offering(2e8).with(behind).other(1e7, BOUND).turn().prover, 1);
    assert_eq!(Scene::new().offering(8e8).with(behind).other(1e7, BOUND).action(), Action::Build(WEAK));
}

#[test]
fn one_long_step_justifies_only_the_next_tables() {
    let long = |now: &mut Scene| now.effort = 1e12;
    assert_eq!(Scene::new().offering(0.0).with(long).action(), Action::Build(WEAK));
    assert_eq!(
        Scene::new().offering(0.0).with(long).with(|now| now.progress.proving = 3e8).action(),
        Action::Build(STRONG)
    );
}

#[test]
fn the_first_puzzle_of_a_goal_gets_only_tables_that_its_search_cannot_make() {
    let one_off = |now: &mut Scene| now.tables.own_table_bytes = Some(1e6);
    let small = Offer { effort: 1e7, ..WEAK };
    let offering_small = |now: &mut Scene| now.tables.offers = Some([small, STRONG].into());
    for spent in [1e9, 1e12] {
        let action = Scene::new().offering(spent).with(one_off).with(offering_small).action();
        assert_eq!(action, Action::Build(small));
    }
    let too_large = Offer { peak_bytes: 1e7, ..STRONG };
    let offering_that = |now: &mut Scene| now.tables.offers = Some([too_large].into());
    assert_eq!(Scene::new().offering(1e9).with(one_off).with(offering_that).turn().gain, BOUND);
    assert_eq!(
        Scene::new().offering(1e12).with(one_off).with(offering_that).action(),
        Action::Build(too_large)
    );
}

#[test]
fn the_rest_of_a_batch_earns_tables_and_a_time_limit_forbids_them() {
    let in_batch = |now: &mut Scene| {
        now.tables.puzzles = 8;
        now.tables.to_come = 1 << 20;
    };
    assert_eq!(Scene::new().offering(1e7).with(in_batch).action(), Action::Build(WEAK));
    assert_eq!(Scene::new().offering(2e9).timed(1e9, 1e9).action(), Action::Build(WEAK));
    assert_eq!(
        Scene::new().offering(2e9).timed(1e9, 1e9).with(|now| now.is_stream = true).action(),
        Action::Build(STRONG)
    );
}

#[test]
fn improving_gets_little_where_a_proof_is_within_reach_and_most_where_not() {
    let round = Action::Improve { has_the_rest: false };
    let unstarted = |now: &mut Scene| now.progress.improver = Unstarted;
    assert_eq!(Scene::new().with(unstarted).allowance(), HEAD_START);
    assert_eq!(
        Scene::new().with(unstarted).with(|now| now.progress.proving = HEAD_START).action(),
        Action::Construct
    );
    // Within reach, it gets a tenth.
    assert_eq!(Scene::new().improving(54, 9e7).action(), round);
    assert_eq!(Scene::new().improving(54, 1e8).allowance(), f64::INFINITY);
    // Just out of reach, it gets a little over half, and more the farther off the proof is.
    assert_eq!(Scene::new().improving(61, 2e9).action(), round);
    assert_eq!(Scene::new().improving(61, 2.5e9).allowance(), 8e9);
    assert_eq!(Scene::new().improving(64, 2.5e9).action(), round);
    // Hopeless, or with no time for both, it gets far more.
    assert_eq!(Scene::new().improving(80, 2e10).action(), round);
    assert_eq!(
        Scene::new().improving(64, 1e10).timed(1e9, 3e9).action(),
        Action::Improve { has_the_rest: true }
    );
    // Once it has had its share, a step that fits is taken.
    assert_eq!(Scene::new().improving(64, 3e10).timed(1e9, 3e9).turn().gain, BOUND);
    // A step that is short beside the proving so far does not wait for it.
    assert_eq!(Scene::new().improving(200, 1e8).with(|now| now.effort = 1e6).turn().gain, BOUND);
    // A solution that may be far too long says less about how far off the proof is.
    let inaccurate =
        |now: &mut Scene| now.progress.improver = Ready { spent: 2.5e9, next_round: 1e6, is_accurate: false };
    assert_eq!(Scene::new().improving(64, 0.0).with(inaccurate).turn().gain, BOUND);
    // Under a short time limit, a solution comes before a step that could use it up.
    assert_eq!(Scene::new().with(unstarted).timed(1e6, 4e7).action(), Action::Construct);
    let too_long = |now: &mut Scene| now.progress.lower_bound = 1 << 30;
    assert_eq!(Scene::new().improving(64, 0.0).with(too_long).action(), Action::Stop(Limit::Length));
}

#[test]
fn provers_that_cannot_tell_their_gain_get_their_shares() {
    assert_eq!(Scene::new().other(FIRST_SLICE, unknown(0.0, 1.0)).turn().prover, 1);
    assert_eq!(Scene::new().other(2e6, unknown(2e6, 1.0)).other(1e6, unknown(1e6, 1.0)).turn().prover, 2);
    assert_eq!(Scene::new().other(2e7, unknown(2e7, 1.0)).allowance(), 4e7);
    assert_eq!(Scene::new().other(2e7, unknown(2e7, 16.0)).turn().prover, 1);
    let saved = |now: &mut Scene| now.progress.has_journal = true;
    assert_eq!(Scene::new().other(2e7, unknown(2e7, 16.0)).with(saved).timed(4e7, 4e7).turn().prover, 0);
    // The improver keeps up with a favourite.
    assert_eq!(
        Scene::new().improving(90, 1e9).other(1e9, unknown(1e9, 1.0)).action(),
        Action::Improve { has_the_rest: false }
    );
}
