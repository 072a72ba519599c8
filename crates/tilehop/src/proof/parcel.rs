//! The interface to a cluster: what goes to a worker and comes back. Both ends must run the same release.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::stored::{SavedSplit, StoredMoves, key, moves, steps};
use crate::error::Error;
use crate::model::{ANY, Colour, Cost, End, Graph, MAX_CELLS, Move, Task};
use crate::pruning::Pruning;
use crate::search::ida::subtrees::Subtree;

/// What both ends must agree on. The format's number rises with any change to a parcel or a report.
const RELEASE: &str = concat!(env!("CARGO_PKG_VERSION"), " with parcel format 3");

/// Other processes or machines, which search subtrees of a proof for [`Solver::prove`](crate::Solver::prove).
///
/// An implementation only carries bytes. It gives each parcel to
/// [`Solver::search_parcel`](crate::Solver::search_parcel) somewhere, and brings back the report. It may
/// repeat a parcel, and must do so if a report is lost. An error, which is for a person, ends the proof.
pub trait Workers: Send + Sync {
    /// How many parcels can be searched at once.
    fn threads(&self) -> Result<usize, String>;
    /// Starts to search `parcels`, the first ones first.
    fn submit(&self, parcels: Vec<Vec<u8>>) -> Result<(), String>;
    /// The reports that have come since the last call. It should not wait.
    fn reports(&self) -> Result<Vec<Vec<u8>>, String>;
    /// Gives up any parcels that have not been reported on. It follows each `submit`.
    fn withdraw(&self);
}

/// Some subtrees of one iteration, with all that is needed to search them.
#[derive(Serialize, Deserialize)]
pub(crate) struct Parcel {
    /// A hash that tells it from every other parcel, even one of the same iteration as it was split before.
    pub(super) label: u128,
    edges: StoredMoves,
    start: Vec<Colour>,
    goal: Vec<Colour>,
    cost: Cost,
    /// The end that the subtrees, and any solution in the report, begin at.
    pub end: End,
    pub bound: u64,
    pub pruning: Pruning,
    /// The effort that the proof would justify each worker in spending on tables.
    pub worth: f64,
    subtrees: Vec<StoredMoves>,
}

/// A report says that every subtree of a parcel is searched, or gives a solution.
#[derive(Serialize, Deserialize)]
pub(super) struct ParcelReport {
    pub label: u128,
    pub nodes: u64,
    pub solution: Option<StoredMoves>,
    /// How deep the search of each subtree got.
    pub depths: Vec<u32>,
}

impl Parcel {
    pub(super) fn new(task: Task, split: SavedSplit, worth: f64, subtrees: Vec<StoredMoves>) -> Self {
        let SavedSplit { end, pruning, bound } = split;
        let edges = task.graph.edges().map(|(a, b)| (a as u16, b as u16)).collect();
        let label = xxhash_rust::xxh3::xxh3_128(&encode(&(key(end.task(task)), bound, pruning, &subtrees)));
        let start = task.start.into();
        let goal = task.goal.into();
        Self { label, edges, start, goal, cost: task.cost.clone(), end, bound, pruning, worth, subtrees }
    }

    /// The parcel and its board. Whatever the bytes, its subtrees are legal moves on that.
    pub fn open(bytes: &[u8]) -> Result<(Self, Arc<Graph>), Error> {
        let damaged = || Error::Workers("a parcel is damaged".into());
        let parcel = decode::<Self>(bytes)?;
        let cells = parcel.start.len();
        let sorted = |position: &[Colour]| {
            let mut colours = position.to_vec();
            colours.sort_unstable();
            colours
        };
        let fits = (1..=MAX_CELLS).contains(&cells)
            && parcel.goal.len() == cells
            && (parcel.end == End::Start || sorted(&parcel.start) == sorted(&parcel.goal))
            && parcel.edges.iter().all(|&(a, b)| usize::from(a.max(b)) < cells)
            && parcel
                .start
                .iter()
                .chain(parcel.goal.iter().filter(|&&colour| colour != ANY))
                .all(|&colour| colour as usize <= cells);
        let edges = parcel.edges.iter().map(|&(a, b)| (a.into(), b.into()));
        let graph = Arc::new(fits.then(|| Graph::new(cells, edges)).ok_or_else(damaged)?);
        let are_legal =
            parcel.subtrees().all(|subtree| parcel.end.task(parcel.task(&graph)).after(&subtree).is_some());
        let is_costed = parcel.pruning == Pruning::Costs;
        (are_legal && parcel.cost.fits(&graph) && is_costed != parcel.cost.is_unit())
            .then_some((parcel, graph))
            .ok_or_else(damaged)
    }

    pub fn task<'a>(&'a self, graph: &'a Arc<Graph>) -> Task<'a> {
        Task { graph, start: &self.start, goal: &self.goal, cost: &self.cost }
    }

    pub fn subtrees(&self) -> impl Iterator<Item = Subtree> {
        self.subtrees.iter().map(|subtree| moves(subtree))
    }

    pub fn report(&self, nodes: u64, solution: Option<&[Move]>, depths: Vec<u32>) -> Vec<u8> {
        encode(&ParcelReport { label: self.label, nodes, solution: solution.map(steps), depths })
    }
}

/// The release, the message, and a checksum of both.
pub(super) fn encode(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = postcard::to_allocvec(&(RELEASE, message)).expect("every list has a length");
    bytes.extend(xxhash_rust::xxh3::xxh3_64(&bytes).to_le_bytes());
    bytes
}

pub(super) fn decode<M: DeserializeOwned>(bytes: &[u8]) -> Result<M, Error> {
    let damaged = || Error::Workers("a parcel or a report is damaged".into());
    let (bytes, _) = bytes
        .split_last_chunk()
        .filter(|(bytes, sum)| xxhash_rust::xxh3::xxh3_64(bytes).to_le_bytes() == **sum)
        .ok_or_else(damaged)?;
    match postcard::take_from_bytes::<&str>(bytes).map_err(|_| damaged())? {
        (RELEASE, message) => postcard::from_bytes(message).map_err(|_| damaged()),
        (other, _) => Err(Error::Workers(format!(
            "one machine runs tilehop {other} and another {RELEASE}; install the same on all"
        ))),
    }
}
