//! Lays a map's tile layers on one grid, as terrain and as scenery.

use std::collections::{BTreeMap, btree_map::Entry};

use ochre_core::{Cell, V2};
use ochre_files::suggestion;
use ochre_physics::{Terrain, Tile};

use crate::{
    Counts, Flips, MAX_CELLS, MAX_COORDINATE, MAX_SIDE_TILES, PlacedTile, Scenery, TileLayer,
    cells::{self, Patch},
    collision::{CellPart, Footprint, ShapeTable, drawn_shapes},
    layers::FlatLayer,
    node::XmlNode,
    objects::position,
    tileset::Tilesets,
};

const TILE_CLASSES: [(&str, Tile); 2] = [("one_way", Tile::OneWay), ("ladder", Tile::Ladder)];

pub struct TileGrid {
    pub origin: V2,
    pub terrain: Terrain,
    pub scenery: Scenery,
    pub counts: Counts,
    pub warnings: Vec<String>,
    shapes: ShapeTable,
}

pub fn read(map: &XmlNode, layers: &[FlatLayer], tilesets: &Tilesets) -> Result<TileGrid, String> {
    let (width, height) = (
        map.required::<u32>("width")?,
        map.required::<u32>("height")?,
    );
    let tile: [u16; 2] = [map.required("tilewidth")?, map.required("tileheight")?];
    if tile.iter().any(|side| !(4..=256).contains(side)) {
        return Err("its tiles must measure 4 to 256 pixels".into());
    }
    let tile_size = V2::px(tile[0].into(), tile[1].into());

    let mut budget = MAX_CELLS;
    let mut decoded = Vec::new();
    let infinite = map.flag("infinite") == Some(true);
    for layer in layers.iter().filter(|layer| layer.node.tag == "layer") {
        let has_no_chunks = infinite
            && layer
                .node
                .child("data")
                .is_none_or(|data| data.child("chunk").is_none());
        let patches = if has_no_chunks {
            Ok(Vec::new())
        } else {
            cells::patches(layer.node, &mut budget)
        };
        decoded.push((
            layer,
            patches.map_err(|cause| format!("layer `{}`: {cause}", layer.name()))?,
        ));
    }
    let stated = Cell::new(
        width.try_into().unwrap_or(i32::MAX),
        height.try_into().unwrap_or(i32::MAX),
    );
    let (corner, size) = extent(stated, decoded.iter().flat_map(|(_, patches)| patches));
    let too_long = |tiles: i32, pixels: u16| {
        tiles > MAX_SIDE_TILES || f64::from(tiles) * f64::from(pixels) > MAX_COORDINATE
    };
    if too_long(size.x, tile[0]) || too_long(size.y, tile[1]) {
        return Err(format!(
            "it is larger than {MAX_SIDE_TILES} tiles or {MAX_COORDINATE} pixels a side"
        ));
    }
    let area = (size.x * size.y) as usize;
    if area == 0 || area * decoded.len() > MAX_CELLS {
        return Err(format!("its layers must hold 1 to {MAX_CELLS} cells"));
    }

    // The grid moves with the walls' layer, so the walls are where Tiled shows them.
    let walls = layers
        .iter()
        .find(|layer| layer.is_solid())
        .map_or([0.0; 2], |layer| layer.offset);
    let pixels = |cells: i32, axis: usize| f64::from(cells) * f64::from(tile[axis]) + walls[axis];
    let mut grid = TileGrid {
        origin: position([pixels(corner.x, 0), pixels(corner.y, 1)])?,
        terrain: Terrain::empty(size.x as u16, size.y as u16, tile_size),
        scenery: Scenery::default(),
        counts: Counts {
            width,
            height,
            tile_layers: decoded.len(),
            ..Counts::default()
        },
        warnings: Vec::new(),
        shapes: ShapeTable::default(),
    };
    let (mut arts, mut footprints) = (BTreeMap::new(), BTreeMap::new());
    for (layer, patches) in &decoded {
        let offset = [0, 1].map(|axis| layer.offset[axis] - walls[axis]);
        let whole_tiles = Cell::at(position(offset)?, tile_size);
        let mut cells = vec![None; area];
        let is_solid = layer.is_solid();
        if is_solid && whole_tiles.bounds(tile_size).min != position(offset)? {
            let name = layer.name();
            grid.warnings.push(format!(
                "layer `{name}`: its walls keep to the grid of the first layer of that name"
            ));
        }
        for (cell, gid) in patches.iter().flat_map(Patch::tiles) {
            let at = |cause| {
                format!(
                    "layer `{}` at tile ({}, {}): {cause}",
                    layer.name(),
                    cell.x,
                    cell.y
                )
            };
            let art = match arts.entry(gid & !PlacedTile::FLIP_BITS) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    grid.scenery.art.push(tilesets.tile(gid).map_err(at)?.art);
                    *new.insert(grid.scenery.art.len() - 1)
                }
            };
            grid.counts.tiles += 1;
            if is_solid {
                let footprint = match footprints.entry(gid) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(grid.footprint(tilesets, gid).map_err(at)?),
                };
                let placed =
                    grid.shapes
                        .place(footprint, cell - corner + whole_tiles, &mut grid.terrain);
                placed.map_err(at)?;
            }
            if let Some(index) = grid.terrain.index(cell - corner) {
                cells[index] = Some(PlacedTile::new(art, gid));
            }
        }
        if layer.visible {
            let FlatLayer {
                foreground,
                colour,
                parallax,
                ..
            } = **layer;
            let offset = offset.map(|pixels| pixels as f32);
            grid.scenery.layers.push(TileLayer {
                solid: layer.is_solid(),
                foreground,
                colour,
                offset,
                parallax,
                cells,
            });
        }
    }
    Ok(grid)
}

