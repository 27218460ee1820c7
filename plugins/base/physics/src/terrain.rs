//! The tiles of a level, as far as they stop things.

use ochre_core::{Aabb, Cell, Contact, Fx, Segment, V2};

/// What one cell does to bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tile {
    /// Stops nothing.
    #[default]
    Empty,
    /// Stops bodies, shots and sight.
    Wall,
    /// Holds a body from above only.
    OneWay,
    /// Can be climbed, and its top holds like a one-way tile.
    Ladder,
    /// Stops things only where its [`TileShape`] says.
    Shaped,
}

/// What a cell holds that does not fill it, as boxes from its top left corner. A slope is a
/// staircase of steps one pixel wide, so everything still collides box against box, exactly.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct TileShape {
    /// The parts that stop bodies, shots and sight.
    pub walls: Vec<Aabb>,
    /// The parts that hold from above only.
    pub platforms: Vec<Aabb>,
}

/// One of a terrain's shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ShapeId(u16);

/// A grid of tiles whose top left corner is the origin. Beyond its edge is wall.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Terrain {
    columns: i32,
    rows: i32,
    tile_size: V2,
    tiles: Vec<Tile>,
    shapes: Vec<TileShape>,
    /// One for each tile, unless there are no shapes.
    shape_ids: Vec<ShapeId>,
}

impl Terrain {
    /// A grid with nothing in it. `tile_size` is in pixels.
    pub fn empty(columns: u16, rows: u16, tile_size: V2) -> Self {
        let tiles = vec![Tile::Empty; usize::from(columns) * usize::from(rows)];
        Self {
            columns: columns.into(),
            rows: rows.into(),
            tile_size,
            tiles,
            shapes: Vec::new(),
            shape_ids: Vec::new(),
        }
    }

    /// Its width in tiles.
    pub fn columns(&self) -> i32 {
        self.columns
    }

    /// Its height in tiles.
    pub fn rows(&self) -> i32 {
        self.rows
    }

    /// A tile's width and height in pixels.
    #[inline]
    pub fn tile_size(&self) -> V2 {
        self.tile_size
    }

    /// The whole map, in pixels.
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

    /// What is in a cell: wall, if it is off the map.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        self.index(cell)
            .map_or(Tile::Wall, |index| self.tiles[index])
    }

    /// Changes a cell, unless it is off the map.
    pub fn set(&mut self, cell: Cell, tile: Tile) {
        if let Some(index) = self.index(cell) {
            self.tiles[index] = tile;
        }
    }

    /// Adds a shape for cells to have. None if there are 65,536 already.
    pub fn add_shape(&mut self, shape: TileShape) -> Option<ShapeId> {
        let id = ShapeId(self.shapes.len().try_into().ok()?);
        self.shapes.push(shape);
        self.shape_ids.resize(self.tiles.len(), id);
        Some(id)
    }

    /// Gives a cell a shape, unless it is off the map.
    pub fn set_shape(&mut self, cell: Cell, shape: ShapeId) {
        if let Some(index) = self.index(cell) {
            self.tiles[index] = Tile::Shaped;
            self.shape_ids[index] = shape;
        }
    }

    /// The shape of a cell that has one.
    #[inline]
    pub fn shape(&self, cell: Cell) -> Option<&TileShape> {
        let index = self.index(cell)?;
        let id = self.shape_ids.get(index)?;
        (self.tiles[index] == Tile::Shaped).then(|| &self.shapes[usize::from(id.0)])
    }

    /// The walls of a cell's shape, in the map's pixels.
    pub fn shaped_walls(&self, cell: Cell) -> impl Iterator<Item = Aabb> {
        let walls = self.shape(cell).into_iter().flat_map(|shape| &shape.walls);
        walls.map(move |wall| wall.shifted(cell.bounds(self.tile_size).min))
    }

    /// Whether a box meets a cell that has a shape.
    #[inline]
    pub fn meets_shapes(&self, bounds: Aabb) -> bool {
        !self.shapes.is_empty() && self.any_tile(bounds, |tile| tile == Tile::Shaped)
    }

    /// Whether a point is in a wall, or off the map.
    pub fn is_wall_at(&self, point: V2) -> bool {
        self.overlaps_wall(Aabb {
            min: point,
            max: point + V2::new(Fx::DELTA, Fx::DELTA),
        })
    }

    /// The cell that holds `point`, which may be off the map.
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
            Tile::Empty | Tile::Wall | Tile::Shaped => false,
        }
    }

    /// Whether a box's inside meets a wall, or leaves the map.
    pub fn overlaps_wall(&self, bounds: Aabb) -> bool {
        let meets = |cell| self.shaped_walls(cell).any(|wall| wall.overlaps(bounds));
        self.any_tile(bounds, |tile| tile == Tile::Wall)
            || self.meets_shapes(bounds) && bounds.cells(self.tile_size).any(meets)
    }

    #[inline]
    pub(crate) fn any_tile(&self, bounds: Aabb, wanted: impl Fn(Tile) -> bool) -> bool {
        let (first, last) = bounds.corner_cells(self.tile_size);
        let is_wanted = |x, y| wanted(self.tile(Cell::new(x, y)));
        // Most boxes cover up to two cells each way, and looking at four always saves guessing.
        if last.x - first.x <= 1 && last.y - first.y <= 1 && first.x <= last.x && first.y <= last.y
        {
            let row = |y| is_wanted(first.x, y) | is_wanted(last.x, y);
            return row(first.y) | row(last.y);
        }
        (first.y..=last.y).any(|y| (first.x..=last.x).any(|x| is_wanted(x, y)))
    }

    /// Where `segment` first touches a wall.
    pub fn first_wall(&self, segment: Segment) -> Option<Contact> {
        let hull = segment.hull();
        let is_short = hull.size().x <= self.tile_size.x && hull.size().y <= self.tile_size.y;
        if is_short && !self.overlaps_wall(hull) {
            return None;
        }
        segment
            .cells(self.tile_size)
            .find_map(|cell| match self.tile(cell) {
                Tile::Wall => segment.touches(cell.bounds(self.tile_size)),
                Tile::Shaped => (self.shaped_walls(cell))
                    .filter_map(|wall| segment.touches(wall))
                    .min_by_key(|contact| contact.along),
                _ => None,
            })
    }
}
