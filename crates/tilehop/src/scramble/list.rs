//! A sorted list of positions, at a byte or two for each cell.

use crate::model::{Colour, Task};
use crate::runtime::{Limit, MemoryBudget, Reservation};

#[derive(Debug)]
pub(super) struct PositionList {
    /// The bytes of one colour, which has its high byte first so that bytes sort as colours do; and of one position.
    width: usize,
    stride: usize,
    bytes: Vec<u8>,
    /// The places of the positions in `bytes`, in ascending order of the positions.
    order: Vec<u32>,
    _reserved: Reservation,
}

impl PositionList {
    /// The list of so many `positions` of `task`, which come in any order.
    pub fn new(
        task: Task,
        count: usize,
        positions: impl Iterator<Item = Vec<Colour>>,
        memory: &MemoryBudget,
    ) -> Result<Self, Limit> {
        let width = if task.counts().len() <= 1 << u8::BITS { 1 } else { 2 };
        let stride = width * task.cells();
        let mut reserved = memory.reservation();
        let mut bytes = Vec::new();
        let mut order = Vec::new();
        reserved.make_room(&mut bytes, count * stride)?;
        reserved.make_room(&mut order, count)?;
        bytes.extend(
            positions.flatten().flat_map(|colour| (colour as u16).to_be_bytes().into_iter().skip(2 - width)),
        );
        order.extend(0..count as u32);
        order.sort_unstable_by_key(|&place| &bytes[place as usize * stride..][..stride]);
        Ok(Self { width, stride, bytes, order, _reserved: reserved })
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// The position of this `rank`.
    pub fn get(&self, rank: usize) -> Vec<Colour> {
        let bytes = &self.bytes[self.order[rank] as usize * self.stride..][..self.stride];
        bytes
            .chunks(self.width)
            .map(|bytes| bytes.iter().fold(0, |high, &low| high << 8 | Colour::from(low)))
            .collect()
    }
}
