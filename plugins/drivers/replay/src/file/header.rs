//! The parts of a replay that are JSON, where a later game can add to them.

use ochre_core::{Name, PlayerName, Slot};
use ochre_scene_codec::Layout;
use serde::{Deserialize, Serialize};

/// What a replay is of. It comes first in the file, so a list of replays needs no scenes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    /// The version of Ochre that recorded it.
    pub game: String,
    /// Equal for two games that run the same commands the same way.
    pub rules: u64,
    /// When it began, in seconds since 1970.
    pub recorded: u64,
    /// The first level's name.
    pub level: String,
    /// The first level's name as players see it.
    pub title: String,
    /// This and `skill` are text, as a later game may not have that mode or skill.
    pub mode: String,
    /// The skill that the match was set to.
    pub skill: String,
    /// What the match's random numbers began from.
    pub seed: u64,
    /// The players at the machine that recorded it.
    pub slots: Vec<Slot>,
    /// The tables and columns that its scenes were written with.
    pub layout: Layout,
}

/// Something worth finding on the timeline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Note {
    /// Also at the start, and for each restart.
    Level {
        /// The level that begins.
        name: String,
    },
    /// Also for those who are there at the start.
    Join {
        /// Who joined.
        name: PlayerName,
    },
    /// A player left the match.
    Leave {
        /// Who left.
        name: PlayerName,
    },
    /// A line of the online chat.
    Chat {
        /// Who said it.
        name: PlayerName,
        /// What they said.
        text: String,
    },
    /// A player died.
    Kill {
        /// Who died.
        victim: Slot,
        /// The player who did it, if one did.
        killer: Option<Slot>,
        /// The weapon, or the look of what did it.
        by: Name,
    },
    /// The level ended.
    Exit {
        /// Who reached the exit, gate or orb, if anyone did.
        by: Option<Slot>,
    },
    /// The state was replaced: by a repair, or on rejoining.
    Break,
    /// The content was replaced during the match.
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
