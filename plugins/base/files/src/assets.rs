//! The game's assets on this machine: built into the program, or in a folder that overrides them.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy_ecs::resource::Resource;
use include_dir::Dir;

use crate::{
    AssetPath, Bytes, LoadError,
    error::suggestion,
    reader::{ignoring_case, read_file},
};

/// Finds a file in the overlay, then the folder, then the plugins, then what is built in.
#[derive(Resource, Clone, Debug, Default)]
pub struct GameAssets {
    /// The game's own files; none in a build that reads them all from the folder.
    pub built_in: Option<&'static Dir<'static>>,
    /// What plugins from outside have built in. A later one's files replace an earlier one's.
    pub plugins: Vec<&'static Dir<'static>>,
    /// Files here replace the built-in ones of the same name.
    pub folder: Option<PathBuf>,
    /// Files that replace both, by their paths: the custom art of a replay being shown.
    pub overlay: Arc<BTreeMap<String, Bytes>>,
}

/// A level as a player names it: a shipped one, or a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LevelRef {
    /// Its Tiled file, within the assets or within `folder`.
    pub path: AssetPath,
    /// The folder of a level given by path.
    pub folder: Option<PathBuf>,
}

impl LevelRef {
    /// The level of that name among the game's assets.
    pub fn shipped(name: &str) -> Self {
        Self {
            path: AssetPath::shipped_level(name),
            folder: None,
        }
    }
}

impl GameAssets {
    /// Reads a file by its path within the assets, such as `sprites/player.png`.
    pub fn read(&self, path: &str) -> Result<Bytes, LoadError> {
        if let Some(bytes) = self.overlay.get(path) {
            return Ok(bytes.clone());
        }
        if let Some(file) = self.on_disk(path).filter(|file| file.exists()) {
            return read_file(&file);
        }
        let file = self
            .built_ins()
            .rev()
            .find_map(|folder| folder.get_file(path));
        file.map(|file| file.contents().into())
            .ok_or_else(|| LoadError::new(path, "no such file"))
    }

    /// Adds a plugin's built-in files, unless they are here already.
    pub fn add_plugin_folder(&mut self, folder: &'static Dir<'static>) {
        if !self
            .plugins
            .iter()
            .any(|known| std::ptr::eq(*known, folder))
        {
            self.plugins.push(folder);
        }
    }

    fn built_ins(&self) -> impl DoubleEndedIterator<Item = &'static Dir<'static>> {
        self.built_in
            .into_iter()
            .chain(self.plugins.iter().copied())
    }

    /// Where that file is, or would be, in the folder.
    pub fn on_disk(&self, path: &str) -> Option<PathBuf> {
        self.folder
            .as_ref()
            .map(|folder| ignoring_case(folder.join(path)))
    }

    /// The assets of the game and its plugins, without anything that replaces them.
    pub fn shipped(&self) -> GameAssets {
        GameAssets {
            built_in: self.built_in,
            plugins: self.plugins.clone(),
            folder: if self.built_in.is_some() {
                None
            } else {
                self.folder.clone()
            },
            ..GameAssets::default()
        }
    }

    /// A file's bytes, unless it is missing or every copy of the game has it just so.
    pub fn custom(&self, path: &str) -> Option<Bytes> {
        let bytes = self.read(path).ok()?;
        let everywhere = GameAssets {
            plugins: Vec::new(),
            ..self.shipped()
        };
        (everywhere.read(path).ok().as_ref() != Some(&bytes)).then_some(bytes)
    }

    /// The names of the files in one of the assets' folders, in order.
    pub fn list(&self, folder: &str) -> BTreeSet<String> {
        let built_in = self.built_ins().filter_map(|assets| assets.get_dir(folder));
        let built_in = built_in
            .flat_map(Dir::files)
            .map(|file| file.path().to_owned());
        let entries = self
            .on_disk(folder)
            .and_then(|folder| fs::read_dir(folder).ok());
        let on_disk = entries
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let overlaid = self.overlay.keys().map(PathBuf::from);
        built_in
            .chain(on_disk)
            .chain(overlaid.filter(|path| path.parent() == Some(Path::new(folder))))
            .filter_map(|path| Some(path.file_name()?.to_str()?.into()))
            .collect()
    }

    /// The names of the shipped levels, in order.
    pub fn levels(&self) -> Vec<String> {
        let files: BTreeSet<_> = self
            .list("levels")
            .iter()
            .map(|file| file.to_lowercase())
            .collect();
        files
            .iter()
            .filter_map(|file| Some(file.strip_suffix(".tmx")?.into()))
            .collect()
    }

    /// Finds the level that `text` names, or is the path of.
    pub fn find_level(&self, text: &str) -> Result<LevelRef, LoadError> {
        let file = Path::new(text);
        let levels = self.levels();
        if levels.contains(&text.to_lowercase()) {
            return Ok(LevelRef::shipped(text));
        }
        match file.file_name().and_then(|name| name.to_str()) {
            Some(name) if file.is_file() || file.extension().is_some() => Ok(LevelRef {
                path: AssetPath::Custom(name.into()),
                folder: file.parent().map(Path::to_owned),
            }),
            _ => {
                let nearest = suggestion(text, levels.iter().map(String::as_str));
                Err(LoadError::new(
                    text,
                    format!("no such level or file{nearest}"),
                ))
            }
        }
    }
}
