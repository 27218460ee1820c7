//! Cuts a map's tiles out of their pictures.
//!
//! bevy_ecs_tilemap wants tiles of one size, evenly spaced, in one texture of limited depth. Users
//! bring anything, so the tiles in use are copied into pages that suit it.

use std::collections::BTreeSet;

use bevy::{platform::collections::HashMap, prelude::*, render::render_resource::TextureUsages};
use image::{RgbaImage, imageops::crop_imm};
use ochre_core::stable_hash;
use ochre_files::{AssetPath, LoadError};
use ochre_hot_reload::FileWatcher;
use ochre_tiled::{Map, Picture, PlacedTile};

use crate::{
    art::{MAX_TEXTURE, decode, texture},
    painter::Cutout,
    units::point,
};

/// The array layers that every GPU has.
const PAGE_TILES: usize = 256;
/// Tiles reach at most this far from their cells before they may be missed at a view's edge.
const MAX_OVERHANG: f32 = 1024.0;

pub(super) enum Piece {
    InPage {
        page: usize,
        index: u32,
    },
    /// It does not fill its cell exactly.
    Loose,
}

pub(super) struct TileAtlas {
    pub pages: Vec<Handle<Image>>,
    /// One for each of the scenery's art.
    pub pieces: Vec<Piece>,
    /// The loose tiles and those of decals, by art, in parts small enough for any GPU.
    loose: HashMap<usize, Vec<Cutout>>,
    /// How far a layer's loose tile can reach from its cell, if there are any.
    pub overhang: Option<f32>,
}

/// What outlasts a map.
#[derive(Default)]
pub(super) struct TileCache {
    /// By their hash. bevy_ecs_tilemap never frees a texture, so each is made only once.
    pages: HashMap<u64, Handle<Image>>,
    /// The last map's, by path and clear colour. One stands in if its file is saved broken.
    pictures: HashMap<(AssetPath, Option<[u8; 3]>), RgbaImage>,
}

impl TileAtlas {
    pub fn cut(
        map: &Map,
        images: &mut Assets<Image>,
        cache: &mut TileCache,
        watcher: &mut FileWatcher,
    ) -> Self {
        let cell = point(map.terrain.tile_size()).as_uvec2();
        let in_decals: BTreeSet<_> = map
            .scenery
            .decals
            .iter()
            .map(|decal| decal.tile.art())
            .collect();
        let mut set = Self {
            pages: Vec::new(),
            pieces: Vec::new(),
            loose: default(),
            overhang: None,
        };
        let (mut paged, mut old) = (Vec::new(), std::mem::take(&mut cache.pictures));
        for (number, art) in map.scenery.art.iter().enumerate() {
            let picture = cache
                .pictures
                .entry((art.picture.path.clone(), art.picture.transparent))
                .or_insert_with_key(|key| {
                    let decoded = watcher.report(key.0.as_str(), pixels(&art.picture));
                    decoded.or_else(|| old.remove(key)).unwrap_or_default()
                });
            let ([x, y], [width, height]) = (art.corner, art.size);
            let tile = crop_imm(picture, x, y, width, height).to_image();
            let fits = UVec2::from(tile.dimensions()) == cell
                && art.offset == [0, 0]
                && cell.max_element() <= MAX_TEXTURE;
            if !fits || in_decals.contains(&number) {
                set.loose.insert(number, in_parts(&tile, images));
            }
            set.pieces.push(if fits {
                let (page, index) = (paged.len() / PAGE_TILES, (paged.len() % PAGE_TILES) as u32);
                paged.push(tile);
                Piece::InPage { page, index }
            } else {
                let reach = width.max(height) as f32 + IVec2::from(art.offset).as_vec2().length();
                set.overhang = Some(set.overhang.unwrap_or(0.0).max(reach.min(MAX_OVERHANG)));
                Piece::Loose
            });
        }
        for tiles in paged.chunks(PAGE_TILES) {
            let bytes: Vec<_> = tiles.iter().map(|tile| &tile.as_raw()[..]).collect();
            let handle = cache
                .pages
                .entry(stable_hash(&(cell.x, &bytes)))
                .or_insert_with(|| images.add(page(tiles)));
            set.pages.push(handle.clone());
        }
        set
    }

    /// Placed by the whole tile's top left corner.
    pub fn loose(&self, tile: PlacedTile) -> &[Cutout] {
        self.loose.get(&tile.art()).map_or(&[], Vec::as_slice)
    }
}

fn pixels(picture: &Picture) -> Result<RgbaImage, LoadError> {
    let mut pixels = decode(picture.path.as_str(), &picture.bytes)?;
    for pixel in pixels.pixels_mut() {
        if picture
            .transparent
            .is_some_and(|clear| pixel.0[..3] == clear)
        {
            pixel[3] = 0;
        }
    }
    Ok(pixels)
}

fn page(tiles: &[RgbaImage]) -> Image {
    // Some drivers take one layer for a plain texture, and multiples of six for cube maps.
    let layers = tiles.len() + usize::from(tiles.len() == 1 || tiles.len().is_multiple_of(6));
    let bytes: Vec<_> = tiles
        .iter()
        .cycle()
        .take(layers)
        .map(|tile| &tile.as_raw()[..])
        .collect();
    let mut page = texture(tiles[0].clone());
    page.data = Some(bytes.concat());
    page.texture_descriptor.size.depth_or_array_layers = layers as u32;
    // bevy_ecs_tilemap would add this itself, and lose the texture for a frame by doing so.
    page.texture_descriptor.usage |= TextureUsages::COPY_SRC;
    page
}

fn in_parts(tile: &RgbaImage, images: &mut Assets<Image>) -> Vec<Cutout> {
    let steps = |span| (0..span).step_by(MAX_TEXTURE as usize);
    let corners =
        steps(tile.height()).flat_map(|y| steps(tile.width()).map(move |x| UVec2::new(x, y)));
    let part = |corner: UVec2| {
        let part = crop_imm(tile, corner.x, corner.y, MAX_TEXTURE, MAX_TEXTURE).to_image();
        let source = Rect::from_corners(Vec2::ZERO, UVec2::from(part.dimensions()).as_vec2());
        Cutout {
            image: images.add(texture(part)),
            source,
            origin: -corner.as_vec2(),
        }
    };
    corners.map(part).collect()
}
