//! DIMACS: comments that begin with `c`, a line `p edge CELLS EDGES`, and lines `e U V`.

use super::mentions::Mentions;
use crate::error::{GraphDoubt, GraphFault, InputError, Remedy, Word};
use crate::notation::text::{At, Excerpt, Watch};

/// `None` if the text does not begin as DIMACS does.
pub fn read(text: &Excerpt, watch: &Watch) -> Option<Result<Mentions, InputError>> {
    let mut lines = text.filled_lines().filter(|line| line.split_whitespace().next() != Some("c"));
    let problem = lines.next()?;
    let ["p", _, cells, edges] = problem.split_whitespace().take(5).collect::<Vec<_>>()[..] else {
        return None;
    };
    let cells: usize = cells.parse().ok()?;
    let edges: usize = edges.parse().ok()?;
    let cell = |name: &str| match name.parse::<usize>() {
        Ok(number) if (1..=cells).contains(&number) => Ok(number - 1),
        _ => Err(InputError::new(GraphFault::NotNumberedCell { cells, name: Word::new(name) })),
    };
    let mut mentions = Mentions::new(watch);
    let mut found = 0;
    if let Err(error) = mentions.add_numbered(1..=cells).at(&problem) {
        return Some(Err(error));
    }
    let mut add = |line: &Excerpt| {
        let (a, b, weight) = match line.split_whitespace().take(5).collect::<Vec<_>>()[..] {
            ["a", ..] => return Err(InputError::new(GraphFault::DirectedEdge)),
            // A cell's colour or value means nothing to a board.
            ["n" | "v", ..] => return Ok(()),
            ["e", a, b, weight] => (a, b, weight),
            ["e", a, b] | [a, b] => (a, b, ""),
            _ => return Err(InputError::new(GraphFault::NotDimacs)),
        };
        found += 1;
        mentions.weigh(weight, line);
        mentions.edge(cell(a)?, cell(b)?)
    };
    if let Err(error) = lines.try_for_each(|line| add(&line).at(&line)) {
        return Some(Err(error));
    }
    // Many published files count each edge from both ends, or list it so.
    if ![found, 2 * found].contains(&edges) && edges.checked_mul(2) != Some(found) {
        mentions
            .suspect(problem.error(GraphDoubt::Miscount { stated: edges, found }).advising(Remedy::Correct));
    }
    Some(Ok(mentions))
}
