//! The tuning and every level that a match can reach.
//!
//! All of it is loaded before the match begins, so changing level is a swap inside a tick, and
//! rolling back across one needs nothing from the disk.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy_ecs::resource::Resource;
use ochre_core::{LevelId, stable_hash};
use ochre_files::{AssetPath, Bundle, FileReader, FileSource, GameAssets, LevelRef, LoadError};
use ochre_tuning::Tuning;

use crate::{Level, MAX_MEDIA_BYTES, Media, Problem, Registry, Severity, media, media_in};

const MAX_LEVELS: usize = 1000;

/// Cheap to clone.
#[derive(Resource, Clone, Debug)]
pub struct Content(Arc<SharedContent>);

#[derive(Debug)]
struct SharedContent {
    registry: Registry,
    tuning: Tuning,
    levels: Vec<Level>,
    bundle: Bundle,
    hash: u64,
    folder: Option<PathBuf>,
    on_disk: BTreeSet<PathBuf>,
    outside: Vec<PathBuf>,
    is_supplied: bool,
}

impl Content {
    /// Loads `first`, then `others`, then all that they lead to.
    pub fn load(
        assets: &GameAssets,
        registry: &Registry,
        first: &LevelRef,
        others: &[AssetPath],
    ) -> Result<Self, LoadError> {
        let levels = [std::slice::from_ref(&first.path), others].concat();
        Self::read(
            FileReader::new(FileSource::Machine {
                assets,
                folder: first.folder.as_deref(),
            }),
            registry,
            first.folder.clone(),
            levels,
        )
    }

    /// Loads what a host or a replay supplied. It touches no file.
    pub fn from_bundle(bundle: &Bundle, registry: &Registry) -> Result<Self, LoadError> {
        Self::read(
            FileReader::new(FileSource::Bundle(bundle)),
            registry,
            None,
            bundle.levels.clone(),
        )
    }

    /// Reads the same levels again. Each keeps its [`LevelId`].
    pub fn reload(&self, assets: &GameAssets) -> Result<Self, LoadError> {
        let levels = self
            .0
            .levels
            .iter()
            .map(|level| level.map.path.clone())
            .collect();
        Self::read(
            self.files(assets),
            self.registry(),
            self.0.folder.clone(),
            levels,
        )
    }

    /// How this machine would ask for one of the levels by itself. A host's own file is not here.
    pub fn level_ref(&self, id: LevelId, assets: &GameAssets) -> Option<LevelRef> {
        match &self.level(id).map.path {
            path @ AssetPath::Game(_) => Some(LevelRef {
                path: path.clone(),
                folder: None,
            }),
            _ if self.is_supplied() => None,
            path => assets
                .find_level(self.files(assets).on_disk(path)?.to_str()?)
                .ok(),
        }
    }

    fn files<'a>(&'a self, assets: &'a GameAssets) -> FileReader<'a> {
        let mut files = FileReader::new(FileSource::Machine {
            assets,
            folder: self.0.folder.as_deref(),
        });
        files.outside.clone_from(&self.0.outside);
        files
    }

    fn read(
        mut files: FileReader,
        registry: &Registry,
        folder: Option<PathBuf>,
        wanted: Vec<AssetPath>,
    ) -> Result<Self, LoadError> {
        if !(1..=MAX_LEVELS).contains(&wanted.len()) {
            return Err(LoadError::new(
                "the match",
                format!("it must have 1 to {MAX_LEVELS} levels"),
            ));
        }

        let tuning = registry.tuning(&mut files)?;
        let mut paths = Vec::new();
        for path in &wanted {
            enlist(&mut paths, path.clone());
        }
        let mut levels = Vec::new();
        while let Some(path) = paths.get(levels.len()).cloned() {
            let level = read_level(&mut files, &path, (&tuning, registry), &mut paths)?;
            if let Some(problem) = level
                .problems
                .iter()
                .find(|problem| problem.severity == Severity::Fatal)
            {
                return Err(problem.error.clone());
            }
            levels.push(level);
        }
        let left_out = media::gather(&mut files, &levels).into_iter();
        levels[0].problems.extend(left_out.map(|path| {
    let most = MAX_MEDIA_BYTES >> 20;
    let cause = format!("guests and replays will lack it, as a match brings at most {most} MiB of art and sound");
    Problem { severity: Severity::Warning, error: LoadError::new(path, cause), at: None }
}));
        Ok(Self(Arc::new(SharedContent {
            is_supplied: matches!(files.source(), FileSource::Bundle(_)),
            registry: registry.clone(),
            hash: stable_hash(&(&tuning, &levels)),
            bundle: Bundle {
                levels: wanted,
                files: files.read,
            },
            on_disk: files.tried,
            outside: files.outside,
            tuning,
            levels,
            folder,
        })))
    }

