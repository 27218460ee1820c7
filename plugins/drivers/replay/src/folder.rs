//! The player's replays on disk: automatic ones within a budget, and kept ones for ever.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use ochre_records::BestRun;

use crate::{Header, ReplayError, Summary};

/// The bytes that automatic replays may take, not counting those that hold a record.
pub const AUTOMATIC_BUDGET: u64 = 256 << 20;
/// The longest name that a replay may be given.
pub const MAX_NAME_CHARACTERS: usize = 60;

const EXTENSION: &str = "ochre";

/// Kept replays are in its folder, and automatic ones in a folder within that.
#[derive(Resource, Clone, Debug)]
pub struct ReplayFolder {
    folder: PathBuf,
    /// The bytes that automatic replays may take: [`AUTOMATIC_BUDGET`] at first.
    pub budget: u64,
}

/// One file of a [`ReplayFolder`], readable or not.
#[derive(Debug)]
pub struct ReplayEntry {
    /// Absolute, and in the folder of kept replays or that of automatic ones.
    pub path: PathBuf,
    /// The file's name, without its extension.
    pub name: String,
    /// It is not an automatic one, so it is never deleted to make room.
    pub kept: bool,
    /// It holds the best run of some level.
    pub holds_record: bool,
    /// What is in it, or why it cannot be read.
    pub summary: Result<Summary, ReplayError>,
}

impl ReplayFolder {
    /// `folder` need not exist yet. It is made absolute.
    pub fn new(folder: PathBuf) -> Self {
        let folder = std::path::absolute(&folder).unwrap_or(folder);
        Self {
            folder,
            budget: AUTOMATIC_BUDGET,
        }
    }

    /// Where kept replays are.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Where automatic replays are.
    pub fn automatic(&self) -> PathBuf {
        self.folder.join("automatic")
    }

    /// The newest first.
    pub fn list(&self) -> Vec<ReplayEntry> {
        let records = BestRun::holders(&self.folder);
        let entry = |(path, _): (PathBuf, _)| ReplayEntry {
            name: path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            kept: path.parent() == Some(&self.folder),
            holds_record: records.contains(&path),
            summary: Summary::read(&path),
            path,
        };
        newest_first(&[&self.folder, &self.automatic()])
            .into_iter()
            .map(entry)
            .collect()
    }

    /// Names a replay, which takes it out of the budget. Returns where it now is.
    pub fn keep(&self, path: &Path, name: &str) -> Result<PathBuf, ReplayError> {
        let name = name.trim();
        if !(1..=MAX_NAME_CHARACTERS).contains(&name.chars().count())
            || !name.chars().all(suits_a_file)
        {
            return Err(ReplayError::BadName);
        }
        let kept = self.folder.join(format!("{name}.{EXTENSION}"));
        if kept != path {
            if kept.exists() {
                return Err(ReplayError::NameTaken);
            }
            fs::rename(path, &kept)?;
            BestRun::follow(&self.folder, path, &kept)?;
        }
        Ok(kept)
    }

    /// Makes room, and creates the file for an automatic replay.
    pub(crate) fn create(&self, header: &Header) -> Result<(PathBuf, File), ReplayError> {
        let folder = self.automatic();
        fs::create_dir_all(&folder)?;
        self.prune(&folder);
        let level: String = header
            .level
            .chars()
            .filter(|letter| suits_a_file(*letter))
            .take(30)
            .collect();
        let stem = format!("{} {level}", header.date().replace(':', "-"));
        // Two copies of the game may start a match in the same second.
        let names = [stem.clone()]
            .into_iter()
            .chain((2..).map(|copy| format!("{stem} {copy}")));
        for path in names.map(|name| folder.join(format!("{name}.{EXTENSION}"))) {
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                file => return Ok((path, file?)),
            }
        }
        unreachable!("the names never run out")
    }

    fn prune(&self, folder: &Path) {
        let records = BestRun::holders(&self.folder);
        let mut used = 0;
        for (path, bytes) in newest_first(&[folder])
            .into_iter()
            .filter(|(path, _)| !records.contains(path))
        {
            // The latest stays whatever its size: it may be another copy's match, still running.
            let over = used > 0 && used + bytes > self.budget;
            used += bytes;
            if over && let Err(error) = fs::remove_file(&path) {
                warn!("{}: cannot remove it: {error}", path.display());
            }
        }
    }
}

fn suits_a_file(character: char) -> bool {
    character.is_alphanumeric() || " -_".contains(character)
}

/// The replays in `folders`, with their sizes.
fn newest_first(folders: &[&Path]) -> Vec<(PathBuf, u64)> {
    let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
    let mut files: Vec<_> = entries
        .filter(|entry| {
            entry
                .path()
                .extension()
                .is_some_and(|found| found == EXTENSION)
        })
        .filter_map(|entry| Some((entry.metadata().ok()?, entry.path())))
        .map(|(metadata, path)| (metadata.modified().ok(), path, metadata.len()))
        .collect();
    files.sort();
    files
        .into_iter()
        .rev()
        .map(|(_, path, bytes)| (path, bytes))
        .collect()
}
