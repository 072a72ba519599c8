//! Plain boards, saved as a batch in any of the ways that people and their programs save them, are read as themselves or
//! refused. How the text is cut into pieces changes nothing.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use tilehop::batches::{BatchOptions, BatchReader};
use tilehop::{Notation, Puzzle};

/// The line, the id and the puzzle or the refusal of a row.
type ReadRow = (u64, Option<String>, Result<String, String>);

fn shown(puzzle: &Puzzle) -> String {
    format!("{} -> {}", puzzle.start(), puzzle.goal())
}

/// The rows of a text that comes in these `pieces`, and all the notes, or why it is no batch.
fn read_pieces(pieces: Vec<String>, wanted: usize) -> Result<(Vec<ReadRow>, Vec<String>), String> {
    let reader = BatchReader::new(pieces.into_iter().map(Ok), &Notation::new(), BatchOptions::default());
    let mut reader = reader.unwrap().map_err(|error| error.to_string())?;
    let mut notes = reader.remarks();
    let mut rows = Vec::new();
    let mut row_reader = reader.row_reader();
    while let Some((chunk, _)) = reader.next_chunk(wanted) {
        for row in row_reader.rows(&chunk) {
            notes.extend(row.notes);
            rows.push((row.line, row.id, row.puzzle.as_ref().map(shown).map_err(ToString::to_string)));
        }
    }
    Ok((rows, notes.iter().map(ToString::to_string).collect()))
}

fn read(text: &str) -> Result<Vec<Result<String, String>>, String> {
    let (rows, _) = read_pieces(vec![text.into()], usize::MAX)?;
    Ok(rows.into_iter().map(|(_, _, puzzle)| puzzle).collect())
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Lines,
    Blocks,
    /// A table with the board in one column, or with a column for each cell.
    OneColumn,
    Cells,
    JsonLines,
    JsonRecords,
    JsonColumns,
}

