//! A plain board, dressed in any mix of the forms that people use, is read as itself or refused. It is
//! never read as another board.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use tilehop::{Notation, Position, Puzzle};

/// The cells of each row, with 0 for the blank.
type Rows = Vec<Vec<usize>>;

#[derive(Clone, Debug)]
struct Dress {
    /// Tokens are numbers, floats of two kinds, or letters.
    spelling: usize,
    blank: &'static str,
    separator: &'static str,
    is_quoted: bool,
    header: usize,
    labels: usize,
    above: &'static str,
    below: &'static str,
    /// The board is in rows, in a list in one of these pieces of code, or on one line.
    code: Option<(&'static str, &'static str)>,
    is_one_line: bool,
    /// With no goal, or one that is set apart in one of several ways.
    pairing: usize,
    names: (&'static str, &'static str),
    line_end: &'static str,
}

fn rarely<T: Clone + std::fmt::Debug + 'static>(usual: T, others: Vec<T>) -> impl Strategy<Value = T> {
    prop_oneof![3 => Just(usual), 2 => select(others)]
}

fn dress() -> impl Strategy<Value = Dress> {
    let code = [
        ("int[] board = new int[]{", "};"),
        ("state(", ")."),
        ("begin([", "])."),
        ("(setq s '(", "))"),
        ("let tiles: [u8; 16] = [", "];"),
        ("{\"board\": [", "]}"),
    ];
    let cells = (
        rarely(0, vec![1, 2, 3]),
        rarely("0", vec!["_", ".", "*", "-1", "空", "", "□"]),
        select(vec![" ", " ", ",", ",", ";", "\t", " | ", "-", " - ", "/", " & ", "  ", "，"]),
        rarely(false, vec![false, true]),
    );
    let margins = (
        rarely(0, (1..=5).collect()),
        rarely(0, (1..=5).collect()),
        rarely(
            "",
            vec![
                "My puzzle\n",
                "Level 2 of 9\n\n",
                "# saved on 25 December\n",
                "SIZE\n",
                "1\n\n",
                "八数码\n",
            ],
        ),
        rarely("", vec!["Best is 6\n", "\n12 moves\n", "LDLDRU\n", "Total,120,135\n", "31\n", "最少 6 步\n"]),
    );
    let names = [
        ("Initial state:", "Final state:"),
        ("start", "goal"),
        ("初始状态", "目标状态"),
        ("From", "To"),
        ("# begin", "# target"),
    ];
    let whole = (
        prop_oneof![6 => Just(None), 1 => select(code.to_vec()).prop_map(Some)],
        rarely(false, vec![false, true]),
        rarely(0, (1..=6).collect()),
        select(names.to_vec()),
        select(vec!["\n", "\r\n"]),
    );
    (cells, margins, whole).prop_map(
        |(
            (spelling, blank, separator, is_quoted),
            (header, labels, above, below),
            (code, is_one_line, pairing, names, line_end),
        )| Dress {
            spelling,
            blank,
            separator,
            is_quoted,
            header,
            labels,
            above,
            below,
            code,
            is_one_line,
            pairing,
            names,
            line_end,
        },
    )
}

impl Dress {
    fn cell(&self, cell: usize) -> String {
        let word = match (cell, self.spelling) {
            (0, 0 | 3) => self.blank.into(),
            (_, 0) => cell.to_string(),
            (_, 1) => format!("{cell}.0"),
            (_, 2) => format!("{:.3}e+0{}", cell as f64 / if cell < 10 { 1.0 } else { 10.0 }, cell / 10),
            _ => char::from(b'a' + cell as u8 - 1).to_string(),
        };
        // Only a field of a table can be empty, and a gap is as wide as its neighbours.
        match self.separator {
            "," | ";" | "\t" if self.is_quoted => format!("\"{word}\""),
            "," | ";" | "\t" | "，" => word,
            "  " if !self.is_one_line && self.code.is_none() => format!("{word:>2}"),
            _ if word.is_empty() => "0".into(),
            _ => word,
        }
    }

