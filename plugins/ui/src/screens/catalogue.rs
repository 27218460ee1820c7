//! The levels that menus offer.

use std::{collections::BTreeMap, fs, path::PathBuf, sync::Arc};

use bevy::{ecs::system::SystemParam, prelude::*};
use ochre_core::{Flow, Mode};
use ochre_level::{AssetPath, LevelRef, Library, LoadError, Map, inspect};
use ochre_session::{Records, first_level};

use crate::kit::Previews;

#[derive(Resource)]
pub struct Catalogue {
    folder: PathBuf,
    /// Both are forgotten at the title, so that new and edited files show.
    shipped: Option<Vec<String>>,
    custom: Option<Vec<LevelRef>>,
    maps: BTreeMap<AssetPath, Result<Arc<Map>, LoadError>>,
}

impl Catalogue {
    /// `folder` holds the player's own levels.
    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            shipped: None,
            custom: None,
            maps: default(),
        }
    }
}

pub(super) fn forget(mut catalogue: ResMut<Catalogue>) {
    *catalogue = Catalogue::new(catalogue.folder.clone());
}

pub(super) fn shipped(name: &str) -> LevelRef {
    LevelRef {
        path: AssetPath::shipped_level(name),
        folder: None,
    }
}

#[derive(SystemParam)]
pub(super) struct Levels<'w> {
    catalogue: ResMut<'w, Catalogue>,
    pub library: Res<'w, Library>,
    pub records: Res<'w, Records>,
    pub previews: Previews<'w>,
}

impl Levels<'_> {
    /// The maps in the player's folder.
    pub fn custom(&mut self) -> Vec<LevelRef> {
        let Catalogue { folder, custom, .. } = &mut *self.catalogue;
        let list = || {
            let files = fs::read_dir(folder)
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| entry.path());
            let maps = files.filter(|file| {
                file.extension()
                    .is_some_and(|end| end == "tmx" || end == "tmj")
            });
            let mut levels: Vec<_> = maps
                .filter_map(|file| self.library.find_level(file.to_str()?).ok())
                .collect();
            levels.sort_by(|one, other| one.path.cmp(&other.path));
            levels
        };
        custom.get_or_insert_with(list).clone()
    }

    /// The shipped levels made for `mode`, and then the player's own.
    pub fn of(&mut self, mode: Mode) -> Vec<LevelRef> {
        let names = self
            .catalogue
            .shipped
            .get_or_insert_with(|| self.library.levels());
        let made_for = |name: &str| match name.split_once('_') {
            Some(("arena", _)) => Mode::Deathmatch,
            Some(("horde", _)) => Mode::Horde,
            _ => Mode::Coop,
        };
        let mut names: Vec<_> = names.iter().filter(|name| made_for(name) == mode).collect();
        names.sort_by_key(|name| *name != first_level(mode, Flow::Story));
        let shipped: Vec<_> = names.into_iter().map(|name| shipped(name)).collect();
        [shipped, self.custom()].concat()
    }

    pub fn map(&mut self, level: &LevelRef) -> Result<Arc<Map>, LoadError> {
        let read = || inspect(&self.library, level).map(|level| level.map);
        self.catalogue
            .maps
            .entry(level.path.clone())
            .or_insert_with(read)
            .clone()
    }

    pub fn title(&mut self, level: &LevelRef) -> String {
        self.map(level)
            .map_or(level.path.stem().into(), |map| map.title.clone())
    }
}
