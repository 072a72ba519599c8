//! Templates with `{field}` in them, the check that two of them agree, and the macros that define messages.
//!
//! They are filled in when the program runs. That takes far less code than a `format!` for each language, and every visitor
//! of the site downloads it all.

use std::fmt::{self, Formatter};

use super::wording::{Say, Wording};

/// One sentence in each language, and the names of its fields.
#[derive(Debug)]
#[allow(missing_docs, reason = "the macros fill them")]
pub struct Template {
    pub english: &'static str,
    pub chinese: &'static str,
    pub names: &'static [&'static str],
}

impl Template {
    /// Writes the sentence with a value for each of its names. Of two fields with one name, the later counts.
    pub fn fill(&self, values: &[&dyn Say], wording: Wording, f: &mut Formatter<'_>) -> fmt::Result {
        let mut rest = wording.pick(self.english, self.chinese);
        while let Some((before, after)) = rest.split_once('{') {
            let (name, after) = after.split_once('}').ok_or(fmt::Error)?;
            let field = self.names.iter().rposition(|&own| own == name).ok_or(fmt::Error)?;
            f.write_str(before)?;
            values[field].say(wording, f)?;
            rest = after;
        }
        f.write_str(rest)
    }
}

/// A template with the values of its fields.
#[allow(missing_docs, reason = "the macros fill them")]
pub struct Phrase {
    pub template: &'static Template,
    pub values: Vec<Box<dyn Say + Send + Sync>>,
}

impl Say for Phrase {
    fn say(&self, wording: Wording, f: &mut Formatter<'_>) -> fmt::Result {
        let values: Vec<&dyn Say> = self.values.iter().map(|value| &**value as &dyn Say).collect();
        self.template.fill(&values, wording, f)
    }
}

/// Whether the Chinese is there, and both languages show the same fields, all of which have a value.
pub const fn is_translated(template: &Template) -> bool {
    let english = template.english.as_bytes();
    let chinese = template.chinese.as_bytes();
    let has_chinese = !chinese.is_ascii() || !has_words(english);
    has_chinese
        && has_fields_of(english, chinese, template.names)
        && has_fields_of(chinese, english, template.names)
}

/// Whether there are letters outside the fields.
const fn has_words(text: &[u8]) -> bool {
    let mut is_in_field = false;
    let mut at = 0;
    while at < text.len() {
        match text[at] {
            b'{' => is_in_field = true,
            b'}' => is_in_field = false,
            letter if letter.is_ascii_alphabetic() && !is_in_field => return true,
            _ => {}
        }
        at += 1;
    }
    false
}

/// Whether each field of `other` is one of the `names`, and is in `text` too.
const fn has_fields_of(text: &[u8], other: &[u8], names: &[&str]) -> bool {
    let mut at = 0;
    while at < other.len() {
        if other[at] == b'{' {
            let mut field = 0;
            while field < names.len() && !is_field_at(other, at, names[field]) {
                field += 1;
            }
            if field == names.len() || !has_field(text, names[field]) {
                return false;
            }
        }
        at += 1;
    }
    true
}

const fn has_field(text: &[u8], name: &str) -> bool {
    let mut at = 0;
    while at < text.len() && !is_field_at(text, at, name) {
        at += 1;
    }
    at < text.len()
}

const fn is_field_at(text: &[u8], at: usize, name: &str) -> bool {
    let end = at + 1 + name.len();
    if end >= text.len() || text[at] != b'{' || text[end] != b'}' {
        return false;
    }
    let mut same = 0;
    while same < name.len() && text[at + 1 + same] == name.as_bytes()[same] {
        same += 1;
    }
    same == name.len()
}

/// A [`Template`], checked when the program is compiled.
#[doc(hidden)]
#[macro_export]
macro_rules! template {
    ([$($name:ident)*], $english:literal, $chinese:literal) => {{
        const TEMPLATE: &$crate::words::Template =
            &$crate::words::Template { english: $english, chinese: $chinese, names: &[$(stringify!($name)),*] };
        const _: () = assert!($crate::words::is_translated(TEMPLATE), "the two languages differ in their fields");
        TEMPLATE
    }};
}

