//! The interface through which a search updates a score move by move.

use crate::approximate::beam::subtask::ByteMap;

/// The values on one cell of four smooth functions, of which the [drift](mod@super::drift) is a weighted sum.
pub type Basis = [f32; 4];

/// What a move changes.
pub struct MoveDelta {
    pub score: i32,
    /// The change in the token's distance from its target: 1, 0 or -1.
    pub farther: i8,
    /// The token's new symbol, which is passed on to [`Score::make`].
    pub symbol: u8,
}

/// The score on one subtask.
pub trait Score<const N: usize> {
    /// The tokens, and whatever else the score keeps up with them.
    type Position: Copy;

    /// Returns the position that has these tokens on the subtask's cells.
    fn position(&self, token_on: &[u8]) -> Self::Position;
    /// The token on each cell.
    fn tokens(position: &Self::Position) -> &ByteMap<N>;
    /// Returns the penalty for the distance from `cell` to the token's target.
    fn penalty(&self, token: u8, cell: u8) -> i32;
    fn basis(&self) -> &ByteMap<N, Basis>;
    /// Scores a move, and leaves `position` as it was.
    fn change(&self, position: &mut Self::Position, from: u8, to: u8) -> MoveDelta;
    fn make(&self, position: &mut Self::Position, from: u8, to: u8, symbol: u8);
}
