//! What the `tilehop` command and the packages for Python and npm do alike: their arguments, defaults, encodings and results.
//! Only they should depend on this crate: what it exports may change in any release.

pub mod arguments;
#[cfg(feature = "defaults")]
mod control_groups;
pub mod costs;
#[cfg(feature = "defaults")]
pub mod defaults;
#[cfg(feature = "encoding")]
pub mod encoding;
pub mod explanation;
pub mod games;
pub mod lists;
pub mod methods;
pub mod results;
pub mod sets;
pub mod status;
pub mod units;
pub mod words;
