//! Turns the shapes of Tiled's collision editor into the pixels that they cover, cell by cell.

use std::collections::{BTreeMap, HashMap};

use ochre_core::{Aabb, Cell, V2};
use ochre_physics::{ShapeId, Terrain, Tile, TileShape};

use crate::{
    Flips, TileArt,
    node::XmlNode,
    objects::position,
    shape::{self, Point, Transform},
};

const MAX_BOXES_IN_A_CELL: usize = 1024;
/// Bounds the time that a map's shapes take, in edges crossed with rows, and boxes placed.
const MAX_WORK: usize = 1 << 26;
const TOO_INTRICATE: &str = "its collision shapes are too many or too intricate";

/// The covered pixels of each row, as runs from a first column up to a last.
type Runs = BTreeMap<i32, Vec<(i32, i32)>>;

/// What a tile puts in each cell that it reaches, by that cell's offset from its own.
pub type Footprint = Vec<(Cell, CellPart)>;

pub enum CellPart {
    Whole(Tile),
    Shaped(TileShape, ShapeId),
}

/// The objects of a tile's collision editor.
pub fn drawn_shapes(tile: &XmlNode) -> impl Iterator<Item = &XmlNode> {
    let objects = tile
        .all("objectgroup")
        .flat_map(|group| group.all("object"));
    objects.filter(|object| object.child("point").is_none())
}

/// Gives a terrain each distinct shape once.
#[derive(Default)]
pub struct ShapeTable {
    ids: HashMap<TileShape, ShapeId>,
    work: usize,
}

impl ShapeTable {
    /// The footprint of a wall or a platform that has shapes, and whether its top is level. A
    /// platform is the box round them.
    pub fn footprint(
        &mut self,
        (tile, art, flips): (&XmlNode, &TileArt, Flips),
        kind: Tile,
        terrain: &mut Terrain,
    ) -> Result<(Footprint, bool), String> {
        let cell = terrain.tile_size();
        let mut runs = Runs::new();
        for object in drawn_shapes(tile) {
            let size = [object.number("width", 0.0)?, object.number("height", 0.0)?];
            let transform = Transform::of(object, [0.0; 2])?;
            let place = |corner| {
                let corner = in_cell(transform.apply(corner), art, flips, cell);
                position(corner).map(|_| corner)
            };
            let corners = shape::corners(object, size)?.into_iter().map(place);
            let corners = corners.collect::<Result<Vec<_>, _>>()?;
            self.cover(&corners, object.child("polyline").is_none(), &mut runs)?;
        }
        let mut boxes = boxes(runs);
        let hull = boxes.iter().copied().reduce(Aabb::union);
        let is_level = hull.is_none_or(|hull| boxes[0].size().x * 2 > hull.size().x);
        if kind == Tile::OneWay {
            boxes = Vec::from_iter(hull.map(|hull| Aabb {
                max: V2::new(hull.max.x, hull.min.y + ochre_core::px(1)),
                ..hull
            }));
        }
        let mut by_cell = BTreeMap::<Cell, Vec<Aabb>>::new();
        for part in boxes {
            for offset in part.cells(cell) {
                self.spend(16)?;
                let bounds = offset.bounds(cell);
                let within = part.clipped(bounds).shifted(-bounds.min);
                by_cell.entry(offset).or_default().push(within);
            }
        }
        let whole = Cell::default().bounds(cell);
        let mut footprint = Footprint::new();
        for (offset, parts) in by_cell {
            let mut shape = TileShape::default();
            let is_whole = match kind {
                Tile::OneWay => {
                    shape.platforms = parts;
                    shape.platforms[0].min == V2::ZERO && shape.platforms[0].max.x == cell.x
                }
                _ => {
                    shape.walls = parts;
                    shape.walls == [whole]
                }
            };
            footprint.push(match is_whole {
                true => (offset, CellPart::Whole(kind)),
                false => (
                    offset,
                    CellPart::Shaped(shape.clone(), self.id(shape, terrain)?),
                ),
            });
        }
        Ok((footprint, is_level))
    }

    /// Adds a tile to the terrain. Shapes that reach into one cell are joined.
    pub fn place(
        &mut self,
        footprint: &Footprint,
        at: Cell,
        terrain: &mut Terrain,
    ) -> Result<(), String> {
        self.spend(footprint.len().saturating_sub(1))?;
        for (offset, part) in footprint {
            let cell = at + *offset;
            match (part, terrain.shape(cell)) {
                (CellPart::Whole(tile), _) => terrain.set(cell, *tile),
                _ if terrain.tile(cell) == Tile::Wall => {}
                (CellPart::Shaped(_, id), None) => terrain.set_shape(cell, *id),
                (CellPart::Shaped(added, _), Some(there)) => {
                    let joined = TileShape {
                        walls: [&there.walls[..], &added.walls].concat(),
                        platforms: [&there.platforms[..], &added.platforms].concat(),
                    };
                    let id = self.id(joined, terrain)?;
                    terrain.set_shape(cell, id);
                }
            }
        }
        Ok(())
    }

