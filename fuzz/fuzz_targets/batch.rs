//! Any bytes have a layout or an error, and every line below the heading is dealt once, in order.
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

use self::layout::{Layout, Top};

fuzz_target!(|bytes: &[u8]| {
    let (input, length) = (Box::new(Cursor::new(bytes.to_vec())), Some(bytes.len() as u64));
    let mut dealer = lines::Dealer::new(input, length, Decoder::new(None), Cancel::new()).unwrap();
    let top = Top::new(&mut dealer, Notation::new(), false);
    let Ok(found) = top.read() else { return };
    let mut last = 0;
    while let Some(share) = dealer.deal(3) {
        for (number, line) in share.lines() {
            assert!(std::mem::replace(&mut last, number) < number);
            let Ok(line) = line else { continue };
            match &found.layout {
                Layout::Table(columns) => drop((columns.row(line).is_idle(), columns.row(line).positions())),
                _ => drop(kinds::Numbered::of(line)),
            }
        }
    }
});
