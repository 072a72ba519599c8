//! [`MoveList`]: moves that have been read, and making them.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use tilehop_base::words::Message;

use super::items::{Item, Items};
use super::letters::{Letters, beside};
use super::printed::{MoveForm, moves_within};
use crate::error::{InputError, MoveFault, Remedy};
use crate::model::{Content, IllegalMove, Label, Move, Position, Puzzle, Shape};
use crate::notation::text::lexer::normalised;
use crate::notation::text::{Excerpt, Watch};
use crate::runtime::{Cancel, MAX_MOVES};

/// Moves read from text for one puzzle: `RDL` or `R2U3`, the tokens `8 5 6`, or `[[7,8],[4,7]]`, alone
/// or in a result of the command. On a grid a token may be any in line with a blank, and pushes those between.
#[derive(Clone, Debug)]
pub struct MoveList<'a> {
    puzzle: &'a Puzzle,
    text: Cow<'a, str>,
    form: Option<MoveForm>,
    items: Items,
    cancel: Cancel,
}

impl<'a> MoveList<'a> {
    /// Reads `text`, without trying the moves.
    pub fn read(text: &'a str, puzzle: &'a Puzzle) -> Result<Self, InputError> {
        Self::read_until(text, puzzle, &Cancel::new())
    }

    /// As [`Self::read`]. If the list is long, `cancel` stops both the reading and any playing, with an error that
    /// [says so](InputError::is_cancelled).
    pub fn read_until(text: &'a str, puzzle: &'a Puzzle, cancel: &Cancel) -> Result<Self, InputError> {
        let text = normalised(text);
        let (moves, form) = moves_within(&Excerpt::whole(&text))?;
        let watch = Watch::new(cancel);
        let found = Items::find(&moves, form, puzzle, &watch);
        let items = watch.check().and(found)?;
        let list = Self { puzzle, text, form, items, cancel: cancel.clone() };
        if list.count() > MAX_MOVES as u64 {
            return Err(InputError::new(MoveFault::TooMany { limit: MAX_MOVES }));
        }
        Ok(list)
    }

    /// The number of moves as they are written, in which a token counts once however many others it pushes.
    pub fn count(&self) -> u64 {
        self.items.moves
    }

    /// The position that the moves lead to, or the first that is illegal. It is an error if one of
    /// them could mean two different moves. A heading that says whose direction letters name overrides `letters`.
    pub fn play(&self, letters: Letters) -> Result<Result<Position, IllegalMove>, InputError> {
        self.play_with(letters, |_| ()).map(|(end, illegal)| illegal.map_or(Ok(end), Err))
    }

    /// As [`Self::play`], showing `visit` each legal move. The position is where those end.
    pub fn play_with(
        &self,
        letters: Letters,
        mut visit: impl FnMut(Move),
    ) -> Result<(Position, Option<IllegalMove>), InputError> {
        let letters = if let Some(MoveForm::Letters(said)) = self.form { said } else { letters };
        let mut player = Player::new(self.puzzle);
        let watch = Watch::new(&self.cancel);
        let mut index = 0;
        for item in self.items.each(&self.text, self.puzzle) {
            let (item, place) = item?;
            for _ in 0..item.times() {
                let push = match player.pushes(&item, letters) {
                    (Some(push), None) => push,
                    (None, _) => {
                        return Ok((
                            player.position,
                            Some(IllegalMove { index, reason: item.why_not(letters).into() }),
                        ));
                    }
                    (Some(_), Some(_)) => {
                        let doubt = InputError::new(MoveFault::TwoWays { number: index + 1 });
                        return Err(doubt
                            .placed(&self.text, place.clone())
                            .advising(Remedy::WriteMovesAsCells));
                    }
                };
                // Finding a move looks beside every blank.
                watch.add(player.blanks.len() + push.tokens)?;
                for step in push.moves() {
                    if let Err(reason) = player.make(step) {
                        return Ok((player.position, Some(IllegalMove { index, reason })));
                    }
                    visit(step);
                    index += 1;
                }
            }
        }
        Ok((player.position, None))
    }
}

/// A first move, and how many tokens make it one behind another.
#[derive(Clone, Copy)]
struct Push {
    first: Move,
    tokens: usize,
}

impl Push {
    fn moves(self) -> impl Iterator<Item = Move> {
        let behind =
            |step: &Move| Some(Move::new(step.from().wrapping_mul(2).wrapping_sub(step.to()), step.from()));
        std::iter::successors(Some(self.first), behind).take(self.tokens)
    }
}

/// A position, and the cells of its blanks.
struct Player<'a> {
    puzzle: &'a Puzzle,
    position: Position,
    blanks: FxHashSet<usize>,
}

impl<'a> Player<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let position = puzzle.start().clone();
        let blanks =
            (0..puzzle.board().cells()).filter(|&cell| position.cells()[cell] == Content::Blank).collect();
        Self { puzzle, position, blanks }
    }

    fn make(&mut self, step: Move) -> Result<(), Message> {
        self.puzzle.play(self.position.cells_mut(), step)?;
        self.blanks.remove(&step.to());
        self.blanks.insert(step.from());
        Ok(())
    }

    fn label(&self, cell: usize) -> Option<&Label> {
        self.position.cells()[cell].label()
    }

    /// The first two things that `item` could mean. A token beside a blank is meant sooner than a distant one.
    fn pushes(&self, item: &Item, letters: Letters) -> (Option<Push>, Option<Push>) {
        let board = self.puzzle.board();
        let blanks = || self.blanks.iter().copied();
        match item {
            Item::Cells(step) => (Some(Push { first: *step, tokens: 1 }), None),
            Item::Slide { direction, .. } => first_two(blanks().filter_map(|to| {
                let from = beside(board, to, direction ^ usize::from(letters == Letters::Tile))?;
                self.label(from).map(|_| Push { first: Move::new(from, to), tokens: 1 })
            })),
            Item::Push(token) => {
                let moves = blanks().flat_map(|to| board.neighbours(to).map(move |from| Move::new(from, to)));
                match first_two(
                    moves
                        .filter(|step| self.label(step.from()) == Some(token))
                        .map(|step| Push { first: step, tokens: 1 }),
                ) {
                    (None, _) if matches!(board.shape(), Shape::Grid { .. }) => first_two(
                        blanks()
                            .flat_map(|blank| (0..4).flat_map(move |way| self.in_line(blank, way, token))),
                    ),
                    near => near,
                }
            }
        }
    }

    /// The push of each `token` in the unbroken line of tokens that begins beside `blank`.
    fn in_line(&self, blank: usize, direction: usize, token: &Label) -> impl Iterator<Item = Push> {
        let next = move |&cell: &usize| beside(self.puzzle.board(), cell, direction);
        let labels = std::iter::successors(next(&blank), next).map_while(|cell| self.label(cell));
        labels
            .zip(1..)
            .filter(move |&(label, _)| label == token)
            .filter_map(move |(_, tokens)| Some(Push { first: Move::new(next(&blank)?, blank), tokens }))
    }
}

fn first_two(mut pushes: impl Iterator<Item = Push>) -> (Option<Push>, Option<Push>) {
    (pushes.next(), pushes.next())
}