    fn id(&mut self, shape: TileShape, terrain: &mut Terrain) -> Result<ShapeId, String> {
        let count = shape.walls.len() + shape.platforms.len();
        self.spend(count)?;
        if let Some(id) = self.ids.get(&shape) {
            return Ok(*id);
        }
        self.spend(count * 16)?;
        let id = terrain.add_shape(shape.clone());
        let id = id
            .filter(|_| count <= MAX_BOXES_IN_A_CELL)
            .ok_or(TOO_INTRICATE)?;
        self.ids.insert(shape, id);
        Ok(id)
    }

    fn spend(&mut self, work: usize) -> Result<(), String> {
        self.work = self.work.saturating_add(work);
        (self.work <= MAX_WORK)
            .then_some(())
            .ok_or(TOO_INTRICATE.into())
    }

    /// Adds the pixels whose middles a shape holds. A line, or a shape too thin to be sure of
    /// holding any, covers those that its edges pass through.
    fn cover(&mut self, corners: &[Point], is_closed: bool, runs: &mut Runs) -> Result<(), String> {
        let ends = corners.iter().copied().cycle().skip(1);
        let mut edges: Vec<_> = corners.iter().copied().zip(ends).collect();
        edges.truncate(corners.len().saturating_sub(usize::from(!is_closed)));
        let length =
            |(from, to): &(Point, Point)| (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
        let perimeter: f64 = edges.iter().map(length).sum();
        self.spend((perimeter as usize).saturating_mul(32) + edges.len())?;
        let twice_area: f64 = (edges.iter())
            .map(|(from, to)| from[0] * to[1] - to[0] * from[1])
            .sum();
        if is_closed {
            let mut crossings = BTreeMap::<i32, Vec<f64>>::new();
            for (from, to) in &edges {
                let [top, bottom] =
                    [from[1].min(to[1]), from[1].max(to[1])].map(|y| (y - 0.5).ceil() as i32);
                for row in top..bottom {
                    let share = (f64::from(row) + 0.5 - from[1]) / (to[1] - from[1]);
                    crossings
                        .entry(row)
                        .or_default()
                        .push(from[0] + (to[0] - from[0]) * share);
                }
            }
            for (row, mut columns) in crossings {
                columns.sort_by(f64::total_cmp);
                // A middle that is on an edge is inside, so that a ramp reaches its tile's corners.
                let run = |&[left, right]: &[f64; 2]| {
                    ((left - 0.501).ceil() as i32, (right + 0.501).floor() as i32)
                };
                runs.entry(row)
                    .or_default()
                    .extend(columns.as_chunks().0.iter().map(run));
            }
        }
        if !is_closed || twice_area.abs() < perimeter * 0.7 {
            for edge @ (from, to) in edges.iter().filter(|edge| length(edge) > 0.0) {
                let steps = length(edge).ceil();
                for step in 0..steps as u32 {
                    let share = (f64::from(step) + 0.5) / steps;
                    let [x, y] = [0, 1]
                        .map(|axis| (from[axis] + (to[axis] - from[axis]) * share).floor() as i32);
                    runs.entry(y).or_default().push((x, x + 1));
                }
            }
        }
        Ok(())
    }
}

/// Where a point of a tile's picture is drawn, from the top left corner of its cell.
fn in_cell(point: Point, art: &TileArt, flips: Flips, cell: V2) -> Point {
    let cell = [cell.x.to_num(), cell.y.to_num()];
    let [min, max] = art
        .rect(art.size_in(cell), flips)
        .map(|corner| corner.map(f64::from));
    let mut share = [0, 1].map(|axis| point[axis] / f64::from(art.size[axis]));
    if flips.diagonal {
        share.reverse();
    }
    let along = |axis: usize, is_flipped: bool| {
        let share = if is_flipped {
            1.0 - share[axis]
        } else {
            share[axis]
        };
        min[axis] + (max[axis] - min[axis]) * share
    };
    [
        along(0, flips.horizontal),
        along(1, flips.vertical) + f64::from(cell[1]),
    ]
}

/// Joins the runs that touch in a row, and then those that repeat from row to row. The topmost
/// box is first.
fn boxes(runs: Runs) -> Vec<Aabb> {
    let mut boxes: Vec<Aabb> = Vec::new();
    let mut ending = HashMap::new();
    for (row, mut runs) in runs {
        runs.retain(|(left, right)| left < right);
        runs.sort_unstable();
        runs.dedup_by(|next, run| {
            let touches = next.0 <= run.1;
            run.1 = if touches { run.1.max(next.1) } else { run.1 };
            touches
        });
        for (left, right) in runs {
            let index = ending.remove(&(left, right, row)).unwrap_or_else(|| {
                boxes.push(Aabb::point(V2::px(left, row)));
                boxes.len() - 1
            });
            boxes[index].max = V2::px(right, row + 1);
            ending.insert((left, right, row + 1), index);
        }
    }
    boxes
}
