//! Small maps of levels, for gates and menus.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::SystemParam,
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use ochre_core::Cell;
use ochre_files::AssetPath;
use ochre_physics::{Terrain, Tile};
use ochre_tiled::Map;

use super::{Element, Panel, image, row, theme};

const ROOM: Vec2 = Vec2::new(160.0, 72.0);

#[derive(Resource, Default)]
pub(super) struct PreviewCache(BTreeMap<AssetPath, (Arc<Map>, Handle<Image>)>);

#[derive(SystemParam)]
pub struct Previews<'w> {
    drawn: ResMut<'w, PreviewCache>,
    images: ResMut<'w, Assets<Image>>,
}

impl Previews<'_> {
    pub fn of(&mut self, map: &Arc<Map>) -> Element {
        let known = self
            .drawn
            .0
            .get(&map.path)
            .filter(|(drawn, _)| Arc::ptr_eq(drawn, map));
        let handle = known
            .map(|(_, handle)| handle.clone())
            .unwrap_or_else(|| self.images.add(draw(&map.terrain)));
        self.drawn
            .0
            .insert(map.path.clone(), (map.clone(), handle.clone()));
        row([image(handle)])
            .centred()
            .panel(Panel::Field)
            .pad(0.0, 4.0)
            .width(ROOM.x + 6.0)
    }
}

fn draw(terrain: &Terrain) -> Image {
    let cells = IVec2::new(terrain.columns(), terrain.rows()).as_vec2();
    let fit = (ROOM / cells).min_element();
    let scale = if fit < 1.0 { fit } else { fit.floor() };
    let UVec2 {
        x: width,
        y: height,
    } = (cells * scale).as_uvec2().max(UVec2::ONE);
    let tile = |x: f32, y: f32| {
        terrain.tile(Cell::new(
            (x / scale).floor() as i32,
            (y / scale).floor() as i32,
        ))
    };
    let pixels = (0..width * height).flat_map(|at| {
        let (x, y) = ((at % width) as f32, (at / width) as f32);
        let colour = match tile(x, y) {
            Tile::Empty => theme::SKY,
            Tile::Wall if tile(x, y - 1.0) == Tile::Wall => theme::ROCK,
            Tile::Wall | Tile::Shaped => theme::HEADING,
            Tile::OneWay => theme::SOFT,
            Tile::Ladder => theme::FAINT,
        };
        colour.to_srgba().to_u8_array()
    });
    let size = Extent3d {
        width,
        height,
        ..default()
    };
    let format = TextureFormat::Rgba8UnormSrgb;
    Image {
        sampler: ImageSampler::nearest(),
        ..Image::new(
            size,
            TextureDimension::D2,
            pixels.collect(),
            format,
            RenderAssetUsages::default(),
        )
    }
}
