//! A wrong parity, in the words that students know: a count of inversions, and a swap that mends it.

use rustc_hash::FxHashMap;
use tilehop_base::words::{Counted, Noun, Phrase, Word};
use tilehop_base::{messages, phrase};

use crate::model::{Content, Label, Position, Puzzle, Shape};

/// A token of a block whose order has the wrong parity.
#[derive(Clone, Copy)]
pub(super) struct OddToken {
    /// Its cell at the start, its cell once the blank has walked to its goal, and its cell in the goal.
    pub start: usize,
    pub cell: usize,
    pub home: usize,
}

messages! {
    /// The count that no move changes.
    enum Invariant {
        OddWidth { start: Counted, goal: usize } =>
            "read row by row without the blank, the start has {start} (逆序数, the pairs of tokens in falling order) \
             and the goal has {goal}, but on a board of odd width no move changes whether that count is odd or even",
            "不计空格逐行读，初始局面有 {start}（前大后小的棋子对，其个数即逆序数），目标有 {goal} 个，而棋盘宽度为奇数时，任何一步都不改变逆序数的奇偶";
        EvenWidth { start: usize, goal: usize, start_row: usize, goal_row: usize }
            [inversions = Noun::Inversion.count(*start)] =>
            "read row by row without the blank, the start has {inversions} (逆序数, the pairs of tokens in falling \
             order) and the goal has {goal}; adding the blank's row gives {start} + {start_row} and {goal} + \
             {goal_row}, but on a board of even width no move changes whether that sum is odd or even",
            "不计空格逐行读，初始局面有 {inversions}（前大后小的棋子对，其个数即逆序数），目标有 {goal} 个；加上空格所在的行号，分别是 {start} + {start_row} 和 {goal} + {goal_row}，而棋盘宽度为偶数时，任何一步都不改变这个和的奇偶";
        AnyBoard { inversions: Counted } =>
            "with the blank brought to its goal cell, the tokens have {inversions} (逆序数, the pairs that are not in \
             the goal's order); the blank needs an even number of moves to come back there and each is a swap, so \
             that count stays odd",
            "把空格移到目标的位置后，棋子有 {inversions}（先后与目标相反的棋子对，其个数即逆序数）；空格要走偶数步才能回到那里，而每一步都是一次对换，所以逆序数始终是奇数";
    }
}

messages! {
    enum SwapEffect {
        Solvable => "make the puzzle solvable", "有解了";
        RightParity => "put that right", "能纠正这一点";
    }
}

/// `board_cell` gives the board's number for each cell of the `tokens`.
pub(super) fn explain(tokens: &[OddToken], puzzle: &Puzzle, board_cell: &dyn Fn(usize) -> usize) -> Phrase {
    let tokens = by_cell(tokens);
    let why = match puzzle.board().shape() {
        Shape::Grid { columns, .. }
            if tokens.len() + 1 == puzzle.board().cells() && !puzzle.task().is_partial() =>
        {
            on_grid(puzzle, columns)
        }
        _ => {
            let mut homes: Vec<usize> = tokens.iter().map(|token| token.home).collect();
            Invariant::AnyBoard { inversions: Noun::Inversion.count(inversions(&mut homes)) }
        }
    };
    let [first, second] = swap(&tokens).map(|cell| Word::new(&puzzle.start().cells()[board_cell(cell)]));
    let is_every_token = tokens.len() + 1 == puzzle.task().cells();
    let effect = if is_every_token { SwapEffect::Solvable } else { SwapEffect::RightParity };
    phrase!(
        [why, first, second, effect],
        "the parity is wrong: {why}; swapping the tokens {first} and {second} would {effect}",
        "奇偶性不对：{why}；交换棋子 {first} 和 {second} 就{effect}"
    )
}

fn by_cell(tokens: &[OddToken]) -> Vec<OddToken> {
    let mut tokens = tokens.to_vec();
    tokens.sort_unstable_by_key(|token| token.cell);
    tokens
}

fn on_grid(puzzle: &Puzzle, columns: usize) -> Invariant {
    let count = |position: &Position| {
        inversions(&mut position.cells().iter().filter_map(Content::label).collect::<Vec<&Label>>())
    };
    let blank_row = |position: &Position| {
        position.cells().iter().take_while(|content| content.label().is_some()).count() / columns + 1
    };
    let ends = [puzzle.start(), puzzle.goal()];
    let [start, goal] = ends.map(count);
    if columns % 2 == 1 {
        return Invariant::OddWidth { start: Noun::Inversion.count(start), goal };
    }
    let [start_row, goal_row] = ends.map(blank_row);
    Invariant::EvenWidth { start, goal, start_row, goal_row }
}

/// Counts the pairs of `items` that are in falling order, by sorting them with a merge sort.
fn inversions<T: Ord + Copy>(items: &mut [T]) -> usize {
    if items.len() < 2 {
        return 0;
    }
    let (left, right) = items.split_at_mut(items.len() / 2);
    let within = inversions(left) + inversions(right);
    let across: usize =
        right.iter().map(|item| left.len() - left.partition_point(|other| other <= item)).sum();
    items.sort();
    within + across
}

/// The start cells of two tokens to swap. Any two would do, so these are two that stand on each other's goal cells if
/// there are such, and otherwise the first that is misplaced and the one that belongs in its place.
pub(super) fn swap(tokens: &[OddToken]) -> [usize; 2] {
    let tokens = &by_cell(tokens);
    let by_home: FxHashMap<usize, &OddToken> = tokens.iter().map(|token| (token.home, token)).collect();
    let pairs = |place: fn(&OddToken) -> usize| {
        let by_home = &by_home;
        let misplaced = tokens.iter().filter(move |token| place(token) != token.home);
        misplaced.filter_map(move |token| Some((token, *by_home.get(&place(token))?)))
    };
    let exchanged =
        |place: fn(&OddToken) -> usize| pairs(place).find(|(token, other)| place(other) == token.home);
    let pair = exchanged(|token| token.start)
        .or_else(|| exchanged(|token| token.cell))
        .or_else(|| pairs(|token| token.start).chain(pairs(|token| token.cell)).next());
    pair.map_or([tokens[0].start, tokens[1].start], |(token, other)| [token.start, other.start])
}
