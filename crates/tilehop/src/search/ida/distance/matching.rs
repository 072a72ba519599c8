//! A lower bound for alike tokens, from the cheapest matching of tokens to goal cells.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::model::Graph;

/// Heights of at least 0 that differ by at most 1 along an edge, with the goal cells as far above
/// the tokens as can be. A move lifts one token by at most 1, so that gap is a lower bound.
///
/// This is the primal-dual method for a cheapest flow. From the goal cells that lack a token, look
/// through lower cells for a spare one. If there is none, all the cells looked at can rise by 1. The heights
/// are valid even if the `effort`, in edges visited, runs out first.
pub(super) fn heights(
    graph: &Graph,
    tokens: &[usize],
    homes: &[usize],
    effort: &mut usize,
) -> FxHashMap<usize, i64> {
    let outside = |cells: &[usize], others: &[usize]| -> Vec<usize> {
        cells.iter().copied().filter(|cell| others.binary_search(cell).is_err()).collect()
    };
    let (mut lacking, mut spare) = (outside(homes, tokens), outside(tokens, homes));
    let mut height = FxHashMap::<usize, i64>::default();
    // How many tokens the matching sends up each edge, keyed by (upper cell, lower cell).
    let mut flow = FxHashMap::<(usize, usize), u32>::default();
    while !lacking.is_empty() && *effort > 0 {
        let mut parent: FxHashMap<usize, usize> = lacking.iter().map(|&cell| (cell, cell)).collect();
        let (mut queue, mut next) = (lacking.clone(), 0);
        let level = |cell| height.get(&cell).copied().unwrap_or(0);
        while next < queue.len() && spare.binary_search(&queue[next]).is_err() {
            let cell = queue[next];
            next += 1;
            for other in graph.neighbours(cell) {
                let is_open =
                    level(cell) > level(other) || flow.get(&(other, cell)).is_some_and(|&sent| sent > 0);
                if is_open && let Entry::Vacant(slot) = parent.entry(other) {
                    slot.insert(cell);
                    queue.push(other);
                }
            }
            *effort = effort.saturating_sub(1 + graph.degree(cell));
        }
        let Some(&found) = queue.get(next) else {
            queue.iter().for_each(|&cell| *height.entry(cell).or_default() += 1);
            continue;
        };
        let mut cell = found;
        while parent[&cell] != cell {
            let above = parent[&cell];
            match flow.get_mut(&(cell, above)) {
                Some(sent) if *sent > 0 => *sent -= 1,
                _ => *flow.entry((above, cell)).or_default() += 1,
            }
            cell = above;
        }
        spare.retain(|&other| other != found);
        lacking.retain(|&other| other != cell);
        *effort = effort.saturating_sub(queue.len() + spare.len());
    }
    height
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heights_see_tokens_that_must_make_way() {
        // Three tokens on a path each move one cell along, though two stand on goal cells.
        let height = heights(&Graph::grid(1, 6), &[0, 1, 2], &[1, 2, 3], &mut 1000);
        let total = |cells: &[usize]| cells.iter().filter_map(|cell| height.get(cell)).sum::<i64>();
        assert_eq!(total(&[1, 2, 3]) - total(&[0, 1, 2]), 3);
    }
}
