//! Gives the scene at any position of a replay.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use ochre_core::Ticks;
use ochre_files::{Bundle, GameAssets};
use ochre_scene::Scene;
use ochre_scene_codec::{SceneReader, parse_path};
use ochre_tiled::Map;

use super::{
    Header, Note, Summary,
    archive::{Allowance, Archive},
    block::{Block, Blocks, Kind},
    index::{Index, missing},
};
use crate::{Flaw, ReplayError};

/// More than any campaign has. It bounds the memory that a file can ask for.
const MAX_MAPS: usize = 64;

/// An open replay. A *position* is the time since its start, which differs from the match's tick
/// if the recorder joined late.
pub struct Replay {
    path: PathBuf,
    blocks: Blocks,
    summary: Summary,
    index: Index,
    cursor: Option<ReadPosition>,
    /// By the position of their archive, and their path.
    maps: HashMap<(Ticks, String), Arc<Map>>,
}

struct ReadPosition {
    decoder: SceneReader,
    /// The position that the decoder will give next, and the place in the index of the next block.
    next: Ticks,
    next_block: usize,
    /// Of the whole state on the last tick of the present block.
    hash: u64,
}

/// The state at a position, in bytes that only the same rules can read.
pub(crate) struct StoredState {
    pub position: Ticks,
    pub bytes: Vec<u8>,
}

/// What a rerun of one tick must agree with.
pub(crate) struct Checks {
    /// A byte of each section's hash.
    pub sections: Vec<u8>,
    /// There about once a second.
    pub whole: Option<u64>,
}

impl Replay {
    /// Checks every block. A file that is whole only up to some point opens, and has a flaw.
    pub fn open(path: &Path) -> Result<Self, ReplayError> {
        let mut blocks = Blocks::open(path)?;
        let (summary, index) = Index::read(&mut blocks)?;
        let mut replay = Self {
            path: path.into(),
            blocks,
            summary,
            index,
            cursor: None,
            maps: HashMap::new(),
        };
        replay.scene(Ticks::ZERO)?;
        Ok(replay)
    }

    /// The file that it was opened from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its header, length and size together.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// What it is of, and when it was recorded.
    pub fn header(&self) -> &Header {
        &self.summary.header
    }

    /// The position of the last scene.
    pub fn length(&self) -> Ticks {
        self.summary.length
    }

    /// Why it ends early, if it does.
    pub fn flaw(&self) -> Option<Flaw> {
        self.summary.flaw
    }

    /// With their positions, in order.
    pub fn notes(&self) -> &[(Ticks, Note)] {
        &self.index.notes
    }

    /// `own`, under the custom art and sound that the match had by its end.
    pub fn assets(&self, own: &GameAssets) -> GameAssets {
        GameAssets {
            overlay: ochre_level::media_in(&archive(&self.index, self.length()).1.bundle.files)
                .into(),
            ..own.clone()
        }
    }

    /// Past the end, it is the last. Asking in order is cheapest.
    pub fn scene(&mut self, position: Ticks) -> Result<Arc<Scene>, ReplayError> {
        let position = position.min(self.length());
        let cursor = self.seek(position)?;
        let (since, archive) = archive(&self.index, position);
        let scene = cursor.decoder.scene(|path| {
            let key = (since, path.to_owned());
            if let Some(map) = self.maps.get(&key) {
                return Ok(map.clone());
            }
            let path = parse_path(path).ok_or(ReplayError::damaged("a scene has no map"))?;
            let map = Arc::new(Map::load(&archive.bundle, &path)?);
            if self.maps.len() == MAX_MAPS {
                self.maps.clear();
            }
            self.maps.insert(key, map.clone());
            Ok::<_, ReplayError>(map)
        });
        self.cursor = Some(cursor);
        scene.map(Arc::new)
    }

    pub(crate) fn checks(&mut self, position: Ticks) -> Result<Checks, ReplayError> {
        let cursor = self.seek(position)?;
        let ends_block = position == self.length() || self.starts_block(&cursor);
        let checks = Checks {
            sections: cursor.decoder.checks(),
            whole: ends_block.then_some(cursor.hash),
        };
        self.cursor = Some(cursor);
        Ok(checks)
    }

    /// The content in force at `position`, and the position from which it has been.
    pub(crate) fn bundle(&self, position: Ticks) -> (Ticks, &Bundle) {
        let (since, archive) = archive(&self.index, position);
        (since, &archive.bundle)
    }

    /// The latest state that is stored at or before `position`.
    pub(crate) fn state(&mut self, position: Ticks) -> Result<StoredState, ReplayError> {
        let latest = self.index.states.range(..=position).next_back();
        let (&position, &block) = latest.ok_or(ReplayError::damaged("it has no first state"))?;
        let bytes = Allowance::default().unpack(&self.body(block, position)?)?;
        Ok(StoredState { position, bytes })
    }

    /// Whether the state at `position` does not follow from the one before.
    pub(crate) fn is_origin(&self, position: Ticks) -> bool {
        self.index
            .states
            .get(&position)
            .is_some_and(|block| block.kind == Kind::ORIGIN)
    }

    pub(crate) fn input(&mut self, position: Ticks) -> Result<Option<Vec<u8>>, ReplayError> {
        let block = self.index.inputs.get(&position).copied();
        block.map(|block| self.body(block, position)).transpose()
    }

    fn body(&mut self, block: Block, position: Ticks) -> Result<Vec<u8>, ReplayError> {
        self.blocks
            .body(block)
            .map_err(|gap| missing(gap, position))
    }

    fn starts_block(&self, cursor: &ReadPosition) -> bool {
        self.index
            .scenes
            .get(cursor.next_block)
            .is_some_and(|(start, _)| *start == cursor.next)
    }

    /// Takes the cursor and moves it onto `position`. After an error it is not put back.
    fn seek(&mut self, position: Ticks) -> Result<ReadPosition, ReplayError> {
        let earlier = &self.index.scenes[..self
            .index
            .scenes
            .partition_point(|(start, _)| *start <= position)];
        let run = earlier
            .iter()
            .rposition(|(_, block)| block.kind == Kind::SCENES)
            .unwrap_or(0);
        let is_on_the_way = |cursor: &mut ReadPosition| {
            cursor.next_block > run && (cursor.next.0 - 1) <= position.0
        };
        let mut cursor = self
            .cursor
            .take_if(is_on_the_way)
            .unwrap_or_else(|| ReadPosition {
                decoder: SceneReader::new(&self.summary.header.layout),
                next: self.index.scenes[run].0,
                next_block: run,
                hash: 0,
            });
        while cursor.next <= position {
            if self.starts_block(&cursor) {
                let body = self.body(self.index.scenes[cursor.next_block].1, cursor.next)?;
                let (hash, scenes) = body
                    .split_first_chunk()
                    .ok_or(ReplayError::damaged("scenes are missing"))?;
                cursor.decoder.feed(scenes.into());
                cursor.hash = u64::from_le_bytes(*hash);
                cursor.next_block += 1;
            }
            cursor.decoder.advance()?;
            cursor.next.count_up();
        }
        Ok(cursor)
    }
}

fn archive(index: &Index, position: Ticks) -> (Ticks, &Archive) {
    let latest = index.archives.range(..=position).next_back();
    let (since, archive) = latest.expect("a replay opens only if it starts with its files");
    (*since, archive)
}
