//! A census, for a person.

use std::fmt::Write;

use tilehop::{Census, Puzzle};
use tilehop_base::say;
use tilehop_base::words::{Grouped, Noun};

use super::{Style, drawing};

/// The characters in the longest bar.
const BAR_WIDTH: usize = 40;
/// The most positions that text output lists, so that the chart stays in view. JSON has more.
const MAX_SHOWN_POSITIONS: usize = 20;

impl Style {
    pub(super) fn census_page(self, puzzle: &Puzzle, census: &Census) -> String {
        let wording = self.wording;
        let goal = drawing::titled(puzzle.board(), &[(drawing::goal_title(wording), puzzle.goal())], wording);
        let total = Noun::Position.grouped(census.total());
        let moves = Noun::Move.count(census.counts.len() - 1);
        let summary = match census.limit {
            _ if census.complete => say!(
                wording,
                [total, moves],
                "{total} in all. The farthest, {moves} from the goal:",
                "共 {total}。最远的离目标 {moves}："
            ),
            Some(limit) => say!(
                wording,
                [limit, total, moves],
                "Incomplete, as {limit}: {total} within {moves}. At that distance:",
                "{limit}，统计不完整：{moves}以内有 {total}。恰在这个距离的有："
            ),
            None => say!(
                wording,
                [total, moves],
                "Incomplete: {total} within {moves}, and more beyond. At that distance:",
                "统计不完整：{moves}以内有 {total}，更远处还有。恰在这个距离的有："
            ),
        };
        let mut page = format!("{goal}\n{}\n{summary}\n", self.chart(&census.counts));
        let shown = &census.hardest[..census.hardest.len().min(MAX_SHOWN_POSITIONS)];
        for position in shown {
            let _ = writeln!(page, "{position}");
        }
        let farthest = census.counts.last().copied().unwrap_or(0);
        if farthest > shown.len() as u64 {
            page += &say!(
                wording,
                [rest = Grouped::Exact(farthest - shown.len() as u64)],
                "and {rest} more\n",
                "另有 {rest} 个\n"
            );
        }
        page
    }

    fn chart(self, counts: &[u64]) -> String {
        let most = counts.iter().copied().max().unwrap_or(1);
        let row = |(depth, &count): (usize, &u64)| {
            let bar = "#".repeat((count as f64 / most as f64 * BAR_WIDTH as f64).round() as usize);
            vec![depth.to_string(), self.wording.text(&Grouped::Exact(count)), bar]
        };
        let heading = vec![say!(self.wording, "moves", "步数"), say!(self.wording, "positions", "局面数")];
        let rows: Vec<_> = [heading].into_iter().chain(counts.iter().enumerate().map(row)).collect();
        drawing::table(&rows, |column| column == 2)
    }
}
