//! What the rest of the game asks of online play.

use std::net::SocketAddr;

use bevy::prelude::Message;
use ochre_core::PlayerName;
use ochre_epochs::MachineId;
use ochre_level::Content;
use ochre_mesh::Invite;
use ochre_runner::MatchPlan;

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
        /// As in [`Seat`](ochre_sim::Seat).
        colour: u8,
    },
    /// Host: changes the mode, level, limits and bots that the lobby will play.
    Configure(Box<MatchPlan>),
    /// Host: leaves the lobby for the match.
    Start,
    /// Host: ends the match, and takes everyone back to the lobby.
    ReturnToLobby,
    /// The machine that opened the match, while it is the host: everyone goes on with this content.
    Reload(Content),
    /// Host: removes a machine for good, and changes the invite's code.
    Kick(MachineId),
    /// Sends a line of chat.
    Say(String),
    /// Starts or stops keeping [`PublicMatches`](crate::PublicMatches) up to date.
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
    /// Ask the router to open the port, and take IPv6 too.
    pub internet: bool,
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
