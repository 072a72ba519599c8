//! Numbering every arrangement of the tokens without gaps, as a block and an order.
//!
//! A few colours are *inner*. As in a pattern table, the *order* says how their tokens read, cell
//! by cell. The *block* says the rest, one *level* at a time: which cells are blank, which of the
//! tokens have the first outer colour, which of the others have the second, and so on.
//!
//! ```text
//! position   c a . y b x      inner colours a, b, c
//! blanks     - - * - - -      block = (y's digit, x's digit, the blanks' digit)
//! x          - -   - - *
//! y          - -   * -
//! order      c a     b
//! ```
//!
//! A move takes the i-th token to place j. That changes the digits down to the token's own level,
//! and only an inner token can change the order. The blanks' digit is the lowest, so that most
//! moves lead to a block nearby. On a bipartite board its parity splits the blocks into two *sides*.

use crate::index::MAX_SET_CELLS;
use crate::index::orders::Orders;
use crate::index::subsets::Subsets;
use crate::model::{BLANK, Colour, Graph, Move, Task, arrangements};

/// Larger blocks spend less time on finding their neighbours, and more on shuffling. This admits the 5,040
/// orders of seven distinct tokens, and not the 40,320 of eight.
const MAX_BLOCK_ORDERS: f64 = 12_000.0;

/// Returns the inner colours of a task whose colours occur `counts` times: the rarest, while their orders
/// fit a block. There are none if they would have but one order.
pub(super) fn inner_colours(counts: &[u32]) -> Vec<usize> {
    let mut colours: Vec<usize> = (1..counts.len()).collect();
    colours.sort_by_key(|&colour| counts[colour]);
    let fits = |&taken: &usize| {
        let sizes = colours[..taken].iter().map(|&colour| counts[colour] as usize);
        sizes.clone().sum::<usize>() <= MAX_SET_CELLS && arrangements(sizes) <= MAX_BLOCK_ORDERS
    };
    colours.truncate((2..=colours.len()).take_while(fits).last().unwrap_or(0));
    colours
}

/// Whether every move of `task` changes the blanks' parity. A slide may or may not.
pub(super) fn has_sides(task: Task) -> bool {
    task.graph.sides().is_some() && !task.cost.is_slides()
}

/// Where one colour stands among the places that the levels above have left.
struct Level {
    colour: Colour,
    subsets: Subsets,
    /// Whether its lists hold the other places, because those are fewer.
    is_complement: bool,
}

impl Level {
    fn new(colour: Colour, count: usize, odd: Vec<bool>) -> Self {
        let others = odd.len() - count;
        Self { colour, subsets: Subsets::new(odd, count.min(others)), is_complement: others < count }
    }

    /// Returns the next level's number for `place`, which has another colour.
    #[inline(always)]
    fn below(&self, list: &[u16], place: u16) -> u16 {
        let listed = list.iter().map(|&member| u16::from(member < place)).sum();
        if self.is_complement { listed } else { place - listed }
    }
}

pub(super) struct Numbering {
    graph: Graph,
    /// The cell of the task that each of `graph` is.
    cells: Vec<usize>,
    has_sides: bool,
    blanks: Level,
    /// Each outer level, with what one step of its digit adds to the rank of all the outer levels.
    outer: Vec<(Level, u64)>,
    outer_ranks: u64,
    inner: Vec<usize>,
    pub orders: Orders,
    pub inner_tokens: usize,
}

/// A move into a block: the inner token in one place of `block` goes to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Source {
    pub block: usize,
    pub old_place: usize,
    pub new_place: usize,
    /// The step that leads back to `block`, in the numbering's own cells.
    step: Move,
}

/// The digits of a block's number, each decoded into a list of places.
pub(super) struct DecodedBlock {
    blanks: Vec<u16>,
    outer_rank: Option<u64>,
    /// Each outer level's digit and list.
    outer: Vec<(u64, Vec<u16>)>,
    /// Scratch space for a list as it is after a move.
    moved: Vec<u16>,
}

impl Numbering {
    /// The task's arrangements are fewer than 2^50.
    pub fn new(task: Task) -> Self {
        let counts = task.counts();
        let cells = reading_order(task.graph);
        let graph = task.graph.restricted(&cells);
        let inner = inner_colours(&counts);
        let has_sides = has_sides(task);
        let odd = graph.sides().filter(|_| has_sides).map_or(vec![false; cells.len()], <[bool]>::to_vec);
        let mut outer = Vec::new();
        let mut outer_ranks = 1;
        let mut places = cells.len() - counts[0] as usize;
        for colour in (1..counts.len()).filter(|colour| !inner.contains(colour)) {
            let level = Level::new(colour as Colour, counts[colour] as usize, vec![false; places]);
            let ranks = level.subsets.count(false);
            outer.push((level, outer_ranks));
            outer_ranks *= ranks;
            places -= counts[colour] as usize;
        }
        let sizes: Vec<u8> = inner.iter().map(|&colour| counts[colour] as u8).collect();
        let blanks = Level::new(BLANK, counts[0] as usize, odd);
        let orders = Orders::new(&sizes, places.min(1));
        Self { graph, cells, has_sides, blanks, outer, outer_ranks, inner, orders, inner_tokens: places }
    }

    /// Whether every move changes sides. Otherwise all blocks are on the side `false`.
    pub fn has_sides(&self) -> bool {
        self.has_sides
    }

    /// The step that leads back to the block of `source`, in the task's cells.
    pub fn step(&self, source: &Source) -> Move {
        Move::new(self.cells[source.step.from()], self.cells[source.step.to()])
    }

    pub fn blocks(&self, side: bool) -> usize {
        (self.outer_ranks * self.blanks.subsets.count(side)) as usize
    }

