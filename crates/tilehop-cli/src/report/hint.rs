//! A hint, for a person.

use anstyle::AnsiColor;
use tilehop::{Answer, Hint, Move, NextMove, Puzzle, Solution};
use tilehop_base::say;
use tilehop_base::words::Noun;
use tilehop_common::costs::CostUnit;
use tilehop_common::games::unproven_distances;

use super::{Style, drawing};

/// Where the best move is not proven, this many moves of the best solution are shown: enough to get on with.
const SHOWN_MOVES: usize = 20;

impl Style {
    pub(super) fn hint_page(self, puzzle: &Puzzle, hint: &Hint) -> String {
        let answer = &hint.outcome.answer;
        let mut page = self.heading(puzzle, answer, None);
        match (answer, answer.solution()) {
            (Answer::Bounded(_), Some(best)) => page += &self.first_moves(puzzle, best),
            (Answer::Optimal(_), _) => {
                page.extend(hint.limit.map(|limit| self.wording.text(&unproven_distances(limit)) + "\n"))
            }
            _ => {}
        }
        if !hint.next.is_empty() {
            page += &format!("\n{}", self.next_moves(puzzle, &hint.next));
        }
        page
    }

    fn first_moves(self, puzzle: &Puzzle, best: &Solution) -> String {
        let first = &best.moves()[..puzzle.slides(best.moves()).take(SHOWN_MOVES).map(<[Move]>::len).sum()];
        say!(
            self.wording,
            [
                count = Noun::Move.count(puzzle.slides(first).count()),
                lists = self.spelling.lists(puzzle, first, self.wording)
            ],
            "\nThe next {count} of that solution, not proven best:\n{lists}",
            "\n这个解接下来的 {count}（未证明最优）：\n{lists}"
        )
    }

    fn next_moves(self, puzzle: &Puzzle, moves: &[NextMove]) -> String {
        let wording = self.wording;
        let name = self.move_namer(puzzle);
        let green = AnsiColor::Green.on_default();
        let row = |next: &NextMove| {
            let least = next.lower_bound;
            let left = match next.cost {
                Some(cost) if cost == least => cost.to_string(),
                Some(cost) => say!(wording, [least, cost], "{least} to {cost}", "{least} 到 {cost}"),
                None => say!(wording, [least], "at least {least}", "至少 {least}"),
            };
            let mark = match next.best {
                Some(true) => format!("{green}{}{green:#}", say!(wording, "best", "最优")),
                Some(false) => String::new(),
                None => say!(wording, "not proven", "未证明"),
            };
            vec![name(&puzzle.steps_of(next.step), &puzzle.start().cells()[next.step.from()]), left, mark]
        };
        let left = match CostUnit::of(puzzle) {
            CostUnit::Slide => say!(wording, "slides left", "剩余滑动次数"),
            CostUnit::Weight => say!(wording, "cost left", "剩余代价"),
            CostUnit::Move => say!(wording, "moves left", "剩余步数"),
        };
        let heading = vec![say!(wording, "move", "走法"), left];
        let rows: Vec<_> = [heading].into_iter().chain(moves.iter().map(row)).collect();
        drawing::table(&rows, |column| column != 1)
    }
}
