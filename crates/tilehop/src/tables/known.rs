//! Partitions that measure better than the general rule's, for the square grids.
//!
//! Each is drawn row by row with the blank's goal in the top left corner; cells with the same
//! letter form one pattern. The planner adds each partition's mirror image.

/// For each step up, the partitions over which the maximum is taken.
type Steps = &'static [&'static [&'static str]];

const FOUR_BY_FOUR: Steps = &[
    &[".aaa/bbcc/bdcd/eeed"],
    &[".aab/ccab/ccab/dddb"],
    &[".aaa/bbaa/bbcc/bccc"],
    &[".abb/aabb/aabb/accc"],
    &[".aaa/aaaa/bbbb/bbbb"],
];

const FIVE_BY_FIVE: Steps = &[
    &[".aabb/caabb/ccdde/fcdde/fffee"],
    &[".aabb/aaabb/ccdbe/ccdee/cddee"],
    &[".abbb/aabbb/aaacc/dddcc/dddcc"],
];

/// The steps for a grid of distinct tokens with one blank, whose goal is a corner.
pub(super) fn steps(rows: usize, columns: usize) -> Option<Vec<Vec<Vec<u64>>>> {
    let steps = match (rows, columns) {
        (4, 4) => FOUR_BY_FOUR,
        (5, 5) => FIVE_BY_FIVE,
        _ => return None,
    };
    Some(steps.iter().map(|step| step.iter().map(|drawing| groups(drawing)).collect()).collect())
}

fn groups(drawing: &str) -> Vec<u64> {
    let cells = || drawing.bytes().filter(|&letter| letter != b'/').enumerate();
    let group = |letter| super::set_of(cells().filter(|&(_, own)| own == letter).map(|(cell, _)| cell));
    (b'a'..=b'z').map(group).filter(|&group| group != 0).collect()
}
