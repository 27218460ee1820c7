//! The levels that menus offer.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::{ecs::system::SystemParam, prelude::*};
use ochre_core::{Flow, Mode};
use ochre_files::{GameAssets, LevelRef, LoadError};
use ochre_level::{Registry, inspect};
use ochre_records::{Record, Records};
use ochre_runner::first_level;
use ochre_tiled::Map;

use crate::kit::Previews;

#[derive(Resource)]
pub struct Catalogue {
    folder: PathBuf,
    /// The rest is forgotten at the title, so that new and edited files show.
    by_mode: BTreeMap<Mode, Vec<LevelRef>>,
    custom: Option<Vec<LevelRef>>,
    campaigns: Option<Vec<ModCampaign>>,
    cards: BTreeMap<LevelRef, Result<LevelCard, LoadError>>,
}

/// A mod's own run of levels.
#[derive(Clone, PartialEq)]
pub(super) struct ModCampaign {
    pub name: String,
    pub id: String,
    pub first: LevelRef,
}

/// What the menus show of a level.
#[derive(Clone)]
pub(super) struct LevelCard {
    pub map: Arc<Map>,
    pub record: Record,
    /// Its [`Level::modes`](ochre_level::Level::modes).
    pub modes: Vec<Mode>,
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
            by_mode: default(),
            custom: None,
            campaigns: None,
            cards: default(),
        }
    }
}

pub(super) fn forget(mut catalogue: ResMut<Catalogue>) {
    *catalogue = Catalogue::new(catalogue.folder.clone());
}

#[derive(SystemParam)]
pub(super) struct Levels<'w> {
    catalogue: ResMut<'w, Catalogue>,
    pub assets: Res<'w, GameAssets>,
    pub registry: Res<'w, Registry>,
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

    /// Those of the mods that are on.
    pub fn campaigns(&mut self) -> Vec<ModCampaign> {
        let list = || {
            let mut campaigns = Vec::from_iter(self.assets.mods.iter().filter_map(|it| {
                Some(ModCampaign {
                    name: ochre_core::printable(&it.manifest.name),
                    id: it.manifest.id(),
                    first: ochre_mods::campaign(it, &self.assets, &self.registry)?,
                })
            }));
            campaigns.sort_by(|one, other| one.id.cmp(&other.id));
            campaigns
        };
        self.catalogue.campaigns.get_or_insert_with(list).clone()
    }

    /// The levels that suit `mode`: its first, the other shipped ones, and the player's own.
    pub fn of(&mut self, mode: Mode) -> Vec<LevelRef> {
        if let Some(levels) = self.catalogue.by_mode.get(&mode) {
            return levels.clone();
        }
        let names = self.assets.levels();
        let mut levels: Vec<_> = names.iter().map(|name| LevelRef::shipped(name)).collect();
        let first = first_level(self.registry.mode(mode), Flow::Story);
        levels.sort_by_key(|level| level.path.stem() != first);
        levels.extend(self.custom());
        levels.retain(|level| {
            self.card(level)
                .is_ok_and(|card| card.modes.contains(&mode))
        });
        self.catalogue.by_mode.insert(mode, levels.clone());
        levels
    }

    pub fn card(&mut self, level: &LevelRef) -> Result<LevelCard, LoadError> {
        let read = || {
            let level = inspect(&self.assets, &self.registry, level)?.level;
            Ok(LevelCard {
                record: self
                    .records
                    .of(&level, &self.assets, &self.registry)
                    .unwrap_or_default(),
                modes: level.modes,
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
