//! One search that serves a whole crowd: from every cell, the way to the nearest goal.

use std::collections::VecDeque;

use ochre_core::Cell;

use crate::{
    Cost, NavGrid,
    grid::{STEP_COSTS, WAYS},
};

/// A field stops spreading here, so that its cost does not follow the size of a huge level.
const MAX_CELLS: usize = 1 << 16;
const UNREACHED: Cost = Cost::MAX;

/// The cheapest way to a goal from each cell that it reached. It is empty until it is spread.
#[derive(Clone, Debug, Default)]
pub struct FlowField {
    /// For each cell, its cost and the way by which the search came to it.
    cells: Vec<(Cost, u8)>,
    reached: Vec<usize>,
}

impl FlowField {
    /// Spreads from `goals` afresh, reusing the buffers.
    pub fn spread(&mut self, grid: &NavGrid, goals: &[Cell]) {
        for index in self.reached.drain(..) {
            self.cells[index].0 = UNREACHED;
        }
        self.cells.resize(grid.area(), (UNREACHED, 0));
        // With a queue for each cost of a step, each stays in order without sorting.
        let mut queues = STEP_COSTS.map(|_| VecDeque::new());
        for index in goals.iter().filter_map(|goal| grid.index(*goal)) {
            self.cells[index].0 = 0;
            self.reached.push(index);
            queues[0].push_back((0, index));
        }
        while self.reached.len() < MAX_CELLS {
            let cheapest = queues
                .iter_mut()
                .min_by_key(|queue| queue.front().map_or(UNREACHED, |(cost, _)| *cost));
            let Some((cost, from)) = cheapest.and_then(VecDeque::pop_front) else {
                break;
            };
            if cost > self.cells[from].0 {
                continue;
            }
            for (way, to, step) in grid.ways(from) {
                let known = self.cells[to].0;
                if cost + step < known {
                    self.reached.extend((known == UNREACHED).then_some(to));
                    self.cells[to] = (cost + step, way as u8);
                    let queue = STEP_COSTS.iter().filter(|other| **other < step).count();
                    queues[queue].push_back((cost + step, to));
                }
            }
        }
    }

    /// The cost of the way from a cell, if the field reached it.
    #[inline]
    pub fn cost(&self, grid: &NavGrid, from: Cell) -> Option<Cost> {
        self.cells
            .get(grid.index(from)?)
            .map(|(cost, _)| *cost)
            .filter(|cost| *cost != UNREACHED)
    }

    /// The next cell on the way. There is none at a goal, or where the field did not reach.
    #[inline]
    pub fn next(&self, grid: &NavGrid, from: Cell) -> Option<Cell> {
        let (cost, way) = *self.cells.get(grid.index(from)?)?;
        (cost != 0 && cost != UNREACHED).then(|| from - WAYS[usize::from(way)])
    }
}