    /// The numbers that all its levels share.
    #[inline]
    pub fn tuning(&self) -> &Tuning {
        &self.0.tuning
    }

    /// What it was read with.
    #[inline]
    pub fn registry(&self) -> &Registry {
        &self.0.registry
    }

    /// Whether `id` is one of its levels.
    pub fn contains(&self, id: LevelId) -> bool {
        usize::from(id.0) < self.0.levels.len()
    }

    /// An id from a peer may be out of range. It then means the first level, everywhere.
    #[inline]
    pub fn level(&self, id: LevelId) -> &Level {
        self.0
            .levels
            .get(usize::from(id.0))
            .unwrap_or(&self.0.levels[0])
    }

    /// In the order of their ids, so the one that the match starts on is first.
    pub fn levels(&self) -> impl Iterator<Item = (LevelId, &Level)> + Clone {
        (0..).map(LevelId).zip(&self.0.levels)
    }

    /// The level that was read from `path`, if one was.
    pub fn find(&self, path: &AssetPath) -> Option<LevelId> {
        self.levels()
            .find(|(_, level)| level.map.path == *path)
            .map(|(id, _)| id)
    }

    /// The problems of all its levels. None is fatal, or it would not have loaded.
    pub fn warnings(&self) -> impl Iterator<Item = &Problem> {
        self.0.levels.iter().flat_map(|level| &level.problems)
    }

    /// Equal for two contents that play the same, however their files were saved.
    pub fn hash(&self) -> u64 {
        self.0.hash
    }

    /// The files from which [`from_bundle`](Self::from_bundle) loads the same content elsewhere.
    pub fn bundle(&self) -> &Bundle {
        &self.0.bundle
    }

    /// Whether a host or a replay supplied it, so that it has no files on this machine.
    pub fn is_supplied(&self) -> bool {
        self.0.is_supplied
    }

    /// The art and sound that it brings, beyond the game's own.
    pub fn media(&self) -> Media {
        media_in(&self.0.bundle.files)
    }

    /// Whether the two are clones of one.
    pub fn is(&self, other: &Content) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The folder of a first level that was given by path.
    pub fn folder(&self) -> Option<&Path> {
        self.0.folder.as_deref()
    }

    /// The places on disk where a change would change this content.
    pub fn on_disk(&self) -> impl Iterator<Item = &Path> {
        self.0.on_disk.iter().map(PathBuf::as_path)
    }
}

/// Reads one level with all its problems, even fatal ones, and none of those that it leads to.
pub fn inspect(
    assets: &GameAssets,
    registry: &Registry,
    level: &LevelRef,
) -> Result<Inspection, LoadError> {
    let mut files = FileReader::new(FileSource::Machine {
        assets,
        folder: level.folder.as_deref(),
    });
    let tuning = registry.tuning(&mut files)?;
    let mut links = vec![level.path.clone()];
    let level = read_level(&mut files, &level.path, (&tuning, registry), &mut links)?;
    Ok(Inspection {
        level,
        links: links.split_off(1),
        files: files.tried,
    })
}

/// What [`inspect`] finds.
#[derive(Debug)]
pub struct Inspection {
    /// It may have fatal problems, and its links to other levels are not loaded.
    pub level: Level,
    /// The other levels that it leads to.
    pub links: Vec<AssetPath>,
    /// The places on disk that it was read from.
    pub files: BTreeSet<PathBuf>,
}

/// Adds the levels that it links to onto `paths`.
fn read_level(
    files: &mut FileReader,
    path: &AssetPath,
    rules: (&Tuning, &Registry),
    paths: &mut Vec<AssetPath>,
) -> Result<Level, LoadError> {
    let file = files.error(path, "").file;
    let document = ochre_tiled::read(files, path).map_err(|error| match error.file == file {
        true => error,
        false => LoadError::new(&file, format!("it uses {error}")),
    })?;
    Ok(Level::read(document, &file, rules, &mut |reference| {
        let beside = |extension| path.sibling(&format!("{reference}{extension}"));
        let mut candidates = [
            beside(".tmx"),
            beside(".tmj"),
            beside(""),
            AssetPath::shipped_level(reference),
        ]
        .into_iter();
        match candidates.find(|candidate| files.peek(candidate).is_ok()) {
            Some(_) if paths.len() == MAX_LEVELS => {
                Err(format!("a match has at most {MAX_LEVELS} levels"))
            }
            Some(found) => Ok(enlist(paths, found)),
            None => Err(format!("there is no level `{reference}`")),
        }
    }))
}

fn enlist(paths: &mut Vec<AssetPath>, path: AssetPath) -> LevelId {
    let index = paths
        .iter()
        .position(|known| *known == path)
        .unwrap_or_else(|| {
            paths.push(path);
            paths.len() - 1
        });
    LevelId(index as u16)
}
