//! The problems, under the names by which `judge` knows them.

use tilehop::Board;

use crate::answer_format::AnswerFormat;
use crate::input_format::{BoardCount, Cards, Frogs, Grasshoppers, OnGraph, TileFormat, Tiles};
use crate::marked_token::MarkedToken;
use crate::problem::Problem;

const EIGHT: Tiles = Tiles {
    board: || Board::grid(3, 3),
    goal: "1 2 3 4 5 6 7 8 .",
    reads_goal: false,
    blank: "x",
    format: TileFormat::Line(" "),
};

const FIFTEEN: Tiles = Tiles {
    board: || Board::grid(4, 4),
    goal: "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 .",
    reads_goal: false,
    blank: "0",
    format: TileFormat::Rows(" "),
};

const KNIGHTS: Tiles = Tiles {
    board: || Board::knight(5, 5),
    goal: "1 1 1 1 1 0 1 1 1 1 0 0 . 1 1 0 0 0 0 1 0 0 0 0 0",
    reads_goal: false,
    blank: "*",
    format: TileFormat::Rows(""),
};

/// One puzzle, which is solvable, and whose answer is the fewest moves.
const USUAL: Problem = Problem {
    name: "",
    title: "",
    boards: BoardCount::One,
    input_format: &EIGHT,
    answer_format: AnswerFormat::Length,
    allows_unsolvable: false,
    max_moves: None,
};

const ANY_PATH: AnswerFormat =
    AnswerFormat::AnyPath { letters: "udlr", unsolvable: "unsolvable", max_moves: None };

/// The problem that has this name, or this Chinese title.
pub fn named(name: &str) -> Option<&'static Problem<'static>> {
    PROBLEMS.iter().find(|problem| problem.name == name || problem.chinese_name() == Some(name))
}

/// Every problem, in the order in which they are listed.
pub static PROBLEMS: [Problem; 17] = [
    Problem {
        name: "lanqiao-jiugong",
        title: "九宫重排 (Lanqiao Cup PREV-19)",
        input_format: &Tiles { reads_goal: true, blank: ".", format: TileFormat::Line(""), ..EIGHT },
        allows_unsolvable: true,
        ..USUAL
    },
    Problem {
        name: "lanqiao-grasshopper",
        title: "跳蚱蜢 (Lanqiao Cup)",
        input_format: &Grasshoppers,
        ..USUAL
    },
    Problem { name: "lanqiao-frog", title: "青蛙跳杯子 (Lanqiao Cup)", input_format: &Frogs, ..USUAL },
    Problem { name: "lanqiao-cards", title: "卡片换位 (Lanqiao Cup)", input_format: &Cards, ..USUAL },
    Problem {
        name: "luogu-p1379",
        title: "八数码难题 (Luogu P1379)",
        input_format: &Tiles { goal: "1 2 3 8 . 4 7 6 5", blank: "0", format: TileFormat::Line(""), ..EIGHT },
        ..USUAL
    },
    Problem {
        name: "poj-1077",
        title: "Eight (POJ 1077)",
        answer_format: ANY_PATH,
        allows_unsolvable: true,
        ..USUAL
    },
    Problem {
        name: "hdu-1043",
        title: "Eight (HDU 1043)",
        boards: BoardCount::UntilTheEnd,
        answer_format: ANY_PATH,
        allows_unsolvable: true,
        ..USUAL
    },
    Problem {
        name: "hdu-3567",
        title: "Eight II (HDU 3567)",
        boards: BoardCount::Counted,
        input_format: &Tiles { reads_goal: true, blank: "X", format: TileFormat::Line(""), ..EIGHT },
        answer_format: AnswerFormat::FirstPath,
        ..USUAL
    },
    Problem { name: "acwing-845", title: "八数码 (AcWing 845)", allows_unsolvable: true, ..USUAL },
    Problem {
        name: "uva-10181",
        title: "15-Puzzle Problem (UVa 10181)",
        boards: BoardCount::Counted,
        input_format: &FIFTEEN,
        answer_format: AnswerFormat::AnyPath {
            letters: "UDLR",
            unsolvable: "This puzzle is not solvable.",
            max_moves: Some(50),
        },
        allows_unsolvable: true,
        max_moves: Some(45),
    },
    Problem {
        name: "aoj-alds1-13-b",
        title: "8 Puzzle (Aizu ALDS1_13_B)",
        input_format: &Tiles { blank: "0", format: TileFormat::Rows(" "), ..EIGHT },
        ..USUAL
    },
    Problem {
        name: "aoj-alds1-13-c",
        title: "15 Puzzle (Aizu ALDS1_13_C)",
        input_format: &FIFTEEN,
        max_moves: Some(45),
        ..USUAL
    },
    Problem {
        name: "leetcode-773",
        title: "Sliding Puzzle (LeetCode 773)",
        input_format: &Tiles {
            board: || Board::grid(2, 3),
            goal: "1 2 3 4 5 .",
            blank: "0",
            format: TileFormat::Array,
            ..EIGHT
        },
        allows_unsolvable: true,
        ..USUAL
    },
    Problem {
        name: "atcoder-abc224-d",
        title: "8 Puzzle on Graph (AtCoder ABC224 D)",
        input_format: &OnGraph,
        allows_unsolvable: true,
        ..USUAL
    },
    Problem {
        name: "scoi2005-knights",
        title: "骑士精神 (SCOI 2005, Luogu P2324)",
        boards: BoardCount::Counted,
        input_format: &KNIGHTS,
        answer_format: AnswerFormat::Within { cap: 15, around: ["", ""], beyond: "-1" },
        ..USUAL
    },
    Problem {
        name: "uva-10422",
        title: "Knights in FEN (UVa 10422)",
        boards: BoardCount::Counted,
        input_format: &Tiles { blank: " ", ..KNIGHTS },
        answer_format: AnswerFormat::Within {
            cap: 10,
            around: ["Solvable in ", " move(s)."],
            beyond: "Unsolvable in less than 11 move(s).",
        },
        ..USUAL
    },
    Problem {
        name: "luogu-p1979",
        title: "华容道 (NOIP 2013, Luogu P1979)",
        boards: BoardCount::Counted,
        input_format: &MarkedToken,
        allows_unsolvable: true,
        ..USUAL
    },
];
