//! Why a puzzle is solvable.

use tilehop_base::messages;
use tilehop_base::words::{Coded, Message};

messages! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum Solvability {
        Solved => "the start is the goal", "初始局面就是目标";
        SameOrder => "the tokens are in the goal's order", "棋子的顺序与目标相同";
        SameCyclicOrder => "the tokens are in the goal's order around the cycle", "棋子在环上的顺序与目标相同";
        Hexagon =>
            "the goal is among the one order in six that this board allows",
            "这个棋盘只允许六分之一的排列，而目标在其中";
        OddCycle =>
            "the board has no cut cell and has a cycle of odd length, so it allows every order",
            "棋盘没有割点，又有长度为奇数的环，所以任何排列都能到达";
        SameParity => "the parity of the start is that of the goal", "初始局面与目标的奇偶性相同";
        EitherParity =>
            "only parity could stand in the way, and two tokens that can swap unseen give both parities",
            "唯一可能的障碍是奇偶性，而有两个棋子互换也看不出来，所以两种奇偶性都能达到";
        EachBlock =>
            "each token is in the part of the board where the goal wants it, in an order that the part allows",
            "每个棋子都在目标要求的那部分棋盘里，顺序也是那一部分所允许的";
        EnoughBlanks =>
            "there are blanks enough for any two tokens to trade places",
            "空格足够多，任意两个棋子都能交换位置";
        EachClass =>
            "each token is among those that can trade places where the goal wants it",
            "每个棋子都能换到目标要求的位置";
        EachComponent => "each separate part of the board can be solved", "棋盘上互不相连的各部分都有解";
        Searched => "a search found a solution", "搜索找到了一个解";
    }
}

impl From<Solvability> for Message {
    fn from(why: Solvability) -> Self {
        why.with_code(match why {
            Solvability::Solved => "solved",
            Solvability::SameOrder | Solvability::EachBlock | Solvability::EachClass => "order",
            Solvability::SameCyclicOrder => "cyclic-order",
            Solvability::Hexagon => "hexagon",
            Solvability::OddCycle | Solvability::EnoughBlanks => "any-order",
            Solvability::SameParity | Solvability::EitherParity => "parity",
            Solvability::EachComponent => "parts",
            Solvability::Searched => "search",
        })
    }
}