/// The value of `name` or of `name = value` in a list of fields.
#[doc(hidden)]
#[macro_export]
macro_rules! field {
    ($name:ident) => {
        $name
    };
    ($name:ident = $value:expr) => {
        $value
    };
}

/// A [`Phrase`] with some fields, which it owns, and its English and Chinese: `phrase!([count, noun = Noun::Move], "…", "…")`.
#[macro_export]
macro_rules! phrase {
    ($english:literal, $chinese:literal $(,)?) => {
        $crate::phrase!([], $english, $chinese)
    };
    ([$($name:ident $(= $value:expr)?),* $(,)?], $english:literal, $chinese:literal $(,)?) => {
        $crate::words::Phrase {
            template: $crate::template!([$($name)*], $english, $chinese),
            values: vec![$(Box::new($crate::field!($name $(= $value)?))),*],
        }
    };
}

/// A [`Message`](crate::words::Message): a code, and then what [`phrase!`](crate::phrase) takes.
#[macro_export]
macro_rules! message {
    ($code:expr, $($phrase:tt)*) => {
        $crate::words::Coded::with_code($crate::phrase!($($phrase)*), $code)
    };
}

/// Writes a sentence to a formatter: `write_in!(f, wording, [count], "…", "…")`. It borrows the fields.
#[macro_export]
macro_rules! write_in {
    ($f:expr, $wording:expr, [$($name:ident $(= $value:expr)?),* $(,)?], $english:literal, $chinese:literal $(,)?) => {
        $crate::template!([$($name)*], $english, $chinese)
            .fill(&[$(&$crate::field!($name $(= $value)?)),*], $wording, $f)
    };
}

/// The words of a sentence, as a `String`: `say!(wording, [count], "…", "…")`. It borrows the fields.
#[macro_export]
macro_rules! say {
    ($wording:expr, $english:literal, $chinese:literal $(,)?) => {
        $crate::say!($wording, [], $english, $chinese)
    };
    ($wording:expr, $fields:tt, $english:literal, $chinese:literal $(,)?) => {
        ::std::fmt::from_fn(|f| $crate::write_in!(f, $wording, $fields, $english, $chinese)).to_string()
    };
}

/// An enum of messages. Each variant has its fields, then in brackets any that are made from those, then its English and
/// its Chinese. The fields of a tuple variant have names too.
#[macro_export]
macro_rules! messages {
    ($(#[$meta:meta])* $visibility:vis enum $enumeration:ident {$(
        $(#[$own_meta:meta])*
        $variant:ident
        $(($($item:ident: $item_type:ty),*))?
        $({$($field:ident: $field_type:ty),* $(,)?})?
        $([$($made:ident = $value:expr),* $(,)?])?
        => $english:literal, $chinese:literal;
    )*}) => {
        $(#[$meta])*
        $visibility enum $enumeration {$(
            $(#[$own_meta])*
            $variant $(($($item_type),*))? $({$($field: $field_type),*})?,
        )*}

        impl $crate::words::Say for $enumeration {
            fn say(&self, wording: $crate::words::Wording, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                match self {$(
                    Self::$variant $(($($item),*))? $({$($field),*})? => $crate::write_in!(
                        f,
                        wording,
                        [$($($item,)*)? $($($field,)*)? $($($made = $value,)*)?],
                        $english,
                        $chinese
                    ),
                )*}
            }
        }
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_translation_that_is_missing_or_has_other_fields_is_refused() {
        let is_accepted =
            |english, chinese| is_translated(&Template { english, chinese, names: &["a", "ab"] });
        assert!(is_accepted("{a} of {ab}", "{ab} 的 {a}") && is_accepted("{a}: {ab}", "{a}: {ab}"));
        for (english, chinese) in
            [("one", "one"), ("one", ""), ("{a} x", "甲"), ("{a} x", "{ab} 甲"), ("{b} x", "{b} 甲")]
        {
            assert!(!is_accepted(english, chinese), "{english}, {chinese}");
        }
    }
}
