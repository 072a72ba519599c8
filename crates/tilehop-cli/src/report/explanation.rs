//! What `explain` finds, for a person.

use std::collections::HashMap;

use tilehop::{Answer, Expansion, Explanation, Limit, Position, Puzzle, Trial};
use tilehop_base::words::{Grouped, Phrase};
use tilehop_base::{phrase, say};
use tilehop_common::request::name_of;

use super::{Style, drawing};

/// Digits in a base up to this are written with no gaps, as a number is.
const MAX_PLAIN_BASE: u32 = 10;

impl Style {
    pub(super) fn explanation_page(
        self,
        puzzle: &Puzzle,
        explanation: &Explanation,
        trace: &[Expansion],
    ) -> String {
        let mut parts =
            vec![self.heading(puzzle, &explanation.outcome.answer, None), self.layers(explanation)];
        if !trace.is_empty() {
            parts.push(self.queue(puzzle, trace));
        }
        parts.push(self.methods(explanation));
        parts.join("\n")
    }

    fn layers(self, explanation: &Explanation) -> String {
        let wording = self.wording;
        let mut rows = vec![vec![
            say!(wording, "depth", "深度"),
            say!(wording, "positions", "局面数"),
            say!(wording, "in all", "累计"),
        ]];
        let mut seen = 0;
        for (depth, &count) in explanation.layers.iter().enumerate() {
            seen += count;
            rows.push(vec![depth.to_string(), self.grouped(count), self.grouped(seen)]);
        }
        let ending = match (explanation.layers_limit, &explanation.outcome.answer) {
            (Some(limit), _) => {
                phrase!([why = stop(limit)], "The count stops here, as {why}.", "{why}，只数到这里。")
            }
            (None, Answer::Optimal(_)) => {
                phrase!(
                    "The goal is in the last of these, so no solution is shorter.",
                    "目标在最后一层，所以没有更短的解。"
                )
            }
            (None, Answer::Unsolvable(_)) => {
                phrase!(
                    "The next layer is empty, and the goal is in none.",
                    "下一层是空的，而目标不在任何一层中。"
                )
            }
            (None, Answer::Bounded(_)) => {
                phrase!(
                    "The goal is in the last of these, or in a deeper one.",
                    "目标在最后一层，或在更深的层中。"
                )
            }
        };
        say!(
            wording,
            [table = drawing::table(&rows, |_| false), ending],
            "BFS visits the positions in layers, by their depth from the start.\n\n{table}\n{ending}\n",
            "BFS（广度优先搜索）按离初始局面的深度，一层一层地访问局面。\n\n{table}\n{ending}\n"
        )
    }

