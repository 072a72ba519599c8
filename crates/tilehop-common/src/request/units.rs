//! Times, sizes and ranges, as people write them. Each refusal says what to write instead.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde_json::Value;
use tilehop_base::phrase;
use tilehop_base::words::Phrase;

use super::given::Given;
use super::values::{OptionValue, shown, text_of};

/// A time limit beyond this many seconds, which is thirty years, is none.
const MAX_SECONDS: f64 = 1e9;
/// Fewer bytes than this are far more likely a number whose unit was forgotten.
const MIN_BYTES_WITHOUT_UNIT: u64 = 1 << 16;
/// No machine has more cores, and each thread takes memory.
const MAX_THREADS: u64 = 4096;

/// A time limit that was asked for, which may be to have none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeLimit(pub Option<Duration>);

impl OptionValue for TimeLimit {
    /// A number is seconds. Text needs its unit.
    fn read(given: &Given, _: &str) -> Result<Self, Phrase> {
        let is_endless =
            |text: &str| ["none", "inf", "infinity"].iter().any(|word| text.eq_ignore_ascii_case(word));
        let limit = match given {
            Given::Value(Value::Null) => Some(None),
            Given::Value(Value::Number(seconds)) => match seconds.as_f64() {
                Some(MAX_SECONDS..) => Some(None),
                seconds => seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).map(Some),
            },
            _ if given.text().is_some_and(is_endless) => Some(None),
            _ => given.text().and_then(|text| humantime::parse_duration(text).ok()).map(Some),
        };
        limit.map(Self).ok_or_else(|| {
            phrase!(
                [text = shown(given)],
                "{text} is no time limit; give a time such as 500ms, 10s or 2h, or none",
                "{text} 不是时限；请写 500ms、10s、2h 这样的时间，或 none"
            )
        })
    }

    /// Python's `None` is no limit.
    fn is_given(_: &Given) -> bool {
        true
    }
}

/// Bytes. Units are powers of 1024, however they are spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memory(pub u64);

impl OptionValue for Memory {
    fn read(given: &Given, _: &str) -> Result<Self, Phrase> {
        let text = text_of(given, ",");
        let least = if text.ends_with(char::is_alphabetic) { 1 } else { MIN_BYTES_WITHOUT_UNIT };
        let bytes = parse_size::Config::new().with_binary().parse_size(text.trim());
        bytes.ok().filter(|&bytes| bytes >= least).map(Self).ok_or_else(|| {
            phrase!(
                [text = shown(given)],
                "{text} is no amount of memory; give a size such as 512M or 4G",
                "{text} 不是内存大小；请写 512M 或 4G 这样的大小"
            )
        })
    }
}

/// How many threads may work at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threads(pub usize);

impl OptionValue for Threads {
    fn read(given: &Given, name: &str) -> Result<Self, Phrase> {
        match u64::read(given, name) {
            Ok(threads @ 1..=MAX_THREADS) => Ok(Self(threads as usize)),
            _ => Err(phrase!(
                [text = shown(given), most = MAX_THREADS],
                "{text} is not from 1 to {most}",
                "{text} 不在 1 到 {most} 之间"
            )),
        }
    }
}

/// One distance, or a range that includes both its ends.
impl OptionValue for RangeInclusive<u64> {
    fn read(given: &Given, _: &str) -> Result<Self, Phrase> {
        let text = text_of(given, "..");
        let ends = ["..=", "..", "-"].into_iter().find_map(|mark| text.split_once(mark));
        let (least, greatest) = ends.unwrap_or((&text, &text));
        match (least.trim().parse(), greatest.trim().parse()) {
            (Ok(least), Ok(greatest)) => Ok(least..=greatest),
            _ => Err(phrase!(
                [text = shown(given)],
                "{text} is no distance; give a number of moves, such as 20, or a range, such as 5..10",
                "{text} 不是距离；请写 20 这样的步数，或 5..10 这样的范围"
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read<T: OptionValue>(value: impl Into<Value>) -> Option<T> {
        T::read(&Given::Value(value.into()), "").ok()
    }

    #[test]
    fn sizes_have_units() {
        for (text, bytes) in
            [("512M", 512 << 20), ("1.5 GiB", 3 << 29), ("4gb", 4 << 30), ("1000000", 1_000_000)]
        {
            assert_eq!(read(text), Some(Memory(bytes)));
        }
        for wrong in ["", "512", "0G", "-1G", "G", "4X", "nan"] {
            assert_eq!(read::<Memory>(wrong), None, "{wrong}");
        }
    }

    #[test]
    fn times_have_units_unless_they_are_numbers() {
        let milliseconds = |count| Some(TimeLimit(Some(Duration::from_millis(count))));
        assert_eq!([read("500ms"), read("1.5s"), read(2)], [500, 1500, 2000].map(milliseconds));
        assert_eq!([read("none"), read(1e30), read(Value::Null)], [Some(TimeLimit(None)); 3]);
        assert_eq!([read::<TimeLimit>("10"), read(-1), read("nan")], [None; 3]);
    }
}
