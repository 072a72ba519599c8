//! Several things in one message.

use std::fmt::{self, Formatter};

use super::wording::{Say, Wording};

/// Some items, and what stands between two of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed<T> {
    items: Vec<T>,
    english: &'static str,
    chinese: &'static str,
}

impl<T> Listed<T> {
    /// "a, b, c".
    pub fn new(items: impl IntoIterator<Item = T>) -> Self {
        Self::parted_by(items, ", ", "、")
    }

    /// The items, with these words between them.
    pub fn parted_by(
        items: impl IntoIterator<Item = T>,
        english: &'static str,
        chinese: &'static str,
    ) -> Self {
        Self { items: items.into_iter().collect(), english, chinese }
    }
}

impl<T: Say> Say for Listed<T> {
    fn say(&self, wording: Wording, f: &mut Formatter<'_>) -> fmt::Result {
        for (index, item) in self.items.iter().enumerate() {
            if index > 0 {
                f.write_str(wording.pick(self.english, self.chinese))?;
            }
            item.say(wording, f)?;
        }
        Ok(())
    }
}

impl<T: Say> Say for Vec<T> {
    fn say(&self, wording: Wording, f: &mut Formatter<'_>) -> fmt::Result {
        Listed::new(self).say(wording, f)
    }
}
