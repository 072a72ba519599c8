//! The schedule, case by case. Each case changes a few estimates of one ordinary state.

use super::ImproverEstimate::{Absent, Ready, Unstarted};
use super::*;

const WEAK: Offer = Offer { spec: 0, cost: 1e8, peak_bytes: 0.0, growth: 10.0 };
const STRONG: Offer = Offer { spec: 1, cost: 1e9, peak_bytes: 0.0, growth: 10.0 };

/// A search with tables whose next iteration costs 1e7, with no other method and no limit.
fn ordinary() -> Estimates {
    let (lower_bound, improver, time) = (50, Absent, None);
    Estimates {
        progress: RunProgress {
            lower_bound,
            upper_bound: None,
            bound_step: 2,
            proving: 0.0,
            improver,
            time,
            threads: 1,
            has_journal: false,
            groups: None,
            astar: None,
        },
        ida: IdaEstimate {
            has_tables: true,
            nodes: 1e5,
            node_cost: 100.0,
            shared_node_cost: 100.0,
            spent: 2e6,
            has_iterated: true,
            approach: Some((1e12, u64::MAX)),
            ..IdaEstimate::default()
        },
        bidirectional: BidirectionalEstimate::Over,
        tables: TableEstimate { spent: 0.0, puzzles: 0, to_come: 0, cells: 16, offers: Some([].into()) },
        saved_pruning: None,
        is_saved_at_other_end: false,
        is_stream: false,
    }
}

/// Offers two table sets, after searches that have cost `spent` and a probe.
fn offer(now: &mut Estimates, spent: f64) {
    (now.tables.offers, now.tables.spent, now.ida.has_just_probed) =
        (Some([WEAK, STRONG].into()), spent, true);
}

/// A proof that has cost 1e9 faces an iteration of 2e9, and has a solution of `length` moves.
fn improving(now: &mut Estimates, length: u64, spent: f64) {
    (now.progress.proving, now.ida.nodes, now.progress.upper_bound) = (1e9, 2e7, Some(length));
    now.progress.improver = Ready { spent, next_round: 1e6 };
}

fn running(next_layer: f64, positions: Option<f64>) -> BidirectionalEstimate {
    BidirectionalEstimate::Running { nodes: 0, next_layer, positions }
}

fn iterate(max_nodes: u64) -> Action {
    Action::Iterate { max_nodes, by_subtrees: false, is_last: false }
}

