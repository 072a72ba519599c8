//! A solution as a route for each token, and for each cell the times during which a token is on it.

use crate::model::Move;
use std::ops::Range;

/// Times lie between 0 and this. Only their order matters, and there is room to put many moves between any two.
pub const END_OF_TIME: u64 = 1 << 62;

/// A token's cells, each with the time at which it gets there. It is on the first from time 0.
pub type Route = Vec<RouteStop>;

#[derive(Clone, Copy, Debug)]
pub struct RouteStop {
    pub time: u64,
    pub cell: usize,
}

#[derive(Clone, Copy)]
pub struct Stay {
    pub from: u64,
    pub until: u64,
    pub token: usize,
}

impl Stay {
    /// Whether its token starts or ends with it.
    pub fn is_first_or_last(&self) -> bool {
        self.from == 0 || self.until == END_OF_TIME
    }
}

pub struct Timeline {
    /// A token that is off the board has an empty route.
    pub routes: Vec<Route>,
    /// Each cell's stays, in order. Before, between and after them are its *gaps*.
    pub stays: Vec<Vec<Stay>>,
}

impl Timeline {
    /// A board with all of its tokens off it.
    pub fn empty(cells: usize, tokens: usize) -> Self {
        Self { routes: vec![Route::new(); tokens], stays: vec![Vec::new(); cells] }
    }

    /// The timeline of tokens that start on `starts` and make `moves`, evenly spaced.
    pub fn new(cells: usize, starts: &[usize], moves: &[Move]) -> Self {
        let mut timeline = Self::empty(cells, starts.len());
        let interval = END_OF_TIME / (moves.len() as u64 + 1);
        for (token, &cell) in starts.iter().enumerate() {
            timeline.insert(token, vec![RouteStop { time: 0, cell }]);
        }
        for (step, from) in moves.iter().zip((1..).map(|number| number * interval)) {
            let Some(left) = timeline.stays[step.from()].last_mut() else { continue };
            let stay = Stay { from, ..*left };
            left.until = from;
            timeline.stays[step.to()].push(stay);
            timeline.routes[stay.token].push(RouteStop { time: from, cell: step.to() });
        }
        timeline
    }

    pub fn length(&self) -> usize {
        self.routes.iter().map(|route| route.len() - 1).sum()
    }

    /// All the moves, in order.
    pub fn moves(&self) -> Vec<Move> {
        let steps = self.routes.iter().flat_map(|route| route.windows(2));
        let mut timed: Vec<_> =
            steps.map(|step| (step[1].time, Move::new(step[0].cell, step[1].cell))).collect();
        timed.sort_by_key(|&(time, _)| time);
        timed.into_iter().map(|(_, step)| step).collect()
    }

    /// The times between which a gap of `cell` lies. They are equal if a token starts or ends there.
    #[inline]
    pub fn gap(&self, cell: usize, gap: usize) -> Range<u64> {
        let stays = &self.stays[cell];
        let opens = gap.checked_sub(1).map_or(0, |before| stays[before].until);
        opens..stays.get(gap).map_or(END_OF_TIME, |stay| stay.from)
    }

    /// Puts a token on the board. Its `route` keeps within gaps.
    pub fn insert(&mut self, token: usize, route: Route) {
        for (at, &RouteStop { time: from, cell }) in route.iter().enumerate() {
            let stays = &mut self.stays[cell];
            let until = route.get(at + 1).map_or(END_OF_TIME, |next| next.time);
            stays.insert(stays.partition_point(|stay| stay.from < from), Stay { from, until, token });
        }
        self.routes[token] = route;
    }

    /// Takes a token off the board, and returns its route.
    pub fn remove(&mut self, token: usize) -> Route {
        let route = std::mem::take(&mut self.routes[token]);
        for &RouteStop { time: from, cell } in &route {
            let stays = &mut self.stays[cell];
            stays.remove(stays.partition_point(|stay| stay.from < from));
        }
        route
    }
}
