//! The progress file.
//!
//! A save takes a lock, merges what is on disk, writes a new file and renames it over the old. So
//! a crash leaves the old progress or the new, and two running games keep each other's results.
//! A file that cannot be read is never written to; saves then go to the next of a few spare names.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use crate::{Record, Records};

const VERSION: u32 = 1;
const NAMES: [&str; 4] = [
    "progress.toml",
    "progress.2.toml",
    "progress.3.toml",
    "progress.4.toml",
];
const MAX_BYTES: u64 = 16 << 20;
/// Another game holds the lock only while it saves.
const LOCK_PATIENCE: Duration = Duration::from_secs(5);

/// Why progress could not be read or saved.
#[derive(Debug, thiserror::Error)]
pub enum ProgressError {
    /// This file cannot be read, for this reason.
    #[error("{0} is damaged, so it is kept as it is and new progress is saved beside it: {1}")]
    Damaged(PathBuf, String),
    /// This file has a later format, of this version.
    #[error(
        "{0} is from a newer Ochre (format {1}), so it is kept as it is and new progress is saved beside it"
    )]
    Newer(PathBuf, u32),
    /// Saving in this folder failed.
    #[error("progress cannot be saved in {0}: {1}")]
    Unsaved(PathBuf, io::Error),
}

#[derive(Deserialize)]
struct VersionOnly {
    version: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ProgressFile {
    version: u32,
    #[serde(default)]
    levels: BTreeMap<String, Record>,
}

pub(crate) struct ProgressStore {
    folder: PathBuf,
}

impl ProgressStore {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// The best of every file that can be read, and why the others cannot.
    pub fn load(&self) -> (Records, Vec<ProgressError>) {
        let mut records = Records::default();
        let problems = self
            .files()
            .filter_map(|file| merge_from(&file, &mut records).err())
            .collect();
        (records, problems)
    }

    /// Also adds to `records` whatever another game has saved.
    pub fn save(&self, records: &mut Records) -> Result<(), ProgressError> {
        self.try_save(records)
            .map_err(|cause| ProgressError::Unsaved(self.folder.clone(), cause))
    }

    fn try_save(&self, records: &mut Records) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let lock = File::create(self.folder.join("progress.lock"))?;
        let deadline = Instant::now() + LOCK_PATIENCE;
        while let Err(error) = lock.try_lock() {
            if Instant::now() > deadline {
                return Err(error.into());
            }
            std::thread::sleep(Duration::from_millis(2));
        }

        let file = self.files().find(|file| merge_from(file, records).is_ok());
        let file =
            file.ok_or_else(|| io::Error::other("every progress file there is unreadable"))?;
        let text = toml::to_string(&ProgressFile {
            version: VERSION,
            levels: records.0.clone(),
        })
        .map_err(io::Error::other)?;
        // One fixed name, which the lock guards, so that crashes leave no litter.
        let draft = self.folder.join("progress.new");
        let mut writer = File::create(&draft)?;
        writer.write_all(text.as_bytes())?;
        writer.sync_all()?;
        fs::rename(draft, file)
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        NAMES.iter().map(|name| self.folder.join(name))
    }
}

/// A missing file is an empty one.
fn merge_from(file: &Path, records: &mut Records) -> Result<(), ProgressError> {
    let damaged = |cause: &str| ProgressError::Damaged(file.into(), cause.into());
    let Ok(metadata) = fs::metadata(file) else {
        return Ok(());
    };
    if metadata.len() > MAX_BYTES {
        return Err(damaged("it is too large"));
    }
    let text = fs::read_to_string(file).map_err(|error| damaged(&error.to_string()))?;
    let VersionOnly { version } =
        toml::from_str(&text).map_err(|error| damaged(error.message()))?;
    if version > VERSION {
        return Err(ProgressError::Newer(file.into(), version));
    }
    let ProgressFile { levels, .. } =
        toml::from_str(&text).map_err(|error| damaged(error.message()))?;
    levels
        .into_iter()
        .for_each(|(key, record)| records.merge(key, record));
    Ok(())
}
