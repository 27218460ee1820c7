//! This machine's best on each level, and the names that those are saved under.

use std::{collections::BTreeMap, hash::Hasher};

use bevy_ecs::prelude::*;
use ochre_core::{LevelId, StableHasher};
use ochre_files::{AssetPath, GameAssets, LevelRef};
use ochre_level::{Content, Level, Registry, inspect};
use ochre_physics::Tile;
use ochre_tiled::Map;

use crate::Record;

/// This machine's progress, by [`record_key`]. It stays empty unless something loads it.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Records(pub BTreeMap<String, Record>);

impl Records {
    /// Keeps the better of each figure.
    pub fn merge(&mut self, key: String, record: Record) {
        let best = self.0.entry(key).or_default();
        *best = best.merged(record);
    }

    /// The best on `level`. A changed copy of a shipped level starts from that level's record, so
    /// that the gates which were open stay so.
    pub fn of(&self, level: &Level, assets: &GameAssets, registry: &Registry) -> Option<Record> {
        if let Some(key) = mod_key(&level.map) {
            return self.0.get(&key).copied();
        }
        let named = match level.map.path {
            AssetPath::Game(_) => self.0.get(level.map.name()),
            AssetPath::Custom(_) => None,
        };
        let key = custom_key(&level.map);
        let is_own = self.0.contains_key(&key) && record_key(level, assets, registry) == key;
        let own = if is_own { self.0.get(&key) } else { None };
        named.into_iter().chain(own).copied().reduce(Record::merged)
    }

    /// The best on each of a match's levels.
    pub fn for_match(&self, content: &Content, assets: &GameAssets) -> BTreeMap<LevelId, Record> {
        content
            .levels()
            .filter_map(|(id, level)| Some((id, self.of(level, assets, content.registry())?)))
            .collect()
    }
}

/// What a level's records are saved under.
///
/// A shipped level's name is kept for that level as this machine's game ships it, under the shipped
/// tuning and rules. A mod's own level goes under the mod's name. Other levels may share a name, so
/// their walls tell them apart.
pub fn record_key(level: &Level, assets: &GameAssets, registry: &Registry) -> String {
    if let Some(key) = mod_key(&level.map) {
        return key;
    }
    let name = level.map.name();
    let is_changed = || {
        let shipped = LevelRef::shipped(name);
        inspect(&assets.shipped(), registry, &shipped)
            .is_ok_and(|shipped| shipped.level.fingerprint != level.fingerprint)
    };
    match level.map.path {
        AssetPath::Game(_) if !registry.has_plugins() && !is_changed() => name.into(),
        _ => custom_key(&level.map),
    }
}

fn mod_key(map: &Map) -> Option<String> {
    Some(format!("{}/{}", map.mod_id.as_ref()?, map.name()))
}

/// Progress files hold these, so the bytes that are hashed must never change.
fn custom_key(map: &Map) -> String {
    let terrain = &map.terrain;
    let mut hasher = StableHasher::default();
    let (columns, rows, tile) = (terrain.columns(), terrain.rows(), terrain.tile_size());
    for number in [
        columns,
        rows,
        tile.x.to_bits(),
        tile.y.to_bits(),
        columns * rows,
    ] {
        hasher.write_u32(number as u32);
    }
    for cell in terrain.bounds().cells(tile) {
        hasher.write_u8(match terrain.tile(cell) {
            Tile::Empty => 0,
            Tile::Wall | Tile::Shaped => 1,
            Tile::OneWay => 2,
            Tile::Ladder => 3,
        });
    }
    format!("{}#{:016x}", map.name(), hasher.finish())
}
