//! One round of shortening: the ending, and then passes in which all threads solve every window again.

use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use super::ending;
use super::split::WindowSplitter;
use crate::approximate::beam::{
    Beam, BeamLimits, NODE_EFFORT, NodeQuota, ScoreWeights, Scorer, Targets, low_discrepancy,
};
use crate::approximate::state::steps_to_beat;
use crate::model::{Component, Move, Task};
use crate::runtime::{Budget, Limit, lock};

/// IDA* gets this share of the effort. Its cost grows exponentially with the length, so more would add little.
const ENDING_SHARE: f64 = 0.02;
/// The moves in the windows of each pass. Short windows are solved better, and long ones can save more.
const WINDOW_LENGTHS: [usize; 3] = [60, 120, 240];
/// A window has at most this share of the moves, since a longer one would repeat the search for a whole solution.
const MAX_WINDOW_SHARE: f64 = 0.75;
/// See [`BeamLimits::max_stall`]. The limit is generous, since a search that gives up on a window gains nothing.
const MAX_WINDOW_STALL: usize = 100;

pub struct WindowRound<'a> {
    pub task: Task<'a>,
    pub weights: &'a ScoreWeights,
    pub budget: Budget<'a>,
    /// Each round cuts the windows at other places.
    pub round: u32,
    /// These are as for [`NodeQuota::new`]. The windows share the effort.
    pub effort: f64,
    pub margin: Duration,
}

impl WindowRound<'_> {
    /// Applies the savings that are found before any limit stops the round, and returns the nodes that it took.
    pub fn run(&self, moves: &mut Vec<Move>) -> u64 {
        let ending_nodes = (ENDING_SHARE * self.effort / NODE_EFFORT) as u64;
        let mut nodes = if self.task.cost.is_unit() {
            ending::shorten(self.task, moves, ending_nodes, self.budget)
        } else {
            0
        };
        for (length, pass) in WINDOW_LENGTHS.into_iter().zip(WINDOW_LENGTHS.len() as u32 * self.round..) {
            let length = length.min((MAX_WINDOW_SHARE * moves.len() as f64) as usize + 1);
            nodes += self.pass(moves, 1 + (low_discrepancy(pass) * length as f64) as usize, length);
        }
        nodes
    }

    /// Solves a first window of `first_length` moves again, and after it windows of `length`.
    fn pass(&self, moves: &mut Vec<Move>, first_length: usize, length: usize) -> u64 {
        let effort_per_move = self.effort / WINDOW_LENGTHS.len() as f64 / moves.len().max(1) as f64;
        let mut splitter = WindowSplitter::new(self.task, moves);
        let found = Mutex::new((Vec::new(), 0));
        let lengths = [first_length].into_iter().chain(std::iter::repeat(length));
        let windows = lengths.map_while(|length| splitter.cut(length));
        let _ = self.budget.threads.for_each(windows, |(range, window)| {
            let length = range.len() as f64;
            let mut quota =
                NodeQuota::new(self.budget.deadline, effort_per_move * length, length, self.margin);
            if quota.is_late() {
                return Err(Limit::Time);
            }
            let shorter = self.solve(&window, &moves[range.clone()], &mut quota);
            let (shortcuts, nodes) = &mut *lock(&found);
            *nodes += quota.nodes;
            shortcuts.extend(shorter?.map(|shorter| (range, shorter)));
            Ok(())
        });
        let (shortcuts, nodes) = std::mem::take(&mut *lock(&found));
        // A window may begin or end within a slide, so cheaper windows can make a dearer whole.
        let former = self.task.cost.is_slides().then(|| moves.clone());
        splice(moves, shortcuts);
        if let Some(former) = former.filter(|former| self.task.cost_of(former) < self.task.cost_of(moves)) {
            *moves = former;
        }
        nodes
    }

    /// Looks for a solution of `window` that is cheaper than `old`. Both name cells as the whole task does.
    fn solve(
        &self,
        window: &Component,
        old: &[Move],
        quota: &mut NodeQuota,
    ) -> Result<Option<Vec<Move>>, Limit> {
        let task = window.task();
        let budget = self.budget;
        let Some(scorer) = &Scorer::new(task, self.weights, 1.0, budget)? else { return Ok(None) };
        let own_moves: Vec<Move> = old.iter().map(|&step| window.own_move(step)).collect();
        let subtask = &Targets::after(task, own_moves.iter().copied()).whole_task(task, scorer, budget);
        let max_moves = steps_to_beat(task, old.len()).saturating_sub(task.parity().is_some().into());
        let limits = BeamLimits { before: 0, max_moves, max_stall: MAX_WINDOW_STALL, min_gain: None };
        let path = Beam { subtask, scorer, tables: None, limits, quota, budget, observer: None }.search()?;
        let new: Vec<Move> = path.moves.iter().map(|&step| subtask.lift(step)).collect();
        let is_cheaper = path.is_solution && task.cost_of(&new) < task.cost_of(&own_moves);
        Ok(is_cheaper.then(|| new.into_iter().map(|step| window.lift_move(step)).collect()))
    }
}

/// Replaces ranges of `moves` by other sequences, in place.
fn splice(moves: &mut Vec<Move>, mut shortcuts: Vec<(Range<usize>, Vec<Move>)>) {
    shortcuts.sort_unstable_by_key(|(range, _)| range.start);
    // The moves first make way for whatever the new sequences add, so that none is overwritten before it is read.
    let room = shortcuts.iter().map(|(range, new)| new.len().saturating_sub(range.len())).sum();
    let length = moves.len();
    moves.splice(..0, std::iter::repeat_n(Move::new(0, 0), room));
    let mut read = 0;
    let mut written = 0;
    for (range, new) in shortcuts.into_iter().chain([(length..length, Vec::new())]) {
        moves.copy_within(room + read..room + range.start, written);
        written += range.start - read;
        moves[written..][..new.len()].copy_from_slice(&new);
        read = range.end;
        written += new.len();
    }
    moves.truncate(written);
}
