//! Times, sizes and ranges, as people write them. Each error message says what to write instead.

use std::ops::RangeInclusive;
use std::time::Duration;

/// The time that a puzzle gets unless `--time-limit` says otherwise.
pub const PUZZLE_TIME: Option<Duration> = Some(Duration::from_secs(30));

/// `None` is no limit.
pub fn time(text: &str) -> Result<Option<Duration>, String> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    humantime::parse_duration(text)
        .map(Some)
        .map_err(|_| "give a time such as 500ms, 10s or 2h, or none".into())
}

/// Units are powers of 1024, however they are spelled.
pub fn memory(text: &str) -> Result<u64, String> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.to_ascii_uppercase();
    let spells =
        |prefix: &&str| unit.strip_prefix(prefix).is_some_and(|rest| matches!(rest, "" | "B" | "IB"));
    let power = ["", "K", "M", "G", "T"].iter().position(spells);
    match (number.trim().parse::<f64>(), power) {
        // `--memory 512` is far more likely a forgotten unit than 512 bytes.
        (Ok(number), Some(power)) if number > 0.0 && (!unit.is_empty() || number >= 65_536.0) => {
            Ok((number * 1024f64.powi(power as i32)) as u64)
        }
        _ => Err("give a size such as 512M or 4G".into()),
    }
}

/// One distance, or a range that includes both its ends.
pub fn distances(text: &str) -> Result<RangeInclusive<u64>, String> {
    let ends = ["..=", "..", "-"].into_iter().find_map(|mark| text.split_once(mark)).unwrap_or((text, text));
    match (ends.0.trim().parse(), ends.1.trim().parse()) {
        (Ok(least), Ok(greatest)) => Ok(least..=greatest),
        _ => Err("give a number of moves, such as 20, or a range, such as 5..10".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_have_units() {
        assert_eq!(memory("512M"), Ok(512 << 20));
        assert_eq!(memory("1.5 GiB"), Ok(3 << 29));
        assert_eq!(memory("4gb"), Ok(4 << 30));
        assert_eq!(memory("1000000"), Ok(1_000_000));
        for wrong in ["", "512", "0G", "-1G", "G", "4X", "nan", "1e3M"] {
            assert!(memory(wrong).is_err(), "{wrong}");
        }
    }

    #[test]
    fn times_have_units() {
        assert_eq!(time("500ms"), Ok(Some(Duration::from_millis(500))));
        assert_eq!(time("1.5s"), Ok(Some(Duration::from_millis(1500))));
        assert_eq!(time("none"), Ok(None));
        assert!(time("10").is_err());
    }
}
