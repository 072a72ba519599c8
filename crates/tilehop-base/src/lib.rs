//! What the `tilehop` library shares with the command and the packages, and with nobody else: the wording of messages,
//! and the safe replacing of files. What this crate exports may change in any release.

pub mod files;
pub mod partial;
pub mod words;
