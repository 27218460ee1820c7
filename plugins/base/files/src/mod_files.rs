//! The files of a mod, in a folder or a zip. A zip is read where it is and never unpacked, so none
//! of its names is ever opened on a disk.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{BufReader, Read},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use zip::ZipArchive;

use crate::{
    Bytes, LoadError, MAX_FILE_BYTES, ModManifest,
    path::is_absolute,
    reader::{ignoring_case, read_file},
};

/// The most that a mod holds, unpacked.
pub const MAX_MOD_BYTES: u64 = 256 << 20;
/// The most files and folders in a mod.
pub const MAX_MOD_FILES: usize = 10_000;
const MAX_DEPTH: usize = 16;

/// Files that are laid over the game's assets. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Mod {
    /// What it says of itself.
    pub manifest: Arc<ModManifest>,
    files: Arc<ModFiles>,
}

#[derive(Debug)]
struct ModFiles {
    path: PathBuf,
    /// None for a folder.
    zip: Option<Zip>,
}

#[derive(Debug)]
struct Zip {
    archive: Mutex<ZipArchive<BufReader<File>>>,
    /// Each file's path in the mod and its index in the archive, by that path in lower case.
    entries: BTreeMap<String, (String, usize)>,
}

impl Mod {
    /// Opens a folder or a zip that has a `mod.toml`, or the folder of a `mod.toml`.
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        let error = |cause: String| LoadError::new(path.display(), cause);
        let mut path = path
            .canonicalize()
            .map_err(|cause| error(cause.to_string()))?;
        if path.ends_with(ModManifest::FILE) {
            path.pop();
        }
        let zip = (!path.is_dir()).then(|| Zip::open(&path));
        let zip = zip.transpose().map_err(error)?;
        let files = ModFiles { path, zip };
        let missing = || {
            error(format!(
                "it is not a mod, as it has no {}",
                ModManifest::FILE
            ))
        };
        let bytes = files.read(ModManifest::FILE).ok_or_else(missing)??;
        let manifest = ModManifest::parse(&bytes)
            .map_err(|cause| LoadError::new(files.label(ModManifest::FILE), cause))?;
        Ok(Self {
            manifest: manifest.into(),
            files: files.into(),
        })
    }

    /// Its folder or its zip.
    pub fn path(&self) -> &Path {
        &self.files.path
    }

    /// Its folder, unless it is a zip.
    pub fn folder(&self) -> Option<&Path> {
        self.files.zip.is_none().then(|| self.path())
    }

    /// A file's bytes, by its path within the mod. None if the mod has no such file.
    pub fn read(&self, path: &str) -> Option<Result<Bytes, LoadError>> {
        self.files.read(path)
    }

    /// A file of the mod, as its author knows it.
    pub fn label(&self, path: &str) -> String {
        self.files.label(path)
    }

    /// The names of the files and folders in one of its folders, except hidden ones.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let Some(zip) = &self.files.zip else {
            let names = names_in(&self.path().join(folder)).into_iter();
            return names.filter(|name| !is_litter(name)).collect();
        };
        let prefix = folder_prefix(&folder.to_lowercase());
        let below = zip.entries.range(prefix.clone()..);
        let below = below.take_while(|(key, _)| key.starts_with(&prefix));
        let depth = prefix.matches('/').count();
        let mut names = Vec::from_iter(
            below.filter_map(|(_, (path, _))| Some(path.split('/').nth(depth)?.to_owned())),
        );
        names.dedup();
        names
    }

    /// The path of every file in it.
    pub fn files(&self) -> Result<Vec<String>, LoadError> {
        if let Some(zip) = &self.files.zip {
            return Ok(zip.entries.values().map(|(path, _)| path.clone()).collect());
        }
        let (mut files, mut waiting, mut count) = (Vec::new(), self.list(""), 0);
        while let Some(path) = waiting.pop() {
            count += 1;
            check_extent(count, &path)
                .map_err(|cause| LoadError::new(self.path().display(), cause))?;
            match fs::symlink_metadata(self.path().join(&path)) {
                Ok(about) if about.is_dir() => {
                    waiting.extend(self.list(&path).iter().map(|name| format!("{path}/{name}")))
                }
                _ => files.push(path),
            }
        }
        files.sort();
        Ok(files)
    }
}

impl ModFiles {
    fn label(&self, path: &str) -> String {
        self.path.join(path).display().to_string()
    }

