//! DIMACS: comments that begin with `c`, a line `p edge CELLS EDGES`, and lines `e U V`.

use super::mentions::{DIRECTED, Mentions, check_weight};
use crate::error::{InputError, counted, quoted};
use crate::notation::text::{At, Excerpt};

/// The message for a line of any other kind.
const NOT_DIMACS: &str = "a line of DIMACS is an edge, such as `e 1 2`, or a comment that begins with `c`";

/// `None` if the text does not begin as DIMACS does.
pub fn read(text: &Excerpt, notes: &mut Vec<String>) -> Option<Result<Mentions, InputError>> {
    let mut lines = text.filled_lines().filter(|line| line.split_whitespace().next() != Some("c"));
    let problem = lines.next()?;
    let ["p", _, cells, edges] = problem.split_whitespace().take(5).collect::<Vec<_>>()[..] else {
        return None;
    };
    let (cells, edges): (usize, usize) = (cells.parse().ok()?, edges.parse().ok()?);
    let cell = |name: &str| match name.parse::<usize>() {
        Ok(number) if (1..=cells).contains(&number) => Ok(number - 1),
        _ => Err(format!("the cells are numbered from 1 to {cells}, and {} is not one", quoted(name))),
    };
    let (mut mentions, mut found) = (Mentions::default(), 0);
    if let Err(message) = mentions.add_numbered(1..=cells) {
        return Some(Err(problem.error(message)));
    }
    let mut add = |line: &str| {
        let (a, b, weight) = match line.split_whitespace().take(5).collect::<Vec<_>>()[..] {
            ["a", ..] => return Err(DIRECTED.into()),
            // A cell's colour or value means nothing to a board.
            ["n" | "v", ..] => return Ok(()),
            ["e", a, b, weight] => (a, b, weight),
            ["e", a, b] | [a, b] => (a, b, ""),
            _ => return Err(NOT_DIMACS.into()),
        };
        found += 1;
        check_weight(weight).and_then(|()| mentions.edge(cell(a)?, cell(b)?))
    };
    if let Err(error) = lines.try_for_each(|line| add(&line).at(&line)) {
        return Some(Err(error));
    }
    // Many published files count each edge from both ends, or list it so.
    if ![found, 2 * found].contains(&edges) && edges.checked_mul(2) != Some(found) {
        notes.push(format!("the line `p` says {}, but {found} follow", counted(edges, "edge")));
    }
    Some(Ok(mentions))
}
