//! The suites of other boards than grids.

use std::io::Write;

use tempfile::NamedTempFile;

use crate::comparison::Comparison;
use crate::exact::solve_row;
use crate::process::Tilehop;
use crate::{Settings, boards};

fn file(text: &str) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    file
}

fn path(file: &NamedTempFile) -> &str {
    file.path().to_str().unwrap()
}

pub fn graphs(_: &Settings) {
    println!("Other graphs, each from nothing");
    for row in boards::shared("cases/graphs.tsv").unwrap_or_default() {
        let graph = file(&row["edges"].replace(' ', "\n").replace('-', " "));
        assert!(solve_row(&Tilehop::with_empty_cache(), &row, &["--graph", path(&graph)]));
    }
    for row in boards::shared("cases/rings.tsv").unwrap_or_default() {
        assert!(solve_row(&Tilehop::with_empty_cache(), &row, &["--board", "ring", "--reach", "2"]));
    }
}

pub fn rings(_: &Settings) {
    println!("The grasshoppers on more plates, each from nothing, in ten minutes");
    for plates in 14.. {
        let line =
            |tokens: Vec<usize>| tokens.iter().fold("0".to_owned(), |line, token| format!("{line} {token}"));
        let start = line((1..plates).collect());
        let goal = line((1..plates).rev().collect());
        let row = [("id", format!("ring-{plates}")), ("start", start), ("goal", goal)]
            .map(|(name, value)| (name.into(), value));
        if !solve_row(
            &Tilehop::with_empty_cache(),
            &row.into(),
            &["--board", "ring", "--reach", "2", "--time-limit", "10m"],
        ) {
            return;
        }
    }
}

/// The neighbours that a cell has among the cells before it, given the side of a square.
type Earlier = fn(usize, usize) -> Vec<usize>;

pub fn verdicts(settings: &Settings) {
    let grid: Earlier =
        |cell, side| cell.checked_sub(side).into_iter().chain((cell % side > 0).then(|| cell - 1)).collect();
    let tree: Earlier = |cell, _| vec![if cell % 3 == 0 { cell / 2 } else { cell - 1 }];
    let cycles: Earlier = |cell, _| if cell % 3 == 0 { vec![cell - 1, cell - 3] } else { vec![cell - 1] };
    for (shape, earlier, blanks) in [
        ("grid", grid, 1),
        ("tree", tree, 40),
        ("chain of cycles", cycles, 1),
        ("chain of cycles", cycles, 2),
    ] {
        let check = |side: usize| {
            let cells = side * side;
            let edges = (1..cells).flat_map(|cell| {
                earlier(cell, side).into_iter().map(move |other| format!("{other} {cell}\n"))
            });
            let position =
                |tokens: Vec<usize>| tokens.iter().map(|token| format!("{token} ")).collect::<String>();
            let start: Vec<usize> = (0..cells).map(|cell| if cell < blanks { 0 } else { cell }).collect();
            // One blank walks to the last cell.
            let mut goal = start.clone();
            let mut blank = cells - 1;
            let mut way = vec![blank];
            while blank >= blanks {
                blank = earlier(blank, side)[0];
                way.push(blank);
            }
            for pair in way.windows(2).rev() {
                goal.swap(pair[0], pair[1]);
            }
            let graph = file(&edges.collect::<String>());
            let puzzle = format!("{}-> {}", position(start), position(goal));
            let run = Tilehop::with_empty_cache()
                .run(&["check", "--graph", path(&graph), "--format", "length"], &puzzle);
            assert_eq!(run.out, "solvable\n");
            run
        };
        Comparison::new(&format!("A verdict on a {shape} with {blanks} of its cells blank"))
            .with("6,561 cells", || check(81))
            .with("65,536 cells", || check(256))
            .run(settings.rounds);
    }
}
