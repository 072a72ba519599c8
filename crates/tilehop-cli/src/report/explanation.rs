//! What `explain` finds, for a person.

use std::collections::HashMap;

use tilehop::{Answer, Expansion, Explanation, Limit, Position, Puzzle, Trial};
use tilehop_common::explanation::TrialJson;
use tilehop_common::methods::{HEURISTICS, name_of};
use tilehop_draw::words::grouped;

use super::{drawing, text};

/// Digits in a base up to this are written with no gaps, as a number is.
const MAX_PLAIN_BASE: u32 = 10;

pub fn page(puzzle: &Puzzle, explanation: &Explanation, trace: &[Expansion]) -> String {
    let heading = format!(
        "{}\n{}",
        drawing::puzzle(puzzle),
        text::coloured_verdict(puzzle, &explanation.outcome.answer)
    );
    let queue = (!trace.is_empty()).then(|| queue(puzzle, trace));
    [Some(heading), Some(layers(explanation)), queue, Some(methods(explanation))]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join("\n")
}

fn layers(explanation: &Explanation) -> String {
    let (mut rows, mut seen) = (vec![["depth", "positions", "in all"].map(String::from).to_vec()], 0);
    for (depth, &count) in explanation.layers.iter().enumerate() {
        seen += count;
        rows.push(vec![depth.to_string(), grouped(count), grouped(seen)]);
    }
    let ending = match (explanation.layers_limit, &explanation.outcome.answer) {
        (Some(limit), _) => format!("The count stops here, as {}.", stop(limit)),
        (None, Answer::Optimal(_)) => "The goal is in the last of these, so no solution is shorter.".into(),
        (None, Answer::Unsolvable(_)) => "The next layer is empty, and the goal is in none.".into(),
        (None, Answer::Bounded(_)) => "The goal is in the last of these, or in a deeper one.".into(),
    };
    format!(
        "BFS visits the positions in layers, by their depth from the start.\n\n{}\n{ending}\n",
        drawing::table(&rows, |_| false)
    )
}

fn queue(puzzle: &Puzzle, trace: &[Expansion]) -> String {
    let (base, name) = (puzzle.start().code().base, text::move_namer(puzzle));
    let row = |what: String, position: &Position, remark: String| {
        let code = position.code();
        let digits = code
            .digits
            .iter()
            .map(u32::to_string)
            .collect::<Vec<_>>()
            .join(if base <= MAX_PLAIN_BASE { "" } else { "," });
        vec![what, position.to_string(), digits, code.number.to_string(), code.rank.to_string(), remark]
    };
    let mut rows =
        vec![["", "position", &format!("in base {base}"), "code", "Cantor rank"].map(String::from).to_vec()];
    let mut numbers = HashMap::from([(puzzle.start(), 0)]);
    for (taken, step) in trace.iter().enumerate() {
        rows.push(row(format!("take #{taken}"), &step.position, format!("depth {}", step.depth)));
        for child in &step.children {
            let unused = numbers.len();
            let remark = match *numbers.entry(&child.position).or_insert(unused) {
                number if child.is_seen => format!("seen before, as #{number}"),
                _ if puzzle.is_goal(&child.position) => "new, and the goal".into(),
                number => format!("new: queued as #{number}"),
            };
            rows.push(row(
                format!("  {}", name(&[child.step], &child.position.cells()[child.step.to()])),
                &child.position,
                remark,
            ));
        }
        let (first, last) = (taken + 1, taken + step.queued);
        let queue = match step.queued {
            0 => "is empty".into(),
            1 => format!("holds #{first}"),
            _ => format!("holds #{first} to #{last}"),
        };
        rows.push(vec!["  the queue".into(), queue]);
    }
    format!(
        "It takes a position from the front of a queue, and puts each new neighbour at the back. To tell which are\n\
         new it turns a position into a number: its digits in a base, or its rank among all their orders.\n\n{}",
        drawing::table(&rows, |column| !matches!(column, 3 | 4))
    )
}

fn methods(explanation: &Explanation) -> String {
    let row = |trial: &Trial| {
        let TrialJson { method, heuristic, length, nodes, expanded, stored, seconds, .. } =
            TrialJson::of(trial);
        let remark = match &trial.outcome.answer {
            Answer::Optimal(_) => String::new(),
            Answer::Unsolvable(_) if nodes == 0 => "unsolvable, as a rule shows without search".into(),
            Answer::Unsolvable(_) => "unsolvable".into(),
            Answer::Bounded(bounds) => {
                format!("not finished, as {}; at least {}", stop(bounds.limit), bounds.lower)
            }
        };
        let [nodes, expanded, stored] =
            [Some(nodes), expanded, stored].map(|count| grouped(count.unwrap_or(0)));
        let length = length.map_or("-".into(), |length| length.to_string());
        vec![
            method.into(),
            heuristic.unwrap_or("").into(),
            length,
            nodes,
            expanded,
            stored,
            format!("{seconds:.3}"),
            remark,
        ]
    };
    let heading = ["method", "heuristic", "length", "generated", "expanded", "stored", "seconds"]
        .map(String::from)
        .to_vec();
    let rows: Vec<_> = [heading].into_iter().chain(explanation.methods.iter().map(row)).collect();
    let estimates: Vec<String> = explanation
        .estimates
        .iter()
        .map(|&(heuristic, value)| format!("{} {value}", name_of(&HEURISTICS, heuristic)))
        .collect();
    format!(
        "Estimates at the start: {}\n\n{}",
        estimates.join(", "),
        drawing::table(&rows, |column| !(2..7).contains(&column))
    )
}

fn stop(limit: Limit) -> String {
    if limit == Limit::Time { "its share of the time ran out".into() } else { limit.to_string() }
}
