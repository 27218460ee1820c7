//! The parts of a replay that are JSON, where a later game can add to them.

use ochre_core::{Name, PlayerName, Slot};
use ochre_scene_codec::Layout;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    /// The version of Ochre that recorded it.
    pub game: String,
    /// Equal for two games that run the same commands the same way.
    pub rules: u64,
    /// When it began, in seconds since 1970.
    pub recorded: u64,
    /// The first level's name and title.
    pub level: String,
    pub title: String,
    /// These two are text, as a later game may not have that mode or skill.
    pub mode: String,
    pub skill: String,
    pub seed: u64,
    /// The players at the machine that recorded it.
    pub slots: Vec<Slot>,
    pub layout: Layout,
}

/// Something worth finding on the timeline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Note {
    /// Also at the start, and for each restart.
    Level {
        name: String,
    },
    /// Also for those who are there at the start.
    Join {
        name: PlayerName,
    },
    Leave {
        name: PlayerName,
    },
    Chat {
        name: PlayerName,
        text: String,
    },
    Kill {
        victim: Slot,
        killer: Option<Slot>,
        by: Name,
    },
    Exit {
        by: Option<Slot>,
    },
    /// The state was replaced: by a repair, or on rejoining.
    Break,
    Reload,
}

impl Header {
    /// When it began, in UTC: `2031-07-04 18:05:09`.
    pub fn date(&self) -> String {
        let time = time::OffsetDateTime::from_unix_timestamp(self.recorded as i64);
        let time = time.unwrap_or(time::OffsetDateTime::UNIX_EPOCH);
        let (hour, minute, second) = time.to_hms();
        format!("{} {hour:02}:{minute:02}:{second:02}", time.date())
    }
}
