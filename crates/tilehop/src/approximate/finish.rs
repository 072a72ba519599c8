//! The end of a solution, solved exactly. That is where a score is least sure.

use super::windows::{Cutter, Shortcuts};
use crate::model::{Move, Task};
use crate::runtime::{Budget, Crew};
use crate::search::by_distance::DistanceTree;
use crate::search::ida::{Deepening, Meter};

/// The shortest end that is tried. Each next one is a quarter longer.
const SHORTEST: usize = 8;

/// The best shortcut that IDA* finds within `nodes`, and how many it took.
pub(super) fn finish(task: Task, moves: &[Move], nodes: u64, budget: Budget) -> (Shortcuts, u64) {
    let (meter, crew) = (Meter::new(budget.watch, nodes, &|_| ()), Crew::new(1));
    let (mut found, mut saved) = (Vec::new(), 0);
    let longest = moves.len().min(256);
    let mut cutter = Cutter::new(task, moves);
    cutter.skip_to(moves.len() - longest);
    'ends: for length in std::iter::successors(Some(SHORTEST), |length| Some(length + length / 4))
        .take_while(|&length| length <= longest)
    {
        let mut cutter = cutter.clone();
        cutter.skip_to(moves.len() - length);
        let Some(window) = cutter.cut(length).filter(|window| window.range.end == moves.len()) else { break };
        let part = window.part.task();
        let Ok(mut tree) = DistanceTree::new(part, Budget { crew: &crew, ..budget }) else { break };
        let parity = part.parity();
        let has_parity = |bound: &u64| parity.is_none_or(|is_odd| is_odd == (bound % 2 == 1));
        for bound in (tree.estimate()..(length - saved) as u64).filter(has_parity) {
            let Ok(searched) = tree.iterate(bound, 1.0, &meter) else { break 'ends };
            if let Some(shorter) = searched {
                saved = length - shorter.len();
                found =
                    vec![(window.range, shorter.iter().map(|&step| window.part.lift_move(step)).collect())];
                break;
            }
        }
    }
    (found, meter.nodes())
}
