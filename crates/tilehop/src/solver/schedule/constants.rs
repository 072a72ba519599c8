//! The constants of the schedule, each with its reason. Most were set by judgement, and checked on the benchmarks of
//! docs/performance.md. None can make an answer wrong, but most move the node signature. A prover keeps its own constants.

// Provers

/// How many times larger an iteration of IDA* usually is than the last. The 4x4 and 5x5 trees branch 2.13 and 2.37 times
/// a move (Korf, Reid and Edelkamp), and their bounds rise by 2.
pub const USUAL_GROWTH: f64 = 6.0;
/// Where the bound rises by 1, or the cost is another, a tree grows about that much in two moves too.
pub const MOVES_PER_USUAL_GROWTH: u64 = 2;
/// A step may run this many times longer than expected before it gives way to something cheaper. That is well above the
/// usual error of the estimate, since the work of an abandoned iteration is lost.
pub const MAX_OVERRUN: f64 = 4.0;
/// Provers that get a share wait until the lead takes this effort, which is also their first slice. The lead alone proves
/// an easy puzzle in less.
pub const FIRST_SLICE: f64 = 2e5;
/// With a journal and a time limit, each of them gets at most this share of the time, so that half is left.
pub const MAX_SHARE_OF_SAVED_RUN: f64 = 0.25;
/// A solution is constructed before a set-up of more effort than this, which alone would use up the head start.
pub const LONG_SETUP: f64 = 2.0 * HEAD_START;

// Tables

/// Choosing the patterns for a goal takes this effort, and this for each cube of the cells, since the planner grows a
/// partition from every cell.
pub const PLANNING_EFFORT: f64 = 1e6;
pub const PLANNING_PER_CUBED_CELL: f64 = 100.0;
/// In a batch, the effort so far counts up to this many times towards stronger tables. A few puzzles take most of the
/// time, so the first ones are a poor sample. Waiting for a tenth of a build's effort loses little, however long the batch is.
pub const MAX_FORESIGHT: f64 = 10.0;
/// The next step alone justifies a build of at most this many times the effort so far, unless none is cheaper. Each set takes
/// about ten times the last, so going by all of them loses little.
pub const MAX_LEAP: f64 = 4.0;
/// For a goal that is seen for the first time, a build of more than this effort waits this many times longer. Partitions that are made
/// for the one puzzle take its place until then, and gain more.
pub const MAX_ONE_OFF_EFFORT: f64 = 5e7;
pub const ONE_OFF_DELAY: f64 = 16.0;
/// A set that is too large to be saved unasked waits this many times longer, since no later run gains from it.
pub const UNSAVED_DELAY: f64 = 2.0;
/// Stronger tables divide the lead's effort by about this. Where a rival is ahead by more, they wait so many times longer, up to the second figure.
pub const USUAL_TABLES_GAIN: f64 = 10.0;
pub const MAX_DELAY_BESIDE_RIVAL: f64 = 8.0;
/// A build must fit in this share of the time left, since its estimate is rough and a search must follow it.
/// In WebAssembly a build takes longer than its estimate, most of all on a phone, and one that overruns leaves no time to
/// improve the solution. The share there suits 5x5 boards on a machine that is two to four times slower than a desktop.
pub const MAX_BUILD_SHARE: f64 = if cfg!(target_family = "wasm") { 0.25 } else { 0.7 };

// Improving the best solution

/// Until the proof has taken this effort, no other solution is made. With tables, most 4x4 proofs take less.
pub const HEAD_START: f64 = 4e7;
/// The head start also ends before a step that would go beyond this share of the time limit, so that a very short one still gives
/// a good solution.
pub const HEAD_START_TIME_SHARE: f64 = 0.2;
/// Where the improver may stay far from the best, a shortest solution is expected in the middle of the gap between the bounds.
pub const GAP_PER_EXPECTED_MOVE: u64 = 2;
/// Tables that take n times the effort so far may divide a proof's effort by n to this power. It is generous, so that a proof is
/// not given up before its tables have had their turn.
pub const FUTURE_TABLES_EXPONENT: f64 = 1.1;
/// The first tables may divide it by this besides.
pub const FIRST_TABLES_GAIN: f64 = 100.0;
/// No more iterations than this count towards a proof's effort, which then stays a finite `f64`.
pub const MAX_COUNTED_ITERATIONS: u64 = 100;
/// A proof is *within reach* if it should take at most this many times the time left, or with no time limit, this
/// many times its effort so far. The last iteration usually ends early.
pub const REACH_OF_TIME_LEFT: f64 = 3.0;
pub const REACH_OF_EFFORT_SO_FAR: f64 = 1000.0;
/// What improving gets for each unit of proving: where the proof is within reach, where it is just out of reach, and at the most.
/// In between, the share grows as the square root of how many times out of reach it is. So a proof is slowed by a tenth, and
/// one that is 250 times out of reach, which is more than the error of the estimates, keeps a ninth of the time for its lower bound.
pub const HOPEFUL_SHARE: f64 = 0.1;
pub const DOUBTFUL_SHARE: f64 = 0.5;
pub const HOPELESS_SHARE: f64 = 8.0;
/// The proving so far counts towards that as at most this many times the next step. So the short steps after a build, which bring
/// what the build was for, do not wait for the improver.
pub const MAX_STEPS_OF_PROVING: f64 = 4.0;
/// What it gets while a favourite is at work. The proof ends when the two bounds meet, and either may be the one that is off.
pub const SHARE_BESIDE_FAVOURITE: f64 = 1.0;
/// Before a step that would take all the time left, improving gets this share of it, and before a smaller step much
/// less. That is enough for a good solution if the step does not finish.
pub const LAST_SHARE: f64 = 0.15;
/// With no time limit, a proof that runs out of memory counts as facing a step of this effort. Improving
/// then gets from a fraction of a second to a few seconds.
pub const EFFORT_AFTER_MEMORY_LIMIT: f64 = 5e8;