#[derive(Clone, Debug)]
struct Saved {
    side: usize,
    starts: Vec<Vec<usize>>,
    /// A goal for each start, in a form that has names for its columns.
    has_goals: bool,
    form: Form,
    delimiter: &'static str,
    is_quoted: bool,
    has_header: bool,
    start_name: &'static str,
    goal_name: &'static str,
    /// What stands before the number of a cell's column, and the first number.
    stem: &'static str,
    first_number: usize,
    /// The names of other columns, and a seed for their values.
    before: Vec<(&'static str, usize)>,
    after: Vec<(&'static str, usize)>,
    above: &'static str,
    below: &'static str,
    line_end: &'static str,
}

fn other_columns(names: Vec<&'static str>) -> impl Strategy<Value = Vec<(&'static str, usize)>> {
    let count = names.len();
    (proptest::sample::subsequence(names, 0..=2), proptest::collection::vec(0..40usize, count))
        .prop_map(|(names, seeds)| names.into_iter().zip(seeds).collect())
}

fn saved() -> impl Strategy<Value = Saved> {
    use Form::*;
    let starts = select(vec![2, 3, 3, 3, 4, 4, 5]).prop_flat_map(|side: usize| {
        let start = Just((0..side * side).collect::<Vec<_>>()).prop_shuffle();
        (Just(side), proptest::collection::vec(start, 1..5))
    });
    let layout = (
        select(vec![
            Lines,
            Blocks,
            OneColumn,
            OneColumn,
            Cells,
            Cells,
            Cells,
            JsonLines,
            JsonRecords,
            JsonColumns,
        ]),
        select(vec![",", ",", ";", "\t", " "]),
        any::<[bool; 2]>(),
        prop::bool::weighted(0.85),
    );
    let names = (
        select(vec!["start", "Start", "board", "initial_state", "初始状态", "scramble", "layout of it"]),
        select(vec!["goal", "target", "Goal state", "目标", "wanted"]),
        select(vec!["", "c", "V", "X", "pos", "t_", "cell ", "格"]),
        0..2usize,
        other_columns(vec!["", "id", "no", "name", "n"]),
        other_columns(vec!["optimal", "level", "seconds", "moves", "note", "h1"]),
    );
    let junk = (
        select(vec![
            "",
            "",
            "",
            "Boards for Monday\n",
            "# 3 boards\n\n",
            "\u{feff}",
            "Week 12,,\n,,\n",
            "Set 2\n\n",
        ]),
        select(vec!["", "", "", "\n\n", "Total 12\n", ",,,\n", "END"]),
        select(vec!["\n", "\r\n", "\r"]),
    );
    (starts, layout, names, junk).prop_map(|((side, starts), layout, names, (above, below, line_end))| {
        let (form, delimiter, [is_quoted, has_goals], has_header) = layout;
        let (start_name, goal_name, stem, first_number, before, after) = names;
        let is_json = matches!(form, JsonLines | JsonRecords | JsonColumns);
        // With spaces between them, the numbers from 0 are a puzzle.
        let first_number = if delimiter == " " && stem.is_empty() { 1 } else { first_number };
        Saved {
            side,
            starts,
            has_goals: has_goals && (is_json || form == OneColumn && has_header),
            form,
            delimiter,
            is_quoted,
            has_header,
            start_name,
            goal_name,
            stem,
            first_number,
            before,
            after,
            above: if is_json { "" } else { above },
            below: if is_json { "" } else { below },
            line_end,
        }
    })
}

fn joined(cells: &[usize], gap: &str) -> String {
    cells.iter().map(usize::to_string).collect::<Vec<_>>().join(gap)
}

impl Saved {
    fn goal(&self, row: usize) -> Option<String> {
        let reversed: Vec<usize> = self.starts[row].iter().rev().copied().collect();
        self.has_goals.then(|| joined(&reversed, " "))
    }

    fn expected(&self) -> Vec<String> {
        let puzzle =
            |row: usize| Notation::new().puzzle(&joined(&self.starts[row], " "), self.goal(row).as_deref());
        (0..self.starts.len()).map(|row| shown(&puzzle(row).unwrap())).collect()
    }

    /// The name and the value of each column of a row.
    fn record(&self, row: usize) -> Vec<(String, String)> {
        let other = |&(name, seed): &(&str, usize)| {
            let value = match name {
                "" | "id" | "no" => (row + seed % 2).to_string(),
                "name" | "level" | "note" => ["easy", "hard", "Ann Lee", "x"][(seed + row) % 4].into(),
                "seconds" => format!("0.{}", seed + row),
                _ => ((seed + 7 * row) % 31).to_string(),
            };
            (name.to_owned(), value)
        };
        let start = &self.starts[row];
        let mut record: Vec<(String, String)> = self.before.iter().map(other).collect();
        if self.form == Form::Cells {
            let names = (self.first_number..).map(|number| format!("{}{number}", self.stem));
            record.extend(names.zip(start.iter().map(usize::to_string)));
        } else {
            record.push((
                self.start_name.into(),
                joined(start, if self.side < 4 && self.is_quoted { "" } else { " " }),
            ));
        }
        record.extend(self.goal(row).map(|goal| (self.goal_name.into(), goal)));
        record.extend(self.after.iter().map(other));
        record
    }

    fn table(&self) -> String {
        let line = |fields: Vec<String>| {
            let needs_quotes = |field: &str| {
                self.is_quoted || field.contains(self.delimiter) || field.is_empty() && self.delimiter == " "
            };
            let written = fields
                .iter()
                .map(|field| if needs_quotes(field) { format!("\"{field}\"") } else { field.clone() });
            written.collect::<Vec<_>>().join(self.delimiter) + "\n"
        };
        let header =
            self.has_header.then(|| line(self.record(0).into_iter().map(|(name, _)| name).collect()));
        let rows = (0..self.starts.len())
            .map(|row| line(self.record(row).into_iter().map(|(_, value)| value).collect()));
        header.into_iter().chain(rows).collect()
    }

    fn text(&self) -> String {
        let object = |entries: Vec<(String, String)>| {
            let entries: Vec<String> =
                entries.iter().map(|(name, value)| format!("{name:?}: {value}")).collect();
            format!("{{{}}}", entries.join(", "))
        };
        let quoted = |row: usize| {
            self.record(row).into_iter().map(|(name, value)| (name, format!("{value:?}"))).collect::<Vec<_>>()
        };
        let rows = 0..self.starts.len();
        let block = |start: &Vec<usize>| {
            start.chunks(self.side).map(|row| joined(row, self.delimiter) + "\n").collect::<String>()
        };
        let body = match self.form {
            Form::Lines => self.starts.iter().map(|start| joined(start, self.delimiter) + "\n").collect(),
            Form::Blocks => {
                self.starts.iter().map(block).collect::<Vec<_>>().join(if self.is_quoted { "" } else { "\n" })
            }
            Form::OneColumn | Form::Cells => self.table(),
            Form::JsonLines => rows.map(|row| object(quoted(row)) + "\n").collect(),
            Form::JsonRecords => {
                format!("[\n{}\n]", rows.map(|row| object(quoted(row))).collect::<Vec<_>>().join(",\n"))
            }
            Form::JsonColumns => {
                let cells = |column: usize| {
                    object(rows.clone().map(|row| (row.to_string(), quoted(row).remove(column).1)).collect())
                };
                object(
                    quoted(0)
                        .into_iter()
                        .enumerate()
                        .map(|(column, (name, _))| (name, cells(column)))
                        .collect(),
                )
            }
        };
        [self.above, &body, self.below].concat().replace('\n', self.line_end)
    }
}

fn runner(cases: u32) -> TestRunner {
    TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })
}