impl TileGrid {
    /// What a tile is in the solid layer.
    fn footprint(&mut self, tilesets: &Tilesets, gid: u32) -> Result<Footprint, String> {
        let tile = tilesets.tile(gid)?;
        let id = gid & !PlacedTile::FLIP_BITS;
        let mut warn = |note: String| self.warnings.push(format!("tile {id} {note}"));
        let class = tile.node.and_then(XmlNode::class);
        let kind = class.map_or(Tile::Wall, |class| {
            let known = TILE_CLASSES.iter().find(|(name, _)| *name == class);
            known.map(|(_, kind)| *kind).unwrap_or_else(|| {
                let nearest = suggestion(&class, TILE_CLASSES.map(|(name, _)| name));
                warn(format!(
                    "is a wall, as its class `{class}` is unknown{nearest}"
                ));
                Tile::Wall
            })
        });
        match tile.node.filter(|node| drawn_shapes(node).next().is_some()) {
            Some(_) if kind == Tile::Ladder => {
                warn("is a ladder, so its collision shapes are not used".into())
            }
            Some(node) => {
                let shaped = (node, &tile.art, Flips::of(gid));
                let (footprint, is_level) =
                    self.shapes.footprint(shaped, kind, &mut self.terrain)?;
                if kind == Tile::OneWay && !is_level {
                    warn("is one-way, so it holds level with the top of its shapes and does not slope".into());
                }
                return Ok(footprint);
            }
            None => {}
        }
        Ok(vec![(Cell::default(), CellPart::Whole(kind))])
    }
}

/// The map's first cell and size: as stated if every tile fits, and otherwise around its chunks.
fn extent<'a>(stated: Cell, patches: impl Iterator<Item = &'a Patch> + Clone) -> (Cell, Cell) {
    let inside = |cell: Cell| (0..stated.x).contains(&cell.x) && (0..stated.y).contains(&cell.y);
    let fits = |patch: &Patch| {
        let whole = inside(patch.corner) && inside(patch.corner + patch.size - Cell::new(1, 1));
        whole || patch.tiles().all(|(cell, _)| inside(cell))
    };
    if patches.clone().all(fits) {
        return (Cell::default(), stated);
    }
    let (mut min, mut max) = (Cell::new(i32::MAX, i32::MAX), Cell::new(i32::MIN, i32::MIN));
    for patch in patches {
        let end = patch.corner + patch.size;
        min = Cell::new(min.x.min(patch.corner.x), min.y.min(patch.corner.y));
        max = Cell::new(max.x.max(end.x), max.y.max(end.y));
    }
    (min, max - min)
}
