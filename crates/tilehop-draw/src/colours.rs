//! The colour of each kind of token. Tokens with the same label have the same colour.

use std::collections::HashMap;

use tilehop::{Content, Label, Position};

pub const TEXT_COLOUR: &str = "#1f2430";
pub const FAINT_TEXT_COLOUR: &str = "#667085";
/// The colour that marks the token that moves next, and its arrow.
pub const ACCENT: &str = "#d6281f";

type Rgb = [u8; 3];

const WHITE: Rgb = [0xfc, 0xfb, 0xf7];
const BLACK: Rgb = [0x33, 0x38, 0x45];
/// A token whose label names a colour is drawn in that colour.
const NAMED: [(&[&str], Rgb); 9] = [
    (&["white", "白"], WHITE),
    (&["black", "黑"], BLACK),
    (&["blue", "蓝"], [0x7f, 0xb5, 0xf0]),
    (&["orange", "橙"], [0xf8, 0xb1, 0x5c]),
    (&["green", "绿"], [0x86, 0xd1, 0x96]),
    (&["purple", "紫"], [0xc4, 0xa3, 0xec]),
    (&["yellow", "黄"], [0xf6, 0xe0, 0x6e]),
    (&["red", "红"], [0xf4, 0x8c, 0x86]),
    (&["grey", "gray", "灰"], [0xb9, 0xbf, 0xc9]),
];

pub struct Colours<'a>(HashMap<&'a Label, Rgb>);

impl<'a> Colours<'a> {
    /// A few repeated kinds get colours that are far apart. Many kinds get evenly spaced hues, in their
    /// order.
    pub fn new(start: &'a Position, is_chess: bool) -> Self {
        let mut labels: Vec<&Label> = start.cells().iter().filter_map(Content::label).collect();
        let tokens = labels.len();
        labels.sort_unstable();
        labels.dedup();
        let words: Vec<String> = labels.iter().map(|label| label.to_string().to_lowercase()).collect();
        let named = |word: &String| {
            NAMED.iter().find(|(names, _)| names.contains(&&word[..])).map(|&(_, colour)| colour)
        };
        let unused = NAMED[2..]
            .iter()
            .map(|&(_, colour)| colour)
            .filter(|&colour| !words.iter().any(|word| named(word) == Some(colour)));
        let mut unused = unused.collect::<Vec<_>>().into_iter();
        let are_few = labels.len() <= NAMED.len() - 2
            && (labels.len() < tokens || words.iter().any(|word| named(word).is_some()));
        let colours: Vec<Rgb> = match words.len() {
            2 if words == ["b", "w"] => vec![BLACK, WHITE],
            2 if is_chess && words.iter().all(|word| named(word).is_none()) => vec![WHITE, BLACK],
            count => {
                let swept = |rank: usize| pastel(215.0 - 190.0 * rank as f64 / (count - 1).max(1) as f64);
                let colour = |(rank, word)| {
                    named(word).or_else(|| unused.next().filter(|_| are_few)).unwrap_or_else(|| swept(rank))
                };
                words.iter().enumerate().map(colour).collect()
            }
        };
        Self(labels.into_iter().zip(colours).collect())
    }

    /// The token's colour, and that of its label.
    pub fn of(&self, label: &Label) -> (String, &'static str) {
        let colour @ [red, green, blue] = self.0.get(label).copied().unwrap_or(WHITE);
        (format!("#{red:02x}{green:02x}{blue:02x}"), if colour == BLACK { "#ffffff" } else { TEXT_COLOUR })
    }
}

fn pastel(hue: f64) -> Rgb {
    let channel = |centre: f64| {
        let away = (hue - centre + 180.0).rem_euclid(360.0) - 180.0;
        (198.0 + 48.0 * away.to_radians().cos()) as u8
    };
    [channel(0.0), channel(120.0), channel(240.0)]
}
