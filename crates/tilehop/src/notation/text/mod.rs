//! What every reader needs of a text, whatever it describes.

mod draft;
pub mod excerpt;
pub mod foreign;
pub mod json;
pub mod lexer;
pub mod roles;
mod watch;

pub use self::draft::{Draft, MAX_EDITED_BYTES};
pub use self::excerpt::{At, Excerpt};
pub use self::watch::Watch;
