//! What is found of a user's own moves.

use std::fmt::Write as _;
use std::io::Write as _;

use anstyle::AnsiColor;
use tilehop::{Answer, Message, Puzzle, Review, Solution};
use tilehop_base::words::{Noun, Phrase};
use tilehop_base::{phrase, say};
use tilehop_common::costs::{CostUnit, Extent};
use tilehop_common::games::{CheckStatus, Finding, Game};
use tilehop_common::lists::slides;
use tilehop_common::report::ReviewReport;
use unicode_width::UnicodeWidthStr;

use super::{Style, Tag, append_json, drawing, length};
use crate::args::Format;

/// The width of the column of distances, which is that of its heading in English.
const DISTANCE_WIDTH: usize = "distance".len();

impl Style {
    /// One line for a game of a batch.
    pub fn review_line(self, out: &mut Vec<u8>, tag: Tag, puzzle: &Puzzle, game: &Game, review: &Review) {
        match self.format {
            Format::Text => {
                tag.write(out);
                let _ = writeln!(out, "{}", self.grade(puzzle, game, review));
            }
            Format::Length => length::review_line(out, game, review),
            Format::Json => append_json(out, &ReviewReport::new(game, review, tag.context)),
        }
    }

    fn grade(self, puzzle: &Puzzle, game: &Game, review: &Review) -> String {
        let status = match game.finding.status {
            CheckStatus::Reached => phrase!("legal, reached", "合法，已到达"),
            CheckStatus::Illegal => phrase!("illegal, not reached", "不合法，未到达"),
            _ => phrase!("legal, not reached", "合法，未到达"),
        };
        let cause = (game.finding.status != CheckStatus::Reached)
            .then(|| phrase!([reason = game.finding.reason.clone()], " ({reason})", "（{reason}）"));
        let moves = Extent::new(puzzle, game.cost(), game.moves.len());
        say!(
            self.wording,
            [
                status,
                moves,
                shortest = shortest(puzzle, &review.outcome.answer),
                waste = waste(review),
                cause
            ],
            "{status}, {moves}; {shortest}; {waste}{cause}",
            "{status}，{moves}；{shortest}；{waste}{cause}"
        )
    }

    /// The boards, and the status of a `finding` with a `reason`.
    pub(super) fn finding_page(self, puzzle: &Puzzle, finding: &Finding, reason: &Message) -> String {
        let boards = drawing::finding(puzzle, finding, self.wording);
        say!(
            self.wording,
            [boards, status = finding.status, reason],
            "{boards}\n{status}: {reason}\n",
            "{boards}\n{status}：{reason}\n"
        )
    }

    pub(super) fn review_page(self, puzzle: &Puzzle, game: &Game, review: &Review) -> String {
        let answer = &review.outcome.answer;
        let page = self.finding_page(puzzle, &game.finding, &game.reason(review));
        if matches!(answer, Answer::Unsolvable(_)) {
            return page;
        }
        let table = self.distances(puzzle, game, review);
        let solution = self.coloured_verdict(puzzle, answer) + &self.moves(puzzle, answer);
        say!(
            self.wording,
            [page, waste = waste(review), table, solution],
            "{page}{waste}\n\n{table}\nFrom the start: {solution}",
            "{page}{waste}\n\n{table}\n从初始局面算起：{solution}"
        )
    }

    /// A row for the start and for each move. One row stands for a stretch about which nothing is proven.
    fn distances(self, puzzle: &Puzzle, game: &Game, review: &Review) -> String {
        let wording = self.wording;
        let is_wasted = |number: &usize| review.wasted.binary_search(number).is_ok();
        let name = self.move_namer(puzzle);
        let named = slides(puzzle, &game.moves)
            .zip(1..)
            .filter(|(_, number)| review.distances[*number].is_some() || is_wasted(number));
        let rows: Vec<_> = [(0, drawing::start_title(wording))]
            .into_iter()
            .chain(named.map(|((slide, token), number)| (number, name(slide, token))))
            .collect();
        let digits = (review.distances.len() - 1).to_string().len();
        let width = rows.iter().map(|(_, words)| words.width()).max().unwrap_or(0);
        let line = |number: &str, words: &str, distance: &str| {
            let number = drawing::field(number, digits + 1);
            format!(
                "{number} {}  {}",
                drawing::padded(words, width),
                drawing::field(distance, DISTANCE_WIDTH)
            )
        };
        let red = AnsiColor::Red.on_default();
        let wasted = format!("  {red}{}{red:#}", say!(wording, "wasted", "浪费"));
        let mut table = line("", &say!(wording, "move", "走法"), &say!(wording, "distance", "距离")) + "\n";
        for (at, (number, words)) in rows.iter().enumerate() {
            let shown = if *number == 0 { String::new() } else { format!("{number}.") };
            let distance = review.distances[*number].map_or("?".into(), |distance| distance.to_string());
            let mark = if is_wasted(number) { &wasted } else { "" };
            let _ = writeln!(table, "{}{mark}", line(&shown, words, &distance));
            let skipped = rows.get(at + 1).map_or(review.distances.len(), |(next, _)| *next) - number - 1;
            if skipped > 0 {
                let moves = Noun::Move.count(skipped);
                let gap = say!(
                    wording,
                    [moves],
                    "({moves} whose distance is not proven)",
                    "（{moves}的距离未经证明）"
                );
                let _ = writeln!(table, "{:digits$}  {gap}", "");
            }
        }
        table
    }
}

fn shortest(puzzle: &Puzzle, answer: &Answer) -> Phrase {
    let best_has = CostUnit::of(puzzle).the_best_has();
    match (answer.lower_bound(), answer.solution().map(Solution::cost)) {
        (None, _) => phrase!("the puzzle is unsolvable", "这道题无解"),
        (Some(lower), Some(cost)) if lower == cost => {
            phrase!([best_has, cost], "{best_has} {cost}", "{best_has} {cost}")
        }
        (Some(lower), Some(cost)) => {
            phrase!(
                [best_has, lower, cost],
                "{best_has} {lower} to {cost}, not proven",
                "{best_has} {lower} 到 {cost}，未经证明"
            )
        }
        (Some(lower), None) => {
            phrase!([best_has, lower], "{best_has} at least {lower}", "{best_has} {lower} 或更多")
        }
    }
}

fn waste(review: &Review) -> Phrase {
    let moves = Noun::Move.count(review.wasted.len());
    match review.limit {
        Some(_) => phrase!([moves], "at least {moves} wasted", "至少浪费了 {moves}"),
        None => phrase!([moves], "{moves} wasted", "浪费了 {moves}"),
    }
}
