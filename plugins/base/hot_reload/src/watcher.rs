//! Which files each load read, and how it went.

use std::{collections::BTreeMap, path::PathBuf};

use bevy_ecs::resource::Resource;
use ochre_files::{GameAssets, LoadError};

use crate::{AssetFile, file::Stamps};

/// Every watched file and every load error, by the name of the load that it belongs to.
///
/// ```
/// use ochre_files::GameAssets;
/// use ochre_hot_reload::FileWatcher;
///
/// let folder = tempfile::tempdir()?;
/// let assets = GameAssets { folder: Some(folder.path().into()), ..Default::default() };
/// let mut watcher = FileWatcher::default();
/// assert_eq!(watcher.load(&assets, "lives.ron", |file| file.ron::<u8>()), None);
///
/// std::fs::write(folder.path().join("lives.ron"), "3")?;
/// watcher.poll();
/// assert!(!watcher.is_current("lives.ron"));
/// assert_eq!(watcher.load(&assets, "lives.ron", |file| file.ron::<u8>()), Some(3));
/// # std::io::Result::Ok(())
/// ```
#[derive(Resource, Default)]
pub struct FileWatcher(BTreeMap<String, LoadRecord>);

#[derive(Default)]
struct LoadRecord {
    files: Stamps,
    error: Option<LoadError>,
    /// Whether replacing the [`GameAssets`] makes it out of date.
    follows_assets: bool,
}

impl FileWatcher {
    /// Reads and decodes a file of the assets, and watches it under its path. Gives none if it is
    /// missing, which is no error, or broken, which is listed among the [`errors`](Self::errors).
    pub fn load<T>(
        &mut self,
        assets: &GameAssets,
        path: &str,
        decode: impl FnOnce(&mut AssetFile) -> Result<T, LoadError>,
    ) -> Option<T> {
        let on_disk = assets.on_disk(path);
        let record = self.0.entry(path.into()).or_default();
        record.follows_assets = true;
        record.files = Stamps::default();
        record.files.add(&on_disk);
        let outcome = match AssetFile::open(assets, path) {
            Ok(mut file) => {
                let decoded = decode(&mut file);
                record.files.append(file.dependencies);
                decoded.map(Some)
            }
            Err(error) if error.file != path || on_disk.iter().any(|file| file.exists()) => {
                Err(error)
            }
            Err(_) => Ok(None),
        };
        self.report(path, outcome)?
    }

    /// Adds files to a load that reads them by itself. Call it before reading. They need not exist.
    pub fn watch(&mut self, name: &str, files: impl IntoIterator<Item: Into<PathBuf>>) {
        self.0.entry(name.into()).or_default().files.add(files);
    }

    /// Records how such a load went. A new error is logged, and success clears the last one.
    pub fn report<T>(&mut self, name: &str, outcome: Result<T, LoadError>) -> Option<T> {
        let last = &mut self.0.entry(name.into()).or_default().error;
        if let Err(error) = &outcome
            && last.as_ref() != Some(error)
        {
            tracing::warn!("{error}");
        }
        *last = outcome.as_ref().err().cloned();
        outcome.ok()
    }

    /// Drops a load's files and its error.
    pub fn forget(&mut self, name: &str) {
        self.0.remove(name);
    }

    /// Forgets each load that has a file which was written, made or removed.
    pub fn poll(&mut self) {
        self.0.retain(|_, record| !record.files.have_changed());
    }

    pub(crate) fn forget_assets(&mut self) {
        self.0.retain(|_, record| !record.follows_assets);
    }

    /// Whether it has been loaded, well or not, and no poll has since found its files changed.
    pub fn is_current(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Why a load failed, if it did.
    pub fn error(&self, name: &str) -> Option<&LoadError> {
        self.0.get(name)?.error.as_ref()
    }

    /// All that is broken at the moment, for the screen to show.
    pub fn errors(&self) -> impl Iterator<Item = &LoadError> {
        self.0.values().filter_map(|record| record.error.as_ref())
    }
}
