//! The font and pictures of `assets/ui/`, each read when it is first shown.

use std::collections::HashMap;

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::SystemParam,
    image::{CompressedImageFormats, ImageSampler, ImageType},
    prelude::*,
};
use ochre_files::{GameAssets, LoadError};
use ochre_hot_reload::{Faults, Watch};

#[derive(Resource, Default)]
pub(super) struct Loaded {
    watch: Watch,
    font: Option<Handle<Font>>,
    pictures: HashMap<String, Handle<Image>>,
}

#[derive(SystemParam)]
pub(super) struct Art<'w> {
    assets: Res<'w, GameAssets>,
    loaded: ResMut<'w, Loaded>,
    faults: ResMut<'w, Faults>,
    fonts: ResMut<'w, Assets<Font>>,
    images: ResMut<'w, Assets<Image>>,
}

impl Art<'_> {
    pub fn font(&mut self) -> Handle<Font> {
        let load = || match self.assets.read("ui/font.ttf") {
            Ok(bytes) => self.fonts.add(Font::from_bytes(bytes.to_vec())),
            Err(error) => {
                warn!("{error}");
                default()
            }
        };
        self.loaded.font.get_or_insert_with(load).clone()
    }

    /// A picture that does not exist, such as the icon of a custom weapon, is left blank.
    pub fn picture(&mut self, name: &str) -> Handle<Image> {
        if let Some(known) = self.loaded.pictures.get(name) {
            return known.clone();
        }
        let handle = self.images.add(Image::transparent());
        self.loaded.pictures.insert(name.into(), handle.clone());
        self.read(name, &handle);
        handle
    }

    /// A broken file leaves the picture as it was.
    fn read(&mut self, name: &str, handle: &Handle<Image>) {
        let path = format!("ui/{name}.png");
        self.assets
            .on_disk(&path)
            .into_iter()
            .for_each(|file| self.loaded.watch.add(file));
        let Ok(bytes) = self.assets.read(&path) else {
            return;
        };
        if let Some(image) = self.faults.report(&path, decode(&bytes, &path))
            && let Some(mut shown) = self.images.get_mut(handle)
        {
            *shown = image;
        }
    }
}

pub(super) fn reload(mut art: Art) {
    if art.loaded.watch.has_changed() {
        art.loaded.watch = default();
        for (name, handle) in art.loaded.pictures.clone() {
            art.read(&name, &handle);
        }
    }
}

fn decode(bytes: &[u8], path: &str) -> Result<Image, LoadError> {
    let (kind, formats) = (ImageType::Extension("png"), CompressedImageFormats::NONE);
    Image::from_buffer(
        bytes,
        kind,
        formats,
        true,
        ImageSampler::nearest(),
        RenderAssetUsages::default(),
    )
    .map_err(|cause| LoadError::new(path, cause))
}
