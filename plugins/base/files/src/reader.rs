//! Reads the files of a match and remembers them, so that others can load the same content.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use crate::{
    AssetPath, GameAssets, LoadError, layer::Layer, mod_files::names_in, path::is_absolute,
};

const OUTSIDE: &str = "/outside/";

/// No larger file is read from disk.
pub const MAX_FILE_BYTES: u64 = 128 << 20;

/// A file's contents, cheap to clone.
pub type Bytes = Arc<[u8]>;

/// The files that some content was read from, and no others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bundle {
    /// The levels that were asked for. A match starts on the first.
    pub levels: Vec<AssetPath>,
    /// The contents of every level, tileset, picture and tuning file that was read.
    pub files: BTreeMap<AssetPath, Bytes>,
}

/// Where a [`FileReader`] looks.
#[derive(Clone, Copy)]
pub enum FileSource<'a> {
    /// This machine's assets and disk.
    Machine {
        /// Where an [`AssetPath::Game`] is found.
        assets: &'a GameAssets,
        /// What an [`AssetPath::Custom`] is relative to; none for the working directory.
        folder: Option<&'a Path>,
    },
    /// Only the files that a host or a replay supplied.
    Bundle(&'a Bundle),
}

/// Reads each file once, and keeps what it read for a [`Bundle`].
pub struct FileReader<'a> {
    source: FileSource<'a>,
    /// The files read so far.
    pub read: BTreeMap<AssetPath, Bytes>,
    /// Every place on disk that was tried, whether or not a file was there.
    pub tried: BTreeSet<PathBuf>,
    /// The folders beyond the level's own that its files refer to. Their names may tell of their
    /// owner, so in a bundle each is `/outside/N`.
    pub outside: Vec<PathBuf>,
}

impl<'a> FileReader<'a> {
    /// A reader that has read nothing yet.
    pub fn new(source: FileSource<'a>) -> Self {
        Self {
            source,
            read: BTreeMap::new(),
            tried: BTreeSet::new(),
            outside: Vec::new(),
        }
    }

    /// A file's bytes, which are the same each time that it is asked for.
    pub fn read(&mut self, path: &AssetPath) -> Result<Bytes, LoadError> {
        if let Some(bytes) = self.read.get(path) {
            return Ok(bytes.clone());
        }
        let on_disk = self.on_disk(path);
        self.tried.extend(match (self.source, path) {
            (FileSource::Machine { assets, .. }, AssetPath::Game(path)) => assets.on_disk(path),
            _ => Vec::from_iter(on_disk.clone()),
        });
        let missing = || LoadError::new(path, "no such file");
        let bytes = match (self.source, path) {
            (FileSource::Bundle(bundle), _) => {
                bundle.files.get(path).cloned().ok_or_else(missing)?
            }
            (FileSource::Machine { assets, .. }, AssetPath::Game(path)) => assets.read(path)?,
            (_, AssetPath::Custom(_)) => read_file(&on_disk.ok_or_else(missing)?)?,
        };
        self.read.insert(path.clone(), bytes.clone());
        Ok(bytes)
    }

    /// A file's bytes. It does not join the bundle by being looked at.
    pub fn peek(&mut self, path: &AssetPath) -> Result<Bytes, LoadError> {
        let was_read = self.read.contains_key(path);
        let bytes = self.read(path);
        if !was_read {
            self.read.remove(path);
        }
        bytes
    }

