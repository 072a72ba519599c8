//! Positions packed into a few words, each cell a field just wide enough for a colour.

use std::ops::Range;

use crate::model::{ANY, BLANK, Colour, Graph, Move, Task};

/// The most words in a packed position. Longer ones would make a search that stores them too slow to help.
pub(crate) const MAX_PACKED_WORDS: usize = 32;

pub(crate) type Packed<const WORDS: usize> = [u64; WORDS];

pub(crate) struct Packing<'a> {
    graph: &'a Graph,
    bits: usize,
    cells_per_word: usize,
    /// That of each cell.
    places: Vec<PackedField>,
    /// For each word, the top bit of each of its fields.
    tops: Vec<u64>,
    /// The field that each bit of a word lies in.
    field_of: [u8; 64],
}

#[derive(Clone, Copy)]
struct PackedField {
    word: u8,
    shift: u8,
}

/// The position after a step, and the colour that has moved.
pub(crate) struct PackedStep<const WORDS: usize> {
    pub after: Packed<WORDS>,
    pub token: Colour,
}

impl<'a> Packing<'a> {
    /// `None` if a position needs more than [`MAX_PACKED_WORDS`].
    pub fn new(task: Task<'a>) -> Option<Self> {
        let bits = task.start.iter().max().map_or(0, |&most| most.max(1).ilog2() as usize) + 1;
        let fields = 64 / bits;
        let mut tops =
            vec![0; Some(task.cells().div_ceil(fields)).filter(|&words| words <= MAX_PACKED_WORDS)?];
        let places: Vec<_> = (0..task.cells())
            .map(|cell| PackedField { word: (cell / fields) as u8, shift: (cell % fields * bits) as u8 })
            .collect();
        for &PackedField { word, shift } in places.iter() {
            tops[usize::from(word)] |= 1 << (usize::from(shift) + bits - 1);
        }
        Some(Self {
            graph: task.graph,
            bits,
            cells_per_word: fields,
            places,
            tops,
            field_of: std::array::from_fn(|bit| (bit / bits) as u8),
        })
    }

    pub fn words(&self) -> usize {
        self.tops.len()
    }

    /// Packs a position, or a goal with its wildcards as blanks.
    pub fn pack<const WORDS: usize>(&self, colours: impl IntoIterator<Item = Colour>) -> Packed<WORDS> {
        let mut packed = [0; WORDS];
        for (colour, &PackedField { word, shift }) in
            colours.into_iter().zip(&self.places).filter(|&(colour, _)| colour != ANY)
        {
            packed[usize::from(word)] |= u64::from(colour) << shift;
        }
        packed
    }

    pub fn unpack<const WORDS: usize>(&self, position: &Packed<WORDS>) -> Vec<Colour> {
        let field = |&PackedField { word, shift }: &PackedField| {
            position[usize::from(word)] >> shift & ((1 << self.bits) - 1)
        };
        self.places.iter().map(|place| field(place) as Colour).collect()
    }

    /// All ones in the fields that `goal` fixes.
    pub fn fixed<const WORDS: usize>(&self, goal: &[Colour]) -> Packed<WORDS> {
        self.pack(goal.iter().map(|&colour| if colour == ANY { ANY } else { (1 << self.bits) - 1 }))
    }

    /// The bits of each cell.
    pub fn field_bits(&self) -> usize {
        self.bits
    }

    /// The cells of one word, from its lowest bits on.
    pub fn cells_of(&self, word: usize) -> Range<usize> {
        word * self.cells_per_word..self.places.len().min((word + 1) * self.cells_per_word)
    }

    #[inline(always)]
    pub fn for_each_blank<const WORDS: usize>(&self, position: &Packed<WORDS>, mut visit: impl FnMut(usize)) {
        for (word, (&packed, &tops)) in position.iter().zip(&self.tops).enumerate() {
            // Adding all ones below a field's top bit carries into it unless those bits are zero.
            let mut blanks =
                !((packed & !tops).wrapping_add(tops - (tops >> (self.bits - 1))) | packed) & tops;
            while blanks != 0 {
                let field = self.field_of[blanks.trailing_zeros() as usize % 64];
                visit(word * self.cells_per_word + usize::from(field));
                blanks &= blanks - 1;
            }
        }
    }

    /// Takes whatever is on the first cell of `step` to the second, which is blank.
    #[inline(always)]
    pub fn step<const WORDS: usize>(&self, position: Packed<WORDS>, step: Move) -> PackedStep<WORDS> {
        let from = self.places[step.from()];
        let to = self.places[step.to()];
        let token = position[usize::from(from.word) % WORDS] >> from.shift & ((1 << self.bits) - 1);
        // Every word is written, so that a short position can stay in registers.
        let change = |field: PackedField, word: usize| {
            if WORDS == 1 || usize::from(field.word) == word { token << field.shift } else { 0 }
        };
        let mut after = position;
        for (word, packed) in after.iter_mut().enumerate() {
            *packed ^= change(from, word) ^ change(to, word);
        }
        PackedStep { after, token: token as Colour }
    }

    /// Shows `visit` each step from `position`, and where it leads.
    #[inline(always)]
    pub fn for_each_step<const WORDS: usize>(
        &self,
        position: Packed<WORDS>,
        mut visit: impl FnMut(Move, Packed<WORDS>),
    ) {
        self.for_each_blank(&position, |to| {
            for step in self.graph.neighbours(to).map(|from| Move::new(from, to)) {
                let PackedStep { after, token } = self.step(position, step);
                if token != BLANK {
                    visit(step, after);
                }
            }
        });
    }
}
