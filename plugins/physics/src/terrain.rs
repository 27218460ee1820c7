//! The tiles of a level, as far as they stop things.

use ochre_core::{Aabb, Cell, Contact, Segment, V2};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tile {
    #[default]
    Empty,
    Wall,
    OneWay,
    Ladder,
}

/// A grid of tiles whose top left corner is the origin. Beyond its edge is wall.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Terrain {
    columns: i32,
    rows: i32,
    tile_size: V2,
    tiles: Vec<Tile>,
}

impl Terrain {
    pub fn empty(columns: u16, rows: u16, tile_size: V2) -> Self {
        let tiles = vec![Tile::Empty; usize::from(columns) * usize::from(rows)];
        Self {
            columns: columns.into(),
            rows: rows.into(),
            tile_size,
            tiles,
        }
    }

    pub fn columns(&self) -> i32 {
        self.columns
    }

    pub fn rows(&self) -> i32 {
        self.rows
    }

    #[inline]
    pub fn tile_size(&self) -> V2 {
        self.tile_size
    }

    pub fn bounds(&self) -> Aabb {
        Aabb {
            min: V2::ZERO,
            max: Cell::new(self.columns, self.rows)
                .bounds(self.tile_size)
                .min,
        }
    }

    /// A cell's place in row-by-row order, if it is on the map.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        cell.index_in(self.columns, self.rows)
    }

    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        self.index(cell)
            .map_or(Tile::Wall, |index| self.tiles[index])
    }

    pub fn set(&mut self, cell: Cell, tile: Tile) {
        if let Some(index) = self.index(cell) {
            self.tiles[index] = tile;
        }
    }

    #[inline]
    pub fn cell_at(&self, point: V2) -> Cell {
        Cell::at(point, self.tile_size)
    }

    /// Whether a cell holds from above only: a one-way tile, or the top of a ladder.
    #[inline]
    pub fn is_platform(&self, cell: Cell) -> bool {
        match self.tile(cell) {
            Tile::OneWay => true,
            Tile::Ladder => self.tile(cell - Cell::new(0, 1)) != Tile::Ladder,
            Tile::Empty | Tile::Wall => false,
        }
    }

    pub fn overlaps_wall(&self, bounds: Aabb) -> bool {
        bounds
            .cells(self.tile_size)
            .any(|cell| self.tile(cell) == Tile::Wall)
    }

    /// Where `segment` first touches a wall.
    pub fn first_wall(&self, segment: Segment) -> Option<Contact> {
        let wall = segment
            .cells(self.tile_size)
            .find(|cell| self.tile(*cell) == Tile::Wall)?;
        segment.touches(wall.bounds(self.tile_size))
    }
}
