//! Turning positions into numbers, for the tables, the census and the breadth-first searches.

pub(crate) mod orders;
pub(crate) mod packing;
mod sets;
pub(crate) mod shuffle;
pub(crate) mod subsets;

pub(crate) use sets::{MAX_SET_CELLS, members, place_in, set_of};