    pub fn decode_buffer(&self) -> DecodedBlock {
        let list = |level: &Level| vec![0; level.subsets.members];
        let outer = self.outer.iter().map(|(level, _)| (u64::MAX, list(level))).collect();
        DecodedBlock { blanks: list(&self.blanks), outer_rank: None, outer, moved: Vec::new() }
    }

    /// Returns the side, block and order of `position`.
    pub fn locate(&self, position: &[Colour]) -> (bool, usize, usize) {
        let mut left: Vec<Colour> = self.cells.iter().map(|&cell| position[cell]).collect();
        let mut take = |level: &Level| {
            let is_listed = |&place: &usize| (left[place] == level.colour) != level.is_complement;
            let list: Vec<u16> = (0..left.len()).filter(is_listed).map(|place| place as u16).collect();
            left.retain(|&colour| colour != level.colour);
            level.subsets.rank(&list)
        };
        let (blanks, side) = take(&self.blanks);
        let outer: u64 = self.outer.iter().map(|(level, unit)| take(level).0 * unit).sum();
        let class =
            |&colour: &Colour| self.inner.iter().take_while(|&&inner| inner != colour as usize).count() as u8;
        let block = outer * self.blanks.subsets.count(side) + blanks;
        (side, block as usize, self.orders.rank(left.iter().map(class)).into())
    }

    pub fn position(&self, side: bool, block: usize, order: usize) -> Vec<Colour> {
        let mut decoded = self.decode_buffer();
        self.decode(side, block, &mut decoded);
        let mut position = vec![BLANK; self.cells.len()];
        let mut left = self.cells.clone();
        let outer = self.outer.iter().zip(&decoded.outer).map(|((level, _), (_, list))| (level, list));
        for (level, list) in [(&self.blanks, &decoded.blanks)].into_iter().chain(outer) {
            let mut is_other =
                (0..left.len()).map(|place| list.contains(&(place as u16)) == level.is_complement);
            for &cell in left.iter() {
                position[cell] = level.colour;
            }
            left.retain(|_| is_other.next() == Some(true));
        }
        for (cell, class) in left.into_iter().zip(self.orders.reading(order)) {
            position[cell] = self.inner[usize::from(class)] as Colour;
        }
        position
    }

    /// Lists every move into `block`.
    #[inline(always)]
    pub fn sources(&self, side: bool, block: usize, decoded: &mut DecodedBlock, sources: &mut Vec<Source>) {
        let outer_rank = self.decode(side, block, decoded);
        let DecodedBlock { blanks: list, outer, moved, .. } = decoded;
        let blank_ranks = self.blanks.subsets.count(side ^ self.has_sides());
        sources.clear();
        for &member in list.iter() {
            for &other in self.graph.adjacent(member.into()).iter().filter(|other| !list.contains(other)) {
                map_sorted(list, moved, |cell| if cell == member { other } else { cell });
                let (from, to) = if self.blanks.is_complement { (member, other) } else { (other, member) };
                let mut i = self.blanks.below(list, from);
                let mut j = self.blanks.below(moved, to);
                let blanks = self.blanks.subsets.rank(moved).0;
                let mut rank = outer_rank;
                for ((level, unit), (digit, list)) in self.outer.iter().zip(outer.iter()) {
                    if i == j {
                        break;
                    }
                    let passed = |place: u16| {
                        place + u16::from(j <= place && place < i) - u16::from(i < place && place <= j)
                    };
                    map_sorted(list, moved, |place| if place == i { j } else { passed(place) });
                    rank = rank - digit * unit + level.subsets.rank(moved).0 * unit;
                    let is_own = list.contains(&i) != level.is_complement;
                    i = if is_own { 0 } else { level.below(list, i) };
                    j = if is_own { 0 } else { level.below(moved, j) };
                }
                let block = (rank * blank_ranks + blanks) as usize;
                sources.push(Source {
                    block,
                    old_place: j.into(),
                    new_place: i.into(),
                    step: Move::new(from.into(), to.into()),
                });
            }
        }
    }

    /// Decodes `block` into `decoded`, and returns the rank of its outer levels.
    #[inline(always)]
    fn decode(&self, side: bool, block: usize, decoded: &mut DecodedBlock) -> u64 {
        let blank_ranks = self.blanks.subsets.count(side);
        let outer_rank = block as u64 / blank_ranks;
        self.blanks.subsets.unrank(block as u64 % blank_ranks, side, &mut decoded.blanks);
        if decoded.outer_rank.replace(outer_rank) != Some(outer_rank) {
            let mut rest = outer_rank;
            for ((level, unit), (digit, list)) in self.outer.iter().zip(&mut decoded.outer).rev() {
                if std::mem::replace(digit, rest / unit) != rest / unit {
                    level.subsets.unrank(*digit, false, list);
                }
                rest %= unit;
            }
        }
        outer_rank
    }
}

/// Makes `mapped` the sorted image of `list`. A move leaves a list nearly in order, so this is an insertion sort.
#[inline(always)]
fn map_sorted(list: &[u16], mapped: &mut Vec<u16>, map: impl Fn(u16) -> u16) {
    mapped.clear();
    mapped.extend(list.iter().map(|&member| map(member)));
    for end in 1..mapped.len() {
        let mut at = end;
        while at > 0 && mapped[at - 1] > mapped[at] {
            mapped.swap(at - 1, at);
            at -= 1;
        }
    }
}

/// Returns the cells in an order in which moves pass few tokens: a wide grid is read column by column.
fn reading_order(graph: &Graph) -> Vec<usize> {
    let mut cells: Vec<usize> = (0..graph.cells()).collect();
    if let Some((_, columns)) = graph.as_grid().filter(|(rows, columns)| rows < columns) {
        cells.sort_by_key(|cell| cell % columns);
    }
    cells
}
