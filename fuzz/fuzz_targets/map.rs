//! Any text is a map, and what follows a form feed a scenario on it, or else an error with a valid place.
#![no_main]

use libfuzzer_sys::fuzz_target;
use tilehop::Notation;

fuzz_target!(|text: &str| {
    let (map, scenario) = text.split_once('\u{c}').unwrap_or(("height 2\nwidth 2\nmap\n.@\n..", text));
    match Notation::new().with_map(map).and_then(|mut notation| notation.scenario(scenario, None)) {
        Ok(puzzle) => assert!(puzzle.start().cells().iter().any(|content| content.label().is_some())),
        Err(error) => {
            assert!(error.place().is_none_or(|place| place.excerpt.get(place.span.clone()).is_some()))
        }
    }
});
