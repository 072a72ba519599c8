//! Why a file is no graph, or may not be the graph that was meant.

use tilehop_base::messages;
use tilehop_base::words::{Noun, Word};

messages! {
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) enum GraphFault {
        NotFormat { text: Word } =>
            "the graph format {text} is none of edges, adjacency and matrix",
            "图的格式 {text} 不是 edges、adjacency、matrix 中的任何一种";
        NoCells =>
            "the graph has no cells; each line should be an edge such as `0 1`",
            "图里没有格子；每行应是一条边，如 `0 1`";
        TooManyCells { limit: usize } =>
            "the graph has more cells than the limit of {limit}",
            "图的格子数超过了上限 {limit}";
        TooManyEdges { limit: usize } =>
            "the graph has more edges than the limit of {limit}",
            "图的边数超过了上限 {limit}";
        ControlInName { name: Word } =>
            "the name {name} has a line end or another control character in it",
            "名字 {name} 里有换行符或其他控制字符";
        Loop { name: Word } =>
            "the cell {name} is joined to itself, but a move must go to another cell",
            "格子 {name} 连到了它自己，但每一步都必须走到别的格子";
        DirectedEdge =>
            "this is a directed edge, but a token can always move back; write undirected edges",
            "这是有向边，但棋子总是可以走回去；请写无向边";
        DirectedGraph =>
            "this is a directed graph, but a token can always move back; make it undirected",
            "这是有向图，但棋子总是可以走回去；请改成无向图";
        OneWayMatrix { from: Word, to: Word } =>
            "this is a directed graph, but a token can always move back: the matrix joins {from} to {to}, \
             but not the other way",
            "这是有向图，但棋子总是可以走回去：矩阵里 {from} 连到 {to}，反过来却没有";
        UnreadableAttributes =>
            "the edge's attributes cannot be read; write the file without them",
            "无法读取这条边的属性；请去掉属性再保存";

        Chain =>
            "a line holds one edge, such as `1 2`, not a chain of them",
            "一行只写一条边，如 `1 2`，不能写成一串";
        SeveralEdges =>
            "this line holds several edges; put each on a line of its own",
            "这一行有好几条边；请每行写一条";
        NameCount { names: usize } =>
            "this line has {names} names, but an edge has two",
            "这一行有 {names} 个名字，而一条边只有两个";
        BracketedEdge =>
            "an edge in brackets is a pair of names, such as `(1, 2)`",
            "括号里的边应是一对名字，如 `(1, 2)`";
        FieldCount { has: usize, needs: usize } [needs = Noun::Field.count(*needs)] =>
            "the header has {needs}, but this row has {has}",
            "表头有 {needs}，这一行却有 {has} 个";
        NoEnds => "this row names no cell in the columns of the edges", "这一行在表示边的列里没有写格子";
        NotMultiline =>
            "a line of a multiline adjacency list is a cell and its number of neighbours, or a neighbour",
            "多行邻接表的一行应是格子和它的邻居个数，或者一个邻居";

        OblongMatrix { rows: usize, columns: usize }
            [rows = Noun::Row.count(*rows), columns = Noun::Column.count(*columns)] =>
            "a matrix is square, but this has {rows} and {columns}",
            "矩阵应是方阵，这里却有 {rows}、{columns}";
        UnevenMatrix { columns: usize, rows: usize }
            [columns = Noun::Column.count(*columns), rows = Noun::Row.count(*rows)] =>
            "this row has {columns}, but the matrix has {rows}",
            "这一行有 {columns}，矩阵却有 {rows}";
        NotEntry { text: Word } =>
            "an entry of a matrix is 0 or 1, not {text}",
            "矩阵的元素应是 0 或 1，而不是 {text}";
        SameName { name: Word } => "two cells have the name {name}", "有两个格子都叫 {name}";
        RowOutOfOrder { row: Word, column: Word } =>
            "this row is {row}, but the column in its place is {column}",
            "这一行是 {row}，同一位置的列却是 {column}";

        NotDimacs =>
            "a line of DIMACS is an edge, such as `e 1 2`, or a comment that begins with `c`",
            "DIMACS 的一行应是一条边，如 `e 1 2`，或以 `c` 开头的注释";
        NotNumberedCell { cells: usize, name: Word } =>
            "the cells are numbered from 1 to {cells}, and {name} is not one",
            "格子的编号是 1 到 {cells}，其中没有 {name}";

        NotMark { wanted: Word, found: Word } =>
            "expected {wanted}, not {found}",
            "这里应是 {wanted}，而不是 {found}";
        NotName { found: Word } => "expected a name, not {found}", "这里应是名字，而不是 {found}";
        EarlyEnd => "the graph ends before its closing `}`", "图在结尾的 `}` 之前就结束了";
        MoreAfterEnd => "there is more after the graph's closing `}`", "图结尾的 `}` 之后还有内容";

        Nested =>
            "a board is one graph, with no graph inside it and no hyperedge",
            "棋盘只能是一张图，里面不能嵌套图，也不能有超边";
        NoAttribute { tag: String, attribute: &'static str } =>
            "this {tag} has no `{attribute}`",
            "这个 {tag} 没有 `{attribute}`";

        NotGraphValue =>
            "a graph is a list of edges, an object with `edges`, or an object with a list of neighbours \
             for each cell",
            "图应是边的列表、带有 `edges` 的对象，或为每个格子列出邻居的对象";
        NotList => "expected a list here", "这里应是列表";
        NodesNotList => "the nodes must be a list of their names", "节点应是名字的列表";
        NodeWithoutId => "a node needs the key `id`", "节点需要 `id` 键";
        NullName => "a cell needs a name", "格子需要名字";
        NotPair => "an edge is a pair of cells", "一条边应是一对格子";
        EdgeWithoutEnds => "an edge needs the keys `source` and `target`", "边需要 `source` 和 `target` 键";
        UnlistedEnd { name: Word } =>
            "an edge has the end {name}, which is not among these nodes",
            "有一条边的端点 {name} 不在这些节点里";
        EdgesOrNeighbours =>
            "these lists may be edges, or the neighbours of each cell",
            "这些列表可能是边，也可能是各格子的邻居";
    }
}

