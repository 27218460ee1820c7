//! Keeps tilemaps only for the squares of the map that are near a view.
//!
//! bevy_ecs_tilemap has an entity for each tile and visits them all on every frame, so a whole
//! level would cost by its area.

use std::collections::BTreeMap;

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_ecs_tilemap::prelude::*;

use super::{
    DrawnMap, LayerInView, each_in,
    tileset::{LayerDrawing, Piece, TileAtlas},
};
use crate::{Views, camera::private_layer, painter::translation, units::point};

const SIDE: i32 = 16;
/// A chunk is made at the first distance from the view and dropped at the second, in pixels.
const NEAR: f32 = 16.0;
const FAR: f32 = 160.0;

/// By view, layer and square.
#[derive(Resource, Default)]
pub(super) struct Chunks(HashMap<(usize, usize, IVec2), Chunk>);

#[derive(Default)]
struct Chunk {
    /// One for each page that its tiles are on.
    tilemaps: Vec<Entity>,
    tiles: Vec<Entity>,
}

pub(super) fn stream(
    mut commands: Commands,
    drawn: Res<DrawnMap>,
    views: Res<Views>,
    mut chunks: ResMut<Chunks>,
    mut transforms: Query<&mut Transform, With<TilemapSize>>,
) {
    let mut old = std::mem::take(&mut chunks.0);
    let mut stale = if drawn.is_changed() {
        std::mem::take(&mut old)
    } else {
        default()
    };
    if let Some((map, tileset)) = &drawn.0 {
        for in_view in LayerInView::all(map, &views)
            .filter(|layer| tileset.layers[layer.index] != LayerDrawing::Overlapping)
        {
            let near = in_view.squares(SIDE, NEAR);
            for square in each_in(in_view.squares(SIDE, FAR)) {
                let key = (in_view.placing.view.unwrap_or(0), in_view.index, square);
                let chunk = old.remove(&key);
                let chunk = chunk.or_else(|| {
                    near.contains(square)
                        .then(|| spawn(&mut commands, &in_view, tileset, square))
                });
                let Some(chunk) = chunk else { continue };
                let mut tilemaps = transforms.iter_many_mut(&chunk.tilemaps);
                while let Some(mut transform) = tilemaps.fetch_next() {
                    transform.set_if_neq(place(&in_view, square));
                }
                chunks.0.insert(key, chunk);
            }
        }
    }
    for (_, chunk) in stale.drain().chain(old) {
        for entity in chunk.tiles.into_iter().chain(chunk.tilemaps) {
            commands.entity(entity).despawn();
        }
    }
}

fn place(in_view: &LayerInView, square: IVec2) -> Transform {
    let corner =
        in_view.placing.at + (square * SIDE).as_vec2() * point(in_view.map.terrain.tile_size());
    Transform::from_translation(translation(
        corner,
        in_view.placing.depth.z(in_view.placing.rank, 0.0),
    ))
}

fn spawn(
    commands: &mut Commands,
    in_view: &LayerInView,
    tileset: &TileAtlas,
    square: IVec2,
) -> Chunk {
    let mut by_page = BTreeMap::<usize, Vec<TileBundle>>::new();
    // It multiplies a page's sRGB values, so it must reach the shader unconverted too.
    let color =
        TileColor(LinearRgba::from_vec4(Srgba::from(in_view.placing.colour).to_vec4()).into());
    for within in each_in(IRect::new(0, 0, SIDE - 1, SIDE - 1)) {
        let Some(tile) = in_view.tile(square * SIDE + within) else {
            continue;
        };
        if let Piece::InPage { page, index } = tileset.pieces[tile.art()] {
            let (flips, position) = (
                tile.flips(),
                TilePos::new(within.x as u32, (SIDE - 1 - within.y) as u32),
            );
            by_page.entry(page).or_default().push(TileBundle {
                position,
                old_position: TilePosOld(position),
                texture_index: TileTextureIndex(index),
                flip: TileFlip {
                    x: flips.horizontal,
                    y: flips.vertical,
                    d: flips.diagonal,
                },
                color,
                ..default()
            });
        }
    }
    let (size, tile_size) = (
        UVec2::splat(SIDE as u32),
        point(in_view.map.terrain.tile_size()),
    );
    let mut chunk = Chunk::default();
    for (page, tiles) in by_page {
        let tilemap = TilemapBundle {
            size: size.into(),
            grid_size: tile_size.into(),
            tile_size: tile_size.into(),
            texture: TilemapTexture::TextureContainer(tileset.pages[page].clone()),
            anchor: TilemapAnchor::TopLeft,
            transform: place(in_view, square),
            render_settings: TilemapRenderSettings {
                render_chunk_size: size,
                y_sort: false,
            },
            ..default()
        };
        let tilemap = commands
            .spawn((tilemap, private_layer(in_view.placing.view.unwrap_or(0))))
            .id();
        let tiles = tiles.into_iter().map(|tile| TileBundle {
            tilemap_id: TilemapId(tilemap),
            ..tile
        });
        chunk
            .tiles
            .extend(tiles.map(|tile| commands.spawn(tile).id()));
        chunk.tilemaps.push(tilemap);
    }
    chunk
}
