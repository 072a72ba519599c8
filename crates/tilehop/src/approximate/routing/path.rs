//! The route of fewest moves for one token, while all the others keep theirs. This is safe-interval path planning
//! (Phillips and Likhachev, 2011), in which waiting is free: A* over the gaps of each cell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::timeline::RouteStop;
use super::timeline::{END_OF_TIME, Route, Timeline};
use crate::model::Graph;
use crate::runtime::SeededRng;
use std::ops::Range;

/// A search gives up after this many arrivals, which take a few milliseconds, and a few more for each move of the
/// distance. A token that needs more is hemmed in.
const MAX_ARRIVALS: usize = 20_000;
const ARRIVALS_PER_MOVE: usize = 10;
/// The time before a move is from a half to one and a half of its even share, in this many grades.
const TIME_GRADES: u64 = 16;

/// The earliest time at which some path of so many moves gets to a gap of a cell.
#[derive(Clone, Copy)]
struct GapArrival {
    cell: usize,
    gap: usize,
    time: u64,
    moves: u32,
    parent: usize,
}

/// The greatest is expanded first.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct QueuedArrival {
    bound: Reverse<u32>,
    moves: u32,
    /// How far the close of its gap is from when an even pace would leave it. A token that is early or late runs out
    /// of moves with which to dodge the others, or of time.
    off_pace: Reverse<u64>,
    /// A pseudorandom number, so that each search prefers another of the equal paths.
    tie: u32,
    index: u32,
}

/// Where a token goes.
pub struct Errand<D, E> {
    pub start: usize,
    /// A consistent lower bound on the moves from a cell.
    pub distance: D,
    pub may_end: E,
    pub max_moves: u32,
}

pub struct PathFinder<'a> {
    graph: &'a Graph,
    arrivals: Vec<GapArrival>,
    /// The earliest of the arrivals in each gap that have been expanded. A later one took no fewer moves.
    earliest: FxHashMap<(u32, u32), u64>,
    queue: BinaryHeap<QueuedArrival>,
    pub random: SeededRng,
    /// The arrivals of all searches so far.
    pub nodes: u64,
}

impl<'a> PathFinder<'a> {
    pub fn new(graph: &'a Graph, random: SeededRng) -> Self {
        Self {
            graph,
            arrivals: Vec::new(),
            earliest: FxHashMap::default(),
            queue: BinaryHeap::new(),
            random,
            nodes: 0,
        }
    }

    pub fn find(
        &mut self,
        timeline: &Timeline,
        errand: Errand<impl Fn(usize) -> u32, impl Fn(usize) -> bool>,
    ) -> Option<Route> {
        let Errand { start, distance, may_end, max_moves } = errand;
        let most = MAX_ARRIVALS + ARRIVALS_PER_MOVE * distance(start) as usize;
        let salt = self.random.below(1 << 30) as u32;
        self.arrivals.clear();
        self.earliest.clear();
        self.queue.clear();
        self.arrivals.push(GapArrival { cell: start, gap: 0, time: 0, moves: 0, parent: 0 });
        self.queue.push(QueuedArrival::default());
        while let Some(QueuedArrival { index, .. }) = self.queue.pop().filter(|_| self.arrivals.len() < most)
        {
            let parent = index as usize;
            let GapArrival { cell, gap, time, moves, .. } = self.arrivals[index as usize];
            let earliest = self.earliest.entry((cell as u32, gap as u32)).or_insert(u64::MAX);
            let until = timeline.gap(cell, gap).end;
            if *earliest <= time {
                continue;
            } else if until == END_OF_TIME && may_end(cell) {
                return Some(self.timed_route(timeline, parent));
            }
            *earliest = time;
            for next in self.graph.neighbours(cell) {
                let bound = moves + 1 + distance(next);
                let stays = &timeline.stays[next];
                let schedule = END_OF_TIME / u64::from(bound + 1) * u64::from(moves + 1);
                self.nodes += 1;
                for gap in (stays.partition_point(|stay| stay.from <= time)..=stays.len())
                    .filter(|_| bound <= max_moves)
                {
                    let Range { start: opens, end: closes } = timeline.gap(next, gap);
                    let time = time.max(opens) + 1;
                    if time >= until {
                        break;
                    } else if time < closes
                        && self.earliest.get(&(next as u32, gap as u32)).is_none_or(|&other| time < other)
                    {
                        let index = self.arrivals.len() as u32;
                        let off_pace = Reverse(closes.abs_diff(schedule));
                        let tie = (index ^ salt).wrapping_mul(2 * salt + 1);
                        self.queue.push(QueuedArrival {
                            bound: Reverse(bound),
                            moves: moves + 1,
                            off_pace,
                            tie,
                            index,
                        });
                        self.arrivals.push(GapArrival { cell: next, gap, time, moves: moves + 1, parent });
                        self.nodes += 1;
                    }
                }
            }
        }
        None
    }

    /// The route to an arrival, with its moves spread over the time that the gaps allow. A token that stays nowhere
    /// for long is in nobody's way.
    fn timed_route(&mut self, timeline: &Timeline, last: usize) -> Route {
        // From the last move back: each one's latest time, and how many moves from it on must be made by then.
        let mut path = Vec::new();
        let mut latest = END_OF_TIME;
        let mut sharing = 0;
        let mut arrival = self.arrivals[last];
        while arrival.moves > 0 {
            let before = self.arrivals[arrival.parent];
            let closes = timeline.gap(before.cell, before.gap).end;
            sharing = if closes < latest { 1 } else { sharing + 1 };
            latest = closes.min(latest) - 1;
            path.push((arrival, latest, sharing));
            arrival = before;
        }
        let mut route = vec![RouteStop { time: 0, cell: arrival.cell }];
        let mut time = 0;
        while let Some((arrival, latest, sharing)) = path.pop() {
            let earliest = arrival.time.max(time + 1);
            let share =
                ((latest - earliest) / (sharing + 1)).min((END_OF_TIME - earliest) / (path.len() as u64 + 2));
            time =
                earliest + share / 2 + share / TIME_GRADES * self.random.below(TIME_GRADES as usize) as u64;
            route.push(RouteStop { time, cell: arrival.cell });
        }
        route
    }
}