#[test]
fn a_saved_batch_gives_its_own_puzzles_or_refusals() {
    const CASES: u32 = 6000;
    let whole = std::cell::Cell::new(0);
    let check = |saved: Saved| {
        let text = saved.text();
        let expected = saved.expected();
        let found: Vec<String> = read(&text).unwrap_or_default().into_iter().flatten().collect();
        let mut remaining = expected.iter();
        prop_assert!(found.iter().all(|puzzle| remaining.any(|own| own == puzzle)), "{text}\n{found:?}");
        whole.set(whole.get() + u32::from(found == expected));
        Ok(())
    };
    runner(CASES).run(&saved(), check).unwrap_or_else(|failure| panic!("{failure}"));
    assert!(whole.get() > CASES * 3 / 4, "only {} were read whole", whole.get());
}

#[test]
fn cutting_the_text_anywhere_changes_nothing() {
    let stray = select(vec!["", "", "\"", "\n", "[", "#", "1 2 3 0\n"]);
    let cases = (
        saved(),
        stray,
        any::<prop::sample::Index>(),
        proptest::collection::vec(0..12usize, 1..6),
        1..4usize,
    );
    let check =
        |(saved, stray, place, lengths, wanted): (Saved, &str, prop::sample::Index, Vec<usize>, usize)| {
            let mut text = saved.text();
            text.insert_str(text.floor_char_boundary(place.index(text.len())), stray);
            let mut characters = text.chars().peekable();
            let mut lengths = lengths.into_iter().chain([1]).cycle();
            let pieces = std::iter::from_fn(|| {
                characters.peek()?;
                Some(characters.by_ref().take(lengths.next()?).collect())
            });
            prop_assert_eq!(
                read_pieces(pieces.collect(), wanted),
                read_pieces(vec![text.clone()], usize::MAX),
                "{}",
                text
            );
            Ok(())
        };
    runner(2000).run(&cases, check).unwrap_or_else(|failure| panic!("{failure}"));
}

