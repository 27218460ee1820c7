//! What the rest of the game reads about the match.

use std::{collections::VecDeque, path::PathBuf};

use bevy::prelude::{Message, Resource};
use ochre_core::{PlayerName, Slot, Tick, Ticks};
use ochre_epochs::MachineId;
use ochre_files::LevelRef;
use ochre_mesh::{Invite, PortState};
use ochre_sim::{MatchSettings, Seat};
use serde::{Deserialize, Serialize};

use super::error::NetError;

/// The match that this machine is in, or is joining. Absent when offline.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Online {
    /// How far along this machine is.
    pub stage: NetStage,
    /// This machine has the host's powers. They pass on when a host goes.
    pub hosting: bool,
    /// What to give to someone who wants to join.
    pub invite: Option<Invite>,
    /// On a host that wants to be reached from the internet: whether it is.
    pub port: Option<PortState>,
    /// How many bytes of the match's files have come, and of how many, while they are coming.
    pub download: Option<(usize, usize)>,
    /// What is, or will be, played.
    pub settings: Option<MatchSettings>,
    /// The name of the level that the match starts on.
    pub level: String,
    /// That level's title.
    pub title: String,
    /// That level, if this machine could load it too.
    pub level_here: Option<LevelRef>,
    /// How many bots play.
    pub bots: u8,
    /// Everyone here, the host first and spectators last.
    pub machines: Vec<MachineInfo>,
    /// The latest lines of chat, oldest first.
    pub chat: VecDeque<ChatLine>,
}

/// The state of this machine's connection to a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NetStage {
    /// Reaching the host.
    #[default]
    Connecting,
    /// Fetching the match's content and state.
    Downloading,
    /// Waiting for the host to start.
    Lobby,
    /// Playing.
    Playing,
    /// Watching.
    Spectating,
    /// Paused for a moment, while the machines agree on a state to go on from.
    Regrouping,
    /// Finding the way back after being cut off.
    Rejoining,
}

/// One machine in a match.
#[derive(Clone, Debug, PartialEq)]
pub struct MachineInfo {
    /// Its identity, for [`NetRequest::Kick`](crate::NetRequest::Kick).
    pub id: MachineId,
    /// The name of its first player.
    pub name: PlayerName,
    /// The people at it. Empty for a spectator.
    pub players: Vec<(Slot, Seat)>,
    /// It has no seat.
    pub spectating: bool,
    /// How many rounds its players have won since this party met.
    pub wins: u16,
    /// Its ready mark.
    pub ready: bool,
    /// It is this machine.
    pub local: bool,
    /// How well it is reached. Absent for this machine, and for one that it has no link to.
    pub link: Option<LinkQuality>,
    /// What is holding it back, if anything.
    pub lag: Option<Lag>,
}

/// Why a machine is lagging. The first three make its players away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lag {
    /// Nothing comes from it.
    Silent,
    /// Its game is not running frames, as when its window is hidden.
    Busy,
    /// It has just joined or come back.
    CatchingUp,
    /// Many of its packets are lost.
    Lossy,
    /// It is far from the others, and plays with more input delay.
    Far,
}

/// How well another machine is reached.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LinkQuality {
    /// The round trip, in milliseconds.
    pub ping_ms: u32,
    /// The share of its packets that do not arrive, from 0 to 1.
    pub loss: f32,
    /// Packets go through a third machine.
    pub relayed: bool,
}

/// One line of chat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatLine {
    /// Who said it.
    pub name: PlayerName,
    /// What they said.
    pub text: String,
}

/// Counts since joining, and present rates.
#[derive(Resource, Clone, Debug, Default)]
pub struct NetStats {
    /// The other machines with a seat.
    pub peers: usize,
    /// How often a prediction was wrong.
    pub rollbacks: u64,
    /// How many ticks the latest rollback ran again.
    pub rollback_depth: u32,
    /// The ticks between a press and its effect, at present.
    pub input_delay: Ticks,
    /// This machine links to every other hub. In a small match all are hubs.
    pub is_hub: bool,
    /// The longest time for which the tick on screen did not advance.
    pub longest_freeze_ms: u64,
    /// The sum of such waits, in ticks.
    pub stalled_ticks: u64,
    /// The longest time in which no tick was confirmed.
    pub longest_pause_ms: u64,
    /// How many desyncs were repaired.
    pub desyncs: u64,
    /// The newest tick that every machine in reach is known to have confirmed.
    pub confirmed_by_all: Tick,
    /// Bytes sent, headers included, in the last second.
    pub sent_per_second: u64,
    /// Bytes received, headers included, in the last second.
    pub received_per_second: u64,
}

/// Something to tell the player.
#[derive(Message, Clone, Debug)]
pub enum NetNotice {
    /// This machine hosts at this invite from now on.
    Invite(Invite),
    /// The router has answered, or has changed its mind.
    Port(PortState),
    /// The machine of this name came.
    Joined(PlayerName),
    /// The machine of this name went.
    Left(PlayerName),
    /// Someone spoke.
    Chat(ChatLine),
    /// Machines disagreed, and the state was repaired.
    Desync {
        /// The parts of the state that differed.
        sections: Vec<String>,
        /// Where both states were written, if they could be.
        report: Option<PathBuf>,
    },
    /// A request could not be met. The lobby or match goes on.
    Refused(NetError),
    /// Online play is over, by request if there is no error. [`Online`] is gone.
    Ended(Option<NetError>),
}
