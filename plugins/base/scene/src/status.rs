//! The values that the HUD and the results screens show.

use std::sync::Arc;

use ochre_core::{Command, LevelId, Name, PlayerName, SimId, Slot, Team, Tick, Ticks, V2};
use ochre_records::Record;
use ochre_tiled::Map;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use crate::Share;

/// One player, alive or dead, as the HUD shows them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlayerView {
    /// Also the id of their thing.
    pub slot: Slot,
    /// What they are called.
    pub name: PlayerName,
    /// Their choice among the front's colours.
    pub colour: u8,
    /// Whether the seat is a bot's own. A person on autopilot is not one.
    pub bot: bool,
    /// The team that the mode puts them on.
    pub team: Team,
    /// What they hold on this tick.
    pub command: Command,
    /// Zero while they are dead.
    pub health: u16,
    /// Their health when full.
    pub max_health: u16,
    /// How much more damage their armour can absorb.
    pub armour: u16,
    /// The one in hand, or the lander's gun while they fly.
    pub weapon: Name,
    /// Those left in the magazine.
    pub rounds: u16,
    /// What a full one holds; zero for a weapon that needs no rounds.
    pub magazine: u16,
    /// None if it never runs out.
    pub reserve: Option<u16>,
    /// How far a reload has come, if one is under way.
    pub reloading: Option<Share>,
    /// Of a jetpack or a lander.
    pub fuel: Option<Share>,
    /// None for the living, and for those who wait for a wave to end.
    pub returns_in: Option<Ticks>,
    /// They have pressed a button to move on from the results or the credits.
    pub ready: bool,
    /// What they want to follow this round, if they have said.
    pub vote: Option<NextChoice>,
    /// How they are doing on this level.
    pub score: Score,
}

/// One player's figures for the present level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Score {
    /// How long they have been in it.
    pub time: Ticks,
    /// Where kills score: one more for a rival, and one less for themselves or a teammate.
    pub points: i32,
    /// How often they have died, by any cause.
    pub deaths: u32,
    /// Each pellet counts, and hits at most once.
    pub shots: u32,
    /// The shots that hurt an enemy or another player.
    pub hits: u32,
    /// The enemies and other players that they have killed.
    pub kills: u32,
}

/// The values of a level that all its players share.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// The time played on this level.
    pub clock: Ticks,
    /// The time to beat, if the level has one.
    pub par: Option<Ticks>,
    /// The colours of the team's keys, in the order found.
    pub keys: Vec<Name>,
    /// The coins that the team has collected.
    pub coins: Tally,
    /// The secret triggers that anyone has walked into.
    pub secrets: Tally,
    /// How many are alive, those in ambush included.
    pub enemies: u32,
    /// How many are in flight.
    pub shots: u32,
    /// A boss that has joined the fight, and its health.
    pub boss: Option<(Name, Share)>,
    /// Who has the most points, ties going to the lowest slot.
    pub leader: Option<Slot>,
    /// Who won the round, once it is over and if anyone did.
    pub winner: Option<Slot>,
    /// The points that win a round, if any do.
    pub point_limit: Option<u16>,
    /// Until the round ends; none without a time limit.
    pub time_left: Option<Ticks>,
    /// None in a mode without waves.
    pub wave: Option<WaveStatus>,
    /// None while the level is played.
    pub finish: Option<Finish>,
}

/// So many out of so many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tally {
    /// How many the players have found so far.
    pub found: u32,
    /// How many the level has.
    pub total: u32,
}

/// How far a mode with waves has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaveStatus {
    /// The wave being fought or, in a break, the one to come. The first is 1.
    pub number: u16,
    /// Those alive and those yet to appear.
    pub remaining: u32,
    /// What is left of the break; none while the wave is fought.
    pub starts_in: Option<Ticks>,
}

/// How a level ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Finish {
    /// Who reached the exit, gate or orb.
    pub by: Option<Slot>,
    /// The foot of that exit or gate, or of the ending's rocket.
    #[serde(deserialize_with = "ochre_core::bounded::place")]
    pub at: V2,
    /// The tick on which play stopped.
    pub tick: Tick,
    /// The level that follows; none if the match ends here.
    pub next: Option<LevelId>,
}

/// What may follow a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum NextChoice {
    /// Another round, on this level.
    Level(LevelId),
    /// The end of the match. Online, that is the lobby.
    End,
}

impl NextChoice {
    /// The level, unless it is the end.
    pub fn level(self) -> Option<LevelId> {
        match self {
            Self::Level(id) => Some(id),
            Self::End => None,
        }
    }
}

impl From<Option<LevelId>> for NextChoice {
    fn from(level: Option<LevelId>) -> Self {
        level.map_or(Self::End, Self::Level)
    }
}

/// Words that belong to a place in the world.
#[derive(Clone, Debug)]
pub struct Label {
    /// The entity that it is about.
    pub source: SimId,
    /// The top centre of what it is about.
    pub at: V2,
    /// What it says.
    pub kind: LabelKind,
}

/// What a label says. The front chooses the words.
#[derive(Clone, Debug)]
pub enum LabelKind {
    /// The level's own text, from a sign or a trigger that a player is at.
    Text(Arc<str>),
    /// A line of dialogue, which everyone sees wherever they are.
    Speech {
        /// Who says it; empty for a narrator.
        speaker: Arc<str>,
        /// What they say.
        text: Arc<str>,
    },
    /// How many more enemies must die to unlock an exit.
    Remaining(u32),
    /// This player can use the door, switch or lander.
    Usable(Slot),
    /// A door that a player is at needs this key.
    NeedsKey(Name),
    /// A gate that a player is at.
    Gate {
        /// The level that it leads to.
        map: Arc<Map>,
        /// Whether it can be entered, and how well its level has been done.
        status: GateStatus,
        /// The best that has been done on that level.
        record: Record,
        /// That level's time to beat, if it has one.
        par: Option<Ticks>,
        /// How many coins that level has.
        coins: u32,
    },
}

/// The picture of a speaker, within `ui/` and without its ending.
pub fn portrait_of(speaker: &str) -> String {
    let plain = |letter: char| {
        if letter.is_alphanumeric() {
            letter
        } else {
            '_'
        }
    };
    format!(
        "portraits/{}",
        String::from_iter(speaker.to_lowercase().chars().map(plain))
    )
}

/// How far the campaign has come with the level behind a gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum GateStatus {
    /// Too little of what leads to it is finished.
    Locked,
    /// Open, and not yet finished.
    Ready,
    /// Finished at least once.
    Complete,
    /// Finished with all coins and under par, in one run.
    Perfect,
}
