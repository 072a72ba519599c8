//! `--format length`: results for a script. They are the same in every language.

use std::io::Write;

use tilehop::{Answer, Review};
use tilehop_base::words::Say;
use tilehop_common::answer::Answered;
use tilehop_common::games::Game;
use tilehop_common::question::Question;

pub fn page(question: &Question, answered: &Answered) -> Vec<u8> {
    let mut out = Vec::new();
    match answered {
        Answered::Solve { outcome, .. } => line(&mut out, &outcome.answer),
        Answered::Hint(hint) => line(&mut out, &hint.outcome.answer),
        Answered::Explain { explanation, .. } => line(&mut out, &explanation.outcome.answer),
        Answered::Review(review) => review_line(&mut out, question.reviewed(), review),
        Answered::Check(finding) => out.extend(format!("{}\n", finding.status.in_english()).bytes()),
        Answered::Census(census) => {
            out.extend(census.counts.iter().flat_map(|count| format!("{count}\n").into_bytes()))
        }
        Answered::Estimate(estimate) => out.extend(format!("{estimate}\n").bytes()),
        Answered::Built => {}
    }
    out
}

pub fn review_line(out: &mut Vec<u8>, game: &Game, review: &Review) {
    let _ = write!(out, "{} {} ", game.finding.status.in_english(), game.cost());
    line(out, &review.outcome.answer);
}

pub fn line(out: &mut Vec<u8>, answer: &Answer) {
    let _ = match answer {
        Answer::Optimal(shortest) => {
            out.extend(itoa::Buffer::new().format(shortest.solution().cost()).bytes().chain([b'\n']));
            Ok(())
        }
        Answer::Unsolvable(_) => writeln!(out, "-1"),
        Answer::Bounded(bounds) => match &bounds.best {
            Some(best) => writeln!(out, "{}..{}", bounds.lower, best.cost()),
            None => writeln!(out, "{}..", bounds.lower),
        },
    };
}
