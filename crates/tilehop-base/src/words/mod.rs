//! Messages as data, and their words in each language and for each front end.
//!
//! A message is a kind with some fields. Its two templates stand side by side where it is defined, and the build fails
//! unless both are there and name the same fields. [`messages!`](crate::messages) defines an enum of them,
//! [`message!`](crate::message) makes a single one, and [`say!`](crate::say) words one at once.
//!
//! ```
//! use tilehop_base::message;
//! use tilehop_base::words::{Interface, Language, Setting, Wording};
//!
//! let advice = message!("example", [size = Setting::size(3, 4)], "give {size}", "请指定 {size}");
//! assert_eq!(advice, "give --size 3x4");
//! let wording = Wording { language: Language::Chinese, interface: Interface::Python };
//! assert_eq!(wording.text(&advice), "请指定 size=\"3x4\"");
//! ```

mod amounts;
mod lists;
mod message;
mod printed;
mod setting;
mod template;
mod user_text;
mod wording;

pub use self::amounts::{Bytes, Counted, Grouped, Noun};
pub use self::lists::Listed;
pub use self::message::{Coded, Message};
pub use self::printed::{CellName, ListWords};
pub use self::setting::{Offer, Offering, Setting, Tool};
pub use self::template::{Phrase, Template, is_translated};
pub use self::user_text::{CONTEXT, Word, is_unprintable, printable, visible};
pub use self::wording::{Interface, Language, Say, Wording};
