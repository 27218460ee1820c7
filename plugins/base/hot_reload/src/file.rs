//! What a decoder is given.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use ochre_files::{Bytes, GameAssets, LoadError, parse_ron};
use serde::de::DeserializeOwned;

/// Files as they were just before they were read, so that no save is missed. They go by path, which
/// shows a save by rename and a file that appears later as well as a save in place.
#[derive(Default)]
pub(crate) struct Stamps(BTreeMap<PathBuf, Option<(SystemTime, u64)>>);

impl Stamps {
    pub fn add(&mut self, files: impl IntoIterator<Item: Into<PathBuf>>) {
        for file in files {
            self.0
                .entry(file.into())
                .or_insert_with_key(|file| stamp(file));
        }
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn have_changed(&self) -> bool {
        self.0.iter().any(|(file, known)| stamp(file) != *known)
    }
}

fn stamp(file: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(file).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// A file of the assets, read and ready to be decoded.
pub struct AssetFile<'a> {
    /// Its path within the assets, such as `sprites/player.ron`.
    pub path: &'a str,
    /// All that it holds.
    pub bytes: Bytes,
    assets: &'a GameAssets,
    pub(crate) dependencies: Stamps,
}

impl<'a> AssetFile<'a> {
    /// Reads it once. [`FileWatcher::load`](crate::FileWatcher::load) also watches it.
    pub fn open(assets: &'a GameAssets, path: &'a str) -> Result<Self, LoadError> {
        Ok(Self {
            path,
            bytes: assets.read(path)?,
            assets,
            dependencies: Stamps::default(),
        })
    }

    /// Reads another file that this one needs. Saving either then loads this one again.
    pub fn dependency(&mut self, path: &str) -> Result<Bytes, LoadError> {
        self.dependencies.add(self.assets.on_disk(path));
        self.assets.read(path)
    }

    /// Decodes it as RON.
    pub fn ron<T: DeserializeOwned>(&self) -> Result<T, LoadError> {
        parse_ron(&self.bytes).map_err(|cause| self.error(cause))
    }

    /// An error in it, put down to the mod that it came from, if any.
    pub fn error(&self, cause: impl std::fmt::Display) -> LoadError {
        self.assets.error(self.path, cause)
    }
}
