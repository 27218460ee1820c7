//! The values that the HUD and the results screens show.

use std::sync::Arc;

use ochre_core::{Command, LevelId, Name, PlayerName, SimId, Slot, Tick, Ticks, V2};
use ochre_records::Record;
use ochre_tiled::Map;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use crate::Share;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlayerView {
    pub slot: Slot,
    pub name: PlayerName,
    pub colour: u8,
    pub bot: bool,
    /// What they hold on this tick.
    pub command: Command,
    pub health: u16,
    pub max_health: u16,
    pub armour: u16,
    pub weapon: Name,
    pub rounds: u16,
    pub magazine: u16,
    /// None if it never runs out.
    pub reserve: Option<u16>,
    pub reloading: Option<Share>,
    /// Of a jetpack or a lander.
    pub fuel: Option<Share>,
    /// None for the living, and for those who wait for a wave to end.
    pub returns_in: Option<Ticks>,
    pub ready: bool,
    pub score: Score,
}

/// One player's figures for the present level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Score {
    pub time: Ticks,
    pub frags: i32,
    pub deaths: u32,
    /// Each pellet counts, and hits at most once.
    pub shots: u32,
    pub hits: u32,
    pub kills: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// The time played on this level.
    pub clock: Ticks,
    pub par: Option<Ticks>,
    pub keys: Vec<Name>,
    pub coins: Tally,
    pub secrets: Tally,
    pub enemies: u32,
    pub shots: u32,
    /// A boss that has joined the fight, and its health.
    pub boss: Option<(Name, Share)>,
    /// Who has the most frags, ties going to the lowest slot.
    pub leader: Option<Slot>,
    pub winner: Option<Slot>,
    pub frag_limit: Option<u16>,
    pub time_left: Option<Ticks>,
    pub wave: Option<WaveStatus>,
    pub finish: Option<Finish>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tally {
    pub found: u32,
    pub total: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaveStatus {
    /// The wave being fought or, in a break, the one to come. The first is 1.
    pub number: u16,
    /// Those alive and those yet to appear.
    pub remaining: u32,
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
    pub tick: Tick,
    pub next: Option<LevelId>,
}

/// Words that belong to a place in the world.
#[derive(Clone, Debug)]
pub struct Label {
    pub source: SimId,
    /// The top centre of what it is about.
    pub at: V2,
    pub kind: LabelKind,
}

#[derive(Clone, Debug)]
pub enum LabelKind {
    /// The level's own text, from a sign or a trigger that a player is at.
    Text(Arc<str>),
    /// How many more enemies must die to unlock an exit.
    Remaining(u32),
    /// This player can use the door, switch or lander.
    Usable(Slot),
    /// A door that a player is at needs this key.
    NeedsKey(Name),
    /// A gate that a player is at.
    Gate {
        map: Arc<Map>,
        status: GateStatus,
        record: Record,
        par: Option<Ticks>,
        coins: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum GateStatus {
    Locked,
    Ready,
    Complete,
    Perfect,
}