    fn queue(self, puzzle: &Puzzle, trace: &[Expansion]) -> String {
        let wording = self.wording;
        let base = puzzle.start().code().base;
        let name = self.move_namer(puzzle);
        let row = |what: String, position: &Position, remark: String| {
            let code = position.code();
            let digits: Vec<String> = code.digits.iter().map(u32::to_string).collect();
            let digits = digits.join(if base <= MAX_PLAIN_BASE { "" } else { "," });
            vec![what, position.to_string(), digits, code.number.to_string(), code.rank.to_string(), remark]
        };
        let mut rows = vec![vec![
            String::new(),
            say!(wording, "position", "局面"),
            say!(wording, [base], "in base {base}", "{base} 进制"),
            say!(wording, "code", "编码"),
            say!(wording, "Cantor rank", "康托展开"),
        ]];
        let mut numbers = HashMap::from([(puzzle.start(), 0)]);
        for (taken, step) in trace.iter().enumerate() {
            let depth = say!(wording, [depth = step.depth], "depth {depth}", "深度 {depth}");
            rows.push(row(say!(wording, [taken], "take #{taken}", "取出 #{taken}"), &step.position, depth));
            for child in &step.children {
                let unused = numbers.len();
                let remark = match *numbers.entry(&child.position).or_insert(unused) {
                    number if child.is_seen => {
                        say!(wording, [number], "seen before, as #{number}", "见过，即 #{number}")
                    }
                    _ if puzzle.is_goal(&child.position) => {
                        say!(wording, "new, and the goal", "新局面，正是目标")
                    }
                    number => {
                        say!(wording, [number], "new: queued as #{number}", "新局面：入队，记作 #{number}")
                    }
                };
                let words = name(&[child.step], &child.position.cells()[child.step.to()]);
                rows.push(row(format!("  {words}"), &child.position, remark));
            }
            let first = taken + 1;
            let queue = match step.queued {
                0 => say!(wording, "is empty", "已空"),
                1 => say!(wording, [first], "holds #{first}", "有 #{first}"),
                queued => say!(
                    wording,
                    [first, last = taken + queued],
                    "holds #{first} to #{last}",
                    "有 #{first} 到 #{last}"
                ),
            };
            rows.push(vec![say!(wording, "  the queue", "  队列"), queue]);
        }
        say!(
            wording,
            [table = drawing::table(&rows, |column| !matches!(column, 3 | 4))],
            "It takes a position from the front of a queue, and puts each new neighbour at the back. To tell which are\n\
             new it turns a position into a number: its digits in a base, or its rank among all their orders.\n\n{table}",
            "它从队首取出一个局面，再把每个没见过的相邻局面放到队尾。为了判重，它把局面变成一个数：\n\
             或者把各格当作某种进制的各位数字，或者取它在所有排列中的名次。\n\n{table}"
        )
    }

    fn methods(self, explanation: &Explanation) -> String {
        let wording = self.wording;
        let heading = vec![
            say!(wording, "method", "方法"),
            say!(wording, "heuristic", "估价函数"),
            say!(wording, "length", "步数"),
            say!(wording, "generated", "生成"),
            say!(wording, "expanded", "扩展"),
            say!(wording, "stored", "保存"),
            say!(wording, "seconds", "秒"),
        ];
        let rows: Vec<_> =
            [heading].into_iter().chain(explanation.methods.iter().map(|trial| self.trial(trial))).collect();
        let estimates: Vec<String> = explanation
            .estimates
            .iter()
            .map(|&(heuristic, value)| format!("{} {value}", name_of(heuristic)))
            .collect();
        say!(
            wording,
            [estimates, table = drawing::table(&rows, |column| !(2..7).contains(&column))],
            "Estimates at the start: {estimates}\n\n{table}",
            "初始局面的估价：{estimates}\n\n{table}"
        )
    }

    fn trial(self, Trial { method, heuristic, outcome, .. }: &Trial) -> Vec<String> {
        let remark = match &outcome.answer {
            Answer::Optimal(_) => String::new(),
            Answer::Unsolvable(_) if outcome.nodes == 0 => {
                say!(self.wording, "unsolvable, as a rule shows without search", "无解，不用搜索就能判定")
            }
            Answer::Unsolvable(_) => say!(self.wording, "unsolvable", "无解"),
            Answer::Bounded(bounds) => say!(
                self.wording,
                [why = stop(bounds.limit), least = bounds.lower],
                "not finished, as {why}; at least {least}",
                "{why}，没有算完；至少 {least} 步"
            ),
        };
        vec![
            name_of(*method).into(),
            heuristic.map_or("", name_of).into(),
            outcome.answer.solution().map_or("-".into(), |solution| solution.length().to_string()),
            self.grouped(outcome.nodes),
            self.grouped(outcome.expanded.unwrap_or(0)),
            self.grouped(outcome.stored.unwrap_or(0)),
            format!("{:.3}", outcome.elapsed.as_secs_f64()),
            remark,
        ]
    }

    fn grouped(self, count: u64) -> String {
        self.wording.text(&Grouped::Exact(count))
    }
}

fn stop(limit: Limit) -> Phrase {
    match limit {
        Limit::Time => phrase!("its share of the time ran out", "分到的时间已用完"),
        _ => phrase!([limit], "{limit}", "{limit}"),
    }
}
