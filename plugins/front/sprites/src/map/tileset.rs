//! Cuts a map's tiles out of their pictures.
//!
//! bevy_ecs_tilemap wants tiles of one size, evenly spaced, in one texture of limited depth. Users
//! bring anything, so the tiles in use are copied into pages that suit it.

use std::{collections::BTreeSet, sync::Arc};

use bevy::{
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{TextureFormat, TextureUsages},
};
use image::{RgbaImage, imageops::crop_imm};
use ochre_core::stable_hash;
use ochre_files::{AssetPath, LoadError};
use ochre_hot_reload::FileWatcher;
use ochre_tiled::{Map, Picture, TileArt, TileLayer};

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
    /// It is animated, or does not fill its cell exactly.
    Loose,
}

/// How a layer's tiles are drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LayerDrawing {
    /// All by tilemaps.
    Paged,
    /// The loose ones as sprites.
    Mixed,
    /// Some leave their cells, so all are sprites, in the map's render order.
    Overlapping,
}

/// A picture's address, and a tile's corner and size in it.
type CutKey = (usize, [u32; 2], [u32; 2]);

fn key(art: &TileArt) -> CutKey {
    (Arc::as_ptr(&art.picture).addr(), art.corner, art.size)
}

pub(super) struct TileAtlas {
    pub pages: Vec<Handle<Image>>,
    /// One for each of the scenery's art.
    pub pieces: Vec<Piece>,
    /// One for each of the scenery's layers.
    pub layers: Vec<LayerDrawing>,
    /// What is drawn as sprites, in parts small enough for any GPU.
    loose: HashMap<CutKey, Vec<Cutout>>,
    /// How far a layer's tile can reach from its cell.
    pub overhang: f32,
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
        let arts = &map.scenery.art;
        let fills_cell = |art: &TileArt| UVec2::from(art.size) == cell && art.offset == [0, 0];
        let drawing = |art: &TileArt| match fills_cell(art) {
            true if art.frames.is_empty() => LayerDrawing::Paged,
            true => LayerDrawing::Mixed,
            false => LayerDrawing::Overlapping,
        };
        let used = |layer: &TileLayer| {
            let mut is_used = vec![false; arts.len()];
            layer
                .cells
                .iter()
                .flatten()
                .for_each(|tile| is_used[tile.art()] = true);
            Vec::from_iter((0..arts.len()).filter(|art| is_used[*art]))
        };
        let mut set = Self {
            pages: Vec::new(),
            pieces: Vec::new(),
            layers: Vec::new(),
            loose: default(),
            overhang: 0.0,
        };
        let mut as_sprites: BTreeSet<_> = map
            .scenery
            .decals
            .iter()
            .map(|decal| decal.tile.art())
            .collect();
        let mut in_pages = BTreeSet::new();
        for used in map.scenery.layers.iter().map(used) {
            let layer = used
                .iter()
                .map(|art| drawing(&arts[*art]))
                .max()
                .unwrap_or(LayerDrawing::Paged);
            set.layers.push(layer);
            for number in used {
                let art = &arts[number];
                match layer != LayerDrawing::Overlapping && art.frames.is_empty() {
                    true => in_pages.insert(number),
                    false => as_sprites.insert(number),
                };
                let reach = art.size[0].max(art.size[1]) as f32
                    + IVec2::from(art.offset).as_vec2().length();
                set.overhang = set.overhang.max(if fills_cell(art) {
                    0.0
                } else {
                    reach.min(MAX_OVERHANG)
                });
            }
        }

        let mut old = std::mem::take(&mut cache.pictures);
        let mut cut_out = |art: &TileArt, corner: [u32; 2], size: [u32; 2]| {
            let picture = cache
                .pictures
                .entry((art.picture.path.clone(), art.picture.transparent))
                .or_insert_with_key(|key| {
                    let decoded = watcher.report(key.0.as_str(), pixels(&art.picture));
                    decoded.or_else(|| old.remove(key)).unwrap_or_default()
                });
            crop_imm(picture, corner[0], corner[1], size[0], size[1]).to_image()
        };
        let mut paged = Vec::new();
        for (number, art) in arts.iter().enumerate() {
            let tile = in_pages
                .contains(&number)
                .then(|| cut_out(art, art.corner, art.size));
            set.pieces.push(
                match tile.filter(|tile| UVec2::from(tile.dimensions()) == cell) {
                    Some(tile) => {
                        let (page, index) =
                            (paged.len() / PAGE_TILES, (paged.len() % PAGE_TILES) as u32);
                        paged.push(tile);
                        Piece::InPage { page, index }
                    }
                    None => Piece::Loose,
                },
            );
        }
        // Tiles of one picture share a texture, and so a batch, unless it is too large for that.
        let (mut textures, mut animations) = (HashMap::new(), BTreeSet::new());
        for art in as_sprites.into_iter().map(|number| &arts[number]) {
            let is_new = animations.insert(art.frames.as_ptr().addr());
            for art in art
                .frames
                .iter()
                .map(|(frame, _)| frame)
                .take_while(|_| is_new)
                .chain([art])
            {
                let parts = || match art.picture.size.iter().all(|side| *side <= MAX_TEXTURE) {
                    true => {
                        let whole = || in_parts(&cut_out(art, [0; 2], art.picture.size), images);
                        let corner = UVec2::from(art.corner).as_vec2();
                        let area =
                            Rect::from_corners(corner, corner + UVec2::from(art.size).as_vec2());
                        let whole: &Vec<_> = textures.entry(key(art).0).or_insert_with(whole);
                        whole.iter().map(|whole| whole.part(area)).collect()
                    }
                    false => in_parts(&cut_out(art, art.corner, art.size), images),
                };
                set.loose.entry(key(art)).or_insert_with(parts);
            }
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
    pub fn loose(&self, art: &TileArt) -> &[Cutout] {
        self.loose.get(&key(art)).map_or(&[], Vec::as_slice)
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
    // The canvas holds sRGB values, and bevy_ecs_tilemap writes what it samples, so nothing is converted.
    page.texture_descriptor.format = TextureFormat::Rgba8Unorm;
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