    /// Where it looks.
    pub fn source(&self) -> FileSource<'a> {
        self.source
    }

    /// The id of the mod that adds a file to the game. Only the machine that has the mod knows.
    pub fn mod_that_adds(&self, path: &AssetPath) -> Option<String> {
        match (self.source, path) {
            (FileSource::Machine { assets, .. }, AssetPath::Game(path)) => {
                Some(assets.mod_that_adds(path)?.manifest.id())
            }
            _ => None,
        }
    }

    /// The Tiled project in the folder of the map at `map`, or in one of the two above that.
    pub fn project_of(&mut self, map: &AssetPath) -> Option<(AssetPath, Bytes)> {
        let FileSource::Machine { assets, .. } = self.source else {
            return None;
        };
        let find = |above: &str| {
            let beside = map.sibling(&format!("{above}map"));
            let names = match &beside {
                AssetPath::Game(path) if path.starts_with("../") => return None,
                AssetPath::Game(path) => assets
                    .owner(map.as_str())?
                    .list(path.rsplit_once('/').unwrap_or_default().0),
                AssetPath::Custom(_) => names_in(&self.on_disk(&beside)?.with_file_name(".")),
            };
            let name = names
                .into_iter()
                .filter(|name| name.ends_with(".tiled-project"))
                .min()?;
            Some(beside.sibling(&name))
        };
        let path = ["", "../", "../../"].into_iter().find_map(find)?;
        let bytes = self.peek(&path).ok()?;
        // Two mods may give their projects one name.
        Some(match map {
            AssetPath::Game(map) => (path.clone(), assets.owner(map)?.read(path.as_str())?.ok()?),
            AssetPath::Custom(_) => (path, bytes),
        })
    }

    /// An error in the file at `path`, named as its author knows it.
    pub fn error(&self, path: &AssetPath, cause: impl std::fmt::Display) -> LoadError {
        match (self.source, path, self.on_disk(path)) {
            (_, AssetPath::Custom(_), Some(file)) => LoadError::new(file.display(), cause),
            (FileSource::Machine { assets, .. }, AssetPath::Game(path), _) => {
                assets.error(path, cause)
            }
            _ => LoadError::new(path, cause),
        }
    }

    /// What to write in place of `reference`, in the file at `from`, if it leaves that file's
    /// top folder and so names folders of this machine. In a mod that is an error.
    pub fn anonymous(
        &mut self,
        from: &AssetPath,
        reference: &str,
    ) -> Result<Option<String>, LoadError> {
        let is_outside = from.as_str().starts_with(OUTSIDE);
        let leaves = from.sibling(reference).as_str().starts_with("../");
        let names_folders =
            is_absolute(reference) || leaves || is_outside && reference.contains("..");
        if names_folders
            && let (FileSource::Machine { assets, .. }, AssetPath::Game(path)) = (self.source, from)
            && assets.owner(path).is_some_and(Layer::is_mod)
        {
            return Err(self.error(
                from,
                format!("it refers to `{reference:.120}`, which is outside its mod"),
            ));
        }
        let is_named = names_folders && !reference.starts_with(OUTSIDE);
        Ok(is_named
            .then(|| self.name_outside(from, reference))
            .flatten())
    }

    fn name_outside(&mut self, from: &AssetPath, reference: &str) -> Option<String> {
        let file = self
            .on_disk(from)?
            .with_file_name("")
            .join(reference.replace('\\', "/"));
        let folder = file.parent()?;
        let folder = folder.canonicalize().unwrap_or(folder.into());
        let index = self
            .outside
            .iter()
            .position(|known| *known == folder)
            .unwrap_or_else(|| {
                self.outside.push(folder);
                self.outside.len() - 1
            });
        Some(format!("{OUTSIDE}{index}/{}", file.file_name()?.to_str()?))
    }

    /// Where the file at `path` is, or would be, on this machine, unless it is a mod's.
    pub fn on_disk(&self, path: &AssetPath) -> Option<PathBuf> {
        let FileSource::Machine { assets, folder } = self.source else {
            return None;
        };
        match path {
            AssetPath::Game(path) => Layer::Folder(assets.folder.as_ref()?).on_disk(path),
            AssetPath::Custom(path) => Some(ignoring_case(match path.strip_prefix(OUTSIDE) {
                Some(rest) => {
                    let (index, name) = rest.split_once('/')?;
                    self.outside.get(index.parse::<usize>().ok()?)?.join(name)
                }
                None => folder.unwrap_or(Path::new("")).join(path),
            })),
        }
    }
}

/// `file` or, if there is none, one whose name differs only by letter case, as on Windows.
pub(crate) fn ignoring_case(file: PathBuf) -> PathBuf {
    let lowered = |path: &Path| {
        path.file_name()
            .map(|name| name.to_string_lossy().to_lowercase())
    };
    if file.exists() {
        return file;
    }
    let entries = fs::read_dir(file.with_file_name("."))
        .into_iter()
        .flatten()
        .flatten();
    let others = entries.map(|entry| file.with_file_name(entry.file_name()));
    others
        .filter(|other| lowered(other) == lowered(&file))
        .min()
        .unwrap_or(file)
}

pub(crate) fn read_file(path: &Path) -> Result<Bytes, LoadError> {
    let error = |cause: String| LoadError::new(path.display(), cause);
    let metadata = fs::metadata(path).map_err(|cause| error(cause.to_string()))?;
    if !metadata.is_file() {
        return Err(error("it is not a file".into()));
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(error(format!(
            "it is larger than {} MiB",
            MAX_FILE_BYTES >> 20
        )));
    }
    fs::read(path)
        .map(Bytes::from)
        .map_err(|cause| error(cause.to_string()))
}

/// A file's text, without any byte-order mark, and with `\n` however its lines end.
pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let text = str::from_utf8(bytes)
        .map_err(|_| "it is not UTF-8 text")?
        .trim_start_matches('\u{feff}');
    Ok(match text.contains('\r') {
        true => text.replace("\r\n", "\n").replace('\r', "\n").into(),
        false => text.into(),
    })
}
