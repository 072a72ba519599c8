//! Pairs of tokens on a whole grid. A token's *symbol* is the way to its home, cut to three cells across
//! and three down. There is a weight for each two symbols that are side by side or corner to corner,
//! and for each two whose homes are side by side. Mirror images share their weights.

use super::{Costs, Weights};

const REACH: i32 = 3;
const SIDE: i32 = 2 * REACH + 1;
/// The symbols of a blank, of a cell outside the patch, and of a token with no home.
pub(super) const EMPTY: u8 = (SIDE * SIDE) as u8;
pub(super) const WALL: u8 = EMPTY + 1;
pub(super) const FREE: u8 = EMPTY + 2;
const SYMBOLS: usize = FREE as usize + 1;

pub(super) type Offset = (i32, i32);

/// The eight cells around a cell, then the four homes beside a home.
pub(super) const PARTNERS: [Offset; 12] =
    [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1), (0, 1), (0, -1), (1, 0), (-1, 0)];
pub(super) const CELL_PARTNERS: usize = 8;

pub(super) const END: usize = Costs::WEIGHTS + 3 * SYMBOLS * SYMBOLS;

#[inline(always)]
pub(super) fn symbol((down, across): Offset) -> u8 {
    ((down.clamp(-REACH, REACH) + REACH) * SIDE + across.clamp(-REACH, REACH) + REACH) as u8
}

/// Numbers the weights of pairs.
pub(super) struct Mirrors {
    /// What each of the square's eight symmetries makes of each symbol.
    images: [[u8; SYMBOLS]; 8],
    /// For each partner, the two symmetries that put it on the right, or below that.
    turns: [[usize; 2]; 12],
}

impl Mirrors {
    pub fn new() -> Self {
        let turned = |turn: usize, (down, across): Offset| {
            let (down, across) = if turn & 4 == 0 { (down, across) } else { (across, down) };
            (if turn & 1 == 0 { down } else { -down }, if turn & 2 == 0 { across } else { -across })
        };
        let image = |turn, own: i32| {
            if own < SIDE * SIDE {
                symbol(turned(turn, (own / SIDE - REACH, own % SIDE - REACH)))
            } else {
                own as u8
            }
        };
        let turns = PARTNERS.map(|partner| {
            let mut fitting = (0..8).filter(|&turn| [(0, 1), (1, 1)].contains(&turned(turn, partner)));
            [(); 2].map(|()| fitting.next().unwrap_or(0))
        });
        Self { images: std::array::from_fn(|turn| std::array::from_fn(|own| image(turn, own as i32))), turns }
    }

    pub fn weight(&self, partner: usize, own: u8, other: u8) -> usize {
        let pair = |turn: usize, a: u8, b: u8| {
            SYMBOLS * usize::from(self.images[turn][usize::from(a)])
                + usize::from(self.images[turn][usize::from(b)])
        };
        // Half a turn more shows the pair from its other end.
        let [first, second] =
            self.turns[partner].map(|turn| pair(turn, own, other).min(pair(turn ^ 3, other, own)));
        Costs::WEIGHTS + partner / 4 * SYMBOLS * SYMBOLS + first.min(second)
    }
}

/// For each symbol, partner and partner's symbol: the weight, less what it would be for a blank.
#[derive(Debug)]
pub(super) struct Pairs(pub Vec<[[i16; 64]; 12]>);

impl Pairs {
    pub fn new(weights: &Weights) -> Self {
        let mirrors = Mirrors::new();
        let row = |own: u8| {
            let mut row = [[0; 64]; 12];
            for (partner, other) in (0..12).flat_map(|partner| (0..=FREE).map(move |other| (partner, other)))
            {
                row[partner][usize::from(other)] = weights.all[mirrors.weight(partner, own, other)];
            }
            row
        };
        let (mut rows, blank): (Vec<_>, _) = ((0..=FREE).map(row).collect(), row(EMPTY));
        for row in &mut rows {
            row.as_flattened_mut()
                .iter_mut()
                .zip(blank.as_flattened())
                .for_each(|(own, blank)| *own -= blank);
        }
        rows.resize(64, [[0; 64]; 12]);
        Self(rows)
    }
}
