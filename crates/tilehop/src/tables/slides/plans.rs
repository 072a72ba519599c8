//! Choosing the colourings for a goal. A table sees how well the groups are sorted, so colourings that cut the
//! board in different ways make up for each other's faults.

use std::sync::Arc;

use super::build::build;
use super::colouring::{COLOURING_GROUPS, Colouring, SlideLookup, SlideTable};
use super::lines::{Lines, MAX_LINED_CELLS};
use crate::error::Error;
use crate::model::GridPlace;
use crate::model::{ANY, BLANK, Colour};
use crate::tables::key::TableKey;
use crate::tables::loader::{Loader, Plan, TableFile};

/// The groups in each colouring of each plan, and its most tables. Each takes several times as long as the last to build.
const PLAN_SIZES: [(usize, usize); 6] = [(2, 3), (3, 2), (4, 1), (4, 2), (4, 4), (4, 6)];
/// Colourings of 4x4 for a blank at the bottom right, row by row. The first is Tomas Rokicki's. The others
/// save the most nodes beside it on random boards, for the time that they take to build.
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

#[derive(Default)]
pub(in crate::tables) struct SlidePlan {
    colourings: Vec<Colouring>,
    lookups: Vec<SlideLookup>,
}

#[derive(Debug)]
pub(crate) struct SlideTables {
    pub tables: Vec<SlideTable>,
    pub lookups: Vec<SlideLookup>,
}

impl Plan for SlidePlan {
    type Tables = SlideTables;

    fn files(&self) -> Vec<TableFile> {
        self.colourings.iter().map(Colouring::file).collect()
    }

    fn assemble(&self, loader: &mut Loader) -> Result<SlideTables, Error> {
        let mut tables = Vec::new();
        for colouring in &self.colourings {
            let fits = |words: &[u64]| words.len() == colouring.words();
            let words = loader
                .words(colouring.file(), fits, |budget, progress| build(colouring, budget, progress))?;
            tables.push(SlideTable::new(colouring, words));
        }
        Ok(SlideTables { tables, lookups: self.lookups.clone() })
    }
}

/// The plans for `key`, weakest first.
pub(in crate::tables) fn plans(key: &TableKey, places: &[GridPlace]) -> Vec<SlidePlan> {
    if key.blanks() != 1 || !(2..=MAX_LINED_CELLS).contains(&places.len()) {
        return Vec::new();
    }
    let lines = Arc::new(Lines::new(&key.graph, places));
    let colouring = |groups: &Groups| {
        let mut sizes = [0; COLOURING_GROUPS];
        for colour in 1..groups.len() {
            sizes[usize::from(groups[colour])] += key.counts[colour] as u8;
        }
        let coloured = |&colour: &Colour| match colour {
            BLANK | ANY => colour,
            token => Colour::from(groups[token as usize]) + 1,
        };
        let graph = key.graph.clone();
        let goal = key.goal.iter().map(coloured).collect();
        Colouring { graph, places: places.into(), lines: lines.clone(), goal, sizes }
    };
    let mut plans: Vec<SlidePlan> = Vec::new();
    for (count, most) in PLAN_SIZES {
        let mut plan = SlidePlan::default();
        for groups in known(key).filter(|_| count == COLOURING_GROUPS).chain(strips(key, places, count)) {
            let table = plan.colourings.len();
            let own = colouring(&groups);
            if table < most && own.goals().is_some() && add_lookup(&mut plan, table, groups.clone(), false) {
                if let Some(image) = mirrored(key, &groups) {
                    add_lookup(&mut plan, table, image, true);
                }
                plan.colourings.push(own);
            }
        }
        let words = |plan: &SlidePlan| plan.colourings.iter().map(Colouring::words).sum::<usize>();
        if words(&plan) > plans.last().map_or(0, words) {
            plans.push(plan);
        }
    }
    plans
}

/// Adds a lookup, unless the plan has one that groups the same colours together.
fn add_lookup(plan: &mut SlidePlan, table: usize, groups: Groups, is_mirrored: bool) -> bool {
    let firsts = |groups: &Groups| {
        Vec::from_iter(groups[1..].iter().map(|group| groups[1..].iter().position(|other| other == group)))
    };
    let is_new = plan.lookups.iter().all(|lookup| firsts(&lookup.groups) != firsts(&groups));
    if is_new {
        plan.lookups.push(SlideLookup { table, groups, is_mirrored });
    }
    is_new
}

/// The side of a whole square whose goal shows every token, and no two alike.
fn side_of_plain_square(key: &TableKey) -> Option<usize> {
    let is_plain = key.counts.iter().all(|&count| count == 1) && !key.goal.contains(&ANY);
    key.graph.as_grid().filter(|(rows, columns)| rows == columns && is_plain).map(|(side, _)| side)
}

/// The groups that the same table serves if rows and columns are exchanged, which must leave the goal's blank in place.
fn mirrored(key: &TableKey, groups: &Groups) -> Option<Groups> {
    let side = side_of_plain_square(key)?;
    let mut mirrored = groups.clone();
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

/// The tokens' colours, of which there are so many with the blank, in several orders. Each goes through the cells of the `goal` in
/// strips of rows or of columns. Colours that have no such cell come first.
pub(crate) fn colours_by_strips(
    goal: &[Colour],
    colours: usize,
    places: &[GridPlace],
) -> impl Iterator<Item = Vec<usize>> {
    let strips = [1, 2, 3].into_iter().flat_map(|width| [(width, false), (width, true)]);
    strips.map(move |(width, is_upright)| {
        let mut colours = Vec::from_iter(1..colours);
        // Every other strip is read backwards, so that a group which spans two of them is in one piece.
        colours.sort_by_key(|&colour| {
            let GridPlace { row, column } =
                places[goal.iter().position(|&wanted| wanted as usize == colour)?];
            let (across, along) = if is_upright { (column, row) } else { (row, column) };
            Some((across / width, if across / width % 2 == 0 { along } else { !along }, across))
        });
        colours
    })
}

/// Colourings that each go through the goal cells in strips, and cut the tokens into `count` groups of about one size.
fn strips(key: &TableKey, places: &[GridPlace], count: usize) -> impl Iterator<Item = Groups> {
    colours_by_strips(&key.goal, key.counts.len(), places).map(move |colours| {
        let mut groups = vec![0; key.counts.len()];
        let mut left = places.len() - 1;
        let mut group = 0;
        let mut size = 0;
        for colour in colours {
            if size * (count - group) >= left && group + 1 < count {
                left -= size;
                group += 1;
                size = 0;
            }
            groups[colour] = group as u8;
            size += key.counts[colour] as usize;
        }
        groups
    })
}
