//! Foreseeing the size of an iteration, and choosing how to search by that.
//!
//! A [`sample`] of a tree gives a [`Forecast`](crate::search::Forecast). Its nodes are made in bulk for additive tables ([`by_sums`]), which lets
//! one sample serve a whole [`choice`] of sums, and one at a time for any other tree ([`by_paths`]). The cheapest forecast
//! decides the [`approach`], to which a long search adds sums by [`tailoring`].

mod approach;
mod by_paths;
mod by_sums;
mod choice;
mod sample;
mod tailoring;
#[cfg(test)]
mod tests;

pub(crate) use self::approach::{Approach, ApproachChoice, Sampling};