    fn lines(&self, rows: &Rows) -> Vec<String> {
        let cells = |row: &[usize]| row.iter().map(|&cell| self.cell(cell)).collect::<Vec<_>>();
        let width = rows[0].len();
        let is_square = rows.len() == width;
        if let Some((before, after)) = self.code.filter(|_| is_square && self.spelling == 0) {
            let cells: Vec<String> = rows.concat().iter().map(usize::to_string).collect();
            return vec![format!(
                "{before}{}{after}",
                cells.join(if before.starts_with('(') { " " } else { ", " })
            )];
        } else if self.is_one_line && is_square {
            return vec![cells(&rows.concat()).join(self.separator)];
        } else if self.separator == "/" && self.is_one_line {
            return vec![rows.iter().map(|row| cells(row).join(" ")).collect::<Vec<_>>().join("/")];
        }
        let name = |kind: usize, index: usize| match kind {
            1 => index.to_string(),
            2 => (index + 1).to_string(),
            3 => char::from(b'A' + index as u8).to_string(),
            4 => format!("V{}", index + 1),
            _ => ["one", "two", "three", "four"][index].into(),
        };
        let pad = |word: String| if self.separator == "  " { format!("{word:>2}") } else { word };
        let label = |row: usize| (self.labels > 0).then(|| pad(name(self.labels, row)));
        let corner = (self.labels > 0).then(|| pad(String::new()));
        let header = (self.header > 0).then(|| {
            corner.into_iter().chain((0..width).map(|column| pad(name(self.header, column)))).collect()
        });
        let rows =
            rows.iter().enumerate().map(|(index, row)| label(index).into_iter().chain(cells(row)).collect());
        header.into_iter().chain(rows).map(|fields: Vec<String>| fields.join(self.separator)).collect()
    }

    fn text(&self, start: &Rows, goal: &Rows) -> String {
        let left = self.lines(start);
        let right = self.lines(goal);
        let start = left.join("\n");
        let goal = right.join("\n");
        let (start_name, goal_name) = self.names;
        let width = left.iter().map(|line| line.chars().count()).max().unwrap();
        let beside = |arrow: &str| {
            let line = |row: usize| {
                format!(
                    "{:width$}    {:2}    {}",
                    left[row],
                    if row == left.len() / 2 { arrow } else { "" },
                    right[row]
                )
            };
            (0..left.len()).map(line).collect::<Vec<_>>().join("\n")
        };
        let boards = match self.pairing {
            0 => start,
            1 => format!("{start}\n\n{goal}"),
            2 => format!("{start_name}\n{start}\n{goal_name}\n{goal}"),
            3 => format!("{goal_name}\n{goal}\n\n{start_name}\n{start}"),
            4 => format!("{start}\n->\n{goal}"),
            5 => beside(""),
            _ => beside("=>"),
        };
        format!("{}{boards}\n{}", self.above, self.below).replace('\n', self.line_end)
    }
}

fn boards() -> impl Strategy<Value = (Rows, Rows)> {
    let shuffled = |(rows, columns): (usize, usize)| {
        let cells = Just((0..rows * columns).collect::<Vec<_>>());
        cells.prop_shuffle().prop_map(move |cells| cells.chunks(columns).map(<[usize]>::to_vec).collect())
    };
    (2..=4usize, 2..=4usize).prop_flat_map(move |shape| (shuffled(shape), shuffled(shape)))
}

/// The rows of `position`, with each letter as its place in the alphabet.
fn rows(puzzle: &Puzzle, position: &Position) -> Vec<Vec<String>> {
    let number = |word: String| match word.as_bytes() {
        b"." => "0".into(),
        &[letter @ b'a'..=b'w'] => (letter - b'a' + 1).to_string(),
        _ => word,
    };
    let cells: Vec<String> = position.cells().iter().map(|content| number(content.to_string())).collect();
    cells.chunks(puzzle.board().shape().rectangle().unwrap().1).map(<[String]>::to_vec).collect()
}

#[test]
fn a_dressed_board_is_read_as_itself_or_refused() {
    let cases = std::env::var("PROPTEST_CASES").map_or(3_000, |cases| cases.parse().unwrap());
    let config =
        Config { cases, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..Config::default() };
    let refused = std::cell::Cell::new(0);
    let check = |((start, goal), dress): ((Rows, Rows), Dress)| {
        let text = dress.text(&start, &goal);
        let Ok(puzzle) = Notation::new().document(&text) else {
            refused.set(refused.get() + 1);
            return Ok(());
        };
        let cells = start.len() * start[0].len();
        let sorted: Rows = (1..=cells)
            .map(|cell| cell % cells)
            .collect::<Vec<_>>()
            .chunks(start[0].len())
            .map(<[usize]>::to_vec)
            .collect();
        let spelled = |rows: &Rows| {
            rows.iter().map(|row| row.iter().map(usize::to_string).collect()).collect::<Vec<Vec<String>>>()
        };
        let meant = (spelled(&start), spelled(if dress.pairing == 0 { &sorted } else { &goal }));
        prop_assert_eq!((rows(&puzzle, puzzle.start()), rows(&puzzle, puzzle.goal())), meant, "{:?}", text);
        Ok(())
    };
    TestRunner::new(config).run(&(boards(), dress()), check).unwrap_or_else(|error| panic!("{error}"));
    // Refusing everything would pass the check above.
    assert!(refused.get() < cases / 20, "{} of {cases} were refused", refused.get());
}
