//! Reads sheets, backdrops and effects from the [`GameAssets`] when they are first needed, and again
//! when their files change.

mod aseprite;
mod check;
mod picture;
mod sheet;

use std::{hash::Hash, sync::Arc};

use bevy::{ecs::system::SystemParam, prelude::*};
use ochre_core::Name;
use ochre_files::{GameAssets, LoadError};
use ochre_hot_reload::{AddReloader, AssetFile, FileWatcher, HotCache};
use ochre_level::effect_files;

use crate::{
    backdrop::Backdrop,
    effects::{RecipeFile, Recipes},
};

pub use check::{check_art, icon_of};
pub(crate) use picture::{MAX_TEXTURE, decode, read_picture, texture};
pub(crate) use sheet::{Clip, Folder, Format, Part, Sheet};

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(ArtCaches {
        sheets: HotCache::new(Sheet::path),
        backdrops: HotCache::new(Backdrop::path),
        recipe_files: HotCache::new(RecipeFile::path),
        recipes: None,
    })
    .add_reloader(reload);
}

/// Something that is made from a description, and the pictures that it names.
pub(crate) trait Artwork: Sized {
    type Key: Eq + Hash;

    /// The path of its description, or none if no file could have that name.
    fn path(key: &Self::Key) -> Option<String>;
    fn decode(file: &mut AssetFile, images: &mut Assets<Image>) -> Result<Self, LoadError>;
}

/// Names come from levels, and so from other machines. They must not lead out of their folder.
pub(crate) fn file_name(name: &str) -> Option<&str> {
    let is_plain = |letter: char| letter.is_alphanumeric() || "_- ".contains(letter);
    (!name.is_empty() && name.chars().all(is_plain)).then_some(name)
}

type ArtCache<T> = HotCache<<T as Artwork>::Key, Arc<T>>;

#[derive(Resource)]
struct ArtCaches {
    sheets: ArtCache<Sheet>,
    backdrops: ArtCache<Backdrop>,
    recipe_files: ArtCache<RecipeFile>,
    /// Gathered afresh after each poll, since a file of them may have come or gone.
    recipes: Option<Arc<Recipes>>,
}

#[derive(SystemParam)]
struct ArtLoader<'w> {
    assets: Res<'w, GameAssets>,
    images: ResMut<'w, Assets<Image>>,
    watcher: ResMut<'w, FileWatcher>,
}

impl ArtLoader<'_> {
    fn get<T: Artwork>(&mut self, cache: &mut ArtCache<T>, key: T::Key) -> Option<Arc<T>> {
        let decode = |file: &mut AssetFile| T::decode(file, &mut self.images).map(Arc::new);
        let artwork = cache.get(key, &mut self.watcher, &self.assets, decode);
        artwork.cloned()
    }

    fn reload<T: Artwork>(&mut self, cache: &mut ArtCache<T>) {
        let decode = |file: &mut AssetFile| T::decode(file, &mut self.images).map(Arc::new);
        cache.reload(&mut self.watcher, &self.assets, decode);
    }
}

/// Each lookup gives none if the file is missing, or has never been readable.
#[derive(SystemParam)]
pub(crate) struct Art<'w> {
    caches: ResMut<'w, ArtCaches>,
    loader: ArtLoader<'w>,
}

impl Art<'_> {
    pub fn sheet(&mut self, folder: Folder, name: Name) -> Option<Arc<Sheet>> {
        let mut formats = Format::ALL.into_iter();
        formats.find_map(|format| {
            self.loader
                .get(&mut self.caches.sheets, (folder, name, format))
        })
    }

    /// The sheet of a look, from above if that is asked for and there is one.
    pub fn look(&mut self, look: Name, from_above: bool) -> Option<Arc<Sheet>> {
        let above = from_above.then(|| self.sheet(Folder::Above, look));
        above.flatten().or_else(|| self.sheet(Folder::Looks, look))
    }

    pub fn effect(&mut self, name: &'static str) -> Option<Arc<Sheet>> {
        self.sheet(Folder::Effects, Name::known(name))
    }

    pub fn backdrop(&mut self, name: Name) -> Option<Arc<Backdrop>> {
        self.loader.get(&mut self.caches.backdrops, name)
    }

    pub fn recipes(&mut self) -> Option<Arc<Recipes>> {
        if self.caches.recipes.is_none() {
            let paths = effect_files(&self.loader.assets).into_iter();
            let files: Vec<_> = paths
                .filter_map(|path| self.loader.get(&mut self.caches.recipe_files, path))
                .collect();
            self.caches.recipes = Some(Arc::new(Recipes(files)));
        }
        self.caches.recipes.clone()
    }
}

fn reload(mut caches: ResMut<ArtCaches>, mut loader: ArtLoader) {
    // What a mod or a host brought must not outlast it as a last good version.
    if loader.assets.is_changed() {
        caches.sheets.clear();
        caches.backdrops.clear();
        caches.recipe_files.clear();
    }
    loader.reload(&mut caches.sheets);
    loader.reload(&mut caches.backdrops);
    loader.reload(&mut caches.recipe_files);
    caches.recipes = None;
}