#[test]
fn what_pandas_r_and_spreadsheets_write_is_read_whole() {
    let expected =
        ["1 2 3/4 5 6/7 0 8", "0 1 3/4 2 5/7 8 6"].map(|start| Ok(format!("{start} -> 1 2 3/4 5 6/7 8 0")));
    let texts = [
        ",0,1,2,3,4,5,6,7,8\na,1,2,3,4,5,6,7,0,8\nb,0,1,3,4,2,5,7,8,6\n",
        "   0  1  2  3  4  5  6  7  8\na  1  2  3  4  5  6  7  0  8\nb  0  1  3  4  2  5  7  8  6\n",
        "0,1.0,2.0,3.0,4.0,5.0,6.0,7.0,0.0,8.0\n1,0.0,1.0,3.0,4.0,2.0,5.0,7.0,8.0,6.0\n",
        r#"{"a":{"0":1,"1":2,"2":3,"3":4,"4":5,"5":6,"6":7,"7":0,"8":8},"b":{"0":0,"1":1,"2":3,"3":4,"4":2,"5":5,"6":7,"7":8,"8":6}}"#,
        "Unnamed: 0,start,goal\n0,123456708,\n1,013425786,NA\n",
        "\"x\"\n\"1\" \"123456708\"\n\"2\" \"013425786\"\n",
        "\"\",\"x\"\n\"1\",\"123456708\"\n\"2\",\"013425786\"\n",
        "\"V1\" \"V2\" \"V3\" \"V4\" \"V5\" \"V6\" \"V7\" \"V8\" \"V9\"\n\"1\" 1 2 3 4 5 6 7 NA 8\n\"2\" NA 1 3 4 2 5 7 8 6\n",
        "r1c1,r1c2,r1c3,r2c1,r2c2,r2c3,r3c1,r3c2,r3c3\n1.0,2.0,3.0,4.0,5.0,6.0,7.0,,8.0\n,1.0,3.0,4.0,2.0,5.0,7.0,8.0,6.0\n",
        "no,nw,n,ne,w,c,e,sw,s,se,best\n17,1,2,3,4,5,6,7,0,8,11\n18,0,1,3,4,2,5,7,8,6,4\n",
        "s0,s1,s2,s3,s4,s5,s6,s7,s8,g0,g1,g2,g3,g4,g5,g6,g7,g8\n1,2,3,4,5,6,7,0,8,1,2,3,4,5,6,7,8,0\n0,1,3,4,2,5,7,8,6,1,2,3,4,5,6,7,8,0\n",
        "source,board,size,solved\nkorf,123456708,3,no\nkorf,013425786,3,no\n",
        "   0  1  2  3  4  5  6  7  8\n0  1  2  3  4  5  6  7  0  8\n1  0  1  3  4  2  5  7  8  6\n",
        r#"{"0":{"start":"123456708"},"1":{"start":"013425786"}}"#,
        r#"{"0":"123456708","1":"013425786"}"#,
        r#"{"columns":["start","n"],"index":[0,1],"data":[["123456708",1],["013425786",4]]}"#,
        r#"{"schema":{"fields":[]},"data":[{"index":0,"start":"123456708"},{"index":1,"start":"013425786"}]}"#,
        r#"{"start":[[1,2,3,4,5,6,7,0,8],[0,1,3,4,2,5,7,8,6]],"n":[1,4]}"#,
        r#"{"goal":"123456780","puzzles":["123456708","013425786"]}"#,
        "Report,,,,,,,,,\n,0,1,2,3,4,5,6,7,8\n0,1,2,3,4,5,6,7,0,8\n1,0,1,3,4,2,5,7,8,6\n",
        "// saved\n{\n  \"start\": \"123456708\"\n}\n{\n  \"start\": \"013425786\"\n}\n",
        "[{'start': (1, 2, 3, 4, 5, 6, 7, None, 8)},\n {'start': '013425786'},]",
    ];
    for text in texts {
        assert_eq!(read(text), Ok(expected.to_vec()), "{text}");
    }
}

#[test]
fn a_row_has_its_own_board_and_cost() {
    let text = "start,board,size,reach,blank,metric,weights\n\
        123450,,2x3,,,,\n123450,torus,3x2,,,,\n123450,ring,,2.0,,,\n1203,,,,3,,\n1203,,,,,multi,\n1203,,,,,,heavy\n1203,,,,,,";
    let reader = BatchReader::new([Ok(text.into())].into_iter(), &Notation::new(), BatchOptions::default());
    let mut reader = reader.unwrap().unwrap();
    let mut rows = reader.row_reader();
    let mut found = Vec::new();
    while let Some((chunk, _)) = reader.next_chunk(3) {
        let described =
            |puzzle: Puzzle| format!("{:?} {} {}", puzzle.board().shape(), puzzle.start(), puzzle.has_cost());
        found.extend(rows.rows(&chunk).map(|row| described(row.puzzle.unwrap())));
    }
    let expected = [
        "Grid { rows: 2, columns: 3 } 1 2 3/4 5 0 false",
        "Torus { rows: 3, columns: 2 } 1 2/3 4/5 0 false",
        "Ring { cells: 6, reach: 2 } 1 2 3 4 5 0 false",
        "Grid { rows: 2, columns: 2 } 1 2/0 . false",
        "Grid { rows: 2, columns: 2 } 1 2/0 3 true",
        "Grid { rows: 2, columns: 2 } 1 2/0 3 true",
        "Grid { rows: 2, columns: 2 } 1 2/0 3 false",
    ];
    assert_eq!(found, expected);
}

#[test]
fn the_lines_of_an_object_are_no_puzzles() {
    let rows = read("Saved on Monday\n{\n  \"start\": \"123456708\",\n  \"goal\": \"123456078\"\n}\n");
    assert!(rows.unwrap_or_default().iter().all(Result::is_err));
}

#[test]
fn the_rows_of_a_mistyped_block_are_no_puzzles() {
    let rows = read("1 2 3 0\n5 6 7 4\n9 10 11 8\n13 14 15 15\n\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15\n")
        .unwrap();
    assert!(matches!(&rows[..], [Err(refusal), Ok(_)] if refusal.contains("13 14 15 15")), "{rows:?}");
}
