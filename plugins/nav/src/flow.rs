//! One search that serves a whole horde: from every cell, the way to the nearest goal.

use std::{cmp::Reverse, collections::BinaryHeap};

use ochre_core::Cell;

use crate::{Cost, NavGrid, grid::WAYS};

/// A field stops spreading here, so that its cost does not follow the size of a huge level.
const MAX_CELLS: usize = 1 << 16;
const UNREACHED: Cost = Cost::MAX;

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
        let mut frontier = BinaryHeap::new();
        for index in goals.iter().filter_map(|goal| grid.index(*goal)) {
            self.cells[index].0 = 0;
            self.reached.push(index);
            frontier.push(Reverse((0, index as u32)));
        }
        while let Some(Reverse((cost, from))) =
            frontier.pop().filter(|_| self.reached.len() < MAX_CELLS)
        {
            if cost > self.cells[from as usize].0 {
                continue;
            }
            for (way, to, step) in grid.ways(from as usize) {
                let known = self.cells[to].0;
                if cost + step < known {
                    self.reached.extend((known == UNREACHED).then_some(to));
                    self.cells[to] = (cost + step, way as u8);
                    frontier.push(Reverse((cost + step, to as u32)));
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
