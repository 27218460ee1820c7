//! Reads the files of a match and remembers them, so that others can load the same content.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{AssetPath, Library, LoadError};

pub const MAX_FILE_BYTES: u64 = 128 << 20;

pub type Bytes = Arc<[u8]>;

/// The files that some content was read from, and no others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bundle {
    /// The levels that were asked for. A match starts on the first.
    pub levels: Vec<AssetPath>,
    pub files: BTreeMap<AssetPath, Bytes>,
}

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Machine {
        library: &'a Library,
        folder: Option<&'a Path>,
    },
    Bundle(&'a Bundle),
}

pub(crate) struct Files<'a> {
    source: Source<'a>,
    pub read: BTreeMap<AssetPath, Bytes>,
    /// Every place on disk that was tried, whether or not a file was there.
    pub tried: BTreeSet<PathBuf>,
}

impl<'a> Files<'a> {
    pub fn new(source: Source<'a>) -> Self {
        Self {
            source,
            read: BTreeMap::new(),
            tried: BTreeSet::new(),
        }
    }

    pub fn read(&mut self, path: &AssetPath) -> Result<Bytes, LoadError> {
        if let Some(bytes) = self.read.get(path) {
            return Ok(bytes.clone());
        }
        let on_disk = self.on_disk(path);
        self.tried.extend(on_disk.clone());
        let missing = || LoadError::new(path, "no such file");
        let bytes = match (self.source, path) {
            (Source::Bundle(bundle), _) => bundle.files.get(path).cloned().ok_or_else(missing)?,
            (Source::Machine { library, .. }, AssetPath::Game(path)) => library.read(path)?,
            (_, AssetPath::Custom(_)) => read_file(&on_disk.ok_or_else(missing)?)?,
        };
        self.read.insert(path.clone(), bytes.clone());
        Ok(bytes)
    }

    /// An error in the file at `path`, named as its author knows it.
    pub fn error(&self, path: &AssetPath, cause: impl std::fmt::Display) -> LoadError {
        match (path, self.on_disk(path)) {
            (AssetPath::Custom(_), Some(file)) => LoadError::new(file.display(), cause),
            _ => LoadError::new(path, cause),
        }
    }

    fn on_disk(&self, path: &AssetPath) -> Option<PathBuf> {
        let Source::Machine { library, folder } = self.source else {
            return None;
        };
        match path {
            AssetPath::Game(path) => library.on_disk(path),
            AssetPath::Custom(path) => Some(folder.unwrap_or(Path::new("")).join(path)),
        }
    }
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

/// A file's text, without any byte-order mark.
pub(crate) fn text(bytes: &[u8]) -> Result<&str, String> {
    let text = str::from_utf8(bytes).map_err(|_| "it is not UTF-8 text")?;
    Ok(text.trim_start_matches('\u{feff}'))
}

/// Reads a RON file, in which `Some` may be left out. The error gives the line and the cause.
pub fn parse_ron<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    ron::Options::default()
        .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
        .from_str(text(bytes)?)
        .map_err(|error| format!("line {}: {}", error.span.start.line, error.code))
}
