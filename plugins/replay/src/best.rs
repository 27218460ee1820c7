//! Which replay holds the best time on each level. Each level has a small file of its own, so two
//! copies of the game do not overwrite each other's.

use std::{
    collections::HashSet,
    fs,
    hash::Hasher,
    io,
    ops::Range,
    path::{Path, PathBuf},
};

use ochre_core::{Slot, StableHasher, Ticks};
use serde::{Deserialize, Serialize};

use crate::Shelf;

const FOLDER: &str = "best";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 16 << 10;

#[derive(Serialize, Deserialize)]
pub struct Best {
    version: u32,
    /// From the shelf's folder if it is in there, so that the folder can be moved.
    replay: PathBuf,
    time: Ticks,
    /// The positions of the run in the replay.
    pub run: Range<Ticks>,
    pub slot: Slot,
}

impl Best {
    pub fn new(replay: &Path, time: Ticks, run: Range<Ticks>, slot: Slot) -> Self {
        let replay = std::path::absolute(replay).unwrap_or(replay.into());
        Self {
            version: VERSION,
            replay,
            time,
            run,
            slot,
        }
    }

    /// `level` is a key of the player's records.
    pub fn of(shelf: &Shelf, level: &str) -> Option<Self> {
        Self::read(&file(shelf, level)).filter(|best| best.version == VERSION)
    }

    pub fn replay(&self, shelf: &Shelf) -> PathBuf {
        shelf.folder().join(&self.replay)
    }

    /// Becomes the level's best, unless a faster run's replay is still there.
    pub fn offer(self, shelf: &Shelf, level: &str) -> io::Result<()> {
        let file = file(shelf, level);
        let stands = |old: Self| {
            old.version > VERSION || old.time <= self.time && old.replay(shelf).exists()
        };
        if Self::read(&file).is_some_and(stands) {
            Ok(())
        } else {
            self.write(shelf, &file)
        }
    }

    /// The replays that hold a record.
    pub fn holders(shelf: &Shelf) -> HashSet<PathBuf> {
        Self::all(shelf)
            .map(|(_, best)| best.replay(shelf))
            .collect()
    }

    /// A replay has been renamed.
    pub fn follow(shelf: &Shelf, from: &Path, to: &Path) -> io::Result<()> {
        let moved: Vec<_> = Self::all(shelf)
            .filter(|(_, best)| best.replay(shelf) == from)
            .collect();
        moved.into_iter().try_for_each(|(file, best)| {
            Self {
                replay: to.into(),
                ..best
            }
            .write(shelf, &file)
        })
    }

    fn all(shelf: &Shelf) -> impl Iterator<Item = (PathBuf, Self)> {
        let files = fs::read_dir(shelf.folder().join(FOLDER))
            .into_iter()
            .flatten()
            .flatten();
        files.filter_map(|file| Some((file.path(), Self::read(&file.path())?)))
    }

    fn read(file: &Path) -> Option<Self> {
        let text = io::Read::take(fs::File::open(file).ok()?, MAX_BYTES);
        serde_json::from_reader(io::BufReader::new(text)).ok()
    }

    fn write(self, shelf: &Shelf, file: &Path) -> io::Result<()> {
        let folder = shelf.folder().join(FOLDER);
        fs::create_dir_all(&folder)?;
        let replay = self
            .replay
            .strip_prefix(shelf.folder())
            .unwrap_or(&self.replay)
            .into();
        let draft = tempfile::NamedTempFile::new_in(folder)?;
        fs::write(&draft, serde_json::to_vec(&Self { replay, ..self })?)?;
        draft.persist(file)?;
        Ok(())
    }
}

/// A custom level's name comes from its host, so it is hashed and never part of a path.
fn file(shelf: &Shelf, level: &str) -> PathBuf {
    let mut hasher = StableHasher::default();
    hasher.write_u32(level.len() as u32);
    hasher.write(level.as_bytes());
    shelf
        .folder()
        .join(FOLDER)
        .join(format!("{:016x}.json", hasher.finish()))
}
