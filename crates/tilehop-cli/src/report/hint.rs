//! A hint, in the three formats.

use std::fmt::Write;

use anstyle::AnsiColor;
use tilehop::{Answer, Hint, Metric, Move, NextMove, Puzzle};
use tilehop_common::status;

use super::{Style, drawing, json, text};
use crate::args::Format;

/// Where the best move is not proven, this many moves of the best solution are shown: enough to get on with.
const SHOWN_MOVES: usize = 20;

impl Style {
    pub fn hint(self, puzzle: &Puzzle, hint: &Hint, notes: &[String]) -> Vec<u8> {
        match self.format {
            Format::Text => self.hint_page(puzzle, hint).into_bytes(),
            Format::Length => self.page(puzzle, &hint.outcome, notes, None),
            Format::Json => json::hint(puzzle, hint, notes),
        }
    }

    fn hint_page(self, puzzle: &Puzzle, hint: &Hint) -> String {
        let answer = &hint.outcome.answer;
        let mut page = format!("{}\n{}", drawing::puzzle(puzzle), text::coloured_verdict(puzzle, answer));
        match (answer, answer.solution()) {
            (Answer::Bounded(_), Some(best)) => {
                let first =
                    &best.moves()[..puzzle.slides(best.moves()).take(SHOWN_MOVES).map(<[Move]>::len).sum()];
                let (count, lists) = (
                    text::counted(puzzle.slides(first).count() as u64, "move"),
                    self.spelling.lists(puzzle, first),
                );
                let _ = write!(page, "\nThe next {count} of that solution, not proven best:\n{lists}");
            }
            (Answer::Optimal(_), _) => page.extend(status::of_hint(hint).1.map(|reason| reason + "\n")),
            _ => {}
        }
        let name = text::move_namer(puzzle);
        let row = |next: &NextMove| {
            let left = match next.cost {
                Some(cost) if cost == next.lower_bound => cost.to_string(),
                Some(cost) => format!("{} to {cost}", next.lower_bound),
                None => format!("at least {}", next.lower_bound),
            };
            let best = AnsiColor::Green.on_default();
            let mark = next.best.map_or("not proven".into(), |is_best| {
                if is_best { format!("{best}best{best:#}") } else { String::new() }
            });
            vec![name(&puzzle.steps_of(next.step), &puzzle.start().cells()[next.step.from()]), left, mark]
        };
        if !hint.next.is_empty() {
            let left = match puzzle.metric() {
                Metric::Multi => "slides left",
                _ if puzzle.has_cost() => "cost left",
                _ => "moves left",
            };
            let heading = ["move", left].map(String::from).to_vec();
            let rows: Vec<_> = [heading].into_iter().chain(hint.next.iter().map(row)).collect();
            page += &format!("\n{}", drawing::table(&rows, |column| column != 1));
        }
        page
    }
}
