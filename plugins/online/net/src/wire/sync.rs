//! What brings a machine to the others' state: content, confirmed ticks and snapshots.

use std::collections::BTreeSet;

use bevy::prelude::*;
use ochre_core::Tick;
use ochre_epochs::{EpochId, StateId};
use ochre_files::{AssetPath, Bytes};
use ochre_level::Content;
use ochre_sim::{Digest, Snapshot, TickInput};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// The most ticks in one answer.
pub(crate) const BATCH: usize = 300;

/// Names one version of a match's content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ContentId {
    /// Of its files, pictures included.
    files: u64,
    /// Of what they load as.
    loaded: u64,
}

impl ContentId {
    pub fn of(content: &Content) -> Self {
        let bundle = postcard::to_vec(content.bundle()).expect("bundles are plain data");
        Self {
            files: xxh3_64(&bundle),
            loaded: content.hash(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ContentMessage {
    Want {
        id: ContentId,
        /// The hashes of the files that need not be sent.
        held: BTreeSet<u64>,
    },
    Files {
        id: ContentId,
        levels: Vec<AssetPath>,
        files: Vec<(AssetPath, ContentFile)>,
    },
    /// The answer is large, so download it under this name.
    Large(ochre_mesh::BulkId),
    /// From the host: the match is about to change over to this, so fetch it now.
    Upcoming(ContentId),
    /// The answer, once it is here.
    Fetched(ContentId),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ContentFile {
    Held(u64),
    Sent(Bytes),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum FeedMessage {
    /// What follows this state?
    Want(Option<StateId>),
    /// The answer, and the run that its sender is playing.
    Answer(FeedAnswer, Option<EpochId>),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum FeedAnswer {
    /// These ticks follow that state.
    Steps(StateId, Vec<Step>),
    /// Nothing known here does, so take this state instead.
    Keyframe(Keyframe),
}

/// What it takes to run one confirmed tick elsewhere.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Step {
    pub input: TickInput,
    /// The content that takes over on this tick.
    pub reload: Option<ContentId>,
    /// The state that it leads to.
    pub state_id: StateId,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Keyframe {
    pub state_id: StateId,
    pub content: ContentId,
    pub snapshot: Snapshot,
}

/// One machine's state at the first tick known to differ.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct DesyncDump {
    pub epoch: EpochId,
    pub tick: u32,
    pub digest: Digest,
    /// Of that tick, or if it is no longer at hand of the newest confirmed one.
    pub state: Option<(Tick, Snapshot)>,
}
