//! The end of a solution, solved exactly. That is where a score is least sure.

use super::windows::{Cutter, Shortcuts};
use crate::model::{Move, Task};
use crate::runtime::Budget;
use crate::search::ida::{self, Meter};

/// The shortest end that is tried. Each next one is a quarter longer.
const SHORTEST: usize = 8;

/// The best shortcut that IDA* finds within `nodes`, and how many it took.
pub(super) fn finish(task: Task, moves: &[Move], nodes: u64, budget: Budget) -> (Shortcuts, u64) {
    let (meter, threads) = (Meter::new(budget.deadline, nodes, &|_| ()), budget.threads.only_if(false));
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
        let Ok(tree) = ida::tree(part, None, Budget { threads, ..budget }) else { break };
        let (parity, mut search) = (part.parity(), tree.search());
        let has_parity = |bound: &u64| parity.is_none_or(|is_odd| is_odd == (bound % 2 == 1));
        for bound in (tree.estimate()..(length - saved) as u64).filter(has_parity) {
            let Ok(searched) = search.iterate(bound, 1.0, &meter) else { break 'ends };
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
