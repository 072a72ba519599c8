//! Where the tokens may end, as the textbook estimates need to know it.

use crate::model::{ANY, Colour, GridPlace, Task};
use crate::runtime::{Budget, Limit, Reservation};

/// Where the tokens of one colour may end.
pub(super) enum Homes {
    /// On one cell of a grid.
    At(GridPlace),
    /// Each cell's distance from the nearest place.
    Distances(Vec<u16>),
}

/// What the estimates need to know of a board and a goal.
pub(super) struct GoalHomes {
    /// For each colour.
    pub homes: Vec<Homes>,
    pub weights: Vec<u64>,
    pub lightest: u64,
    /// On a grid: its rows and columns, and the place of each cell.
    pub rows: usize,
    pub columns: usize,
    pub places: Vec<GridPlace>,
    _reserved: Reservation,
}

impl GoalHomes {
    pub fn new(task: Task, budget: Budget) -> Result<Self, Limit> {
        let spare_counts = task.spare_counts();
        let places = task.graph.coordinates();
        let mut reserved = budget.memory.reservation();
        let mut cells_of = vec![Vec::new(); spare_counts.len()];
        let mut wildcards = Vec::new();
        for (cell, &colour) in task.goal.iter().enumerate() {
            if colour == ANY { wildcards.push(cell) } else { cells_of[colour as usize].push(cell) }
        }
        let mut homes = Vec::new();
        for (mut cells, spare) in cells_of.into_iter().zip(spare_counts) {
            if spare > 0 {
                cells.extend(&wildcards);
            }
            if let [cell] = cells[..]
                && let Some(&place) = places.get(cell)
            {
                homes.push(Homes::At(place));
                continue;
            }
            budget.deadline.check()?;
            reserved.grow(size_of::<u16>() * task.cells())?;
            let narrow = |distance: u32| distance.try_into().unwrap_or(u16::MAX);
            homes.push(Homes::Distances(task.graph.distances(cells).into_iter().map(narrow).collect()));
        }
        let weights = (0..homes.len() as Colour).map(|colour| task.cost.weight(colour)).collect();
        let (rows, columns) = task.graph.as_grid().unwrap_or_default();
        Ok(Self {
            homes,
            weights,
            lightest: task.lightest_weight(),
            rows,
            columns,
            places,
            _reserved: reserved,
        })
    }
}