messages! {
    /// What stands in the way of a graph that could be read. An option settles each.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) enum GraphDoubt {
        Weight { weight: Word } =>
            "this edge has the weight {weight}, but the edges of a board have no weights",
            "这条边的权是 {weight}，但棋盘的边没有权";
        NoEdges { name: Word } =>
            "the graph has no edges, only cells such as {name}",
            "图里没有边，只有 {name} 这样的格子";
        EdgeOrCounts =>
            "the first line may be an edge, or may count the cells and the edges",
            "第一行可能是一条边，也可能是格子数和边数";
        Miscount { stated: usize, found: usize } [stated = Noun::Edge.count(*stated)] =>
            "if this line counts the cells and the edges, it says {stated}, but {found} follow",
            "如果这一行是格子数和边数，那么它说有 {stated}，后面却有 {found} 条";
        EdgeOrHeader { line: Word } =>
            "the first line, {line}, may be an edge or a header",
            "第一行 {line} 可能是一条边，也可能是表头";
        ApartLine { line: Word } =>
            "the line {line} names cells that join no others",
            "{line} 这一行的格子不与其他格子相连";
        NearTwins { first: Word, second: Word } =>
            "{first} and {second} are read as two cells",
            "{first} 和 {second} 被读成了两个格子";
        EdgeAsName { name: Word } =>
            "{name} is read as a cell's name, and not as an edge",
            "{name} 被读成了格子的名字，而不是一条边";
        WordAmongNumbers { name: Word } =>
            "{name} stands among numbers, and is read as a cell's name",
            "{name} 夹在数字中间，被读成了格子的名字";
    }
}
