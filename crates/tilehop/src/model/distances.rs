//! Distances along the board's edges, from each cell to each of some targets.

use std::sync::{Mutex, OnceLock};

use super::GridPlace;
use super::{ANY, CellBfs, FAR, Graph, Task};
use crate::runtime::{Budget, Limit, Reservation, lock};

/// On a larger board, a map that only one sum needs is not kept: all of them would grow with its square.
const MAX_CELLS_OF_KEPT_MAPS: usize = 2048;

/// A *target* is a cell or a set of cells, and has a number. Its map is made when it is first asked for.
///
/// A cell that is cut off from a target has the distance 0. That is still a lower bound, and no search needs more.
pub(crate) struct Distances<'a> {
    graph: &'a Graph,
    /// Each cell's row and column, on a whole grid.
    places: Vec<GridPlace>,
    targets: Vec<Target>,
    sources: Sources,
    maps: Vec<OnceLock<Box<[u16]>>>,
    reserved: Mutex<Vec<Reservation>>,
}

#[derive(Clone, Copy)]
enum Target {
    /// One cell of a whole grid, which needs no map.
    OnGrid(GridPlace),
    /// The number of its map.
    Mapped(u32),
}

/// The cells that each map is measured from.
enum Sources {
    /// The cell that has the map's number.
    OwnCell,
    Sets(Vec<Vec<usize>>),
}

/// Each cell's distance from one target.
#[derive(Clone, Copy)]
pub(crate) struct DistanceMap<'a> {
    /// It is empty if the target is one cell of a whole grid.
    listed: &'a [u16],
    /// Otherwise these are of no use.
    places: &'a [GridPlace],
    target: GridPlace,
}

impl DistanceMap<'_> {
    #[inline(always)]
    pub fn of(self, cell: usize) -> u32 {
        match self.listed.get(cell) {
            Some(&distance) => distance.into(),
            None => self.places[cell].distance(self.target),
        }
    }
}

impl<'a> Distances<'a> {
    /// Each cell is a target, with the cell's number.
    pub fn between_cells(graph: &'a Graph) -> Self {
        let places = graph.coordinates();
        let target = |cell: usize| match places.get(cell) {
            Some(&place) => Target::OnGrid(place),
            None => Target::Mapped(cell as u32),
        };
        let targets = (0..graph.cells()).map(target).collect();
        let maps = vec![OnceLock::new(); graph.cells() - places.len()];
        Self { graph, places, targets, sources: Sources::OwnCell, maps, reserved: Mutex::default() }
    }

    /// Each of the `sets` is a target.
    pub fn to_sets(graph: &'a Graph, sets: impl IntoIterator<Item = Vec<usize>>) -> Self {
        let places = graph.coordinates();
        let mut targets = Vec::new();
        let mut sources: Vec<Vec<usize>> = Vec::new();
        for set in sets {
            if let [cell] = set[..]
                && let Some(&target) = places.get(cell)
            {
                targets.push(Target::OnGrid(target));
            } else {
                targets.push(Target::Mapped(sources.len() as u32));
                sources.push(set);
            }
        }
        let maps = vec![OnceLock::new(); sources.len()];
        Self { graph, places, targets, sources: Sources::Sets(sources), maps, reserved: Mutex::default() }
    }

    /// Each colour is a target: the cells on which its tokens may end. Those are the ones that want it and, if it has
    /// tokens to spare, the wildcards.
    pub fn to_goal(task: Task<'a>) -> Self {
        let spare_counts = task.spare_counts();
        let mut sets = vec![Vec::new(); spare_counts.len()];
        let mut wildcards = Vec::new();
        for (cell, &colour) in task.goal.iter().enumerate() {
            if colour == ANY { wildcards.push(cell) } else { sets[colour as usize].push(cell) }
        }
        // With weights, there can be thousands of colours that no cell wants. They share one more map.
        let unwanted: Vec<usize> = (0..sets.len()).filter(|&colour| sets[colour].is_empty()).collect();
        for (set, &spare) in sets.iter_mut().zip(&spare_counts) {
            if spare > 0 && !set.is_empty() {
                set.extend(&wildcards);
            }
        }
        let shared = sets.len();
        sets.push(wildcards);
        let mut distances = Self::to_sets(task.graph, sets);
        for colour in unwanted {
            distances.targets[colour] = distances.targets[shared];
        }
        distances
    }

    /// The map of a `target`, on a board so small that making it needs no budget.
    #[inline(always)]
    pub fn to(&self, target: usize) -> DistanceMap<'_> {
        match self.targets[target] {
            Target::OnGrid(target) => DistanceMap { listed: &[], places: &self.places, target },
            Target::Mapped(map) => {
                self.listed(self.maps[map as usize].get_or_init(|| self.measure(map as usize)))
            }
        }
    }

    #[inline(always)]
    fn listed<'m>(&'m self, listed: &'m [u16]) -> DistanceMap<'m> {
        DistanceMap { listed, places: &self.places, target: GridPlace::default() }
    }

    /// The map of a `target`. Making it can reach a limit.
    #[inline(always)]
    pub fn within(&self, target: usize, budget: &Budget) -> Result<DistanceMap<'_>, Limit> {
        if let Target::Mapped(map) = self.targets[target]
            && self.maps[map as usize].get().is_none()
        {
            self.keep_room_for_map(budget)?;
        }
        Ok(self.to(target))
    }

    #[cold]
    fn keep_room_for_map(&self, budget: &Budget) -> Result<(), Limit> {
        let reserved = self.reserve_map(budget)?;
        lock(&self.reserved).push(reserved);
        Ok(())
    }

    /// The sum of the distances of some `cells` from a `target`. `searches` is space for a search from both ends, which is
    /// made when it is first needed.
    pub fn total(
        &self,
        target: usize,
        cells: &[usize],
        searches: &mut Option<[CellBfs<'a>; 2]>,
        budget: &Budget,
    ) -> Result<u64, Limit> {
        let sum = |map: DistanceMap| cells.iter().map(|&cell| u64::from(map.of(cell))).sum();
        let map = match self.targets[target] {
            Target::Mapped(map) if self.graph.cells() > MAX_CELLS_OF_KEPT_MAPS => map as usize,
            _ => return self.within(target, budget).map(sum),
        };
        // A large set's map is likely to be shared, or needed again.
        let Sources::Sets(sets) = &self.sources else { return self.within(target, budget).map(sum) };
        if sets[map].len() > cells.len() {
            return self.within(target, budget).map(sum);
        }
        let _reserved = self.reserve_map(budget)?;
        let (&[cell], &[source]) = (cells, &sets[map][..]) else {
            return Ok(sum(self.listed(&self.measure(map))));
        };
        let [forward, backward] = searches.get_or_insert_with(|| [(); 2].map(|()| CellBfs::new(self.graph)));
        let end = forward.meet([cell], |_| true, backward, [source]);
        Ok(end.map_or(0, |end| forward.depth(end).into()))
    }

    fn reserve_map(&self, budget: &Budget) -> Result<Reservation, Limit> {
        budget.deadline.check()?;
        budget.memory.reserve(size_of::<u16>() * self.graph.cells())
    }

    fn measure(&self, map: usize) -> Box<[u16]> {
        let distances = match &self.sources {
            Sources::OwnCell => self.graph.distances([map]),
            Sources::Sets(sets) => self.graph.distances(sets[map].iter().copied()),
        };
        distances.into_iter().map(|distance| if distance == FAR { 0 } else { distance as u16 }).collect()
    }
}
