//! Proofs that outlast a process or outgrow a machine. docs/architecture.md has the format and the argument.
//!
//! The solver runs as usual, but keeps a [`Journal`] of what it has proven, and takes a long [`Iteration`] one subtree
//! at a time. The journal goes to a [`checkpoint`] file; the subtrees may go to [`Workers`], in [`parcel`]s.

pub(crate) mod checkpoint;
mod deepest;
mod iteration;
mod journal;
pub(crate) mod parcel;
mod stored;
#[cfg(test)]
mod tests;

pub(crate) use self::iteration::Iteration;
pub(crate) use self::journal::{Journal, JournalEntry};
pub use self::parcel::Workers;
pub(crate) use self::stored::SavedSplit;
