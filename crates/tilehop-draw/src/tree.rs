//! The first levels of the tree that BFS grows, as an SVG.

use std::collections::HashMap;
use std::fmt::Write;

use tilehop::{Move, Position, Puzzle};
use tilehop_base::words::Say;
use tilehop_common::words::{describe, destination};

use crate::colours::{ACCENT, FAINT_TEXT_COLOUR, TEXT_COLOUR};
use crate::geometry::{CELL, Point};
use crate::svg::{Painter, document, heading, text};
use crate::text_size::text_width;
use crate::words::{brief, cut};
use crate::{DrawError, PictureKind};

/// Levels are drawn up to this depth, while they have no more than this many positions, which fit a wide screen.
const MAX_TREE_DEPTH: usize = 5;
const MAX_LEVEL_SIZE: usize = 20;
/// The first level is drawn whatever its size, on a board of up to this many cells.
const MAX_TREE_BOARD: usize = 100;
/// The pixels of a cell; and those above the tree, beside it, between two positions and between two levels.
const TREE_CELL_PIXELS: f64 = 22.0;
const TREE_TOP: f64 = 90.0;
const TREE_MARGIN: f64 = 80.0;
const SIBLING_GAP: f64 = 14.0;
const LEVEL_GAP: f64 = 64.0;

/// Nodes are numbered in the order in which BFS first sees them.
struct TreeNode {
    position: Position,
    depth: usize,
    /// The number of the node above, and the move from it.
    parent: Option<(usize, Move)>,
}

/// The tree, without the moves that lead to positions seen before.
pub fn tree(puzzle: &Puzzle) -> Result<String, DrawError> {
    if puzzle.board().cells() > MAX_TREE_BOARD {
        return Err(DrawError::TooLarge(PictureKind::Tree));
    }
    let nodes = first_levels(puzzle);
    let painter = Painter::new(puzzle);
    let scale = TREE_CELL_PIXELS / CELL;
    let caption = |(number, node): (usize, &TreeNode)| match node.parent {
        Some((_, step)) => format!(
            "#{number}: {} {}",
            brief(&node.position.cells()[step.to()]),
            cut(&destination(puzzle.board(), step).in_english(), 22)
        ),
        None => "#0: start".into(),
    };
    let captions: Vec<String> = nodes.iter().enumerate().map(caption).collect();
    let board = painter.layout.size * scale;
    let widest = captions.iter().map(|caption| text_width(caption, 10.0)).fold(board.x, f64::max);
    let pitch = Point::new(widest + SIBLING_GAP, board.y + LEVEL_GAP);
    let mut columns = HashMap::new();
    let mut leaves = 0.0;
    place(&nodes, 0, &mut columns, &mut leaves);
    let top = |number: usize| {
        Point::new(
            TREE_MARGIN + (columns[&number] + 0.5) * pitch.x,
            TREE_TOP + nodes[number].depth as f64 * pitch.y,
        )
    };

    let title = "The first levels of BFS";
    let subtitle = format!(
        "{}; numbered as they join the queue, without repeats",
        describe(puzzle.board()).in_english()
    );
    let mut body = heading(title, &subtitle);
    let backdrop = painter.backdrop();
    for (number, node) in nodes.iter().enumerate() {
        let here = top(number);
        let is_goal = puzzle.is_goal(&node.position);
        if let Some((parent, _)) = node.parent {
            let from = top(parent) + Point::new(0.0, board.y);
            let to = here - Point::new(0.0, 18.0);
            let _ = write!(body, r##"<path d="M{from}L{to}" stroke="#8b95a7" stroke-width="1.5"/>"##);
        }
        if number == 0 || nodes[number - 1].depth < node.depth {
            let place = Point::new(20.0, here.y + board.y / 2.0);
            let style = format!(r#"text-anchor="start" fill="{FAINT_TEXT_COLOUR}""#);
            body += &text(&format!("depth {}", node.depth), place, 13.0, &style);
        }
        body +=
            &text(&captions[number], here - Point::new(0.0, 8.0), 11.0, &format!(r#"fill="{TEXT_COLOUR}""#));
        let origin = here - Point::new(board.x / 2.0, 0.0) - painter.layout.corner * scale;
        let _ = writeln!(
            body,
            r#"<g transform="translate({origin}) scale({scale:.4})">{backdrop}{}</g>"#,
            painter.pieces(&node.position)
        );
        if is_goal {
            body += &text(
                "goal",
                here + Point::new(0.0, board.y + 9.0),
                13.0,
                &format!(r#"font-weight="bold" fill="{ACCENT}""#),
            );
        }
    }
    let width = (TREE_MARGIN + leaves * pitch.x).max(text_width(&subtitle, 12.0)) + 2.0 * SIBLING_GAP;
    Ok(document(Point::new(width, top(nodes.len() - 1).y + board.y + LEVEL_GAP / 2.0), title, &body))
}

fn first_levels(puzzle: &Puzzle) -> Vec<TreeNode> {
    let mut nodes = vec![TreeNode { position: puzzle.start().clone(), depth: 0, parent: None }];
    for (parent, step) in puzzle.trace().take_while(|step| (step.depth as usize) < MAX_TREE_DEPTH).enumerate()
    {
        let depth = step.depth as usize + 1;
        let new = step.children.into_iter().filter(|child| !child.is_seen);
        nodes.extend(new.map(|child| TreeNode {
            position: child.position,
            depth,
            parent: Some((parent, child.step)),
        }));
        let above = nodes.partition_point(|node| node.depth < depth);
        if depth > 1 && nodes.len() - above > MAX_LEVEL_SIZE {
            nodes.truncate(above);
            break;
        }
    }
    nodes
}

/// Gives each leaf below a node the next column, and each other node the middle of its children. Returns its own.
fn place(nodes: &[TreeNode], number: usize, columns: &mut HashMap<usize, f64>, leaves: &mut f64) -> f64 {
    let children =
        (0..nodes.len()).filter(|&child| nodes[child].parent.is_some_and(|(parent, _)| parent == number));
    let below: Vec<f64> = children.map(|child| place(nodes, child, columns, leaves)).collect();
    let column = match (below.first(), below.last()) {
        (Some(first), Some(last)) => first.midpoint(*last),
        _ => std::mem::replace(leaves, *leaves + 1.0),
    };
    columns.insert(number, column);
    column
}
