//! What machines say about who is here, and chat.

use std::net::SocketAddr;

use bevy::prelude::*;
use ochre_core::PlayerName;
use ochre_epochs::{EpochId, MachineId};
use serde::{Deserialize, Serialize};

use crate::api::{ChatLine, Refusal};

/// What a machine says about itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Profile {
    pub people: Vec<Person>,
    pub spectating: bool,
    pub ready: bool,
    /// In a lobby, the epoch in which it has each link that it needs, or failing that a route.
    pub connected: Option<EpochId>,
    /// Where it would host.
    pub signal_addresses: Vec<SocketAddr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Person {
    pub name: Option<PlayerName>,
    pub colour: Option<u8>,
    pub autopilot: bool,
}

/// A machine's line in the list.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Participant {
    pub id: MachineId,
    pub name: PlayerName,
    pub spectating: bool,
    pub ready: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum LobbyMessage {
    Hello(Profile),
    List(Vec<Participant>),
    Refused(Refusal),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum ChatMessage {
    Say(String),
    Said(ChatLine),
}
