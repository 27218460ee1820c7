//! Public matches, as the join screen lists them.

use bevy::prelude::Resource;
use ochre_core::{Mode, PlayerName};
use ochre_mesh::Invite;
use serde::{Deserialize, Serialize};

use super::error::NetError;

/// The public matches found while browsing.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct PublicMatches {
    /// Those on the local network.
    pub lan: Vec<Listing>,
    /// Those on the signalling server of [`NetSettings`](crate::NetSettings).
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
