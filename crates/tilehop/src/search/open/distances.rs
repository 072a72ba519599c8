//! The distances between the cells of a connected board, worked out as they are asked for.

use crate::model::Graph;
use crate::runtime::{Budget, Limit, Reservation};

pub(crate) struct CellDistances<'a> {
    graph: &'a Graph,
    budget: Budget<'a>,
    /// Each cell's row and column, on a whole grid.
    coordinates: Vec<(u16, u16)>,
    /// On any other board, the distances to each cell that has been a target. The others' are empty.
    maps: Vec<Box<[u16]>>,
    reserved: Reservation,
}

impl<'a> CellDistances<'a> {
    pub fn new(graph: &'a Graph, budget: Budget<'a>) -> Self {
        let coordinates = graph.coordinates();
        let maps = vec![Box::default(); graph.cells() - coordinates.len()];
        Self { graph, budget, coordinates, maps, reserved: budget.memory.reservation() }
    }

    /// A function from a cell to its distance from `target`.
    #[inline]
    pub fn to(&mut self, target: usize) -> Result<impl Fn(usize) -> u32 + Copy, Limit> {
        if self.maps.get(target).is_some_and(|map| map.is_empty()) {
            self.budget.deadline.check()?;
            self.reserved.grow(size_of::<u16>() * self.graph.cells())?;
            self.maps[target] =
                self.graph.distances([target]).into_iter().map(|steps| steps as u16).collect();
        }
        let (map, places) = (self.maps.get(target), &self.coordinates);
        Ok(move |cell: usize| match map {
            Some(map) => u32::from(map[cell]),
            None => {
                let (here, there) = (places[cell], places[target]);
                u32::from(here.0.abs_diff(there.0)) + u32::from(here.1.abs_diff(there.1))
            }
        })
    }
}
