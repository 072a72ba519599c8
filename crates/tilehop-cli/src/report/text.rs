//! `--format text`: the result of a puzzle, for a person.

use std::fmt::{self, Formatter};
use std::io::Write as _;
use std::time::Duration;

use anstyle::AnsiColor;
use tilehop::{Answer, Content, Limit, Move, Outcome, Puzzle, Solution};
use tilehop_base::words::{Grouped, Say, Wording};
use tilehop_base::{phrase, say, write_in};
use tilehop_common::answer::Solutions;
use tilehop_common::costs::{Best, CostUnit, Extent};
use tilehop_common::lists::has_distinct_tokens;
use tilehop_common::words::{Roughly, place, way};

use super::{Style, drawing};

/// The time limit that the advice gives as an example, unless a proof would take longer.
const ADVISED_LIMIT: Duration = Duration::from_secs(10 * 60);
/// The advice holds out no proof that would take longer than a day.
const MAX_ADVISED_PROOF: Duration = Duration::from_secs(24 * 60 * 60);

impl Style {
    /// The heading, the counts of a textbook method, and the moves.
    pub(super) fn solve_page(
        self,
        puzzle: &Puzzle,
        outcome: &Outcome,
        solutions: Option<&Solutions>,
    ) -> String {
        let counts = outcome.expanded.zip(outcome.stored).map(|(expanded, stored)| {
            let [nodes, expanded, stored] = [outcome.nodes, expanded, stored].map(Grouped::Exact);
            say!(
                self.wording,
                [nodes, expanded, stored],
                "Positions: {nodes} generated, {expanded} expanded, at most {stored} held at once\n",
                "局面：生成 {nodes} 个，扩展 {expanded} 个，最多同时保存 {stored} 个\n"
            )
        });
        self.heading(puzzle, &outcome.answer, solutions)
            + &counts.unwrap_or_default()
            + &self.moves(puzzle, &outcome.answer)
    }

    /// The board, the verdict in colour, and any count.
    pub(super) fn heading(self, puzzle: &Puzzle, answer: &Answer, solutions: Option<&Solutions>) -> String {
        let count = match (answer, solutions) {
            (Answer::Optimal(_), Some(Ok(count))) => {
                say!(
                    self.wording,
                    [count = count.to_string()],
                    "Shortest solutions: {count}\n",
                    "最短解的个数：{count}\n"
                )
            }
            (Answer::Optimal(_), Some(Err(limit))) => {
                say!(
                    self.wording,
                    [limit],
                    "Shortest solutions: not counted, as {limit}\n",
                    "最短解的个数：{limit}，没有数完\n"
                )
            }
            _ => String::new(),
        };
        format!("{}\n{}{count}", drawing::puzzle(puzzle, self.wording), self.coloured_verdict(puzzle, answer))
    }

    /// The verdict in colour and, where a limit stopped the work, what might get further.
    pub(super) fn coloured_verdict(self, puzzle: &Puzzle, answer: &Answer) -> String {
        let colour = match answer {
            Answer::Optimal(_) => AnsiColor::Green,
            Answer::Unsolvable(_) => AnsiColor::Red,
            Answer::Bounded(_) => AnsiColor::Yellow,
        };
        let style = colour.on_default();
        let verdict = self.wording.text(&Verdict { puzzle, answer });
        format!("{style}{verdict}{style:#}\n{}", self.advice(puzzle, answer).unwrap_or_default())
    }

    fn advice(self, puzzle: &Puzzle, answer: &Answer) -> Option<String> {
        let Answer::Bounded(bounds) = answer else { return None };
        let takes_over = |time: Duration| bounds.proof_time.is_some_and(|proof| proof > time);
        let remedy = match bounds.limit {
            Limit::Time if takes_over(ADVISED_LIMIT) => phrase!("A longer --time-limit", "加大 --time-limit"),
            Limit::Time => {
                phrase!("A longer --time-limit, such as 10m or none,", "加大 --time-limit（如 10m 或 none）")
            }
            Limit::Memory => phrase!("More --memory", "加大 --memory"),
            Limit::Cancelled => phrase!("A run that is left to go on", "让它继续运行"),
            _ => return None,
        };
        let prospect = match (&bounds.best, CostUnit::of(puzzle).best()) {
            (None, _) => phrase!("a solution", "解"),
            (_, Best::Cheapest) if takes_over(MAX_ADVISED_PROOF) => {
                phrase!("a cheaper solution", "代价更小的解")
            }
            (_, Best::Shortest) if takes_over(MAX_ADVISED_PROOF) => phrase!("a shorter solution", "更短的解"),
            (_, Best::Cheapest) => phrase!(
                "a cheaper solution, or prove this one cheapest",
                "代价更小的解，或证明这个解代价最小"
            ),
            (_, Best::Shortest) => {
                phrase!("a shorter solution, or prove this one shortest", "更短的解，或证明这个解最短")
            }
        };
        Some(say!(
            self.wording,
            [remedy, prospect],
            "{remedy} may find {prospect}.\n",
            "{remedy}，也许能找到{prospect}。\n"
        ))
    }

