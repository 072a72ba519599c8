//! The words that statuses share with text output and pictures.

use std::fmt::{self, Display};
use std::time::Duration;

use tilehop::{Board, Shape};

/// "1 move", "2 moves".
pub fn counted(count: u64, noun: &'static str) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{count} {noun}{}", if count == 1 { "" } else { "s" }))
}

/// An estimate of a time, as "about 40 minutes". It is given in the largest unit of which there are two.
pub fn roughly(time: Duration) -> String {
    const UNITS: [(f64, &str); 4] =
        [(365.25 * 86_400.0, "year"), (86_400.0, "day"), (3600.0, "hour"), (60.0, "minute")];
    let seconds = time.as_secs_f64();
    let (size, unit) = UNITS.into_iter().find(|&(size, _)| seconds >= 2.0 * size).unwrap_or((1.0, "second"));
    match seconds / size {
        1000.0.. => "more than a thousand years".into(),
        count @ 100.0.. => format!("about {}", counted((count / 10.0).round() as u64 * 10, unit)),
        count @ 20.0.. => format!("about {}", counted((count / 5.0).round() as u64 * 5, unit)),
        count => format!("about {}", counted(count.round().max(1.0) as u64, unit)),
    }
}

/// Whether the moves on `board` can be written as U, D, L and R.
pub fn has_letters(board: &Board) -> bool {
    matches!(board.shape(), Shape::Grid { .. } | Shape::Torus { .. })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_rounded_to_what_an_estimate_can_tell() {
        let cases = [
            (0, "about 1 second"),
            (93, "about 95 seconds"),
            (2290, "about 40 minutes"),
            (30_000_000, "about 350 days"),
        ];
        for (seconds, words) in cases {
            assert_eq!(roughly(Duration::from_secs(seconds)), words);
        }
        assert_eq!(roughly(Duration::MAX), "more than a thousand years");
    }
}
