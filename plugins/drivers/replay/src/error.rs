//! What can be wrong with a replay. No message names the file, which the caller knows.

use std::io;

use ochre_core::{Tick, Ticks};
use ochre_files::LoadError;
use ochre_scene_codec::CodecError;
use ochre_sim::{Section, SnapshotError};

use crate::{FORMAT_VERSION, MAX_NAME_CHARACTERS, file::MAX_FILE_BYTES};

/// Why a replay cannot be recorded, read, run again or renamed. It reads as the end of a sentence.
#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    /// The file system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file lacks a replay's signature.
    #[error("it is not an Ochre replay")]
    Foreign,
    /// It has this format version, which came after this game's.
    #[error(
        "its format is version {0}, and this game reads version {FORMAT_VERSION}; update Ochre"
    )]
    Newer(u16),
    /// The file is over the size limit.
    #[error("it is larger than a replay may be ({} MiB)", MAX_FILE_BYTES >> 20)]
    TooLarge,
    /// A part of it would take too much memory once unpacked.
    #[error("it unpacks to more than a replay may hold")]
    Bomb,
    /// It breaks the format, in the way described.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// A block is cut short or damaged.
    #[error(transparent)]
    Flawed(#[from] Flaw),
    /// Its scenes cannot be encoded or decoded.
    #[error("it is damaged: {0}")]
    Codec(CodecError),
    /// A level, tileset or tuning file within it does not load.
    #[error("a file in it cannot be used: {0}")]
    Content(LoadError),
    /// That version of Ochre recorded it, and runs the same commands another way.
    #[error(
        "it was recorded under other rules (Ochre {0}), so it can be watched but not verified or taken over"
    )]
    OtherRules(String),
    /// A stored state cannot be restored.
    #[error(transparent)]
    Snapshot(#[from] SnapshotError),
    /// Running its commands again gave another state than was recorded.
    #[error("the match goes differently from tick {tick}, in {}", list(.sections))]
    Diverged {
        /// Where the difference first shows.
        tick: Tick,
        /// The parts of the state that differ, as far as its checks tell.
        sections: Vec<Section>,
    },
    /// The slot to take over is empty.
    #[error("that player is not in the match at this moment")]
    NoSuchPlayer,
    /// The new name is empty, too long, or has other characters than those allowed.
    #[error("a name has 1 to {MAX_NAME_CHARACTERS} letters, digits, spaces, `-` or `_`")]
    BadName,
    /// Using the name would overwrite another replay.
    #[error("another replay has that name")]
    NameTaken,
}

impl ReplayError {
    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}

fn list(sections: &[Section]) -> String {
    let names: Vec<_> = sections.iter().map(Section::to_string).collect();
    match &names[..] {
        [] => "a section that its checks cannot name".into(),
        [name] => format!("section {name}"),
        _ => format!("sections {}", names.join(", ")),
    }
}

/// Why a replay ends early. All that comes before is whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// The file stops after this much of the match.
    #[error("it is cut short after {}, as by a crash", .0.as_clock())]
    Truncated(Ticks),
    /// A block cannot be read.
    #[error("it is damaged after {}, at byte {byte}", .after.as_clock())]
    Damaged {
        /// How much of the match comes before it.
        after: Ticks,
        /// Its offset in the file.
        byte: u64,
    },
}

// These two quote their causes. As sources too, those would be printed twice.
impl From<CodecError> for ReplayError {
    fn from(error: CodecError) -> Self {
        Self::Codec(error)
    }
}

impl From<LoadError> for ReplayError {
    fn from(error: LoadError) -> Self {
        Self::Content(error)
    }
}
