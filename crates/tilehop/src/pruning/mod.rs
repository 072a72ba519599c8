//! Move pruning: keeping IDA* from trying sequences of moves that do the same as an earlier sequence.
//!
//! Each rule puts the sequences of moves in a fixed order, and keeps the first shortest solution in it. A
//! checkpoint's finished subtrees are those that do not hold that solution, so **the orders are part of the
//! checkpoint format**. `search/ida/tests.rs` pins them.

mod automaton;
pub(crate) mod commuting;
pub(crate) mod duplicates;

pub(crate) use automaton::{Automaton, REFUSED, choice_bits};

/// Which order of moves a search prunes by. Checkpoints store the number of the variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Pruning {
    /// That of a search without tables, by [`commuting::is_redundant`].
    Plain,
    /// That of a search with tables: by an [`Automaton`] with one blank, and by [`commuting::EdgeMove`] with several.
    Tables,
}
