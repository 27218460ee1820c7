//! What the rest of the game sees of online play: it sends requests, and reads the rest.

use std::{collections::VecDeque, net::SocketAddr, path::PathBuf};

use bevy::prelude::{Message, Resource};
use ochre_core::{Mode, PlayerName, Slot, Tick};
use ochre_epochs::MachineId;
use ochre_files::LevelRef;
use ochre_level::Content;
use ochre_runner::MatchPlan;
use ochre_settings::{DEFAULT_INPUT_DELAY, OnlineSettings};
use ochre_sim::{MatchSettings, Seat};
use serde::{Deserialize, Serialize};

use crate::{Invite, NetError};

/// The most machines with a seat in one match.
pub const MAX_MACHINES: usize = 16;
/// The most people at one machine.
pub const MAX_LOCAL_PLAYERS: usize = 4;
/// The most machines that only watch.
pub const MAX_SPECTATORS: usize = 8;
/// The longest line of chat, in characters. Longer ones are cut.
pub const MAX_CHAT: usize = 200;

/// Something for online play to do. Those marked "host" are ignored on other machines.
#[derive(Message, Clone, Debug)]
pub enum NetRequest {
    /// Opens a lobby.
    Host(Box<HostOptions>),
    /// Joins a lobby or a running match.
    Join(JoinOptions),
    /// Leaves the match, or gives up joining it.
    Leave,
    /// Sets this machine's ready mark in the lobby.
    SetReady(bool),
    /// In the lobby, chooses a colour for one of this machine's players.
    SetColour {
        /// Counts this machine's players from 0.
        player: usize,
        /// As in [`Seat`].
        colour: u8,
    },
    /// Host: changes the mode, level, limits and bots that the lobby will play.
    Configure(Box<MatchPlan>),
    /// Host: leaves the lobby for the match.
    Start,
    /// The machine that opened the match, while it is the host: everyone goes on with this content.
    Reload(Content),
    /// Host: removes a machine for good, and changes the invite's code.
    Kick(MachineId),
    /// Sends a line of chat.
    Say(String),
    /// Starts or stops keeping [`PublicMatches`] up to date.
    Browse(bool),
}

/// How to host.
#[derive(Clone, Debug)]
pub struct HostOptions {
    /// What to play, and who plays at this machine.
    pub plan: MatchPlan,
    /// Where built-in signalling listens. By default, the usual port or else any free one.
    pub listen: Option<SocketAddr>,
    /// A word to use as the invite's code, in place of a random one.
    pub room: Option<String>,
    /// List the match on the LAN and on the signalling server.
    pub public: bool,
    /// Start without [`NetRequest::Start`], once this many machines are in.
    pub wait_for: Option<usize>,
}

/// How to join.
#[derive(Clone, Debug)]
pub struct JoinOptions {
    /// Where the match is.
    pub invite: Invite,
    /// The people at this machine, as in [`MatchPlan`]. The first also names a spectator.
    pub players: Vec<Option<PlayerName>>,
    /// Bots play for them.
    pub autopilot: bool,
    /// Watch, and take no seat.
    pub spectate: bool,
}

/// The player's choices. The first two take effect during a match, the others at the next one.
#[derive(Resource, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct NetSettings {
    /// Ticks between a press and its effect, up to [`MAX_INPUT_DELAY`].
    pub input_delay: u8,
    /// Wait for the others' input, and never predict it.
    pub lockstep: bool,
    /// A signalling server to host on and list matches from, in place of the built-in one.
    pub signal: Option<String>,
    /// `stun:` and `turn:` URLs.
    pub ice_servers: Vec<String>,
    /// The user name for TURN servers.
    pub turn_user: Option<String>,
    /// The password for TURN servers.
    pub turn_password: Option<String>,
}

impl From<&OnlineSettings> for NetSettings {
    fn from(online: &OnlineSettings) -> Self {
        let given = |text: &String| (!text.is_empty()).then(|| text.clone());
        Self {
            input_delay: online.input_delay.get(),
            lockstep: online.lockstep,
            signal: given(&online.signal),
            ice_servers: online.ice_servers.clone(),
            turn_user: given(&online.turn_user),
            turn_password: given(&online.turn_password),
        }
    }
}

impl Default for NetSettings {
    fn default() -> Self {
        Self {
            input_delay: DEFAULT_INPUT_DELAY,
            lockstep: false,
            signal: None,
            ice_servers: Vec::new(),
            turn_user: None,
            turn_password: None,
        }
    }
}

/// The match that this machine is in, or is joining. Absent when offline.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Online {
    /// How far along this machine is.
    pub stage: Stage,
    /// This machine has the host's powers. They pass on when a host goes.
    pub hosting: bool,
    /// What to give to someone who wants to join.
    pub invite: Option<Invite>,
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
    pub machines: Vec<Machine>,
    /// The latest lines of chat, oldest first.
    pub chat: VecDeque<ChatLine>,
}

/// The state of this machine's connection to a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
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
    /// Paused for a moment, while someone joins or goes.
    Regrouping,
    /// Finding the way back after being cut off.
    Rejoining,
}

/// One machine in a match.
#[derive(Clone, Debug, PartialEq)]
pub struct Machine {
    /// Its identity, for [`NetRequest::Kick`].
    pub id: MachineId,
    /// The name of its first player.
    pub name: PlayerName,
    /// The people at it. Empty for a spectator.
    pub players: Vec<(Slot, Seat)>,
    /// It has no seat.
    pub spectating: bool,
    /// Its ready mark.
    pub ready: bool,
    /// It is this machine.
    pub local: bool,
    /// How well it is reached. Absent for this machine, and for one that is not.
    pub link: Option<LinkQuality>,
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
pub struct NetFigures {
    /// The other machines with a seat.
    pub peers: usize,
    /// How often a prediction was wrong.
    pub rollbacks: u64,
    /// How many ticks the latest rollback ran again.
    pub rollback_depth: u32,
    /// Ticks' worth of time spent waiting for others.
    pub stalled_ticks: u64,
    /// The longest time in which no tick was confirmed.
    pub longest_pause_ms: u64,
    /// How many desyncs were repaired.
    pub desyncs: u64,
    /// The newest tick that every machine in reach is known to have confirmed.
    pub confirmed_by_all: Tick,
    /// Bytes of payload sent in the last second.
    pub sent_per_second: u64,
    /// Bytes of payload received in the last second.
    pub received_per_second: u64,
}

/// Something to tell the player.
#[derive(Message, Clone, Debug)]
pub enum NetNotice {
    /// This machine hosts at this invite from now on.
    Invite(Invite),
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

/// The public matches found while browsing.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct PublicMatches {
    /// Those on the local network.
    pub lan: Vec<Listing>,
    /// Those on the signalling server of [`NetSettings`].
    pub server: Vec<Listing>,
    /// Why that server's list is missing.
    pub server_error: Option<NetError>,
}

/// One public match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    /// The host's name.
    pub host: PlayerName,
    /// The title of the level that the match starts at.
    pub level: String,
    /// What is played.
    pub mode: Mode,
    /// How many players are in, bots included.
    pub players: u8,
    /// Where to join.
    pub invite: Invite,
}
