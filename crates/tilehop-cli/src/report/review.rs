//! A review, in the three formats.

use std::fmt::Write as _;
use std::io::Write as _;

use anstyle::AnsiColor;
use tilehop::{Answer, Puzzle, Review, Solution};
use tilehop_common::costs::{extent, the_best_has};
use tilehop_common::games::Game;
use tilehop_common::lists::slides;
use tilehop_common::results::ReviewJson;
use unicode_width::UnicodeWidthStr;

use super::text::{self, counted};
use super::{Style, Tag, drawing, json, length};
use crate::args::Format;

impl Style {
    /// The review of the only game.
    pub fn review(self, puzzle: &Puzzle, game: &Game, review: &Review, notes: &[String]) -> Vec<u8> {
        let mut out = Vec::new();
        match self.format {
            Format::Text => out = self.review_page(puzzle, game, review).into_bytes(),
            _ => self.review_line(&mut out, Tag { line: 1, id: None, notes }, puzzle, game, review),
        }
        out
    }

    /// One line for a game of a batch.
    pub fn review_line(self, out: &mut Vec<u8>, tag: Tag, puzzle: &Puzzle, game: &Game, review: &Review) {
        let (status, answer) = (game.finding.status, &review.outcome.answer);
        let cost = game.finding.cost.unwrap_or(game.moves.len() as u64);
        match self.format {
            Format::Text => {
                tag.write(out);
                let moves = extent(puzzle, cost, game.moves.len());
                let legal = if status == "illegal" { "illegal" } else { "legal" };
                let (reached, cause) = match status {
                    "reached" => ("reached", String::new()),
                    _ => ("not reached", format!(" ({})", game.finding.reason)),
                };
                let _ = writeln!(
                    out,
                    "{legal}, {reached}, {moves}; {}; {}{cause}",
                    shortest(puzzle, answer),
                    waste(review)
                );
            }
            Format::Length => {
                let _ = write!(out, "{status} {cost} ");
                length(out, answer);
            }
            Format::Json => out.extend(json::line(&ReviewJson::of(game, review, tag.id, tag.notes))),
        }
    }

    fn review_page(self, puzzle: &Puzzle, game: &Game, review: &Review) -> String {
        let (finding, answer) = (&game.finding, &review.outcome.answer);
        let page =
            format!("{}\n{}: {}\n", drawing::finding(puzzle, finding), finding.status, game.reason(review));
        if matches!(answer, Answer::Unsolvable(_)) {
            return page;
        }
        let (table, verdict) = (distances(puzzle, game, review), text::coloured_verdict(puzzle, answer));
        format!(
            "{page}{}\n\n{table}\nFrom the start: {verdict}{}",
            waste(review),
            text::moves(puzzle, answer, self.spelling)
        )
    }
}

fn shortest(puzzle: &Puzzle, answer: &Answer) -> String {
    let best_has = the_best_has(puzzle);
    match (answer.lower_bound(), answer.solution().map(Solution::cost)) {
        (None, _) => "the puzzle is unsolvable".into(),
        (Some(lower), Some(cost)) if lower == cost => format!("{best_has} {cost}"),
        (Some(lower), Some(cost)) => format!("{best_has} {lower} to {cost}, not proven"),
        (Some(lower), None) => format!("{best_has} at least {lower}"),
    }
}

fn waste(review: &Review) -> String {
    format!(
        "{}{} wasted",
        review.limit.map_or("", |_| "at least "),
        counted(review.wasted.len() as u64, "move")
    )
}

/// A row for the start and for each move. One row stands for a stretch about which nothing is proven.
fn distances(puzzle: &Puzzle, game: &Game, review: &Review) -> String {
    let is_wasted = |number: &usize| review.wasted.binary_search(number).is_ok();
    let name = text::move_namer(puzzle);
    let named = slides(puzzle, &game.moves)
        .zip(1..)
        .filter(|(_, number)| review.distances[*number].is_some() || is_wasted(number));
    let rows: Vec<_> = [(0, "start".into())]
        .into_iter()
        .chain(named.map(|((slide, token), number)| (number, name(slide, token))))
        .collect();
    let (digits, red) = ((review.distances.len() - 1).to_string().len(), AnsiColor::Red.on_default());
    let width = rows.iter().map(|(_, words)| words.width()).max().unwrap_or(0);
    let mut table = format!("{:digits$}  {}  distance\n", "", drawing::padded("move", width));
    for (at, (number, words)) in rows.iter().enumerate() {
        let shown = if *number == 0 { String::new() } else { format!("{number}.") };
        let distance = review.distances[*number].map_or("?".into(), |distance| distance.to_string());
        let mark = if is_wasted(number) { format!("  {red}wasted{red:#}") } else { String::new() };
        let _ = writeln!(
            table,
            "{shown:>0$} {1}  {distance:>8}{mark}",
            digits + 1,
            drawing::padded(words, width)
        );
        let skipped = rows.get(at + 1).map_or(review.distances.len(), |(next, _)| *next) - number - 1;
        if skipped > 0 {
            let _ = writeln!(
                table,
                "{:digits$}  ({} whose distance is not proven)",
                "",
                counted(skipped as u64, "move")
            );
        }
    }
    table
}
