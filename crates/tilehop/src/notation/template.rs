//! The quick way through a batch of small boards: a line that only rearranges the characters of
//! the last one's cells is read as that one was, so nothing about it needs to be worked out again.

use super::reading::Reading;
use crate::model::{Colour, Content, Position};

/// A start whose cells are different digits, or `.` in place of `0`.
#[derive(Clone, Debug)]
pub(super) struct Template {
    /// The text, with 0 for each cell.
    frame: Vec<u8>,
    /// What each character from `.` to `9` stood for.
    meanings: [Option<(Content, Colour)>; 12],
    cells: usize,
}

impl Template {
    /// `start` is a reading of all of `text`, and was painted as `colours`.
    pub fn of(text: &str, start: &Reading, colours: &[Colour]) -> Option<Self> {
        if colours.len() > 10 || text.len() > 64 || !text.bytes().all(|byte| b" /.0123456789".contains(&byte))
        {
            return None;
        }
        let mut template = Self { frame: text.into(), meanings: Default::default(), cells: colours.len() };
        for ((place, content), &colour) in start.layout.cells.iter().zip(start.position.cells()).zip(colours)
        {
            let &[byte] = &text.as_bytes()[place.clone()] else { return None };
            template.frame[place.start] = 0;
            if template.meanings[usize::from(byte - b'.')].replace((content.clone(), colour)).is_some() {
                return None;
            }
        }
        let is_plain = text.contains('.') != text.contains('0')
            && template.frame.iter().all(|byte| b"\0 /".contains(byte));
        is_plain.then_some(template)
    }

    #[inline]
    pub fn read(&self, text: &str) -> Option<(Position, Vec<Colour>)> {
        if text.len() != self.frame.len() {
            return None;
        }
        let (mut cells, mut colours) = (Vec::with_capacity(self.cells), Vec::with_capacity(self.cells));
        let mut seen = 0u16;
        for (byte, &fixed) in text.bytes().zip(&self.frame) {
            if fixed == 0 {
                let index = usize::from(byte.wrapping_sub(b'.'));
                let (content, colour) = self.meanings.get(index)?.as_ref()?;
                cells.push(content.clone());
                colours.push(*colour);
                seen |= 1 << index;
            } else if byte != fixed {
                return None;
            }
        }
        (seen.count_ones() as usize == self.cells).then(|| (Position::new(cells), colours))
    }
}
