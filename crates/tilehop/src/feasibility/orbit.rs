//! The positions that can reach a goal: how many they are, and one of them at random.
//!
//! Wherever the blanks stand, the tokens have the same number of orders. So such a position is a
//! place for the blanks and, independently, one allowed order for each group of tokens that mix.

use super::one_blank::{BlockKind, blank_of, hexagon_orders};
use super::several_blanks::around;
use super::{DfsTree, Hubs};
use crate::model::{BLANK, Colour, Graph, arrangements};

/// Counts the positions that can reach `goal`, which has no wildcards. The count is as exact as [`arrangements`].
pub(crate) fn size(graph: &Graph, goal: &[Colour]) -> f64 {
    if !graph.is_connected() {
        let component = |cells: &Vec<usize>| size(&graph.restricted(cells), &on(cells, goal));
        return graph.components().iter().map(component).product();
    }
    let blanks = goal.iter().filter(|&&colour| colour == BLANK).count();
    let orders: f64 = match blanks {
        0 => 1.0,
        1 => {
            let tree = DfsTree::new(graph, blank_of(goal));
            let orders = |cells: &Vec<usize>| match BlockKind::of(graph, &tree, cells) {
                BlockKind::Bridge => 1.0,
                BlockKind::Cycle => period(&on(cells, goal)) as f64,
                BlockKind::Hexagon(ring) => {
                    let mut all: Vec<_> =
                        hexagon_orders().iter().map(|order| order.map(|at| goal[ring[at]])).collect();
                    all.sort_unstable();
                    all.chunk_by(PartialEq::eq).count() as f64
                }
                BlockKind::Bipartite if are_distinct(on(cells, goal)) => any_order(on(cells, goal)) / 2.0,
                BlockKind::Bipartite | BlockKind::Free => any_order(on(cells, goal)),
            };
            tree.blocks().iter().map(orders).product()
        }
        _ if graph.is_cycle() => period(&on(&around(graph, goal), goal)) as f64,
        _ => Hubs::new(graph, blanks).classes(goal).iter().map(|cells| any_order(on(cells, goal))).product(),
    };
    arrangements([blanks, goal.len() - blanks]) * orders
}

/// Returns one of the positions that can reach `goal`, each as likely as another. `below(n)` is a random
/// number less than n. A seed's scrambles follow from the order of its calls, which must not change.
pub(crate) fn sample(graph: &Graph, goal: &[Colour], below: &mut dyn FnMut(usize) -> usize) -> Vec<Colour> {
    let mut position = goal.to_vec();
    if !graph.is_connected() {
        for cells in graph.components() {
            put(&sample(&graph.restricted(&cells), &on(&cells, goal), below), &cells, &mut position);
        }
        return position;
    }
    let blanks = goal.iter().filter(|&&colour| colour == BLANK).count();
    if blanks == 1 {
        sample_with_one_blank(graph, &mut position, below);
    } else if blanks > 1 && blanks < goal.len() {
        shuffle(&mut position, below);
        if graph.is_cycle() {
            let mut tokens = on(&around(graph, goal), goal);
            tokens.rotate_left(below(goal.len() - blanks));
            put(&tokens, &around(graph, &position), &mut position);
        } else {
            let hubs = Hubs::new(graph, blanks);
            for (goal_cells, cells) in hubs.classes(goal).iter().zip(hubs.classes(&position)) {
                let mut tokens = on(goal_cells, goal);
                shuffle(&mut tokens, below);
                put(&tokens, &cells, &mut position);
            }
        }
    }
    position
}

fn sample_with_one_blank(graph: &Graph, position: &mut [Colour], below: &mut dyn FnMut(usize) -> usize) {
    let tree = DfsTree::new(graph, blank_of(position));
    for mut cells in tree.blocks() {
        let mut tokens = on(&cells, position);
        match BlockKind::of(graph, &tree, &cells) {
            BlockKind::Bridge => {}
            BlockKind::Cycle => tokens.rotate_left(below(cells.len())),
            BlockKind::Hexagon(ring) => {
                let orders = hexagon_orders();
                tokens = orders[below(orders.len())].map(|at| position[ring[at]]).into();
                cells = ring.into();
            }
            block @ (BlockKind::Bipartite | BlockKind::Free) => {
                if shuffle(&mut tokens, below)
                    && block == BlockKind::Bipartite
                    && are_distinct(tokens.clone())
                {
                    tokens.swap(0, 1);
                }
            }
        }
        put(&tokens, &cells, position);
    }
    let path = tree.path_to_root(below(position.len()));
    for step in path.windows(2).rev() {
        position.swap(step[0], step[1]);
    }
}

/// Shuffles `items`, and returns whether the permutation was odd.
fn shuffle(items: &mut [Colour], below: &mut dyn FnMut(usize) -> usize) -> bool {
    (1..items.len()).fold(false, |is_odd, at| {
        let other = below(at + 1);
        items.swap(at, other);
        is_odd ^ (other != at)
    })
}

fn on(cells: &[usize], position: &[Colour]) -> Vec<Colour> {
    cells.iter().map(|&cell| position[cell]).collect()
}

fn put(colours: &[Colour], cells: &[usize], position: &mut [Colour]) {
    for (&cell, &colour) in cells.iter().zip(colours) {
        position[cell] = colour;
    }
}

fn any_order(mut tokens: Vec<Colour>) -> f64 {
    tokens.sort_unstable();
    arrangements(tokens.chunk_by(PartialEq::eq).map(<[Colour]>::len))
}

fn are_distinct(mut tokens: Vec<Colour>) -> bool {
    tokens.sort_unstable();
    tokens.is_sorted_by(|a, b| a < b)
}

/// Returns how many different rotations the tokens have.
fn period(tokens: &[Colour]) -> usize {
    let count = tokens.len();
    (1..count)
        .find(|&turn| count.is_multiple_of(turn) && tokens[turn..] == tokens[..count - turn])
        .unwrap_or(count.max(1))
}
