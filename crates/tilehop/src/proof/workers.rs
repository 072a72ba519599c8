//! The interface to a cluster.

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
