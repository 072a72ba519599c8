//! What the `tilehop` command and the packages for Python and npm do alike. Only they should depend on this crate: what it
//! exports may change in any release.
//!
//! ```text
//! arguments, Python's values or JSON -> Request -> validate -> Job -> ask -> Question -> answer -> Answered -> Report
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | [`request`] | The options, which commands take them, and their one validation |
//! | [`question`], [`answer`], [`scrambles`] | Reading a job's puzzle within its time limit, and putting it to a solver |
//! | [`report`] | The results under the keys of their JSON. TypeScript's types are made from these |
//! | [`failure`] | Why there is no result |
//! | [`games`], [`costs`], [`lists`], [`words`] | A user's own moves, and the words for costs, moves and boards |

pub mod answer;
#[cfg(feature = "defaults")]
mod control_groups;
pub mod costs;
#[cfg(feature = "defaults")]
pub mod defaults;
#[cfg(feature = "encoding")]
pub mod encoding;
pub mod failure;
#[cfg(feature = "encoding")]
pub mod files;
pub mod games;
pub mod lists;
pub mod question;
pub mod report;
pub mod request;
pub mod scrambles;
#[cfg(test)]
mod typescript;
pub mod words;