    fn read(&self, path: &str) -> Option<Result<Bytes, LoadError>> {
        let error = |cause: String| LoadError::new(self.label(path), cause);
        if let Some(zip) = &self.zip {
            let (_, index) = zip.entries.get(&path.to_lowercase())?;
            return Some(zip.read(*index).map_err(error));
        }
        // Hosting sends a mod's files to others, so a link must not bring in anything else.
        let file = ignoring_case(self.path.join(path)).canonicalize().ok()?;
        match file.starts_with(&self.path) {
            true => Some(read_file(&file)),
            false => {
                (!path.starts_with("../")).then(|| Err(error("it links to outside the mod".into())))
            }
        }
    }
}

impl Zip {
    fn open(path: &Path) -> Result<Self, String> {
        let too_large = || format!("it holds more than {} MiB", MAX_MOD_BYTES >> 20);
        let about = fs::metadata(path).map_err(|cause| cause.to_string())?;
        if !about.is_file() || about.len() > MAX_MOD_BYTES {
            return Err(if about.is_file() {
                too_large()
            } else {
                "it is not a file".into()
            });
        }
        let file = File::open(path).map_err(|cause| cause.to_string())?;
        let damaged = |cause| format!("it is not a zip, or is damaged: {cause}");
        let mut archive = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
        check_extent(archive.len(), "")?;
        let (mut files, mut size) = (Vec::new(), 0_u64);
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(damaged)?;
            let name = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
            let name = name.trim_start_matches("./");
            if is_absolute(name) || name.split('/').any(|part| part == "..") || entry.is_symlink() {
                return Err(format!("its `{name:.80}` leads outside the mod"));
            }
            check_extent(0, name)?;
            size = size.saturating_add(entry.size());
            if !name.is_empty() && !name.ends_with('/') && !name.split('/').any(is_litter) {
                files.push((name.to_owned(), index));
            }
        }
        if size > MAX_MOD_BYTES {
            return Err(too_large());
        }
        // Zipping a folder puts everything under that folder's name.
        let is_manifest = |name: &&str| {
            name.rsplit('/')
                .next()
                .is_some_and(|name| name.eq_ignore_ascii_case(ModManifest::FILE))
        };
        let manifests = files
            .iter()
            .map(|(name, _)| name.as_str())
            .filter(is_manifest);
        let top = manifests.min_by_key(|name| name.len());
        let top = top.map_or("", |name| &name[..name.len() - ModManifest::FILE.len()]);
        let within = |(name, index): &(String, usize)| {
            let path = name.strip_prefix(top)?;
            Some((path.to_lowercase(), (path.to_owned(), *index)))
        };
        Ok(Self {
            entries: files.iter().filter_map(within).collect(),
            archive: Mutex::new(archive),
        })
    }

    fn read(&self, index: usize) -> Result<Bytes, String> {
        let unreadable = |cause: &dyn std::error::Error| format!("it cannot be unpacked: {cause}");
        let mut archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = archive
            .by_index(index)
            .map_err(|cause| unreadable(&cause))?;
        let size = entry.size();
        if size > MAX_FILE_BYTES {
            return Err(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20));
        }
        let mut bytes = Vec::new();
        (entry.take(size + 1).read_to_end(&mut bytes)).map_err(|cause| unreadable(&cause))?;
        match bytes.len() as u64 == size {
            true => Ok(bytes.into()),
            false => Err("it is not as large as the zip says".into()),
        }
    }
}

fn check_extent(count: usize, path: &str) -> Result<(), String> {
    if count > MAX_MOD_FILES {
        Err(format!("it holds more than {MAX_MOD_FILES} files"))
    } else if path.matches('/').count() > MAX_DEPTH {
        Err(format!("its folders nest deeper than {MAX_DEPTH}"))
    } else {
        Ok(())
    }
}

/// What systems and editors leave beside the files that people make.
fn is_litter(name: &str) -> bool {
    name.starts_with('.')
        || ["__macosx", "thumbs.db", "desktop.ini"].contains(&&*name.to_lowercase())
}

/// What the paths of the files in `folder` begin with.
pub(crate) fn folder_prefix(folder: &str) -> String {
    if folder.is_empty() {
        String::new()
    } else {
        format!("{folder}/")
    }
}

pub(crate) fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect()
}
