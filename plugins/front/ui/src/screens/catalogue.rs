//! The levels that menus offer.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::{ecs::system::SystemParam, prelude::*};
use ochre_core::{Flow, Mode};
use ochre_files::{AssetPath, GameAssets, LevelRef, LoadError};
use ochre_level::inspect;
use ochre_records::{Record, Records};
use ochre_runner::first_level;
use ochre_tiled::Map;

use crate::kit::Previews;

#[derive(Resource)]
pub struct Catalogue {
    folder: PathBuf,
    /// Both are forgotten at the title, so that new and edited files show.
    shipped: Option<Vec<String>>,
    custom: Option<Vec<LevelRef>>,
    cards: BTreeMap<LevelRef, Result<LevelCard, LoadError>>,
}

/// What the menus show of a level.
#[derive(Clone)]
pub(super) struct LevelCard {
    pub map: Arc<Map>,
    pub record: Record,
}

/// How deep the player's own levels are looked for, and how many are listed.
const MAX_DEPTH: usize = 8;
const MAX_LISTED: usize = 1000;

fn find_maps(folder: &Path, depth: usize, maps: &mut Vec<PathBuf>) {
    let mut entries: Vec<_> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .collect();
    entries.retain(|entry| {
        !entry
            .file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    });
    entries.sort_by_cached_key(|entry| (entry.is_dir(), entry.to_string_lossy().to_lowercase()));
    for entry in entries {
        let extension = entry.extension().unwrap_or_default().to_ascii_lowercase();
        if maps.len() == MAX_LISTED {
            return;
        } else if entry.is_dir() && depth < MAX_DEPTH {
            find_maps(&entry, depth + 1, maps);
        } else if extension == "tmx" || extension == "tmj" {
            maps.push(entry);
        }
    }
}

impl Catalogue {
    /// `folder` holds the player's own levels.
    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            shipped: None,
            custom: None,
            cards: default(),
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
    pub assets: Res<'w, GameAssets>,
    pub records: Res<'w, Records>,
    pub previews: Previews<'w>,
}

impl Levels<'_> {
    /// The maps in the player's folder.
    pub fn custom(&mut self) -> Vec<LevelRef> {
        let Catalogue { folder, custom, .. } = &mut *self.catalogue;
        let list = || {
            let mut maps = Vec::new();
            find_maps(folder, 0, &mut maps);
            maps.iter()
                .filter_map(|file| self.assets.find_level(file.to_str()?).ok())
                .collect()
        };
        custom.get_or_insert_with(list).clone()
    }

    /// The shipped levels made for `mode`, and then the player's own.
    pub fn of(&mut self, mode: Mode) -> Vec<LevelRef> {
        let names = self
            .catalogue
            .shipped
            .get_or_insert_with(|| self.assets.levels());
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

    pub fn card(&mut self, level: &LevelRef) -> Result<LevelCard, LoadError> {
        let read = || {
            let level = inspect(&self.assets, level)?.level;
            Ok(LevelCard {
                record: self.records.of(&level, &self.assets).unwrap_or_default(),
                map: level.map,
            })
        };
        self.catalogue
            .cards
            .entry(level.clone())
            .or_insert_with(read)
            .clone()
    }

    pub fn title(&mut self, level: &LevelRef) -> String {
        self.card(level)
            .map_or(level.path.stem().into(), |card| card.map.title.clone())
    }
}
