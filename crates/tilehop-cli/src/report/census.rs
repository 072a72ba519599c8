//! A census in the three formats.

use std::fmt::Write;

use indicatif::HumanCount;
use serde::Serialize;
use tilehop::{Census, Puzzle};
use tilehop_common::words::counted;
use tilehop_draw::words::positions;

use super::{drawing, json};
use crate::args::Format;

/// The characters in the longest bar.
const BAR_WIDTH: usize = 40;
/// The most positions that text output lists, so that the chart stays in view. JSON has more.
const MAX_SHOWN_POSITIONS: usize = 20;

#[derive(Serialize)]
struct CensusJson<'a> {
    counts: &'a [u64],
    total: u64,
    complete: bool,
    hardest: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
}

pub fn page(puzzle: &Puzzle, census: &Census, notes: &[String], format: Format) -> Vec<u8> {
    match format {
        Format::Text => text(puzzle, census).into_bytes(),
        Format::Length => census.counts.iter().flat_map(|count| format!("{count}\n").into_bytes()).collect(),
        Format::Json => json::line(&CensusJson {
            counts: &census.counts,
            total: census.total(),
            complete: census.complete,
            hardest: census.hardest.iter().map(ToString::to_string).collect(),
            reason: census.limit.map(|limit| limit.to_string()),
            notes,
        }),
    }
}

fn text(puzzle: &Puzzle, census: &Census) -> String {
    let mut page =
        drawing::titled(puzzle.board(), &[("goal", puzzle.goal())]) + "\n" + &chart(&census.counts);
    let (depth, last) = (census.counts.len() as u64 - 1, census.counts.last().copied().unwrap_or(0));
    let (total, moves) = (positions(census.total()), counted(depth, "move"));
    let _ = match census.limit {
        _ if census.complete => writeln!(page, "\n{total} in all. The farthest, {moves} from the goal:"),
        Some(limit) => writeln!(page, "\nIncomplete, as {limit}: {total} within {moves}. At that distance:"),
        None => writeln!(page, "\nIncomplete: {total} within {moves}, and more beyond. At that distance:"),
    };
    let shown = &census.hardest[..census.hardest.len().min(MAX_SHOWN_POSITIONS)];
    for position in shown {
        let _ = writeln!(page, "{position}");
    }
    if last > shown.len() as u64 {
        let _ = writeln!(page, "and {} more", HumanCount(last - shown.len() as u64));
    }
    page
}

fn chart(counts: &[u64]) -> String {
    let most = counts.iter().copied().max().unwrap_or(1);
    let (left, right) = (counts.len().to_string().len().max(5), HumanCount(most).to_string().len().max(9));
    let mut chart = format!("{:>left$}  {:>right$}\n", "moves", "positions");
    for (depth, &count) in counts.iter().enumerate() {
        let bar = "#".repeat((count as f64 / most as f64 * BAR_WIDTH as f64).round() as usize);
        let line = format!("{depth:>left$}  {:>right$}  {bar}", HumanCount(count).to_string());
        let _ = writeln!(chart, "{}", line.trim_end());
    }
    chart
}
