//! Reads sheets, backdrops and effects from the [`GameAssets`] when they are first needed, and again
//! when their files change.

mod check;
mod picture;
mod sheet;

use std::{hash::Hash, sync::Arc};

use bevy::{
    ecs::system::SystemParam, platform::collections::HashMap, prelude::*,
    time::common_conditions::on_real_timer,
};
use ochre_core::Name;
use ochre_files::{Bytes, GameAssets, LoadError, parse_ron};
use ochre_hot_reload::{Faults, Watch};
use serde::de::DeserializeOwned;

use crate::{SpriteSystems, backdrop::Backdrop, effects::Recipes};

pub use check::check_art;
pub(crate) use picture::{MAX_TEXTURE, decode, texture};
pub(crate) use sheet::{Clip, Folder, Part, Sheet};

pub(crate) fn plugin(app: &mut App) {
    let is_due = on_real_timer(Watch::INTERVAL).or_else(resource_changed::<GameAssets>);
    app.init_resource::<Shelves>()
        .init_resource::<Faults>()
        .add_systems(Update, reload.run_if(is_due).before(SpriteSystems::Paint));
}

/// Something that is made from files.
pub(crate) trait Artwork: Sized {
    type Key: Eq + Hash;

    /// The path of its description, or none if no file could have that name.
    fn path(key: &Self::Key) -> Option<String>;
    fn load(path: &str, files: &mut Files) -> Result<Self, LoadError>;
}

pub(crate) struct Files<'a> {
    assets: &'a GameAssets,
    pub images: &'a mut Assets<Image>,
    watch: Watch,
}

impl Files<'_> {
    fn read(&mut self, path: &str) -> Result<Bytes, LoadError> {
        if let Some(file) = self.assets.on_disk(path) {
            self.watch.add(file);
        }
        self.assets.read(path)
    }

    pub fn ron<T: DeserializeOwned>(&mut self, path: &str) -> Result<T, LoadError> {
        parse_ron(&self.read(path)?).map_err(|cause| LoadError::new(path, cause))
    }

    /// A picture that fits in one texture.
    pub fn picture(&mut self, path: &str) -> Result<image::RgbaImage, LoadError> {
        let picture = decode(path, &self.read(path)?)?;
        if picture.width().max(picture.height()) > MAX_TEXTURE {
            return Err(LoadError::new(
                path,
                format!("it is over {MAX_TEXTURE} px wide or tall"),
            ));
        }
        Ok(picture)
    }
}

/// Names come from levels, and so from other machines. They must not lead out of their folder.
pub(crate) fn file_name(name: &str) -> Option<&str> {
    let is_plain = |letter: char| letter.is_alphanumeric() || "_- ".contains(letter);
    (!name.is_empty() && name.chars().all(is_plain)).then_some(name)
}

struct Entry<T> {
    /// The last version that could be read.
    artwork: Option<Arc<T>>,
    watch: Watch,
}

struct Shelf<T: Artwork>(HashMap<T::Key, Entry<T>>);

impl<T: Artwork> Default for Shelf<T> {
    fn default() -> Self {
        Self(default())
    }
}

impl<T: Artwork> Shelf<T> {
    fn get(&mut self, key: T::Key, loader: &mut Loader) -> Option<Arc<T>> {
        self.0
            .entry(key)
            .or_insert_with_key(|key| loader.load(key))
            .artwork
            .clone()
    }

    fn reload(&mut self, loader: &mut Loader) {
        for (key, entry) in &mut self.0 {
            if loader.assets.is_changed() || entry.watch.has_changed() {
                let Entry { artwork, watch } = loader.load(key);
                *entry = Entry {
                    artwork: artwork.or(entry.artwork.take()),
                    watch,
                };
            }
        }
    }
}

#[derive(SystemParam)]
struct Loader<'w> {
    assets: Res<'w, GameAssets>,
    images: ResMut<'w, Assets<Image>>,
    faults: ResMut<'w, Faults>,
}

impl Loader<'_> {
    /// A missing description is no fault: most sheets are optional.
    fn load<T: Artwork>(&mut self, key: &T::Key) -> Entry<T> {
        let mut files = Files {
            assets: &self.assets,
            images: &mut self.images,
            watch: default(),
        };
        let artwork = T::path(key).and_then(|path| {
            let outcome = files
                .read(&path)
                .ok()
                .map(|_| T::load(&path, &mut files))
                .transpose();
            self.faults
                .report(&path, outcome.inspect_err(|error| warn!("{error}")))?
        });
        Entry {
            artwork: artwork.map(Arc::new),
            watch: files.watch,
        }
    }
}

#[derive(Resource, Default)]
struct Shelves {
    sheets: Shelf<Sheet>,
    backdrops: Shelf<Backdrop>,
    recipes: Shelf<Recipes>,
}

/// Each lookup gives none if the file is missing, or has never been readable.
#[derive(SystemParam)]
pub(crate) struct Art<'w> {
    shelves: ResMut<'w, Shelves>,
    loader: Loader<'w>,
}

impl Art<'_> {
    pub fn sheet(&mut self, folder: Folder, name: Name) -> Option<Arc<Sheet>> {
        self.shelves.sheets.get((folder, name), &mut self.loader)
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
        self.shelves.backdrops.get(name, &mut self.loader)
    }

    pub fn recipes(&mut self) -> Option<Arc<Recipes>> {
        self.shelves.recipes.get((), &mut self.loader)
    }
}

fn reload(
    Art {
        mut shelves,
        mut loader,
    }: Art,
) {
    shelves.sheets.reload(&mut loader);
    shelves.backdrops.reload(&mut loader);
    shelves.recipes.reload(&mut loader);
}
