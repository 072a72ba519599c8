//! A fast path for a batch of small boards: a line that only rearranges the characters of
//! the last one's cells is read as that one was, so nothing about it needs to be worked out again.

use super::position::Reading;
use crate::model::{Colour, Content, Position};

/// A cell may be one of these characters. The digits come first, so that each is at its own value.
const CHARACTERS: &[u8; 15] = b"0123456789._*xX";
/// This gives the index in [`CHARACTERS`] of each byte, or the index after them all, without a search.
const PLACES: [u8; 256] = {
    let mut places = [CHARACTERS.len() as u8; 256];
    let mut place = 0;
    while place < CHARACTERS.len() {
        places[CHARACTERS[place] as usize] = place as u8;
        place += 1;
    }
    places
};
/// A start and a goal of ten cells take no more bytes than this, however they are written.
const MAX_LINE_BYTES: usize = 96;

/// A plain start whose cells are single characters. Any order of those is plain too, and so is also taken
/// as written.
#[derive(Clone, Debug)]
pub(super) struct Template {
    /// The text, with 0 for each cell.
    frame: Vec<u8>,
    /// Whether a goal was given beside the text, and not in it or by default.
    pub has_goal_beside: bool,
    /// What each character stood for, and the set of those that occurred.
    meanings: [(Content, Colour); CHARACTERS.len() + 1],
    characters: u16,
    /// Where the cells are in the text.
    cells: Vec<usize>,
}

impl Template {
    /// `start` was read from the beginning of `text`, and was painted as `colours`.
    pub fn of(text: &str, start: &Reading, colours: &[Colour], has_goal_beside: bool) -> Option<Self> {
        let head = text.split("->").next().filter(|_| text.len() <= MAX_LINE_BYTES && start.is_as_written)?;
        // A full stop would make a float beside a zero, or in a list.
        let may_be_float = head.contains('.') && head.contains(['0', '[', '(']);
        if may_be_float || start.layout.span().end > head.len() || !start.is_plain() {
            return None;
        }
        let mut template = Self {
            frame: text.into(),
            has_goal_beside,
            meanings: std::array::from_fn(|_| (Content::Blank, 0)),
            characters: 0,
            cells: start.layout.cells.iter().map(|place| place.start).collect(),
        };
        let contents = start.position.cells().iter().zip(colours);
        for (place, (content, &colour)) in start.layout.cells.iter().zip(contents) {
            let &[byte] = &text.as_bytes()[place.clone()] else { return None };
            let character = PLACES[usize::from(byte)];
            template.frame[place.start] = 0;
            template.meanings[usize::from(character)] = (content.clone(), colour);
            template.characters |= 1 << character;
        }
        let is_usable = template.characters >> CHARACTERS.len() == 0
            && template.frame[..head.len()].iter().all(|byte| b"\0 \t,/[]()".contains(byte));
        is_usable.then_some(template)
    }

    #[inline]
    pub fn read(&self, text: &str) -> Option<(Position, Vec<Colour>)> {
        let bytes = Some(text.as_bytes()).filter(|bytes| bytes.len() == self.frame.len())?;
        let pairs = bytes.iter().zip(&self.frame);
        let is_framed = pairs.fold(true, |is, (&byte, &fixed)| is & ((fixed == 0) | (byte == fixed)));
        let index = |at: usize| usize::from(PLACES[usize::from(bytes[at])]) % self.meanings.len();
        if !is_framed || self.cells.iter().fold(0, |seen, &at| seen | 1 << index(at)) != self.characters {
            return None;
        }
        let meanings = self.cells.iter().map(|&at| &self.meanings[index(at)]);
        let position = Position::new(meanings.clone().map(|(content, _)| content.clone()).collect());
        Some((position, meanings.map(|&(_, colour)| colour).collect()))
    }
}
