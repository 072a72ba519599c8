//! The cheapest matching of one colour's tokens to cells where they may end, as a flow of least cost.
//!
//! A unit of flow costs 1 on each edge. Wildcards pass at most one unit each, at no cost, to one more node, which
//! takes the tokens that no cell asks for. This is the primal-dual method: each node has a *height*, no arc rises by
//! more than it costs, and flow uses only the *tight* arcs that rise by just that. A move lifts one token by at most 1,
//! so the heights give a lower bound even before the flow is complete.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::model::{ANY, Colour, FAR, Task};
use crate::runtime::{Budget, Deadline, Limit, Reservation};

/// The arrays of one node take about this many bytes.
const BYTES_PER_FLOW_NODE: usize = 48;
/// The clock is read after this many arcs, and never on a small board.
const ARCS_PER_CHECK: usize = 1 << 17;

#[derive(Clone, Copy, Default)]
pub(crate) struct FlowArc {
    pub head: u32,
    /// The arc in the other direction, whose flow is the negative of this one's.
    pub twin: u32,
    pub flow: i32,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Free,
    OnPath,
    DeadEnd,
}

pub(crate) struct Matching<'a> {
    task: Task<'a>,
    colour: Colour,
    deadline: &'a Deadline,
    first_arc: Vec<u32>,
    pub(crate) arcs: Vec<FlowArc>,
    /// How many more tokens each node has than it wants.
    excess: Vec<i32>,
    height: Vec<i64>,
    /// The arcs visited so far.
    pub visited_arcs: usize,
    _reserved: Reservation,
}

impl<'a> Matching<'a> {
    /// The matching of `colour`, with no flow yet.
    pub fn new(task: Task<'a>, colour: Colour, budget: Budget<'a>) -> Result<Self, Limit> {
        let cells = task.cells();
        let is_wildcard = |&cell: &usize| task.goal[cell] == ANY;
        let edges = || task.graph.edges().chain((0..cells).filter(is_wildcard).map(|cell| (cell, cells)));
        let mut first_arc = vec![0; cells + 2];
        for end in edges().flat_map(<[usize; 2]>::from) {
            first_arc[end + 1] += 1;
        }
        for node in 0..=cells {
            first_arc[node + 1] += first_arc[node];
        }
        let count = first_arc[cells + 1] as usize;
        let _reserved = budget.memory.reserve(count * size_of::<FlowArc>() + cells * BYTES_PER_FLOW_NODE)?;
        let mut arcs = vec![FlowArc::default(); count];
        let mut next = first_arc.clone();
        for (a, b) in edges() {
            arcs[next[a] as usize] = FlowArc { head: b as u32, twin: next[b], flow: 0 };
            arcs[next[b] as usize] = FlowArc { head: a as u32, twin: next[a], flow: 0 };
            next[a] += 1;
            next[b] += 1;
        }
        let excess_on =
            |cell: usize| i32::from(task.start[cell] == colour) - i32::from(task.goal[cell] == colour);
        let mut excess: Vec<i32> = (0..cells).map(excess_on).collect();
        excess.push(-excess.iter().sum::<i32>());
        let height = vec![0; cells + 1];
        let deadline = budget.deadline;
        Ok(Self { task, colour, deadline, first_arc, arcs, excess, height, visited_arcs: count, _reserved })
    }

    /// Adds flow until it has visited `max_arcs`. Returns whether every token then has a cell.
    pub fn solve(&mut self, max_arcs: usize) -> Result<bool, Limit> {
        // Taking the two directions in turn gives every spare token and every empty goal cell a tight path.
        let mut is_forward = true;
        while self.excess.iter().any(|&excess| excess != 0) {
            if self.visited_arcs >= max_arcs {
                return Ok(false);
            }
            self.tighten(is_forward)?;
            if !self.send_all()? {
                return Ok(false);
            }
            is_forward = !is_forward;
        }
        Ok(true)
    }

    /// Each cell's height. Those of neighbours differ by at most 1.
    pub fn heights(&self) -> impl Iterator<Item = i64> {
        let cells = self.task.cells();
        self.height[..cells].iter().map(move |height| height - self.height[cells])
    }

    /// How far the tokens must rise in all. Once the flow is complete, that is its cost.
    pub fn lower_bound(&self) -> i64 {
        let rise = |((height, &has), &wants): ((i64, &Colour), &Colour)| {
            let least = if wants == ANY { height.min(0) } else { height * i64::from(wants == self.colour) };
            least - height * i64::from(has == self.colour)
        };
        self.heights().zip(self.task.start).zip(self.task.goal).map(rise).sum()
    }

