//! What each step between tiles costs.

use ochre_core::Cell;
use ochre_physics::{Terrain, Tile};

/// In hundredths of a straight step.
pub type Cost = u32;

const STRAIGHT: Cost = 100;
const DIAGONAL: Cost = 142;
const BESIDE_WALL: Cost = 1000;
pub(crate) const STEP_COSTS: [Cost; 3] = [STRAIGHT, DIAGONAL, BESIDE_WALL];

pub(crate) const WAYS: [Cell; 8] = [
    Cell::new(1, 0),
    Cell::new(0, 1),
    Cell::new(-1, 0),
    Cell::new(0, -1),
    Cell::new(1, 1),
    Cell::new(-1, 1),
    Cell::new(-1, -1),
    Cell::new(1, -1),
];

#[derive(Clone, Copy, Debug, Default)]
struct Spot {
    blocked: bool,
    /// A bit for each of [`WAYS`] in which the neighbour is blocked.
    walls: u8,
}

/// A level's walls, and whatever else is in the way for now.
#[derive(Clone, Debug)]
pub struct NavGrid {
    columns: i32,
    rows: i32,
    spots: Vec<Spot>,
    /// The open cells that obstacles have closed.
    closed: Vec<Cell>,
}

impl NavGrid {
    /// The terrain's walls, and no obstacles. Platforms and ladders are open, and a cell that is
    /// partly wall is blocked.
    pub fn new(terrain: &Terrain) -> Self {
        let (columns, rows) = (terrain.columns(), terrain.rows());
        let is_blocked =
            |cell| terrain.tile(cell) == Tile::Wall || terrain.shaped_walls(cell).next().is_some();
        let spot = |cell: Cell| Spot {
            blocked: is_blocked(cell),
            walls: (0..8)
                .map(|way| u8::from(is_blocked(cell + WAYS[way])) << way)
                .sum(),
        };
        let spots = terrain
            .bounds()
            .cells(terrain.tile_size())
            .map(spot)
            .collect();
        Self {
            columns,
            rows,
            spots,
            closed: Vec::new(),
        }
    }

    /// Replaces the cells that count as walls besides the terrain's, such as those of shut doors.
    pub fn set_obstacles(&mut self, cells: impl IntoIterator<Item = Cell>) {
        for cell in std::mem::take(&mut self.closed) {
            self.toggle(cell);
        }
        for cell in cells {
            if self.is_open(cell) {
                self.toggle(cell);
                self.closed.push(cell);
            }
        }
    }

    /// Whether it is on the map, and neither a wall nor an obstacle.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.index(cell)
            .is_some_and(|index| !self.spots[index].blocked)
    }

    /// Whether any of its eight neighbours is blocked, which makes a step to it costly.
    pub fn is_beside_wall(&self, cell: Cell) -> bool {
        self.index(cell)
            .is_some_and(|index| self.spots[index].walls != 0)
    }

    /// The neighbours that can be stepped to, without cutting a corner, and what each step costs.
    pub fn steps(&self, from: Cell) -> impl Iterator<Item = (Cell, Cost)> {
        let steps = self
            .index(from)
            .into_iter()
            .flat_map(|index| self.ways(index));
        steps.map(move |(way, _, cost)| (from + WAYS[way], cost))
    }

    /// Each open way from a cell, with the index that it leads to and its cost.
    #[inline]
    pub(crate) fn ways(&self, from: usize) -> impl Iterator<Item = (usize, usize, Cost)> {
        let walls = self.spots[from].walls;
        let straight = walls & 0b1111;
        let cut_corners = (straight | straight >> 1 | straight << 3) << 4;
        let shut = walls | cut_corners;
        (0..8)
            .filter(move |way| shut >> way & 1 == 0)
            .map(move |way| {
                let to =
                    from.wrapping_add_signed((WAYS[way].y * self.columns + WAYS[way].x) as isize);
                let open_cost = if way < 4 { STRAIGHT } else { DIAGONAL };
                (
                    way,
                    to,
                    if self.spots[to].walls == 0 {
                        open_cost
                    } else {
                        BESIDE_WALL
                    },
                )
            })
    }

    pub(crate) fn area(&self) -> usize {
        self.spots.len()
    }

    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        cell.index_in(self.columns, self.rows)
    }

    fn toggle(&mut self, cell: Cell) {
        if let Some(index) = self.index(cell) {
            self.spots[index].blocked ^= true;
        }
        for (way, step) in WAYS.into_iter().enumerate() {
            if let Some(index) = self.index(cell - step) {
                self.spots[index].walls ^= 1 << way;
            }
        }
    }
}
