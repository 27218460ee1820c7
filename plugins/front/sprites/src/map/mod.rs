//! Draws the tile layers with bevy_ecs_tilemap, and the pictures that fit no grid as sprites.

mod chunks;
mod loose;
mod tileset;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_ecs_tilemap::TilemapPlugin;
use ochre_core::Cell;
use ochre_hot_reload::FileWatcher;
use ochre_tiled::{Map, PlacedTile, Rgba, TileLayer};

use crate::{
    SpriteSystems, Stage, View, Views,
    camera::is_ending,
    colour::INK,
    painter::{Cutout, Depth, Painter, Placing},
    units::{TICK_RATE, area, point},
};
use loose::LoosePainter;
use tileset::{TileAtlas, TileCache};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(TilemapPlugin)
        .init_resource::<DrawnMap>()
        .init_resource::<chunks::Chunks>()
        .add_systems(
            Update,
            (cut_tiles, chunks::stream)
                .chain()
                .in_set(SpriteSystems::Paint)
                .before(paint),
        );
}

/// The map on show, with its tiles as textures.
#[derive(Resource, Default)]
pub(crate) struct DrawnMap(Option<(Arc<Map>, TileAtlas)>);

fn cut_tiles(
    stage: Res<Stage>,
    mut drawn: ResMut<DrawnMap>,
    mut images: ResMut<Assets<Image>>,
    mut watcher: ResMut<FileWatcher>,
    mut cache: Local<TileCache>,
) {
    let wanted = stage.scene().map(|scene| &scene.map);
    if wanted.map(Arc::as_ptr) != drawn.0.as_ref().map(|(map, _)| Arc::as_ptr(map)) {
        drawn.0 = wanted.map(|map| {
            (
                map.clone(),
                TileAtlas::cut(map, &mut images, &mut cache, &mut watcher),
            )
        });
    }
}

/// The depth of something that has `layers_behind` it. Doors slide between the back walls and the
/// solid layer.
fn depth(map: &Map, layers_behind: usize, foreground: bool) -> Depth {
    let is_behind_walls = map
        .scenery
        .layers
        .iter()
        .skip(layers_behind)
        .any(|layer| layer.solid);
    match (foreground, is_behind_walls) {
        (true, _) => Depth::FrontWall,
        (false, true) => Depth::BackWall,
        (false, false) => Depth::Map,
    }
}

fn colour(rgba: Rgba) -> LinearRgba {
    Srgba::from_f32_array(rgba).into()
}

/// As in Tiled, something with parallax is in its own place when the view is centred on the
/// parallax origin.
fn parallax_shift(map: &Map, view: &View, parallax: [f32; 2]) -> Vec2 {
    (view.area().center() - Vec2::from(map.scenery.parallax_origin)) * (1.0 - Vec2::from(parallax))
}

/// One tile layer as one view sees it.
struct LayerInView<'a> {
    map: &'a Map,
    layer: &'a TileLayer,
    index: usize,
    /// The placing of its top left corner.
    placing: Placing,
    shown: Rect,
}

impl<'a> LayerInView<'a> {
    fn all(map: &'a Map, views: &'a Views) -> impl Iterator<Item = Self> {
        views.iter().enumerate().flat_map(move |(number, view)| {
            map.scenery
                .layers
                .iter()
                .enumerate()
                .map(move |(index, layer)| {
                    let corner =
                        Vec2::from(layer.offset) + parallax_shift(map, view, layer.parallax);
                    let placing = Placing {
                        colour: colour(layer.colour),
                        rank: 2 * index + 1,
                        view: Some(number),
                        ..Placing::new(corner.round(), depth(map, index + 1, layer.foreground))
                    };
                    Self {
                        map,
                        layer,
                        index,
                        placing,
                        shown: view.area(),
                    }
                })
        })
    }

    /// The squares of `side` cells that come within `margin` pixels of the view.
    fn squares(&self, side: i32, margin: f32) -> IRect {
        let size = point(self.map.terrain.tile_size()) * side as f32;
        let near = self.shown.inflate(margin).translate(-self.placing.at);
        // No layer is this far from its map, and the limit keeps cell numbers from overflowing.
        let square = |at: Vec2| {
            (at / size)
                .floor()
                .clamp(Vec2::splat(-1e6), Vec2::splat(1e6))
                .as_ivec2()
        };
        IRect::from_corners(square(near.min), square(near.max))
    }

    /// Beyond the map's edge the solid layer goes on as it ended, but not up into the sky.
    fn tile(&self, cell: IVec2) -> Option<PlacedTile> {
        let terrain = &self.map.terrain;
        let last = IVec2::new(terrain.columns(), terrain.rows()) - 1;
        let cell = if self.layer.solid && (cell.y >= 0 || !self.map.gravity) {
            cell.min(last).max(IVec2::ZERO)
        } else {
            cell
        };
        *self
            .layer
            .cells
            .get(terrain.index(Cell::new(cell.x, cell.y))?)?
    }
}

fn each_in(area: IRect) -> impl Iterator<Item = IVec2> {
    (area.min.y..=area.max.y)
        .flat_map(move |y| (area.min.x..=area.max.x).map(move |x| IVec2::new(x, y)))
}

pub(crate) fn paint(
    drawn: Res<DrawnMap>,
    stage: Res<Stage>,
    views: Res<Views>,
    mut painter: ResMut<Painter>,
) {
    let (Some((map, tileset)), Some(scene)) = (&drawn.0, stage.scene()) else {
        return;
    };
    let milliseconds = (stage.clock() * 1000.0 / f64::from(TICK_RATE)) as u64;
    let mut loose = LoosePainter {
        painter: &mut painter,
        map,
        tileset,
        milliseconds,
    };
    LayerInView::all(map, &views).for_each(|layer| loose.layer(&layer));
    for (index, view) in views.iter().enumerate() {
        map.scenery
            .decals
            .iter()
            .for_each(|decal| loose.decal(decal, view, index));
    }
    for (index, view) in views.iter().enumerate() {
        if let Some(background) = map.scenery.background.filter(|_| !is_ending(scene)) {
            let sky = Placing::over(view.area().inflate(1.0), Depth::Sky);
            painter.draw(
                Cutout::pixel(),
                Placing {
                    colour: colour(background),
                    rank: usize::MAX,
                    view: Some(index),
                    ..sky
                },
            );
        }
        if !is_ending(scene) {
            shade_outside(
                &mut painter,
                area(map.terrain.bounds()),
                view.area().inflate(1.0),
                index,
            );
        }
    }
}

/// Darkens what a view shows beyond a level that is smaller than it.
fn shade_outside(painter: &mut Painter, level: Rect, shown: Rect, view: usize) {
    let inside = level.intersect(shown);
    for side in [
        Rect {
            max: shown.max.with_y(inside.min.y),
            ..shown
        },
        Rect {
            min: shown.min.with_y(inside.max.y),
            ..shown
        },
        Rect::new(shown.min.x, inside.min.y, inside.min.x, inside.max.y),
        Rect::new(inside.max.x, inside.min.y, shown.max.x, inside.max.y),
    ] {
        if side.size().min_element() > 1.0 {
            let colour = INK.with_alpha(0.75).into();
            let placing = Placing {
                colour,
                view: Some(view),
                ..Placing::over(side, Depth::Overlay)
            };
            painter.draw(Cutout::pixel(), placing);
        }
    }
}
