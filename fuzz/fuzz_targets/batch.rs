//! Any bytes have a layout or an error, and every line below the heading is in one chunk, in order.
#![no_main]
#![allow(dead_code, reason = "the command uses more of its modules than this does")]

// The command has no library, so its modules that read a batch are compiled again here.
#[path = "../../crates/tilehop-cli/src/commands/batch/blocks.rs"]
mod blocks;
#[path = "../../crates/tilehop-cli/src/commands/batch/columns.rs"]
mod columns;
#[path = "../../crates/tilehop-cli/src/commands/batch/kinds.rs"]
mod kinds;
#[path = "../../crates/tilehop-cli/src/commands/batch/layout.rs"]
mod layout;
#[path = "../../crates/tilehop-cli/src/commands/batch/lines.rs"]
mod lines;

use std::io::Cursor;

use libfuzzer_sys::fuzz_target;
use tilehop::{Cancel, Notation};
use tilehop_common::encoding::Decoder;

use self::layout::{BatchLayout, LayoutDetector};

fuzz_target!(|bytes: &[u8]| {
    let (input, length) = (Box::new(Cursor::new(bytes.to_vec())), Some(bytes.len() as u64));
    let mut reader = lines::LineReader::new(input, length, Decoder::new(None), Cancel::new()).unwrap();
    let detector = LayoutDetector::new(&mut reader, Notation::new(), false, bytes.len().is_multiple_of(4));
    let Ok(found) = detector.read() else { return };
    let mut last = 0;
    while let Some((chunk, _)) = reader.next_chunk(3) {
        for (number, line) in chunk.lines() {
            assert!(std::mem::replace(&mut last, number) < number);
            let Ok(line) = line else { continue };
            match &found.layout {
                BatchLayout::Table(columns) => {
                    drop((columns.row(line).is_skipped(), columns.row(line).positions()))
                }
                _ => drop(kinds::Numbered::of(line)),
            }
        }
    }
});
