//! Every constant of the [`schedule`](super::schedule). A *cost* is an estimate in nanoseconds of one core, never
//! a reading of the clock, so a run on one thread with no time limit does the same thing every time.
//!
//! Each constant gives its source: *derived* from something else, or *chosen* by judgement. None can
//! make an answer wrong, but most move the node signature and the benchmarks of docs/performance.md. Each form of
//! IDA* gives the cost of its own nodes, and each table that of its build.

// IDA*

/// How many times larger an iteration is than the last, until two have run. Derived: the 4x4 and 5x5 trees branch
/// 2.13 and 2.37 times a move (Korf, Reid and Edelkamp), and their bounds rise by 2.
pub const USUAL_GROWTH: f64 = 6.0;
/// Observed growth counts up to this. Chosen: twice the usual, since the first iterations grow erratically.
pub const MAX_GROWTH: f64 = 2.0 * USUAL_GROWTH;
/// Stronger tables are expected to divide an iteration's nodes by this. Chosen: about one iteration's growth.
pub const UPGRADE_GAIN: f64 = 5.0;
/// Starting an iteration costs as much as this many nodes. Chosen: so that empty iterations are not free.
pub const ITERATION_SETUP_NODES: f64 = 10.0;
/// The cost, for each cell, of setting up a tree. Chosen: so that a batch of easy puzzles still gets tables.
pub const TREE_SETUP_PER_CELL: f64 = 200.0;
/// An iteration may run this many times longer than expected before it gives way to something cheaper. Chosen:
/// well above the usual error of the estimate, since the work of an abandoned iteration is lost.
pub const MAX_OVERRUN: f64 = 4.0;
/// A probe gets this share of IDA*'s cost so far. Chosen: the last iteration often ends that early.
pub const PROBE_SHARE: f64 = 0.35;
/// With a journal, an iteration that costs more goes by subtrees. Chosen: the first that does has no order
/// for its subtrees, so it must be short.
pub const LONG_ITERATION: f64 = 5e7;

// Sampling

/// Choosing an approach gets this share of IDA*'s cost so far and of its next iteration. Chosen: it usually divides
/// the cost of that iteration, and of all later ones, by more than two.
pub const APPROACH_SHARE: f64 = 0.3;
/// It gets no more than this share of the time left. Chosen: most must be left for the search that it plans.
pub const APPROACH_SHARE_OF_TIME_LEFT: f64 = 0.25;
/// It waits until it can have this cost. Chosen: about what listing a catalogue takes.
pub const MIN_APPROACH_COST: f64 = 2e7;
/// It is done again once it can have this many times as much. Chosen: so that all the earlier ones cost little.
pub const APPROACH_GROWTH: f64 = 12.0;
/// A sample reaches at most this many moves beyond the lower bound. Chosen: it then still counts the next iteration well.
pub const SAMPLED_MOVES: u64 = 8;
/// In an estimate of a proof's time, tables of n times the bytes divide the nodes by n to this power. Chosen: the
/// 5x5 tables for 8 GiB have some 20 times the bytes of those of 6 tokens, and leave a third of the nodes or fewer.
pub const GAIN_PER_BYTES_EXPONENT: f64 = 0.4;
/// That estimate trusts the costs as much as timing this much of them. Chosen: about a tenth of a second.
pub const UNTIMED_COST: f64 = 1e8;

// Bidirectional search

/// The cost of storing one position, and the children that are generated for it. Chosen: about one cache miss,
/// and the moves of a blank on a grid.
pub const POSITION_COST: f64 = 70.0;
pub const CHILDREN_PER_POSITION: f64 = 3.0;
/// The cost of setting the search up. Chosen: an easy puzzle is proven by IDA* alone in less.
pub const BIDIRECTIONAL_SETUP: f64 = 2e5;
/// That cost doubles with each puzzle in a row on which the search lost to IDA*, up to this many times. Chosen:
/// a batch then stops paying for it, but a puzzle that takes 0.2 s still tries it.
pub const MAX_SETUP_DOUBLINGS: u32 = 10;
/// Its first layers are made just to learn how fast they grow, while each costs at most this share of IDA* and
/// holds at most this many positions. Chosen: too little to notice where IDA* wins.
pub const SAMPLING_SHARE: f64 = 0.03;
pub const MAX_SAMPLED_LAYER: f64 = 1e5;
/// Those layers may generate this many nodes in all. Derived: a few layers of the largest size.
pub const MAX_SAMPLED_NODES: f64 = 4.0 * MAX_SAMPLED_LAYER;

// Open boards

/// A direct method should cost no more than this for each cell and edge, times the square root of the cells. Chosen:
/// twice what the matching takes on a half-full grid, where it needs about as many passes as the grid has rows.
pub const DIRECT_COST: f64 = 50.0;
/// A* and the groups wait until IDA* costs this, which is also their first slice. Chosen: as for the bidirectional search.
pub const OPEN_SETUP: f64 = BIDIRECTIONAL_SETUP;
/// What each of them gets for each unit of IDA*, on a board that is too large for tables and on one that is not.
/// Chosen: without tables IDA* seldom wins there, and with them it often does.
pub const OPEN_SHARE: f64 = 16.0;
pub const OPEN_SHARE_BESIDE_TABLES: f64 = 1.0;
/// With a journal and a time limit, each gets at most this share of the time. Chosen: half is then left.
pub const OPEN_SHARE_OF_SAVED_RUN: f64 = 0.25;
/// What improving gets for each unit of proving meanwhile. Chosen: the proof ends when the two bounds meet, and
/// either may be the one that is off.
pub const IMPROVING_SHARE_WHEN_OPEN: f64 = 1.0;

