//! Pairs of tokens on a whole grid. A token's *symbol* is the offset to its target, clamped on each axis.
//! There is a weight for each two symbols that are side by side, corner to corner or two apart in a line, and for
//! each two whose targets are. Mirror images share their weights.

/// Offsets are clamped to this many cells, the most at which all symbols fit in six bits.
const SYMBOL_REACH: i32 = 3;
const SYMBOL_SIDE: i32 = 2 * SYMBOL_REACH + 1;
/// The symbols of a blank, of a cell outside the subtask, and of a token with no target.
pub const BLANK_SYMBOL: u8 = (SYMBOL_SIDE * SYMBOL_SIDE) as u8;
pub const OUTSIDE_SYMBOL: u8 = BLANK_SYMBOL + 1;
pub const FREE_SYMBOL: u8 = BLANK_SYMBOL + 2;
const SYMBOLS: usize = FREE_SYMBOL as usize + 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offset {
    pub down: i32,
    pub across: i32,
}

impl Offset {
    const fn new(down: i32, across: i32) -> Self {
        Self { down, across }
    }
}

/// The offsets of a cell's or a target's partners, in fours that are mirror images of their first.
pub const PARTNERS: [Offset; PARTNER_COUNT] = [
    Offset::new(0, 1),
    Offset::new(0, -1),
    Offset::new(1, 0),
    Offset::new(-1, 0),
    Offset::new(1, 1),
    Offset::new(-1, -1),
    Offset::new(1, -1),
    Offset::new(-1, 1),
    Offset::new(0, 2),
    Offset::new(0, -2),
    Offset::new(2, 0),
    Offset::new(-2, 0),
];
pub const PARTNER_COUNT: usize = 12;
/// Partners are numbered through those of the cell, and then those of the target.
pub const ALL_PARTNERS: usize = 2 * PARTNER_COUNT;

pub const GRID_PAIR_WEIGHTS: usize = ALL_PARTNERS / 4 * SYMBOLS * SYMBOLS;

/// One symbol's weights, by partner and by that partner's symbol.
pub type PairRow = [[i16; 64]; ALL_PARTNERS];

#[inline(always)]
pub fn symbol(offset: Offset) -> u8 {
    let digit = |steps: i32| steps.clamp(-SYMBOL_REACH, SYMBOL_REACH) + SYMBOL_REACH;
    (digit(offset.down) * SYMBOL_SIDE + digit(offset.across)) as u8
}

/// Gives each pair the index of its weight among those of pairs, the same for all its mirror images.
pub struct PairIndex {
    /// What each of the square's eight symmetries makes of each symbol.
    images: [[u8; SYMBOLS]; 8],
    /// For each partner, the two symmetries that make it the first of its four.
    turns: [[usize; 2]; PARTNER_COUNT],
}

impl PairIndex {
    pub fn new() -> Self {
        let turned = |turn: usize, offset: Offset| {
            let transposed = if turn & 4 == 0 { offset } else { Offset::new(offset.across, offset.down) };
            let sign = |bit: usize| if turn & bit == 0 { 1 } else { -1 };
            Offset::new(sign(1) * transposed.down, sign(2) * transposed.across)
        };
        let image = |turn, own: i32| {
            if own < SYMBOL_SIDE * SYMBOL_SIDE {
                symbol(turned(
                    turn,
                    Offset {
                        down: own / SYMBOL_SIDE - SYMBOL_REACH,
                        across: own % SYMBOL_SIDE - SYMBOL_REACH,
                    },
                ))
            } else {
                own as u8
            }
        };
        let turns = std::array::from_fn(|at| {
            let mut fitting = (0..8).filter(|&turn| turned(turn, PARTNERS[at]) == PARTNERS[at / 4 * 4]);
            [(); 2].map(|()| fitting.next().unwrap_or(0))
        });
        Self { images: std::array::from_fn(|turn| std::array::from_fn(|own| image(turn, own as i32))), turns }
    }

    pub fn weight(&self, partner: usize, own: u8, other: u8) -> usize {
        let image = |turn: usize, symbol: u8| usize::from(self.images[turn][usize::from(symbol)]);
        let pair = |turn, a, b| SYMBOLS * image(turn, a) + image(turn, b);
        // Half a turn more shows the pair from its other end.
        let [first, second] = self.turns[partner % PARTNER_COUNT]
            .map(|turn| pair(turn, own, other).min(pair(turn ^ 3, other, own)));
        partner / 4 * SYMBOLS * SYMBOLS + first.min(second)
    }
}

/// For each symbol, partner and partner's symbol: the weight, less what it would be for a blank.
#[derive(Debug)]
pub struct PairTable(pub Vec<PairRow>);

impl PairTable {
    pub fn new(weights: &[i16]) -> Self {
        let index = PairIndex::new();
        let mut rows = vec![[[0; 64]; ALL_PARTNERS]; 64];
        for (own, row) in (0..=FREE_SYMBOL).zip(&mut rows) {
            for (partner, entries) in row.iter_mut().enumerate() {
                let weight = |own, other| weights[index.weight(partner, own, other)];
                for (other, entry) in (0..=FREE_SYMBOL).zip(entries) {
                    *entry = weight(own, other) - weight(BLANK_SYMBOL, other);
                }
            }
        }
        Self(rows)
    }
}
