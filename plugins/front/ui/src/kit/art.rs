//! The font and pictures of `assets/ui/`, each read when it is first shown.

use std::collections::HashMap;

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::SystemParam,
    image::{CompressedImageFormats, ImageSampler, ImageType},
    prelude::*,
};
use ochre_files::{GameAssets, LoadError};
use ochre_hot_reload::{AssetFile, FileWatcher};

#[derive(Resource, Default)]
pub(super) struct UiArtCache {
    font: Option<Handle<Font>>,
    /// By path. A reload replaces the image behind a handle, so that every node shows it.
    pictures: HashMap<String, Handle<Image>>,
}

#[derive(SystemParam)]
pub(super) struct UiArt<'w> {
    assets: Res<'w, GameAssets>,
    cache: ResMut<'w, UiArtCache>,
    watcher: ResMut<'w, FileWatcher>,
    fonts: ResMut<'w, Assets<Font>>,
    images: ResMut<'w, Assets<Image>>,
}

impl UiArt<'_> {
    pub fn font(&mut self) -> Handle<Font> {
        let load = || match self.assets.read("ui/font.ttf") {
            Ok(bytes) => self.fonts.add(Font::from_bytes(bytes.to_vec())),
            Err(error) => {
                warn!("{error}");
                default()
            }
        };
        self.cache.font.get_or_insert_with(load).clone()
    }

    /// A picture that does not exist, such as the icon of a custom weapon, is left blank.
    pub fn picture(&mut self, name: &str) -> Handle<Image> {
        let path = format!("ui/{name}.png");
        let load = |path: &String| {
            let image = self.watcher.load(&self.assets, path, decode);
            self.images.add(image.unwrap_or_else(Image::transparent))
        };
        let picture = self.cache.pictures.entry(path).or_insert_with_key(load);
        picture.clone()
    }
}

pub(super) fn reload(mut art: UiArt) {
    for (path, handle) in &art.cache.pictures {
        if !art.watcher.is_current(path)
            && let Some(image) = art.watcher.load(&art.assets, path, decode)
            && let Some(mut shown) = art.images.get_mut(handle)
        {
            *shown = image;
        }
    }
}

fn decode(file: &mut AssetFile) -> Result<Image, LoadError> {
    let (kind, formats) = (ImageType::Extension("png"), CompressedImageFormats::NONE);
    Image::from_buffer(
        &file.bytes,
        kind,
        formats,
        true,
        ImageSampler::nearest(),
        RenderAssetUsages::default(),
    )
    .map_err(|cause| LoadError::new(file.path, cause))
}
