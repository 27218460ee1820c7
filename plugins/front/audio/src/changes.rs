//! Notices sound files that are saved while the game runs.

use std::collections::BTreeMap;

use bevy::prelude::*;
use ochre_files::GameAssets;
use ochre_hot_reload::Watch;

/// Each file has a watch of its own, so that one save decodes one file.
#[derive(Resource, Default)]
pub struct Changes(BTreeMap<String, Watch>);

impl Changes {
    /// The paths of the files that have been written, made or removed since the last call.
    pub fn poll(&mut self, assets: &GameAssets) -> Vec<String> {
        let mut changed: Vec<_> = self
            .0
            .extract_if(.., |_, watch| watch.has_changed())
            .map(|(path, _)| path)
            .collect();
        for folder in ["sounds", "music"] {
            for path in assets
                .list(folder)
                .iter()
                .map(|name| format!("{folder}/{name}"))
            {
                if let Some(file) = assets
                    .on_disk(&path)
                    .filter(|_| !self.0.contains_key(&path))
                {
                    self.0.entry(path.clone()).or_default().add(file);
                    changed.push(path);
                }
            }
        }
        changed.sort();
        changed.dedup();
        changed
    }
}
