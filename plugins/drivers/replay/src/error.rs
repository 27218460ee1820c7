//! What can be wrong with a replay. No message names the file, which the caller knows.

use std::io;

use ochre_core::{Tick, Ticks};
use ochre_files::LoadError;
use ochre_scene_codec::CodecError;
use ochre_sim::{Section, SnapshotError};

use crate::{FORMAT_VERSION, MAX_NAME_CHARACTERS, file::MAX_FILE_BYTES};

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it is not an Ochre replay")]
    Foreign,
    #[error(
        "its format is version {0}, and this game reads version {FORMAT_VERSION}; update Ochre"
    )]
    Newer(u16),
    #[error("it is larger than a replay may be ({} MiB)", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("it unpacks to more than a replay may hold")]
    Bomb,
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error(transparent)]
    Flawed(#[from] Flaw),
    #[error("it is damaged: {0}")]
    Track(#[from] CodecError),
    #[error("a file in it cannot be used: {0}")]
    Content(#[from] LoadError),
    #[error(
        "it was recorded under other rules (Ochre {0}), so it can be watched but not verified or taken over"
    )]
    OtherRules(String),
    #[error("{0}")]
    Snapshot(#[from] SnapshotError),
    #[error("the match goes differently from tick {tick}, in {}", list(.sections))]
    Diverged { tick: Tick, sections: Vec<Section> },
    #[error("that player is not in the match at this moment")]
    NoSuchPlayer,
    #[error("a name has 1 to {MAX_NAME_CHARACTERS} letters, digits, spaces, `-` or `_`")]
    BadName,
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
    #[error("it is cut short after {}, as by a crash", .0.as_clock())]
    Truncated(Ticks),
    #[error("it is damaged after {}, at byte {byte}", .after.as_clock())]
    Damaged { after: Ticks, byte: u64 },
}
