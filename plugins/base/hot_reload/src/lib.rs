//! Notices files that are saved while the game runs, and lists those that are broken.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use bevy_ecs::resource::Resource;
use ochre_files::LoadError;

/// Files by their paths, so that saving by rename is seen as well as saving in place.
#[derive(Clone, Debug, Default)]
pub struct Watch(BTreeMap<PathBuf, Option<(SystemTime, u64)>>);

impl Watch {
    /// How often to ask [`Watch::has_changed`].
    pub const INTERVAL: Duration = Duration::from_millis(250);

    /// Add a file before reading it, so that no save is missed. It need not exist yet.
    pub fn add(&mut self, file: PathBuf) {
        self.0.entry(file).or_insert_with_key(|file| stamp(file));
    }

    /// Whether any file has been written, made or removed since it was added.
    pub fn has_changed(&self) -> bool {
        self.0.iter().any(|(file, known)| stamp(file) != *known)
    }
}

fn stamp(file: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(file).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// Why some files cannot be used at the moment, for the screen to show.
#[derive(Resource, Clone, Debug, Default)]
pub struct Faults(BTreeMap<String, LoadError>);

impl Faults {
    /// Records how loading `what` went. Success clears its last fault.
    pub fn report<T>(&mut self, what: &str, outcome: Result<T, LoadError>) -> Option<T> {
        match &outcome {
            Ok(_) => self.0.remove(what),
            Err(error) => self.0.insert(what.into(), error.clone()),
        };
        outcome.ok()
    }

    pub fn iter(&self) -> impl Iterator<Item = &LoadError> {
        self.0.values()
    }
}
