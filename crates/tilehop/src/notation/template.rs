//! The quick way through a batch of small boards: a line that only rearranges the characters of
//! the last one's cells is read as that one was, so nothing about it needs to be worked out again.

use super::position::Reading;
use crate::model::{Colour, Content, Position};

/// One for each character from `.` to `9`, and one for all the others.
const MEANINGS: usize = 13;

/// A start whose cells are different digits, or `.` in place of `0`.
#[derive(Clone, Debug)]
pub(super) struct Template {
    /// The text, with 0 for each cell.
    frame: Vec<u8>,
    /// What each character from `.` to `9` stood for, and the set of those that occurred.
    meanings: [(Content, Colour); MEANINGS],
    characters: u16,
    /// Where the cells are in the text.
    cells: Vec<usize>,
}

impl Template {
    /// `start` is a reading of all of `text`, and was painted as `colours`.
    pub fn of(text: &str, start: &Reading, colours: &[Colour]) -> Option<Self> {
        // Any order of a plain position's cells is plain too, so it is also taken as written.
        if colours.len() > 10
            || text.len() > 64
            || !text.bytes().all(|byte| b" \t,/.0123456789".contains(&byte))
            || !start.is_as_written
            || start.plain_run().is_none()
        {
            return None;
        }
        let mut template = Self {
            frame: text.into(),
            meanings: std::array::from_fn(|_| (Content::Blank, 0)),
            characters: 0,
            cells: start.layout.cells.iter().map(|place| place.start).collect(),
        };
        for ((place, content), &colour) in start.layout.cells.iter().zip(start.position.cells()).zip(colours)
        {
            let &[byte @ b'.'..=b'9'] = &text.as_bytes()[place.clone()] else { return None };
            template.frame[place.start] = 0;
            template.meanings[usize::from(byte - b'.')] = (content.clone(), colour);
            template.characters |= 1 << (byte - b'.');
        }
        let is_usable = template.characters.count_ones() as usize == colours.len()
            && text.contains('.') != text.contains('0')
            && template.frame.iter().all(|byte| b"\0 \t,/".contains(byte));
        is_usable.then_some(template)
    }

    #[inline]
    pub fn read(&self, text: &str) -> Option<(Position, Vec<Colour>)> {
        let bytes = Some(text.as_bytes()).filter(|bytes| bytes.len() == self.frame.len())?;
        let is_framed = bytes
            .iter()
            .zip(&self.frame)
            .fold(true, |is, (&byte, &fixed)| is & ((fixed == 0) | (byte == fixed)));
        let index = |at: usize| usize::from(bytes[at].wrapping_sub(b'.')).min(MEANINGS - 1);
        if !is_framed || self.cells.iter().fold(0, |seen, &at| seen | 1 << index(at)) != self.characters {
            return None;
        }
        let meanings = self.cells.iter().map(|&at| &self.meanings[index(at)]);
        Some((
            Position::new(meanings.clone().map(|(content, _)| content.clone()).collect()),
            meanings.map(|&(_, colour)| colour).collect(),
        ))
    }
}
