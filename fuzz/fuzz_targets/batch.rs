//! Any bytes are a batch or an error, their rows come in order, and both are the same wherever the bytes are cut.
#![no_main]

use std::io::Read;

use libfuzzer_sys::fuzz_target;
use tilehop::batches::{BatchOptions, BatchReader, RowContent};
use tilehop::{BoardKind, Notation};
use tilehop_common::encoding::Pieces;

/// What is read when `bytes` come in two parts. The bits of `choice` pick the options.
fn read(bytes: &[u8], cut: usize, choice: u8) -> Vec<String> {
    let notation = match choice & 3 {
        0 => Notation::new().with_kind(BoardKind::Ring),
        1 => Notation::new().with_size("2x2".parse().unwrap()),
        _ => Notation::new(),
    };
    let mut options = BatchOptions::default();
    options.has_header = [None, None, Some(true), Some(false)][usize::from(choice >> 2 & 3)];
    options.content = if choice >> 4 & 3 == 0 { RowContent::Game } else { RowContent::Puzzle };
    let pieces = Pieces::new(bytes[..cut].chain(&bytes[cut..]), None, |_| false);
    let mut reader = match BatchReader::new(pieces, &notation, options) {
        Ok(Ok(reader)) => reader,
        Ok(Err(error)) => return vec![error.to_string()],
        Err(error) => return vec![error.to_string()],
    };
    let mut found: Vec<String> = reader.remarks().iter().map(ToString::to_string).collect();
    let mut last = 0;
    while let Some((chunk, _)) = reader.next_chunk(1 + cut % 5) {
        for row in reader.row_reader().rows(&chunk) {
            assert!(std::mem::replace(&mut last, row.line) <= row.line);
            let puzzle = row.puzzle.map(|puzzle| format!("{} {}", puzzle.start(), puzzle.goal()));
            found.push(format!("{} {:?} {puzzle:?} {}", row.line, row.id, row.moves));
        }
    }
    found
}

fuzz_target!(|input: &[u8]| {
    let [choice, cut, bytes @ ..] = input else { return };
    assert_eq!(read(bytes, usize::from(*cut).min(bytes.len()), *choice), read(bytes, 0, *choice));
});
