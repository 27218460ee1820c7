//! Keeps what has been decoded.

use std::hash::Hash;

use bevy_platform::collections::HashMap;
use ochre_files::{GameAssets, LoadError};

use crate::{AssetFile, FileWatcher};

/// The last good version of each file of one kind, read when it is first asked for.
pub struct HotCache<K, T> {
    path: fn(&K) -> Option<String>,
    values: HashMap<K, Option<T>>,
}

impl<K: Eq + Hash, T> HotCache<K, T> {
    /// `path` gives a key's file within the assets, or none if no file could have that name.
    pub fn new(path: fn(&K) -> Option<String>) -> Self {
        let values = HashMap::new();
        Self { path, values }
    }

    /// Gives none if the file is missing, or has never been readable.
    pub fn get(
        &mut self,
        key: K,
        watcher: &mut FileWatcher,
        assets: &GameAssets,
        decode: impl FnOnce(&mut AssetFile) -> Result<T, LoadError>,
    ) -> Option<&T> {
        let load = |key: &K| watcher.load(assets, &(self.path)(key)?, decode);
        self.values.entry(key).or_insert_with_key(load).as_ref()
    }

    /// Forgets every version.
    pub fn clear(&mut self) {
        self.values.clear();
    }

    /// Loads again each file that is no longer current.
    pub fn reload(
        &mut self,
        watcher: &mut FileWatcher,
        assets: &GameAssets,
        mut decode: impl FnMut(&mut AssetFile) -> Result<T, LoadError>,
    ) {
        for (key, value) in &mut self.values {
            if let Some(path) = (self.path)(key)
                && !watcher.is_current(&path)
                && let Some(fresh) = watcher.load(assets, &path, &mut decode)
            {
                *value = Some(fresh);
            }
        }
    }
}