// Weights and slides

/// How many times larger an iteration should be than the last. Derived: a blank on 4x4 has three slides along a line.
pub const USUAL_COSTED_GROWTH: f64 = 3.0;
/// With weights, the rise of the bound is changed if the growth leaves this range. Chosen: with less, the early
/// iterations add up; with more, the last one overshoots the cheapest solution by far.
pub const MIN_COSTED_GROWTH: f64 = 2.0;
pub const MAX_COSTED_GROWTH: f64 = 6.0;
/// The rise stays below this. Derived: it is a thousand steps of the heaviest token, and far from overflowing.
pub const MAX_RISE: u64 = 1 << 40;
/// In a batch, the cost so far counts up to this many times towards stronger tables. Chosen: a few puzzles take most of
/// the time, so the first ones are a poor sample.
pub const MAX_COSTED_FORESIGHT: f64 = 5.0;
/// An iteration that costs more goes by subtrees, and so on all threads. Chosen: splitting one takes up to a millisecond.
pub const MAX_UNSPLIT_COST: f64 = 5e6;
/// A* gets as much as IDA*, but only this share of it where there are tables, and more arrangements than this.
/// Chosen: it then wins only if IDA* goes round in circles.
pub const ASTAR_SHARE_BESIDE_TABLES: f64 = 0.02;
pub const MAX_STORED_ARRANGEMENTS: f64 = 1e7;

// Tables

/// Choosing the patterns for a goal costs this, and this for each cube of the cells. Chosen to follow the planner,
/// which grows a partition from every cell.
pub const PLANNING_COST: f64 = 1e6;
pub const PLANNING_PER_CUBED_CELL: f64 = 100.0;
/// The rest of a batch is judged by its first puzzles, once there are this many. Chosen: costs vary widely.
pub const MIN_SAMPLE_PUZZLES: u64 = 8;
/// After n puzzles in a row of one board and goal, at most this times n squared more are expected. Chosen: a long
/// batch is believed after a few dozen.
pub const TO_COME_PER_SQUARED_STREAK: u64 = 16;
/// At most this many puzzles of a batch are searched together. Chosen: many times those that are under way at once.
pub const MAX_TOGETHER: u64 = 256;
/// Stronger tables are expected to save this share of the rest of a batch. Chosen: they usually save more.
pub const BATCH_SAVING: f64 = 0.5;
/// A build must fit in this share of the time left. Chosen: its estimate is rough, and a search must follow it.
/// In WebAssembly a build takes longer than its cost, most of all on a phone, and one that overruns leaves no time to
/// improve the solution. The share there was chosen on 5x5 boards, with a clock that ran two and four times too fast.
pub const MAX_BUILD_SHARE: f64 = if cfg!(target_family = "wasm") { 0.25 } else { 0.7 };

// Improving the best solution

/// Until the proof has cost this, no other solution is made. Chosen: with tables, most 4x4 proofs take less.
pub const HEAD_START: f64 = 4e7;
/// The head start also ends once the time left is under this many times that elapsed. Chosen: so that a very short
/// time limit still gives a solution.
pub const HEAD_START_TIME_RATIO: f64 = 4.0;
/// Tables that are yet to be built may divide a proof's cost by this. Chosen: generous, so that a proof is not
/// given up before its tables have had their turn.
pub const FUTURE_TABLES_GAIN: f64 = 1e5;
/// No more iterations than this count towards a proof's cost. Derived: the cost then stays a finite `f64`.
pub const MAX_COUNTED_ITERATIONS: u64 = 100;
/// A proof is *within reach* if it should cost at most this many times the time left, or with no time limit, this
/// many times its cost so far. Chosen: the last iteration usually ends early.
pub const REACH_OF_TIME_LEFT: f64 = 3.0;
pub const REACH_OF_COST_SO_FAR: f64 = 1000.0;
/// It is *hopeless* if it is this many times out of reach. Chosen: more than the error of the estimates.
pub const HOPELESS_EXCESS: f64 = 1e4;
/// What improving gets for each unit of proving, where the proof is within reach, out of reach and hopeless.
/// Chosen: a proof is slowed by a tenth, and a hopeless one keeps a ninth of the time for its lower bound.
pub const HOPEFUL_SHARE: f64 = 0.1;
pub const DOUBTFUL_SHARE: f64 = 0.5;
pub const HOPELESS_SHARE: f64 = 8.0;
/// Before a step that would take all the time left, improving gets this share of it, and before a smaller step much
/// less. Chosen: enough for a good solution if the step does not finish.
pub const LAST_SHARE: f64 = 0.15;
/// With no time limit, a proof that runs out of memory counts as facing a step of this cost. Chosen: improving
/// then gets from a fraction of a second to a few seconds.
pub const COST_AFTER_MEMORY_LIMIT: f64 = 5e8;
