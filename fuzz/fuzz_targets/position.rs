//! Any text is a puzzle that prints and reads back as itself, or an error with a valid place.
#![no_main]

use libfuzzer_sys::fuzz_target;
use tilehop::{BoardKind, Content, Notation, Size};

fuzz_target!(|bytes: &[u8]| {
    let Some((&options, Ok(text))) = bytes.split_first().map(|(first, rest)| (first, str::from_utf8(rest)))
    else {
        return;
    };
    let mut notation = match options % 8 {
        1 => Notation::new().with_size(Size::Rectangle(3, 3)),
        2 => Notation::new().with_size(Size::Rectangle(2, 3)),
        3 => Notation::new().with_kind(BoardKind::Ring),
        4 => Notation::new().with_blank("b"),
        5 => Notation::new().with_goal("spiral"),
        6 => Notation::new().with_graph("a b\nb 0\n0 start").unwrap(),
        _ => Notation::new(),
    };
    for read in [notation.document(text), notation.line(text), notation.solved(Some(text))] {
        match read {
            Ok(puzzle) if puzzle.start().cells().contains(&Content::Blank) => {
                let both = format!("{} -> {}", puzzle.start(), puzzle.goal());
                let again = Notation::new().with_board(puzzle.board().clone()).line(&both).expect(&both);
                assert_eq!((again.start(), again.goal()), (puzzle.start(), puzzle.goal()), "{both}");
            }
            Ok(_) => {}
            Err(error) => {
                assert!(error.place().is_none_or(|place| place.excerpt.get(place.span.clone()).is_some()))
            }
        }
    }
});
