//! Any text is a board whose edges join different cells of it, or an error with a valid place.
#![no_main]

use libfuzzer_sys::fuzz_target;
use tilehop::{GraphFormat, Notation};

fuzz_target!(|text: &str| {
    let formats = [GraphFormat::Edges, GraphFormat::Adjacency, GraphFormat::Matrix];
    let format = formats.get(text.len() % 6).copied();
    match format.into_iter().fold(Notation::new(), Notation::with_graph_format).with_graph(text) {
        Ok(mut notation) => {
            let puzzle = notation.solved(None).unwrap();
            assert!(puzzle.board().edges().all(|(a, b)| a < b && b < puzzle.board().cells()));
        }
        Err(error) => {
            assert!(error.place().is_none_or(|place| place.excerpt.get(place.span.clone()).is_some()))
        }
    }
});
