//! Why some options give no board, or no cost.

use tilehop_base::messages;
use tilehop_base::words::{Grouped, Setting, Word};

messages! {
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) enum BoardFault {
        NoCells => "a board needs at least one cell", "棋盘至少要有一个格子";
        TooManyCells { cells: usize, limit: usize } =>
            "the board has {cells} cells; the limit is {limit}",
            "棋盘有 {cells} 个格子，上限是 {limit}";
        TooLargeArea { cells: usize, limit: usize } =>
            "the board has {cells} cells; the limit is {limit}, walls included",
            "棋盘有 {cells} 个格子，连墙在内的上限是 {limit}";
        TooManyEdges { edges: u64, limit: usize } =>
            "the board has {edges} edges; the limit is {limit}",
            "棋盘有 {edges} 条边，上限是 {limit}";
        EdgeLeavesBoard { from: usize, to: usize, last: usize } =>
            "the edge {from} {to} leaves the board, whose cells are 0 to {last}",
            "边 {from} {to} 超出了棋盘，格子的编号是 0 到 {last}";
        Loop { cell: usize } =>
            "the edge {cell} {cell} joins a cell to itself",
            "边 {cell} {cell} 把一个格子连到了它自己";
        NoReach => "the reach must be at least 1", "跨度至少是 1";
        NotReach { text: Word } =>
            "{text} is not a reach, which is a whole number",
            "{text} 不是跨度，跨度应是整数";
        ReachWithRows => "only a ring or a line has a reach", "只有环和直线才有跨度";
        NotKind { text: Word } =>
            "{text} is none of grid, torus, knight, ring and line",
            "{text} 不是 grid、torus、knight、ring、line 中的任何一种";
        NotSize { text: Word } =>
            "{text} is not a size such as 3x4 (rows x columns) or 9 (cells)",
            "{text} 不是尺寸，尺寸应写成 3x4（行 x 列）或 9（格子数）";
        SizeNeedsRows => "this board's size is rows x columns", "这种棋盘的尺寸是行 x 列";
        SizeNeedsCells => "the size of a ring or line is its cells", "环和直线的尺寸是格子数";
        NoSize => "there is no position to show the board's size", "没有局面，无从知道棋盘的尺寸";
        NoEdges => "a graph needs its edges", "图需要给出它的边";
    }
}

messages! {
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) enum CostFault {
        NotMetric { text: Word } => "{text} is neither single nor multi", "{text} 既不是 single 也不是 multi";
        SlidesAndWeights [multi = Setting::new("metric", "multi"), weights = Setting::named("weights")] =>
            "{multi} and {weights} cannot be used together, since a slide has several tokens",
            "{multi} 和 {weights} 不能同时使用，因为一次滑动带着多个棋子";
        SlidesWithoutGrid { kind: NoGrid } [multi = Setting::new("metric", "multi")] =>
            "{multi} needs the rows and columns of a grid, and this board is {kind}",
            "{multi} 需要方格棋盘的行和列，而这个棋盘是{kind}";
        NoWeights =>
            "no weight is given; write `heavy`, or a list such as a=3,b=5",
            "没有给出权重；请写 `heavy`，或 a=3,b=5 这样的列表";
        NotTokenAndWeight { text: Word } =>
            "{text} is not a token and its weight; write `heavy`, or a list such as a=3,b=5",
            "{text} 不是棋子和它的权重；请写 `heavy`，或 a=3,b=5 这样的列表";
        NotWeight { token: Word, text: Word } =>
            "the weight of the token {token} is {text}, but a weight must be a positive whole number",
            "棋子 {token} 的权重是 {text}，但权重必须是正整数";
        ZeroWeight { token: Word } =>
            "the weight of the token {token} is 0, but a weight must be positive",
            "棋子 {token} 的权重是 0，但权重必须为正";
        HugeWeight { token: Word, limit: u32 } [limit = Grouped::Exact((*limit).into())] =>
            "the weight of the token {token} is more than {limit}, so a solution's cost could overflow",
            "棋子 {token} 的权重超过 {limit}，解的代价可能溢出";
        TwoWeights { token: Word } => "the token {token} is given two weights", "棋子 {token} 有两个权重";
        AbsentToken { token: Word } =>
            "the weights name the token {token}, which the puzzle lacks",
            "权重里写了棋子 {token}，题目里却没有它";
        HeavyWord { token: Word } =>
            "`heavy` makes each token cost its number, and {token} has none; list the weights, as in a=3,b=5",
            "`heavy` 以棋子的数字为代价，而 {token} 不是数字；请像 a=3,b=5 这样列出权重";
    }
}

messages! {
    /// A board that is no grid.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum NoGrid {
        Torus => "a torus", "环面";
        Knight => "a knight's board", "马步棋盘";
        Ring => "a ring", "环";
        Line => "a line", "直线";
        Graph => "a graph", "图";
    }
}
