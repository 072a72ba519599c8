//! Solves the end of a solution optimally. Near the goal the beam's score is least reliable.

use super::split::WindowSplitter;
use crate::model::{Move, Task};
use crate::runtime::Budget;
use crate::search::ida::{self, Meter};

/// Endings between these lengths are tried. A shorter one has little to save, and a longer one is beyond IDA*.
const MIN_ENDING: usize = 8;
const MAX_ENDING: usize = 256;

/// Applies the best saving that IDA* finds within `nodes`, and returns the nodes that it took.
pub fn shorten(task: Task, moves: &mut Vec<Move>, nodes: u64, budget: Budget) -> u64 {
    let meter = Meter::new(budget.deadline, nodes, &|_| ());
    let threads = budget.threads.only_if(false);
    let mut kept = moves.len();
    let mut ending = Vec::new();
    let longest = moves.len().min(MAX_ENDING);
    let mut splitter = WindowSplitter::new(task, moves);
    splitter.skip_to(moves.len() - longest);
    // Each ending is a quarter longer than the last.
    let lengths = std::iter::successors(Some(MIN_ENDING), |length| Some(length + length / 4));
    'endings: for length in lengths.take_while(|&length| length <= longest) {
        let mut splitter = splitter.clone();
        splitter.skip_to(moves.len() - length);
        let Some((range, window)) = splitter.cut(length).filter(|(range, _)| range.end == moves.len()) else {
            break;
        };
        let Ok(Some(tree)) = ida::tree(window.task(), None, Budget { threads, ..budget }) else { break };
        let parity = window.task().parity();
        let mut search = tree.iterations();
        let has_parity = |bound: &u64| parity.is_none_or(|is_odd| is_odd == (bound % 2 == 1));
        for bound in (tree.estimate()..(kept + ending.len() - range.start) as u64).filter(has_parity) {
            let Ok(searched) = search.iterate(bound, 1.0, &meter) else { break 'endings };
            if let Some(shorter) = searched {
                kept = range.start;
                ending = shorter.iter().map(|&step| window.lift_move(step)).collect();
                break;
            }
        }
    }
    moves.splice(kept.., ending);
    meter.nodes()
}
