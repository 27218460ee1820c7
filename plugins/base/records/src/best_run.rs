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

const FOLDER: &str = "best";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 16 << 10;

/// Where to find the fastest run of one level.
#[derive(Serialize, Deserialize)]
pub struct BestRun {
    version: u32,
    /// From the replays' folder if it is in there, so that the folder can be moved.
    replay: PathBuf,
    time: Ticks,
    /// The positions of the run in the replay.
    pub run: Range<Ticks>,
    /// The player who made the run.
    pub slot: Slot,
}

impl BestRun {
    /// A run that took `time` on the level's clock. Nothing is saved until it is offered.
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
    pub fn of(replays: &Path, level: &str) -> Option<Self> {
        Self::read(&file(replays, level)).filter(|best| best.version == VERSION)
    }

    /// The replay's file, given the replays' folder. It may since have been deleted.
    pub fn replay(&self, replays: &Path) -> PathBuf {
        replays.join(&self.replay)
    }

    /// Becomes the level's best, unless a faster run's replay is still there.
    pub fn offer(self, replays: &Path, level: &str) -> io::Result<()> {
        let file = file(replays, level);
        let stands = |old: Self| {
            old.version > VERSION || old.time <= self.time && old.replay(replays).exists()
        };
        if Self::read(&file).is_some_and(stands) {
            Ok(())
        } else {
            self.write(replays, &file)
        }
    }

    /// The replays that hold a record.
    pub fn holders(replays: &Path) -> HashSet<PathBuf> {
        Self::all(replays)
            .map(|(_, best)| best.replay(replays))
            .collect()
    }

    /// A replay has been renamed.
    pub fn follow(replays: &Path, from: &Path, to: &Path) -> io::Result<()> {
        let moved: Vec<_> = Self::all(replays)
            .filter(|(_, best)| best.replay(replays) == from)
            .collect();
        moved.into_iter().try_for_each(|(file, best)| {
            Self {
                replay: to.into(),
                ..best
            }
            .write(replays, &file)
        })
    }

    fn all(replays: &Path) -> impl Iterator<Item = (PathBuf, Self)> {
        let files = fs::read_dir(replays.join(FOLDER))
            .into_iter()
            .flatten()
            .flatten();
        files.filter_map(|file| Some((file.path(), Self::read(&file.path())?)))
    }

    fn read(file: &Path) -> Option<Self> {
        let text = io::Read::take(fs::File::open(file).ok()?, MAX_BYTES);
        serde_json::from_reader(io::BufReader::new(text)).ok()
    }

    fn write(self, replays: &Path, file: &Path) -> io::Result<()> {
        let folder = replays.join(FOLDER);
        fs::create_dir_all(&folder)?;
        let replay = self
            .replay
            .strip_prefix(replays)
            .unwrap_or(&self.replay)
            .into();
        let draft = tempfile::NamedTempFile::new_in(folder)?;
        fs::write(&draft, serde_json::to_vec(&Self { replay, ..self })?)?;
        draft.persist(file)?;
        Ok(())
    }
}

/// A custom level's name comes from its host, so it is hashed and never part of a path.
fn file(replays: &Path, level: &str) -> PathBuf {
    let mut hasher = StableHasher::default();
    hasher.write_u32(level.len() as u32);
    hasher.write(level.as_bytes());
    replays
        .join(FOLDER)
        .join(format!("{:016x}.json", hasher.finish()))
}
