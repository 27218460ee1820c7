//! The game's assets on this machine: built into the program, and in the folder and the mods that
//! are laid over those.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Display,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy_ecs::resource::Resource;
use include_dir::Dir;

use crate::{
    AssetPath, Bytes, LoadError, Mod,
    error::suggestion,
    layer::Layer,
    merge::{Merged, Merging, Version},
    text,
};

/// Finds a file in the overlay, then the mods, the folder, the plugins and what is built in.
///
/// The files of tuning add to those beneath them, and so do a mod's effects, mix and text.
#[derive(Resource, Clone, Debug, Default)]
pub struct GameAssets {
    /// The game's own files; none in a build that reads them all from the folder.
    pub built_in: Option<&'static Dir<'static>>,
    /// What plugins from outside have built in. A later one's files replace an earlier one's.
    pub plugins: Vec<&'static Dir<'static>>,
    /// Files here replace the built-in ones of the same name.
    pub folder: Option<PathBuf>,
    /// The mods that are on. A later one wins.
    pub mods: Vec<Mod>,
    /// Files that replace all others, by their paths: the art and sound of a host or a replay.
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
        if let Some(merging) = Merging::of(path)
            && let versions @ [_, _, ..] = &self.versions(path)?[..]
        {
            return Ok(Merged::new(path, merging, versions)?
                .text
                .into_bytes()
                .into());
        }
        let found = self.layers().rev().find_map(|layer| layer.read(path));
        found.unwrap_or_else(|| Err(LoadError::new(path, "no such file")))
    }

    /// An error in what [`read`](Self::read) gave, put down to the file and the line that its author
    /// can mend.
    pub fn error(&self, path: &str, cause: impl Display) -> LoadError {
        let cause = cause.to_string();
        let trace = |merging| {
            let versions = self
                .versions(path)
                .ok()
                .filter(|versions| versions.len() > 1)?;
            Merged::new(path, merging, &versions)
                .ok()?
                .trace(&cause, &versions)
        };
        Merging::of(path).and_then(trace).unwrap_or_else(|| {
            let file = self
                .owner(path)
                .map_or(path.into(), |layer| layer.label(path));
            LoadError::new(file, &cause)
        })
    }

    /// From the bottom up.
    fn layers(&self) -> impl DoubleEndedIterator<Item = Layer<'_>> {
        let built_in = self.built_in.iter().chain(&self.plugins);
        (built_in.map(|folder| Layer::BuiltIn(folder)))
            .chain(self.folder.as_deref().map(Layer::Folder))
            .chain(self.mods.iter().map(Layer::Mod))
            .chain([Layer::Overlay(&self.overlay)])
    }

    /// The topmost layer that has a file.
    pub(crate) fn owner(&self, path: &str) -> Option<Layer<'_>> {
        self.layers().rev().find(|layer| layer.read(path).is_some())
    }

    /// Those of a file that count, from the bottom up.
    fn versions(&self, path: &str) -> Result<Vec<Version>, LoadError> {
        let mut versions: Vec<Version> = Vec::new();
        for layer in self.layers() {
            let Some(bytes) = layer.read(path).transpose()? else {
                continue;
            };
            let file = layer.label(path);
            let text = text(&bytes).map_err(|cause| LoadError::new(&file, cause))?;
            let adds = layer.is_mod() || path.starts_with("tuning/");
            if !adds || matches!(&versions[..], [only] if only.text == text) {
                versions.clear();
            }
            versions.push(Version {
                file,
                text: text.into(),
                is_mod: layer.is_mod(),
            });
        }
        Ok(versions)
    }

    /// The mod that a file comes from, if the game has no such file without mods.
    pub fn mod_that_adds(&self, path: &str) -> Option<&Mod> {
        let owner = self.mods.iter().rev().find(|it| it.read(path).is_some())?;
        let mut others = self.layers().filter(|layer| !layer.is_mod());
        others
            .all(|layer| layer.read(path).is_none())
            .then_some(owner)
    }

    /// Puts a mod over the others, in place of any of the same name.
    pub fn add_mod(&mut self, added: Mod) {
        self.mods
            .retain(|it| it.manifest.id() != added.manifest.id());
        self.mods.push(added);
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

    /// Each place where that file is, or could be, on disk.
    pub fn on_disk(&self, path: &str) -> Vec<PathBuf> {
        self.layers()
            .filter_map(|layer| layer.on_disk(path))
            .collect()
    }

    /// Whether anything lies over the files that every copy of the game has.
    pub fn is_customised(&self) -> bool {
        let has_folder = self.built_in.and(self.folder.as_ref()).is_some();
        has_folder || !(self.plugins.is_empty() && self.mods.is_empty() && self.overlay.is_empty())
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
        self.layers().flat_map(|layer| layer.list(folder)).collect()
    }

    /// The names of the levels of the game and its mods, in order.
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
        // A mod's level is the same level whether it is given by its name or by its path.
        if let Ok(file) = file.canonicalize()
            && let Some(within) = self
                .mods
                .iter()
                .find_map(|it| file.strip_prefix(it.folder()?).ok()?.to_str())
        {
            let path = AssetPath::Game(within.replace('\\', "/"));
            let usual = LevelRef::shipped(path.stem());
            let is_usual = usual.path.as_str() == path.as_str().to_lowercase();
            return Ok(if is_usual {
                usual
            } else {
                LevelRef { path, folder: None }
            });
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