    /// An empty line and the lists of the solution's moves, if it has any.
    pub(super) fn moves(self, puzzle: &Puzzle, answer: &Answer) -> String {
        let solution = answer.solution().filter(|solution| solution.length() > 0);
        solution.map_or(String::new(), |solution| {
            format!("\n{}", self.spelling.lists(puzzle, solution.moves(), self.wording))
        })
    }

    /// The start, the verdict and the moves, on one line.
    pub(super) fn text_line(self, out: &mut Vec<u8>, puzzle: &Puzzle, answer: &Answer) {
        let _ = write!(out, "{}: {}", puzzle.start(), self.wording.of(&Verdict { puzzle, answer }));
        if let Some(solution) = answer.solution().filter(|solution| solution.length() > 0) {
            let _ = write!(out, "; {}", self.spelling.brief(puzzle, solution.moves(), self.wording));
        }
        out.push(b'\n');
    }

    /// A line for one of many solutions, with the heading above the first.
    pub(super) fn text_of_one(
        self,
        out: &mut Vec<u8>,
        number: u64,
        puzzle: &Puzzle,
        answer: &Answer,
        solutions: Option<&Solutions>,
    ) {
        if number == 1 {
            let _ = writeln!(out, "{}", self.heading(puzzle, answer, solutions));
        }
        let moves = answer.solution().map_or(&[][..], Solution::moves);
        let _ = writeln!(out, "{number}. {}", self.spelling.brief(puzzle, moves, self.wording));
    }

    /// What gives the words for a move in `puzzle`, from its steps and its last token: "8 right", with the token's cell
    /// where the label does not say which it is.
    pub(super) fn move_namer(self, puzzle: &Puzzle) -> impl Fn(&[Move], &Content) -> String {
        let board = puzzle.board();
        let is_distinct = has_distinct_tokens(puzzle);
        move |slide, token| {
            let cell = slide.last().filter(|_| !is_distinct).map(|step| place(board, step.from()));
            let from = cell.map(|cell| phrase!([cell], " at {cell}", "（{cell}）"));
            format!("{token}{} {}", self.wording.of(&from), self.wording.of(&way(board, slide)))
        }
    }
}

/// What is known of a puzzle, in a sentence.
struct Verdict<'a> {
    puzzle: &'a Puzzle,
    answer: &'a Answer,
}

impl Say for Verdict<'_> {
    fn say(&self, wording: Wording, f: &mut Formatter<'_>) -> fmt::Result {
        let unit = CostUnit::of(self.puzzle);
        let best = unit.best();
        let extent = |solution: &Solution| Extent::new(self.puzzle, solution.cost(), solution.length());
        match self.answer {
            Answer::Optimal(shortest) => {
                write_in!(
                    f,
                    wording,
                    [moves = extent(shortest.solution()), best],
                    "{moves}, proven {best}",
                    "{moves}，已证明{best}"
                )
            }
            Answer::Unsolvable(reason) => {
                write_in!(f, wording, [reason = reason.message()], "unsolvable: {reason}", "无解：{reason}")
            }
            Answer::Bounded(bounds) => {
                let limit = bounds.limit;
                let least = unit.at_least(bounds.lower);
                let Some(found) = &bounds.best else {
                    return write_in!(
                        f,
                        wording,
                        [limit, least],
                        "no solution given: {limit}; {least}",
                        "没有给出解：{limit}；{least}"
                    );
                };
                let proof = bounds.proof_time.map(|time| {
                    phrase!([time = Roughly(time)], "; a proof would take {time}", "；证明需要{time}")
                });
                write_in!(
                    f,
                    wording,
                    [moves = extent(found), best, limit, least, proof],
                    "{moves}, not proven {best}: {limit}; {least}{proof}",
                    "{moves}，未证明{best}：{limit}；{least}{proof}"
                )
            }
        }
    }
}