    pub(crate) fn arcs_from(&self, node: usize) -> Range<usize> {
        self.first_arc[node] as usize..self.first_arc[node + 1] as usize
    }

    /// Changes the flow along an arc.
    pub(crate) fn add_flow(&mut self, arc: usize, units: i32) {
        let twin = self.arcs[arc].twin as usize;
        self.arcs[arc].flow += units;
        self.arcs[twin].flow -= units;
    }

    #[inline]
    pub(crate) fn spend(&mut self, arcs: usize) -> Result<(), Limit> {
        let is_due = self.visited_arcs % ARCS_PER_CHECK + arcs >= ARCS_PER_CHECK;
        self.visited_arcs += arcs;
        if is_due { self.deadline.check() } else { Ok(()) }
    }

    /// How much more one more unit from `tail` to `head` costs than it rises, unless their arc, with this `flow`, is full.
    #[inline]
    fn slack(&self, tail: usize, head: usize, flow: i32) -> Option<u32> {
        let cost = match self.task.cells() {
            spare if head == spare => (flow == 0).then_some(0)?,
            spare if tail == spare => (flow < 0).then_some(0)?,
            _ if flow < 0 => -1,
            _ => 1,
        };
        Some((cost + self.height[tail] - self.height[head]) as u32)
    }

    /// Dijkstra's algorithm over the slacks, forward from the spare tokens or backward from the nodes that lack one.
    /// The heights then change so that its shortest paths are tight.
    fn tighten(&mut self, is_forward: bool) -> Result<(), Limit> {
        let sign = if is_forward { 1 } else { -1 };
        let mut nearest: Vec<usize> =
            (0..self.excess.len()).filter(|&node| sign * self.excess[node] > 0).collect();
        let mut distances = vec![FAR; self.excess.len()];
        let mut farther = BinaryHeap::new();
        let mut distance = 0;
        for &node in nearest.iter() {
            distances[node] = 0;
        }
        loop {
            while let Some(node) = nearest.pop() {
                for &FlowArc { head, flow, .. } in &self.arcs[self.arcs_from(node)] {
                    let other = head as usize;
                    let slack = if is_forward {
                        self.slack(node, other, flow)
                    } else {
                        self.slack(other, node, -flow)
                    };
                    if let Some(slack) = slack.filter(|slack| distance + slack < distances[other]) {
                        distances[other] = distance + slack;
                        if slack == 0 {
                            nearest.push(other)
                        } else {
                            farther.push(Reverse((distance + slack, head)))
                        }
                    }
                }
                self.spend(self.arcs_from(node).len())?;
            }
            let Some(Reverse((next, node))) = farther.pop() else { break };
            if distances[node as usize] == next {
                distance = next;
                nearest.push(node as usize);
            }
        }
        let changes = distances.into_iter().map(|own| i64::from(sign) * i64::from(own.min(distance)));
        for (height, change) in self.height.iter_mut().zip(changes) {
            *height += change;
        }
        Ok(())
    }

    /// Sends each spare token along tight arcs to a node that lacks one, if a depth-first search finds a way.
    /// Returns whether any was sent.
    fn send_all(&mut self) -> Result<bool, Limit> {
        let mut marks = vec![Mark::Free; self.excess.len()];
        let mut next_arc = self.first_arc.clone();
        let mut path = Vec::new();
        let mut has_sent = false;
        for source in 0..self.excess.len() {
            while self.excess[source] > 0 && marks[source] == Mark::Free {
                let mut node = source;
                while self.excess[node] >= 0 {
                    marks[node] = Mark::OnPath;
                    let is_way = |&arc: &usize| {
                        let FlowArc { head, flow, .. } = self.arcs[arc];
                        marks[head as usize] == Mark::Free && self.slack(node, head as usize, flow) == Some(0)
                    };
                    let first = next_arc[node] as usize;
                    let end = self.arcs_from(node).end;
                    let way = (first..end).find(is_way);
                    self.spend(1 + way.unwrap_or(end) - first)?;
                    if let Some(arc) = way {
                        next_arc[node] = arc as u32;
                        path.push(std::mem::replace(&mut node, self.arcs[arc].head as usize));
                    } else {
                        marks[node] = Mark::DeadEnd;
                        let Some(before) = path.pop() else { break };
                        node = before;
                    }
                }
                if self.excess[node] < 0 {
                    self.excess[source] -= 1;
                    self.excess[node] += 1;
                    for node in path.drain(..) {
                        marks[node] = Mark::Free;
                        self.add_flow(next_arc[node] as usize, 1);
                    }
                    has_sent = true;
                }
            }
        }
        Ok(has_sent)
    }
}
