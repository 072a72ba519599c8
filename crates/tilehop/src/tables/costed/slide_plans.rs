//! Choosing the colourings for a goal. A table sees how well the groups are sorted, so colourings that cut the
//! board in different ways make up for each other's faults.

use std::sync::Arc;

use super::colouring::{COLOURING_GROUPS, Colouring, SlideLookup};
use super::lines::{Lines, MAX_LINED_CELLS};
use super::plan::{CostPattern, CostPlan};
use crate::model::{ANY, BLANK, Colour};
use crate::tables::plan::TableKey;

/// The groups in each colouring of each plan, and its most tables. Each costs several times the last to build.
const PLAN_SIZES: [(usize, usize); 6] = [(2, 3), (3, 2), (4, 1), (4, 2), (4, 4), (4, 6)];
/// Colourings of 4x4 for a blank at the bottom right, row by row. The first is Tomas Rokicki's. Of fourteen others, these
/// saved the most nodes beside it on random boards, for the time that they take to build.
const KNOWN_COLOURINGS: [&str; 6] = [
    "1122 3322 3344 3444",
    "1112 1132 2334 3444",
    "1111 2332 2332 4444",
    "1212 1212 3434 3434",
    "1112 2212 3334 3444",
    "1111 2222 3333 4444",
];

/// The group of each colour.
type Groups = Vec<u8>;

pub(super) fn plans(key: &TableKey, places: &[(u16, u16)]) -> Vec<CostPlan> {
    if key.blanks() != 1 || !(2..=MAX_LINED_CELLS).contains(&places.len()) {
        return Vec::new();
    }
    let lines = Arc::new(Lines::new(&key.graph, places));
    let colouring = |groups: &Groups| {
        let mut sizes = [0; COLOURING_GROUPS];
        (1..groups.len()).for_each(|colour| sizes[usize::from(groups[colour])] += key.counts[colour] as u8);
        let coloured = |&colour: &Colour| match colour {
            BLANK | ANY => colour,
            token => Colour::from(groups[token as usize]) + 1,
        };
        let (graph, goal) = (key.graph.clone(), key.goal.iter().map(coloured).collect());
        Colouring { graph, places: places.into(), lines: lines.clone(), goal, sizes }
    };
    let mut plans: Vec<CostPlan> = Vec::new();
    for (count, most) in PLAN_SIZES {
        let mut plan = CostPlan::default();
        for groups in known(key).filter(|_| count == COLOURING_GROUPS).chain(strips(key, places, count)) {
            let (table, own) = (plan.patterns.len(), colouring(&groups));
            if table < most && own.goals().is_some() && add_lookup(&mut plan, table, groups.clone(), false) {
                mirrored(key, &groups).map(|groups| add_lookup(&mut plan, table, groups, true));
                plan.patterns.push(CostPattern::Slides(own));
            }
        }
        let words = |plan: &CostPlan| plan.patterns.iter().map(CostPattern::words).sum::<usize>();
        if words(&plan) > plans.last().map_or(0, words) {
            plans.push(plan);
        }
    }
    plans
}

/// Adds a lookup, unless the plan has one that groups the same colours together.
fn add_lookup(plan: &mut CostPlan, table: usize, groups: Groups, is_mirrored: bool) -> bool {
    let firsts = |groups: &Groups| {
        Vec::from_iter(groups[1..].iter().map(|group| groups[1..].iter().position(|other| other == group)))
    };
    let is_new = plan.lookups.iter().all(|lookup| firsts(&lookup.groups) != firsts(&groups));
    plan.lookups.extend(is_new.then_some(SlideLookup { table, groups, is_mirrored }));
    is_new
}

/// The side of a whole square whose goal shows every token, and no two alike.
fn side_of_plain_square(key: &TableKey) -> Option<usize> {
    let is_plain = key.counts.iter().all(|&count| count == 1) && !key.goal.contains(&ANY);
    key.graph.as_grid().filter(|(rows, columns)| rows == columns && is_plain).map(|(side, _)| side)
}

/// The groups that the same table serves if rows and columns are exchanged, which must leave the goal's blank in place.
fn mirrored(key: &TableKey, groups: &Groups) -> Option<Groups> {
    let (side, mut mirrored) = (side_of_plain_square(key)?, groups.clone());
    for (cell, &colour) in key.goal.iter().enumerate() {
        let image = key.goal[cell % side * side + cell / side];
        mirrored[colour as usize] =
            ((colour == BLANK) == (image == BLANK)).then(|| groups[image as usize])?;
    }
    Some(mirrored)
}

/// The known colourings, flipped so that the goal's blank is in their bottom right quarter.
fn known(key: &TableKey) -> impl Iterator<Item = Groups> {
    let blank = key.goal.iter().position(|&colour| colour == BLANK).unwrap_or(0);
    let flip = if blank / 4 < 2 { 0b1100 } else { 0 } | if blank % 4 < 2 { 0b11 } else { 0 };
    KNOWN_COLOURINGS.into_iter().filter(|_| side_of_plain_square(key) == Some(4)).map(move |digits| {
        let mut groups = vec![0; key.counts.len()];
        for (cell, digit) in digits.bytes().filter(u8::is_ascii_digit).enumerate() {
            groups[key.goal[cell ^ flip] as usize] = digit - b'1';
        }
        groups
    })
}

/// Colourings that each go through the goal cells in strips, and cut the tokens into `count` groups of about one size.
fn strips(key: &TableKey, places: &[(u16, u16)], count: usize) -> impl Iterator<Item = Groups> {
    let strips = [1, 2, 3].into_iter().flat_map(|width| [(width, false), (width, true)]);
    strips.map(move |(width, is_upright)| {
        let mut colours = Vec::from_iter(1..key.counts.len());
        // Every other strip is read backwards, so that a group which spans two of them is in one piece.
        colours.sort_by_key(|&colour| {
            let (row, column) = places[key.goal.iter().position(|&wanted| wanted as usize == colour)?];
            let (across, along) = if is_upright { (column, row) } else { (row, column) };
            Some((across / width, if across / width % 2 == 0 { along } else { !along }, across))
        });
        let (mut groups, mut left, mut group, mut size) = (vec![0; key.counts.len()], places.len() - 1, 0, 0);
        for colour in colours {
            if size * (count - group) >= left && group + 1 < count {
                (left, group, size) = (left - size, group + 1, 0);
            }
            groups[colour] = group as u8;
            size += key.counts[colour] as usize;
        }
        groups
    })
}