type Case = (&'static str, fn(&mut Estimates), Action);

fn assert_cases(cases: &[Case]) {
    for (name, change, expected) in cases {
        let mut now = ordinary();
        change(&mut now);
        assert_eq!(next(&now), *expected, "{name}");
    }
}

#[test]
fn the_cheaper_search_goes_next() {
    fn unstarted(losses: u32) -> BidirectionalEstimate {
        BidirectionalEstimate::Unstarted { arrangements: 1e13, losses }
    }
    assert_cases(&[
        ("nothing else can", |_| (), iterate(u64::MAX)),
        (
            "the bounds are one iteration apart",
            |now| now.progress.upper_bound = Some(52),
            Action::Iterate { max_nodes: u64::MAX, by_subtrees: false, is_last: true },
        ),
        ("no tables", |now| now.ida.has_tables = false, Action::Probe { max_nodes: 7000 }),
        (
            "no tables, and probed",
            |now| (now.ida.has_tables, now.ida.probed_bound) = (false, Some(50)),
            iterate(u64::MAX),
        ),
        ("IDA* has cost a set-up", |now| now.bidirectional = unstarted(0), Action::StartBidirectional),
        ("it keeps losing", |now| now.bidirectional = unstarted(10), iterate(4_096_000)),
        ("its layers are small", |now| now.bidirectional = running(100.0, None), Action::ExtendBidirectional),
        ("it is cheaper", |now| now.bidirectional = running(1e5, Some(1e5)), Action::ExtendBidirectional),
        ("it is dearer", |now| now.bidirectional = running(1e5, Some(1e6)), iterate(700_000)),
        ("it would not fit", |now| now.bidirectional = running(1e5, None), iterate(u64::MAX)),
    ]);
}

#[test]
fn tables_are_built_once_the_searches_have_cost_as_much() {
    fn limited(now: &mut Estimates, is_stream: bool) {
        offer(now, 2e9);
        (now.progress.time, now.is_stream) = (Some((1e9, 1e9)), is_stream);
    }
    assert_cases(&[
        ("unplanned", |now| now.tables.offers = None, Action::PlanTables),
        ("too large to plan", |now| (now.tables.offers, now.tables.cells) = (None, 65), iterate(u64::MAX)),
        ("not yet", |now| offer(now, 1e7), iterate(900_000)),
        ("the weak set", |now| offer(now, 9e7), Action::Build(WEAK)),
        ("the strongest that is earned", |now| offer(now, 1e9), Action::Build(STRONG)),
        (
            "a probe comes first",
            |now| {
                offer(now, 1e9);
                now.ida.has_just_probed = false
            },
            Action::Probe { max_nodes: 7000 },
        ),
        (
            "the rest of a batch earns one",
            |now| {
                offer(now, 1e6);
                (now.tables.puzzles, now.tables.to_come) = (8, 1 << 20)
            },
            Action::Build(WEAK),
        ),
        ("no time for the strong set", |now| limited(now, false), Action::Build(WEAK)),
        ("later puzzles gain from it", |now| limited(now, true), Action::Build(STRONG)),
    ]);
}

#[test]
fn an_approach_is_chosen_once_the_search_is_long_and_again_when_it_is_far_longer() {
    /// The iteration makes the effort that is due a whole number.
    fn facing(now: &mut Estimates, effort: f64, approach: Option<(f64, u64)>) {
        (now.ida.spent, now.ida.nodes, now.ida.approach) = (0.0, effort / APPROACH_SHARE / 100.0, approach);
    }
    let choose = |effort: f64| Action::ChooseApproach { effort };
    assert_cases(&[
        ("a short iteration", |now| facing(now, 1e6, None), iterate(u64::MAX)),
        ("a long one", |now| facing(now, 3e8, None), choose(3e8)),
        ("the last choice had nearly as much", |now| facing(now, 3e8, Some((1e8, 50))), iterate(u64::MAX)),
        ("it had far less", |now| facing(now, 3e9, Some((1e8, 50))), choose(3e9)),
        ("its sample ends here", |now| facing(now, 3e8, Some((1e8, 48))), choose(3e8)),
        (
            "time is short",
            |now| {
                facing(now, 3e10, None);
                now.progress.time = Some((0.0, 4e9))
            },
            choose(1e9),
        ),
        (
            "saved subtrees begin at the goal",
            |now| (now.ida.approach, now.is_saved_at_other_end) = (None, true),
            choose(MIN_APPROACH_COST),
        ),
    ]);
}

#[test]
fn improving_gets_little_where_a_proof_is_within_reach_and_most_where_not() {
    let (round, the_rest) = (Action::Improve { has_the_rest: false }, Action::Improve { has_the_rest: true });
    assert_cases(&[
        ("the proof has a head start", |now| now.progress.improver = Unstarted, iterate(400_000)),
        (
            "it has ended",
            |now| (now.progress.improver, now.progress.proving) = (Unstarted, 4e7),
            Action::Construct,
        ),
        ("within reach", |now| improving(now, 54, 9e7), round),
        ("within reach, and a tenth is spent", |now| improving(now, 54, 1e8), iterate(u64::MAX)),
        ("out of reach", |now| improving(now, 64, 1.4e9), round),
        ("out of reach, and half is spent", |now| improving(now, 64, 1.5e9), iterate(80_000_000)),
        ("hopeless", |now| improving(now, 80, 2e10), round),
        (
            "no time for both",
            |now| {
                improving(now, 64, 1e10);
                now.progress.time = Some((1e9, 3e9))
            },
            the_rest,
        ),
        (
            "too long to hold",
            |now| {
                improving(now, 64, 0.0);
                now.progress.lower_bound = 1 << 30
            },
            Action::Stop(Limit::Length),
        ),
    ]);
}

#[test]
fn a_journal_takes_long_iterations_by_subtrees() {
    let by_subtrees = Action::Iterate { max_nodes: u64::MAX, by_subtrees: true, is_last: false };
    assert_cases(&[
        ("short", |now| now.progress.has_journal = true, iterate(1_000_000)),
        ("long", |now| (now.progress.has_journal, now.ida.nodes) = (true, 3e6), by_subtrees),
        (
            "already split",
            |now| (now.progress.has_journal, now.saved_pruning) = (true, Some(Pruning::Plain)),
            by_subtrees,
        ),
    ]);
}

#[test]
fn the_methods_for_open_boards_get_their_shares() {
    fn slice(method: OpenMethod, effort: f64) -> Action {
        Action::Slice { method, effort }
    }
    assert_cases(&[
        ("the first slice", |now| now.progress.astar = Some(0.0), slice(OpenMethod::AStar, OPEN_SETUP)),
        (
            "the one that is behind",
            |now| (now.progress.astar, now.progress.groups) = (Some(2e6), Some(1e6)),
            slice(OpenMethod::Groups, 1e6),
        ),
        ("IDA* gets a short turn", |now| now.progress.astar = Some(2e7), iterate(400_000)),
        (
            "a board without tables",
            |now| (now.progress.astar, now.tables.cells) = (Some(2e7), 100),
            slice(OpenMethod::AStar, 2e7),
        ),
        (
            "improving keeps up",
            |now| {
                improving(now, 90, 1e9);
                now.progress.astar = Some(1e9);
            },
            Action::Improve { has_the_rest: false },
        ),
    ]);
}
