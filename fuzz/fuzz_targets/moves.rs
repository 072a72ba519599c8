//! Any text is an error, or moves that can be tried and leave the same tokens.
#![no_main]

use libfuzzer_sys::fuzz_target;
use tilehop::{BoardKind, Letters, MoveList, Notation, Puzzle};

const PUZZLES: [(BoardKind, &str); 5] = [
    (BoardKind::Grid, "12345678."),
    (BoardKind::Grid, "10 u R/. @ 红/-1 a(b) ."),
    (BoardKind::Torus, "123/45."),
    (BoardKind::Torus, "1/2/."),
    (BoardKind::Ring, "WWB.0"),
];

fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, Ok(text))) = bytes.split_first().map(|(first, rest)| (first, str::from_utf8(rest)))
    else {
        return;
    };
    let (kind, start) = PUZZLES[usize::from(choice) % PUZZLES.len()];
    let puzzle = Notation::new().with_kind(kind).solved(Some(start)).unwrap();
    // On a torus a few characters can make millions of legal moves.
    let Some(moves) = MoveList::read(text, &puzzle).ok().filter(|moves| moves.count() < 10_000) else {
        return;
    };
    for letters in [Letters::Tile, Letters::Blank] {
        match moves.play(letters) {
            Ok(Ok(end)) => assert!(Puzzle::new(puzzle.board().clone(), end, puzzle.goal().clone()).is_ok()),
            // A token that is written once may push a whole line of others.
            Ok(Err(illegal)) => assert!(illegal.index < moves.count() as usize * puzzle.board().cells()),
            Err(error) => assert!(error.place().is_some()),
        }
    }
});
