//! One of the places that assets come from.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use include_dir::Dir;

use crate::{
    Bytes, LoadError, Mod,
    mod_files::{folder_prefix, names_in},
    reader::{ignoring_case, read_file},
};

#[derive(Clone, Copy)]
pub(crate) enum Layer<'a> {
    BuiltIn(&'static Dir<'static>),
    Folder(&'a Path),
    Mod(&'a Mod),
    Overlay(&'a BTreeMap<String, Bytes>),
}

impl Layer<'_> {
    /// None if it has no such file.
    pub fn read(self, path: &str) -> Option<Result<Bytes, LoadError>> {
        match self {
            Layer::BuiltIn(folder) => Some(Ok(folder.get_file(path)?.contents().into())),
            Layer::Folder(_) => {
                (self.on_disk(path).filter(|file| file.exists())).map(|file| read_file(&file))
            }
            Layer::Mod(it) => it.read(path),
            Layer::Overlay(files) => files.get(path).cloned().map(Ok),
        }
    }

    /// Where the file is, or would be, if this layer is a folder.
    pub fn on_disk(self, path: &str) -> Option<PathBuf> {
        let folder = match self {
            Layer::Folder(folder) => folder,
            Layer::Mod(it) => it.folder()?,
            Layer::BuiltIn(_) | Layer::Overlay(_) => return None,
        };
        Some(ignoring_case(folder.join(path)))
    }

    pub fn list(self, folder: &str) -> Vec<String> {
        match self {
            Layer::BuiltIn(assets) => (assets.get_dir(folder).into_iter().flat_map(Dir::files))
                .filter_map(|file| Some(file.path().file_name()?.to_str()?.into()))
                .collect(),
            Layer::Folder(_) => self
                .on_disk(folder)
                .map_or(Vec::new(), |folder| names_in(&folder)),
            Layer::Mod(it) => it.list(folder),
            Layer::Overlay(files) => (files.keys())
                .filter_map(|path| path.strip_prefix(&folder_prefix(folder)))
                .filter(|name| !name.contains('/'))
                .map(Into::into)
                .collect(),
        }
    }

    /// A file as its author knows it.
    pub fn label(self, path: &str) -> String {
        match self {
            Layer::Mod(it) => it.label(path),
            _ => path.into(),
        }
    }

    pub fn is_mod(self) -> bool {
        matches!(self, Layer::Mod(_))
    }
}
